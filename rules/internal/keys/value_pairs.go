package keys

import (
	"fmt"
	"strings"

	"caplint/capacity"
	"caplint/internal/jvm"
	"caplint/internal/memsize"
	"caplint/internal/release"
	"caplint/lint"
)

// An orderedPair is two numbers of which the first must not be above the second.
type orderedPair struct {
	low, high string
	process   capacity.Process
	// otherwise says what Hadoop does if they are the other way round.
	otherwise string
	severity  lint.Severity
}

func orderedPairs() []orderedPair {
	const rm, disks = "yarn.resourcemanager.", "yarn.nodemanager.disk-health-checker."
	return []orderedPair{
		{low: disks + "disk-utilization-watermark-low-per-disk-percentage", high: disks + "max-disk-utilization-per-disk-percentage",
			process: capacity.NodeManager, otherwise: "the NodeManager ignores the watermark"},
		{low: disks + "min-free-space-per-disk-mb", high: disks + "min-free-space-per-disk-watermark-high-mb",
			process: capacity.NodeManager, otherwise: "the NodeManager ignores the watermark"},
		{low: rm + "connect.retry-interval.ms", high: rm + "connect.max-wait.ms",
			process: capacity.NodeManager, otherwise: "clients and NodeManagers hardly retry a lost ResourceManager"},
		{low: rm + "nodemanagers.heartbeat-interval-min-ms", high: rm + "nodemanagers.heartbeat-interval-max-ms",
			process: capacity.ResourceManager, otherwise: "the ResourceManager ignores both"},
		{low: rm + "delegation.token.renew-interval", high: rm + "delegation.token.max-lifetime",
			process: capacity.ResourceManager, otherwise: "no token lasts until it is due to be renewed"},
		{low: "mapreduce.am.max-attempts", high: rm + "am.max-attempts",
			process: capacity.JobClient, otherwise: "the ResourceManager grants only the smaller number", severity: lint.Info},
	}
}

func checkOrderedPairs(p *lint.Pass) {
	for _, pair := range orderedPairs() {
		low, high := p.Model.Conf(pair.process).Get(pair.low), p.Model.Conf(pair.process).Get(pair.high)
		// A negative limit means none. A watermark that is not set follows its limit.
		if a, b, ok := numberPair(p, low, high); ok && a > b && b > 0 && (low.IsSet() || !strings.Contains(low.Key, "watermark")) {
			f := pairFinding(low, high)
			f.Message = fmt.Sprintf("%s is %s, above the %s of %s, so %s",
				low.Key, jvm.Trim(low.Value), jvm.Trim(high.Value), high.Key, pair.otherwise)
			f.Severity = pair.severity
			reportPair(p, f)
		}
	}
	checkShuffleLimits(p)
	checkSplitSizes(p)
	checkDriverLimits(p)
}

// checkShuffleLimits is the check in MergeManagerImpl's constructor.
func checkShuffleLimits(p *lint.Pass) {
	job := p.Model.Conf(capacity.JobClient)
	single, merge := job.Get("mapreduce.reduce.shuffle.memory.limit.percent"), job.Get("mapreduce.reduce.shuffle.merge.percent")
	if a, b, ok := numberPair(p, single, merge); ok && a >= b {
		f := pairFinding(single, merge)
		f.Message = fmt.Sprintf("one map's output may take %s of the shuffle buffer, "+
			"which must be less than the %s at which merging starts; reduce tasks fail on it",
			jvm.Trim(single.Value), jvm.Trim(merge.Value))
		// Later releases cap one output at 2 GB, which may save a task with a large heap.
		if mb, err := job.Get("mapreduce.reduce.memory.mb").Int(0); err == nil && float64(mb)*b < 2048 {
			f.Severity, f.Effect, f.Hadoop = lint.Error, capacity.StopsJob, "maxSingleShuffleLimit should be less than mergeThreshold"
		}
		reportPair(p, f)
	}
}

// reportPair leaves the finding out if something as grave is wrong with either setting on its own.
func reportPair(p *lint.Pass, f lint.Finding) {
	if !p.FlaggedAtLeast(f.Setting.Key, f.Severity) && !p.FlaggedAtLeast(f.Related[0].Key, f.Severity) {
		p.Report(f)
	}
}

// numberPair reads two settings that the release has, if the user set either.
func numberPair(p *lint.Pass, first, second capacity.Setting) (a, b float64, ok bool) {
	read := func(s capacity.Setting) (float64, bool) {
		_, exists := release.Named(p.Model.Release).Key(s.Key)
		n, err := s.Double(0)
		return n, exists && s.Exists() && err == nil
	}
	if !first.IsSet() && !second.IsSet() {
		return 0, 0, false
	}
	a, okA := read(first)
	b, okB := read(second)
	return a, b, okA && okB
}

func pairFinding(low, high capacity.Setting) lint.Finding {
	f := lint.Finding{Setting: low, Related: []capacity.Setting{high}, Remedy: fmt.Sprintf("Lower %s, or raise %s.", low.Key, high.Key)}
	if !low.IsSet() {
		f.Setting, f.Related = high, []capacity.Setting{low}
	}
	return f
}

func checkJobTrackerPorts(p *lint.Pass) {
	checkPortsOf(p, p.Model.Conf(capacity.ResourceManager), "mapred.job.", "", "tracker", "tracker.http.address")
}

func checkYARNPorts(p *lint.Pass) {
	m, r := p.Model, release.Named(p.Model.Release)
	master, ids := m.Conf(capacity.ResourceManager), []string{""}
	if r.Has(release.HighAvailability) && master.Get("yarn.resourcemanager.ha.enabled").Bool(false) {
		ids = nil
		for _, id := range master.Get("yarn.resourcemanager.ha.rm-ids").TrimmedStrings() {
			ids = append(ids, "."+id)
		}
	}
	for _, id := range ids {
		checkPortsOf(p, master, "yarn.resourcemanager.", id, "address", "scheduler.address",
			"resource-tracker.address", "admin.address", "webapp.address")
	}
	checkPortsOf(p, m.Conf(capacity.NodeManager), "yarn.nodemanager.", "", "address", "localizer.address", "webapp.address")
	checkPortsOf(p, m.Conf(capacity.JobClient), "mapreduce.jobhistory.", "", "address", "admin.address", "webapp.address")
}

// checkPortsOf looks for two servers of one daemon on one port.
func checkPortsOf(p *lint.Pass, c *capacity.Conf, prefix, suffix string, names ...string) {
	taken := map[string]capacity.Setting{}
	for _, name := range names {
		s := c.Get(prefix + name + suffix)
		a := jvm.SplitAuthority(jvm.Trim(s.Value))
		if !jvm.IsPort(a.Port) || a.Port == "0" || p.Flagged(s.Key) {
			continue
		}
		other, clash := taken[a.Port]
		taken[a.Port] = s
		host := jvm.SplitAuthority(jvm.Trim(other.Value)).Host
		if !clash || host != a.Host && host != "0.0.0.0" && a.Host != "0.0.0.0" {
			continue
		}
		if !s.IsSet() {
			s, other = other, s
		}
		p.Report(lint.Finding{
			Setting: s, Related: []capacity.Setting{other},
			Message: fmt.Sprintf("%s has port %s, and so has %s (%s): the second server cannot bind to it",
				s.Key, a.Port, other.Key, other.Where()),
			Remedy: "Give each its own port.",
		})
	}
}

// checkSplitSizes is the check in TezSplitGrouper.getGroupedSplits.
func checkSplitSizes(p *lint.Pass) {
	query := p.Model.Conf(capacity.HiveQuery)
	low, high := query.Get("tez.grouping.min-size"), query.Get("tez.grouping.max-size")
	least, lowErr := low.Long(50 << 20)
	most, highErr := high.Long(1 << 30)
	if lowErr == nil && highErr == nil && least > most && !p.Flagged(low.Key) && !p.Flagged(high.Key) {
		f := pairFinding(low, high)
		f.Message = fmt.Sprintf("%s is %d, above the %d of %s, so Tez cannot group a query's input", low.Key, least, most, high.Key)
		f.Hadoop, f.Effect = "Invalid max/min group lengths", capacity.StopsJob
		p.Report(f)
	}
}

// checkDriverLimits finds a limit on what Spark's driver gathers that its heap cannot hold (TaskSetManager.canFetchMoreResults,
// BroadcastExchangeExec). A heap that is not set may well be given on the command line.
func checkDriverLimits(p *lint.Pass) {
	client := p.Model.Conf(capacity.SparkClient)
	heap := client.Get("spark.driver.memory")
	heapMB, unit, ok := memsize.Parse(heap.Value)
	if !ok || unit == memsize.None || !heap.IsSet() || p.Flagged(heap.Key) {
		return
	}
	for _, key := range [...]string{"spark.driver.maxResultSize", "spark.sql.autoBroadcastJoinThreshold"} {
		limit := client.Get(key)
		mb, unit, ok := memsize.Parse(limit.Value)
		if unit == memsize.None {
			mb /= 1 << 20 // A bare number counts bytes.
		}
		if ok && mb > heapMB && !p.Flagged(key) {
			f := pairFinding(limit, heap)
			f.Message = fmt.Sprintf("%s is %s, above the %s of %s, so the driver runs out of memory before the limit stops it",
				key, jvm.Trim(limit.Value), jvm.Trim(heap.Value), heap.Key)
			half := fmt.Sprintf("%.0fm", heapMB/2)
			f.Remedy = fmt.Sprintf("Set it to %s, half of the heap, or raise %s.", half, heap.Key)
			f.Changes = []capacity.Change{{Setting: limit, Value: half}}
			p.Report(f)
		}
	}
}
