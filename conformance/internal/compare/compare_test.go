package compare

import (
	"slices"
	"testing"

	"caplint/conformance/internal/question"
)

const root = "yarn.scheduler.capacity.root."

func twoQueues(second string) question.Question {
	return question.Question{
		Kind:  question.Config,
		Nodes: []question.Nodes{{Count: 2, Size: question.Size{MemoryMB: 8192, VCores: 8}}},
		Files: question.Files{"capacity-scheduler.xml": {root + "queues": "a,b", root + "a.capacity": "75", root + "b.capacity": second}},
	}
}

func TestDifferences(t *testing.T) {
	figures := func(share question.Float, memoryMB int64) question.Answer {
		return question.Answer{Starts: true, Queues: []question.Queue{
			{Path: "root", State: "RUNNING"},
			{Path: "root.a", Leaf: true, State: "RUNNING"},
			{
				Path: "root.b", Leaf: true, State: "RUNNING",
				Shares: []question.Share{{AbsoluteCapacity: &share, Guaranteed: &question.Size{MemoryMB: memoryMB, VCores: 4}}},
			},
		}}
	}
	for name, test := range map[string]struct {
		second string
		hadoop question.Answer
		want   []string
	}{
		"same":          {"25", figures(0.25, 4096), nil},
		"both refuse":   {"20", question.Answer{}, nil},
		"one megabyte":  {"25", figures(0.25, 4095), []string{"queue.guaranteed"}},
		"last bit":      {"25", figures(0.25000003, 4096), []string{"queue.absolute_capacity"}},
		"no queues":     {"25", question.Answer{Starts: true}, []string{"queue.paths"}},
		"false refusal": {"20", figures(0.2, 0), []string{"starts.false-refusal.capacity-sum"}},
		"missed refusal": {
			"25", question.Answer{Failure: question.Failure{ThrownAt: "LeafQueue.java:1"}}, []string{"starts.missed-refusal.LeafQueue"},
		},
		"unknown": {"${env.SHARE}", figures(0.25, 4096), []string{"starts.unknown"}},
	} {
		var got []string
		for _, d := range Differences("3.3.6", twoQueues(test.second), test.hadoop) {
			got = append(got, d.Kind)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestShrinkKeepsOnlyWhatFails(t *testing.T) {
	q := twoQueues("25")
	q.Files.Set("yarn-site.xml", "yarn.acl.enable", "true")
	q.Files.Set("capacity-scheduler.xml", root+"b.state", "STOPPED")
	small := Shrink(q, func(q question.Question) bool {
		keys := q.Files["capacity-scheduler.xml"]
		return keys[root+"queues"] != "" && keys[root+"b.capacity"] != "" && keys[root+"b.state"] != ""
	})
	keys := small.Files["capacity-scheduler.xml"]
	if small.Files.Len() != 3 || keys[root+"queues"] != "b" || keys[root+"b.capacity"] != "100" || small.Nodes[0].Count != 1 {
		t.Errorf("got %+v, want queue b alone, with everything, on one node", small)
	}
}
