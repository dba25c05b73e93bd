package release

import _ "embed"

// signedText lists the numbers whose reader gives a negative value a meaning, such as "no limit", or that the model judges itself.
//
//go:embed data/signed.tsv
var signedText string

// MayBeNegative reports whether the key is no number, or one for which a negative value has a meaning.
func (k Key) MayBeNegative() bool {
	for range table(signedText).of(k.Name) {
		return true
	}
	return k.Type != Int && k.Type != Long && k.Type != Float && k.Type != Number && k.Type != Duration && k.Type != Bytes
}

// engineKeys are the numbers of Tez 0.10 and Hive 3.1 that bear on memory and counts, beside those that size a container.
var engineKeys = [...]Key{
	{Name: "hive.auto.convert.join.noconditionaltask.size", Type: Long, Range: "[-1,)"},
	{Name: "hive.exec.reducers.bytes.per.reducer", Type: Long, Range: "[1,)"},
	{Name: "hive.exec.reducers.max", Type: Int, Range: "[1,)"},
	{Name: "hive.execution.engine", Type: Enum, Values: []string{"mr", "tez", "spark"}},
	{Name: "hive.map.aggr.hash.percentmemory", Type: Float, Range: "[0,1]"},
	{Name: "hive.mapjoin.smalltable.filesize", Type: Long, Range: "[-1,)"},
	{Name: "hive.prewarm.numcontainers", Type: Int},
	{Name: "hive.server2.tez.sessions.per.default.queue", Type: Int},
	{Name: "hive.tez.container.size", Type: Int, Range: "[-1,)"},
	{Name: "hive.tez.cpu.vcores", Type: Int, Range: "[-1,)"},
	{Name: "tez.am.max.app.attempts", Type: Int},
	{Name: "tez.am.task.max.failed.attempts", Type: Int},
	{Name: "tez.container.max.java.heap.fraction", Type: Float, Range: "[-1,1]"},
	{Name: "tez.grouping.max-size", Type: Long, Range: "[1,)"},
	{Name: "tez.grouping.min-size", Type: Long, Range: "[1,)"},
	{Name: "tez.runtime.io.sort.mb", Type: Int, Range: "[1,)"},
	{Name: "tez.runtime.shuffle.fetch.buffer.percent", Type: Float, Range: "[0,1]"},
	{Name: "tez.runtime.shuffle.memory.limit.percent", Type: Float, Range: "(0,1]"},
	{Name: "tez.runtime.unordered.output.buffer.size-mb", Type: Int, Range: "[1,)"},
	{Name: "tez.task.resource.cpu.vcores", Type: Int},
	{Name: "tez.task.resource.memory.mb", Type: Int},
}

// EngineKey returns what is known of one of Tez's or Hive's keys, which are the same on every release of Hadoop.
func EngineKey(name string) (Key, bool) {
	for _, k := range engineKeys {
		if k.Name == name {
			return k, true
		}
	}
	return Key{}, false
}
