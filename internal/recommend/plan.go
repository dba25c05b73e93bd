package recommend

import (
	"fmt"
	"strings"

	"caplint/capacity"
	"caplint/internal/release"
)

// A Plan is the settings for some hardware, with the reasoning.
type Plan struct {
	Hardware Hardware
	Workload Workload
	Release  string
	// Node is what a NodeManager offers. It holds PerNode times Container, a task or an executor.
	Node, Container capacity.Resource
	PerNode         int64
	// Steps are the reasoning, and Notes what to weigh beside it, a sentence each.
	Steps, Notes []string
	Settings     []Setting

	release release.Release
}

// A Setting is one property of a Plan.
type Setting struct {
	File, Key, Value string
	// Why is a phrase, in lower case.
	Why string
}

// The keys that say what a NodeManager offers.
const (
	nodeMemoryKey = "yarn.nodemanager.resource.memory-mb"
	nodeVCoresKey = "yarn.nodemanager.resource.cpu-vcores"
)

// ForHardware sizes a YARN cluster of like workers.
func ForHardware(h Hardware, workload Workload, releaseName string) (*Plan, error) {
	p, usable, err := newPlan(h, workload, releaseName)
	if err != nil {
		return nil, err
	}
	size := p.sizeForMapReduce
	if workload == Spark {
		size = p.sizeForSpark
	}
	if err := size(usable); err != nil {
		_, sum := h.usableMemory()
		return nil, fmt.Errorf("%w: %s", err, sum)
	}
	return p, nil
}

// newPlan checks the question, and takes the first step: the memory that a node has for containers.
func newPlan(h Hardware, workload Workload, releaseName string) (p *Plan, usableMB int64, err error) {
	r, err := release.Lookup(releaseName)
	switch {
	case err != nil:
		return nil, 0, err
	case r.Has(release.MRv1 | release.EarlyYARN):
		return nil, 0, fmt.Errorf("settings for hardware are worked out for Hadoop 2.2 and later, not %s", r)
	case workload != MapReduce && workload != Spark:
		return nil, 0, fmt.Errorf("unknown workload %q: use %s or %s", workload, MapReduce, Spark)
	}
	if err := h.validate(); err != nil {
		return nil, 0, err
	}
	p = &Plan{Hardware: h, Workload: workload, Release: r.String(), release: r}
	usableMB, sum := h.usableMemory()
	p.step("Memory for containers: %s.", sum)
	return p, usableMB, nil
}

func (p *Plan) step(format string, args ...any) {
	p.Steps = append(p.Steps, fmt.Sprintf(format, args...))
}

func (p *Plan) set(file, key string, value any, why string) {
	p.Settings = append(p.Settings, Setting{file, key, fmt.Sprint(value), why})
}

func tooLittleMemory(leastMB int64) error {
	return fmt.Errorf("a node needs at least %d MB for containers, to hold an ApplicationMaster and a task", leastMB)
}

// setNode takes the step of allocation from a size that divides every container.
func (p *Plan) setNode(usableMB, unitMB int64) {
	step := allocationStep(unitMB)
	offered := fmt.Sprintf("A node offers %d × %d = %d MB", p.PerNode, p.Container.MemoryMB, p.Node.MemoryMB)
	if left := usableMB - p.Node.MemoryMB; left > 0 {
		offered += fmt.Sprintf(", and the other %d MB stay with the page cache", left)
	}
	p.step("%s. Every size is a multiple of the minimum allocation of %d MB, so rounding adds nothing.", offered, step)
	const file = capacity.YarnSite
	p.set(file, nodeMemoryKey, p.Node.MemoryMB, "a whole number of containers")
	p.set(file, nodeVCoresKey, p.Node.VCores, "the cores for containers")
	p.set(file, "yarn.scheduler.minimum-allocation-mb", step, "divides every size")
	p.set(file, "yarn.scheduler.maximum-allocation-mb", p.Node.MemoryMB, "one whole node")
	p.set(file, "yarn.scheduler.maximum-allocation-vcores", p.Node.VCores, "one whole node")
	p.set(file, "yarn.nodemanager.vmem-check-enabled", false, "a JVM reserves far more than it uses")
	p.set(file, "yarn.nodemanager.aux-services", "mapreduce_shuffle", "reduces fetch through it")
}

// heapOf leaves a fifth of a container to the rest of the JVM.
func heapOf(containerMB int64) int64 { return containerMB * 4 / 5 }

func (p *Plan) setMapReduce(taskMB, amMB int64) {
	const file = capacity.MapredSite
	xmx := func(containerMB int64) string { return fmt.Sprintf("-Xmx%dm", heapOf(containerMB)) }
	p.set(file, "mapreduce.framework.name", "yarn", "or jobs run in the client")
	for _, kind := range []string{capacity.KindMap, capacity.KindReduce} {
		p.set(file, "mapreduce."+kind+".memory.mb", taskMB, "divides the node")
		p.set(file, "mapreduce."+kind+".java.opts", xmx(taskMB), "80% of the container")
	}
	p.set(file, "yarn.app.mapreduce.am.resource.mb", amMB, "divides the node")
	p.set(file, "yarn.app.mapreduce.am.command-opts", xmx(amMB), "80% of the container")
	p.set(file, "mapreduce.task.io.sort.mb", min(heapOf(taskMB)*2/5, gb), "40% of the heap, 1024 at most")
	if p.release.Has(release.ContainersGetWhitelistOnly) {
		inherited := []string{"JAVA_HOME", "HADOOP_COMMON_HOME", "HADOOP_HDFS_HOME", "HADOOP_CONF_DIR", "CLASSPATH_PREPEND_DISTCACHE",
			"HADOOP_YARN_HOME", "HADOOP_HOME", "PATH", "LANG", "TZ", "HADOOP_MAPRED_HOME"}
		p.set(capacity.YarnSite, "yarn.nodemanager.env-whitelist", strings.Join(inherited, ","), "adds HADOOP_MAPRED_HOME")
	}
}

// setQueue gives ApplicationMasters the smallest share, up to half, that holds four of them.
func (p *Plan) setQueue(amMB int64) {
	const file, applications = capacity.CapacityScheduler, 4
	nodes := max(p.Hardware.Nodes, 1)
	cluster := int64(nodes) * p.Node.MemoryMB
	tenths := min(max((applications*amMB*10+cluster-1)/cluster, 1), 5)
	p.step("ApplicationMasters take %d MB each, and may hold %d%% of the cluster's %d MB: "+
		"the least that holds %d of them, from 10%% to 50%%.",
		amMB, tenths*10, cluster, applications)
	p.set(file, capacity.SchedulerPrefix+"root.queues", "default", "one queue to start from")
	p.set(file, capacity.SchedulerPrefix+"root.default.capacity", 100, "the whole cluster")
	p.set(file, capacity.SchedulerPrefix+"maximum-am-resource-percent", float64(tenths)/10, "several applications at once")
	if p.Hardware.Nodes == 0 {
		p.Notes = append(p.Notes, "The cluster is taken to have one node. Give --nodes COUNT to size what depends on the count.")
	}
}
