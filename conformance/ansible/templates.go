package main

import (
	"math/rand/v2"
	"strings"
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

// forms returns the ways to write a Number, String, Boolean, List, Dictionary or any Value, or a Template.
// A section sign and such a letter stand for another. Those before the first with one end the recursion.
func forms(kind byte) []string {
	return strings.Split(map[byte]string{
		'N': `n ¦ m ¦ neg ¦ octal ¦ f ¦ half ¦ huge ¦ sum ¦ folded ¦ 0 ¦ 2 ¦ 3 ¦ 1024 ¦ 0.5 ¦ 0.1 ¦ 1e-5 ¦ 1_000 ¦ d.a ¦ l[0] ¦ l.1 ¦ deeper.k ¦ ` +
			`§N + §N ¦ §N - §N ¦ §N * §N ¦ §N / §N ¦ §N // §N ¦ §N % §N ¦ (§N) ** 2 ¦ -§N ¦ (§N) ¦ (§N) | int ¦ §V | int ¦ §S | float ¦ ` +
			`(§N) | round ¦ (§N) | round(2) ¦ (§N) | round(0, 'ceil') ¦ (§N) | round(1, method='floor') ¦ §N | abs ¦ §L | length ¦ ` +
			`[§N, §N] | min ¦ [§N, §N] | max ¦ [§N, §N] | sum ¦ q | sum(attribute='c') ¦ nope | default(§N) ¦ (§N if §B else §N) ¦ ` +
			`(§B) | ternary(§N, §N) ¦ §N | pow(2) ¦ (§D).get('a', §N) ¦ '1.5G' | human_to_bytes ¦ (§S) | int(7) ¦ (§N) | round(-1) ¦ (§N or §N)`,
		'S': `s ¦ t ¦ e ¦ mixed ¦ dotted ¦ sci ¦ off_word ¦ text_sum ¦ block ¦ branch ¦ slashes ¦ unsafe ¦ 'a' ¦ "it's" ¦ 'x\ty' ¦ '1' '2' ¦ ` +
			`'/a/b.xml' ¦ §V ~ §V ¦ §S + §S ¦ §V | string ¦ §V | lower ¦ §S | upper ¦ §S | capitalize ¦ §S | trim ¦ §L | join(',') ¦ ` +
			`§S | replace('a', §V) ¦ (§S).replace(':', '=') ¦ (§S).strip('a ') ¦ (§S)[1:] ¦ (§S)[::-1] ¦ '%s-%d' % (§V, §N) ¦ ` +
			`'%.2f' | format(§N) ¦ '%03d%%' % (§N) ¦ '{}m{}'.format(§N, §V) ¦ '{0:.1f}'.format(§N) ¦ §S | regex_replace('^(.*)$', '\\1:80') ¦ ` +
			`§S | regex_replace('(.*)', '[\\1]') ¦ §S | regex_replace('[a-z]+', '-') ¦ §S | regex_replace('$', '/y') ¦ ` +
			`§S | regex_replace('^', 'x') ¦ §S | basename ¦ §S | dirname ¦ §S | indent(2) ¦ §S | comment ¦ §S | comment('xml') ¦ ` +
			`§V | to_json ¦ §S | regex_findall('(\\d)\\w?') | join ¦ (§S).isdigit() | string ¦ ` +
			`(§S) * 2 ¦ ','.join(words) ¦ §S | default('d', true) ¦ §V | e ¦ ('y' if §B) ¦ §S | regex_search('\\d+') | string`,
		'B': `b ¦ true ¦ False ¦ nope is defined ¦ lacking is defined ¦ z is none ¦ d.x is not defined ¦ nope.a.b is undefined ¦ ` +
			`§N < §N ¦ §N <= §N < §N ¦ §V == §V ¦ §V != §V ¦ §S > §S ¦ §V in §L ¦ §S not in §S ¦ §S in §D ¦ not §V ¦ §B and §B ¦ §B or §B ¦ ` +
			`(§B) ¦ §V | bool ¦ §N is even ¦ §N is divisibleby 3 ¦ §V is string ¦ §V is number ¦ §V is mapping ¦ §V is iterable ¦ ` +
			`§V is truthy ¦ §S is match('a') ¦ §S is search('\\d$') ¦ dotted is version('3.10', '<') ¦ (§S).startswith('a') ¦ §V is sameas true`,
		'L': `l ¦ words ¦ none_yet ¦ nested ¦ listed ¦ range(3) ¦ range(5, 0, -2) | list ¦ q | map(attribute='name') ¦ ` +
			`q | map(attribute='max', default=0) ¦ q | selectattr('max', 'defined') | map(attribute='c') ¦ q | sort(attribute='name') ¦ ` +
			`q | rejectattr('c', 'gt', 50) ¦ [§V, §V] ¦ §L + §L ¦ §L | sort ¦ §L | sort(reverse=true) ¦ §L | unique ¦ §L | reverse | list ¦ ` +
			`§L | flatten ¦ §L | map('string') ¦ §L | map('int') ¦ §L | select ¦ §L | reject('eq', §V) ¦ (§L)[1:-1] ¦ (§S).split(',') ¦ ` +
			`(§S).split() ¦ §S | split(':', 1) ¦ (§D).keys() | list ¦ (§D).values() | list ¦ §D | dict2items ¦ §D | dictsort | map('first') ¦ ` +
			`§L | union(§L) | sort ¦ §L | difference(§L) | sort ¦ §L | intersect(§L) | sort ¦ §L | zip(§L) | map('join', ':') ¦ ` +
			`§L | product([80]) | map('join', ':') ¦ ['a', 'z'] | map('extract', d) ¦ (§L) * 2 ¦ §S | list ¦ ` +
			`§L | zip_longest([], fillvalue=1) | map('join')`,
		'D': `d ¦ merged ¦ deep ¦ deeper ¦ {} ¦ {'a': §V, §S: 1} ¦ dict(a=§V) ¦ §D | combine(§D) ¦ §D | combine(§D, recursive=true) ¦ ` +
			`§D | combine([§D, §D], recursive=true, list_merge='append') ¦ §D | dict2items | items2dict ¦ dict(words | zip(l))`,
		'V': `z ¦ nothing ¦ n ¦ s ¦ §N ¦ §N ¦ §S ¦ §S ¦ §B ¦ §L ¦ §D ¦ (§L | first) ¦ (§L | max) ¦ (§V | default(1)) ¦ lacking | default(§V)`,
		'T': "{{ n }} ¦ x ¦ \n ¦ {# note #}\n ¦ {% raw %}\n{{ r }}{% endraw %}\n ¦ {{ §V }} ¦ {{ §N }} ¦ {{ §S }} ¦ {{ §L }} ¦ §T\n  §T ¦ " +
			" {{- §V -}} \n ¦ {% if §B %}\n§T\n{% elif §V %}§T{% else %} §T{% endif %}\n ¦ \n  {%- if §B -%}\n §T {%+ endif +%}\n ¦ " +
			"{% for i in §L %}{{ loop.index }}{{ i }}{{ ',' if not loop.last }}{% else %}§T{% endfor %} ¦ " +
			"{% for i in §L if i != 1 %}{% set n = i %}{{ n }}{{ loop.revindex0 }}{% endfor %}{{ n }} ¦ " +
			"{% for k, v in (§D).items() %}\n{{ k }}={{ v }}\n{% endfor %}\n ¦ {% set n = §V %}§T{{ n }} ¦ {% set x %}§T{% endset %}{{ [x] }} ¦ " +
			"{% macro f(a, b=§V) %}{{ a }}§T{{ b }}{% endmacro %}{{ f(§V) }}{{ f(1, b=2) | length }} ¦ " +
			"{% macro g() %}{{ §V }}{% endmacro %}{{ g() is string }} ¦ {% filter upper %}§T{% endfilter %} ¦ {% with n = §V %}§T{% endwith %} ¦ " +
			"{% set o = [] %}{% for i in §L %}{{ o.append(i) }}{% endfor %}{{ o }} ¦ {% set _ = d.update(§D) %}{{ d }}{{ merged }} ¦ " +
			"{% set c = namespace(t=0) %}{% for i in l %}{% set c.t = c.t + §N %}{% endfor %}{{ c.t }} ¦ {{ §N\n+ §N }} ¦ " +
			"{% for i in nested recursive %}{% if i is iterable %}({{ loop(i) }}){% else %}{{ loop.depth }}{{ i }}{% endif %}{% endfor %}",
	}[kind], " ¦ ")
}

func (g generator) form(kind byte, depth int) string {
	choices := forms(kind)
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
