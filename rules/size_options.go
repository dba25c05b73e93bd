package rules

import (
	"fmt"
	"strings"

	"caplint/capacity"
	"caplint/internal/jvm"
	"caplint/lint"
)

func checkJVMOptions(p *lint.Pass) {
	m := p.Model
	reported := map[string]bool{}
	for _, r := range requestsOf(p) {
		opts, admin := optionSettings(m, r)
		if !opts.Known() || !admin.Known() || p.Flagged(opts.Key) {
			continue
		}
		f, found := optionsFinding(r, opts, admin)
		if found && !reported[f.Setting.Key] {
			reported[f.Setting.Key] = true
			f.Effect = capacity.StopsJob
			reportForJob(p, r, f)
		}
	}
}

// optionSettings returns the options of the request's JVM, and the administrator's, which go before them.
func optionSettings(m *capacity.Model, r capacity.Request) (opts, admin capacity.Setting) {
	switch {
	case isSpark(r):
		conf, prefix := m.Conf(capacity.SparkClient), strings.TrimSuffix(r.Memory.Key, "memory")
		return conf.Get(prefix + "extraJavaOptions"), conf.Get(prefix + "defaultJavaOptions")
	case isTez(r):
		return r.Opts, m.Conf(capacity.TezClient).Get(strings.TrimSuffix(r.Opts.Key, "cmd-opts") + "cluster-default.cmd-opts")
	case mrv1(m):
		return r.Opts, capacity.Setting{}
	case r.IsAM():
		return r.Opts, m.Conf(capacity.JobClient).Get("yarn.app.mapreduce.am.admin-command-opts")
	}
	return r.Opts, m.Conf(capacity.JobClient).Get("mapreduce.admin." + r.Kind + ".child.java.opts")
}

func optionsFinding(r capacity.Request, opts, admin capacity.Setting) (lint.Finding, bool) {
	for _, s := range []capacity.Setting{opts, admin} {
		switch {
		case isSpark(r) && strings.Contains(s.Value, "-Xmx"):
			return lint.Finding{
				Message: fmt.Sprintf("%s sets -Xmx, which Spark refuses", s.Key), Hadoop: "not allowed to specify max heap memory settings",
				Remedy: fmt.Sprintf("Remove it, and give the heap in %s.", r.Memory.Key), Setting: s,
			}, true
		case !isSpark(r) && !isTez(r) && strings.Contains(s.Value, "\n") && !strings.Contains(s.Value, `\`):
			return lint.Finding{
				Message: fmt.Sprintf("%s has a line break, which Hadoop keeps and which cuts the command that starts the JVM", s.Key),
				Remedy:  "Write the options on one line, with nothing between them and the value's tags.",
				Setting: s, Changes: onOneLine(s),
			}, true
		}
	}
	all := admin.Value + " " + opts.Value
	if r.HeapMB != nil && !strings.Contains(all, "-Xmx") && !strings.Contains(all, "MaxHeapSize") {
		all += fmt.Sprintf(" -Xmx%dm", *r.HeapMB) // The framework adds it.
	}
	fault := jvm.CheckOptions(all)
	if fault == nil {
		return lint.Finding{}, false
	}
	f := lint.Finding{
		Message: fmt.Sprintf("the JVM of %s does not start: %q %s", r.Subject(), fault.Text, fault.Why),
		Hadoop:  fault.Error, Remedy: "Mend or remove it. A heap is written as -Xmx1024m.", Setting: opts,
	}
	if !strings.Contains(opts.Value, fault.Text) {
		if !strings.Contains(admin.Value, fault.Text) && !strings.Contains(fault.Text, " ") {
			return lint.Finding{}, false // The fault is in the heap that follows from the memory, and is reported there.
		}
		if strings.Contains(admin.Value, fault.Text) {
			f.Setting = admin
		}
	}
	if fault.Corrected != "" {
		f.Remedy, f.Changes = "Write "+fault.Corrected+".", replacing(f.Setting, fault.Text, fault.Corrected)
	}
	return f, true
}

func onOneLine(s capacity.Setting) []capacity.Change {
	if s.Property == nil || !strings.Contains(s.Property.Value, "\n") {
		return nil
	}
	joined := strings.Join(strings.Fields(s.Property.Value), " ")
	return []capacity.Change{{Setting: s, Value: joined, Remove: joined == ""}}
}
