package keys

import (
	"slices"
	"strings"
)

// thirdPartyPrefixes start the keys that look like YARN's or MapReduce's, and that something outside the catalogue reads.
var thirdPartyPrefixes = [...]string{
	// Hadoop's own tools.
	"yarn.sls.", "yarn.service.", "yarn.router.", "yarn.federation.gpg.", "yarn.sharedcache.", "mapreduce.gridmix.", "mapred.gridmix.",
	// Hive, Pig and Oozie.
	"mapred.input.dir.recursive", "mapred.supports.subdirectories", "mapred.max.split.size", "mapred.min.split.size",
	// Ambari and Hortonworks.
	"yarn.nodemanager.container-metrics.", "yarn.timeline-service.leveldb-timeline-store.", "yarn.rm.system-metricspublisher.",
	// Cloudera.
	"yarn.webservice.", "yarn.scheduler.fair.assignmultiple", "mapreduce.job.heap.memory-mb.ratio", "mapred.ha.", "mapred.jobtrackers.",
	"mapred.jobtracker.rpc-address", "mapred.client.failover.", "mapred.tasktracker.plugins", "mapred.jobtracker.plugins",
	// Amazon EMR.
	"yarn.node-labels.am.", "yarn.label.enabled", "yarn.resourcemanager.decommissioning.", "mapred.output.direct.",
	// MapR.
	"yarn.nodemanager.resource.io-spindles", "yarn.resourcemanager.ha.custom-ha-", "mapreduce.map.disk", "mapreduce.reduce.disk",
	"mapreduce.job.shuffle.provider.", "mapred.maprfs.", "yarn.mapr.",
}

// thirdPartySuffixes end the keys that Ambari writes for every queue.
var thirdPartySuffixes = [...]string{".acl_administer_jobs", ".unfunded.capacity"}

func IsThirdPartyKey(name string) bool {
	return slices.ContainsFunc(thirdPartyPrefixes[:], func(prefix string) bool { return strings.HasPrefix(name, prefix) }) ||
		slices.ContainsFunc(thirdPartySuffixes[:], func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}

// isVariable reports whether some value uses the key as ${name}, which is reason enough to set it.
func (s *propertySet) isVariable(name string) bool {
	if s.variables == nil {
		s.variables = map[string]bool{}
		for _, d := range s.model.Input.Files {
			for i := 0; d != nil && i < len(d.Properties); i++ {
				s.addVariables(d.Properties[i].Value)
			}
		}
		for _, value := range s.model.Input.Overrides {
			s.addVariables(value)
		}
		for d := range s.release.Defaults("") {
			s.addVariables(d.Value)
		}
	}
	return s.variables[name]
}

func (s *propertySet) addVariables(value string) {
	for {
		_, rest, found := strings.Cut(value, "${")
		if !found {
			return
		}
		value = rest
		if end := strings.IndexAny(value, "}$"); end > 0 {
			s.variables[value[:end]] = true
		}
	}
}
