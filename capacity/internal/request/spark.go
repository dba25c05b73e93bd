package request

import (
	"fmt"
	"math"
	"sort"
	"strconv"
	"strings"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/internal/jvm"
	"caplint/internal/ruleid"
)

// A sparkMemory is what Spark adds to a heap, in megabytes.
type sparkMemory struct {
	factor        float64
	leastOverhead int64
	// extra is off-heap and PySpark memory.
	extra int64
}

func (s *sparkMemory) overhead(heap int64) int64 {
	return max(int64(jvm.Int(s.factor*float64(heap))), s.leastOverhead)
}

// LargestSparkHeap returns the heap whose container is just within a size, or -1 if none is or the request is not Spark's.
func LargestSparkHeap(r Request, size int64) int64 {
	s := r.spark
	if s == nil {
		return -1
	}
	return int64(sort.Search(int(min(size, math.MaxInt32))+1, func(heap int) bool {
		return int64(heap)+s.overhead(int64(heap))+s.extra > size
	})) - 1
}

// SparkError is how Spark's client words a container above the cluster's maximum (Client.verifyClusterResources).
// It is "" for another engine's request.
func SparkError(r Request, maximum int64) string {
	if r.spark == nil {
		return ""
	}
	heap := *r.HeapMB
	if r.IsAM() {
		return fmt.Sprintf("Required AM memory (%d+%d MB) is above the max threshold (%d MB) of this cluster!",
			heap, r.spark.overhead(heap), maximum)
	}
	return fmt.Sprintf("Required executor memory (%d MB) ... is above the max threshold (%d MB) of this cluster!", heap, maximum)
}

// runsSpark reports whether Spark is configured, and for no other cluster manager than YARN.
func runsSpark(c *cluster.Cluster) bool {
	settings := c.Conf(conf.SparkClient)
	return len(settings.KeysWithPrefix("spark.")) > 0 && strings.HasPrefix(settings.Get("spark.master").Text("yarn"), "yarn")
}

// sparkExecutorRequest mirrors ResourceProfile.getResourcesForClusterManager.
func sparkExecutorRequest(c *cluster.Cluster) Request {
	r := newReader(c, KindSparkExecutor, conf.SparkClient)
	r.Label = r.conf.Get("spark.yarn.executor.nodeLabelExpression")
	parts := r.sparkJVM("spark.executor.", 1024, "spark.yarn.executor.memoryOverhead")
	add := func(what string, s conf.Setting, mb int64) {
		r.size.MemoryMB += mb
		r.spark.extra += mb
		parts += fmt.Sprintf(" + %d MB %s (%s)", mb, what, s.Where())
	}
	if enabled := r.conf.Get("spark.memory.offHeap.enabled"); r.usable(enabled) && enabled.Bool(false) {
		s := r.conf.Get("spark.memory.offHeap.size")
		mb := r.sparkSize(s, 1, 0)
		if mb == 0 && s.Known() {
			r.refuse(refusal.Refusal{Code: ruleid.RequestInvalid, Setting: s, Related: []conf.Setting{enabled},
				Message: "off-heap memory is enabled, and its size is less than 1 MB",
				Hadoop:  "spark.memory.offHeap.size must be > 0 when spark.memory.offHeap.enabled == true",
				Remedy:  "Set spark.memory.offHeap.size with a unit, such as 1g. A bare number is bytes."})
		}
		add("off-heap", s, mb)
	}
	// spark-submit sets isPython for a Python application. Who sets memory for PySpark runs such applications.
	if s := r.conf.Get("spark.executor.pyspark.memory"); s.Exists() && r.conf.Get("spark.yarn.isPython").Bool(true) {
		add("for PySpark, in a Python job", s, r.sparkSize(s, 1<<20, 0))
	}
	r.stepSparkSum(parts)
	r.sparkResources("spark.yarn.executor.resource.", "spark.executor.resource.")
	r.sparkExecutorCount()
	return r.finish()
}

// sparkMasterRequest mirrors the ApplicationMaster's size in Spark's YARN Client.
func sparkMasterRequest(c *cluster.Cluster) Request {
	r := newReader(c, KindSparkAM, conf.SparkClient)
	r.Label = r.conf.Get("spark.yarn.am.nodeLabelExpression")
	mode := r.conf.Get("spark.submit.deployMode")
	if r.usable(mode) && mode.Text("client") != "client" && mode.Text("") != "cluster" {
		r.refuse(refusal.Refusal{Code: ruleid.RequestInvalid, Setting: mode,
			Message: fmt.Sprintf("Spark has no deploy mode %q", mode.Value),
			Hadoop:  `--deploy-mode must be either "client" or "cluster"`, Remedy: "Write client or cluster."})
	}
	if mode.Text("") == "cluster" || r.conf.Get("spark.master").Text("") == "yarn-cluster" {
		r.Kind = KindSparkDriver
		r.stepSparkSum(r.sparkJVM("spark.driver.", 1024, "spark.yarn.driver.memoryOverhead"))
		r.sparkResources("spark.yarn.driver.resource.", "spark.driver.resource.")
		return r.finish()
	}
	r.stepSparkSum(r.sparkJVM("spark.yarn.am.", 512, "spark.yarn.am.memoryOverhead"))
	if driver := r.conf.Get("spark.driver.memory"); driver.IsSet() {
		r.step("In client mode the driver runs outside YARN, so spark.driver.memory (%s) does not count.", driver.Where())
	}
	r.sparkResources("spark.yarn.am.resource.", "spark.driver.resource.")
	return r.finish()
}

// sparkJVM reads the heap, overhead and cores under a prefix. It returns the terms of the sum, as text.
func (r *reader) sparkJVM(prefix string, fallback int64, olderOverheadKey string) string {
	r.Memory, r.VCores = r.conf.Get(prefix+"memory"), r.conf.Get(prefix+"cores")
	heap := r.sparkSize(r.Memory, 1<<20, fallback)
	r.HeapMB, r.Opts = &heap, r.Memory
	r.spark = &sparkMemory{}
	var why string
	if s := r.firstExisting(prefix+"memoryOverhead", olderOverheadKey); s.Exists() {
		r.spark.leastOverhead, why = r.sparkSize(s, 1<<20, 0), s.Where()
	} else {
		factor, least := 0.1, int64(384)
		if r.Kind != KindSparkAM {
			if s := r.conf.Get(prefix + "memoryOverheadFactor"); r.usable(s) {
				factor, _ = r.faults.Double(s, factor, refusal.StopsJob)
			}
			least = r.sparkSize(r.conf.Get(prefix+"minMemoryOverhead"), 1<<20, least)
		}
		r.spark.factor, r.spark.leastOverhead = factor, least
		why = fmt.Sprintf("%v of the heap, at least %d", factor, least)
	}
	overhead := r.spark.overhead(heap)
	r.size = resource.Resource{MemoryMB: heap + overhead, VCores: r.integer(r.VCores, 1)}
	return fmt.Sprintf("%d MB heap (%s) + %d MB overhead (%s)", heap, r.Memory.Where(), overhead, why)
}

func (r *reader) stepSparkSum(parts string) {
	if !r.unknown {
		r.step("%s = %d MB.", parts, r.size.MemoryMB)
	}
}

// sparkSize reads a size as JavaUtils.byteStringAs does, and returns megabytes. A bare number counts bareUnit bytes.
func (r *reader) sparkSize(s conf.Setting, bareUnit, fallback int64) int64 {
	if !s.Exists() || !r.usable(s) {
		return fallback
	}
	text := strings.ToLower(s.Text(""))
	suffix := strings.TrimLeft(text, "0123456789")
	n, err := strconv.ParseInt(text[:len(text)-len(suffix)], 10, 64)
	unit := bareUnit
	switch letter := strings.TrimSuffix(suffix, "b"); {
	case suffix == "":
	case letter == "":
		unit = 1
	case len(letter) == 1 && strings.Contains("kmgtp", letter):
		unit = 1 << (10 * (1 + strings.Index("kmgtp", letter)))
	default:
		unit = 0
	}
	if err != nil || unit == 0 || n > math.MaxInt64/unit {
		r.refuse(refusal.Refusal{Code: ruleid.RequestInvalid, Setting: s,
			Message: fmt.Sprintf("%s is %q, which is not a size to Spark", s.Key, s.Text("")),
			Hadoop:  "Size must be specified as bytes (b), kibibytes (k), mebibytes (m), gibibytes (g), tebibytes (t), or pebibytes(p).",
			Remedy:  "Write a whole number and a unit with no space between, such as 1536m or 4g."})
		return fallback
	}
	return n * unit >> 20
}

// sparkResources reads YARN's own types under one prefix, and the GPUs and FPGAs that Spark schedules under another.
func (r *reader) sparkResources(yarnPrefix, sparkPrefix string) {
	ask := func(name string, s conf.Setting) {
		if !s.Exists() || !r.usable(s) {
			return
		}
		// Spark takes g, t and p for YARN's binary units.
		text := s.Text("")
		if last := len(text) - 1; last > 0 && strings.ContainsRune("gtp", rune(text[last])) {
			text = text[:last] + strings.ToUpper(text[last:]) + "i"
		}
		amount, err := resource.ParseQuantity(text, r.cluster.Unit(name))
		if err != nil {
			r.refuse(refusal.OfQuantity(s, refusal.StopsJob, err, ""))
		} else if _, listed := r.cluster.Allocation.Units[name]; listed {
			r.setOther(name, amount, s)
		} else {
			r.step("%s (%s) is left out of the request: %s is not in %s.", s.Key, s.Where(), name, cluster.ResourceTypesKey)
		}
	}
	for _, key := range r.conf.KeysWithPrefix(yarnPrefix) {
		if name, ok := strings.CutSuffix(key[len(yarnPrefix):], ".amount"); ok {
			ask(name, r.conf.Get(key))
		}
	}
	ask(r.conf.Get("spark.yarn.resourceGpuDeviceName").Text(cluster.GPUType), r.conf.Get(sparkPrefix+"gpu.amount"))
	ask(r.conf.Get("spark.yarn.resourceFpgaDeviceName").Text(cluster.FPGAType), r.conf.Get(sparkPrefix+"fpga.amount"))
}

// sparkExecutorCount finds the most executors that the job asks for, where the user has bounded them.
func (r *reader) sparkExecutorCount() {
	r.Count = r.conf.Get("spark.executor.instances")
	if r.conf.Get("spark.dynamicAllocation.enabled").Bool(false) {
		r.Count = r.conf.Get("spark.dynamicAllocation.maxExecutors")
	}
	if r.Count.Exists() && r.Count.Known() {
		wanted := max(0, int(r.integer(r.Count, 0)))
		r.Wanted = &wanted
	}
}
