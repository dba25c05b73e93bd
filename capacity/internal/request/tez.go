package request

import (
	"strings"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/resource"
	"caplint/internal/jvm"
)

// tezRequest gives the size of Tez's ApplicationMaster, or of a task whose vertex names none.
func tezRequest(c *cluster.Cluster, kind string) Request {
	r := newReader(c, kind, conf.TezClient)
	prefix := "tez.task."
	if kind == KindTezAM {
		prefix = "tez.am."
	}
	r.Memory, r.VCores = r.conf.Get(prefix+"resource.memory.mb"), r.conf.Get(prefix+"resource.cpu.vcores")
	r.Opts = r.conf.Get(prefix + "launch.cmd-opts")
	r.size = resource.Resource{MemoryMB: r.integer(r.Memory, 1024), VCores: r.integer(r.VCores, 1)}
	if site := r.conf.Get(prefix + "launch.cluster-default.cmd-opts"); site.Known() && r.Opts.Known() {
		r.HeapMB = r.tezHeap(site.Value + " " + r.Opts.Value)
	}
	return r.finish()
}

// tezHeap mirrors TezClientUtils.maybeAddDefaultMemoryJavaOpts.
func (r *reader) tezHeap(opts string) *int64 {
	fraction, err := r.conf.Get("tez.container.max.java.heap.fraction").Double(0.8)
	switch {
	case strings.Contains(opts, "-Xmx") || strings.Contains(opts, "-Xms") || r.size.MemoryMB <= 0:
		return HeapMegabytes(opts)
	case err != nil:
		return nil
	case fraction == -1 && r.size.MemoryMB < 4096:
		fraction = 0.7
	case fraction == -1:
		fraction = 0.8
	case fraction <= 0 || fraction >= 1:
		return HeapMegabytes(opts)
	}
	heap := max(1, jvm.Long(float64(r.size.MemoryMB)*fraction))
	return &heap
}
