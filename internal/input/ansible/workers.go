package ansible

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/input/ansible/inventory"
	"caplint/internal/input/ansible/rendered"
)

// A view is the directory that some hosts may have.
type view struct {
	rendered.Directory
	hosts []*inventory.Host
}

type hostSet map[*inventory.Host]bool

// hostRoles says which hosts run which daemon, as far as their groups' names tell.
type hostRoles struct {
	masters, workers hostSet
	workerGroups     []string
}

func findRoles(inv *inventory.Inventory, views []view) (roles hostRoles) {
	configured := hostSet{}
	for _, v := range views {
		for _, h := range v.hosts {
			configured[h] = configured[h] || v.Files[capacity.YarnSite] != nil || v.Files[capacity.MapredSite] != nil
		}
	}
	var masterGroups []string
	roles.masters, masterGroups = hostsNamed(inv, configured, []string{"resourcemanager", "rm", "jobtracker", "jt"}, []string{"master"})
	roles.workers, roles.workerGroups = hostsNamed(inv, configured,
		[]string{"nodemanager", "nm", "tasktracker", "tt"}, []string{"worker", "slave", "compute"}, []string{"datanode"})
	// Groups such as prod_workers and test_workers may be two clusters.
	if len(masterGroups) > 1 && len(roles.workerGroups) > 1 {
		roles.workers, roles.workerGroups = nil, nil
	}
	return roles
}

// hostsNamed returns the hosts of the groups that have a word of the first list that any has. All must get Hadoop's files.
func hostsNamed(inv *inventory.Inventory, configured hostSet, ranks ...[]string) (hosts hostSet, names []string) {
	for _, words := range ranks {
		groups := slices.DeleteFunc(slices.Clone(inv.Groups), func(g *inventory.Group) bool {
			isOthers := hasWord(g.Name, "spark", "hbase", "kafka", "k8s", "kube", "presto", "trino", "flink", "storm", "mesos", "hdfs") &&
				!hasWord(g.Name, "hadoop", "yarn")
			return !hasWord(g.Name, words...) || isOthers ||
				slices.ContainsFunc(g.Hosts, func(h *inventory.Host) bool { return !configured[h] })
		})
		slices.SortStableFunc(groups, func(a, b *inventory.Group) int { return len(b.Hosts) - len(a.Hosts) })
		hosts = hostSet{}
		for _, g := range groups {
			before := len(hosts)
			for _, h := range g.Hosts {
				hosts[h] = true
			}
			if len(hosts) > before {
				names = append(names, g.Name)
			}
		}
		if names != nil {
			break
		}
	}
	return hosts, names
}

// hasWord reports whether a name such as yarn_node-managers has one of the words. A short one must stand alone.
func hasWord(name string, words ...string) bool {
	parts := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune("_-./", r) })
	return slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains(parts, word) || len(word) > 3 && strings.Contains(strings.Join(parts, ""), word)
	})
}

// listedWorkers returns the number of hosts in the workers file, if all that have one agree, or else 0.
func listedWorkers(views []view) (count int) {
	for _, v := range views {
		if count > 0 && v.Workers > 0 && v.Workers != count {
			return 0
		}
		count = max(count, v.Workers)
	}
	return count
}

// nodes groups the workers by the settings of their size, and returns nil if they are all alike.
func (roles hostRoles) nodes(views []view) (nodes []capacity.Nodes) {
	sizes, viewsOf := map[*inventory.Host]string{}, map[*inventory.Host][]int{}
	var workers []*inventory.Host
	for i, v := range views {
		size := v.size()
		for _, h := range v.hosts {
			if roles.workers[h] && viewsOf[h] == nil {
				workers = append(workers, h)
			}
			sizes[h], viewsOf[h] = sizes[h]+size, append(viewsOf[h], i)
		}
	}
	index := map[string]int{}
	for _, h := range workers {
		if _, seen := index[sizes[h]]; !seen {
			var own []view
			for _, i := range viewsOf[h] {
				own = append(own, views[i])
			}
			index[sizes[h]], nodes = len(nodes), append(nodes, capacity.Nodes{Name: h.Name, Files: roles.merge(own)})
		}
		nodes[index[sizes[h]]].Count++
	}
	if len(nodes) < 2 {
		return nil
	}
	return nodes
}

// size lists the settings that decide what a worker offers.
func (v view) size() string {
	var settings strings.Builder
	for _, name := range [...]string{capacity.YarnSite, capacity.MapredSite, capacity.NodeResources} {
		if d := v.Files[name]; d != nil {
			for i := range d.Properties {
				p := &d.Properties[i]
				if strings.HasPrefix(p.Name, "yarn.nodemanager.resource") || strings.HasSuffix(p.Name, ".tasks.maximum") {
					fmt.Fprintf(&settings, "%q=%q ", p.Name, p.Value)
				}
			}
		}
	}
	return settings.String()
}
