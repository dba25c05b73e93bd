package capacity

import (
	"fmt"
	"slices"
	"strings"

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
func (m *Model) checkHighAvailability(c *Conf) {
	list := c.Get(haIDsKey)
	ids := slices.Compact(slices.Sorted(slices.Values(list.TrimmedStrings())))
	if !list.Known() || strings.Contains(list.Value, "${") {
		return
	}
	if len(list.TrimmedStrings()) < 2 {
		m.refuseHA(list, "high availability is on, but "+haIDsKey+" lists fewer than two ResourceManagers",
			"HA mode requires atleast two RMs", "List an ID for each, such as rm1,rm2, or switch high availability off.")
		return
	}
	for _, id := range ids {
		m.checkManagerAddresses(c, id)
	}
	if own := c.Get("yarn.resourcemanager.ha.id"); own.Exists() && own.Known() && !strings.Contains(own.Value, "${") && !slices.Contains(ids, own.Text("")) {
		m.refuseHA(own, fmt.Sprintf("this ResourceManager's ID is %q, which %s does not list", own.Text(""), haIDsKey),
			fmt.Sprintf("%s(%v) need to contain %s(%s)", haIDsKey, ids, own.Key, own.Text("")), "Write one of "+strings.Join(ids, ", ")+".")
	}
	if m.release.Has(release.HostnamePerManager) {
		m.checkElector(c)
	}
}

func (m *Model) checkManagerAddresses(c *Conf, id string) {
	keys := slices.Clone(managerAddressKeys[:5])
	if strings.EqualFold(c.Get("yarn.http.policy").Value, "HTTPS_ONLY") {
		keys[4] = managerAddressKeys[5]
	}
	host := c.Get(managerHostKey + "." + id)
	if id == "" || host.Exists() && m.release.Has(release.HostnamePerManager) {
		return
	}
	for _, key := range keys {
		address := c.Get(key + "." + id)
		if address.Exists() {
			continue
		}
		missing, either := address, address.Key
		if m.release.Has(release.HostnamePerManager) {
			missing, either = host, host.Key+" or "+address.Key
		}
		m.refuseHA(missing, fmt.Sprintf("the ResourceManager %q has no address: %s is not set", id, either),
			either+" needs to be set in an HA configuration.", "Set "+missing.Key+".")
		return
	}
}

func (m *Model) checkElector(c *Conf) {
	const failover = "yarn.resourcemanager.ha.automatic-failover."
	if !c.Get(failover+"enabled").Bool(true) || !c.Get(failover+"embedded").Bool(true) {
		return
	}
	if id := c.Get("yarn.resourcemanager.cluster-id"); !id.Exists() {
		m.refuseHA(id, "automatic failover is on, but "+id.Key+" is not set",
			"Configuration doesn't specify "+id.Key, "Give the cluster a name there, the same on every ResourceManager.")
	}
	if !c.Get("yarn.resourcemanager.ha.curator-leader-elector.enabled").Bool(false) {
		m.requireZooKeeper(c, c.Get(haEnabledKey), "automatic failover is on", "Embedded automatic failover is enabled, but "+quorumKey+" is not set")
	}
}

// checkStateStore is RMStateStoreFactory.getStore and the set-up of ZKRMStateStore.
func (m *Model) checkStateStore(c *Conf) {
	store := c.Get("yarn.resourcemanager.store.class")
	m.refuseFault(store, StopsStart)
	if _, ok := m.release.Key("hadoop.zk.address"); ok && c.Get("hadoop.zk.address").Exists() {
		return
	}
	if class := store.Text(""); strings.HasSuffix(class, ".ZKRMStateStore") && m.release.Has(release.ReleasesWithClass(class)) {
		m.requireZooKeeper(c, store, "state is kept in ZooKeeper", "")
	}
}

// requireZooKeeper finds the servers under either name, in the releases where one is an old name of the other.
func (m *Model) requireZooKeeper(c *Conf, cause Setting, why, hadoop string) {
	quorum := c.Get(quorumKey)
	// The place of hadoop.zk.address is core-site.xml, which we may not have been shown.
	if _, shared := m.release.Key("hadoop.zk.address"); quorum.Exists() || m.isRefused(quorumKey) || shared && m.Input.Files[CoreSite] == nil {
		return
	}
	m.refuse(Refusal{
		Code: ruleid.ZooKeeperAddressMissing, Effect: StopsStart, Setting: quorum, Related: []Setting{cause}, Hadoop: hadoop,
		Message: why + ", but " + quorumKey + " is not set", Remedy: "List the ZooKeeper servers there, as host:port,host:port.",
	})
}

func (m *Model) refuseHA(s Setting, message, hadoop, remedy string) {
	m.refuse(Refusal{
		Code: ruleid.HighAvailabilityIncomplete, Effect: StopsStart, Setting: s, Message: message, Hadoop: hadoop, Remedy: remedy,
		Related: []Setting{m.Conf(ResourceManager).Get(haEnabledKey)},
	})
}
