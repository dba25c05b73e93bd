package xmlconf

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

const xi = ` xmlns:xi="` + xincludeNamespace + `"`

func property(name, value string) string {
	return "<property><name>" + name + "</name><value>" + value + "</value></property>"
}

func site(body string) string { return "<configuration" + xi + ">" + body + "</configuration>" }

func parseWith(dialect Dialect, text string, others map[string]string) *Document {
	return Parse("site.xml", []byte(text), Options{Dialect: dialect, Open: func(path string) ([]byte, error) {
		if text, ok := others[filepath.ToSlash(path)]; ok {
			return []byte(text), nil
		}
		return nil, fs.ErrNotExist
	}})
}

func codes(d *Document) string {
	var found []string
	for _, p := range d.Problems {
		found = append(found, p.Code)
	}
	return strings.Join(found, " ")
}

func TestPositions(t *testing.T) {
	d := parseWith(Streaming,
		"\ufeff<configuration>\r\n<!-- é --><property><name> a </name>\r<value>\n\t队 1\n</value></property></configuration>", nil)
	p := d.Properties[0]
	got := fmt.Sprint(d.Comments[0].Span.Position(), p.Span.Position(), p.NameSpan.Position(),
		p.ValueSpan.Position(), p.ValueSpan.EndPosition())
	if want := "{site.xml 2 1} {site.xml 2 11} {site.xml 2 28} {site.xml 4 2} {site.xml 4 5}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOffsetUndoesPosition(t *testing.T) {
	s := &Source{Text: strings.Repeat("é队a", 200) + "\r\n\n" + strings.Repeat("b", 600)}
	for offset := range s.Text {
		if at := s.position(offset); s.Offset(at.Line, at.Column) != offset {
			t.Fatalf("offset %d is at %v, which is at offset %d", offset, at, s.Offset(at.Line, at.Column))
		}
	}
}

func TestProblems(t *testing.T) {
	for _, c := range []struct{ body, streaming, dom string }{
		{property("a", "1") + "<property/><property><name>b</name><value/><descripton>x</descripton></property>", "", ""},
		{"<propery><name>a</name><value>1</value></propery>", "ignored-element", "unusual-element"},
		{"<properties>" + property("a", "1") + "</properties>", "", "ignored-element"},
		{`<property name="a" value="1"/>`, "", "ignored-element"},
		{"<yarn.a>1</yarn.a>", "ignored-element", "ignored-element"},
		{"<property><name>a</name><vaule>1</vaule></property>", "incomplete-property", "incomplete-property"},
		{"<property><name>a</name><value>1</value>" + property("b", "2") + "</property>", "merged-properties", "merged-properties"},
		{property("a", " <![CDATA[1]]>"), "", "misread-value"},
		{property("a", "<![CDATA[1]]>"), "", ""},
		{property("a", "<b/>"), "misread-value", "malformed-xml"},
		{"\n#<property>\n#<name>a</name>\n#<value>1</value>\n#</property>", "hash-comment", "hash-comment"},
		{"\n# a note\n" + property("a", "1"), "stray-text", "stray-text"},
		{property("a", "<%= b %>"), "unrendered-template", "unrendered-template"},
		{"<property {{ b }}/>", "unrendered-template", "unrendered-template"},
		{property("a", "{{ b }} & c"), "malformed-xml", "malformed-xml"},
		{`<xi:include href="https://example.org/a.xml"><xi:fallback/></xi:include>`, "file-not-followed", "file-not-followed"},
		{`<xi:include href="file://host/a.xml"/>`, "file-not-followed", "file-not-followed"},
	} {
		for dialect, want := range []string{Streaming: c.streaming, DOM: c.dom} {
			if got := codes(parseWith(Dialect(dialect), site(c.body), nil)); got != want {
				t.Errorf("dialect %d, %s: got %q, want %q", dialect, c.body, got, want)
			}
		}
	}
}

func TestBinaryFiles(t *testing.T) {
	for _, text := range []string{"\x1f\x8b\x08", "PK\x03\x04", "\x00\x00\x00\x00\x00", "\x7fELF\x02\x01"} {
		if got := codes(parseWith(Streaming, text, nil)); got != "binary-file" {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestPlaceholders(t *testing.T) {
	d := parseWith(Streaming, site(property("a.classpath", "{{HADOOP_HOME}}/*")+property("a.mb", "{{MB}}")+
		"{% for q in queues %}"+property("{{ q }}.capacity", "1")+property("json", `{"a":{"b":1}}`)), nil)
	var got []string
	for _, at := range d.Placeholders {
		got = append(got, at.Content())
	}
	if want := "{{MB}}|{% for q in queues %}|{{ q }}.capacity"; strings.Join(got, "|") != want || len(d.Problems) > 0 {
		t.Errorf("got %q and %v, want %s", got, d.Problems, want)
	}
}

func TestErrorsQuoteNoSecret(t *testing.T) {
	for _, value := range []string{"x&hunter2", "x&hunter2;", "x<hunter2>", "x<hunter2:y>", "x</hunter2>"} {
		p := parseWith(Streaming, site(property("db.password", value)), nil).Failure()
		if p == nil || strings.Contains(p.Message+p.Remedy+p.Hadoop, "hunter2") {
			t.Errorf("%s: %+v", value, p)
		}
	}
}

func TestLimits(t *testing.T) {
	entities := `<!DOCTYPE c [<!ENTITY e0 "x">`
	files := map[string]string{"wide0.xml": site("")}
	for i := 1; i <= 30; i++ {
		entities += fmt.Sprintf(`<!ENTITY e%d "%s">`, i, strings.Repeat(fmt.Sprintf("&e%d;", i-1), 10))
		files[fmt.Sprintf("deep%d.xml", i)] = site(fmt.Sprintf(`<xi:include href="deep%d.xml"/>`, i+1))
		files[fmt.Sprintf("wide%d.xml", i)] = site(strings.Repeat(fmt.Sprintf(`<xi:include href="wide%d.xml"/>`, i-1), 10))
	}
	attributes := ""
	for i := range maxAttributes + 1 {
		attributes += fmt.Sprintf(` a%d=""`, i)
	}
	for text, want := range map[string]string{
		entities + "]>" + site("&e9;"):          "entity references",
		entities + "]>" + site(`<a b="&e9;"/>`): "entity references",
		entities + "]>" + site("&e30;"):         "entities within entities",
		site(`<xi:include href="deep1.xml"/>`):  "includes within includes",
		site(`<xi:include href="wide9.xml"/>`):  "includes and external entities",
		strings.Repeat("<a>", maxDepth+1):       "nested elements",
		"<a" + attributes + "/>":                "attributes",
		`<!DOCTYPE c [<!ENTITY e "` + strings.Repeat("x", 1<<17) + `">]>` + site(strings.Repeat("&e;", 100)): "text from entities",
	} {
		for _, dialect := range []Dialect{Streaming, DOM} {
			p := parseWith(dialect, text, files).Failure()
			if p == nil || !p.Ours || p.Code != "input-limit" || !strings.Contains(p.Message, want) {
				t.Errorf("want the limit on %s, got %+v", want, p)
			}
		}
	}
}

// wellFormed asks encoding/xml, which knows no entities and checks less than we do.
func wellFormed(text string) bool {
	decoder := xml.NewDecoder(strings.NewReader(text))
	for {
		if _, err := decoder.Token(); err != nil {
			return errors.Is(err, io.EOF)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(site(property("a", "1<!-- c -->&amp;<![CDATA[x]]>") + `<property name="b" value='&#65;' final="true"/>`))
	f.Add(`<?xml version="1.0" encoding="GBK"?><!DOCTYPE c SYSTEM "d" [<!ENTITY e "<value>1</value>"><!ENTITY f SYSTEM "i">]>` +
		site("<property><name>a</name>&e;</property>&f;"))
	f.Add(site(`<xi:include href="i" xpointer="element(/1)"/><xi:include href="x"><xi:fallback>#` +
		property("a", "{{ b }}") + "</xi:fallback></xi:include>"))
	f.Add(site(property("a", `<xi:include href="d" parse="text"/>`)))
	f.Add("\xff\xfe<\x00a\x00/\x00>\x00")
	f.Fuzz(func(t *testing.T, text string) {
		for _, dialect := range []Dialect{Streaming, DOM} {
			d := parseWith(dialect, text, map[string]string{"i": property("i", "1"), "d": `<!ENTITY g "1">`})
			for _, p := range d.Problems {
				if p.Span.Position().Line < 1 || p.Message == "" || len(p.Span.Content()) > len(p.Span.Source.Text) {
					t.Fatalf("a problem has no place or no message: %+v", p)
				}
			}
			if d.Failure() != nil {
				continue
			}
			plain := firstBadByte(text, true) < 0 && !strings.Contains(text, "<?xml") &&
				!strings.Contains(text, "<!DOCTYPE") && d.Source.codec == nil
			if plain && !wellFormed(text) {
				t.Fatal("we accept what encoding/xml refuses")
			}
			checkEdits(t, d, dialect)
		}
	})
}

// checkEdits changes each property in each way, and reads the result.
func checkEdits(t *testing.T, d *Document, dialect Dialect) {
	t.Helper()
	for _, p := range d.Properties[:min(len(d.Properties), 5)] {
		for _, build := range []func() (Edit, error){
			func() (Edit, error) { return p.SetValue(`<&"'>`) },
			func() (Edit, error) { return p.Rename("new") },
			func() (Edit, error) { return d.Append(Pair{"new", "1", "a -- b-"}) },
			p.Remove,
		} {
			edit, err := build()
			if err != nil || edit.Span.Source != d.Source {
				continue
			}
			data, err := d.Source.Apply([]Edit{edit})
			if err != nil {
				continue
			}
			edited := parseWith(dialect, string(data), map[string]string{"i": property("i", "1"), "d": `<!ENTITY g "1">`})
			if failure := edited.Failure(); failure != nil && failure.Code == "malformed-xml" {
				t.Fatalf("an edit gives %q: %v", data, failure)
			}
		}
	}
}

func BenchmarkParse(b *testing.B) {
	pairs := make([]Pair, 50_000)
	for i := range pairs {
		pairs[i] = Pair{Name: fmt.Sprintf("yarn.scheduler.capacity.root.q1.q12.q123.q%d.maximum-capacity", i), Value: "100"}
	}
	data := NewFile(pairs...)
	b.Run("xmlconf", func(b *testing.B) {
		b.SetBytes(int64(len(data)))
		for b.Loop() {
			Parse("big.xml", data, Options{})
		}
	})
	b.Run("encoding-xml-tokens", func(b *testing.B) {
		b.SetBytes(int64(len(data)))
		for b.Loop() {
			wellFormed(string(data))
		}
	})
}
