package keys

import (
	"strings"

	"caplint/lint"
	"caplint/rules/internal/check"
	"caplint/xmlconf"
)

// checkValues reports the bad values of one kind: those in force, and the literal ones in a template's branches.
// The latter are unknown to the model, and are warnings since the branch may never be taken.
func checkValues(code string) func(*lint.Pass) {
	return check.Each(reportFaults(code), func(p *lint.Pass) {
		for _, prop := range propertiesOf(p).known {
			if prop.Needs != xmlconf.TemplateConditions || strings.Contains(prop.Value, "${") || isShareKey(prop.Name) {
				continue
			}
			if fault, found := p.Model.ValueFault(prop.setting()); found && fault.Code == code && !isPlaceholder(prop.Value) {
				p.Report(lint.Finding{Severity: lint.Warning, Message: fault.Message, Remedy: fault.Remedy, Setting: fault.Setting})
			}
		}
	})
}
