package spark

import (
	"fmt"
	"math"
	"slices"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
)

// A sizer builds one Container, and remembers whether anything that it read was unusable.
type sizer struct {
	*reader
	Container
	size     resource.Resource
	unusable []conf.Setting
}

// use returns a value on which the size depends.
func (s *sizer) use(v value) value {
	if !v.ok {
		s.unusable = append(s.unusable, v.Setting)
	}
	return v
}

func (s *sizer) step(format string, args ...any) {
	s.Steps = append(s.Steps, fmt.Sprintf(format, args...))
}

// executor mirrors YarnAllocator's resource for the default profile.
func (r *reader) executor() Container {
	s := &sizer{reader: r}
	s.readJVM("spark.executor.")
	s.Label = r.get("spark.yarn.executor.nodeLabelExpression").Setting
	s.readOffHeap()
	s.readPythonMemory()
	s.readResources("spark.yarn.executor.resource.", "spark.executor.resource.")
	return s.finish()
}

// applicationMaster mirrors Client.createApplicationSubmissionContext.
func (r *reader) applicationMaster(clusterMode bool) Container {
	s := &sizer{reader: r}
	s.Label = r.get("spark.yarn.am.nodeLabelExpression").Setting
	if clusterMode {
		s.readJVM("spark.driver.")
		s.readResources("spark.yarn.driver.resource.", "spark.driver.resource.")
		return s.finish()
	}
	s.readJVM("spark.yarn.am.")
	if driver := r.raw("spark.driver.memory"); driver.IsSet() {
		s.step("In client mode the driver runs outside YARN, so %s (%s) does not count.", driver.Key, driver.Where())
	}
	s.readResources("spark.yarn.am.resource.", "spark.driver.resource.")
	return s.finish()
}

// readJVM reads the heap, overhead and cores under a prefix.
func (s *sizer) readJVM(prefix string) {
	heap, cores, overhead := s.use(s.get(prefix+"memory")), s.use(s.get(prefix+"cores")), s.get(prefix+"memoryOverhead")
	s.Cores, s.size.VCores = cores.Setting, cores.n
	factor, least := value{f: 0.1, ok: true}, value{n: 384, ok: true}
	if prefix != "spark.yarn.am." {
		factor, least = s.get(prefix+"memoryOverheadFactor"), s.get(prefix+"minMemoryOverhead")
		s.require(&factor, factor.f > 0, "above 0", "0.1", "Ensure that memory overhead is a double greater than 0")
	}
	if prefix == "spark.executor." {
		s.requireNotNegative(&overhead)
	}
	s.Memory = Memory{Heap: Term{Setting: heap.Setting, MB: heap.n}, overhead: Term{Setting: s.use(overhead).Setting, MB: overhead.n}}
	if !overhead.Exists() {
		s.Memory.factor, s.Memory.factorSetting = s.use(factor).f, factor.Setting
		s.Memory.overhead = Term{Setting: s.use(least).Setting, MB: least.n}
	}
}

func (s *sizer) requireNotNegative(size *value) {
	s.require(size, size.n >= 0 || !s.has(release.SparkProfiles), "at least 0", "1g", "Size must be specified as bytes")
}

func (s *sizer) readOffHeap() {
	enabled, size := s.get("spark.memory.offHeap.enabled"), s.get("spark.memory.offHeap.size")
	s.require(&size, size.n >= 0, "at least 0", "1g", "The off-heap memory size must not be negative")
	requested := s.has(release.SparkRequestsOffHeap)
	if enabled.isTrue() && size.ok && (size.n == 0 || requested && size.n < mebibyte) {
		better := "1g"
		if size.n > 64 {
			better = sizeText(size.n)
		}
		s.refuse(size, setting(refusal.Refusal{
			Related: []conf.Setting{enabled.Setting},
			Message: "off-heap memory is enabled, and its size is less than 1 MB: a bare number is bytes",
			Hadoop:  "spark.memory.offHeap.size must be > 0 when spark.memory.offHeap.enabled == true",
		}, size.Setting, better))
		size.ok = false
	}
	if enabled.isTrue() && size.ok {
		s.OffHeapMB = size.n / mebibyte
	}
	switch {
	case requested && s.use(enabled).isTrue():
		s.Memory.extras = append(s.Memory.extras, Term{s.use(size).Setting, s.OffHeapMB, "off-heap"})
	case enabled.isTrue():
		s.step("Spark %s leaves off-heap memory (%s) out of its request.", s.cluster.Spark, size.Where())
	}
}

func (s *sizer) readPythonMemory() {
	const name = "spark.executor.pyspark.memory"
	if !s.raw(name).Exists() {
		return
	}
	isPython := s.use(s.get("spark.yarn.isPython")).isTrue()
	if !isPython && !s.has(release.SparkProfiles) {
		return
	}
	size := s.get(name)
	s.requireNotNegative(&size)
	if isPython {
		s.Memory.extras = append(s.Memory.extras, Term{s.use(size).Setting, size.n, "for PySpark, in a Python job"})
	}
}

// checkOverflow refuses a size in bytes that Spark's 32-bit sum turns negative, which YARN then refuses.
func (s *sizer) checkOverflow() {
	if t := s.Memory.Largest(); len(s.unusable) == 0 && t.MB > math.MaxInt32 && s.Memory.total() < 0 {
		s.refuse(s.use(value{Setting: t.Setting}), setting(refusal.Refusal{
			Message: fmt.Sprintf("%s is %s, and a bare number counts megabytes here", t.Setting.Key, t.Setting.Value),
		}, t.Setting, sizeText(t.MB/mebibyte)))
	}
}

func (s *sizer) finish() Container {
	s.checkOverflow()
	for _, unusable := range s.unusable {
		if i := slices.IndexFunc(s.refusals, func(why refusal.Refusal) bool { return why.Setting.Key == unusable.Key }); i >= 0 {
			s.Refusal, s.Steps = new(s.refusals[i]), nil
			break
		}
		if unusable.Needs != "" {
			s.step("The size is unknown: %s (%s) needs %s.", unusable.Key, unusable.Where(), unusable.Needs)
		}
	}
	if len(s.unusable) == 0 {
		s.size.MemoryMB = s.Memory.total()
		s.Size, s.Steps = &s.size, slices.Insert(s.Steps, 0, s.Memory.sum())
	}
	return s.Container
}
