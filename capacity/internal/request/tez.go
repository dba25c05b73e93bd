package request

import (
	"strings"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/internal/jvm"
)

const tezQueueKey = "tez.queue.name"

// tezRequest gives the size of Tez's ApplicationMaster, or of a task whose vertex names none.
func tezRequest(c *cluster.Cluster, kind string) Request {
	r := newReader(c, kind, conf.TezClient)
	prefix := "tez.task."
	if kind == KindTezAM {
		prefix = "tez.am."
	}
	r.Memory, r.VCores = r.conf.Get(prefix+"resource.memory.mb"), r.conf.Get(prefix+"resource.cpu.vcores")
	r.size = resource.Resource{MemoryMB: r.integer(r.Memory, 1024), VCores: r.integer(r.VCores, 1)}
	r.Opts = r.conf.Get(prefix + "launch.cmd-opts")
	own := r.Opts
	if !own.Exists() {
		own.Value = "-XX:+UseParallelGC" // The rest of Tez's default depends on the client's Java, and clashes with nothing.
	}
	r.Options = []conf.Setting{r.conf.Get(prefix + "launch.cluster-default.cmd-opts"), own}
	r.readTezHeap(r.conf)
	return r.finish()
}

// readTezHeap mirrors TezClientUtils.maybeAddDefaultMemoryJavaOpts, with the configuration of the ApplicationMaster.
// That one's own heap follows what it asks for, and a task's the container that it is given (AMContainerHelpers).
func (r *reader) readTezHeap(am *conf.Conf) {
	setting := am.Get("tez.container.max.java.heap.fraction")
	fraction, fractionKnown := r.faults.Double(setting, 0.8, refusal.StopsJob)
	opts, known := r.JVMOptions()
	size, a := r.size, &r.cluster.Allocation
	switch {
	case !known:
		return
	case strings.Contains(opts, "-Xmx") || strings.Contains(opts, "-Xms") || fraction <= 0 && fraction != -1 || fraction >= 1:
		r.HeapMB = HeapMegabytes(opts)
		return
	case !fractionKnown || size.MemoryMB <= 0 && r.IsAM():
		return
	case r.IsAM():
	case a.Increment == nil || a.Effective == nil:
		return
	case size.MemoryMB <= a.Effective.MemoryMB:
		size = r.cluster.Calculator().Normalize(size, *a.Minimum, *a.Effective, *a.Increment)
	}
	if fraction == -1 {
		fraction = 0.8
		if size.MemoryMB < 4096 {
			fraction = 0.7
		}
	}
	r.HeapMB = new(max(1, jvm.Long(float64(size.MemoryMB)*fraction)))
}
