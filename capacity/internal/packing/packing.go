// Package packing counts the containers that fit on a node.
package packing

import (
	"fmt"
	"slices"

	"caplint/capacity/internal/admission"
	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/request"
	"caplint/capacity/internal/resource"
)

// A Packing is how one kind of request fills one node.
type Packing struct {
	Request   request.Request
	NodeGroup string
	Accepted  refusal.Verdict
	// Refusal says why the request is not accepted.
	Refusal *refusal.Refusal
	// Container is the size after rounding, and Unused what a full node has left.
	Container, Unused *resource.Resource
	PerNode           *int
	// LimitedBy is one of the Limit words, or "" if PerNode is unknown.
	LimitedBy string
	// SlotsPerTask is set on MRv1.
	SlotsPerTask *int
	// Steps show the arithmetic, a sentence each, citing file and line. They begin with the request's own.
	Steps []string
}

// Pack returns one Packing for each node group, given what the scheduler makes of the request.
// No queue's limits apply if q is nil.
func Pack(c *cluster.Cluster, r request.Request, ad admission.Result, q *queue.Queue) []Packing {
	packings := make([]Packing, len(c.NodeGroups))
	for i := range c.NodeGroups {
		p := &packings[i]
		*p = Packing{Request: r, NodeGroup: c.NodeGroups[i].Name, Accepted: ad.Accepted, Refusal: ad.Refusal,
			Container: ad.Container, Steps: slices.Clone(ad.Steps)}
		switch g := &c.NodeGroups[i]; {
		case ad.Accepted == refusal.No:
			Settle(p, 0, ad.LimitedBy, "Refused: "+ad.Refusal.Message+".")
		case !g.Registers:
			Settle(p, 0, limitedby.NodeRefused, "These nodes do not join the cluster.")
		case ad.Container != nil && g.Size != nil:
			packNode(c, p, g)
			if q != nil && p.PerNode != nil {
				limitToQueue(c, p, g, q)
			}
			if p.PerNode != nil {
				unused := resource.MaxEach(resource.Subtract(*g.Size, resource.Times(*p.Container, int64(*p.PerNode))), resource.Resource{})
				p.Unused = &unused
			}
		}
	}
	return packings
}

// Settle settles the count, and adds the step that says why.
func Settle(p *Packing, count int64, limitedBy, step string) {
	n := int(count)
	p.PerNode, p.LimitedBy, p.Steps = &n, limitedBy, append(p.Steps, step)
}

func packNode(c *cluster.Cluster, p *Packing, g *cluster.NodeGroup) {
	for _, name := range cluster.DiscoveredTypes(g) {
		if p.Container.Get(name) > 0 {
			return
		}
	}
	count, name, sum := c.PerNode(g, *p.Container)
	if name == "" {
		p.Steps = append(p.Steps, "The container has no size, so no node limits its count.")
		return
	}
	Settle(p, count, limitedby.Resource(name), "A node has "+sum+".")
}

// limitToQueue lowers the count where the queue cannot fill even one of these nodes.
func limitToQueue(c *cluster.Cluster, p *Packing, g *cluster.NodeGroup, q *queue.Queue) {
	i := c.PartitionIndex(g.Label)
	if !c.Partitions[i].Exclusive {
		return
	}
	if !q.CanAccess(g.Label) {
		Settle(p, 0, limitedby.Label, fmt.Sprintf("Queue %s may not use nodes labelled %s.", q.Path, g.Label))
		return
	}
	if maximum := q.Shares[i].Maximum; maximum != nil {
		if n := c.Calculator().HowMany(*maximum, *p.Container); n < int64(*p.PerNode) {
			Settle(p, n, limitedby.QueueMaximum,
				fmt.Sprintf("Queue %s may hold %s on all such nodes together, which is room for %d.", q.Path, maximum, n))
		}
	}
}
