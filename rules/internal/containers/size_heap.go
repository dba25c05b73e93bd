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

// A containerHeap is a JVM's heap beside the memory at which its worker kills it.
type containerHeap struct {
	capacity.Request
	heapMB, limitMB int64
	// subject names the JVM, or both kinds of task where they have the same options and sizes.
	subject string
}

// containerHeaps leaves out a JVM whose settings already have a finding, or that no worker holds to a limit.
func containerHeaps(p *lint.Pass) []containerHeap {
	m := p.Model
	var uses []containerHeap
	for _, r := range check.RequestsOf(p) {
		if r.HeapMB == nil || r.Size == nil || p.Flagged(r.Opts.Key) || p.Flagged(r.Memory.Key) || IsSizedAsMapReduce(r) {
			continue
		}
		if check.MRv1(m) {
			// A TaskTracker holds a task to what it asked for, not to its slots.
			if _, watched := m.NodeGroups[0].TaskBudget(); watched {
				uses = append(uses, containerHeap{r, *r.HeapMB, r.Size.MemoryMB, r.Subject()})
			}
		} else if container := check.ContainerOf(p, r); container != nil {
			uses = append(uses, containerHeap{r, *r.HeapMB, container.MemoryMB, r.Subject()})
		}
	}
	if len(uses) > 1 && uses[0].Opts.Key == uses[1].Opts.Key && uses[0].Opts.Exists() &&
		uses[0].heapMB == uses[1].heapMB && uses[0].limitMB == uses[1].limitMB {
		uses[0].subject = "a map or reduce task"
		uses = slices.Delete(uses, 1, 2)
	}
	return uses
}

// IsSizedAsMapReduce reports whether Hive has both the size and the heap of a JVM from MapReduce, whose own findings cover it.
func IsSizedAsMapReduce(r capacity.Request) bool {
	return !check.IsMapReduceKind(r.Kind) && r.Opts.Exists() &&
		capacity.UsualFile(r.Memory.Key) == capacity.MapredSite && capacity.UsualFile(r.Opts.Key) == capacity.MapredSite
}

// FittingHeap leaves a fifth of the container to the rest of the JVM, as Hadoop 3 does.
func FittingHeap(containerMB int64) int64 { return containerMB * 4 / 5 }

func (u containerHeap) finding(format string) lint.Finding {
	f := lint.Finding{Message: fmt.Sprintf(format, u.subject, u.heapMB, u.limitMB), Subject: u.Kind}
	f.Setting, f.Related = check.RankSettings(u.Opts, u.Memory)
	return f
}

// withSmallerHeap adds the remedy for a heap that is too large.
func (u containerHeap) withSmallerHeap(f lint.Finding) lint.Finding {
	if check.IsSpark(u.Request) {
		overhead := fmt.Sprintf("%dm", sparkOverhead(u.heapMB))
		if u.Overhead.IsSet() {
			f.Setting, f.Related = u.Overhead, []capacity.Setting{u.Memory}
		}
		if strings.HasSuffix(u.Overhead.Key, ".memoryOverhead") {
			f.Changes = check.SettingTo(u.Overhead, capacity.SparkDefaults, overhead)
		}
		f.Remedy = fmt.Sprintf("Set %sOverhead to %s, which is what Spark adds by default.", u.Memory.Key, overhead)
		return f
	}
	optsKey := u.Opts.Key
	if u.borrowsOptions() {
		optsKey = "tez.am.launch.cmd-opts"
		f.Message += fmt.Sprintf("; Hive takes that heap from %s, as %s is not set", u.Opts.Key, optsKey)
	}
	f.Remedy = fmt.Sprintf("Use -Xmx%dm in %s, or raise %s to %d.", FittingHeap(u.limitMB), optsKey, u.Memory.Key, (u.heapMB*5+3)/4)
	f.Changes = u.heapChange()
	return f
}

// borrowsOptions reports whether the JVM is Hive's ApplicationMaster, and has the options of MapReduce's.
func (u containerHeap) borrowsOptions() bool {
	return isTez(u.Request) && !strings.HasPrefix(u.Opts.Key, "tez.")
}

// heapChange leaves alone the options that several kinds of JVM share.
func (u containerHeap) heapChange() []capacity.Change {
	if u.Opts.Key == "mapred.child.java.opts" || u.borrowsOptions() || strings.Contains(u.Opts.Value, "-Xms") ||
		FittingHeap(u.limitMB) == 0 {
		return nil
	}
	return check.Replacing(u.Opts, jvm.LastOption(u.Opts.Value, "-Xmx"), fmt.Sprintf("-Xmx%dm", FittingHeap(u.limitMB)))
}

// killsByMemory reports whether some worker kills a container that outgrows its memory.
func killsByMemory(m *capacity.Model) bool {
	return check.MRv1(m) || slices.ContainsFunc(workerConfs(m), func(c *capacity.Conf) bool {
		return c.Get("yarn.nodemanager.pmem-check-enabled").Bool(true) && c.Get("yarn.nodemanager.container-monitor.enabled").Bool(true)
	})
}

func checkHeapExceeds(p *lint.Pass) {
	for _, u := range containerHeaps(p) {
		if u.Kind == capacity.KindSparkExecutor {
			checkOffHeapFits(p, u)
		}
		if u.heapMB <= u.limitMB {
			continue
		}
		f := u.finding("%s has a heap of %d MB in a container of %d MB, and is killed once it uses it")
		if !killsByMemory(p.Model) {
			f = u.finding("%s has a heap of %d MB in a container of %d MB; with the memory check off, a full node is overcommitted")
			f.Severity = lint.Info
		}
		p.Report(u.withSmallerHeap(f))
	}
}

// checkOffHeapFits is for Spark 2.4, whose request leaves off-heap memory out.
func checkOffHeapFits(p *lint.Pass, u containerHeap) {
	if u.OffHeapMB == 0 || u.heapMB+u.OffHeapMB <= u.limitMB || u.heapMB > u.limitMB || !killsByMemory(p.Model) {
		return
	}
	overhead := p.Model.SparkSetting("spark.executor.memoryOverhead")
	enough := fmt.Sprintf("%dm", u.OffHeapMB+sparkOverhead(u.heapMB))
	p.Report(lint.Finding{
		Setting: p.Model.SparkSetting("spark.memory.offHeap.size"), Related: []capacity.Setting{overhead, u.Memory}, Subject: u.Kind,
		Message: fmt.Sprintf("%s has %d MB of heap and %d MB off-heap in a container of %d MB: Spark %s does not ask for the latter",
			u.subject, u.heapMB, u.OffHeapMB, u.limitMB, p.Model.Spark),
		Remedy: fmt.Sprintf("Set %s to %s.", overhead.Key, enough), Changes: check.SettingTo(overhead, capacity.SparkDefaults, enough),
	})
}

// sparkOverhead is what Spark adds to a heap by default.
func sparkOverhead(heapMB int64) int64 { return max(heapMB/10, 384) }

func checkHeapFills(p *lint.Pass) {
	const enoughMB = 256
	for _, u := range containerHeaps(p) {
		spare := u.limitMB - u.heapMB
		if spare < 0 || spare >= min(u.limitMB/10, enoughMB) || !killsByMemory(p.Model) {
			continue
		}
		f := u.finding("%s has a heap of %d MB in a container of %d MB")
		f.Message += fmt.Sprintf(", which leaves %d MB for the rest of the JVM", spare)
		// A heap that nobody chose is seldom filled.
		if !u.Opts.IsSet() && !u.Overhead.IsSet() {
			f.Severity = lint.Info
		}
		p.Report(u.withSmallerHeap(f))
	}
}

func checkHeapFarBelow(p *lint.Pass) {
	for _, u := range containerHeaps(p) {
		if check.IsSpark(u.Request) || !u.Memory.IsSet() || u.heapMB*5 >= u.Size.MemoryMB*2 {
			continue
		}
		f := u.finding("%s has a heap of only %d MB in a container of %d MB")
		f.Remedy = fmt.Sprintf("Unless it runs other processes, as streaming does, use -Xmx%dm or ask for less memory.",
			FittingHeap(u.limitMB))
		f.Changes = u.heapChange()
		p.Report(f)
	}
}

func checkSortBuffers(p *lint.Pass) {
	for _, r := range check.RequestsOf(p) {
		switch r.Kind {
		case capacity.KindHiveTask:
			checkTezSortBuffer(p, r, p.Model.Conf(capacity.HiveQuery))
		case capacity.KindTezTask:
			if HiveTask(p) == nil {
				checkTezSortBuffer(p, r, p.Model.Conf(capacity.TezClient))
			}
		case capacity.KindMap:
			checkMapSortBuffer(p, r, "mapreduce.task.io.sort.mb")
		}
	}
}

func checkMRv1SortBuffer(p *lint.Pass) {
	checkMapSortBuffer(p, check.RequestOfKind(check.RequestsOf(p), capacity.KindMap), "io.sort.mb")
}

// checkMapSortBuffer follows MapOutputBuffer.init, which takes 11 bits and allocates the whole buffer at once.
func checkMapSortBuffer(p *lint.Pass, r capacity.Request, key string) {
	const largestMB = 2047
	s := p.Model.Conf(capacity.JobClient).Get(key)
	mb, err := s.Long(100)
	if err != nil || p.Flagged(s.Key) {
		return
	}
	f := lint.Finding{Effect: capacity.StopsJob}
	fitting := int64(largestMB)
	heapKnown := r.HeapMB != nil && !p.Flagged(r.Opts.Key)
	if heapKnown {
		fitting = max(min(fitting, *r.HeapMB/2), 1)
	}
	switch {
	case mb > largestMB:
		f.Message = fmt.Sprintf("the sort buffer is %d MB, and a map task takes %d MB at most", mb, largestMB)
		f.Hadoop, f.Setting = fmt.Sprintf("Invalid %q: %d", s.Key, mb), s
	case !heapKnown || mb*10 <= *r.HeapMB*7:
		return
	default:
		f.Message = fmt.Sprintf("the sort buffer of %d MB does not fit a map task's heap of %d MB", mb, *r.HeapMB)
		f.Hadoop = "java.lang.OutOfMemoryError: Java heap space"
		f.Setting, f.Related = check.RankSettings(s, r.Opts, r.Memory)
		if mb < *r.HeapMB {
			f.Message = fmt.Sprintf("the sort buffer of %d MB is over 70%% of a map task's heap of %d MB, "+
				"more than the JVM's old generation holds by default", mb, *r.HeapMB)
			f.Severity, f.Hadoop = lint.Warning, ""
		}
	}
	f.Remedy = fmt.Sprintf("Set %s to %d or less.", s.Key, fitting)
	f.Changes = check.SettingTo(s, capacity.MapredSite, fmt.Sprint(fitting))
	reportForJob(p, r, f)
}

// The address space that a JVM of Java 8 or later reserves beside its heap: at least its compressed class
// space, and as measured for an idle one on Linux. The rule's page has the method.
const (
	leastReservedMB = 1024
	usualReservedMB = 1536
)

func checkVirtualMemory(p *lint.Pass) {
	m := p.Model
	uses := containerHeaps(p)
	for _, conf := range workerConfs(m) {
		checkSetting, ratioSetting := conf.Get("yarn.nodemanager.vmem-check-enabled"), conf.Get("yarn.nodemanager.vmem-pmem-ratio")
		if p.Flagged(checkSetting.Key) || p.Flagged(ratioSetting.Key) {
			continue
		}
		// u is the container whose limit leaves the least beyond its heap.
		var u containerHeap
		limit, spare := int64(0), int64(usualReservedMB)
		for _, other := range uses {
			if mb, enforced := capacity.VirtualMemoryLimit(conf, other.limitMB); enforced && mb-other.heapMB < spare {
				u, limit, spare = other, mb, mb-other.heapMB
			}
		}
		if spare == usualReservedMB {
			continue
		}
		ratio, _ := ratioSetting.Float(2.1) // The limit is enforced only with a valid ratio.
		f := lint.Finding{
			Message: fmt.Sprintf("%s is killed at %d MB of virtual memory (%d MB x %v), "+
				"and on Java 8 or later its JVM reserves about %d MB",
				u.subject, limit, u.limitMB, ratio, u.heapMB+usualReservedMB),
			Remedy: fmt.Sprintf("Set %s to false, or raise %s to %d. Reserved address space costs no RAM.",
				checkSetting.Key, ratioSetting.Key, (u.heapMB+usualReservedMB)/u.limitMB+2),
			Setting: checkSetting, Related: []capacity.Setting{ratioSetting, u.Memory},
			Changes: check.SettingTo(checkSetting, capacity.YarnSite, "false"),
		}
		if ratioSetting.IsSet() {
			f.Setting, f.Related[0] = ratioSetting, checkSetting
		}
		if spare < leastReservedMB && release.Named(m.Release).Has(release.NeedsJava8) {
			f.Severity = lint.Warning
		}
		p.Report(f)
	}
}

func HiveTask(p *lint.Pass) *capacity.Request {
	return check.ConfiguredRequest(p, capacity.KindHiveTask)
}

// checkTezSortBuffer follows ExternalSorter.getInitialMemoryRequirement. It is never certain: a query or script may resize its tasks.
func checkTezSortBuffer(p *lint.Pass, r capacity.Request, conf *capacity.Conf) {
	s := conf.Get("tez.runtime.io.sort.mb")
	mb, err := s.Long(100)
	if err != nil || r.HeapMB == nil || mb < *r.HeapMB || p.Flagged(s.Key) || p.Flagged(r.Opts.Key) {
		return
	}
	fitting := max(*r.HeapMB*2/5, 1)
	f := lint.Finding{
		Severity: lint.Warning,
		Message:  fmt.Sprintf("Tez's sort buffer of %d MB does not fit a task's heap of %d MB", mb, *r.HeapMB),
		Hadoop:   fmt.Sprintf("%s %d should be larger than 0 and should be less than the available task memory (MB)", s.Key, mb),
		Effect:   capacity.StopsJob,
		Remedy:   fmt.Sprintf("Set %s to %d or less, or give tasks more memory.", s.Key, fitting),
		Changes:  check.SettingTo(s, capacity.TezSite, fmt.Sprint(fitting)),
	}
	if r.Kind == capacity.KindTezTask && !r.Memory.IsSet() && !r.Opts.IsSet() {
		f.Severity = lint.Info
	}
	f.Setting, f.Related = check.RankSettings(s, r.Memory, r.Opts)
	p.Report(f)
}
