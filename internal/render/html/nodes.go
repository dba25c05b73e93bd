package html

import (
	"fmt"

	"caplint/capacity"
	"caplint/internal/phrase"
	"caplint/internal/render/figure"
	"caplint/internal/render/view"
)

type pageGroup struct {
	Text     string
	Requests []pageRequest
	Table    pageTable
}

type pageRequest struct {
	Kind, Summary string
	Strips        []pageStrip
	Steps         []string
}

// A pageStrip draws one resource of a full node: Count containers that fill Used of it.
type pageStrip struct {
	Name, Used, Left string
	Count            int
}

// mostStripes is how many containers can still be told apart on a phone.
const mostStripes = 128

func newPageGroup(v view.Report, i int) pageGroup {
	group, packings := v.Model.NodeGroups[i], v.PackingsOn(i)
	out := pageGroup{Text: v.GroupText(group), Table: newPageTable(v.PackingTable(packings, v.SizeText))}
	for _, k := range packings {
		request := pageRequest{Kind: k.Request.Kind, Summary: "unknown", Steps: v.PackingSteps(k)}
		switch {
		case k.Accepted == capacity.No:
			request.Summary = "refused"
		case k.PerNode == nil:
		case group.Slots != nil:
			slots, each := group.Slots.Map, 1
			if k.Request.Kind == capacity.KindReduce {
				slots = group.Slots.Reduce
			}
			if k.SlotsPerTask != nil {
				each = max(*k.SlotsPerTask, 1)
			}
			request.Summary = figure.Plural(*k.PerNode, "task") + " per node"
			request.Strips = []pageStrip{strip("slots", *k.PerNode, int64(each), int64(slots), figure.Number[int64])}
		case group.Size != nil && k.Container != nil:
			request.Summary = fmt.Sprintf("%d per node, each %s", *k.PerNode, v.ReadableSize(k.Container))
			request.Strips = []pageStrip{strip("memory", *k.PerNode, k.Container.MemoryMB, group.Size.MemoryMB, phrase.Memory)}
			if v.Model.Allocation.Dominant {
				for _, name := range append([]string{capacity.VCoresType}, v.Model.Allocation.Types...) {
					if total := group.Size.Get(name); total > 0 {
						request.Strips = append(request.Strips, strip(name, *k.PerNode, k.Container.Get(name), total, figure.Number[int64]))
					}
				}
			}
		}
		out.Requests = append(out.Requests, request)
	}
	return out
}

func strip(name string, count int, each, total int64, text func(int64) string) pageStrip {
	used := int64(count) * each
	s := pageStrip{Name: name, Used: cssPercent(float64(used) / float64(total)), Left: "all used", Count: count}
	if used < total {
		s.Left = text(total-used) + " unused"
	}
	if count > mostStripes || count < 1 {
		s.Count = 1
	}
	return s
}
