// Package slot holds MRv1's counts of task slots, and its memory settings.
package slot

// The kinds of task, each of which has slots of its own.
const (
	KindMap    = "map"
	KindReduce = "reduce"
)

// Slots counts MRv1 task slots.
type Slots struct{ Map, Reduce int }

// Of returns the slots for a kind of request. Any kind but KindReduce takes map slots.
func (s Slots) Of(kind string) int { return ByKind(kind, s.Map, s.Reduce) }

// ByKind picks one of two by the kind of request.
func ByKind[T any](kind string, forMap, forReduce T) T {
	if kind == KindReduce {
		return forReduce
	}
	return forMap
}

// CountKey returns the key that gives a TaskTracker its slots for a kind of request.
func CountKey(kind string) string {
	return ByKind(kind, "mapred.tasktracker.map.tasks.maximum", "mapred.tasktracker.reduce.tasks.maximum")
}

// QueueSlots is an MRv1 queue's part of the cluster's slots.
type QueueSlots struct {
	// Guaranteed is what Hadoop gives, and Nearest what rounding to nearest would give (HADOOP-5003).
	Guaranteed, Nearest Slots
	// ExactMap and ExactReduce are the shares before Hadoop truncates them.
	ExactMap, ExactReduce float64
	// MaxMap and MaxReduce are nil where no maximum is set. Hadoop does not enforce one that truncates to 0.
	MaxMap, MaxReduce *int
}

// Exact returns the exact share for a kind of request.
func (s *QueueSlots) Exact(kind string) float64 { return ByKind(kind, s.ExactMap, s.ExactReduce) }

// Max returns the maximum for a kind of request.
func (s *QueueSlots) Max(kind string) *int { return ByKind(kind, s.MaxMap, s.MaxReduce) }
