package generate

import (
	"fmt"
	"slices"
	"strings"

	"caplint/conformance/internal/question"
)

// Some queues are named as users and groups are, so that placement rules find them.
var queueNames = []string{"default", "etl", "alice", "dev", "adhoc", "bob", "ops", "batch", "ml", "prod"}

// A queue is one queue of a draft.
type queue struct {
	name     string
	parent   *queue
	children []*queue
	settings map[string]string
	// labels are those that the queue may use.
	labels []string
	// amounts is what the queue was given of each partition, where shares are absolute.
	amounts map[string]question.Size
	// creates is set on a parent that auto-creates its children.
	creates bool
}

func (q *queue) path() string {
	if q.parent == nil {
		return q.name
	}
	return q.parent.path() + "." + q.name
}

func (q *queue) set(suffix string, value any) { q.settings[suffix] = fmt.Sprint(value) }

func labelKey(label, suffix string) string {
	if label == "" {
		return suffix
	}
	return "accessible-node-labels." + label + "." + suffix
}

func (q *queue) all() []*queue {
	queues := []*queue{q}
	for _, child := range q.children {
		queues = append(queues, child.all()...)
	}
	return queues
}

func (q *queue) childNames() string {
	var names []string
	for _, child := range q.children {
		names = append(names, child.name)
	}
	return strings.Join(names, ",")
}

// write adds the settings of the queue and all below it to the files.
func (q *queue) write(files question.Files) {
	for _, each := range q.all() {
		if len(each.children) > 0 {
			files.Set(schedulerFile, prefix+each.path()+".queues", each.childNames())
		}
		for suffix, value := range each.settings {
			files.Set(schedulerFile, prefix+each.path()+"."+suffix, value)
		}
	}
}

// any returns one of the queues below root that pass the test, or else any one below root.
func (d *draft) any(test func(*queue) bool) *queue {
	below := d.root.all()[1:]
	passing := slices.DeleteFunc(slices.Clone(below), func(q *queue) bool { return !test(q) })
	if len(passing) > 0 {
		return pick(d, passing...)
	}
	return pick(d, below...)
}

func (d *draft) anyQueue() *queue { return d.any(func(*queue) bool { return true }) }

func (d *draft) anyLeaf() *queue {
	return d.any(func(q *queue) bool { return len(q.children) == 0 && !q.creates })
}

func (d *draft) anyParent() *queue { return d.anyQueue().parent }

func (d *draft) anyCreator() *queue { return d.any(func(q *queue) bool { return q.creates }) }

// tree makes a valid tree, which auto-creates queues with the given chance.
func (d *draft) tree(creating int) {
	d.chooseMode()
	d.root = &queue{name: "root", settings: map[string]string{}, labels: d.labels}
	d.grow(d.root, 1)
	d.shareAll()
	if d.managedParents && d.chance(creating) {
		for range pick(d, 1, 1, 2) {
			d.autoCreate()
		}
	}
	d.schedulerLimits()
	for _, q := range d.root.all() {
		d.limits(q, "")
	}
}

func (d *draft) grow(parent *queue, depth int) {
	for range pick(d, 1, 2, 2, 2, 3, 3, 4) {
		child := d.addChild(parent)
		if depth < 3 && child.name != "default" && d.chance(40/depth) {
			d.grow(child, depth+1)
		}
	}
}

func (d *draft) addChild(parent *queue) *queue {
	name := fmt.Sprint("q", d.named)
	if d.named < len(queueNames) {
		name = queueNames[d.named]
	}
	if d.named == 0 && d.chance(20) {
		name = "main"
	}
	again := pick(d, queueNames[:4]...)
	if d.repeatedNames && parent != d.root && d.chance(8) && slices.Index(queueNames, again) < d.named &&
		!slices.ContainsFunc(parent.children, func(q *queue) bool { return q.name == again }) {
		name = again
	}
	d.named++
	child := &queue{name: name, parent: parent, settings: map[string]string{}, labels: parent.labels}
	// The first child keeps all labels, so that the parent's share of each goes to some child.
	if len(parent.labels) > 0 && d.chance(70) {
		if len(parent.children) > 0 {
			child.labels = slices.DeleteFunc(slices.Clone(parent.labels), func(string) bool { return d.chance(35) })
		}
		child.set("accessible-node-labels", strings.Join(child.labels, ","))
		if len(child.labels) == 0 {
			child.set("accessible-node-labels", " ")
		}
	}
	parent.children = append(parent.children, child)
	return child
}
