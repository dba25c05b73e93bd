package containers

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/lint"
	"caplint/rules/internal/check"
)

// checkJVMOptions leaves Spark's JVMs to the model.
func checkJVMOptions(p *lint.Pass) {
	reported := map[string]bool{}
	for _, r := range check.RequestsOf(p) {
		if r.Options == nil {
			r.Options = []capacity.Setting{r.Opts}
		}
		if _, known := r.JVMOptions(); !known || check.IsSpark(r) || p.Flagged(r.Opts.Key) {
			continue
		}
		f, found := lineBreakFinding(r)
		if !found {
			f, found = optionsFinding(release.Named(p.Model.Release), r)
		}
		if found && !reported[f.Setting.Key] {
			reported[f.Setting.Key] = true
			f.Effect = capacity.StopsJob
			reportForJob(p, r, f)
		}
	}
}

func lineBreakFinding(r capacity.Request) (lint.Finding, bool) {
	for _, s := range slices.Backward(r.Options) {
		if check.IsMapReduceKind(r.Kind) && strings.Contains(s.Value, "\n") && !strings.Contains(s.Value, `\`) {
			return lint.Finding{
				Message: fmt.Sprintf("%s has a line break, which Hadoop keeps and which cuts the command that starts the JVM", s.Key),
				Remedy:  "Write the options on one line, with nothing between them and the value's tags.",
				Setting: s, Changes: onOneLine(s),
			}, true
		}
	}
	return lint.Finding{}, false
}

// optionsFinding is an error where every Java refuses the options, and a warning where the release's usual one does.
func optionsFinding(hadoop release.Release, r capacity.Request) (lint.Finding, bool) {
	all, _ := r.JVMOptions()
	if r.HeapMB != nil && !strings.Contains(all, "-Xmx") && !strings.Contains(all, "MaxHeapSize") {
		all += fmt.Sprintf(" -Xmx%dm", *r.HeapMB) // The framework adds it.
	}
	var f lint.Finding
	fault, subject := jvm.CheckOptions(all), r.Subject()
	if fault == nil {
		java, name := jvm.Java8, " on Java 8"
		if hadoop.Has(release.NeedsJava17) {
			java, name = jvm.Java17, " on Java 17"
		}
		fault, subject, f.Severity = jvm.CheckOptionsOn(all, java), subject+name, lint.Warning
	}
	if fault == nil {
		return f, false
	}
	f.Message, f.Hadoop, f.Remedy = fault.Message(subject), fault.Error, fault.Remedy()
	for _, s := range r.Options {
		switch {
		case !s.IsSet():
		case strings.Contains(s.Value, strings.Fields(fault.Text)[0]):
			f.Setting, f.Changes = s, check.Replacing(s, fault.Text, fault.Corrected)
		case fault.Other != "" && strings.Contains(s.Value, fault.Other):
			f.Related = append(f.Related, s)
		}
	}
	if f.Setting.Key == "" && len(f.Related) > 0 {
		f.Setting, f.Related = f.Related[0], nil
		f.Remedy = fmt.Sprintf("Set %s too: its default selects that collector.", r.Opts.Key)
	}
	// A fault that no setting holds is in the heap that follows from the memory, and is reported there.
	return f, f.Setting.Key != ""
}

func onOneLine(s capacity.Setting) []capacity.Change {
	if s.Property == nil || !strings.Contains(s.Property.Value, "\n") {
		return nil
	}
	joined := strings.Join(strings.Fields(s.Property.Value), " ")
	return []capacity.Change{{Setting: s, Value: joined, Remove: joined == ""}}
}
