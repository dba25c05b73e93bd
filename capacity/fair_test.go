package capacity

import (
	"fmt"
	"strings"
	"testing"

	"caplint/internal/conftest"
	"caplint/xmlconf"
)

// fairInput has four nodes of 8192 MB and 8 vcores, and the content within <allocations>.
func fairInput(hadoop, content string, pairs ...string) Input {
	files := conftest.Files(append([]string{conftest.FairScheduler}, pairs...)...)
	files[FairAllocations] = xmlconf.ParseElements(FairAllocations, []byte("<allocations>"+content+"</allocations>"), xmlconf.Options{})
	return Input{Release: hadoop, Files: files, Nodes: []Nodes{{Count: 4}}}
}

func fairShares(m *Model) string {
	var shares []string
	for _, q := range m.Queues[1:] {
		shares = append(shares, fmt.Sprintf("%s %.4g/%.4g", q.Name, q.Shares[0].AbsoluteCapacity, q.Shares[0].AbsoluteMaxCapacity))
	}
	return strings.Join(shares, ", ")
}

func TestFairSharesOnAnUnknownCluster(t *testing.T) {
	for content, want := range map[string]string{
		`<queue name="a"><weight>3</weight></queue><queue name="b"/>`:                         "a 0.75/1, b 0.25/1",
		`<queue name="a"><maxResources>20%</maxResources></queue><queue name="b"/>`:           "a 0.2/0.2, b 0.8/1",
		`<queue name="a"><minResources>9 mb, 1 vcores</minResources></queue><pool name="b"/>`: "a NaN/1, b NaN/1",
		`<queue name="a"><maxResources>9 mb, 1 vcores</maxResources></queue><pool name="b"/>`: "a NaN/NaN, b NaN/1",
	} {
		in := fairInput("3.4.1", content)
		in.Nodes = nil
		if m := resolveConfInput(t, in); fairShares(m) != want || m.Queues[1].Shares[0].Guaranteed != nil {
			t.Errorf("%s: got %s, want %s and no amounts", content, fairShares(m), want)
		}
	}
}

func TestFairVerdictIsEarned(t *testing.T) {
	const valid = `<queue name="a"/>`
	absent := fairInput("3.4.1", "", "yarn.scheduler.fair.allocation.file=/etc/pools.xml")
	delete(absent.Files, FairAllocations)
	alone, beside := fairInput("3.4.1", "<queue/>"), fairInput("3.4.1", "<queue/>")
	delete(alone.Files, YarnSite)
	beside.Files[YarnSite] = conftest.Files("yarn.acl.enable=true")[YarnSite]
	for name, c := range map[string]struct {
		in      Input
		starts  Verdict
		skipped int
	}{
		"valid":                    {fairInput("3.4.1", valid), Yes, 0},
		"broken XML":               {fairInput("3.4.1", "<queue>"), No, 0},
		"a placeholder":            {fairInput("3.4.1", `<queue name="a"><weight>{{ w }}</weight></queue>`), Unknown, 0},
		"a loop":                   {fairInput("3.4.1", `{% for q in all %}`+valid+`{% endfor %}`), Unknown, 1},
		"a policy of the site's":   {fairInput("3.4.1", `<queue name="a"><schedulingPolicy>x.P</schedulingPolicy></queue>`), Unknown, 0},
		"named and absent":         {absent, Unknown, 1},
		"before 2.6":               {fairInput("2.5.2", valid), Unknown, 1},
		"alone":                    {alone, No, 0},
		"beside another scheduler": {beside, Yes, 1},
		"on the web":               {fairInput("3.4.1", valid, "yarn.scheduler.fair.allocation.file=http://x/fair-scheduler.xml"), No, 0},
	} {
		if m := resolveConfInput(t, c.in); m.Starts != c.starts || len(m.Skipped) != c.skipped {
			t.Errorf("%s: starts is %v with %v skipped; want %v and %d", name, m.Starts, m.Skipped, c.starts, c.skipped)
		}
	}
}

func TestFairReportsEveryRefusal(t *testing.T) {
	m := resolveConfInput(t, fairInput("3.4.1", `
<queue name="a"><weight/></queue>
<queue name="b"><weight>x</weight><maxResources>1 gb</maxResources></queue>
<queuePlacementPolicy><rule name="specified"/></queuePlacementPolicy>`))
	var got []string
	for _, r := range m.Refusals {
		got = append(got, r.Setting.Key+" "+r.Setting.Where())
	}
	want := "weight fair-scheduler.xml:2, weight fair-scheduler.xml:3, maxResources fair-scheduler.xml:3, rule fair-scheduler.xml:4"
	if strings.Join(got, ", ") != want {
		t.Errorf("got %q", got)
	}
}

func TestFairOverrides(t *testing.T) {
	in := fairInput("3.4.1", `<queue name="a"><maxResources>10%</maxResources></queue><queue name="b"/>`)
	in.Overrides = map[string]string{"root.a.weight": "3", "root.a.maxResources": "", "queueMaxAppsDefault": "7", "root.c.weight": "9"}
	m := resolveConfInput(t, in)
	if a := m.Queues[1]; fairShares(m) != "a 0.75/1, b 0.25/1" || *a.MaxApplications != 7 || a.Fair.Setting(FairWeight).Where() != "-D" {
		t.Errorf("got %s, with %v applications", fairShares(m), a.MaxApplications)
	}
}

func TestFairFit(t *testing.T) {
	const limited = `<queue name="a"><maxResources>8192 mb, 32 vcores</maxResources></queue><queue name="b"/>`
	const byGroup = `<queue name="b"/>` +
		`<queuePlacementPolicy><rule name="primaryGroup" create="false"/><rule name="reject"/></queuePlacementPolicy>`
	for _, c := range []struct {
		name, hadoop, content string
		edit                  func(*Job)
		want                  string
	}{
		{"a maximum", "3.4.1", limited, nil, "runs 7 (queue-maximum); 4 (am-share); 4 (am-share)"},
		{"2.7 passes it by one", "2.7.7", limited, nil, "runs 8 (queue-maximum); 4 (am-share); 4 (am-share)"},
		{"others hold all that they ask for", "3.4.1", limited, func(j *Job) { j.Running, j.Task.Wanted = map[string]int{"b": 2}, new(13) },
			"runs 3 (memory); 2 (am-share); 2 (am-share)"},
		{"a user's limit", "3.4.1", `<queue name="a"/><user name="ann"><maxRunningApps>2</maxRunningApps></user>`,
			func(j *Job) { j.User = "ann" },
			"runs 31 (memory); 2 (user-max-parallel-apps); 11 (am-share)"},
		{"the queue depends on the user", "3.4.1", byGroup, nil, "? (); ? (); ? ()"},
		{"no rule takes the user", "3.4.1", byGroup, func(j *Job) { j.User = "ann" },
			"rejected 0 (submission); 0 (submission); 0 (submission)"},
		{"a template", "3.4.1", `<queue name="a"><weight>{{ w }}</weight></queue>`, nil, "? (); ? (); ? ()"},
	} {
		m := resolveConfInput(t, fairInput(c.hadoop, c.content))
		job := jobOf(m, 1024, 1024, 1)
		if c.edit != nil {
			c.edit(&job)
		}
		f, err := m.Fit(job)
		if err != nil || fitOutcome(f) != c.want {
			t.Errorf("%s: got %s, %v; want %s", c.name, fitOutcome(f), err, c.want)
		}
	}
}

func TestFairSimulateNamesTheHolder(t *testing.T) {
	m := resolveConfInput(t, fairInput("3.4.1", `<queue name="a"/><queue name="b"><weight>3</weight></queue>`))
	first, second := jobOf(m, 1024, 1024, 1), jobOf(m, 1024, 1024, 1)
	second.Queue = "b"
	inTurn, err := m.Simulate(Workload{Jobs: []Job{first, second}})
	if err != nil {
		t.Fatal(err)
	}
	if late := inTurn.Jobs[1]; late.AMStarts != No || late.HeldByQueue != "root.a" || inTurn.Queues[2].Guaranteed.MemoryMB != 24576 {
		t.Errorf("in turn: %+v, in %+v", late, inTurn.Queues[2])
	}
	together, err := m.Simulate(Workload{Jobs: []Job{first, second}, Together: true})
	if err != nil || *together.Jobs[0].Containers != 7 || *together.Jobs[1].Containers != 23 {
		t.Errorf("together: %+v, %v", together, err)
	}
}

func FuzzFairAllocations(f *testing.F) {
	f.Add(`<queue name="a" type="parent"><weight>2</weight><maxChildResources>memory-mb=5%</maxChildResources></queue>` +
		`<pool name="default"><queue name="b"><minResources>1 mb 2 vcores</minResources>` +
		`<schedulingPolicy>drf</schedulingPolicy></queue></pool>`)
	f.Add(`<queue name="Root"><queue name="a.b"/></queue>` +
		`<queuePlacementPolicy><rule name="nestedUserQueue"><rule name="default" queue="a"/>` +
		`</rule><rule name="reject"/></queuePlacementPolicy><queueMaxResourcesDefault>50% memory, 1% cpu</queueMaxResourcesDefault>`)
	f.Fuzz(func(t *testing.T, content string) {
		for _, hadoop := range []string{"2.6.5", "3.0.3", "3.5.0"} {
			m := resolveConfInput(t, fairInput(hadoop, content))
			if m.Starts == No && len(m.Refusals) == 0 || m.Starts == Yes && len(m.Queues) == 0 {
				t.Fatalf("%s: starts is %v, with %d refusals and %d queues", hadoop, m.Starts, len(m.Refusals), len(m.Queues))
			}
			m.FairLosses()
			if _, err := m.Fit(jobOf(m, 1024, 1024, 1)); err != nil {
				t.Fatal(err)
			}
		}
	})
}
