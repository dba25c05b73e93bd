package rules_test

import (
	"fmt"
	"log"

	"caplint/capacity"
	"caplint/lint"
	"caplint/rules"
	"caplint/xmlconf"
)

// Linting takes three steps: parse the files, resolve them for a release, and run the rules.
func ExampleAll() {
	const text = `<configuration>
  <property><name>yarn.nodemanager.resource.memory.mb</name><value>16384</value></property>
</configuration>`
	m, err := capacity.Resolve(capacity.Input{Release: "3.3.6", Files: capacity.Files{
		capacity.YarnSite: xmlconf.Parse("conf/yarn-site.xml", []byte(text), xmlconf.Options{}),
	}})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range lint.Run(m, rules.All()) {
		if f.Severity >= lint.Warning {
			at := f.Span.Position()
			fmt.Printf("%s:%d: %s [%s]\n%s\n", at.File, at.Line, f.Message, f.Rule, f.Remedy)
		}
	}
	// Output:
	// conf/yarn-site.xml:2: no key is called yarn.nodemanager.resource.memory.mb, so Hadoop ignores it [key-misspelt]
	// Did you mean yarn.nodemanager.resource.memory-mb?
}

func ExamplePageOf() {
	if page, ok := rules.PageOf("key-misspelt"); ok {
		fmt.Println(page.Summary)
	}
	// Output:
	// A property's name is a misspelling of a real key.
}
