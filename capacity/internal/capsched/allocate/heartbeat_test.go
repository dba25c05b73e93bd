package allocate_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"caplint/capacity/internal/admission"
	"caplint/capacity/internal/capsched/allocate"
	"caplint/capacity/internal/capsched/preempt"
	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/fittest"
	"caplint/capacity/internal/master"
	"caplint/capacity/internal/request"
)

type arrival struct {
	queue, user string
	wanted      int
}

// play returns what each job holds in the end, and how many containers were killed.
func play(t *testing.T, m *master.Master, job fit.Job, arrivals []arrival, everyHeartbeat bool) (held []int, killed int) {
	t.Helper()
	s := allocate.New(m.Cluster, m.Tree())
	if everyHeartbeat {
		s.PlayEveryHeartbeat()
	}
	if settings, err := preempt.Read(m.Cluster, m.Tree()); err == nil && settings != nil {
		if err := s.Preempt(settings); err != nil {
			t.Fatal(err)
		}
	}
	shared := len(m.Partitions) > 1 && !m.Partitions[1].Exclusive
	for _, a := range arrivals {
		leaf, _ := m.Tree().Find(a.queue)
		ask := func(r request.Request, borrows bool) *allocate.Ask {
			return s.Ask(*admission.Admit(m.Cluster, m.Tree(), r, leaf).Container, 0, borrows)
		}
		submitted := &allocate.Job{Queue: s.Queue(leaf), AM: ask(job.AM, false), Task: ask(job.Task, shared)}
		submitted.AMCharge = submitted.AM.Size
		s.Request(s.Submit(submitted, s.User(submitted.Queue, a.user)), a.wanted)
		settled, err := s.Settle()
		if err != nil {
			t.Fatal(err)
		}
		for _, loss := range settled.Losses {
			killed += loss.Containers
		}
	}
	for _, app := range s.Apps() {
		held = append(held, app.Containers())
	}
	return held, killed
}

// Repeating rounds, skipping nodes and reusing a walk or a selection end where heartbeat after heartbeat does.
func TestShortCutsChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	placed, killed := 0, 0
	for i := range 600 {
		in, job := fittest.Random(random)
		in.Overrides = map[string]string{
			"yarn.resourcemanager.scheduler.monitor.enable":    fmt.Sprint(i%2 == 0),
			"yarn.scheduler.capacity.root.b.user-limit-factor": "10",
			preempt.Prefix + "intra-queue-preemption.enabled":  fmt.Sprint(i%4 == 0),
		}
		m, err := master.Start(in)
		if err != nil {
			t.Fatal(err)
		}
		arrivals := make([]arrival, 1+random.IntN(3))
		for k := range arrivals {
			arrivals[k] = arrival{[]string{"a", "b"}[random.IntN(2)], fmt.Sprint("u", random.IntN(2)),
				[]int{math.MaxInt32, 1 + random.IntN(100)}[random.IntN(2)]}
		}
		short, shortKills := play(t, m, job, arrivals, false)
		long, longKills := play(t, m, job, arrivals, true)
		if !slices.Equal(short, long) || shortKills != longKills {
			t.Fatalf("case %d on %s: %v and %d kills by the short cuts, %v and %d the long way",
				i, m.Release, short, shortKills, long, longKills)
		}
		placed, killed = placed+long[0], killed+longKills
	}
	if placed < 10000 || killed < 100 {
		t.Errorf("only %d containers were placed in all, and %d killed", placed, killed)
	}
}
