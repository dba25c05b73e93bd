// Package schedulerinfo reads what a cluster's queues hold from the ResourceManager's reply.
package schedulerinfo

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"caplint/capacity"
	"caplint/internal/input/syntax"
	"caplint/xmlconf"
)

const maxResourceTypes = 100

// Parse reads a reply of /ws/v1/cluster/scheduler, in JSON or XML. It leaves out the leaves that hold and ask for nothing.
func Parse(source *xmlconf.Source) (*capacity.State, error) {
	root, err := parseReply(source)
	if err != nil {
		return nil, err
	}
	info := root.Get("scheduler").Get("schedulerInfo")
	switch {
	case info.Get("rootQueue") != nil:
		return nil, fmt.Errorf("%s: it is a Fair Scheduler's reply, and only the Capacity Scheduler's is modelled", source.Path)
	case info.Get("queues") == nil:
		return nil, fmt.Errorf("%s: it lists no queue; expected the Capacity Scheduler's reply to /ws/v1/cluster/scheduler", source.Path)
	}
	r := reader{State: capacity.State{Source: source.Path}}
	for _, share := range info.Get("capacities").All("queueCapacitiesByPartition") {
		if total := r.resource(share.Get("effectiveMaxResource")); share.TextOf("partitionName") == "" && total.MemoryMB > 0 {
			r.Total = &total
		}
	}
	r.queue(info, "root")
	if r.err != nil {
		return nil, fmt.Errorf("%s: %w", source.Path, r.err)
	}
	return &r.State, nil
}

func parseReply(source *xmlconf.Source) (*syntax.Node, error) {
	if strings.HasPrefix(strings.TrimSpace(source.Text), "<") {
		if strings.Count(source.Text, "<") > syntax.MaxValues {
			return nil, fmt.Errorf("%s: %w", source.Path, xmlconf.PastLimit(xmlconf.Span{}, syntax.MaxValues, "tags in a reply"))
		}
		root, err := syntax.ParseXML(source)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", source.Path, err)
		}
		return root, nil
	}
	roots, failure := syntax.ParseJSON(source)
	if failure != nil {
		return nil, fmt.Errorf("%s:%d: %w", source.Path, failure.Span.Position().Line, failure)
	}
	if len(roots) != 1 {
		return nil, fmt.Errorf("%s: it holds %d replies, not one", source.Path, len(roots))
	}
	return roots[0], nil
}

// A reader keeps the first fault that it meets, in the queue at path.
type reader struct {
	capacity.State
	path string
	err  error
}

func (r *reader) queue(q *syntax.Node, path string) {
	r.path = path
	if q.Get("numActiveApplications") != nil {
		r.leaf(q)
	}
	for _, child := range q.Get("queues").All("queue") {
		name := child.TextOf("queueName")
		r.queue(child, path+"."+name[strings.LastIndex(name, ".")+1:])
	}
}

func (r *reader) leaf(q *syntax.Node) {
	partitions := q.Get("resources").All("resourceUsagesByPartition")
	if len(partitions) == 0 && r.number(q, "numApplications") > 0 {
		r.fail("has no resourceUsagesByPartition, which replies have from Hadoop 2.8 on")
	}
	var leaves []capacity.LeafState
	for _, usage := range partitions {
		leaf := capacity.LeafState{Path: r.path, Partition: usage.TextOf("partitionName"),
			Reserved: r.resource(usage.Get("reserved")), Pending: r.resource(usage.Get("pending"))}
		if leaf.Partition == "" {
			// These two come from the queue's metrics, which cover the default partition alone.
			leaf.Containers, leaf.PendingContainers = int(r.number(q, "allocatedContainers")), int(r.number(q, "pendingContainers"))
		}
		if r.resource(usage.Get("used")).MemoryMB > 0 || leaf.Pending.MemoryMB > 0 {
			leaves = append(leaves, leaf)
		}
	}
	users := q.Get("users").All("user")
	if len(users) == 0 && r.resource(q.Get("resourcesUsed")).MemoryMB > 0 {
		r.fail("holds containers and lists no user")
	}
	for _, user := range users {
		r.user(user, leaves)
	}
	r.Leaves = append(r.Leaves, leaves...)
}

// user adds a user to each of a leaf's partitions. The reply counts applications over all of them,
// so they are dealt out as their ApplicationMasters' memory is, and those that wait go to the first that has requests.
func (r *reader) user(user *syntax.Node, leaves []capacity.LeafState) {
	states, amMB := make([]capacity.UserState, len(leaves)), int64(0)
	usages := user.Get("resources").All("resourceUsagesByPartition")
	for i, leaf := range leaves {
		states[i] = capacity.UserState{Name: user.TextOf("username"), Asks: user.TextOf("isActive") == "true"}
		if at := slices.IndexFunc(usages, func(u *syntax.Node) bool { return u.TextOf("partitionName") == leaf.Partition }); at >= 0 {
			states[i].Used, states[i].AMUsed = r.resource(usages[at].Get("used")), r.resource(usages[at].Get("amUsed"))
			amMB += states[i].AMUsed.MemoryMB
		}
	}
	active, waiting := r.number(user, "numActiveApplications"), r.number(user, "numPendingApplications")
	for i, state := range states {
		if mb := state.AMUsed.MemoryMB; mb > 0 {
			state.Active = int(float64(active)*float64(mb)/float64(amMB) + 0.5)
			active, amMB = active-int64(state.Active), amMB-mb
		}
		if leaves[i].Pending.MemoryMB > 0 {
			state.Waiting, waiting = int(waiting), 0
		}
		if state.Used.MemoryMB > 0 || state.Active+state.Waiting > 0 {
			leaves[i].Users = append(leaves[i].Users, state)
		}
	}
}

func (r *reader) resource(n *syntax.Node) capacity.Resource {
	amount := capacity.Resource{MemoryMB: r.number(n, "memory"), VCores: r.number(n, "vCores")}
	types := n.Get("resourceInformations").All("resourceInformation")
	if len(types) > maxResourceTypes {
		r.fail(fmt.Sprintf("has more than %d resource types", maxResourceTypes))
		return amount
	}
	for _, other := range types {
		if name := other.TextOf("name"); name != capacity.MemoryType && name != capacity.VCoresType && other.TextOf("value") != "0" {
			amount = amount.With(name, r.number(other, "value"))
		}
	}
	return amount
}

// number is 0 for a field that is absent or, as Hadoop's metrics can be, below 0.
func (r *reader) number(n *syntax.Node, key string) int64 {
	if n.Get(key) == nil {
		return 0
	}
	value, err := strconv.ParseInt(n.TextOf(key), 10, 48)
	if err != nil {
		r.fail(fmt.Sprintf("has a %s that is not a whole number", key))
		return 0
	}
	return max(value, 0)
}

func (r *reader) fail(fault string) {
	if r.err == nil {
		r.err = fmt.Errorf("queue %s %s", cmp.Or(r.path, "root"), fault)
	}
}
