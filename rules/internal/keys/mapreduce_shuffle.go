package keys

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/spell"
	"caplint/lint"
	"caplint/rules/internal/check"
)

const AuxServicesKey = "yarn.nodemanager.aux-services"

// KnownWorkerConfs returns each configuration that some NodeManager runs with, once. It is empty if the input has none.
func KnownWorkerConfs(m *capacity.Model) []*capacity.Conf {
	var confs []*capacity.Conf
	for _, group := range m.NodeGroups {
		if group.Conf != nil && !slices.Contains(confs, group.Conf) {
			confs = append(confs, group.Conf)
		}
	}
	if len(confs) == 0 {
		confs = append(confs, m.Conf(capacity.NodeManager))
	}
	return slices.DeleteFunc(confs, func(c *capacity.Conf) bool {
		return c == m.Conf(capacity.NodeManager) && m.Input.Files[capacity.YarnSite] == nil && !c.Get(AuxServicesKey).IsSet()
	})
}

func WorkerWithout(m *capacity.Model, has func(*capacity.Conf) bool) (*capacity.Conf, bool) {
	for _, c := range KnownWorkerConfs(m) {
		if !has(c) {
			return c, true
		}
	}
	return nil, false
}

// AuxServices returns the list of a NodeManager's services, and false if it is unknown or comes from a manifest.
func AuxServices(worker *capacity.Conf) (capacity.Setting, bool) {
	list := worker.Get(AuxServicesKey)
	return list, list.Known() && !strings.Contains(list.Value, "${") &&
		!worker.Get(AuxServicesKey+".manifest.enabled").Bool(false)
}

func ShuffleServiceName(m *capacity.Model) string {
	if release.Named(m.Release).Has(release.AuxServiceNamesChecked) {
		return "mapreduce_shuffle"
	}
	return "mapreduce.shuffle"
}

// checkAuxServices is AuxServices.serviceInit, which splits the list at commas and trims nothing.
func checkAuxServices(p *lint.Pass) {
	for _, worker := range KnownWorkerConfs(p.Model) {
		list, ok := AuxServices(worker)
		if !ok || p.Flagged(list.Key) {
			continue
		}
		if f, bad := badServiceName(p.Model, list); bad {
			p.Report(f)
			continue
		}
		for _, name := range list.Strings() {
			class := worker.Get(AuxServicesKey + "." + name + ".class")
			if fault, faulty := p.Model.ValueFault(class); faulty {
				fault.Effect = capacity.StopsNode
				p.ReportRefusal(fault)
			} else if !class.Exists() {
				p.Report(lint.Finding{
					Setting: class, Related: []capacity.Setting{list}, Effect: capacity.StopsNode, Hadoop: "No class defined for " + name,
					Message: fmt.Sprintf("the auxiliary service %s has no class", check.Visible(name)),
					Remedy:  "Set " + class.Key + ", or take the service off the list.",
				})
			}
		}
	}
}

// badServiceName finds a name that the NodeManager refuses, or a typo of the shuffle service's that has no class of its own.
func badServiceName(m *capacity.Model, list capacity.Setting) (lint.Finding, bool) {
	names, shuffle := list.Strings(), ShuffleServiceName(m)
	corrected := slices.Clone(names)
	for i, name := range names {
		corrected[i] = jvm.Trim(name)
		if spell.Near(shuffle, name) {
			corrected[i] = shuffle
		}
	}
	corrected = slices.DeleteFunc(corrected, func(name string) bool { return name == "" })
	f := lint.Finding{Setting: list, Effect: capacity.StopsNode}
	for _, name := range names {
		switch {
		case release.Named(m.Release).Has(release.AuxServiceNamesChecked) && !isServiceName(name):
			f.Message = fmt.Sprintf("%q is not a valid name for an auxiliary service: only letters, digits and _ are, and spaces count",
				name)
			f.Hadoop = "The valid service name should only contain a-zA-Z0-9_"
		case name != shuffle && spell.Near(shuffle, name) && !m.Conf(capacity.NodeManager).Get(AuxServicesKey+"."+name+".class").Exists():
			f.Message, f.Hadoop = fmt.Sprintf("the auxiliary service %q has no class", name), "No class defined for "+name
		default:
			continue
		}
		f.Remedy = "Rename the service, here and in the key of its class."
		value := strings.Join(corrected, ",")
		if value != "" && !slices.ContainsFunc(corrected, func(name string) bool { return name != shuffle && !isServiceName(name) }) {
			f.Remedy, f.Changes = "Write "+value+".", []capacity.Change{{Setting: list, Value: value}}
		}
		return f, true
	}
	return f, false
}

func isServiceName(name string) bool {
	return name != "" && (name[0] < '0' || name[0] > '9') && !strings.ContainsFunc(name, func(r rune) bool {
		return r != '_' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	})
}

func checkShuffleService(p *lint.Pass) {
	m, shuffle := p.Model, ShuffleServiceName(p.Model)
	if p.Flagged(AuxServicesKey) || propertiesOf(p).isMisspelt(AuxServicesKey) {
		return
	}
	worker, found := WorkerWithout(m, func(c *capacity.Conf) bool {
		list, ok := AuxServices(c)
		return !ok || slices.Contains(list.Strings(), shuffle)
	})
	if !found {
		return
	}
	list := worker.Get(AuxServicesKey)
	f := lint.Finding{
		Setting: list, Related: []capacity.Setting{check.FrameworkOf(m)},
		Message: fmt.Sprintf("%s does not list %s, so NodeManagers with these files refuse to launch MapReduce tasks", list.Key, shuffle),
		Remedy:  "Add " + shuffle + " to it in every worker's yarn-site.xml.",
	}
	// Whoever has run a MapReduce job has set the list, so a cluster with Spark and no list is taken to run none.
	isForSpark := !list.IsSet() && m.Input.Files[capacity.SparkDefaults] != nil
	if IsClientConf(worker) || isForSpark {
		f.Severity = lint.Info
	}
	if worker == m.Conf(capacity.NodeManager) {
		f.Changes = []capacity.Change{{Setting: list, File: capacity.YarnSite, Value: strings.Join(append(list.Strings(), shuffle), ",")}}
	}
	p.Report(f)
}

func checkUnlistedAuxServices(p *lint.Pass) {
	s := propertiesOf(p)
	list, ok := AuxServices(p.Model.Conf(capacity.NodeManager))
	if !ok || p.Flagged(list.Key) {
		return
	}
	listed := map[string]bool{}
	for _, name := range list.Strings() {
		listed[name] = true
	}
	for _, prop := range s.known {
		name, isClass := strings.CutSuffix(strings.TrimPrefix(prop.Name, AuxServicesKey+"."), ".class")
		if prop.worker != nil || !isClass || !strings.HasPrefix(prop.Name, AuxServicesKey+".") || listed[name] || s.repeatsDefault(prop) {
			continue
		}
		f := prop.findingAtName()
		f.Message = fmt.Sprintf("%s does not list %s, so its class is never loaded", list.Key, name)
		f.Remedy, f.Related = "Add the service to the list, or remove its class.", []capacity.Setting{list}
		if shuffle := ShuffleServiceName(p.Model); listed[shuffle] && spell.Near(shuffle, name) {
			f.Remedy, f.Changes = "The service is called "+shuffle+", and its class is set by default. Remove this.", prop.removal()
		}
		p.Report(f)
	}
}
