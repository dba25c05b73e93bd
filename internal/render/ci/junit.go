package ci

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/beevik/etree"

	"caplint/internal/render/escape"
	"caplint/internal/render/view"
)

// A junitReport counts its cases by name, since GitLab keeps only the first of a name.
type junitReport struct {
	names           map[string]int
	paths           repositoryPaths
	tests, failures int
}

// WriteJUnit writes a suite for each configuration and a case for each finding.
// Findings below --fail-on, and the files that were not read, are skipped cases.
func WriteJUnit(w io.Writer, l view.Lint) error {
	d := newXMLDocument()
	root := element(&d.Element, "testsuites", "name", "caplint")
	report := junitReport{names: map[string]int{}, paths: repositoryPaths{}}
	for _, r := range l.Results {
		suite := element(root, "testsuite", "name", r.Path)
		where := ""
		if len(l.Results) > 1 {
			where = " in " + r.Path
		}
		failed := 0
		for _, f := range r.Findings {
			f = r.Masked(f)
			at := r.Position(f)
			test := report.addCase(suite, strings.TrimSpace(f.Rule+" "+f.Setting.Key)+where, at.File)
			test.CreateAttr("line", strconv.Itoa(at.Line))
			if f.Severity < l.FailOn {
				element(test, "skipped", "message", f.Severity.String()+": "+f.Message)
				continue
			}
			failed++
			failure := element(test, "failure", "type", f.Severity.String(), "message", f.Message)
			failure.SetText(escape.Plain(r.Location(f)) + ": " + r.FullMessage(f))
		}
		if len(r.Findings) == 0 {
			report.addCase(suite, "no findings"+where, r.Path)
		}
		report.count(suite, failed, len(r.Findings)-failed)
	}
	if files := l.NotRead(); len(files) > 0 {
		suite := element(root, "testsuite", "name", "not read")
		for _, f := range files {
			element(report.addCase(suite, "not read: "+f.File, f.File), "skipped", "message", f.Reason)
		}
		report.count(suite, 0, len(files))
	}
	root.CreateAttr("tests", strconv.Itoa(report.tests))
	root.CreateAttr("failures", strconv.Itoa(report.failures))
	return writeXML(w, d)
}

func (r *junitReport) addCase(suite *etree.Element, name, file string) *etree.Element {
	r.names[name]++
	if n := r.names[name]; n > 1 {
		name = fmt.Sprintf("%s (%d)", name, n)
	}
	return element(suite, "testcase", "name", name, "classname", r.paths.of(file), "file", r.paths.of(file))
}

func (r *junitReport) count(suite *etree.Element, failed, skipped int) {
	tests := len(suite.Child)
	suite.CreateAttr("tests", strconv.Itoa(tests))
	suite.CreateAttr("failures", strconv.Itoa(failed))
	suite.CreateAttr("errors", "0")
	suite.CreateAttr("skipped", strconv.Itoa(skipped))
	r.tests, r.failures = r.tests+tests, r.failures+failed
}
