package engines

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/lint"
	"caplint/rules/internal/check"
	"caplint/rules/internal/keys"
)

const sparkShuffleClass = "org.apache.spark.network.yarn.YarnShuffleService"

func sparkExecutor(p *lint.Pass) *capacity.Request {
	return check.ConfiguredRequest(p, capacity.KindSparkExecutor)
}

// checkSparkShuffleService holds Spark's side of the external shuffle service against the NodeManagers'.
func checkSparkShuffleService(p *lint.Pass) {
	m := p.Model
	if sparkExecutor(p) == nil {
		return
	}
	enabled, named := m.SparkSetting("spark.shuffle.service.enabled"), m.SparkSetting("spark.shuffle.service.name")
	if !enabled.Bool(false) || !named.Known() || p.Flagged(keys.AuxServicesKey) {
		return
	}
	for _, worker := range keys.KnownWorkerConfs(m) {
		if f, found := sparkShuffleFinding(m, worker, named.Text("spark_shuffle")); found && !p.Flagged(f.Setting.Key) {
			f.Related = append(f.Related, enabled)
			if keys.IsClientConf(worker) {
				f.Severity = lint.Info
			}
			p.Report(f)
			return
		}
	}
}

func sparkShuffleFinding(m *capacity.Model, worker *capacity.Conf, name string) (f lint.Finding, found bool) {
	list, known := keys.AuxServices(worker)
	class := worker.Get(keys.AuxServicesKey + "." + name + ".class")
	switch {
	case !known:
		return f, false
	case !slices.Contains(list.Strings(), name):
		return missingSparkShuffle(m, worker, list, class, name), true
	case class.IsSet() && class.Known() && isMistakenShuffleClass(class.Text("")):
		return lint.Finding{
			Setting: class,
			Message: fmt.Sprintf("the service %s has the class %s, which is not Spark's", name, check.Visible(class.Text(""))),
			Remedy:  "Write " + sparkShuffleClass + ".", Changes: check.SettingTo(class, capacity.YarnSite, sparkShuffleClass),
		}, true
	case worker.Get(keys.AuxServicesKey + "." + name + ".classpath").Exists():
		return f, false // The service may have a spark-shuffle-site.xml there.
	}
	// Utils.getSparkOrYarnConfig: an executor takes the port from yarn-site.xml unless Spark's own file has one.
	port, listening := m.SparkSetting("spark.shuffle.service.port"), worker.Get("spark.shuffle.service.port")
	if port.IsSet() && port.Known() && listening.Known() && port.Value != listening.Text("7337") {
		return lint.Finding{
			Setting: port, Related: []capacity.Setting{listening}, Effect: capacity.StopsJob,
			Message: fmt.Sprintf("executors look for the shuffle service on port %s, and the NodeManagers run it on %s (%s)",
				port.Value, listening.Text("7337"), listening.Where()),
			Remedy:  fmt.Sprintf("Set %s to %s, or give yarn-site.xml the same port.", port.Key, listening.Text("7337")),
			Changes: check.SettingTo(port, capacity.SparkDefaults, listening.Text("7337")),
		}, true
	}
	// YarnShuffleService.serviceInit reads this from the NodeManager's files, and SecurityManager from Spark's alone.
	// ExternalBlockStoreClient.registerWithShuffleServer fails if either side has it and the other does not.
	asks, checks := m.Conf(capacity.SparkClient).Get("spark.authenticate"), worker.Get("spark.authenticate")
	f = lint.Finding{
		Message: fmt.Sprintf("spark.authenticate is %t for executors and %t for the shuffle service, so they cannot register with it",
			asks.Bool(false), checks.Bool(false)),
		Remedy: "Set spark.authenticate to true in both spark-defaults.conf and yarn-site.xml.", Effect: capacity.StopsJob,
	}
	f.Setting, f.Related = check.RankSettings(asks, checks)
	return f, asks.Known() && checks.Known() && asks.Bool(false) != checks.Bool(false)
}

// isMistakenShuffleClass spares a vendor's class, which may wrap Spark's.
func isMistakenShuffleClass(class string) bool {
	return class != sparkShuffleClass && (strings.HasPrefix(class, "org.apache.hadoop.") ||
		strings.HasPrefix(class, "org.apache.spark.") && !strings.HasPrefix(class, sparkShuffleClass))
}

func missingSparkShuffle(m *capacity.Model, worker *capacity.Conf, list, class capacity.Setting, name string) lint.Finding {
	f := lint.Finding{
		Setting: list, Effect: capacity.StopsJob, Hadoop: "The auxService:" + name + " does not exist",
		Message: fmt.Sprintf("Spark uses the shuffle service %s, which %s does not list, so NodeManagers refuse every executor",
			name, list.Key),
		Remedy: fmt.Sprintf("Add %s to it, with the class %s and its jar, on every worker.", name, sparkShuffleClass),
	}
	// Distributions build Spark 2 and 3 to ask for spark2_shuffle and spark3_shuffle.
	for _, other := range list.Strings() {
		if worker.Get(keys.AuxServicesKey+"."+other+".class").Text("") == sparkShuffleClass {
			f.Remedy = fmt.Sprintf("Spark's service is listed as %s. From Spark 3.2, set spark.shuffle.service.name to that.", other)
			if other == "spark2_shuffle" || other == "spark3_shuffle" {
				f.Severity = lint.Info
			}
			return f
		}
	}
	if worker == m.Conf(capacity.NodeManager) {
		f.Changes = slices.Concat(check.SettingTo(list, capacity.YarnSite, strings.Join(append(list.Strings(), name), ",")),
			check.SettingTo(class, capacity.YarnSite, sparkShuffleClass))
	}
	return f
}

// checkCappedLimits finds what a job asks of the ResourceManager, which silently grants less (RMAppImpl).
func checkCappedLimits(p *lint.Pass) {
	m := p.Model
	master := m.Conf(capacity.ResourceManager)
	attempts := master.Get("yarn.resourcemanager.am.max-attempts")
	if global := master.Get("yarn.resourcemanager.am.global.max-attempts"); global.Exists() && check.ReleasesWithKey(global.Key)(m) {
		attempts = global
	}
	asks := [][2]capacity.Setting{{m.Conf(capacity.HiveSession).Get("tez.am.max.app.attempts"), attempts}}
	if sparkExecutor(p) != nil {
		asks = append(asks, [2]capacity.Setting{m.SparkSetting("spark.yarn.maxAppAttempts"), attempts},
			[2]capacity.Setting{m.SparkSetting("spark.yarn.priority"), master.Get("yarn.cluster.max-application-priority")})
		checkExecutorsHeld(p)
	}
	for _, ask := range asks {
		wanted, limit := ask[0], ask[1]
		n, err := wanted.Int(0)
		most, limitErr := limit.Int(0)
		if !wanted.IsSet() || !limit.Exists() || err != nil || limitErr != nil || n <= most || p.Flagged(limit.Key) ||
			m.Input.Files[capacity.YarnSite] == nil {
			continue
		}
		p.Report(lint.Finding{
			Setting: wanted, Related: []capacity.Setting{limit}, Changes: check.SettingTo(wanted, "", fmt.Sprint(most)),
			Message: fmt.Sprintf("%s is %d, and the ResourceManager grants only the %d of %s (%s)",
				wanted.Key, n, most, limit.Key, limit.Where()),
			Remedy: fmt.Sprintf("Raise %s to %d, or set %s to %d.", limit.Key, n, wanted.Key, most),
		})
	}
}

// checkExecutorsHeld finds a job that insists on more executors than all the nodes hold.
func checkExecutorsHeld(p *lint.Pass) {
	m, executor := p.Model, sparkExecutor(p)
	count := executor.Count
	if m.SparkSetting("spark.dynamicAllocation.enabled").Bool(false) {
		count = m.SparkSetting("spark.dynamicAllocation.minExecutors")
	}
	wanted, err := count.Int(0)
	if err != nil || wanted < 2 || m.Cluster() == nil || p.Flagged(count.Key) {
		return
	}
	held := 0
	for i, packing := range check.PackingsOf(m, *executor) {
		if packing.PerNode == nil {
			return
		}
		held += *packing.PerNode * m.NodeGroups[i].Count
	}
	if held > 0 && held < wanted {
		p.Report(lint.Finding{
			Setting: count, Related: []capacity.Setting{executor.Memory}, Changes: check.SettingTo(count, "", fmt.Sprint(held)),
			Message: fmt.Sprintf("%s is %d, and all the nodes together hold %d executors of this size", count.Key, wanted, held),
			Remedy: fmt.Sprintf("Set it to %d or less, or make executors smaller; caplint fit --engine spark gives the job's share.",
				held),
		})
	}
}
