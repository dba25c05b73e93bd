package allocfile

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"caplint/capacity/internal/queue"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
	"caplint/xmlconf"
)

// Root is the name of the root queue.
const Root = "root"

// A Queue is what the file declares under one name.
type Queue struct {
	Path string
	// Element is the last declaration, and Earlier the one before it, if any.
	Element, Earlier *xmlconf.Element
	Values           Values
	// Index is the queue's place in File.Declared.
	Index int
}

// Get returns the value that the queue itself has for a setting, or nil. The queue may be nil.
func (q *Queue) Get(setting string) *Value {
	if q == nil {
		return nil
	}
	return q.Values.Get(setting)
}

func (r *reader) readQueues(elements []*xmlconf.Element) {
	for _, e := range elements {
		if !strings.EqualFold(e.AttributeValue("name"), Root) {
			r.readQueue(Root+".", e)
			continue
		}
		if len(elements) > 1 {
			r.refuse(ruleid.FairQueueInvalid, e, "root is declared, and so must be the only queue at the top level",
				"If configuring root queue, no other queues can be placed alongside it.", "Move the other queues into this one.")
		}
		r.readQueue("", e)
	}
}

// TrimName trims a queue's name as the release does.
func TrimName(r release.Release, name string) string {
	switch {
	case r.Has(release.FairChecksPolicies):
		return strings.TrimFunc(name, unicode.IsSpace)
	case r.Has(release.FairTrimsNames):
		return jvm.Trim(name)
	}
	return name
}

// queueName reports false if the name is refused.
func (r *reader) queueName(e *xmlconf.Element) (string, bool) {
	name := TrimName(r.Release, e.AttributeValue("name"))
	switch {
	case strings.Contains(name, ".") && r.Has(release.FairRefusesDots):
		r.refuse(ruleid.FairQueueInvalid, e, fmt.Sprintf("the queue name %q has a dot", name),
			fmt.Sprintf("Bad fair scheduler config file: queue name (%s) shouldn't contain period.", name),
			"Put the queue's element within its parent's, and give it its last name alone.")
	case jvm.Trim(name) == "":
		hadoop := "Bad fair scheduler config file: queue name shouldn't be empty or consist only of whitespace."
		if !r.Has(release.FairTrimsNames) {
			hadoop = "MetricsException: Metrics source QueueMetrics,q0=root already exists!"
		}
		r.refuse(ruleid.FairQueueInvalid, e, "the queue has no name", hadoop, `Add name="..." to its tag.`)
	default:
		return name, true
	}
	return "", false
}

// readQueue mirrors AllocationFileQueueParser.loadQueue. The prefix is the parent's path and a dot.
func (r *reader) readQueue(prefix string, element *xmlconf.Element) {
	name, ok := r.queueName(element)
	if !ok {
		r.Incomplete = true
		r.checkValues(element)
		return
	}
	q := r.declare(prefix+name, element)
	q.Values = slices.Grow(q.Values, min(len(element.Children), len(r.queueSpecs)))
	var hasChildren bool
	var reservation, amShare *xmlconf.Element
	for _, e := range element.Children {
		spec := r.specOf(e, r.queueSpecs)
		switch {
		case spec != nil:
			r.set(q, r.value(e, spec, q.Path))
		case strings.HasSuffix(QueueElement, e.Name) || e.Name == "pool":
			r.readQueue(q.Path+".", e)
			if !hasChildren && !r.Has(release.FairChecksPolicies) {
				r.Parents = append(r.Parents, q.Path)
			}
			hasChildren = true
		default:
			r.Unread = append(r.Unread, Unread{Element: e, Parent: element, Owner: q.Path})
		}
		if spec != nil && e.Name == queue.FairReservationMarker {
			reservation = e
		} else if e.Name == queue.FairAMShare {
			amShare = e
		}
	}
	typed := element.AttributeValue("type") == "parent"
	if hasChildren || typed || reservation != nil {
		r.Parents = append(r.Parents, q.Path)
	} else {
		r.Leaves = append(r.Leaves, q.Path)
	}
	r.checkParent(q, hasChildren, typed, reservation, amShare)
}

// checkValues refuses the faulty values within a queue that cannot be declared.
func (r *reader) checkValues(element *xmlconf.Element) {
	for e := range element.All() {
		if spec := r.specOf(e, r.queueSpecs); spec != nil {
			r.value(e, spec, "this queue")
		}
	}
}

func (r *reader) declare(path string, e *xmlconf.Element) *Queue {
	q := r.Queues[path]
	if q == nil {
		q = &Queue{Path: path, Index: len(r.Declared)}
		r.Queues[path], r.Declared = q, append(r.Declared, q)
	}
	q.Element, q.Earlier = e, q.Element
	if !r.Has(release.FairParsesLastDefault) {
		q.Values = slices.DeleteFunc(q.Values, func(v *Value) bool { return strings.HasPrefix(v.Sets, "acl") })
	}
	return q
}

func (r *reader) set(q *Queue, v *Value) {
	i := slices.IndexFunc(q.Values, func(earlier *Value) bool { return earlier.Sets == v.Sets })
	if i < 0 {
		q.Values = append(q.Values, v)
		return
	}
	r.Unread = append(r.Unread, Unread{Element: q.Values[i].Element, Parent: q.Element, Owner: q.Path, ReplacedBy: v.Element})
	q.Values[i] = v
}

// checkParent refuses what a parent may not have. The two elements are nil where this declaration lacks them.
func (r *reader) checkParent(q *Queue, hasChildren, typed bool, reservation, amShare *xmlconf.Element) {
	onParent := func(e *xmlconf.Element, remedy string) {
		r.refuse(ruleid.FairQueueInvalid, e, fmt.Sprintf("%s is a parent, and only a leaf can have %s", q.Path, e.Name),
			fmt.Sprintf("The configuration settings for %s are invalid. A queue element that contains child queue elements or that "+
				"has the type='parent' attribute cannot also include a %s element.", q.Path, e.Name), remedy)
	}
	switch {
	case r.Has(release.FairRefusesTypedParent) && typed && (hasChildren || reservation != nil):
		r.refuse(ruleid.FairQueueInvalid, q.Element,
			fmt.Sprintf(`Hadoop %s takes type="parent" only on a queue with no children and no reservation, and %s has one`, r.Release,
				q.Path),
			fmt.Sprintf(`Both <reservation> and type="parent" found for queue %s which is unsupported`, q.Path),
			"Remove the attribute: the queue is a parent without it.")
	case !hasChildren && !typed:
	case reservation != nil && r.Has(release.FairChecksPolicies):
		onParent(reservation, "Move it to a leaf.")
	case amShare != nil && r.Has(release.FairContainerAllocation):
		onParent(amShare, "Move it to the leaves, or use queueMaxAMShareDefault. It never had an effect on a parent.")
	}
}
