package generate

import (
	"fmt"
	"slices"
	"strings"

	"caplint/conformance/internal/question"
)

// A fairDraft is a question about a Fair Scheduler cluster in the making.
type fairDraft struct {
	*draft
	// line is 206 for 2.6, and 305 for 3.5.
	line int
	// file is the root element, and top the one that holds root's children. The prolog stands before them.
	file, top *element
	prolog    []string
	policy    string
	// size is that of the cluster.
	size question.Size
}

func (d *draft) fair(release string) {
	var major, minor int
	_, _ = fmt.Sscanf(release, "%d.%d", &major, &minor)
	f := &fairDraft{draft: d, line: major*100 + minor}
	f.fairCluster()
	f.allocations()
	switch d.Kind {
	case question.FairConfig:
		if d.chance(40) {
			f.placementRules()
		}
		for faults := pick(d, 0, 0, 0, 0, 1, 1, 1, 1, 2); faults > 0; faults-- {
			f.fairFault()
		}
	case question.FairFit:
		f.fairJob()
	case question.FairBusy:
		f.fairJobs()
	case question.FairPlacement:
		f.fairSubmissions()
	}
	d.Files.SetAllocations(slices.Concat(f.prolog, f.file.lines("")))
	if d.Kind == question.FairRefresh {
		d.Next = d.Clone().Files
		f.fairChange()
		d.Next.SetAllocations(slices.Concat(f.prolog, f.file.lines("")))
	}
}

func (f *fairDraft) fairCluster() {
	f.nodeLabels, f.resourceTypes = false, f.line >= 301
	if f.Kind == question.FairConfig {
		f.cluster(10)
	} else {
		f.cluster(4)
	}
	delete(f.Files, schedulerFile)
	f.yarn("yarn.resourcemanager.scheduler.class", schedulerPackage+"fair.FairScheduler")
	if f.chance(50) {
		f.yarn("yarn.scheduler.increment-allocation-mb", pick(f.draft, 128, 256, 500, 512, 2048))
	}
	if f.chance(8) {
		f.yarn("yarn.scheduler.increment-allocation-vcores", 2)
	}
	if f.Kind == question.FairConfig && f.chance(40) {
		f.yarn("yarn.scheduler.fair.preemption", true)
	}
	f.size = f.total("")
}

func (f *fairDraft) allocations() {
	f.file = &element{name: "allocations", path: "root"}
	f.top, f.policy = f.file, pick(f.draft, "fair", "drf")
	if f.chance(50) {
		f.top = f.file.addQueue("root")
		f.top.path = "root"
		f.maybe(f.top, 8, "maxRunningApps", f.between(2, 30))
		f.maybe(f.top, 15, "schedulingPolicy", f.policy)
		f.maybe(f.top, 8, "maxChildResources", f.amount(10, 60))
	}
	f.children(f.top, 1)
	if f.policy == "drf" || f.chance(20) {
		f.file.add("defaultQueueSchedulingPolicy", pick(f.draft, f.policy, f.policy, strings.ToUpper(f.policy)))
	}
	f.maybe(f.file, 15, "queueMaxAppsDefault", f.between(1, 30))
	f.maybe(f.file, 15, "userMaxAppsDefault", f.between(1, 10))
	f.maybe(f.file, 20, "queueMaxAMShareDefault", f.amShare())
	f.maybe(f.file, 8, "queueMaxResourcesDefault", f.amount(30, 100))
	f.maybe(f.file, 12, pick(f.draft, "defaultFairSharePreemptionTimeout", "fairSharePreemptionTimeout"), f.between(1, 600))
	f.maybe(f.file, 8, "defaultMinSharePreemptionTimeout", f.between(1, 600))
	if f.chance(10) {
		user := f.file.add("user", "")
		user.attributes = ` name="` + pick(f.draft, question.JobUser, "alice") + `"`
		user.add("maxRunningApps", f.between(1, 5))
	}
}

func (f *fairDraft) maybe(e *element, percent int, name string, text any) {
	if f.chance(percent) {
		e.set(name, text)
	}
}

func (f *fairDraft) children(parent *element, depth int) {
	names := []string{"default", "etl", "adhoc", "ml", "ops", "alice", "eng", "users", "Prod", "batch_2"}
	f.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	for _, name := range names[:f.between(1, 6-depth)] {
		q := parent.addQueue(name)
		if f.chance(5) {
			q.name = "pool"
		}
		switch {
		case depth < 3 && f.chance(25) && (name != "default" || f.chance(20)):
			f.children(q, depth+1)
		case f.chance(8) && slices.ContainsFunc(parent.children, func(e *element) bool { return e != q && e.isLeaf() }):
			q.attributes += ` type="parent"`
		}
		f.queueSettings(q)
	}
}

func (f *fairDraft) queueSettings(q *element) {
	d := f.draft
	f.maybe(q, 60, "weight", pick(d, "1", "2", "3", "4.0", "0.5", "0.25", "10", "1.5", "33.3", "100", "7", "0"))
	f.maybe(q, 25, "minResources", f.fixedAmount(2, 45))
	f.maybe(q, 35, "maxResources", f.amount(10, 110))
	f.maybe(q, 20, "maxRunningApps", f.between(1, 20))
	f.maybe(q, 8, pick(d, "minSharePreemptionTimeout", "fairSharePreemptionTimeout"), f.between(0, 300))
	f.maybe(q, 5, "allowPreemptionFrom", pick(d, "false", "false", "true"))
	if f.chance(12) {
		format := "%d mb, %d vcores"
		if f.line >= 302 && f.chance(50) {
			format = "memory-mb=%d, vcores=%d"
		}
		q.add("maxContainerAllocation", fmt.Sprintf(format, f.minimumMB*int64(f.between(1, 8))+pick[int64](d, 0, 0, 100), f.between(1, 6)))
	}
	if q.isLeaf() {
		f.maybe(q, 30, "maxAMShare", f.amShare())
		f.maybe(q, 20, "schedulingPolicy", pick(d, "fair", "fifo", f.policy))
	} else {
		f.maybe(q, 20, "maxChildResources", f.amount(10, 60))
		f.maybe(q, 10, "schedulingPolicy", f.policy)
	}
}

func (f *fairDraft) amShare() string {
	return pick(f.draft, "0.1", "0.2", "0.3", "0.5", "0.75", "0.8", "1.0", "-1", "-1.0f")
}

// amount returns between low and high percent of the cluster, in a form that the release takes.
func (f *fairDraft) amount(low, high int) string {
	if f.line < 209 || f.chance(65) {
		return f.fixedAmount(low, high)
	}
	forms := []string{"%[1]d%%", "%[1]d.5%%", "%d%% memory, %d%% cpu", "%[2]d%% cpu, %[1]d%% memory"}
	if f.line >= 302 {
		forms = append(forms, "memory-mb=%d%%, vcores=%d%%", "memory-mb=%[1]d%%")
	}
	return fmt.Sprintf(pick(f.draft, forms...), f.between(low, high), f.between(low, high))
}

func (f *fairDraft) fixedAmount(low, high int) string {
	forms := []string{"%d mb, %d vcores", "%d mb,%dvcores", "%dmb, %d vcores", "%[2]d vcores, %[1]d mb", "%d mb %d vcores"}
	if f.line >= 302 {
		forms = append(forms, "memory-mb=%d, vcores=%d", "vcores = %[2]d,memory-mb = %[1]d")
		if len(f.types) > 0 {
			forms = append(forms, "memory-mb=%d, vcores=%d, "+gpu+"=2", "memory-mb=%d, vcores=%d, "+gpu+"=5")
		}
	}
	return fmt.Sprintf(pick(f.draft, forms...),
		f.size.MemoryMB*int64(f.between(low, high))/100, max(1, f.size.VCores*int64(f.between(low, high))/100))
}

// anyOf returns one of the elements that pass the test, or else a new queue.
func (f *fairDraft) anyOf(test func(*element) bool) *element {
	if found := f.file.find(test); len(found) > 0 {
		return pick(f.draft, found...)
	}
	return f.top.addQueue("extra")
}

// fairChange makes the next allocation file out of this one.
func (f *fairDraft) fairChange() {
	d := f.draft
	for range pick(d, 1, 1, 2, 3) {
		switch q := f.anyOf((*element).isQueue); f.IntN(7) {
		case 0:
			f.fairFault()
		case 1:
			parent := pick(d, f.top, f.anyOf((*element).isParent))
			if i := slices.IndexFunc(parent.children, (*element).isQueue); i >= 0 {
				parent.children = slices.Delete(parent.children, i, i+1)
			}
		case 2:
			f.queueSettings(q.addQueue("added"))
		case 3:
			q.set("schedulingPolicy", pick(d, "fair", "drf", "fifo"))
		case 4:
			f.file.set("defaultQueueSchedulingPolicy", pick(d, "fair", "drf"))
		default:
			q.set("weight", f.between(1, 40))
			f.maybe(q, 30, "maxResources", f.amount(10, 100))
		}
	}
}
