package keys

import (
	"caplint/internal/release"
	"caplint/internal/ruleid"
	"caplint/lint"
	"caplint/rules/internal/check"
)

// FileRules are about files as files, and about values as Configuration hands them out.
func FileRules() []lint.Rule {
	return []lint.Rule{
		{ID: ruleid.MalformedXML, Severity: lint.Error},
		{ID: ruleid.MalformedInput, Severity: lint.Error},
		{ID: ruleid.WrongEncoding, Severity: lint.Error},
		{ID: ruleid.BinaryFile, Severity: lint.Error},
		{ID: ruleid.BrokenInclude, Severity: lint.Error},
		{ID: ruleid.FileNotFollowed, Severity: lint.Error},
		{ID: ruleid.InputLimit, Severity: lint.Error},
		{ID: "broken-unread-file", Severity: lint.Warning, Check: checkBrokenUnreadFiles},
		{
			ID: "relative-include", Severity: lint.Warning,
			Check: check.On(check.ReleasesWith(release.SiteFilesReadAgain), checkRelativeIncludes),
		},
		{ID: ruleid.UnrenderedTemplate, Severity: lint.Warning, Check: checkTemplates},
		{ID: ruleid.IgnoredElement, Severity: lint.Warning},
		{ID: ruleid.IncompleteProperty, Severity: lint.Warning},
		{ID: ruleid.MergedProperties, Severity: lint.Warning},
		{ID: ruleid.MisreadValue, Severity: lint.Warning},
		{ID: ruleid.HashComment, Severity: lint.Warning},
		{ID: ruleid.StrayText, Severity: lint.Info},
		{ID: ruleid.UnusualElement, Severity: lint.Info},
		{ID: ruleid.VariableLoop, Severity: lint.Warning, Check: checkVariableLoops},
		{ID: "undefined-variable", Severity: lint.Warning, Check: checkUndefinedVariables},
		{ID: "unknown-value", Severity: lint.Info, Check: checkUnknownValues},
		{ID: "empty-value", Severity: lint.Warning, Check: checkEmptyValues},
	}
}
