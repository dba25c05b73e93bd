package generate

import (
	"fmt"
	"strconv"
	"strings"

	"caplint/conformance/internal/question"
)

// Both name Hadoop's own packages. Whether a site has some other class, no linter can know.
const (
	wrongClass   = "org.apache.hadoop.conf.Configuration"
	missingClass = schedulerPackage + "capacity.Missing"
)

// A fault makes a valid draft doubtful. Many are accepted by some releases and refused by others.
type fault func(*draft)

func (d *draft) injectFault() {
	pick(d, pick(d, shareFaults, shareFaults, shareFaults, treeFaults, treeFaults, limitFaults, limitFaults,
		labelFaults, creationFaults, mappingFaults, clusterFaults)...)(d)
}

// on returns a fault that gives one of the values to a setting of the queue chosen.
func on(choose func(*draft) *queue, suffix string, values ...string) fault {
	return func(d *draft) { choose(d).set(suffix, pick(d, values...)) }
}

func rootQueue(d *draft) *queue { return d.root }

var (
	anyQueue, anyLeaf, anyParent = (*draft).anyQueue, (*draft).anyLeaf, (*draft).anyParent

	oddNumbers = []string{"abc", "10%", "1.5", "-1", "0", " 5 ", "0x10", "1e1", "5f", "1,000", "99999999999", "-5", "150", "NaN"}
	oddAmounts = []string{
		"[memory=4096,vcores=4]", "[memory=4096]", "[vcores=4]", "[memory=4G,vcores=4]", "[memory=4GB,vcores=4]", "[memory=4096, vcores=4]",
		"[memory=4096.5,vcores=4]", "[memory-mb=4096,vcores=4]", "[memory=4096,vcores=4,disks=2]",
		"[memory=-1,vcores=1]", "[memory=0,vcores=0]",
		"[]", "memory=4096,vcores=4", "[memory=4096,vcores=4", "[memory=99999999,vcores=9999]",
		"[memory=1,vcores=1]", "[memory=50%,vcores=2w]",
	}
)

// nudge moves a percentage, to either side of what the sum's tolerance forgives.
func (d *draft) nudge(q *queue, suffix string) {
	value, _ := strconv.ParseFloat(q.settings[suffix], 64) // Anything else starts from 0.
	value += pick(d, 0.01, 0.04, 0.05, 0.06, 0.1, 1, 5, 10) * pick(d, 1.0, -1.0)
	q.set(suffix, strconv.FormatFloat(value, 'f', 2, 64))
}

var shareFaults = []fault{
	func(d *draft) { d.nudge(d.anyQueue(), "capacity") },
	func(d *draft) { d.nudge(d.anyQueue(), "capacity") },
	func(d *draft) { delete(d.anyQueue().settings, "capacity") },
	func(d *draft) {
		q := d.anyQueue()
		q.set("capacity", fmt.Sprintf(pick(d, "%s%%", " %s ", "%sf", "+%s", "%sd", "%sW", "\n%s\n", "%se0"), q.settings["capacity"]))
	},
	on(anyQueue, "capacity", oddNumbers...),
	on(anyQueue, "capacity", oddAmounts...),
	on(anyQueue, "capacity", "2w", "0w", "-1w", "-2w", "10000w", "10001w", "w", "1.5.w", "2 w", "50", "100"),
	on(rootQueue, "capacity", "100", "90", "0", "101", "1w", "abc", "[memory=8192,vcores=8]"),
	on(rootQueue, "maximum-capacity", "100", "50", "-1", "0", "150", "[memory=8192,vcores=8]"),
	on(anyQueue, "maximum-capacity", "1", "5", "20", "-1", "0", "100.5", "2w"),
	on(anyQueue, "maximum-capacity", oddNumbers...),
	on(anyQueue, "maximum-capacity", oddAmounts...),
	func(d *draft) {
		parent := d.anyParent()
		for _, child := range parent.children {
			child.set("capacity", pick(d, "0", "0", "0", "0", "0w"))
		}
		if d.chance(50) {
			parent.set("allow-zero-capacity-sum", true)
		}
	},
	func(d *draft) { // One level in another mode than the rest.
		kept := d.mode
		d.mode = pick(d, percents, weights, absolutes, vectors)
		d.share(d.anyParent())
		d.mode = kept
	},
	func(d *draft) { // A parent with nothing, whose sibling has it all.
		for i, child := range d.anyParent().children {
			child.set("capacity", 100*max(0, 1-i))
			delete(child.settings, "maximum-capacity")
		}
	},
}

var treeFaults = []fault{
	func(d *draft) {
		q := d.anyParent()
		names := q.childNames()
		q.set("queues", pick(d, strings.ReplaceAll(names, ",", ", "), names+",", ","+names, " "+names+" ", names+",extra",
			names+","+q.children[0].name, strings.ReplaceAll(names, ",", ",,"),
			strings.ReplaceAll(names, ",", " "), "", " ", "\n"+names+"\n"))
	},
	func(d *draft) { d.anyQueue().name = d.anyQueue().name },
	func(d *draft) { d.anyLeaf().name = d.anyLeaf().name },
	func(d *draft) { d.anyQueue().name = pick(d, "root", "a.b", "a b", "Ünï", "a-b_c", "*", "Default") },
	on(anyQueue, "state", "STOPPED", "stopped", "running", "DRAINING", "PAUSED", " RUNNING ", " "),
	on(anyParent, "state", "STOPPED"),
	func(d *draft) { q := d.anyQueue(); q.parent.set("state", "STOPPED"); q.set("state", "RUNNING") },
	on(anyQueue, "reservable", "true"),
	on(anyLeaf, "ordering-policy", "FAIR", "drf", "utilization", "fifo-with-partitions", "fifo-for-pending-apps", " fair ", wrongClass),
	on(anyParent, "ordering-policy", "fair", "fifo", "priority", wrongClass),
}

var limitFaults = []fault{
	func(d *draft) {
		pick(d, d.anyLeaf(), d.anyQueue()).set(pick(d, "user-limit-factor", "minimum-user-limit-percent",
			"maximum-applications", "maximum-am-resource-percent",
			"max-parallel-apps", "priority", "default-application-priority", "maximum-application-lifetime", "default-application-lifetime",
			"maximum-allocation-mb", "maximum-allocation-vcores", "user-settings.alice.weight"), pick(d, oddNumbers...))
	},
	func(d *draft) {
		d.anyLeaf().set(pick(d, "user-limit-factor", "minimum-user-limit-percent", "maximum-applications", "maximum-am-resource-percent"),
			pick(d, oddNumbers...))
	},
	func(d *draft) {
		d.scheduler(pick(d, "maximum-applications", "maximum-am-resource-percent", "node-locality-delay", "rack-locality-additional-delay",
			"global-queue-max-application", "max-parallel-apps", "per-node-heartbeat.maximum-offswitch-assignments",
			"per-node-heartbeat.maximum-container-assignments"), pick(d, oddNumbers...))
	},
	on(anyQueue, "maximum-allocation-mb", "999999", "8192", "100"),
	on(anyQueue, "maximum-allocation-vcores", "64", "4", "1"),
	on(anyQueue, "maximum-allocation", "memory=2Gi,vcores=2", "memory-mb=2048", "vcores=2",
		"memory-mb=999999,vcores=2", "memory-mb=2G,vcores=2",
		"2048", "memory-mb=2048,vcores=2,yarn.io/gpu=1", "memory-mb=2Ti,vcores=1", "[memory=2048,vcores=2]", "memory-mb=2048 vcores=2"),
	func(d *draft) {
		q := d.anyLeaf()
		pick(d, q, q.parent).set("maximum-application-lifetime", pick(d, 100, 0))
		pick(d, q, q.parent).set("default-application-lifetime", pick(d, 50, 200))
	},
	func(d *draft) {
		q := d.anyLeaf()
		q.set("minimum-user-limit-percent", pick(d, 25, 50, 100))
		pick(d, q, q.parent).set("user-settings."+pick(d, users...)+".weight", pick(d, "1.5", "2", "4", "4.1", "-1"))
	},
	on(anyLeaf, "acl_application_max_priority", "[user=alice max_priority=2 default_priority=1]",
		"[user=alice max_priority=high]", "[group=dev]", "alice", "[user=* max_priority=-1]"),
}

var labelFaults = []fault{
	on(anyQueue, "accessible-node-labels", "*", "other", "fast", "fast,ssd", "fast, other", " ", "*,fast"),
	func(d *draft) {
		q := d.anyQueue()
		q.parent.set("accessible-node-labels", pick(d, "fast", " "))
		q.set("accessible-node-labels", pick(d, "*", "ssd", "fast"))
	},
	on(anyLeaf, "default-node-label-expression", "other", "fast", "fast&&ssd", " ", " fast "),
	func(d *draft) {
		q := d.anyLeaf()
		q.set("accessible-node-labels", "fast")
		pick(d, q, q.parent).set("default-node-label-expression", pick(d, "ssd", "fast"))
	},
	func(d *draft) { d.nudge(d.anyQueue(), labelKey("fast", "capacity")) },
	func(d *draft) { delete(pick(d, d.root, d.anyQueue()).settings, labelKey("fast", "capacity")) },
	on(anyQueue, labelKey("fast", "capacity"), "101", "-1", "abc", "100", "0", "1w", "[memory=2048,vcores=2]"),
	on(anyQueue, labelKey("fast", "maximum-capacity"), "1", "101", "-1", "abc", "0", "[memory=2048,vcores=2]"),
	on(rootQueue, labelKey("fast", "capacity"), "100", "50", "0"),
	on(anyQueue, "accessible-node-labels.fast", "50"),
}

var creationFaults = []fault{
	on(anyParent, "auto-create-child-queue.enabled", "true"),
	func(d *draft) { d.manage(d.anyLeaf()) },
	func(d *draft) { d.createFlexibly(d.anyQueue()) },
	func(d *draft) { q := d.anyLeaf(); d.manage(q); d.createFlexibly(q) },
	func(d *draft) {
		q := d.anyLeaf()
		d.manage(q)
		q.set("leaf-queue-template."+pick(d, "capacity", "maximum-capacity", labelKey("other", "capacity"), "user-limit-factor"),
			pick(d, pick(d, oddNumbers...), pick(d, oddAmounts...), "2w", "50"))
	},
	func(d *draft) {
		q := d.anyLeaf()
		d.manage(q)
		q.set("auto-create-child-queue."+pick(d, "management-policy", "max-queues"), pick(d, missingClass, wrongClass))
	},
}

var mappingFaults = []fault{
	func(d *draft) {
		leaf, parent := d.refer(d.anyLeaf()), d.refer(d.anyParent())
		d.scheduler("queue-mappings",
			pick(d, "u:alice", "x:alice:"+leaf, "u:alice:missing", "u:alice:"+parent, "u::"+leaf, "u:alice:", "u:a:b:"+leaf,
				"u:alice:missing.%user", "u:%user:"+leaf+".%user", "g:dev:"+parent+".%user",
				"u:alice:"+parent+".missing", "u:alice:"+leaf+",", "U:alice:"+leaf,
				" u : alice : "+leaf, "u:alice:root.."+leaf, "u:alice:%group", "u:alice,bob:"+leaf, "g:%user:%user", "u:alice:a.b.c.d"))
	},
	func(d *draft) { d.jsonRules(d.jsonRule) },
	func(d *draft) {
		d.jsonRules(func() map[string]any {
			rule := d.jsonRule()
			field := pick(d, "type", "matches", "policy", "fallbackResult", "parentQueue", "customPlacement", "value", "comment")
			rule[field] = pick(d, "", "*", "missing", "root.missing", d.anyLeaf().path())
			if d.chance(30) {
				delete(rule, field)
			}
			return rule
		})
	},
	func(d *draft) {
		d.scheduler("mapping-rule-format", pick(d, "json", "json", "json", "JSON", "xml"))
		d.scheduler("mapping-rule-json", pick(d, "", "{}", "{", "[]", `{"rules":[]}`, `{"rules":[{}]}`))
	},
	func(d *draft) {
		d.yarn("yarn.scheduler.queue-placement-rules", pick(d, "user-group,user-group", "user-group", "app-name", "missing", wrongClass))
	},
	func(d *draft) {
		leaf := d.refer(d.anyLeaf())
		d.scheduler("workflow-priority-mappings", pick(d, "flow:"+leaf+":2", "flow:"+leaf, "flow:"+leaf+":high", "flow:missing:1"))
	},
}

var clusterFaults = []fault{
	func(d *draft) {
		d.yarn("yarn.scheduler."+pick(d, "minimum", "maximum")+"-allocation-"+pick(d, "mb", "vcores"),
			pick(d, "0", "-1", "abc", "2g", "1024.0", " 1024 ", "0x400", "99999", "99999999999"))
	},
	func(d *draft) { d.yarn("yarn.scheduler.maximum-allocation-mb", d.minimumMB-pick[int64](d, 0, 1)) },
	func(d *draft) { // In the wrong file.
		d.Files.Set(pick(d, schedulerFile, mapredFile, typesFile), "yarn.scheduler."+pick(d, "minimum", "maximum")+"-allocation-mb",
			fmt.Sprint(pick(d, 0, d.minimumMB*2, d.minimumMB*6)))
	},
	func(d *draft) {
		d.scheduler("resource-calculator",
			pick(d, "DominantResourceCalculator", " "+dominant+" ", wrongClass, strings.Replace(dominant, "Dominant", "Default", 1)))
	},
	func(d *draft) {
		d.yarn("yarn.resourcemanager.scheduler.class",
			pick(d, "CapacityScheduler", wrongClass, schedulerPackage+"capacity.CapacityScheduler "))
	},
	func(d *draft) {
		d.yarn(pick(d, "yarn.resourcemanager.am.max-attempts", "yarn.nm.liveness-monitor.expiry-interval-ms",
			"yarn.cluster.max-application-priority"), pick(d, "0", "-1", "500", "ten"))
	},
	func(d *draft) {
		if len(d.types) == 0 && d.Kind == question.Config {
			d.Files.Set(typesFile, "yarn.resource-types", pick(d, gpu, "memory", "memory-mb", "vcores", "my disks", "1st"))
		}
	},
	func(d *draft) {
		d.Files.Set(typesFile, "yarn.resource-types."+pick(d, "memory-mb", "vcores", gpu)+
			pick(d, ".minimum-allocation", ".maximum-allocation"), pick(d, "2", "2048", "0", "many"))
		if d.chance(30) {
			d.Files.Set(typesFile, "yarn.resource-types."+gpu+pick(d, ".units", ".type"), pick(d, "cards", "COUNTABLE"))
		}
	},
	func(d *draft) {
		d.scheduler("multi-node-sorting.policy", "usage")
		d.scheduler("multi-node-sorting.policy.names", pick(d, "usage", "other"))
		d.scheduler("multi-node-sorting.policy.usage.class",
			pick(d, missingClass, schedulerPackage+"placement.ResourceUsageMultiNodeLookupPolicy"))
		d.scheduler("multi-node-sorting.policy.usage.sorting-interval.ms", pick(d, 1000, 1000, -1))
	},
}
