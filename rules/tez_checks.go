package rules

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/lint"
)

// checkTezSortBuffer follows ExternalSorter.getInitialMemoryRequirement. It is never certain: a query or script may resize its tasks.
func checkTezSortBuffer(p *lint.Pass, r capacity.Request, conf *capacity.Conf) {
	s := conf.Get("tez.runtime.io.sort.mb")
	mb, err := s.Long(100)
	if err != nil || r.HeapMB == nil || mb < *r.HeapMB || p.Flagged(s.Key) || p.Flagged(r.Opts.Key) {
		return
	}
	fitting := max(*r.HeapMB*2/5, 1)
	f := lint.Finding{
		Severity: lint.Warning,
		Message:  fmt.Sprintf("Tez's sort buffer of %d MB does not fit a task's heap of %d MB", mb, *r.HeapMB),
		Hadoop:   fmt.Sprintf("%s %d should be larger than 0 and should be less than the available task memory (MB)", s.Key, mb),
		Effect:   capacity.StopsJob,
		Remedy:   fmt.Sprintf("Set %s to %d or less, or give tasks more memory.", s.Key, fitting),
		Changes:  settingTo(s, capacity.TezSite, fmt.Sprint(fitting)),
	}
	if r.Kind == capacity.KindTezTask && !r.Memory.IsSet() && !r.Opts.IsSet() {
		f.Severity = lint.Info
	}
	f.Setting, f.Related = rankSettings(s, r.Memory, r.Opts)
	p.Report(f)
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

// checkTezShuffleService follows AMContainerHelpers, which names the service in every task's launch.
func checkTezShuffleService(p *lint.Pass) {
	m := p.Model
	named := m.Conf(capacity.HiveSession).Get("tez.am.shuffle.auxiliary-service.id")
	name := named.Text(shuffleServiceName(m))
	// Where MapReduce needs the same service, its own rule says so.
	if configuredRequest(p, capacity.KindTezAM) == nil || !named.Known() || p.Flagged(auxServicesKey) ||
		name == shuffleServiceName(m) && mapReduceOnYARN(m) {
		return
	}
	worker, found := workerWithout(m, func(c *capacity.Conf) bool {
		list, ok := auxServices(c)
		return !ok || !list.IsSet() || slices.Contains(list.Strings(), name)
	})
	if !found {
		return
	}
	list := worker.Get(auxServicesKey)
	f := lint.Finding{
		Setting: list, Related: []capacity.Setting{named}, Effect: capacity.StopsJob, Hadoop: "The auxService:" + name + " does not exist",
		Message: fmt.Sprintf("Tez uses the shuffle service %s, which %s does not list, so NodeManagers refuse its tasks", name, list.Key),
		Remedy:  "Add " + name + " to it in every worker's yarn-site.xml.",
	}
	if name == shuffleServiceName(m) {
		f.Changes = settingTo(list, capacity.YarnSite, strings.Join(append(list.Strings(), name), ","))
	}
	p.Report(f)
}
