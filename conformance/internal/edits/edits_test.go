package edits

import (
	"testing"

	"caplint/capacity"
	"caplint/conformance/internal/compare"
	"caplint/conformance/internal/question"
)

// modelAnswer stands in for Hadoop, which go run ./conformance edit asks.
func modelAnswer(t *testing.T, e Edit, files question.Files) question.Answer {
	m, err := compare.Resolve(e.Release, files, e.Nodes)
	if err != nil {
		t.Fatal(err)
	}
	answer := question.Answer{Starts: m.Starts == capacity.Yes}
	for _, q := range m.Queues {
		figures := question.Queue{Path: q.Path}
		for _, s := range q.Shares {
			if s.Guaranteed != nil {
				guaranteed := &question.Size{MemoryMB: s.Guaranteed.MemoryMB}
				figures.Shares = append(figures.Shares, question.Share{Partition: s.Partition, Guaranteed: guaranteed})
			}
		}
		answer.Queues = append(answer.Queues, figures)
	}
	return answer
}

func TestEditsStartAndGiveTheShares(t *testing.T) {
	for _, release := range []string{"2.2.0", "2.7.7", "2.10.2", "3.1.4", "3.3.6", "3.4.1", "3.5.0"} {
		made, refused := 0, 0
		for index := range 200 {
			e, ok := Draw(release, 1, index)
			if !ok {
				continue
			}
			if e.Refused != nil {
				refused++
				t.Logf("%s, edit %d: %v", release, index, e.Refused)
				continue
			}
			made++
			if err := e.Check(modelAnswer(t, e, e.Before), modelAnswer(t, e, e.After)); err != nil {
				t.Errorf("%s, edit %d, %+v: %v", release, index, e.Request, err)
			}
		}
		// Many requests cannot be met, such as a new share for an only child.
		if made < 2*refused {
			t.Errorf("%s: %d edits were made and %d refused", release, made, refused)
		}
	}
}
