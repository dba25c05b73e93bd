package ci

import (
	"io"
	"strconv"
	"strings"

	"caplint/internal/render/escape"
	"caplint/internal/render/view"
)

// WriteJUnit writes a suite for each configuration and a case for each finding. Those below --fail-on are skipped cases.
func WriteJUnit(w io.Writer, l view.Lint) error {
	d := newXMLDocument()
	root := element(&d.Element, "testsuites", "name", "caplint")
	tests, failures := 0, 0
	for _, r := range l.Results {
		suite := element(root, "testsuite", "name", r.Path)
		failed := 0
		for _, f := range r.Findings {
			f = r.Masked(f)
			at := r.Position(f)
			test := element(suite, "testcase", "name", strings.TrimSpace(f.Rule+" "+f.Setting.Key),
				"classname", at.File, "file", at.File, "line", strconv.Itoa(at.Line))
			if f.Severity < l.FailOn {
				element(test, "skipped", "message", f.Severity.String()+": "+f.Message)
				continue
			}
			failed++
			failure := element(test, "failure", "type", f.Severity.String(), "message", f.Message)
			failure.SetText(escape.Plain(r.Location(f)) + ": " + r.FullMessage(f))
		}
		if len(r.Findings) == 0 {
			element(suite, "testcase", "name", "no findings", "classname", r.Path)
		}
		count := max(len(r.Findings), 1)
		suite.CreateAttr("tests", strconv.Itoa(count))
		suite.CreateAttr("failures", strconv.Itoa(failed))
		suite.CreateAttr("errors", "0")
		suite.CreateAttr("skipped", strconv.Itoa(len(r.Findings)-failed))
		tests, failures = tests+count, failures+failed
	}
	root.CreateAttr("tests", strconv.Itoa(tests))
	root.CreateAttr("failures", strconv.Itoa(failures))
	return writeXML(w, d)
}
