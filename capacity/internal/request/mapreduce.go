package request

import (
	"fmt"
	"math"
	"strings"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

const (
	amResourcePrefix = "yarn.app.mapreduce.am.resource."
	heapRatioKey     = "mapreduce.job.heap.memory-mb.ratio"
	jobQueueKey      = "mapreduce.job.queuename"
	jobLabelKey      = "mapreduce.job.node-label-expression"
	defaultHeapRatio = 0.8
)

// taskRequest mirrors TaskAttemptImpl.populateResourceCapability for a map or reduce task.
func taskRequest(c *cluster.Cluster, kind string) Request {
	r := newReader(c, kind, conf.JobClient)
	prefix := "mapreduce." + kind + "."
	r.Memory, r.VCores = r.conf.Get(prefix+"memory.mb"), r.conf.Get(prefix+"cpu.vcores")
	r.Opts = r.firstExisting(prefix+"java.opts", "mapred.child.java.opts")
	r.Label = r.firstExisting(prefix+"node-label-expression", jobLabelKey)
	admin, older := r.conf.Get("mapreduce.admin."+kind+".child.java.opts"), r.Memory
	opts := admin.Value + " " + r.Opts.Value
	r.Options = []conf.Setting{admin, r.Opts}

	hasMemory, hasVCores := r.readTypedKeys(prefix + "resource.")
	if !hasMemory {
		r.size.MemoryMB = r.taskMemory(opts, admin)
	}
	if !hasVCores {
		r.size.VCores = r.integer(r.VCores, 1)
	}
	switch {
	case !r.Opts.Known() || !admin.Known():
	case c.Has(release.InfersTaskMemory) && !strings.Contains(opts, "-Xmx"):
		r.inferHeap(older)
	default:
		r.HeapMB = HeapMegabytes(opts)
	}
	return r.finish()
}

// taskMemory mirrors JobConf.getMemoryRequired.
func (r *reader) taskMemory(opts string, admin conf.Setting) int64 {
	if !r.cluster.Has(release.InfersTaskMemory) {
		return r.integer(r.Memory, 1024)
	}
	ratio := r.heapRatio()
	memory := r.integer(r.Memory, -1)
	if memory > 0 || r.unknown {
		return memory
	}
	unset := fmt.Sprintf("%s is not set", r.Memory.Key)
	if r.Memory.IsSet() {
		unset = fmt.Sprintf("%s is %d (%s), which counts as not set", r.Memory.Key, memory, r.Memory.Where())
	}
	heap := jvm.HadoopHeapMB(opts)
	switch {
	case !r.usable(r.Opts) || !r.usable(admin):
		return 0
	case heap <= 0:
		if r.Memory.IsSet() {
			r.step("%s, so the task asks for 1024 MB.", unset)
		}
		return 1024
	}
	source := r.Opts
	if jvm.HadoopHeapMB(source.Value) <= 0 {
		source = admin
	}
	memory = int64(jvm.Int(math.Ceil(float64(float32(heap) / ratio))))
	r.step("%s, so it follows from the heap: -Xmx of %d MB (%s) / %v = %d MB.", unset, heap, source.Where(), ratio, memory)
	return memory
}

func (r *reader) heapRatio() float32 {
	s := r.conf.Get(heapRatioKey)
	if !r.usable(s) {
		return defaultHeapRatio
	}
	ratio, _ := r.faults.Float(s, defaultHeapRatio, refusal.StopsJob)
	return ratio
}

// inferHeap mirrors JobConf.getTaskJavaOpts, which looks at the older memory key alone.
func (r *reader) inferHeap(older conf.Setting) {
	memory, err := older.Int(-1)
	ratio, ratioErr := r.conf.Get(heapRatioKey).Float(defaultHeapRatio)
	if err != nil || ratioErr != nil {
		return
	}
	if memory <= 0 {
		memory = 1024
	}
	if ratio > 1 || ratio < 0 {
		ratio = defaultHeapRatio
	}
	heap := int64(jvm.Int(math.Ceil(float64(float32(float32(memory) * ratio)))))
	r.HeapMB = &heap
}

// mapReduceAMRequest mirrors YARNRunner.generateResourceRequests.
func mapReduceAMRequest(c *cluster.Cluster) Request {
	r := newReader(c, KindAM, conf.JobClient)
	r.Memory, r.VCores = r.conf.Get(amResourcePrefix+"mb"), r.conf.Get(amResourcePrefix+"cpu-vcores")
	r.Opts = r.conf.Get("yarn.app.mapreduce.am.command-opts")
	r.Label = r.firstExisting("mapreduce.job.am.node-label-expression", jobLabelKey)
	hasMemory, hasVCores := r.readTypedKeys(amResourcePrefix)
	if !hasMemory {
		r.size.MemoryMB = r.integer(r.Memory, 1536)
	}
	if !hasVCores {
		r.size.VCores = r.integer(r.VCores, 1)
	}
	r.Options = []conf.Setting{r.conf.Get("yarn.app.mapreduce.am.admin-command-opts"), r.Opts}
	if opts, known := r.JVMOptions(); known {
		r.HeapMB = HeapMegabytes(opts)
	}
	return r.finish()
}

// readTypedKeys reads PREFIX.TYPE for every resource type (ResourceUtils.getRequestedResourcesFromConfig).
// It reports whether they gave the memory and the vcores, which then win over the older keys.
func (r *reader) readTypedKeys(prefix string) (hasMemory, hasVCores bool) {
	if !r.cluster.Has(release.ResourceTypes) {
		return false, false
	}
	for _, key := range r.conf.KeysWithPrefix(prefix) {
		s, name := r.conf.Get(key), key[len(prefix):]
		plain := name
		if r.cluster.Has(release.RequestsYarnIOTypes) {
			plain = strings.TrimPrefix(name, "yarn.io/")
		}
		if plain == "" || strings.Contains(plain, ".") || !s.Exists() || !r.usable(s) {
			continue
		}
		if r.Kind == KindAM && (name == "mb" || name == "cpu-vcores") {
			r.checkOlderAMKey(s)
			continue
		}
		if name == "memory" {
			name = resource.MemoryType
		}
		amount, err := resource.ParseQuantity(s.Value, r.cluster.Unit(name))
		switch {
		case err != nil:
			r.refuse(refusal.OfQuantity(s, refusal.StopsJob, err, invalidRequestText(s)))
		case name == resource.MemoryType && hasMemory:
			r.refuse(refusal.Refusal{Code: ruleid.RequestInvalid, Setting: s, Related: []conf.Setting{r.Memory},
				Message: fmt.Sprintf("both %s and %s are set", r.Memory.Key, s.Key),
				Hadoop:  "Only one of the following keys can be specified for a single job: memory-mb, memory",
				Remedy:  "Remove one of them."})
		case name == resource.MemoryType:
			r.stepTyped(s, r.Memory, name, amount)
			r.Memory, r.size.MemoryMB, hasMemory = s, amount, true
		case name == resource.VCoresType:
			r.stepTyped(s, r.VCores, name, amount)
			r.VCores, r.size.VCores, hasVCores = s, amount, true
		default:
			r.setOther(name, amount, s)
		}
	}
	return hasMemory, hasVCores
}

// checkOlderAMKey applies the newer keys' strict syntax to the two older ones that share their prefix.
func (r *reader) checkOlderAMKey(s conf.Setting) {
	n, err := s.Int(0)
	if _, _, strictErr := resource.SplitQuantity(s.Value); err == nil && strictErr != nil {
		refused := refusal.OfQuantity(s, refusal.StopsJob, strictErr, invalidRequestText(s))
		if n >= 0 {
			refused.Remedy = fmt.Sprintf("Write %d, with nothing around it.", n)
			refused.Changes = []refusal.Change{{Setting: s, Value: fmt.Sprint(n)}}
		}
		r.refuse(refused)
	}
}

func (r *reader) stepTyped(typed, older conf.Setting, name string, amount int64) {
	switch {
	case older.IsSet():
		r.step("%s (%s) gives %s, and wins over %s (%s).", typed.Key,
			typed.Where(), resource.AmountText(name, amount), older.Key, older.Where())
	case typed.Value != fmt.Sprint(amount):
		r.step("%s (%s) is %s, or %s.", typed.Key, typed.Where(), typed.Value, resource.AmountText(name, amount))
	}
}

func invalidRequestText(s conf.Setting) string {
	return fmt.Sprintf("Invalid resource request specified for property %s: \"%s\", expected format is: value[ ][units]", s.Key, s.Value)
}

// HeapMegabytes returns the maximum heap that JVM options set, or nil.
func HeapMegabytes(opts string) *int64 {
	bytes, ok := jvm.MaxHeap(opts)
	if !ok {
		return nil
	}
	mb := bytes >> 20
	return &mb
}

// OnEarlyYARN returns the MapReduce requests of early YARN, which have memory alone.
func OnEarlyYARN(c *cluster.Cluster) []Request {
	am := newReader(c, KindAM, conf.JobClient)
	am.Memory, am.Opts = am.conf.Get(amResourcePrefix+"mb"), am.conf.Get("yarn.app.mapreduce.am.command-opts")
	am.size.MemoryMB = am.integer(am.Memory, 2048)
	if am.Opts.Known() {
		am.HeapMB = HeapMegabytes(am.Opts.Text("-Xmx1536m"))
	}
	return []Request{earlyTaskRequest(c, KindMap), earlyTaskRequest(c, KindReduce), am.finish()}
}

func earlyTaskRequest(c *cluster.Cluster, kind string) Request {
	r := newReader(c, kind, conf.JobClient)
	r.Memory = r.conf.Get("mapreduce." + kind + ".memory.mb")
	r.Opts = r.firstExisting("mapreduce."+kind+".java.opts", "mapred.child.java.opts")
	r.size.MemoryMB = r.integer(r.Memory, 1024)
	if r.Opts.Known() {
		r.HeapMB = HeapMegabytes(r.Opts.Value)
	}
	return r.finish()
}
