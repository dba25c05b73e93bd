package generate

import (
	"fmt"

	"caplint/conformance/internal/question"
)

// requests chooses one request to fill the nodes with: a size, or one that MapReduce's settings give.
func (d *draft) requests() {
	kind := pick(d, "custom", "custom", "map", "map", "reduce", "am")
	size := d.taskSize()
	if d.chance(3) {
		size.MemoryMB = pick[int64](d, 0, 1, -1)
	}
	if d.chance(2) {
		size.VCores = 0
	}
	if kind == "custom" {
		d.Requests = []question.Request{{Kind: kind, Size: &size}}
		return
	}
	d.Requests = []question.Request{{Kind: kind}}
	memory, vcores, resource := "mapreduce."+kind+".memory.mb", "mapreduce."+kind+".cpu.vcores", "mapreduce."+kind+".resource."
	if kind == "am" {
		resource = "yarn.app.mapreduce.am.resource."
		memory, vcores = resource+"mb", resource+"cpu-vcores"
	} else if d.chance(8) {
		memory = "mapred.job." + kind + ".memory.mb"
	}
	set := func(percent int, key string, value any) {
		if d.chance(percent) {
			d.Files.Set(pick(d, mapredFile, mapredFile, mapredFile, mapredFile, yarnFile), key, fmt.Sprint(value))
		}
	}
	set(65, memory, size.MemoryMB)
	set(45, vcores, size.VCores)
	set(12, resource+pick(d, "memory-mb", "memory-mb", "memory"), pick(d, fmt.Sprint(d.size(5).MemoryMB), "2Gi", "1G", "1500Mi"))
	set(8, resource+"vcores", d.between(1, 4))
	if size.Other != nil {
		set(100, resource+gpu, size.Other[gpu])
	}
	if kind != "am" {
		heap := pick(d, fmt.Sprintf("-Xmx%dm", d.size(4).MemoryMB), "-Xmx2g", "-Xms512m -Xmx1638M -verbose:gc",
			"-Xmx1048576k", "-Xmx1g -Xmx3g", "-verbose:gc")
		set(40, pick(d, "mapreduce."+kind+".java.opts", "mapreduce."+kind+".java.opts", "mapred.child.java.opts"), heap)
		set(10, "mapreduce.job.heap.memory-mb.ratio", pick(d, "0.5", "0.75", "0.9", "1", "1.5"))
	}
}
