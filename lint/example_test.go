package lint_test

import (
	"fmt"
	"log"

	"caplint/capacity"
	"caplint/lint"
	"caplint/xmlconf"
)

// A site can hold its queues to a policy of its own. Comments suppress such a rule as they do any other.
func ExampleRun() {
	const text = `<configuration>
  <property><name>yarn.scheduler.capacity.root.queues</name><value>etl,adhoc</value></property>
  <!-- caplint:ignore queue-without-maximum etl may take the whole cluster -->
  <property><name>yarn.scheduler.capacity.root.etl.capacity</name><value>70</value></property>
  <property><name>yarn.scheduler.capacity.root.adhoc.capacity</name><value>30</value></property>
</configuration>`
	m, err := capacity.Resolve(capacity.Input{Release: "3.3.6", Files: capacity.Files{
		capacity.CapacityScheduler: xmlconf.Parse("conf/capacity-scheduler.xml", []byte(text), xmlconf.Options{}),
	}})
	if err != nil {
		log.Fatal(err)
	}

	policy := lint.Rule{ID: "queue-without-maximum", Severity: lint.Warning, Check: func(p *lint.Pass) {
		for _, q := range p.Model.Queues {
			if q.Leaf && !q.Setting("maximum-capacity").IsSet() {
				p.Report(lint.Finding{Setting: q.Setting("capacity"), Message: q.Path + " has no maximum capacity"})
			}
		}
	}}
	for _, f := range lint.Run(m, []lint.Rule{policy}) {
		at := f.Span.Position()
		fmt.Printf("%s:%d: %s: %s [%s]\n", at.File, at.Line, f.Severity, f.Message, f.Rule)
	}
	// Output:
	// conf/capacity-scheduler.xml:5: warning: root.adhoc has no maximum capacity [queue-without-maximum]
}

func ExampleRelevel() {
	findings := []lint.Finding{
		{Rule: "key-misspelt", Severity: lint.Warning},
		{Rule: "request-rounded-up", Severity: lint.Info},
	}
	levels := map[string]lint.Severity{"key-misspelt": lint.Error, "request-rounded-up": lint.Off}
	for _, f := range lint.Relevel(findings, levels) {
		fmt.Println(f.Severity, f.Rule)
	}
	// Output:
	// error key-misspelt
}
