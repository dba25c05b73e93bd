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

// checkTezShuffleService follows AMContainerHelpers, which names the service in every task's launch.
func checkTezShuffleService(p *lint.Pass) {
	m := p.Model
	named := m.Conf(capacity.HiveSession).Get("tez.am.shuffle.auxiliary-service.id")
	name := named.Text(keys.ShuffleServiceName(m))
	// Where MapReduce needs the same service, its own rule says so.
	if check.ConfiguredRequest(p, capacity.KindTezAM) == nil || !named.Known() || p.Flagged(keys.AuxServicesKey) ||
		name == keys.ShuffleServiceName(m) && check.MapReduceOnYARN(m) {
		return
	}
	worker, found := keys.WorkerWithout(m, func(c *capacity.Conf) bool {
		list, ok := keys.AuxServices(c)
		return !ok || !list.IsSet() || slices.Contains(list.Strings(), name)
	})
	if !found {
		return
	}
	list := worker.Get(keys.AuxServicesKey)
	f := lint.Finding{
		Setting: list, Related: []capacity.Setting{named}, Effect: capacity.StopsJob, Hadoop: "The auxService:" + name + " does not exist",
		Message: fmt.Sprintf("Tez uses the shuffle service %s, which %s does not list, so NodeManagers refuse its tasks", name, list.Key),
		Remedy:  "Add " + name + " to it in every worker's yarn-site.xml.",
	}
	if name == keys.ShuffleServiceName(m) {
		f.Changes = check.SettingTo(list, capacity.YarnSite, strings.Join(append(list.Strings(), name), ","))
	}
	p.Report(f)
}
