package jinja_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"caplint/internal/input/ansible/repo"
	"caplint/internal/jinja"
	"caplint/xmlconf"
)

// varsOf reads variables from YAML. "fact" is unknown.
func varsOf(text string) jinja.Vars {
	d := (&repo.File{Source: &xmlconf.Source{Text: text}}).Peek().Dict()
	return func(name string) jinja.Value {
		if v, ok := d.Get(name); ok {
			return v
		}
		if name == "fact" {
			return jinja.Needing(name)
		}
		return jinja.Of(jinja.Undefined(name))
	}
}

// render writes ? for what is unknown, and puts brackets around what is in doubt.
func render(text, vars string) (string, error) {
	options := jinja.Options{TrimBlocks: true, Open: func(name string) *xmlconf.Source {
		return map[string]*xmlconf.Source{"self": {Text: text}, "macros": {Text: "{% macro m() %}{{ n | default(1) }}{% endmacro %}"}}[name]
	}}
	pieces, err := new(jinja.Engine).Render(&xmlconf.Source{Text: text}, varsOf(vars), options)
	var out strings.Builder
	for _, p := range pieces {
		if p.Needs != "" {
			p.Text = "?"
		}
		if p.Doubt != "" {
			p.Text = "[" + p.Text + "]"
		}
		out.WriteString(p.Text)
	}
	return out.String(), err
}

type recorded struct {
	Vars      json.RawMessage
	Templates []struct {
		Text string
		// Ansible is nil where ansible-core 2.19 fails.
		Ansible *string
	}
}

func readRecorded(t testing.TB) (r recorded) {
	data, err := os.ReadFile("testdata/ansible.json")
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestRendersAsAnsible(t *testing.T) {
	r := readRecorded(t)
	for _, template := range r.Templates {
		want := "<?>"
		if template.Ansible != nil {
			want = *template.Ansible
		}
		if got, err := render(template.Text, string(r.Vars)); got != want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", template.Text, got, err, want)
		}
	}
}

func TestUnknownStaysUnknown(t *testing.T) {
	const vars = `{n: 5, half: "{{ fact // 2 }}", both: {a: 1, b: "{{ fact }}"}, own: "{{ own }}"}`
	for text, want := range map[string]string{
		"{{ half + 1 }} {{ half | int }} {{ fact | default(4) }} {{ fact is defined }} {{ [fact, 1] | min }}": "? ? ? ? ?",
		"{{ n | default(fact) }} {{ both.a }} {{ both | length }} {{ both.b }} {{ both }} {{ 1 or fact }}":    "5 1 2 ? ? 1",
		"{{ 1 if fact else 2 }} {{ own }} {{ (nope + 1) | default(3) }} {{ 2 ** 70 }} {{ n | no_such }}":      "? ? ? ? ?",
		"{{ lookup('env', 'HOME') }} {{ lookup('file', '/etc/passwd') | default(1) }} {{ n | int(base=16) }}": "? ? ?",
		"{% if fact %}a{% else %}b{% endif %}c":                                                     "[a][b]c",
		"{% if fact %}{% set n = 1 %}{% endif %}{{ n }}":                                            "?",
		"{% for i in fact %}{{ n }}{{ i }}{% endfor %}":                                             "[5][?]",
		"{% for i in [1, 2] if i == 1 or fact %}{{ i }}{{ loop.last }}{% endfor %}":                 "1?[2][?]",
		"{% set l = [] %}{% if fact %}{{ l.append(1) }}{% endif %}{{ l | length }}":                 "?",
		"{% set l = [] %}{% set _ = fact and l.append(1) %}{{ l | length }}":                        "?",
		"{% set l = [2, 1] %}{% set _ = l.sort() %}{{ l[0] }}":                                      "?",
		"{% set d = {'a': []} %}{% set _ = d[fact].append(1) %}{{ d.a | length }}":                  "?",
		"{% set s = namespace(t=0) %}{% for i in fact %}{% set s.t = 1 %}{% endfor %}{{ s.t }}":     "?",
		"{% macro m(q) %}{% for c in q %}{{ m(c) }}{% endfor %}{% endmacro %}{{ m(fact) }}.":        "[?].",
		"{{ ['a', 'b'] | union(['c']) | join }} {{ ['a', 'b'] | union(['c']) | length }}":           "? 3",
		"{% import 'macros' as a %}{% from 'macros' import m with context %}{{ a.m() }} {{ m() }}":  "? 5",
		"{{ 1 if fact and n < 1 else 2 }} {{ 1 if fact or n else 2 }} {{ 1 if fact and n else 2 }}": "2 1 ?",
		"{% include 'none' %}{% include 'none' ignore missing %}":                                   "?",
	} {
		if got, err := render(text, vars); got != want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	for text, want := range map[string]string{
		"{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}":                              "levels deep",
		"{% include 'self' %}":                                                         "levels deep",
		"{% set l = [] %}{{ l.append(l) }}{{ l }}":                                     "levels deep",
		"{{ 1" + strings.Repeat(" + 1", 5000) + " }}":                                  "levels deep",
		"{{ " + strings.Repeat("(", 5000) + " }}":                                      "levels of nesting",
		strings.Repeat("{% if 1 %}", 5000):                                             "levels of nesting",
		"{{ 1 }}" + strings.Repeat(" ", 1<<20):                                         "1 MiB",
		"{{ 'ab' * 4000000000000 }}":                                                   "steps",
		"{{ [] * 9000000000000000000 }}":                                               "steps",
		"{{ range(1000000000) }}":                                                      "steps",
		"{{ 'a' | indent(4000000000, true) }}":                                         "steps",
		"{% for i in range(9999) %}{% for j in range(9999) %}{% endfor %}{% endfor %}": "steps",
		"{% set a = 'x' %}" + strings.Repeat("{% set a = a ~ a %}", 60):                "steps",
		"{% set a = [] %}" + strings.Repeat("{% set a = [a, a] %}", 60) + "{{ a }}":    "steps",
	} {
		if _, err := render(text, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want an error about %s", text, err, want)
		}
	}
}

func TestPlaces(t *testing.T) {
	const vars = "a: 1\nsame: '{{ a | int }}'\nsum: '{{ a + 1 }}'\nd:\n  k: 2\n"
	template := &xmlconf.Source{Text: "\r\n\r\n{{ same }}{{ sum }}{{ d.k * 2 }}{{ d.x | default(3) }}\r\n"}
	pieces, err := new(jinja.Engine).Render(template, varsOf(vars), jinja.Options{})
	if err != nil || len(pieces) != 6 {
		t.Fatalf("got %v, %v", pieces, err)
	}
	for i, want := range []struct {
		tag  string
		line int
	}{{"{{ same }}", 1}, {"{{ sum }}", 3}, {"{{ d.k * 2 }}", 5}, {"{{ d.x | default(3) }}", 0}} {
		if p := pieces[2+i]; p.Span.Content() != want.tag || p.From.Position().Line != want.line {
			t.Errorf("%s is placed at %q, from line %d; want line %d", want.tag, p.Span.Content(), p.From.Position().Line, want.line)
		}
	}
}

func FuzzRender(f *testing.F) {
	r := readRecorded(f)
	for _, template := range r.Templates {
		f.Add(template.Text)
	}
	f.Add("#jinja2: lstrip_blocks: True\n {%+ raw %}\r\n{% endraw -%}{# a #}{{ t | regex_replace('(a)', '\\\\1') | comment }}")
	f.Fuzz(func(t *testing.T, text string) {
		source := &xmlconf.Source{Text: text}
		pieces, _ := new(jinja.Engine).Render(source, varsOf(string(r.Vars)), jinja.Options{TrimBlocks: true})
		for _, p := range pieces {
			if p.Span.Source != source || p.Span.Start < 0 || p.Span.Start > p.Span.End || p.Span.End > len(text) {
				t.Errorf("%q has the span %v", p.Text, p.Span)
			}
		}
	})
}
