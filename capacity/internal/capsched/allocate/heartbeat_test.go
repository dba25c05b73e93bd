package allocate_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"caplint/capacity/internal/admission"
	"caplint/capacity/internal/capsched/allocate"
	"caplint/capacity/internal/fittest"
	"caplint/capacity/internal/master"
	"caplint/capacity/internal/request"
)

// Repeating rounds in one step is only a short cut: it ends where heartbeat after heartbeat does.
func TestRepeatedRoundsChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	placed := 0
	for i := range 600 {
		in, job := fittest.Random(random)
		m, err := master.Start(in)
		if err != nil {
			t.Fatal(err)
		}
		wanted := []int{math.MaxInt32, 1 + random.IntN(100)}[i%2]
		play := func(s *allocate.Simulation) int {
			submit := func(name string) (*allocate.App, *allocate.Ask) {
				leaf, _ := m.Tree().Find(name)
				ask := func(r request.Request, borrows bool) *allocate.Ask {
					return &allocate.Ask{Size: *admission.Admit(m.Cluster, m.Tree(), r, leaf).Container, Borrows: borrows}
				}
				shared := len(m.Partitions) > 1 && !m.Partitions[1].Exclusive
				submitted := &allocate.Job{Queue: s.Queue(leaf), AM: ask(job.AM, false), Task: ask(job.Task, shared)}
				submitted.AMCharge = submitted.AM.Size
				return s.Submit(submitted, s.User(submitted.Queue, ""), true).App, submitted.Task
			}
			for range job.Running["b"] {
				submit("b")
			}
			app, task := submit(job.Queue)
			if app == nil {
				return 0
			}
			s.Request(app, task, wanted)
			return app.Containers()
		}
		everyRound := allocate.New(m.Cluster, m.Tree())
		everyRound.PlayEveryRound()
		short, long := play(allocate.New(m.Cluster, m.Tree())), play(everyRound)
		if short != long {
			t.Fatalf("case %d on %s: %d containers by the short cut, %d the long way", i, m.Release, short, long)
		}
		placed += long
	}
	if placed < 10000 {
		t.Errorf("only %d containers were placed in all", placed)
	}
}
