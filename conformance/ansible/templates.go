package main

import (
	_ "embed"
	"encoding/json"
	"math/rand/v2"
	"strings"
	"sync"
)

// templateVars are the variables of the generated templates, in all the ways that YAML 1.1 types them.
const templateVars = `
n: 13
m: 26_624
neg: -7
octal: 010
f: 0.8
half: 2.5
huge: 1.0e+17
sci: 1e3
s: "48"
dotted: 3.3.6
t: a:1,b:2
mixed: " Node-01.Example "
e: ""
b: yes
off_word: "off"
z: ~
l: [3, 1, 2, 1]
words: [b, A, a, C]
none_yet: []
nested: [[1, 2], [3], 4, null]
d: &d {z: 1, a: 2}
merged: {y: 5, <<: *d, a: 9}
deep: {z: {p: 1, l: [1]}, a: 2}
deeper: {z: {q: 2, l: [2]}, k: "{{ deeper.z.q + 1 }}"}
q: [{name: x, c: 60}, {name: y, c: 40, max: 50}, {name: W, c: 40.5}]
sum: "{{ n + m }}"
text_sum: "{{ n }}{{ m }}"
listed: "{{ l | sort }}"
folded: >
  {{ n * 2 }}
block: |
  {% for i in l %}
  {{ i }}
  {% endfor %}
branch: "{% if b %}1{% else %}2{% endif %}"
nothing: "{% if not b %}1{% endif %}"
lacking: "{{ nope }}"
slashes: '{{ t | regex_replace("(\d)", "<\1>") }}'
unsafe: !unsafe "{{ n }}"
`

// A generator draws from a seed.
type generator struct{ *rand.Rand }

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// formsJSON has the ways to write a Number, String, Boolean, List, Dictionary or any Value, or a Template, by those letters.
// A section sign and such a letter stand for another. The ways before the first with one end the recursion.
//
//go:embed forms.json
var formsJSON []byte

var forms = sync.OnceValue(func() (byLetter map[string][]string) {
	if err := json.Unmarshal(formsJSON, &byLetter); err != nil {
		panic(err)
	}
	return byLetter
})

func (g generator) form(kind byte, depth int) string {
	choices := forms()[string(kind)]
	for i, choice := range choices {
		if depth <= 0 && strings.Contains(choice, "§") {
			choices = choices[:i]
			break
		}
	}
	parts := strings.Split(g.pick(choices...), "§")
	for i, part := range parts[1:] {
		parts[i+1] = g.form(part[0], depth-1) + part[1:]
	}
	return strings.Join(parts, "")
}

// template has brackets around it, so that Ansible's answer is always text.
func (g generator) template() string {
	text := "<" + g.form('T', 3) + ">"
	if g.IntN(2) == 0 {
		text = "<{{ " + g.form("NNSBLD"[g.IntN(6)], 2) + " }}>"
	}
	switch g.IntN(10) {
	case 0:
		return strings.ReplaceAll(text, "\n", "\r\n")
	case 1:
		return "#jinja2: lstrip_blocks: True, trim_blocks: " + g.pick("True", "False") + "\n" + text
	}
	return text
}
