package conversions

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"caplint/capacity"
	"caplint/conformance/internal/compare"
	"caplint/conformance/internal/generate"
	"caplint/conformance/internal/question"
	"caplint/internal/convert"
	"caplint/internal/release"
)

func keepsMemory(l convert.Leaf) bool {
	return convert.Keeps(l.Before.GuaranteedMB, l.After.GuaranteedMB) && convert.Keeps(l.Before.Maximum.MemoryMB, l.After.Maximum.MemoryMB)
}

func TestConversionsStartAndKeepTheShares(t *testing.T) {
	for _, name := range []string{"2.6.5", "2.10.2", "3.1.4", "3.3.6", "3.4.1", "3.5.0"} {
		made, kept, leaves, sameCounts := 0, 0, 0, 0
		for index := range 80 {
			c, ok := Draw(name, 1, index)
			if !ok {
				continue
			}
			if c.Err != nil {
				t.Errorf("%s, config %d: %v", name, index, c.Err)
				continue
			}
			if slices.ContainsFunc(c.Result.Notes, func(note string) bool { return strings.HasSuffix(note, "scaled down.") }) {
				continue
			}
			made++
			for _, l := range c.Result.Leaves {
				leaves++
				if reflect.DeepEqual(l.Before.Applications, l.After.Applications) {
					sameCounts++
				}
			}
			moved := slices.IndexFunc(c.Result.Leaves, func(l convert.Leaf) bool { return !keepsMemory(l) })
			if moved < 0 {
				kept++
				continue
			}
			l := c.Result.Leaves[moved]
			t.Logf("%s, config %d: %v, then %v", name, index, l.Before, l.After)
			namesLeaf := func(loss convert.Loss) bool { return strings.HasPrefix(loss.Message, l.Before.Path+" ") }
			if !slices.ContainsFunc(c.Result.Losses, namesLeaf) {
				t.Errorf("%s, config %d: %s moves, and no loss says so", name, index, l.Before.Path)
			}
		}
		if sameCounts*10 < leaves*8 {
			t.Errorf("%s: %d of %d leaves run as many applications as they did", name, sameCounts, leaves)
		}
		// 2.6 refuses a maximum below the written capacity, so some must rise there.
		if made < 30 || kept*10 < made*9 && name != "2.6.5" {
			t.Errorf("%s: %d of %d configs keep every leaf's shares", name, kept, made)
		}
	}
}

// A job that ran under the Fair Scheduler lands in the same queue.
func TestConversionsKeepPlacement(t *testing.T) {
	const name = "3.4.1"
	placed, same := 0, 0
	for index := range 150 {
		q := generate.Question(name, question.FairPlacement, 1, index)
		fair, err := compare.Resolve(name, q.Files, q.Nodes)
		if err != nil {
			t.Fatal(err)
		}
		result, err := convert.Convert(convert.Source{Model: fair}, release.Named(name), "new")
		if err != nil {
			continue
		}
		for _, s := range q.Submissions {
			job := capacity.Submission{Queue: s.Queue, User: s.User, Groups: s.Groups}
			before, _ := fair.Place(job)
			if outcome(before) == "refused" {
				continue
			}
			after, _ := result.Model.Place(job)
			placed++
			if outcome(before) == outcome(after) {
				same++
			} else {
				t.Logf("config %d, %+v: %s, then %s", index, job, outcome(before), outcome(after))
			}
		}
	}
	if placed < 150 || same*100 < placed*95 {
		t.Errorf("%d of %d jobs land where they did", same, placed)
	}
}

func outcome(p capacity.Placement) string {
	if p.Refusal != nil || p.Queue == nil {
		return "refused"
	}
	return p.Queue.Path
}
