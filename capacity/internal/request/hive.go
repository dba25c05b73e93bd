package request

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/internal/memsize"
	"caplint/internal/ruleid"
)

const hiveSizeKey = "hive.tez.container.size"

// hiveSetting reads a key that has a default in HiveConf, which replaces what Hadoop's own site files say.
func hiveSetting(c *cluster.Cluster, p conf.Process, key string) conf.Setting {
	s := c.Conf(p).Get(key)
	if s.Property != nil && s.Property == c.Conf(conf.JobClient).Get(key).Property {
		return conf.Setting{Key: key}
	}
	return s
}

func hiveEngine(c *cluster.Cluster) conf.Setting {
	return hiveSetting(c, conf.HiveSession, "hive.execution.engine")
}

// hiveRunsOnTez reports whether Hive's queries run in Tez's containers. Who sizes those and names no engine picks it per query.
func hiveRunsOnTez(c *cluster.Cluster) bool {
	engine := hiveEngine(c)
	return (engine.Value == "tez" || !engine.Exists() && hiveSetting(c, conf.HiveQuery, hiveSizeKey).Exists()) &&
		!strings.EqualFold(c.Conf(conf.HiveSession).Get("hive.execution.mode").Value, "llap")
}

// hiveTaskRequest mirrors DagUtils.getContainerResource and getContainerJavaOpts of Hive 3.1.
func hiveTaskRequest(c *cluster.Cluster) Request {
	r, session := newReader(c, KindHiveTask, conf.HiveQuery), c.Conf(conf.HiveSession)
	r.Queue = hiveQueue(session)
	r.Memory, r.size.MemoryMB = r.hiveAmount(hiveSizeKey, "mapreduce.map.memory.mb", 1024)
	r.VCores, r.size.VCores = r.hiveAmount("hive.tez.cpu.vcores", "mapreduce.map.cpu.vcores", 1)
	own := []conf.Setting{r.conf.Get("hive.tez.java.opts")}
	if r.Memory.Key != hiveSizeKey {
		r.step("%s is not above 0, so a task is sized as a map task is, by %s (%s).", hiveSizeKey, r.Memory.Key, r.Memory.Where())
		own = []conf.Setting{
			r.conf.Get("mapreduce.admin.map.child.java.opts"), r.firstExisting("mapreduce.map.java.opts", "mapred.child.java.opts"),
		}
	}
	// TezClientUtils.addDefaultsToTaskLaunchCmdOpts puts Tez's options first.
	r.Options = append([]conf.Setting{
		session.Get("tez.task.launch.cluster-default.cmd-opts"), session.Get("tez.task.launch.cmd-opts"),
	}, own...)
	r.pickOpts()
	if r.size.MemoryMB < 0 {
		size := hiveSetting(c, conf.HiveQuery, hiveSizeKey)
		r.refuse(refusal.Refusal{
			Code: ruleid.HiveContainerUnsized, Setting: size, Related: []conf.Setting{r.Memory, hiveEngine(c)},
			Message: fmt.Sprintf("%s is not above 0, so Hive 3.1 asks for the %d MB of %s (%s), which YARN refuses",
				size.Key, r.size.MemoryMB, r.Memory.Key, r.Memory.Where()),
			Remedy:  fmt.Sprintf("Set %s to 1024 or more. Hive 4 mends this, and falls back to 1024 itself.", size.Key),
			Changes: []refusal.Change{{Setting: size, File: conf.HiveSite, Value: "1024"}},
		})
	}
	r.readTezHeap(session)
	return r.finish()
}

// hiveAmount reads Hive's key if it is above 0, and else MapReduce's.
func (r *reader) hiveAmount(hiveKey, mapKey string, fallback int) (conf.Setting, int64) {
	s := hiveSetting(r.cluster, conf.HiveQuery, hiveKey)
	n, err := s.Int(0)
	if mb, unit, ok := memsize.Parse(s.Value); ok && err != nil && unit != memsize.None && hiveKey == hiveSizeKey {
		why, meant := refusal.OfNumber(s, err, "a whole number", refusal.StopsJob), fmt.Sprintf("%.0f", mb)
		why.Remedy, why.Changes = "This key takes megabytes with no unit: write "+meant+".", []refusal.Change{{Setting: s, Value: meant}}
		r.faults.RefuseValueOnce(why)
	}
	if err != nil || !s.Known() || n > 0 {
		return s, r.integer(s, 0)
	}
	s = r.conf.Get(mapKey)
	return s, r.integer(s, fallback)
}

// pickOpts makes Opts the last of Options that sets the heap, or else the last of all.
func (r *reader) pickOpts() {
	r.Opts = r.Options[len(r.Options)-1]
	for _, s := range slices.Backward(r.Options) {
		if strings.Contains(s.Value, "-Xmx") {
			r.Opts = s
			return
		}
	}
}

// hiveAMRequest mirrors TezSessionState.setupTezParamsBasedOnMR: what Tez's keys leave unset is as for MapReduce's ApplicationMaster.
func hiveAMRequest(c *cluster.Cluster) Request {
	r := newReader(c, KindTezAM, conf.HiveSession)
	r.Queue = hiveQueue(r.conf)
	r.Memory = r.firstExisting("tez.am.resource.memory.mb", amResourcePrefix+"mb")
	r.VCores = r.firstExisting("tez.am.resource.cpu.vcores", amResourcePrefix+"cpu-vcores")
	r.size = resource.Resource{MemoryMB: r.integer(r.Memory, 1536), VCores: r.integer(r.VCores, 1)}
	if strings.HasPrefix(r.Memory.Key, amResourcePrefix) {
		r.step("tez.am.resource.memory.mb is not set, so Hive takes %s (%s).", r.Memory.Key, r.Memory.Where())
	}
	own := []conf.Setting{r.conf.Get("tez.am.launch.cmd-opts")}
	if !own[0].Exists() {
		own = []conf.Setting{r.conf.Get("yarn.app.mapreduce.am.admin-command-opts"), r.conf.Get("yarn.app.mapreduce.am.command-opts")}
	}
	r.Options = append([]conf.Setting{r.conf.Get("tez.am.launch.cluster-default.cmd-opts")}, own...)
	r.pickOpts()
	r.readTezHeap(r.conf)
	return r.finish()
}

func hiveQueue(session *conf.Conf) conf.Setting {
	if s := session.Get(tezQueueKey); s.Exists() {
		return s
	}
	return session.Get(jobQueueKey)
}
