package xmlconf

import (
	"path/filepath"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
)

// A Source is the text of one file, decoded to UTF-8 with its line ends as they were.
type Source struct {
	// Path names the file as the user did, so that it can be printed and opened.
	Path string
	Text string

	// bom, codec and original are what Apply needs to write the file as it was. A nil codec is UTF-8.
	bom      string
	codec    encoding.Encoding
	original []byte
	// isXML is set for a file that is itself XML, and so can be edited.
	isXML bool
	// outer and place are set by Embed.
	outer *Source
	place func(offset int) int

	indexOnce  sync.Once
	lineStarts []int
	// characters holds the number of characters before each block, so that a column is quick to find on a very long line.
	characters []int
	countOnce  sync.Once
}

// Embed returns a source for a file that is held within another, such as a Kubernetes ConfigMap. What is read
// from it has its spans in outer: place maps each offset in text, its end included, and never goes backwards.
func Embed(outer *Source, name, text string, place func(offset int) int) *Source {
	return &Source{Path: filepath.Join(filepath.Dir(outer.Path), name), Text: text, outer: outer, place: place}
}

// A Span is a range of bytes in a Source's Text. The zero Span is no place.
type Span struct {
	Source     *Source
	Start, End int
}

// A Position is a place in a file. Lines and columns start at 1; columns count characters.
type Position struct {
	File         string
	Line, Column int
}

// Position returns where the span starts, or the zero Position for the zero Span.
func (s Span) Position() Position { return s.Source.position(s.Start) }

// EndPosition returns the place just past the span.
func (s Span) EndPosition() Position { return s.Source.position(s.End) }

// Line returns the text of line n without its line end.
func (s *Source) Line(n int) string {
	starts := s.lines()
	if n < 1 || n > len(starts) {
		return ""
	}
	end := len(s.Text)
	if n < len(starts) {
		end = starts[n]
	}
	return strings.TrimRight(s.Text[starts[n-1]:end], "\r\n")
}

func (s *Source) position(offset int) Position {
	if s == nil {
		return Position{}
	}
	offset = min(max(offset, 0), len(s.Text))
	starts := s.lines()
	line := sort.SearchInts(starts, offset+1)
	at, start := Position{File: s.Path, Line: line}, starts[line-1]
	if offset-start > blockSize {
		at.Column = 1 + s.charactersBefore(offset) - s.charactersBefore(start)
	} else {
		at.Column = 1 + countCharacters(s.Text[start:offset])
	}
	return at
}

const blockSize = 256

func (s *Source) charactersBefore(offset int) int {
	s.countOnce.Do(func() {
		s.characters = make([]int, len(s.Text)/blockSize+1)
		for i := 1; i < len(s.characters); i++ {
			s.characters[i] = s.characters[i-1] + countCharacters(s.Text[(i-1)*blockSize:i*blockSize])
		}
	})
	return s.characters[offset/blockSize] + countCharacters(s.Text[offset-offset%blockSize:offset])
}

// countCharacters counts first bytes, so text may begin or end within a character.
func countCharacters(text string) (count int) {
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			count++
		}
	}
	return count
}

func (s *Source) lines() []int {
	s.indexOnce.Do(func() {
		s.lineStarts = make([]int, 1, strings.Count(s.Text, "\n")+1)
		hasReturns, offset := strings.Contains(s.Text, "\r"), 0
		for line := range strings.Lines(s.Text) {
			for i := 0; hasReturns && i < len(line); i++ {
				if line[i] == '\r' && line[i+1:] != "\n" {
					s.lineStarts = append(s.lineStarts, offset+i+1)
				}
			}
			offset += len(line)
			if line[len(line)-1] == '\n' {
				s.lineStarts = append(s.lineStarts, offset)
			}
		}
	})
	return s.lineStarts
}

// Offset returns the place in Text of a line and column, both counted from 1 as in a Position.
func (s *Source) Offset(line, column int) int {
	starts := s.lines()
	if line < 1 || line > len(starts) {
		return len(s.Text)
	}
	offset, ahead := starts[line-1], max(column, 1)-1
	if ahead > blockSize {
		want := s.charactersBefore(offset) + ahead
		offset, ahead = sort.Search(len(s.Text), func(i int) bool { return s.charactersBefore(i+1) > want }), 0
	}
	for range ahead {
		_, size := utf8.DecodeRuneInString(s.Text[offset:])
		offset += size
	}
	if line < len(starts) {
		return min(offset, starts[line])
	}
	return offset
}
