package submission

import (
	"strings"

	"caplint/capacity/internal/queue"
	"caplint/internal/spell"
)

// DidYouMean returns "; did you mean etl?" for a name that no queue has and that is near a leaf's, or else "".
// It offers the name in a form that the release takes from a job.
func DidYouMean(tree *queue.Tree, name string) string {
	meant := spell.Meant(name[strings.LastIndexByte(name, '.')+1:], func(yield func(string) bool) {
		for _, q := range tree.Queues {
			if q.Leaf && !yield(q.Name) {
				return
			}
		}
	})
	named := tree.Named(meant)
	if len(named) == 0 {
		return ""
	}
	if q := named[0]; len(named) > 1 || strings.Contains(name, ".") {
		if byPath, _ := tree.Lookup(q.Path); byPath != nil {
			meant = q.Path
		}
	}
	return "; did you mean " + meant + "?"
}
