package convert

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"caplint/capacity"
	"caplint/internal/release"
	"caplint/xmlconf"
)

// A queue is one of the new tree's.
type queue struct {
	// fair is nil for the queue that holds what no other is guaranteed.
	fair       *capacity.Queue
	name, path string
	parent     *queue
	children   []*queue
	// creates is set on a parent whose children are made as jobs arrive.
	creates bool
	// guaranteed is in MB. maximum is the least of the queue's own and its ancestors'.
	guaranteed float64
	maximum    capacity.Resource
	pairs      []xmlconf.Pair
}

func (q *queue) key(suffix string) string { return capacity.SchedulerPrefix + q.path + "." + suffix }

func (q *queue) set(suffix string, value any) {
	q.pairs = append(q.pairs, xmlconf.Pair{Name: q.key(suffix), Value: fmt.Sprint(value)})
}

// takesJobs reports whether the queue is a leaf that was one under the Fair Scheduler too.
func (q *queue) takesJobs() bool { return q.fair != nil && q.fair.Leaf }

func (c *converter) buildTree() {
	c.root = &queue{fair: c.fair.Queues[0], name: "root", path: "root", maximum: *c.fair.Cluster()}
	c.addChildren(c.root, map[string]bool{"root": true})
}

func (c *converter) addChildren(q *queue, taken map[string]bool) {
	c.queues = append(c.queues, q)
	own := q.fair.Shares[0].Maximum
	for _, name := range c.types() {
		q.maximum = q.maximum.With(name, max(min(q.maximum.Get(name), own.Get(name)), 0))
	}
	for _, fair := range q.fair.Children {
		q.children = append(q.children, c.newChild(q, fair.Name, taken))
		q.children[len(q.children)-1].fair = fair
	}
	for _, child := range q.children {
		if child.name != child.fair.Name {
			c.lose(declarationOf(child.fair), "%s becomes %s, as the Capacity Scheduler of %s cannot have that name there",
				child.fair.Path, child.path, c.target)
		}
		c.addChildren(child, taken)
	}
}

// newChild finds a name that the release takes. Before 3.3 a name stands for one queue in the whole tree.
func (c *converter) newChild(parent *queue, wanted string, taken map[string]bool) *queue {
	scope := parent.path + "."
	if c.target.Has(release.DistinctLeafNames) {
		scope = ""
	}
	wanted = strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune(",.:$%{}", r) {
			return '_'
		}
		return r
	}, wanted)
	// Hadoop takes these words for the start of a label's setting, wherever in a key they stand.
	wanted = strings.ReplaceAll(wanted, "accessible-node-labels", "accessible_node_labels")
	name := wanted
	if taken[scope+name] || name == "root" || name == "" {
		name = parent.name + "_" + wanted
	}
	for i := 2; taken[scope+name]; i++ {
		name = parent.name + "_" + wanted + strconv.Itoa(i)
	}
	taken[scope+name] = true
	return &queue{name: name, path: parent.path + "." + name, parent: parent, maximum: parent.maximum}
}

func (c *converter) types() []string {
	return append([]string{capacity.MemoryType, capacity.VCoresType}, c.fair.Allocation.Types...)
}

// declarationOf returns a queue's element as a setting, to point at.
func declarationOf(q *capacity.Queue) capacity.Setting {
	if q.Fair.Element == nil {
		return capacity.Setting{}
	}
	return capacity.Setting{Key: "queue", Property: &q.Fair.Element.Property, Origin: capacity.FromFile}
}

// settingOf returns the element that gives the queue a setting, or else the queue's own.
func settingOf(q *capacity.Queue, elements ...string) capacity.Setting {
	for _, element := range elements {
		if s := q.Fair.Setting(element); s.IsSet() {
			return s
		}
	}
	return declarationOf(q)
}

// find returns the queue that had the path under the Fair Scheduler, or nil.
func (c *converter) find(path string) *queue {
	for _, q := range c.queues {
		if q.fair != nil && q.fair.Path == path {
			return q
		}
	}
	return nil
}
