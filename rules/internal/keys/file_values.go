package keys

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/release"
	"caplint/internal/secret"
	"caplint/lint"
	"caplint/xmlconf"
)

// confOfFile returns the configuration of the process for which a file is meant.
func confOfFile(m *capacity.Model, name string) *capacity.Conf {
	switch name {
	case capacity.MapredSite:
		return m.Conf(capacity.JobClient)
	case capacity.NodeResources:
		return m.Conf(capacity.NodeManager)
	case capacity.TezSite:
		return m.Conf(capacity.TezClient)
	case capacity.HiveSite:
		return m.Conf(capacity.HiveSession)
	case capacity.SparkDefaults:
		return m.Conf(capacity.SparkClient)
	case capacity.CapacityScheduler:
		return m.Conf(capacity.QueueScheduler)
	}
	return m.Conf(capacity.ResourceManager)
}

// indirectSettings yields, once each, the user's settings in force that have a variable or await a deployment tool.
func indirectSettings(m *capacity.Model) iter.Seq2[*capacity.Conf, capacity.Setting] {
	return func(yield func(*capacity.Conf, capacity.Setting) bool) {
		for _, name := range fileNames(m) {
			d, c := m.Input.Files[name], confOfFile(m, name)
			for i := range d.Properties {
				property := &d.Properties[i]
				if property.Needs == "" && (name == capacity.SparkDefaults || !strings.Contains(property.Value, "${")) {
					continue
				}
				// A template's unknown values have one note for them all.
				if property.Needs != "" && (d.Template || property.TemplateSpan.Source != nil) {
					continue
				}
				if s := c.Get(property.Name); s.Property == property && !property.Templated && !yield(c, s) {
					return
				}
			}
		}
	}
}

func checkVariableLoops(p *lint.Pass) {
	for c, s := range indirectSettings(p.Model) {
		name, stuck := s.StuckAt()
		_, defined := c.Raw(name)
		switch {
		case p.Flagged(s.Key):
		case s.TooDeep:
			p.Report(lint.Finding{
				Message: fmt.Sprintf("the variables in %s go round in a circle, or are too many, so whatever reads it fails", s.Key),
				Remedy:  "Write the value itself in place of one of the variables.", Setting: s,
			})
		case stuck && defined && s.Needs == "":
			p.Report(lint.Finding{
				Message: fmt.Sprintf("the variables in %s lead back to themselves, so Hadoop leaves them as they are", s.Key),
				Remedy:  "A property cannot build on its own earlier value: write the whole value.", Setting: s,
			})
		}
	}
}

// checkUndefinedVariables leaves alone the values that reach a shell, where ${HADOOP_HOME} is the environment's.
func checkUndefinedVariables(p *lint.Pass) {
	for c, s := range indirectSettings(p.Model) {
		name, stuck := s.StuckAt()
		_, defined := c.Raw(name)
		if !stuck || defined || !s.Known() || p.Flagged(s.Key) || isFilledInLater(s.Key, name) {
			continue
		}
		remedy := fmt.Sprintf("Set %s in a site file, or write the value itself.", name)
		switch hasEnv := release.Named(p.Model.Release).Has(release.EnvVariables); {
		case strings.HasPrefix(name, "env.") && !hasEnv:
			remedy = "Hadoop reads environment variables only from 3.0. Write the value itself."
		case name == strings.ToUpper(name) && hasEnv:
			remedy = fmt.Sprintf("For the environment variable write ${env.%s}. If this is a template, render it first.", name)
		case name == strings.ToUpper(name):
			remedy = "Hadoop does not read environment variables here. If this is a template, render it first."
		}
		f := lint.Finding{Message: fmt.Sprintf("nothing sets ${%s}, so it stays in %s as it is", name, s.Key), Remedy: remedy, Setting: s}
		if mayBeSubstituted(name, s.Value) {
			f.Severity = lint.Info
		}
		p.Report(f)
	}
}

// mayBeSubstituted reports whether a variable looks like one that envsubst or a script replaces before Hadoop starts.
// In a path it is more often a shell's variable, written in the belief that Hadoop expands it.
func mayBeSubstituted(variable, value string) bool {
	isPath := strings.Contains(value, "/") && (!strings.Contains(value, "://") || strings.HasPrefix(value, "file:"))
	return !strings.Contains(variable, ".") && !isPath
}

// isFilledInLater reports whether a shell, a job, another file or a component of Hadoop supplies the variable.
// In a secret it may be no variable at all, and must not be quoted.
func isFilledInLater(key, variable string) bool {
	has := func(text string, words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
	}
	project, _, _ := strings.Cut(variable, ".")
	fromShell := !strings.Contains(variable, ".") &&
		has(strings.ToLower(key), "classpath", "env", "opt", "command", "library.path", "params")
	fromOtherFile := slices.Contains([]string{"dfs", "hive", "hbase", "test", "system"}, project) ||
		strings.Contains(variable, ":") && project != "env"
	fromJob := has(variable, ".job.", ".task.", ".app.")
	return secret.Key(key) || fromShell || fromOtherFile || fromJob || has(key, "ldap", "auth_to_local", "log-aggregation.file-", "pattern")
}

func checkUnknownValues(p *lint.Pass) {
	var settings []capacity.Setting
	for _, s := range indirectSettings(p.Model) {
		settings = append(settings, s)
	}
	if p.Model.Input.Files[capacity.SparkDefaults] != nil {
		// Spark expands variables of its own, as it reads a property.
		for key := range p.Model.SparkKeys() {
			if strings.Contains(p.Model.Conf(capacity.SparkClient).Get(key).Value, "${env:") && !strings.HasSuffix(key, "Options") {
				settings = append(settings, p.Model.SparkSetting(key))
			}
		}
	}
	for _, s := range settings {
		name, isEnv := strings.CutPrefix(s.Needs, "env.")
		switch {
		case isEnv:
			p.Report(lint.Finding{
				Message: fmt.Sprintf("%s is unknown without the environment variable %s, so what depends on it is not checked",
					s.Key, name),
				Remedy: fmt.Sprintf("Give the daemon's value with --env %s=VALUE.", name), Setting: s,
			})
		case s.Needs != "" && !strings.ContainsAny(s.Value, "/:"): // Nothing is computed from a path or an address.
			p.Report(lint.Finding{
				Message: fmt.Sprintf("%s is unknown without %s, so what depends on it is not checked", s.Key, s.Needs),
				Remedy:  fmt.Sprintf("Give the final value with -D %s=VALUE.", s.Key), Setting: s,
			})
		}
	}
}

// checkEmptyValues reports an empty value only where it looks as if it cleared something. Management tools
// write one to mean the default, so that is only worth knowing, unless the default lets everyone in.
func checkEmptyValues(p *lint.Pass) {
	for _, name := range fileNames(p.Model) {
		d, c := p.Model.Input.Files[name], confOfFile(p.Model, name)
		for i := range d.Properties {
			property := &d.Properties[i]
			if property.HasValue || property.ValueSpan == property.NameSpan || name == capacity.SparkDefaults ||
				strings.Count(property.ValueSpan.Content(), "<") > 2 { // More tags than its own are misread-value's.
				continue
			}
			s := c.Get(property.Name)
			if strings.TrimSpace(s.Value) == "" || s.Origin != capacity.FromDefaults && !isEarlierInFile(s.Property, property) {
				continue
			}
			f := lint.Finding{
				Message: fmt.Sprintf("Hadoop skips an empty value, so %s keeps the one that it had (%s)", property.Name, s.Where()),
				Remedy:  "Write the value that you want, or remove the property. A single space makes an ACL or a list empty.",
				Setting: capacity.Setting{Key: property.Name}, Span: property.ValueSpan,
			}
			if s.Origin == capacity.FromDefaults && (s.Value != "*" || !c.Get("yarn.acl.enable").Bool(false)) {
				f.Severity = lint.Info
			}
			p.Report(f)
		}
	}
}

func isEarlierInFile(a, b *xmlconf.Property) bool {
	return a != nil && a.Span.Source == b.Span.Source && a.Span.Start < b.Span.Start
}
