package keys

import (
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/lint"
	"caplint/rules/internal/check"
)

const (
	mapredHome      = "HADOOP_MAPRED_HOME"
	jobClassPathKey = "mapreduce.application.classpath"
)

// checkMapredHome looks for containers whose class path has MapReduce's jars only below a variable that they are not given.
func checkMapredHome(p *lint.Pass) {
	m := p.Model
	job := m.Conf(capacity.JobClient)
	if !needsMapredHome(job) {
		return
	}
	worker, found := WorkerWithout(m, passesMapredHome)
	if !found {
		return
	}
	var lacking []capacity.Setting
	for _, keys := range [][]string{
		{"yarn.app.mapreduce.am.env", "yarn.app.mapreduce.am.admin.user.env"},
		{"mapreduce.map.env", "mapreduce.admin.user.env", "mapred.child.env"},
		{"mapreduce.reduce.env", "mapreduce.admin.user.env", "mapred.child.env"},
	} {
		if !slices.ContainsFunc(keys, func(key string) bool { return setsMapredHome(job, key) }) {
			lacking = append(lacking, job.Get(keys[0]))
		}
	}
	whitelist := worker.Get("yarn.nodemanager.env-whitelist")
	if len(lacking) == 0 || p.Flagged(whitelist.Key) || propertiesOf(p).isMisspelt(whitelist.Key) {
		return
	}
	who := "tasks"
	if strings.Contains(lacking[0].Key, ".am.") {
		who = "ApplicationMasters"
	}
	f := lint.Finding{
		Setting: whitelist, Related: append(lacking, check.FrameworkOf(m)),
		Message: "MapReduce " + who + " are not given " + mapredHome + ", so they do not find MapReduce's own classes",
		Remedy: "Add " + mapredHome + " to " + whitelist.Key +
			", or set it in yarn.app.mapreduce.am.env, mapreduce.map.env and mapreduce.reduce.env.",
	}
	if IsClientConf(worker) {
		f.Severity = lint.Info
	}
	if worker == m.Conf(capacity.NodeManager) {
		raw, _ := worker.Raw(whitelist.Key)
		f.Changes = []capacity.Change{{Setting: whitelist, File: capacity.YarnSite, Value: strings.TrimSpace(raw) + "," + mapredHome}}
	}
	p.Report(f)
}

// IsClientConf reports whether the files name a cluster and say nothing of its workers, but for where clients find their logs.
func IsClientConf(c *capacity.Conf) bool {
	return len(c.KeysWithPrefix("yarn.resourcemanager.")) > 0 &&
		len(c.KeysWithPrefix("yarn.nodemanager.")) == len(c.KeysWithPrefix("yarn.nodemanager.remote-app-log-dir"))
}

func needsMapredHome(job *capacity.Conf) bool {
	if job.Get(check.FrameworkPathKey).IsSet() {
		return false
	}
	for _, key := range [...]string{jobClassPathKey, "yarn.application.classpath"} {
		classPath := job.Get(key)
		if !classPath.Known() {
			return false
		}
		// Whatever the user put in MapReduce's own class path is taken to hold its jars.
		holdsJars := key == jobClassPathKey && !strings.Contains(classPath.Value, mapredHome)
		if slices.ContainsFunc(strings.FieldsFunc(classPath.Value, isClassPathSeparator), func(entry string) bool {
			return !strings.Contains(entry, mapredHome) && (strings.Contains(entry, "mapreduce") || holdsJars)
		}) {
			return false
		}
	}
	return true
}

func isClassPathSeparator(r rune) bool { return r == ',' || r == ':' || r <= ' ' }

func passesMapredHome(worker *capacity.Conf) bool {
	whitelist := worker.Get("yarn.nodemanager.env-whitelist")
	return !whitelist.Known() || strings.Contains(whitelist.Value, mapredHome) || setsMapredHome(worker, "yarn.nodemanager.admin-env")
}

func setsMapredHome(c *capacity.Conf, key string) bool {
	s := c.Get(key)
	return !s.Known() || strings.Contains(s.Value, mapredHome+"=") || c.Get(key+"."+mapredHome).Exists()
}
