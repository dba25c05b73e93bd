package capacity

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"caplint/capacity/internal/capsched/limits"
	"caplint/capacity/internal/resource"
)

func TestFindQueue(t *testing.T) {
	const settings = "root.queues=a,p ; root.a.capacity=50 ; root.p.capacity=50 ; " +
		"root.p.queues=a ; root.p.a.capacity=100 ; root.a.queues=b ; root.a.b.capacity=100"
	for _, c := range []struct {
		release, name, want string
		ambiguous           int
	}{
		{"3.3.6", "root.p.a", "root.p.a", 0},
		{"3.3.6", "b", "root.a.b", 0},
		{"3.3.6", "a", "", 2},
		{"3.3.6", "p.a", "", 0},
		{"2.10.2", "a", "root.p.a", 0},
	} {
		q, ambiguous := resolveQueueCase(t, c.release, settings).FindQueue(c.name)
		got := ""
		if q != nil {
			got = q.Path
		}
		if got != c.want || len(ambiguous) != c.ambiguous {
			t.Errorf("%s on %s: got %q and %d others", c.name, c.release, got, len(ambiguous))
		}
	}
}

func TestUnknownQueueValuesLeaveStartUndecided(t *testing.T) {
	for _, setting := range []string{
		"root.p.queues=${env.X}", "root.p.state=${env.X}", "root.p.accessible-node-labels=${env.X} ; root.p.a.accessible-node-labels=x",
		"root.p.a.maximum-allocation=${env.X}", "root.p.a.reservable=${env.X}", "root.p.a.ordering-policy=com.example.Policy",
	} {
		if m := resolveQueueCase(t, "3.4.1", oneBranch+setting); m.Starts != Unknown || len(m.Refusals) > 0 {
			t.Errorf("%s: verdict %d with %+v", setting, m.Starts, m.Refusals)
		}
	}
}

func TestQueueTreeLimits(t *testing.T) {
	const deepest, longestPath = 100, 1024 // As docs/limits.md states them.
	nested := func(list string, depth int) string {
		var settings []string
		for level := range depth {
			path := "root" + strings.Repeat(".q", level)
			settings = append(settings, path+".queues="+list, path+".q.capacity=1w")
		}
		return strings.Join(settings, " ; ")
	}
	for name, settings := range map[string]string{
		"doubling":  nested("q,q", 64),
		"deep":      nested("q", deepest+1),
		"long name": "root.queues=" + strings.Repeat("q", longestPath),
	} {
		m := resolveQueueCase(t, "3.4.1", settings)
		if m.Starts != Unknown || len(m.Refusals) != 1 || m.Refusals[0].Effect != StopsReading || len(m.Queues) != 1 {
			t.Errorf("%s: verdict %d, %d queues, %d refusals", name, m.Starts, len(m.Queues), len(m.Refusals))
		}
	}
	if m := resolveQueueCase(t, "3.4.1", nested("q", deepest)); m.Starts != Yes {
		t.Errorf("a tree at the limit is refused: %+v", m.Refusals)
	}
}

// randomQueueTree returns the settings of a tree that every release accepts, and the paths of its leaves.
func randomQueueTree(r *rand.Rand) (settings, leaves []string) {
	count := 0
	var grow func(path string, depth int)
	grow = func(path string, depth int) {
		for _, values := range [][]string{
			{"maximum-am-resource-percent", "0.05", "0.33", "1"},
			{"user-limit-factor", "0.5", "3"},
			{"minimum-user-limit-percent", "10", "33"},
			{"maximum-allocation-mb", "2048", "4096"},
			{"state", "STOPPED"},
		} {
			if r.IntN(6) == 0 {
				settings = append(settings, path+"."+values[0]+"="+values[1+r.IntN(len(values)-1)])
			}
		}
		if depth == 3 || depth > 0 && r.IntN(2) == 0 {
			leaves = append(leaves, path)
			return
		}
		var names []string
		for _, percent := range [][]int{{100}, {70, 30}, {50, 25, 25}}[r.IntN(3)] {
			count++
			name := fmt.Sprint("q", count)
			names = append(names, name)
			settings = append(settings, fmt.Sprintf("%s.%s.capacity=%d", path, name, percent))
			grow(path+"."+name, depth+1)
		}
		settings = append(settings, path+".queues="+strings.Join(names, ","))
	}
	grow("root", 0)
	return settings, leaves
}

func TestQueueTreeProperties(t *testing.T) {
	releases := queueReleases(t, "2.9-")
	for seed := range uint64(100) {
		r := rand.New(rand.NewPCG(seed, 1))
		settings, leaves := randomQueueTree(r)
		m := resolveQueueCase(t, releases[r.IntN(len(releases))], strings.Join(settings, " ; "), queueCluster(false)...)
		if m.Starts != Yes {
			t.Fatalf("seed %d: %+v", seed, m.Refusals)
		}
		var found []string
		applications := 0
		for i, q := range m.Queues {
			if i > 0 && (!slices.Contains(m.Queues[:i], q.Parent) || q.Parent.State == Stopped && q.State != Stopped) {
				t.Errorf("seed %d: %s comes before its parent, or runs below a stopped one", seed, q.Path)
			}
			if !q.Leaf {
				continue
			}
			found, applications = append(found, q.Path), applications+*q.MaxApplications
			share := q.Shares[0]
			if *q.MaxApplicationsPerUser > *q.MaxApplications || !resource.FitsIn(*q.MaxAllocation, *m.Allocation.Maximum) ||
				limits.NewAMLimiter(m.master.Cluster, m.master.Tree()).UserLimit(q, 0, "kim", 1).MemoryMB > share.AMLimit.MemoryMB ||
				share.AMLimit.MemoryMB > share.Maximum.MemoryMB+1024 {
				t.Errorf("seed %d: a limit of %s exceeds the one above it", seed, q.Path)
			}
		}
		if !slices.Equal(found, leaves) || applications > 10000 || applications < 10000-len(leaves) {
			t.Errorf("seed %d: leaves %q admit %d applications, want %q and about 10000", seed, found, applications, leaves)
		}
	}
}

func TestEachQueueMistakeIsOneRefusal(t *testing.T) {
	mistakes := []string{"state=PAUSED", "maximum-allocation-mb=9999",
		"user-limit-factor=x", "ordering-policy=drf", "maximum-applications=1e3",
		"user-settings.kim.weight=-1", "maximum-am-resource-percent=10%", "accessible-node-labels.x=1", "maximum-application-lifetime=1h"}
	releases := queueReleases(t, "2.9-")
	for seed := range uint64(100) {
		r := rand.New(rand.NewPCG(seed, 2))
		settings, leaves := randomQueueTree(r)
		var want, got []string
		for _, i := range r.Perm(len(mistakes))[:3] {
			setting := leaves[r.IntN(len(leaves))] + "." + mistakes[i]
			key, _, _ := strings.Cut(setting, "=")
			settings, want = append(settings, setting), append(want, SchedulerPrefix+key)
		}
		m := resolveQueueCase(t, releases[r.IntN(len(releases))], strings.Join(settings, " ; "), queueCluster(false)...)
		for _, refusal := range m.Refusals {
			got = append(got, refusal.Setting.Key)
		}
		slices.Sort(want)
		slices.Sort(got)
		if !slices.Equal(got, want) {
			t.Errorf("seed %d on %s: refused %q, want %q", seed, m.Release, got, want)
		}
	}
}
