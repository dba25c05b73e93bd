package view

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/phrase"
	"caplint/internal/recommend"
	"caplint/internal/render/figure"
	"caplint/internal/render/printer"
	"caplint/lint"
)

// Containers is the answer of caplint containers.
type Containers struct {
	Subject
	// Packings has, for each request in turn, one packing for each of the model's node groups.
	Packings []capacity.Packing
	// Step is the smallest change that helps the first request, or nil.
	Step *recommend.Step
}

func (v Containers) Prose(p *printer.Printer) {
	if p.Style.Explain {
		printOpening(p, v.Subject)
		v.printVerdict(p)
		v.printArithmetic(p)
		printNotes(p, v.Model.Notes)
		return
	}
	blocks := []printer.Block{
		{Write: func(p *printer.Printer) { printOpening(p, v.Subject) }},
		{Write: v.printVerdict},
		{Write: v.printTable},
	}
	p.Screen("--explain shows exact megabytes and the arithmetic.", append(blocks, noteBlocks(v.Model.Notes)...)...)
}

// printVerdict speaks of the first request that is refused, or else of the first request.
func (v Containers) printVerdict(p *printer.Printer) {
	if len(v.Packings) == 0 {
		return
	}
	if i := slices.IndexFunc(v.Packings, func(k capacity.Packing) bool { return k.Refusal != nil }); i >= 0 {
		refusal := v.Masked(lint.FromRefusal(*v.Packings[i].Refusal))
		p.Paragraph(printer.Bad, "Refused: %s.", refusal.Message)
		p.Labelled(printer.Accent, "Try", refusal.Remedy)
		return
	}
	group := v.mainGroup()
	k, g := v.Packings[group], v.Model.NodeGroups[group]
	if k.PerNode == nil {
		p.Paragraph(printer.Caution, "How many %ss fit on a node is unknown.", v.taskNoun(k.Request))
		if g.Size == nil && g.Slots == nil {
			p.Labelled(printer.Normal, "Why", v.GroupText(g))
		} else if unread := v.Model.Unread(); len(unread) > 0 {
			p.Labelled(printer.Normal, "Why", phrase.Some(unread, 2)+".")
		}
		return
	}
	tone, verdict := v.verdict()
	p.Paragraph(tone, "%s", verdict)
	p.Labelled(printer.Normal, "Limit", v.reason(k, g))
	p.Labelled(printer.Accent, "Try", v.stepText(k, g))
}

// mainGroup is the node group that the sentences are about: that of the advice, or else the largest that holds any container.
func (v Containers) mainGroup() int {
	if v.Step != nil {
		return v.Step.Group
	}
	groups := recommend.LargestGroups(v.Model)
	holding := slices.IndexFunc(groups, func(i int) bool { return v.Packings[i].PerNode != nil && *v.Packings[i].PerNode > 0 })
	return groups[max(holding, 0)]
}

// taskNoun gives "map task", "Spark executor" or "container".
func (v Containers) taskNoun(r capacity.Request) string {
	_, noun, _ := strings.Cut(r.Subject(), " ")
	return noun
}

// verdict gives the range of the first request's counts, and names the groups that hold none.
func (v Containers) verdict() (printer.Tone, string) {
	var counts []int
	var empty []string
	for i, g := range v.Model.NodeGroups {
		switch n := v.Packings[i].PerNode; {
		case n == nil:
		case *n == 0:
			empty = append(empty, g.Name)
		default:
			counts = append(counts, *n)
		}
	}
	noun := v.taskNoun(v.Packings[0].Request)
	if len(counts) == 0 {
		return printer.Bad, "No node holds a " + noun + "."
	}
	text := figure.Plural(slices.Max(counts), noun)
	if least := slices.Min(counts); least < slices.Max(counts) {
		text = fmt.Sprintf("%d to %s", least, text)
	}
	if len(empty) > 0 {
		return printer.Good, fmt.Sprintf("A node holds %s at once, but for those of %s, which hold none.", text, phrase.Some(empty, 2))
	}
	return printer.Good, "A node holds " + text + " at once" + v.totalText() + "."
}

// totalText sums the first request's counts over the default partition, if it has several nodes and they decide that sum.
func (v Containers) totalText() string {
	nodes, total, which := 0, 0, "nodes"
	for i, g := range v.Model.NodeGroups {
		switch k := v.Packings[i]; {
		case g.Label != "":
			which = "unlabelled nodes"
		case g.Count == 0 || k.PerNode == nil || k.LimitedBy == capacity.LimitQueueMaximum:
			return ""
		default:
			nodes, total = nodes+g.Count, total+g.Count*(*k.PerNode)
		}
	}
	if nodes < 2 {
		return ""
	}
	return fmt.Sprintf(", and the %d %s have room for %d", nodes, which, total)
}

// nodeNoun gives "a node", or "a node of gen1" where there are other groups.
func (v Containers) nodeNoun(g capacity.NodeGroup) string {
	if len(v.Model.NodeGroups) > 1 {
		return "a node of " + g.Name
	}
	return "a node"
}

// reason says what runs out on a node. Where that is no resource, the packing's last step says it.
func (v Containers) reason(k capacity.Packing, g capacity.NodeGroup) string {
	if g.Slots != nil && k.LimitedBy == capacity.LimitSlots && k.SlotsPerTask != nil && k.Request.Kind != capacity.KindCustom {
		return fmt.Sprintf("Slots: %s has %s, and each task takes %d.", v.nodeNoun(g),
			figure.Plural(g.Slots.Of(k.Request.Kind), k.Request.Kind+" slot"), *k.SlotsPerTask)
	}
	name := v.scarceType(k)
	if name == "" || g.Size == nil {
		steps := v.PackingSteps(k)
		return strings.Join(steps[max(len(steps)-1, 0):], "")
	}
	text := fmt.Sprintf("%s has %s, and each %s takes %s", v.nodeNoun(g), amountText(name, g.Size.Get(name)),
		v.taskNoun(k.Request), amountText(name, k.Container.Get(name)))
	if asked := k.Request.Size.Get(name); asked != k.Container.Get(name) {
		rounded := amountText(name, asked)
		if rounded == amountText(name, k.Container.Get(name)) {
			rounded = figure.Number(asked) + " MB"
		}
		text += ", rounded up from " + rounded
	}
	switch {
	case name != capacity.MemoryType:
		return fmt.Sprintf("%s: %s. That leaves %s idle.", capitalized(typeTitle(name)), text, phrase.Memory(k.Unused.MemoryMB))
	case !v.Model.Allocation.Dominant && g.Size.VCores > 0 && int64(*k.PerNode)*k.Request.Size.VCores > g.Size.VCores:
		text += ". The scheduler does not count its " + amountText(capacity.VCoresType, g.Size.VCores)
	}
	return "Memory: " + text + "."
}

// scarceType returns the resource type of which a full node has too little left, or "" if something else limits the count.
func (v Containers) scarceType(k capacity.Packing) string {
	switch {
	case k.Unused == nil || v.IsMRv1():
	case k.LimitedBy == capacity.LimitMemory:
		return capacity.MemoryType
	case k.LimitedBy == capacity.LimitVCores:
		return capacity.VCoresType
	case k.LimitedBy == capacity.LimitOtherResource:
		for _, name := range v.Model.Allocation.Types {
			if k.Unused.Get(name) < k.Container.Get(name) {
				return name
			}
		}
	}
	return ""
}

func (v Containers) stepText(k capacity.Packing, g capacity.NodeGroup) string {
	var change string
	switch s := v.Step; {
	case s == nil:
		return ""
	case s.Setting != nil:
		change = fmt.Sprintf("%s=%s", s.Setting.Key, s.Setting.Value)
	case s.RequestMB > 0:
		change = "Asking for " + figure.Memory(s.RequestMB)
	case s.RequestVCores > 0:
		change = "Asking for " + amountText(capacity.VCoresType, s.RequestVCores)
	default:
		change = fmt.Sprintf("yarn.nodemanager.resource.cpu-vcores=%d, if the processors can bear it,", s.NodeVCores)
	}
	return fmt.Sprintf("%s would put %d on %s, up from %d.", change, v.Step.PerNode, v.nodeNoun(g), *k.PerNode)
}
