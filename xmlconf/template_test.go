package xmlconf

import (
	"fmt"
	"strings"
	"testing"
)

// outline lists a document's properties, with ? for a value that is unknown, and then all else that it says.
func outline(d *Document) string {
	var words []string
	for _, p := range d.Properties {
		if p.Needs != "" {
			p.Value = "?"
		}
		words = append(words, p.Name+"="+p.Value)
	}
	for _, p := range d.Patterns {
		words = append(words, strings.Join(p, "*"))
	}
	if d.Needs != "" {
		words = append(words, "*")
	}
	for _, p := range d.Problems {
		words = append(words, fmt.Sprintf("%s:%d", p.Code, p.Span.Position().Line))
	}
	return strings.Join(words, " ")
}

func templateCases() [][2]string {
	a1, a2, b := property("a", "1"), property("a", "2"), property("b", "3")
	return [][2]string{
		{site(property("a", "{{ x }}") + b), "a=? b=3"},
		{site(property("a", `<%= node["x"] < 3 && y %>m`) + b), "a=? b=3"},
		{site(property("a", "{% if x %}1{% else %}2{% endif %}") + b), "a=? b=3"},
		{site(property("a", "${x}") + property("b", "${hadoop.tmp.dir}") + property("c", "$${y}")), "a=? b=${hadoop.tmp.dir} c=${y}"},
		{site(property("a", "{{ x }}") + property("b", "${y}")), "a=? b=${y}"},
		{site(`<property name="a" value="{{ x["y"] }}"/>`), "a=?"},
		{site("<property><name>a</name>{% if x %}<value>1</value>{% else %}<value>2</value>{% endif %}</property>"), "a=?"},
		{site("<property><name>a</name>{{ value }}</property>"), "a=?"},
		{site("<property><name>a</name><value>1</value><description>{{ x }}</description></property><!-- {{ y }} -->"), "a=1"},
		{site("{% if x < 3 %}" + a1 + "{% else %}" + a2 + "{% endif %}" + b), "a=? a=? b=3"},
		{site("{% if x %}" + a1 + b + "{% elif y %}" + a1 + "{% else %}" + a1 + "{% endif %}"), "a=1 b=? a=1 a=1"},
		{site("{% if x %}" + a1 + "{% elif y %}" + a1 + "{% endif %}"), "a=? a=?"},
		{site("{{- if .x }}{{ if .y }}" + a1 + "{{ else }}" + a1 + "{{ end }}{{ else }}" + a1 + "{{ end -}}"), "a=1 a=1 a=1"},
		{site("<% if @x -%>" + a1 + "<% end -%>" + b), "a=? b=3"},
		{site("<% if $x { %>" + a1 + "<% } else { %>" + a2 + "<% } %>" + b), "a=? a=? b=3"},
		{site("%{ if x ~}" + a1 + "%{ endif ~}" + b), "a=? b=3"},
		{site("{{#x}}" + a1 + "{{/x}}" + b), "a=? b=3"},
		{site(a1 + "<% x = if y then\n z %>" + b + "<% end %>" + property("c", "4")), "a=? b=? c=4"},
		{site("<% @p.sort.each do |k, v| %>" + property("<%= k %>", "<%= v %>") + "<% end %>" + b), "b=3 *"},
		{site("{% for h in x %}" + property("host.rm{{ loop.index }}.port", "1") + "{% endfor %}"), "host.rm*.port"},
		{site(b + "{% include 'more.xml' %}"), "b=3 *"},
		{site(b + `<xi:include href="rendered.xml"/>`), "b=3 *"},
		{site("{# -- <x #}{% set y = 1 %}{{/* z */}}{{ $n := 1 }}<%# w %>" + b), "b=3"},
		{site("{% raw %}" + property("a", "{{X}}") + "{% endraw %}"), "a={{X}}"},
		{"#jinja2: lstrip_blocks: True\n{% set y = 1 %}\n<?xml version=\"1.0\"?>{{ licence }}" + site(b), "b=3"},
		{"{% if x %}" + site(b) + "{% endif %}", "b=3"},
		{site(b + "{% if x %}<!--{% endif %}" + a1), "b=3 a=1 *"},
		{"{% if x %}" + site(a1) + "{% else %}" + site(a2) + "{% endif %}", "*"},
		{site("<{{ x }}>1</{{ x }}>"), "*"},
		{site("{% if x %}" + a1 + "{% endif %}\n<property><name>b</name><value>3</valu></property>"), "a=? malformed-xml:2"},
	}
}

func TestTemplates(t *testing.T) {
	for _, c := range templateCases() {
		d := Parse("site.xml.j2", []byte(c[0]), Options{Template: true})
		if got := outline(d); got != c[1] || !d.Template || d.Editable || d.Source.Text != c[0] {
			t.Errorf("%s\ngives %q, want %q", c[0], got, c[1])
		}
		outer := &Source{Path: "map.yaml", Text: "key: " + c[0]}
		embedded := ParseEmbedded(Embed(outer, "site.xml", c[0], func(offset int) int { return offset + 5 }), Options{Template: true})
		if got := outline(embedded); got != c[1] {
			t.Errorf("%s\nembedded, gives %q, want %q", c[0], got, c[1])
		}
	}
}

func TestOnlyBlocksShowATemplate(t *testing.T) {
	for text, want := range map[string]bool{
		property("a", "{{ x }}"): false, property("a", "${x} %{y}"): false, property("a", "{% x"): false,
		"{% if x %}{% endif %}": true, "{{ range .x }}{{ end }}": true, "%{ for x in y }%{ endfor }": true,
	} {
		if d := Parse("site.xml", []byte(site(text)), Options{}); d.Template != want {
			t.Errorf("%s is a template: %v", text, d.Template)
		}
	}
}

func TestTooManyTags(t *testing.T) {
	d := Parse("site.xml.j2", []byte(site(strings.Repeat("{{}}", MaxProperties+1))), Options{Template: true})
	if failure := d.Failure(); failure == nil || !failure.Ours {
		t.Errorf("got %v, want a refusal of caplint's", failure)
	}
}

func TestPatternMatches(t *testing.T) {
	for key, want := range map[string]bool{"a.x.b.y.c": true, "a..b..c": true, "a.b.c": false, "a.x.b.y": false, "x.a.x.b.y.c": false} {
		if got := (Pattern{"a.", ".b.", ".c"}).Matches(key); got != want {
			t.Errorf("%s matches: %v", key, got)
		}
	}
}

// FuzzTemplate holds that every place lies in the file, and that no value with a tag in it passes for known.
func FuzzTemplate(f *testing.F) {
	for _, c := range templateCases() {
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, dialect := range []Dialect{Streaming, DOM} {
			d := Parse("site.xml.j2", []byte(text), Options{Dialect: dialect, Template: true})
			for _, p := range d.Problems {
				if p.Span.Position().Line < 1 || p.Span.End > len(p.Span.Source.Text) {
					t.Fatalf("a problem has no place: %+v", p)
				}
			}
			tags := FindTemplate(d.Source.Text, true).tags
			for _, p := range d.Properties {
				for _, tag := range tags {
					if p.Needs == "" && p.ValueSpan.Start < tag.end && tag.start < p.ValueSpan.End {
						t.Fatalf("%s passes for known: %s", p.Name, p.ValueSpan.Content())
					}
				}
			}
		}
	})
}

func TestPlaceholderInBrackets(t *testing.T) {
	for value, want := range map[string]string{"[% HOST %]:8032": "[% HOST %]", "[%t] [%p %]": "", "[% open": ""} {
		if got := Placeholder("a", value); got != want {
			t.Errorf("%q: got %q, want %q", value, got, want)
		}
	}
}
