package xmlconf

import (
	"fmt"
	"strings"
	"testing"

	"caplint/internal/ruleid"
)

func elementsOf(text string) *Document {
	return ParseElements("fair-scheduler.xml", []byte(text), Options{})
}

func TestElementValueIsItsFirstNode(t *testing.T) {
	for content, want := range map[string]string{
		" 4 ":                  `" 4 " at "4"`,
		"1<!-- or -->2":        `"12" at "1<!-- or -->2"`,
		"&#52;0":               `"40" at "&#52;0"`,
		"<![CDATA[5]]>6":       `"5" at "<![CDATA[5]]>6"`,
		" <![CDATA[5]]>":       `" " at "<![CDATA[5]]>"`,
		"3<unit>x</unit>4":     `"3" at "<weight>"`,
		"<value>3</value>":     "markup",
		"<?note?>3":            "markup",
		"":                     "empty",
		"<!-- nothing yet -->": "empty",
	} {
		e := elementsOf("<allocations><weight>" + content + "</weight></allocations>").Root.Children[0]
		got := fmt.Sprintf("%q at %q", e.Value, e.ValueSpan.Content())
		if e.Empty {
			got = "empty"
		} else if !e.HasValue {
			got = "markup"
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", content, got, want)
		}
	}
}

func TestElementsKnowNoNamespacesOrIncludes(t *testing.T) {
	d := elementsOf(`<allocations><xi:include href="more.xml"/><queue name="a &amp; b"/></allocations>`)
	if d.Failure() != nil {
		t.Fatal(d.Failure())
	}
	if include, queue := d.Root.Children[0], d.Root.Children[1]; include.Name != "xi:include" || queue.AttributeValue("name") != "a & b" {
		t.Errorf("got %s and %q", include.Name, queue.AttributeValue("name"))
	}
}

func TestElementsOfATemplate(t *testing.T) {
	value := elementsOf("<allocations><weight>{{ w }}</weight><x>1</x></allocations>")
	if value.Needs != "" || !value.Root.Children[0].Templated || value.Root.Children[1].Templated {
		t.Errorf("a placeholder in a value: needs %q, %+v", value.Needs, value.Root.Children)
	}
	for _, content := range []string{
		`<queue name="{{ q }}"/>`, `{{ queues }}`, `<queue name="a">{{ settings }}</queue>`,
		`{% for q in all %}<queue name="a"/>{% endfor %}`,
		`<#list all as q><queue/></#list>`,
	} {
		if d := elementsOf("<allocations>" + content + "</allocations>"); d.Needs != TemplateVariables || d.Failure() != nil {
			t.Errorf("%s: needs %q, fails with %v", content, d.Needs, d.Failure())
		}
	}
}

func TestElementsWithinLimits(t *testing.T) {
	for _, content := range []string{strings.Repeat("<queue>", maxDepth), strings.Repeat("<a/>", MaxProperties)} {
		d := elementsOf("<allocations>" + content + "</allocations>")
		if failure := d.Failure(); failure == nil || failure.Code != ruleid.InputLimit || d.Root != nil {
			t.Errorf("%.20s: got %v", content, failure)
		}
	}
}

func FuzzParseElements(f *testing.F) {
	f.Add(`<!DOCTYPE a [<!ENTITY e "<w>1</w>">]><a n='{{ x }}'>&e;<b:c>1<!-- c --><![CDATA[x]]></b:c><d/></a>`)
	f.Fuzz(func(t *testing.T, text string) {
		d := elementsOf(text)
		if d.Root == nil && d.Failure() == nil && d.Needs == "" {
			t.Fatal("no root, and no reason")
		}
		for e := range d.Root.All() {
			if e.Span.Position().Line < 1 || e.ValueSpan.Start < e.Tag.Start || e.ValueSpan.End > e.EndTag.End {
				t.Fatalf("%s has the spans %+v", e.Name, e)
			}
		}
	})
}
