package queue

import (
	"slices"

	"caplint/capacity/internal/conf"
	"caplint/internal/release"
)

// A Tree is a scheduler's queues. Once they are set up it is not changed.
type Tree struct {
	*conf.Set
	// Queues lists every queue, each parent before its children, in the order of the file.
	Queues []*Queue

	byPath map[string]*Queue
	byName map[string][]*Queue
}

// NewTree returns a tree with no queues yet.
func NewTree(set *conf.Set) *Tree {
	return &Tree{Set: set, byPath: map[string]*Queue{}, byName: map[string][]*Queue{}}
}

// Append lists a queue and lets it be found at once.
func (t *Tree) Append(q *Queue) {
	t.Queues = append(t.Queues, q)
	t.Index(q)
}

// Named returns the queues of one short name, in the order in which they were indexed.
func (t *Tree) Named(name string) []*Queue { return t.byName[name] }

// Partial reports whether some queues may be missing, so that absence proves nothing.
func (t *Tree) Partial() bool {
	return len(t.Queues) == 0 || slices.ContainsFunc(t.Queues, func(q *Queue) bool { return q.internal.Incomplete })
}

// Index lets a queue be found. Hadoop does so once the queue's children are set up.
func (t *Tree) Index(q *Queue) {
	if t.byPath[q.Path] == nil {
		t.byName[q.Name] = append(t.byName[q.Name], q)
	}
	t.byPath[q.Path] = q
}

// Find looks a queue up by path or by short name. If several queues have that short name it returns
// nil and those queues, but for releases that know queues by short name alone, where the last set up wins.
func (t *Tree) Find(name string) (q *Queue, ambiguous []*Queue) {
	if q := t.byPath[name]; q != nil {
		return q, nil
	}
	named := t.byName[name]
	if len(named) == 1 || len(named) > 1 && t.Has(release.DistinctLeafNames) {
		return named[len(named)-1], nil
	}
	return nil, named
}

// Lookup mirrors CapacityScheduler.getQueue, which before 3.3 knows short names only.
func (t *Tree) Lookup(name string) (q *Queue, ambiguous []*Queue) {
	q, ambiguous = t.Find(name)
	if q != nil && q.Name != name && !t.Has(release.SubmissionByPath) {
		return nil, nil
	}
	return q, ambiguous
}

// AtPath returns the queue that has that full path, or nil.
func (t *Tree) AtPath(path string) *Queue { return t.byPath[path] }

// HadoopName is the queue as most of the release's messages name it.
func (t *Tree) HadoopName(q *Queue) string {
	if t.Has(release.DistinctLeafNames) {
		return q.Name
	}
	return q.Path
}
