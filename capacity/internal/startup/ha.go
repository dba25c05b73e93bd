package startup

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

const (
	haEnabledKey = "yarn.resourcemanager.ha.enabled"
	haIDsKey     = "yarn.resourcemanager.ha.rm-ids"
	quorumKey    = "yarn.resourcemanager.zk-address"
)

// managerAddressKeys are those that each ResourceManager has its own value of. The last two serve HTTP and HTTPS.
var managerAddressKeys = [...]string{
	"yarn.resourcemanager.address", "yarn.resourcemanager.scheduler.address", "yarn.resourcemanager.admin.address",
	"yarn.resourcemanager.resource-tracker.address", "yarn.resourcemanager.webapp.address", "yarn.resourcemanager.webapp.https.address",
}

// checkHighAvailability is HAUtil.verifyAndSetConfiguration and the elector's set-up, as far as they hold on every machine.
func (ch *checker) checkHighAvailability(c *conf.Conf) {
	list := c.Get(haIDsKey)
	ids := slices.Compact(slices.Sorted(slices.Values(list.TrimmedStrings())))
	if !list.Known() || strings.Contains(list.Value, "${") {
		ch.log.Readable(list, refusal.StopsStart)
		return
	}
	if len(list.TrimmedStrings()) < 2 {
		ch.refuseHA(list, "high availability is on, but "+haIDsKey+" lists fewer than two ResourceManagers",
			"HA mode requires atleast two RMs", "List an ID for each, such as rm1,rm2, or switch high availability off.")
		return
	}
	for _, id := range ids {
		ch.checkManagerAddresses(c, id)
	}
	if own := c.Get("yarn.resourcemanager.ha.id"); own.Exists() && own.Known() &&
		!strings.Contains(own.Value, "${") && !slices.Contains(ids, own.Text("")) {
		ch.refuseHA(own, fmt.Sprintf("this ResourceManager's ID is %q, which %s does not list", own.Text(""), haIDsKey),
			fmt.Sprintf("%s(%v) need to contain %s(%s)", haIDsKey, ids, own.Key, own.Text("")), "Write one of "+strings.Join(ids, ", ")+".")
	}
	if ch.Has(release.HostnamePerManager) {
		ch.checkElector(c)
	}
}

func (ch *checker) checkManagerAddresses(c *conf.Conf, id string) {
	keys := slices.Clone(managerAddressKeys[:5])
	if strings.EqualFold(c.Get("yarn.http.policy").Value, "HTTPS_ONLY") {
		keys[4] = managerAddressKeys[5]
	}
	host := c.Get(managerHostKey + "." + id)
	if id == "" || host.Exists() && ch.Has(release.HostnamePerManager) {
		return
	}
	for _, key := range keys {
		address := c.Get(key + "." + id)
		if address.Exists() {
			continue
		}
		missing, either := address, address.Key
		if ch.Has(release.HostnamePerManager) {
			missing, either = host, host.Key+" or "+address.Key
		}
		ch.refuseHA(missing, fmt.Sprintf("the ResourceManager %q has no address: %s is not set", id, either),
			either+" needs to be set in an HA configuration.", "Set "+missing.Key+".")
		return
	}
}

func (ch *checker) checkElector(c *conf.Conf) {
	const failover = "yarn.resourcemanager.ha.automatic-failover."
	if !c.Get(failover+"enabled").Bool(true) || !c.Get(failover+"embedded").Bool(true) {
		return
	}
	if id := c.Get("yarn.resourcemanager.cluster-id"); !id.Exists() {
		ch.refuseHA(id, "automatic failover is on, but "+id.Key+" is not set",
			"Configuration doesn't specify "+id.Key, "Give the cluster a name there, the same on every ResourceManager.")
	}
	if !c.Get("yarn.resourcemanager.ha.curator-leader-elector.enabled").Bool(false) {
		ch.requireZooKeeper(c, c.Get(haEnabledKey), "automatic failover is on",
			"Embedded automatic failover is enabled, but "+quorumKey+" is not set")
	}
}

// checkStateStore is RMStateStoreFactory.getStore and the set-up of ZKRMStateStore.
func (ch *checker) checkStateStore(c *conf.Conf) {
	store := c.Get("yarn.resourcemanager.store.class")
	ch.refuseFault(store, refusal.StopsStart)
	if _, ok := ch.Release.Key("hadoop.zk.address"); ok && c.Get("hadoop.zk.address").Exists() {
		return
	}
	if class := store.Text(""); strings.HasSuffix(class, ".ZKRMStateStore") && ch.Has(release.ReleasesWithClass(class)) {
		ch.requireZooKeeper(c, store, "state is kept in ZooKeeper", "")
	}
}

// requireZooKeeper finds the servers under either name, in the releases where one is an old name of the other.
func (ch *checker) requireZooKeeper(c *conf.Conf, cause conf.Setting, why, hadoop string) {
	quorum := c.Get(quorumKey)
	// The place of hadoop.zk.address is core-site.xml, which we may not have been shown.
	if _, shared := ch.Release.Key("hadoop.zk.address"); quorum.Exists() ||
		ch.log.IsRefused(quorumKey) || shared && ch.Input.Files[conf.CoreSite] == nil {
		return
	}
	ch.log.Refuse(refusal.Refusal{
		Code: ruleid.ZooKeeperAddressMissing, Effect: refusal.StopsStart, Setting: quorum, Related: []conf.Setting{cause}, Hadoop: hadoop,
		Message: why + ", but " + quorumKey + " is not set", Remedy: "List the ZooKeeper servers there, as host:port,host:port.",
	})
}

func (ch *checker) refuseHA(s conf.Setting, message, hadoop, remedy string) {
	ch.log.Refuse(refusal.Refusal{
		Code: ruleid.HighAvailabilityIncomplete, Effect: refusal.StopsStart, Setting: s, Message: message, Hadoop: hadoop, Remedy: remedy,
		Related: []conf.Setting{ch.Conf(conf.ResourceManager).Get(haEnabledKey)},
	})
}
