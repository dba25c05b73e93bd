package capacity

import (
	"fmt"
	"math"
	"strings"

	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

const (
	amResourcePrefix = "yarn.app.mapreduce.am.resource."
	heapRatioKey     = "mapreduce.job.heap.memory-mb.ratio"
	jobLabelKey      = "mapreduce.job.node-label-expression"
	defaultHeapRatio = 0.8
)

// taskRequest mirrors TaskAttemptImpl.populateResourceCapability for a map or reduce task.
func (m *Model) taskRequest(kind string) Request {
	r := m.readRequest(kind, JobClient)
	prefix := "mapreduce." + kind + "."
	r.Memory, r.VCores = r.conf.Get(prefix+"memory.mb"), r.conf.Get(prefix+"cpu.vcores")
	r.Opts = r.firstExisting(prefix+"java.opts", "mapred.child.java.opts")
	r.Label = r.firstExisting(prefix+"node-label-expression", jobLabelKey)
	admin, older := r.conf.Get("mapreduce.admin."+kind+".child.java.opts"), r.Memory
	opts := admin.Value + " " + r.Opts.Value

	hasMemory, hasVCores := r.readTypedKeys(prefix + "resource.")
	if !hasMemory {
		r.size.MemoryMB = r.taskMemory(opts, admin)
	}
	if !hasVCores {
		r.size.VCores = r.integer(r.VCores, 1)
	}
	switch {
	case !r.Opts.Known() || !admin.Known():
	case m.release.Has(release.InfersTaskMemory) && !strings.Contains(opts, "-Xmx"):
		r.inferHeap(older)
	default:
		r.HeapMB = heapMegabytes(opts)
	}
	return r.finish()
}

// taskMemory mirrors JobConf.getMemoryRequired.
func (r *requestReader) taskMemory(opts string, admin Setting) int64 {
	if !r.m.release.Has(release.InfersTaskMemory) {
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

func (r *requestReader) heapRatio() float32 {
	s := r.conf.Get(heapRatioKey)
	if !r.usable(s) {
		return defaultHeapRatio
	}
	ratio, _ := r.faults.readFloat(s, defaultHeapRatio, StopsJob)
	return ratio
}

// inferHeap mirrors JobConf.getTaskJavaOpts, which looks at the older memory key alone.
func (r *requestReader) inferHeap(older Setting) {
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
func (m *Model) mapReduceAMRequest() Request {
	r := m.readRequest(KindAM, JobClient)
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
	if admin := r.conf.Get("yarn.app.mapreduce.am.admin-command-opts"); admin.Known() && r.Opts.Known() {
		r.HeapMB = heapMegabytes(admin.Value + " " + r.Opts.Value)
	}
	return r.finish()
}

// readTypedKeys reads PREFIX.TYPE for every resource type (ResourceUtils.getRequestedResourcesFromConfig).
// It reports whether they gave the memory and the vcores, which then win over the older keys.
func (r *requestReader) readTypedKeys(prefix string) (hasMemory, hasVCores bool) {
	if !r.m.release.Has(release.ResourceTypes) {
		return false, false
	}
	for _, key := range r.conf.KeysWithPrefix(prefix) {
		s, name := r.conf.Get(key), key[len(prefix):]
		plain := name
		if r.m.release.Has(release.RequestsYarnIOTypes) {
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
			name = MemoryType
		}
		amount, err := parseQuantity(s.Value, r.m.Allocation.unit(name))
		switch {
		case err != nil:
			r.refuse(quantityRefusal(s, StopsJob, err, invalidRequestText(s)))
		case name == MemoryType && hasMemory:
			r.refuse(Refusal{Code: ruleid.RequestInvalid, Setting: s, Related: []Setting{r.Memory},
				Message: fmt.Sprintf("both %s and %s are set", r.Memory.Key, s.Key),
				Hadoop:  "Only one of the following keys can be specified for a single job: memory-mb, memory",
				Remedy:  "Remove one of them."})
		case name == MemoryType:
			r.stepTyped(s, r.Memory, name, amount)
			r.Memory, r.size.MemoryMB, hasMemory = s, amount, true
		case name == VCoresType:
			r.stepTyped(s, r.VCores, name, amount)
			r.VCores, r.size.VCores, hasVCores = s, amount, true
		default:
			r.setOther(name, amount, s)
		}
	}
	return hasMemory, hasVCores
}

// checkOlderAMKey applies the newer keys' strict syntax to the two older ones that share their prefix.
func (r *requestReader) checkOlderAMKey(s Setting) {
	n, err := s.Int(0)
	if _, _, strictErr := splitQuantity(s.Value); err == nil && strictErr != nil {
		refusal := quantityRefusal(s, StopsJob, strictErr, invalidRequestText(s))
		if n >= 0 {
			refusal.Remedy = fmt.Sprintf("Write %d, with nothing around it.", n)
			refusal.Changes = []Change{{Setting: s, Value: fmt.Sprint(n)}}
		}
		r.refuse(refusal)
	}
}

func (r *requestReader) stepTyped(typed, older Setting, name string, amount int64) {
	switch {
	case older.IsSet():
		r.step("%s (%s) gives %s, and wins over %s (%s).", typed.Key, typed.Where(), amountText(name, amount), older.Key, older.Where())
	case typed.Value != fmt.Sprint(amount):
		r.step("%s (%s) is %s, or %s.", typed.Key, typed.Where(), typed.Value, amountText(name, amount))
	}
}

func invalidRequestText(s Setting) string {
	return fmt.Sprintf("Invalid resource request specified for property %s: \"%s\", expected format is: value[ ][units]", s.Key, s.Value)
}

func heapMegabytes(opts string) *int64 {
	bytes, ok := jvm.MaxHeap(opts)
	if !ok {
		return nil
	}
	mb := bytes >> 20
	return &mb
}
