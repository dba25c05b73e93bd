package capacity

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"caplint/internal/release"
	"caplint/internal/ruleid"
)

const (
	nodeMemoryKey   = "yarn.nodemanager.resource.memory-mb"
	nodeVCoresKey   = "yarn.nodemanager.resource.cpu-vcores"
	nodeDetectKey   = "yarn.nodemanager.resource.detect-hardware-capabilities"
	nodeTypesPrefix = "yarn.nodemanager.resource-type."
	nodePlugInsKey  = "yarn.nodemanager.resource-plugins"
)

// sizeNodes mirrors NodeManagerHardwareUtils.getNodeResources.
func (m *Model) sizeNodes(g *NodeGroup, nodes Nodes) {
	g.Sources = map[string]Setting{}
	size, known := m.typedNodeSize(g, nodes.Files)
	m.discoverDevices(g, &size)
	for _, name := range slices.Sorted(maps.Keys(nodes.Size.Other)) {
		if !slices.Contains(m.Allocation.Types, name) && !m.Allocation.typesUnknown {
			m.noteOnce(fmt.Sprintf("%s is not listed in %s, so the scheduler does not see it on any node.", name, resourceTypesKey))
		}
	}
	for _, name := range m.Allocation.allTypes() {
		switch given := nodes.Size.Get(name); {
		case given != 0:
			size = size.With(name, given)
			delete(g.Sources, name)
			g.discovered = slices.DeleteFunc(g.discovered, func(d string) bool { return d == name })
		case size.Get(name) != 0:
		case name == MemoryType:
			size.MemoryMB, known = m.nodeAmount(g, name, nodeMemoryKey, 8192, known)
		case name == VCoresType:
			size.VCores, known = m.nodeAmount(g, name, nodeVCoresKey, 8, known)
		}
	}
	for _, name := range g.discovered {
		m.noteOnce(fmt.Sprintf("The NodeManagers find their own %s, so none is counted. Give the number with --nodes COUNT,%s=N.", name, name))
	}
	if known {
		g.Size = &size
	}
}

// nodeAmount reads a node's memory or vcores. It passes on known, or false if this amount is unknown.
func (m *Model) nodeAmount(g *NodeGroup, name, key string, fallback int64, known bool) (int64, bool) {
	s := g.Conf.Get(key)
	g.Sources[name] = s
	amount, ok := m.readLong(s, fallback, StopsNode)
	switch {
	case !ok:
	case amount != -1 || !m.release.Has(release.DetectsHardware):
	case g.Conf.Get(nodeDetectKey).Bool(false):
		m.noteOnce("The NodeManagers measure their own hardware, so their size is unknown. Give it with --nodes COUNT,memory=SIZE,vcores=N.")
		ok = false
	default:
		amount = fallback
	}
	return amount, ok && known
}

// typedNodeSize reads yarn.nodemanager.resource-type.NAME (ResourceUtils.getNodeResourceInformation).
func (m *Model) typedNodeSize(g *NodeGroup, own Files) (size Resource, known bool) {
	known = true
	amounts := g.Conf.WithPrefix(nodeTypesPrefix)
	if len(amounts) == 0 || !m.release.Has(release.ResourceTypes) {
		return size, known
	}
	// A worker's directory that lists no types is taken to share the master's list.
	list := m.Allocation.typesConf.Get(resourceTypesKey)
	if len(own) > 0 {
		if s := m.resourceUtilsConf(own).Get(resourceTypesKey); s.Exists() {
			list = s
		}
	}
	listed := m.listedTypes(list)
	for _, s := range amounts {
		name := strings.TrimPrefix(s.Key, nodeTypesPrefix)
		mandatory := name == MemoryType || name == VCoresType
		switch {
		case !m.readable(s, StopsNode) || !list.Known():
			known = false
		case name == "memory" || mandatory && m.release.Has(release.ReservesResourceNames):
			m.refuseNodes(g, Refusal{Code: ruleid.ResourceTypeInvalid, Setting: s,
				Message: fmt.Sprintf("%s is built in, and may not be set as a node's resource type", name),
				Hadoop:  fmt.Sprintf("Attempt to re-define mandatory resource '%s'.", name),
				Remedy:  fmt.Sprintf("Use %s and %s.", nodeMemoryKey, nodeVCoresKey)})
		case !mandatory && !slices.Contains(listed, name):
			if !m.Allocation.typesUnknown {
				m.refuseNodes(g, unlistedTypeRefusal(s, list, name, StopsNode))
			}
		default:
			amount, err := m.nodeQuantity(s.Value, name)
			if err != nil {
				m.refuseNodes(g, quantityRefusal(s, StopsNode, err, fmt.Sprintf("For input string: %q", s.Value)))
			} else if mandatory || slices.Contains(m.Allocation.Types, name) {
				size, g.Sources[name] = size.With(name, amount), s
			}
		}
	}
	return size, known
}

// nodeQuantity differs from a request's: a bare number has no unit, and no space may come before a unit.
func (m *Model) nodeQuantity(text, name string) (int64, error) {
	amount, unit, err := splitQuantity(strings.ReplaceAll(strings.TrimPrefix(text, "+"), " ", "_"))
	if err != nil {
		return 0, err
	}
	return convertUnits(amount, unit, m.Allocation.unit(name))
}

// discoverDevices mirrors the GPU and FPGA plug-ins, which overwrite the configured amount with the devices that they may use.
func (m *Model) discoverDevices(g *NodeGroup, size *Resource) {
	if !m.release.Has(release.KnowsGPUs) {
		return
	}
	for _, name := range g.Conf.Get(nodePlugInsKey).TrimmedStrings() {
		if name != gpuType && name != fpgaType || !slices.Contains(m.Allocation.Types, name) {
			continue
		}
		device := strings.TrimPrefix(name, "yarn.io/")
		s := g.Conf.Get(fmt.Sprintf("%s.%s.allowed-%s-devices", nodePlugInsKey, device, device))
		if !s.Known() || strings.EqualFold(s.Text("auto"), "auto") {
			if size.Get(name) == 0 {
				g.discovered = append(g.discovered, name)
			}
			continue
		}
		*size, g.Sources[name] = size.With(name, int64(len(s.TrimmedStrings()))), s
	}
}

func unlistedTypeRefusal(s, list Setting, name string, effect Effect) Refusal {
	return Refusal{
		Code:    ruleid.ResourceTypeUnlisted,
		Effect:  effect,
		Message: fmt.Sprintf("%s is not a resource type that %s lists", name, resourceTypesKey),
		Hadoop:  fmt.Sprintf("ResourceNotFoundException: Unknown resource '%s'", name),
		Remedy:  fmt.Sprintf("Mend the name, or add it to %s in %s.", resourceTypesKey, ResourceTypes),
		Setting: s,
		Related: []Setting{list},
	}
}

// refuseNodes keeps a group out of the cluster. Groups that share a mistake share its refusal.
func (m *Model) refuseNodes(g *NodeGroup, r Refusal) {
	g.Registers, r.Effect = false, StopsNode
	if !slices.ContainsFunc(m.Refusals, func(o Refusal) bool {
		return o.Code == r.Code && o.Message == r.Message && o.Setting.Key == r.Setting.Key && o.Setting.Property == r.Setting.Property
	}) {
		m.refuse(r)
	}
}

// admitNodes mirrors ResourceTrackerService.registerNodeManager, which reads the minimum for itself, whatever the calculator.
func (m *Model) admitNodes(g *NodeGroup) {
	if g.Size == nil || !g.Registers || m.Allocation.Minimum == nil {
		return
	}
	for _, k := range mandatoryBounds() {
		minimum := m.ownConf(ResourceManager).Get(k.key("minimum"))
		least, err := minimum.Long(k.minimum)
		has := g.Size.Get(k.name)
		if err != nil || has >= least {
			continue
		}
		r := Refusal{
			Code: ruleid.NodeBelowMinimum,
			Message: fmt.Sprintf("a node has %s (%s), less than the minimum allocation of %s (%s)",
				amountText(k.name, has), g.source(k.name), amountText(k.name, least), minimum.Where()),
			Hadoop:  "NodeManager doesn't satisfy minimum allocations, Sending SHUTDOWN signal to the NodeManager.",
			Remedy:  fmt.Sprintf("Give each node at least %s, or lower %s.", amountText(k.name, least), minimum.Key),
			Setting: minimum,
		}
		if s, configured := g.Sources[k.name]; configured && s.IsSet() {
			r.Setting, r.Related = s, []Setting{minimum}
		} else if configured {
			r.Related = []Setting{s}
		}
		m.refuseNodes(g, r)
	}
}

// source says where the group's amount of a resource type comes from.
func (g *NodeGroup) source(name string) string {
	if s, configured := g.Sources[name]; configured {
		return s.Where()
	}
	if g.Size != nil && g.Size.Get(name) == 0 {
		return "default"
	}
	return "--nodes"
}
