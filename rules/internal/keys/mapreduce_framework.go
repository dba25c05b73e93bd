package keys

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/jvm"
	"caplint/internal/spell"
	"caplint/lint"
	"caplint/rules/internal/check"
)

// checkFrameworkName follows the ClientProtocolProviders, which compare the name as it is. Other projects add their own.
func checkFrameworkName(p *lint.Pass) {
	s := check.FrameworkOf(p.Model)
	if !s.IsSet() || !s.Known() || p.Flagged(s.Key) || strings.Contains(s.Value, "${") ||
		slices.Contains([]string{"yarn", "local", "yarn-tez", "ignite"}, s.Value) {
		return
	}
	f := lint.Finding{
		Setting: s, Severity: lint.Warning, Remedy: "Write yarn.", Changes: []capacity.Change{{Setting: s, Value: "yarn"}},
		Message: fmt.Sprintf("%s is %q, and Hadoop has frameworks called yarn and local only", s.Key, s.Value),
	}
	if spell.Near("local", s.Value) {
		f.Remedy, f.Changes[0].Value = "Write local.", "local"
	}
	if spell.Near("yarn", s.Value) || spell.Near("local", s.Value) {
		f.Severity, f.Effect = lint.Error, capacity.StopsJob
		f.Hadoop = "Cannot initialize Cluster. Please check your configuration for " + s.Key
	}
	p.Report(f)
}

func checkLocalFramework(p *lint.Pass) {
	s := check.FrameworkOf(p.Model)
	reportIfLocal(p, s, lint.Finding{
		Remedy:  "Set it to yarn in mapred-site.xml.",
		Changes: []capacity.Change{{Setting: s, File: capacity.MapredSite, Value: "yarn"}},
	})
}

func checkLocalJobTracker(p *lint.Pass) {
	s := p.Model.Conf(capacity.JobClient).Get("mapred.job.tracker")
	reportIfLocal(p, s, lint.Finding{Remedy: "Set it to the JobTracker's host:port in mapred-site.xml."})
}

// reportIfLocal warns only where other settings show that jobs are meant to run on the cluster.
func reportIfLocal(p *lint.Pass, s capacity.Setting, f lint.Finding) {
	if p.Model.Input.Files[capacity.MapredSite] == nil || s.Value != "local" || p.Flagged(s.Key) || propertiesOf(p).isMisspelt(s.Key) {
		return
	}
	f.Setting, f.Message = s, s.Key+" is local by default, so MapReduce jobs run inside the client and never reach the cluster"
	if s.IsSet() {
		f.Message, f.Changes = strings.Replace(f.Message, " by default", "", 1), nil
	}
	if s.IsSet() || !slices.ContainsFunc(propertiesOf(p).known, sizesClusterJobs) {
		f.Severity = lint.Info
	}
	p.Report(f)
}

func sizesClusterJobs(prop rawProperty) bool {
	return strings.HasPrefix(prop.key.Name, "yarn.app.mapreduce.am.") ||
		strings.HasPrefix(prop.key.Name, "mapreduce.") && strings.HasSuffix(prop.key.Name, ".memory.mb")
}

// isMisspelt reports whether the user tried to set the key, under a wrong name that has its own finding.
func (s *propertySet) isMisspelt(key string) bool {
	return slices.ContainsFunc(s.unread, func(prop unreadProperty) bool { return prop.meant == key })
}

// checkFrameworkArchive is the check in MRApps.setMRFrameworkClasspath.
func checkFrameworkArchive(p *lint.Pass) {
	job := p.Model.Conf(capacity.JobClient)
	archive, classPath := job.Get(check.FrameworkPathKey), job.Get(jobClassPathKey)
	if !archive.IsSet() || !classPath.Known() {
		return
	}
	location, name, aliased := strings.Cut(jvm.Trim(archive.Value), "#")
	if !aliased {
		name = path.Base(location)
	}
	if location == "" || strings.Contains(name+classPath.Value, "${") || strings.Contains(name, "{{") ||
		strings.Contains(classPath.Value, name) {
		return
	}
	p.Report(lint.Finding{
		Setting: classPath, Related: []capacity.Setting{archive}, Effect: capacity.StopsJob,
		Message: fmt.Sprintf("the framework's archive is unpacked as %s, and no entry of %s has that name", name, classPath.Key),
		Hadoop:  fmt.Sprintf("Could not locate MapReduce framework name '%s' in %s", name, classPath.Key),
		Remedy:  fmt.Sprintf("List the archive's jars there, in entries that start with $PWD/%s/.", name),
	})
}
