package cluster

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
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
func (cb *Builder) sizeNodes(g *NodeGroup, nodes Nodes) {
	g.Sources = map[string]conf.Setting{}
	size, known := cb.typedNodeSize(g, nodes.Files)
	cb.discoverDevices(g, &size)
	for _, name := range slices.Sorted(maps.Keys(nodes.Size.Other)) {
		if !slices.Contains(cb.Allocation.Types, name) && !cb.TypesUnknown {
			cb.log.NoteOnce(fmt.Sprintf("%s is not listed in %s, so the scheduler does not see it on any node.", name, ResourceTypesKey))
		}
	}
	for _, name := range cb.AllTypes() {
		switch given := nodes.Size.Get(name); {
		case given != 0:
			size = size.With(name, given)
			delete(g.Sources, name)
			g.discovered = slices.DeleteFunc(g.discovered, func(d string) bool { return d == name })
		case size.Get(name) != 0:
		case name == resource.MemoryType:
			size.MemoryMB, known = cb.nodeAmount(g, name, nodeMemoryKey, 8192, known)
		case name == resource.VCoresType:
			size.VCores, known = cb.nodeAmount(g, name, nodeVCoresKey, 8, known)
		}
	}
	for _, name := range g.discovered {
		cb.log.NoteOnce(fmt.Sprintf("The NodeManagers find their own %s, so none is counted. Give the number with --nodes COUNT,%s=N.",
			name, name))
	}
	if known {
		g.Size = &size
	}
}

// nodeAmount reads a node's memory or vcores. It passes on known, or false if this amount is unknown.
func (cb *Builder) nodeAmount(g *NodeGroup, name, key string, fallback int64, known bool) (int64, bool) {
	s := g.Conf.Get(key)
	g.Sources[name] = s
	amount, ok := cb.log.Long(s, fallback, refusal.StopsNode)
	switch {
	case !ok:
	case amount != -1 || !cb.Has(release.DetectsHardware):
	case g.Conf.Get(nodeDetectKey).Bool(false):
		cb.log.NoteOnce(
			"The NodeManagers measure their own hardware, so their size is unknown. Give it with --nodes COUNT,memory=SIZE,vcores=N.")
		ok = false
	default:
		amount = fallback
	}
	return amount, ok && known
}

// typedNodeSize reads yarn.nodemanager.resource-type.NAME (ResourceUtils.getNodeResourceInformation).
func (cb *Builder) typedNodeSize(g *NodeGroup, own conf.Files) (size resource.Resource, known bool) {
	known = true
	amounts := g.Conf.WithPrefix(nodeTypesPrefix)
	if len(amounts) == 0 || !cb.Has(release.ResourceTypes) {
		return size, known
	}
	// A worker's directory that lists no types is taken to share the master's list.
	list := cb.typesConf.Get(ResourceTypesKey)
	if len(own) > 0 {
		if s := cb.ResourceUtilsConf(own).Get(ResourceTypesKey); s.Exists() {
			list = s
		}
	}
	listed := cb.listedTypes(list)
	for _, s := range amounts {
		name := strings.TrimPrefix(s.Key, nodeTypesPrefix)
		mandatory := name == resource.MemoryType || name == resource.VCoresType
		switch {
		case !cb.log.Readable(s, refusal.StopsNode) || !list.Known():
			known = false
		case name == "memory" || mandatory && cb.Has(release.ReservesResourceNames):
			cb.refuseNodes(g, refusal.Refusal{Code: ruleid.ResourceTypeInvalid, Setting: s,
				Message: fmt.Sprintf("%s is built in, and may not be set as a node's resource type", name),
				Hadoop:  fmt.Sprintf("Attempt to re-define mandatory resource '%s'.", name),
				Remedy:  fmt.Sprintf("Use %s and %s.", nodeMemoryKey, nodeVCoresKey)})
		case !mandatory && !slices.Contains(listed, name):
			if !cb.TypesUnknown {
				cb.refuseNodes(g, UnlistedTypeRefusal(s, list, name, refusal.StopsNode))
			}
		default:
			amount, err := cb.nodeQuantity(s.Value, name)
			if err != nil {
				cb.refuseNodes(g, refusal.OfQuantity(s, refusal.StopsNode, err, fmt.Sprintf("For input string: %q", s.Value)))
			} else if mandatory || slices.Contains(cb.Allocation.Types, name) {
				size, g.Sources[name] = size.With(name, amount), s
			}
		}
	}
	return size, known
}

// nodeQuantity differs from a request's: a bare number has no unit, and no space may come before a unit.
func (cb *Builder) nodeQuantity(text, name string) (int64, error) {
	amount, unit, err := resource.SplitQuantity(strings.ReplaceAll(strings.TrimPrefix(text, "+"), " ", "_"))
	if err != nil {
		return 0, err
	}
	return resource.ConvertUnits(amount, unit, cb.Unit(name))
}

// discoverDevices mirrors the GPU and FPGA plug-ins, which overwrite the configured amount with the devices that they may use.
func (cb *Builder) discoverDevices(g *NodeGroup, size *resource.Resource) {
	if !cb.Has(release.KnowsGPUs) {
		return
	}
	for _, name := range g.Conf.Get(nodePlugInsKey).TrimmedStrings() {
		if name != GPUType && name != FPGAType || !slices.Contains(cb.Allocation.Types, name) {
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

// refuseNodes keeps a group out of the cluster. Groups that share a mistake share its refusal.
func (cb *Builder) refuseNodes(g *NodeGroup, r refusal.Refusal) {
	g.Registers, r.Effect = false, refusal.StopsNode
	if !slices.ContainsFunc(cb.log.Refusals, func(o refusal.Refusal) bool {
		return o.Code == r.Code && o.Message == r.Message && o.Setting.Key == r.Setting.Key && o.Setting.Property == r.Setting.Property
	}) {
		cb.log.Refuse(r)
	}
}

// admitNodes mirrors ResourceTrackerService.registerNodeManager, which reads the minimum for itself, whatever the calculator.
func (cb *Builder) admitNodes(g *NodeGroup) {
	if g.Size == nil || !g.Registers || cb.Allocation.Minimum == nil {
		return
	}
	for _, k := range mandatoryBounds() {
		minimum := cb.OwnConf(conf.ResourceManager).Get(k.key("minimum"))
		least, err := minimum.Long(k.minimum)
		has := g.Size.Get(k.name)
		if err != nil || has >= least {
			continue
		}
		r := refusal.Refusal{
			Code: ruleid.NodeBelowMinimum,
			Message: fmt.Sprintf("a node has %s (%s), less than the minimum allocation of %s (%s)",
				resource.AmountText(k.name, has), SizeSource(g, k.name), resource.AmountText(k.name, least), minimum.Where()),
			Hadoop:  "NodeManager doesn't satisfy minimum allocations, Sending SHUTDOWN signal to the NodeManager.",
			Remedy:  fmt.Sprintf("Give each node at least %s, or lower %s.", resource.AmountText(k.name, least), minimum.Key),
			Setting: minimum,
		}
		if s, configured := g.Sources[k.name]; configured && s.IsSet() {
			r.Setting, r.Related = s, []conf.Setting{minimum}
		} else if configured {
			r.Related = []conf.Setting{s}
		} else {
			cb.log.NoteOnce(describedTooSmall(r.Message, k.name, has))
		}
		cb.refuseNodes(g, r)
	}
}

// describedTooSmall tells every command's reader why nodes that a flag describes are missing.
func describedTooSmall(why, name string, amount int64) string {
	note := "Nodes do not join: " + why + "."
	if name == resource.MemoryType {
		note += fmt.Sprintf(" A size with no unit is in MB: for gigabytes write memory=%dg.", amount)
	}
	return note
}

// SizeSource says where the group's amount of a resource type comes from.
func SizeSource(g *NodeGroup, name string) string {
	if s, configured := g.Sources[name]; configured {
		return s.Where()
	}
	if g.Size != nil && g.Size.Get(name) == 0 {
		return "default"
	}
	return "--nodes"
}

// PerNode divides a node by a container. It returns the count, the type that binds it, and the arithmetic.
func (c *Cluster) PerNode(g *NodeGroup, container resource.Resource) (count int64, binding, sum string) {
	count = math.MaxInt32
	var terms []string
	for _, name := range c.Calculator().Counted() {
		has, needs := g.Size.Get(name), container.Get(name)
		least := c.Allocation.Minimum.Get(name)
		switch {
		case c.SchedulerKind == SchedulerCapacity && has < least:
			return 0, name,
				fmt.Sprintf("%s (%s), less than the minimum allocation of %d", resource.AmountText(name, has), SizeSource(g, name), least)
		case needs <= 0:
			continue
		}
		n := has / needs
		term := fmt.Sprintf("%s (%s) / %d = %d", resource.AmountText(name, has), SizeSource(g, name), needs, n)
		if c.SchedulerKind == SchedulerCapacity && WhileMinimumLeft(has, needs, least) < n {
			n = WhileMinimumLeft(has, needs, least)
			term += fmt.Sprintf(", but %d before it has less than the minimum allocation of %d left", n, least)
		}
		terms = append(terms, term)
		if n < count {
			count, binding = n, name
		}
	}
	return count, binding, strings.Join(terms, "; ")
}

// WhileMinimumLeft counts the containers that a node takes before it is passed over. That is fewer than
// fit only if a container is below the minimum allocation, where the largest node has capped it.
// The node must have the minimum to begin with.
func WhileMinimumLeft(has, needs, least int64) int64 {
	return (has-least)/needs + 1
}
