package embedded

import (
	"cmp"
	"fmt"
	"strings"

	"caplint/internal/input/syntax"
)

func (c *Config) addEMR(file string, properties *syntax.Node) {
	c.unseen = emrFiles
	d := c.document(file)
	d.Partial = true
	d.Notes = []string{"EMR lays these settings over files of its own, which size nodes, tasks and allocations by instance type. " +
		"Give those that this file lacks with --nodes, and with -D for keys such as yarn.scheduler.minimum-allocation-mb, " +
		"maximum-allocation-mb and maximum-allocation-vcores."}
	for key, value := range properties.Entries {
		c.add(file, c.propertyOf(key, value))
	}
}

// readInstances reads the value of a key such as InstanceGroups or CoreInstanceFleet, and reports whether it is one.
func (x *extractor) readInstances(key string, value *syntax.Node, s scope) bool {
	key = strings.ToLower(key)
	role, _, isGroup := strings.Cut(key, "instancegroup")
	if !isGroup {
		role, _, isGroup = strings.Cut(key, "instancefleet")
	}
	switch {
	case !isGroup || role != "" && role != "master" && role != "core" && role != "task":
		return false
	case value.IsList():
		for _, item := range value.Items {
			x.addInstances(item, role, s)
		}
	default:
		x.addInstances(value, role, s)
	}
	return true
}

// instanceRole returns "master", "core" or "task" for an instance group or fleet that states its role, and else "".
func instanceRole(n *syntax.Node) string {
	return strings.ToLower(n.TextOf("InstanceRole", "InstanceGroupType", "InstanceFleetType"))
}

// addInstances adds an instance group, or each type of a fleet, whose mix EMR chooses.
func (x *extractor) addInstances(n *syntax.Node, role string, s scope) {
	role = cmp.Or(instanceRole(n), role)
	g := group{name: cmp.Or(n.TextOf("Name"), role), isMaster: role == "master", isWorkers: role != "master"}
	if types := n.Get("InstanceTypeConfigs", "InstanceTypeSpecifications"); types.IsList() {
		for _, item := range types.Items {
			g.name = role + "-" + item.TextOf("InstanceType")
			x.addGroup(item, g, s)
		}
		return
	}
	keys := []string{"InstanceCount", "RequestedInstanceCount"}
	if g.count = countOf(n, keys...); n.TextOf(keys...) != "0" {
		x.addGroup(n, g, s)
	}
}

// emrRelease takes the versions of the cluster's applications, or else those of its release label.
func emrRelease(cluster *syntax.Node) (r Release) {
	label := cluster.TextOf("ReleaseLabel")
	var major, minor int
	if _, err := fmt.Sscanf(label, "emr-%d.%d", &major, &minor); err == nil {
		r = Release{Why: "the line in " + label}
		// From Amazon's release histories of Hadoop and Spark: each row is the first label that has the pair.
		for _, first := range [...]struct {
			major, minor  int
			hadoop, spark string
		}{
			{4, 0, "2.6", "2.4"}, {4, 3, "2.7", "2.4"}, {5, 12, "2.8", "2.4"}, {5, 31, "2.10", "2.4"},
			{6, 0, "3.2", "2.4"}, {6, 1, "3.2", "3.0"}, {6, 3, "3.2", "3.1"}, {6, 6, "3.2", "3.2"}, {6, 8, "3.2", "3.3"},
			{6, 9, "3.3", "3.3"}, {6, 12, "3.3", "3.4"}, {7, 0, "3.3", "3.5"}, {7, 4, "3.4.0", "3.5"}, {7, 8, "3.4.1", "3.5"},
			{8, 0, "", ""},
		} {
			if cmp.Or(major-first.major, minor-first.minor) >= 0 {
				r.Hadoop, r.Spark = first.hadoop, first.spark
			}
		}
	}
	for _, application := range cluster.All("Applications") {
		switch version := application.TextOf("Version"); {
		case version == "":
		case application.TextOf("Name") == "Hadoop":
			r.Hadoop, r.Why = version, "for Hadoop "+version+" among the cluster's applications"
		case application.TextOf("Name") == "Spark" && version >= "2.4":
			r.Spark = version
		}
	}
	return r
}
