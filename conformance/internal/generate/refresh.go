package generate

import (
	"maps"
	"slices"

	"caplint/conformance/internal/question"
)

// refresh makes a valid configuration, and a second one that is an edit or two away.
func (d *draft) refresh() {
	d.cluster(3)
	d.tree(20)
	if d.chance(15) {
		d.mappings()
	}
	// The edits are about this queue. An operator may have stopped it in an earlier refresh.
	subject := pick(d, d.anyLeaf(), d.anyLeaf(), d.anyQueue(), d.anyCreator())
	if d.chance(35) {
		for _, q := range subject.all() {
			q.set("state", "STOPPED")
		}
	}
	old := question.Files{}
	maps.Copy(old, d.Clone().Files)
	d.root.write(old)
	pick(d, edits...)(d, subject)
	if d.chance(20) {
		pick(d, edits...)(d, d.anyQueue())
	}
	d.root.write(d.Files)
	d.Files, d.Next = old, d.Files
}

var edits = []func(*draft, *queue){
	(*draft).remove, (*draft).remove, (*draft).remove,
	func(d *draft, q *queue) { d.share(q.parent) },
	func(d *draft, q *queue) { d.addChild(q.parent); d.share(q.parent) },
	func(d *draft, q *queue) { d.addChild(q); d.share(q) },
	func(d *draft, q *queue) { d.addChild(q); d.share(q); delete(q.settings, "state") },
	func(_ *draft, q *queue) { q.children = nil },
	func(_ *draft, q *queue) { q.name += "2" },
	func(d *draft, q *queue) { // Stop and remove in one step.
		d.Files.Set(schedulerFile, prefix+q.path()+".state", "STOPPED")
		d.remove(q)
	},
	(*draft).move,
	func(d *draft, q *queue) { q.set("state", pick(d, "RUNNING", "STOPPED")) },
	func(d *draft, q *queue) {
		delete(q.settings, "state")
		q.parent.set("state", pick(d, "RUNNING", "STOPPED"))
	},
	func(d *draft, q *queue) { d.limits(q, "") },
	func(d *draft, q *queue) {
		q.set("maximum-allocation-"+pick(d, "mb", "vcores"), pick(d, 2, d.minimumMB, 3*d.minimumMB))
	},
	func(d *draft, _ *queue) {
		d.yarn("yarn.scheduler.maximum-allocation-mb", d.minimumMB*int64(d.between(2, 40)))
	},
	func(d *draft, _ *queue) {
		d.yarn("yarn.scheduler."+pick(d, "maximum-allocation-vcores", "minimum-allocation-vcores", "minimum-allocation-mb"),
			pick(d, 0, 2, 8, 64))
	},
	func(d *draft, _ *queue) { d.chooseMode(); d.shareAll() },
	func(d *draft, _ *queue) { d.mappings() },
	func(d *draft, q *queue) { d.manage(q) },
	func(d *draft, q *queue) { d.createFlexibly(q) },
	func(d *draft, _ *queue) {
		q := d.anyCreator()
		delete(q.settings, "auto-create-child-queue.enabled")
		delete(q.settings, "auto-queue-creation-v2.enabled")
	},
	func(d *draft, _ *queue) { d.injectFault() },
	func(d *draft, _ *queue) { d.injectFault() },
	func(d *draft, _ *queue) { d.injectFault() },
	func(d *draft, _ *queue) { // The cluster is overbooked or has grown.
		d.Nodes = []question.Nodes{{Count: d.between(1, 3), Size: question.Size{MemoryMB: 8 * d.minimumMB, VCores: 8}}}
		d.share(d.root)
	},
}

func (d *draft) remove(q *queue) {
	if len(q.parent.children) == 1 {
		d.addChild(q.parent)
	}
	q.parent.children = slices.DeleteFunc(q.parent.children, func(child *queue) bool { return child == q })
	for _, rest := range q.parent.all() {
		if rest == q.parent || d.mode == absolutes {
			d.share(rest)
		}
	}
}

func (d *draft) move(q *queue) {
	to := d.anyParent()
	if to == q.parent || slices.Contains(q.all(), to) {
		to = d.root
	}
	d.remove(q)
	q.parent, to.children = to, append(to.children, q)
	d.share(to)
}
