package xmlconf

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
)

func TestEdits(t *testing.T) {
	set := func(d *Document) (Edit, error) { return d.Properties[0].SetValue(`a<"b`) }
	rename := func(d *Document) (Edit, error) { return d.Properties[0].Rename("z") }
	remove := func(d *Document) (Edit, error) { return d.Properties[0].Remove() }
	add := func(d *Document) (Edit, error) { return d.Append(Pair{Name: "z", Value: "&"}) }
	const tabbed = "<c>\r\n\t<property>\r\n\t\t<name>a</name>\r\n\t</property>\r\n"
	for _, c := range []struct {
		edit          func(*Document) (Edit, error)
		before, after string
	}{
		{set, property("a", "\n 1 <!-- was 2 -->"), property("a", `a&lt;"b<!-- was 2 -->`)},
		{set, "<property><name>a</name><value/></property>", property("a", `a&lt;"b`)},
		{set, `<property name="a" value="1"/>`, `<property name="a" value="a&lt;&quot;b"/>`},
		{rename, property(" a ", "1"), property(" z ", "1")},
		{remove, tabbed + "</c>", "<c>\r\n</c>"},
		{remove, "<c>" + property("a", "1") + " <!-- stays -->\n</c>", "<c> <!-- stays -->\n</c>"},
		{add, tabbed + "</c>", tabbed + "\t<property>\r\n\t\t<name>z</name>\r\n\t\t<value>&amp;</value>\r\n\t</property>\r\n</c>"},
		{add, "<c>\n " + property("a", "1") + "</c>", "<c>\n " + property("a", "1") + "\n " + property("z", "&amp;") + "\n</c>"},
		{add, "<c/>", "<c>\n  <property>\n    <name>z</name>\n    <value>&amp;</value>\n  </property>\n</c>"},
	} {
		d := parseWith(Streaming, c.before, nil)
		edit, err := c.edit(d)
		if err != nil {
			t.Fatalf("%q: %v", c.before, err)
		}
		if got, err := d.Source.Apply([]Edit{edit}); err != nil || string(got) != c.after {
			t.Errorf("%q became %q (%v), want %q", c.before, got, err, c.after)
		}
	}
}

func TestApplyKeepsTheEncoding(t *testing.T) {
	for _, c := range []struct {
		name, word string
		codec      encoding.Encoding
	}{
		{"UTF-8", "é", unicode.UTF8BOM},
		{"UTF-16", "队", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)},
		{"ISO-8859-1", "é", charmap.ISO8859_1},
		{"GBK", "队", simplifiedchinese.GBK},
	} {
		text := `<?xml version="1.0" encoding="` + c.name + `"?>` + "\r\n" + site("<!--"+c.word+"-->"+property("a", "OLD"))
		before, _ := c.codec.NewEncoder().String(text)
		want, _ := c.codec.NewEncoder().String(strings.Replace(text, "OLD", c.word, 1))
		d := parseWith(Streaming, before, nil)
		edit, _ := d.Properties[0].SetValue(c.word)
		if got, err := d.Source.Apply([]Edit{edit}); err != nil || string(got) != want {
			t.Errorf("%s: got %q (%v), want %q", c.name, got, err, want)
		}
	}
}

func TestEditsThatAreRefused(t *testing.T) {
	d := parseWith(Streaming, `<!DOCTYPE c [<!ENTITY e "<value>1</value>">]>`+site("<property><name>a</name>&e;</property>"), nil)
	if _, err := d.Properties[0].SetValue("2"); !errors.Is(err, ErrNotEditable) {
		t.Errorf("a value in an entity: %v", err)
	}
	_, err := d.Source.Apply([]Edit{{Span: Span{d.Source, 0, 5}}, {Span: Span{d.Source, 4, 6}}})
	if err == nil {
		t.Error("overlapping edits were applied")
	}
	d = parseWith(Streaming, `<?xml version="1.0" encoding="GBK"?>`+site("<!-- \x81 -->"), nil)
	_, err = d.Source.Apply(nil)
	if d.Failure() != nil || err == nil {
		t.Error("a byte that GBK cannot write back was changed")
	}
}

func TestNewFileReadsBack(t *testing.T) {
	d := parseWith(DOM, string(NewFile(Pair{"a", "<&>\r\n", "x --- y-"})), nil)
	if len(d.Problems) > 0 || d.Properties[0].Value != "<&>\r\n" || len(d.Comments) != 1 {
		t.Errorf("got %+v", d)
	}
}
