package capacity

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"caplint/capacity/internal/fit"
)

// halves is two queues with half of the cluster each. The job goes to a.
func halves(more ...string) []string {
	return append([]string{"root.queues=a,b", "root.a.capacity=50", "root.b.capacity=50"}, more...)
}

func jobOf(m *Model, amMB, taskMB, taskVCores int64) Job {
	am := m.CustomRequest(Resource{MemoryMB: amMB, VCores: 1})
	am.Kind = KindAM
	return Job{Queue: "a", AM: am, Task: m.CustomRequest(Resource{MemoryMB: taskMB, VCores: taskVCores})}
}

func fitOutcome(f *Fit) string {
	state := map[[2]Verdict]string{{Yes, Yes}: "runs", {Yes, No}: "waits",
		{No, No}: "rejected", {No, Yes}: "fails"}[[2]Verdict{f.Accepted, f.AMStarts}]
	return strings.TrimSpace(fmt.Sprintf("%s %s (%s); %s (%s); %s (%s)", state, countOrUnknown(f.Containers), f.LimitedBy,
		countOrUnknown(f.OneUser), f.OneUserLimitedBy, countOrUnknown(f.ManyUsers), f.ManyUsersLimitedBy))
}

type fitCase struct {
	name, hadoop string
	// nodes defaults to four of 8192 MB and 8 vcores, and the job to an AM and tasks of 1024 MB.
	nodes []Nodes
	pairs []string
	edit  func(*Job)
	want  string
}

func (c fitCase) fit(t *testing.T) (*Model, Job, *Fit) {
	t.Helper()
	if c.nodes == nil {
		c.nodes = []Nodes{{Count: 4}}
	}
	m := sizedModel(t, c.hadoop, c.nodes, c.pairs...)
	job := jobOf(m, 1024, 1024, 1)
	if c.edit != nil {
		c.edit(&job)
	}
	f, err := m.Fit(job)
	if err != nil {
		t.Fatalf("%s: %v", c.name, err)
	}
	return m, job, f
}

func fitCases() []fitCase {
	const free, allAMs = "root.a.user-limit-factor=2", "root.a.maximum-am-resource-percent=1"
	task := func(mb, vcores int64) func(*Job) {
		return func(j *Job) { j.Task.Size = &Resource{MemoryMB: mb, VCores: vcores} }
	}
	am := func(mb int64) func(*Job) { return func(j *Job) { j.AM.Size = &Resource{MemoryMB: mb, VCores: 1} } }
	running := func(queue string, n int, user string) func(*Job) {
		return func(j *Job) { j.Running, j.RunningUser, j.User = map[string]int{queue: n}, user, user }
	}
	onX := func(j *Job) { j.Label = "x" }
	exclusive, shared := []Nodes{{Count: 2}, {Count: 2, Label: "x"}}, []Nodes{{Count: 2}, {Count: 2, Label: "x", NonExclusive: true}}
	usesX := halves(useLabels, "root.accessible-node-labels.x.capacity=100",
		"root.a.accessible-node-labels=x", "root.a.accessible-node-labels.x.capacity=100")
	return []fitCase{
		{"one container crosses the user limit", "3.4.1", nil, halves(), nil, "runs 16 (user-limit); 2 (user-am-share); 4 (am-share)"},
		{"the nodes fill", "3.4.1", nil, halves(free), nil, "runs 31 (memory); 4 (am-share); 4 (am-share)"},
		{"-1 lifts the user limit on containers alone", "3.4.1", nil,
			halves("root.a.user-limit-factor=-1"), nil, "runs 31 (memory); 2 (user-am-share); 4 (am-share)"},
		{"and before 3.4 shuts the queue", "3.3.6", nil, halves("root.a.user-limit-factor=-1"), nil,
			"rejected 0 (user-maximum-applications); 0 (user-maximum-applications); 0 (user-maximum-applications)"},
		{"none crosses the maximum", "3.4.1", nil, halves(free, "root.a.maximum-capacity=60"),
			task(2048, 1), "runs 9 (queue-maximum); 2 (am-share); 2 (am-share)"},
		{"vcores fill first", "3.4.1", nil, halves(free, useDominant), task(1024, 4), "runs 7 (vcores); 4 (am-share); 4 (am-share)"},
		{"a task that is too large", "3.4.1", nil, halves(), task(9000, 1),
			"fails 0 (maximum-allocation); 2 (user-am-share); 4 (am-share)"},
		{"an AM that is too large", "3.4.1", nil, halves(), am(9000),
			"rejected 0 (maximum-allocation); 0 (maximum-allocation); 0 (maximum-allocation)"},
		{"the first AM ignores the AM share", "3.4.1", nil, halves(), am(8192), "runs 9 (user-limit); 1 (am-share); 1 (am-share)"},
		{"but not the maximum", "3.4.1", []Nodes{{Count: 1}}, halves("root.a.maximum-capacity=50"), am(5120),
			"waits 0 (queue-maximum); 0 (queue-maximum); 0 (queue-maximum)"},
		{"an AM leaves no room for a task", "3.4.1", []Nodes{{Count: 1}},
			halves(free), task(8192, 1), "runs 0 (memory); 1 (am-share); 1 (am-share)"},
		{"no queue holds more than whole steps", "3.3.6", []Nodes{nodesOf(1, 2749, 4)}, halves(free), am(2117),
			"waits 0 (queue-maximum); 0 (queue-maximum); 0 (queue-maximum)"},
		{"2.5 counts AMs whatever their size", "2.5", nil, halves(), am(4096), "runs 13 (user-limit); 2 (user-am-share); 4 (am-share)"},
		{"reservations hold the user's limit before 2.6", "2.5",
			[]Nodes{nodesOf(2, 5120, 8), nodesOf(1, 22528, 8)}, halves(), task(3072, 1),
			"runs 4 (user-limit); 2 (user-am-share); 4 (am-share)"},
		{"and are given up since", "3.4.1", []Nodes{nodesOf(2, 5120, 8), nodesOf(1, 22528, 8)}, halves(), task(3072, 1),
			"runs 6 (user-limit); 2 (user-am-share); 4 (am-share)"},
		{"unless an older application is tried first", "3.3.6",
			[]Nodes{nodesOf(1, 3072, 8), nodesOf(3, 8192, 8)}, halves(free, allAMs, "root.a.maximum-capacity=52"),
			func(j *Job) { task(3072, 1)(j); running("a", 1, "")(j) }, "runs 3 (queue-maximum); 13 (am-share); 13 (am-share)"},
		{"max-parallel-apps", "3.4.1", nil, halves(allAMs, "root.max-parallel-apps=3", SchedulerPrefix+"user.max-parallel-apps=2"), nil,
			"runs 16 (user-limit); 2 (user-max-parallel-apps); 3 (max-parallel-apps)"},
		{"maximum-applications", "3.4.1", nil, halves(allAMs, "root.a.maximum-applications=6", "root.a.minimum-user-limit-percent=50"), nil,
			"runs 16 (user-limit); 3 (user-maximum-applications); 6 (maximum-applications)"},
		{"half a weight", "2.8", nil, halves(allAMs, "root.a.user-settings.ann.weight=0.5"), func(j *Job) { j.User = "ann" },
			"runs 8 (user-limit); 8 (user-am-share); 32 (am-share)"},
		{"only what it asks for", "3.4.1", nil, halves(), func(j *Job) {
			j.Task.Wanted = new(5)
		}, "runs 5 (requested); 2 (user-am-share); 4 (am-share)"},
		{"a stopped queue", "3.4.1", nil, halves("root.a.state=STOPPED"), nil, "rejected 0 (submission); 0 (submission); 0 (submission)"},
		{"a stopped sibling takes none first", "3.4.1", nil, halves(free, "root.b.state=STOPPED"),
			running("b", 3, ""), "runs 31 (memory); 4 (am-share); 4 (am-share)"},
		{"others fill the AM share", "3.4.1", nil, halves(), running("a", 4, ""), "waits 0 (am-share); 0 (am-share); 0 (am-share)"},
		{"the user's own fill the user's", "3.4.1", nil, halves(),
			running("a", 2, "ann"), "waits 0 (user-am-share); 0 (user-am-share); 2 (am-share)"},
		{"a busy sibling shrinks the AM share", "3.4.1", nil, halves(free, "root.b.maximum-am-resource-percent=1"), running("b", 16, ""),
			"runs 15 (memory); 2 (am-share); 2 (am-share)"},
		{"a blocked sibling keeps its headroom", "3.5.0", []Nodes{nodesOf(1, 2048, 8)},
			[]string{"root.queues=a,b", "root.a.capacity=40", "root.b.capacity=60",
				"root.b.maximum-capacity=60", "yarn.scheduler.minimum-allocation-mb=512"},
			func(j *Job) { am(1536)(j); running("b", 3, "")(j) }, "waits 0 (blocked-queue); 0 (blocked-queue); 0 (blocked-queue)"},
		{"an exclusive label is out of reach", "3.4.1", exclusive,
			halves(useLabels, free), nil, "runs 15 (memory); 2 (am-share); 2 (am-share)"},
		{"a shared one is borrowed", "3.4.1", shared, halves(useLabels), nil, "runs 24 (user-limit); 1 (user-am-share); 2 (am-share)"},
		{"on a label", "3.4.1", exclusive, usesX, onX, "runs 15 (memory); 2 (am-share); 2 (am-share)"},
		{"a label that the queue lacks", "3.4.1", exclusive,
			halves(useLabels, "root.a.accessible-node-labels=y"), onX, "rejected 0 (label); 0 (label); 0 (label)"},
		{"nodes unknown", "3.4.1", []Nodes{{}}, halves(), nil, "? (); ? (); ? ()"},
		{"the Fair Scheduler", "3.4.1", nil, []string{useFair}, nil, "runs 31 (memory); 11 (am-share); 11 (am-share)"},
	}
}

func TestFit(t *testing.T) {
	for _, c := range fitCases() {
		if _, _, f := c.fit(t); fitOutcome(f) != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, fitOutcome(f), c.want)
		}
	}
}

func TestFitRoundsAMPastQueueMaximum(t *testing.T) {
	c := fitCase{hadoop: "3.5.0",
		pairs: halves(useDominant, "root.a.maximum-allocation-vcores=2", "yarn.scheduler.minimum-allocation-vcores=3")}
	if _, _, f := c.fit(t); f.AM == nil || !f.AM.Equal(Resource{MemoryMB: 1024, VCores: 3}) {
		t.Errorf("the AM is %v, want 1024 MB and 3 vcores", f.AM)
	}
}

// Whatever limits a count is in its list, and is marked.
func TestFitMarksWhatBinds(t *testing.T) {
	for _, c := range fitCases() {
		_, _, f := c.fit(t)
		for _, count := range []string{CountContainers, CountOneUser, CountManyUsers} {
			n, word, limits := fit.Count(f, count)
			if n != nil && word != LimitSubmission && !slices.ContainsFunc(limits, func(l Limit) bool {
				return l.Name == word && l.Binds
			}) {
				t.Errorf("%s: %s is limited by %s, which is not marked in %+v", c.name, count, word, limits)
			}
		}
	}
}

func TestFitAdvice(t *testing.T) {
	for _, c := range []fitCase{
		{"one line", "3.4.1", nil, halves(), nil, "root.a.user-limit-factor=2 gives 31"},
		{"one limit hides another", "3.4.1", nil, halves("root.a.maximum-capacity=50"), func(j *Job) {
			j.Task.Size = &Resource{MemoryMB: 8192, VCores: 1}
		},
			"root.a.maximum-capacity=54 gives 2"},
		{"the nodes", "3.4.1", nil, halves("root.a.user-limit-factor=2"), nil, "1 more nodes gives 39"},
		{"rounding", "3.4.1", nil, halves("root.a.user-limit-factor=2"), func(j *Job) {
			j.Task.Size = &Resource{MemoryMB: 1536, VCores: 1}
		},
			"yarn.scheduler.minimum-allocation-mb=512 gives 19"},
		{"the maximum allocation", "3.4.1", nil, halves("yarn.scheduler.maximum-allocation-mb=2048"), func(j *Job) {
			j.Task.Size = &Resource{MemoryMB: 3500, VCores: 1}
		},
			"yarn.scheduler.maximum-allocation-mb=4096 gives 4"},
	} {
		_, _, f := c.fit(t)
		if len(f.Advice) == 0 {
			t.Errorf("%s: no advice", c.name)
			continue
		}
		a, got := f.Advice[0], ""
		for _, change := range a.Changes {
			got += strings.TrimPrefix(change.Setting.Key, SchedulerPrefix) + "=" + change.Value + " "
		}
		if a.MoreNodes > 0 {
			got += fmt.Sprint(a.MoreNodes, " more nodes ")
		}
		got += fmt.Sprint("gives ", a.Gives)
		if got != c.want || a.Count != CountContainers {
			t.Errorf("%s: got %s for %s, want %s", c.name, got, a.Count, c.want)
		}
	}
}

func TestFitRefusesImpossibleQuestions(t *testing.T) {
	m := sizedModel(t, "3.4.1", []Nodes{{Count: 1}}, halves()...)
	for _, running := range []map[string]int{{"nowhere": 1}, {"root": 1}, {"a": -1}, {"a": MaxRunning, "b": 1}} {
		job := jobOf(m, 1024, 1024, 1)
		job.Running = running
		if _, err := m.Fit(job); err == nil {
			t.Errorf("%v: no error", running)
		}
	}
}

// BenchmarkFit asks the whole question, advice included, with 200 containers and a remainder on each node.
func BenchmarkFit(b *testing.B) {
	for _, nodes := range []int{500, 5000} {
		for name, calculator := range map[string]string{"default": useLabels, "dominant": useDominant} {
			b.Run(fmt.Sprint(name, "/", nodes), func(b *testing.B) {
				m := sizedModel(b, "3.4.1", []Nodes{nodesOf(nodes, 201*2048+1024, 256)},
					halves("root.a.user-limit-factor=2", calculator)...)
				for b.Loop() {
					if f, err := m.Fit(jobOf(m, 2048, 2048, 1)); err != nil || *f.Containers != 201*nodes-1 {
						b.Fatal(fitOutcome(f), err)
					}
				}
			})
		}
	}
}
