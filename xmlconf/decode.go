package xmlconf

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"caplint/internal/ruleid"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const utf8BOM = "\xef\xbb\xbf"

// A layout is what the first bytes of a file say of its encoding.
type layout struct {
	bom string
	// width is the number of bytes in an ASCII character. Above 1, codec reads the file.
	width int
	codec encoding.Encoding
}

func sniff(data []byte) layout {
	for _, l := range [...]struct {
		bom, opening string
		codec        encoding.Encoding
	}{
		{"\xff\xfe\x00\x00", "<\x00\x00\x00", utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)},
		{"\x00\x00\xfe\xff", "\x00\x00\x00<", utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)},
		{"\xff\xfe", "<\x00?\x00", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
		{"\xfe\xff", "\x00<\x00?", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
	} {
		if bytes.HasPrefix(data, []byte(l.bom)) {
			return layout{l.bom, len(l.bom), l.codec}
		}
		if bytes.HasPrefix(data, []byte(l.opening)) {
			return layout{"", len(l.bom), l.codec}
		}
	}
	if bytes.HasPrefix(data, []byte(utf8BOM)) {
		return layout{bom: utf8BOM, width: 1}
	}
	return layout{width: 1}
}

// DecodeText decodes a file that is not XML: UTF-8, or whatever its byte order mark says.
func DecodeText(path string, data []byte) *Source {
	l := sniff(data)
	s := newSource(path, data, l.bom, l.codec)
	s.Text = strings.ToValidUTF8(s.Text, "\uFFFD")
	return s
}

func newSource(path string, data []byte, bom string, codec encoding.Encoding) *Source {
	s := &Source{Path: path, bom: bom, codec: codec}
	data = data[len(bom):]
	if codec != nil {
		s.original = data
		data, _ = codec.NewDecoder().Bytes(data) // A decoder replaces what it cannot read, as Java's do.
	}
	s.Text = string(data)
	return s
}

// decodeXML decodes a file as the dialect's parser does. With an error it still returns a source to point at.
func decodeXML(path string, data []byte, dialect Dialect) (*Source, error) {
	if len(data) > MaxBytes {
		s := &Source{Path: path}
		return s, PastLimit(Span{Source: s}, MaxBytes, "text in one file")
	}
	l := sniff(data)
	kind := binaryKind(data)
	if l.width == 1 && kind != "" {
		s := &Source{Path: path}
		return s, &Problem{
			Code: ruleid.BinaryFile, Fatal: true, Span: Span{Source: s},
			Message: "the file is " + kind + ", not XML text", Remedy: "Replace it with the XML file, saved as UTF-8.",
		}
	}
	s := newSource(path, data, l.bom, l.codec)
	at := declaredEncoding(s)
	declared := s.Text[at.Start:at.End]
	c := charset{width: l.width}
	if at.Start > 0 {
		var err error
		c, err = checkDeclaredEncoding(at, l, dialect)
		if err != nil {
			s.Text = strings.ToValidUTF8(s.Text, "?")
			return s, err
		}
	}
	switch {
	case l.width == 4 && dialect == DOM:
		return s, unsupported(Span{Source: s}, "UTF-32 for this release, whose parser takes few forms of it")
	case l.width > 1:
	case c.codec != nil:
		s = newSource(path, data, l.bom, c.codec)
	default:
		if bad := firstBadByte(s.Text, c.asciiOnly); bad >= 0 {
			return s, badByte(s, bad, declared, dialect)
		}
	}
	s.isXML = true
	return s, nil
}

// binaryKind says what a file is that is plainly not XML at all.
func binaryKind(data []byte) string {
	head := data[:min(len(data), 512)]
	switch {
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		return "compressed with gzip"
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return "a zip archive or a word processor's document"
	case bytes.HasPrefix(head, []byte("\x00GITCRYPT")):
		return "encrypted with git-crypt"
	case bytes.HasPrefix(head, []byte("$ANSIBLE_VAULT;")):
		return "encrypted with Ansible Vault"
	case bytes.HasPrefix(head, []byte("version https://git-lfs.")):
		return "a Git LFS pointer"
	case bytes.HasPrefix(head, []byte("<\x00")) || bytes.HasPrefix(head, []byte("\x00<")):
		return "UTF-16 with neither a byte order mark nor a declaration"
	case bytes.HasPrefix(bytes.TrimLeft(head, utf8BOM+" \t\r\n"), []byte("<")):
		return ""
	case bytes.ContainsAny(head, "\x00\x01\x02\x03\x04\x05\x06\x07\x08"):
		return "binary"
	}
	return ""
}

// declaredEncoding spans the name of the encoding in the XML declaration. It starts at 0 if there is none.
func declaredEncoding(s *Source) Span {
	head, _, _ := strings.Cut(s.Text[:min(len(s.Text), 1000)], "?>")
	_, rest, _ := strings.Cut(head, "encoding")
	rest, hasEquals := strings.CutPrefix(strings.TrimLeft(rest, " \t\r\n"), "=")
	rest = strings.TrimLeft(rest, " \t\r\n")
	if hasDeclaration(head) && hasEquals && rest != "" && (rest[0] == '"' || rest[0] == '\'') {
		if length := strings.IndexByte(rest[1:], rest[0]); length >= 0 && firstBadByte(head, true) < 0 {
			start := len(head) - len(rest) + 1
			return Span{s, start, start + length}
		}
	}
	return Span{Source: s}
}

func checkDeclaredEncoding(at Span, l layout, dialect Dialect) (charset, error) {
	name := at.Source.Text[at.Start:at.End]
	refuse := func(message, remedy, woodstox, xerces string) (charset, error) {
		if dialect == DOM {
			woodstox = xerces
		}
		return charset{}, &Problem{Code: ruleid.WrongEncoding, Fatal: true, Span: at, Message: message, Remedy: remedy, Hadoop: woodstox}
	}
	c, known := lookupCharset(name, dialect)
	switch {
	case !known && isRareCharset(name):
		return c, unsupported(at, fmt.Sprintf("the encoding %q", name))
	case !known:
		return refuse(fmt.Sprintf("this release's XML parser knows no encoding %q", name),
			`Save the file as UTF-8 and write encoding="UTF-8".`,
			"Unsupported encoding: "+name, fmt.Sprintf("Invalid encoding name %q.", name))
	case c.width != l.width || c.wide != nil && c.wide != l.codec:
		actual := map[int]string{1: "one byte to a character", 2: "UTF-16", 4: "UTF-32"}[l.width]
		if c.width == l.width {
			actual = "the other byte order"
		}
		return refuse(fmt.Sprintf("the file declares %s but is saved with %s", name, actual),
			`Save the file as UTF-8 and write encoding="UTF-8".`, "", "")
	}
	return c, nil
}

func firstBadByte(text string, asciiOnly bool) int {
	if !asciiOnly && utf8.ValidString(text) {
		return -1
	}
	for i, r := range text {
		if asciiOnly && r >= utf8.RuneSelf || r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD") {
			return i
		}
	}
	return -1
}

func badByte(s *Source, at int, declared string, dialect Dialect) *Problem {
	if declared == "" {
		declared = "UTF-8, which applies where none is declared"
	}
	p := &Problem{
		Code: ruleid.WrongEncoding, Fatal: true, Span: Span{s, at, at + 1},
		Message: fmt.Sprintf("this byte is not valid in the encoding %s", declared),
		Remedy:  "Save the file as UTF-8, or declare the encoding that it is in, such as ISO-8859-1 or GBK. Comments count too.",
	}
	if dialect == Streaming {
		p.Hadoop = "java.io.CharConversionException"
	}
	s.Text = s.Text[:at] + strings.ToValidUTF8(s.Text[at:], "\uFFFD")
	_, size := utf8.DecodeRuneInString(s.Text[at:])
	p.Span.End = at + size
	return p
}
