package capacity

import (
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"caplint/capacity/internal/capsched/share"
	"caplint/capacity/internal/refusal"
	"caplint/internal/conftest"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

func shareNodes() []Nodes {
	return []Nodes{
		{Count: 2, Size: Resource{MemoryMB: 8192, VCores: 8}},
		{Count: 1, Size: Resource{MemoryMB: 10000, VCores: 10}, Label: "x"},
	}
}

// shareInput takes settings without the scheduler's prefix.
func shareInput(hadoop string, nodes []Nodes, settings ...string) Input {
	items := []string{"yarn.node-labels.enabled=true", CapacityScheduler}
	for _, s := range settings {
		items = append(items, SchedulerPrefix+s)
	}
	if r, _ := release.Lookup(hadoop); !r.Has(release.LabelCapacities) {
		nodes = slices.DeleteFunc(slices.Clone(nodes), func(n Nodes) bool { return n.Label != "" })
	}
	return Input{Release: hadoop, Files: conftest.Files(items...), Nodes: nodes}
}

func resolveShareInput(t testing.TB, in Input) *Model {
	t.Helper()
	m, err := Resolve(in)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func shareModel(t testing.TB, hadoop string, nodes []Nodes, settings string) *Model {
	t.Helper()
	return resolveShareInput(t, shareInput(hadoop, nodes, strings.Fields(settings)...))
}

// shareFigures describes "root.a" or "root.a@label", with ? for what is unknown.
func shareFigures(m *Model, subject string) string {
	path, label, _ := strings.Cut(subject, "@")
	q, _ := m.FindQueue(path)
	if q == nil {
		return "no such queue"
	}
	s := q.Shares[m.master.PartitionIndex(label)]
	plain := func(f float32) string { return strconv.FormatFloat(float64(f), 'f', -1, 32) }
	text := plain(s.AbsoluteCapacity) + " " + plain(s.AbsoluteMaxCapacity)
	for _, r := range []*Resource{s.Guaranteed, s.Maximum} {
		switch {
		case !m.master.Has(release.AbsoluteCapacities):
		case r == nil:
			text += " ?"
		default:
			text += fmt.Sprintf(" %d:%d", r.MemoryMB, r.VCores)
		}
	}
	return text
}

func TestSharesAgreeWithHadoop(t *testing.T) {
	text, err := os.ReadFile("testdata/shares.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range strings.Split(strings.TrimSpace(string(text)), "\n\n")[1:] {
		lines := strings.Split(block, "\n")
		answers := slices.IndexFunc(lines, func(line string) bool { return line[0] >= '0' && line[0] <= '9' })
		t.Run(lines[0], func(t *testing.T) {
			for _, line := range lines[answers:] {
				span, want, _ := strings.Cut(line, " ")
				for _, r := range releasesIn(t, span) {
					m := resolveShareInput(t, shareInput(r.String(), shareNodes(), lines[2:answers]...))
					checkShareAnswer(t, m, lines[1], want)
				}
			}
		})
	}
}

func releasesIn(t *testing.T, span string) []release.Release {
	t.Helper()
	first, last, _ := strings.Cut(span, "..")
	all := release.All()
	index := func(name string) int {
		return slices.IndexFunc(all, func(r release.Release) bool { return r.String() == name })
	}
	if index(first) < 0 || index(last) < index(first) {
		t.Fatalf("%s is no range of releases", span)
	}
	return all[index(first) : index(last)+1]
}

func checkShareAnswer(t *testing.T, m *Model, subject, want string) {
	t.Helper()
	if m.Starts == Yes {
		if got := shareFigures(m, subject); got != want {
			t.Errorf("%s: got %s, want %s", m.Release, got, want)
		}
		return
	}
	if len(m.Refusals) != 1 {
		t.Fatalf("%s: got %d refusals, want one for one mistake: %+v", m.Release, len(m.Refusals), m.Refusals)
	}
	r := m.Refusals[0]
	if got := r.Code + ": " + r.Hadoop; !strings.HasPrefix(got, want) {
		t.Errorf("%s: got %s, want %s", m.Release, got, want)
	}
	if r.Message == "" || r.Remedy == "" || r.Setting.Key == "" {
		t.Errorf("%s: the refusal lacks a message, a remedy or a key: %+v", m.Release, r)
	}
}

func TestSharesWithUnknownNodeCount(t *testing.T) {
	const vectors = "legacy-queue-mode.enabled=false "
	for _, c := range []struct{ settings, want string }{
		{"root.a.capacity=75 root.b.capacity=25 root.b.maximum-capacity=50", "0.25 0.5 ? ?"},
		{"root.a.capacity=3w root.b.capacity=1w", "0.25 1 ? ?"},
		{"root.a.capacity=[memory=1024] root.b.capacity=[memory=1024]", "NaN NaN ? ?"},
		{vectors + "root.a.capacity=90 root.b.capacity=1w", "0.1 1 ? ?"},
		{vectors + "root.a.capacity=[memory=1024] root.b.capacity=50", "NaN 1 ? ?"},
		{vectors + "root.a.capacity=50 root.b.capacity=50 root.b.maximum-capacity=[memory=1024]", "NaN NaN ? ?"},
	} {
		m := shareModel(t, "3.4.1", nil, "root.queues=a,b "+c.settings)
		if got := shareFigures(m, "root.b"); got != c.want {
			t.Errorf("%s: got %s, want %s", c.settings, got, c.want)
		}
	}
}

func TestSharesWhenNoNodeRegisters(t *testing.T) {
	in := shareInput("3.3.6", []Nodes{{Count: 2, Size: Resource{MemoryMB: 512, VCores: 1}}},
		"root.queues=a", "root.a.capacity=[memory=4096,vcores=2]")
	if got, want := shareFigures(resolveShareInput(t, in), "root.a"), "0 1 0:0 0:0"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAmountsOfATypeThatHasAUnit(t *testing.T) {
	const family = "root.a.capacity=[memory=2048,disk=2] root.a.queues=b root.a.b.capacity=[memory=2048,disk=2]"
	for _, c := range []struct {
		unit, settings string
		starts         Verdict
		disk           int64
	}{
		{"", family, Yes, 2},
		{"Ki", family, No, 2},
		{"", "legacy-queue-mode.enabled=false root.a.capacity=[memory=2048,disk=2]", Yes, 2},
		{"Mi", "legacy-queue-mode.enabled=false root.a.capacity=[memory=2048,disk=2]", Yes, 0},
	} {
		nodes := []Nodes{{Count: 2, Size: Resource{MemoryMB: 8192, VCores: 8, Other: map[string]int64{"disk": 4}}}}
		in := shareInput("3.5.0", nodes,
			strings.Fields("root.queues=a resource-calculator=org.apache.hadoop.yarn.util.resource.DominantResourceCalculator "+
				c.settings)...)
		maps.Copy(in.Files, conftest.Files(ResourceTypes, "yarn.resource-types=disk", "yarn.resource-types.disk.units="+c.unit))
		m := resolveShareInput(t, in)
		if got := m.Queues[1].Shares[0].Guaranteed.Get("disk"); m.Starts != c.starts || got != c.disk {
			t.Errorf("%s in %q: got starts %v and %d, want %v and %d", c.settings, c.unit, m.Starts, got, c.starts, c.disk)
		}
	}
}

func TestSharesOfAutoCreatedQueues(t *testing.T) {
	const (
		percent  = "root.a.capacity=50 root.b.capacity=50 "
		absolute = "root.a.capacity=[memory=1024,vcores=1] root.b.capacity=[memory=8192,vcores=8] "
		managed  = "root.b.auto-create-child-queue.enabled=true root.b.leaf-queue-template.capacity="
		flexible = "root.b.auto-queue-creation-v2.enabled=true root.b.queues=c root.b.c.capacity=3w "
		template = " root.b.leaf-queue-template.maximum-capacity="
	)
	for _, c := range []struct{ hadoop, settings, want string }{
		{"3.3.6", percent + managed + "25" + template + "50", "0.125 0.5 2048:2 8192:8"},
		{"3.3.6", absolute + managed + "25", "0.125 1 2048:2 16384:16"},
		{"3.3.6", absolute + managed + "[memory=1024,vcores=1]", "0 1 0:0 16384:16"},
		{"3.4.1", absolute + managed + "[memory=1024,vcores=1]", "0.0625 1 1024:1 16384:16"},
		{"3.4.1", absolute + managed + "25", "0 0 0:0 0:0"},
		{"3.4.1", percent + managed + "25" + template + "150", ruleid.CapacityOutOfRange},
		{"3.4.1", percent + managed + "25" + template + "-1 legacy-queue-mode.enabled=false", ruleid.InvalidCapacity},
		{"3.4.1", percent + flexible, "0.125 1 2048:2 16384:16"},
		{"3.4.1", percent + flexible + "root.b.auto-queue-creation-v2.template.capacity=3w", "0.25 1 4096:4 16384:16"},
		{"3.4.1", percent + flexible + "root.b.auto-queue-creation-v2.template.capacity=30", ruleid.MixedCapacityModes},
		{"3.4.1", percent + flexible + "root.b.auto-queue-creation-v2.template.capacity=50 legacy-queue-mode.enabled=false",
			"0.25 1 4096:4 16384:16"},
	} {
		m, _, refusal := shareModel(t, c.hadoop, shareNodes(), "root.queues=a,b "+c.settings).withDynamicQueue("root.b.new")
		got := shareFigures(m, "root.b.new")
		if refusal != nil {
			got = refusal.Code
		}
		if got != c.want {
			t.Errorf("%s on %s: got %s, want %s", c.settings, c.hadoop, got, c.want)
		}
	}
}

func TestOnlyWhatDependsOnABadCapacityIsUnknown(t *testing.T) {
	const tree = "root.queues=a,b root.a.queues=c root.a.c.capacity=100 "
	for _, c := range []struct {
		settings       string
		starts         Verdict
		child, sibling string
	}{
		{"root.a.capacity=half root.b.capacity=50", No, "NaN 1 ? 16384:16", "0.5 1 8192:8 16384:16"},
		{"root.a.capacity=${env.A} root.b.capacity=50", Unknown, "NaN 1 ? 16384:16", "0.5 1 8192:8 16384:16"},
		{"root.a.capacity=50 root.a.maximum-capacity=all root.b.capacity=50", No, "0.5 NaN 8192:8 ?", "0.5 1 8192:8 16384:16"},
		{"root.a.capacity=xw root.b.capacity=1w", No, "NaN 1 ? 16384:16", "NaN 1 ? 16384:16"},
	} {
		m := shareModel(t, "3.4.1", shareNodes(), tree+c.settings)
		child, sibling := shareFigures(m, "root.a.c"), shareFigures(m, "root.b")
		if m.Starts != c.starts || child != c.child || sibling != c.sibling || len(m.Refusals) > 1 {
			t.Errorf("%s: got starts %v, %s and %s, with %+v", c.settings, m.Starts, child, sibling, m.Refusals)
		}
	}
}

func TestEveryCapacityMistakeIsReportedAtOnce(t *testing.T) {
	m := shareModel(t, "3.3.6", shareNodes(), `root.queues=a,b,c
		root.a.capacity=40 root.a.queues=d,e root.a.d.capacity=50 root.a.e.capacity=40
		root.b.capacity=40 root.b.maximum-capacity=30
		root.c.capacity=20 root.c.queues=f,g root.c.f.capacity=50% root.c.g.capacity=150`)
	got := map[string]string{}
	for _, r := range m.Refusals {
		got[strings.TrimPrefix(r.Setting.Key, SchedulerPrefix)] = r.Code
	}
	want := map[string]string{
		"root.a.d.capacity": ruleid.CapacitySum, "root.b.maximum-capacity": ruleid.MaximumBelowCapacity,
		"root.c.f.capacity": ruleid.InvalidCapacity, "root.c.g.capacity": ruleid.CapacityOutOfRange,
	}
	if !maps.Equal(got, want) || len(m.Refusals) != len(want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestCapacityRemedies(t *testing.T) {
	for _, c := range []struct{ hadoop, settings, want string }{
		{"3.4.1", "root.a.capacity=50 root.b.capacity=40", "These add up to 100: a 55.56, b 44.44."},
		{"3.4.1", "root.a.capacity=70 root.b.queues=c root.b.c.capacity=100", "These add up to 100: a 70, b 30."},
		{"3.3.6", "root.a.capacity=30 root.a.maximum-capacity=30 root.b.capacity=30", "a 50 (and its maximum too), b 50."},
		{"3.4.1", "root.a.capacity=50 root.b.capacity=[memory=50%,vcores=50%]", "legacy-queue-mode.enabled to false"},
		{"3.4.1", "root.a.capacity=50 root.b.capacity=[memory=8GB]", `"GB" is not a unit`},
		{"3.3.6", "root.a.capacity=50 root.b.capacity=2w", "weights need Hadoop 3.4"},
		{"2.10.2", "root.a.capacity=50 root.b.capacity=[memory=1024]", "absolute resources need Hadoop 3.1"},
		{"3.4.1", "root.a.capacity=87.5 root.b.capacity=12,5", "full stop"},
		{"3.4.1", "root.a.capacity=50 root.b.capacity=50 root.gone.accessible-node-labels.y.capacity=100", "remove the keys that name it"},
	} {
		m := shareModel(t, c.hadoop, shareNodes(), "root.queues=a,b "+c.settings)
		if len(m.Refusals) != 1 || !strings.Contains(m.Refusals[0].Remedy, c.want) {
			t.Errorf("%s on %s: want one remedy with %q, got %+v", c.settings, c.hadoop, c.want, m.Refusals)
		}
	}
}

func TestFindingsOnManyLabelsStaySmall(t *testing.T) {
	const n = 200
	names, settings := make([]string, n), []string{}
	for i := range names {
		names[i] = fmt.Sprint("q", i)
		settings = append(settings, fmt.Sprintf("root.q%d.capacity=0.5", i),
			fmt.Sprintf("root.q%d.accessible-node-labels.l%d.capacity=50", i, i))
	}
	m := resolveShareInput(t, shareInput("3.4.1", shareNodes(), append(settings, "root.queues="+strings.Join(names, ","))...))
	related := 0
	for _, r := range m.Refusals {
		related += len(r.Related)
	}
	if len(m.Refusals) != n || related > n {
		t.Errorf("got %d refusals with %d related settings, want %d with no more than that", len(m.Refusals), related, n)
	}
}

func TestUnreadCapacities(t *testing.T) {
	const percent, absolute = "root.a.capacity=100 ", "root.a.capacity=[memory=1024,vcores=1] "
	for _, c := range []struct{ hadoop, settings, want string }{
		{"3.4.1", percent + "root.capacity=100 root.maximum-capacity=-1 root.a.maximum-capacity=-1", ""},
		{"3.4.1", percent + "legacy-queue-mode.enabled=false root.a.maximum-capacity=-1", ""},
		{"3.4.1", absolute + "root.a.maximum-capacity=100", ""},
		{"3.4.1", percent + "legacy-queue-mode.enabled=false root.a.maximum-capacity=[memory=1024]", ""},
		{"2.7.7", percent + "root.capacity=50", "root always has"},
		{"3.3.6", percent + "root.a.maximum-capacity=[memory=1024]", "an absolute maximum limits only"},
		{"3.3.6", absolute + "root.a.maximum-capacity=50", "a percentage does not limit"},
		{"3.3.6", "root.a.capacity=[memory=1024,vcore=1]", `"vcore" is not a resource type`},
		{"3.4.1", "legacy-queue-mode.enabled=false root.a.capacity=1e2", "only digits and a point"},
		{"3.4.1", "legacy-queue-mode.enabled=false root.a.capacity=[memory=1.5Gi,vcores=50%]", "the fraction of 1.5Gi"},
	} {
		var reasons string
		for _, u := range shareModel(t, c.hadoop, shareNodes(), "root.queues=a "+c.settings).UnreadCapacities {
			reasons += u.Reason
		}
		if !strings.Contains(reasons, c.want) || c.want == "" && reasons != "" {
			t.Errorf("%s on %s: got %q, want %q", c.settings, c.hadoop, reasons, c.want)
		}
	}
}

func BenchmarkShares(b *testing.B) {
	for _, queues := range []int{1000, 10000} {
		b.Run(fmt.Sprint(queues), func(b *testing.B) {
			names, settings := make([]string, queues), []string{}
			for i := range names {
				names[i] = fmt.Sprint("q", i)
				settings = append(settings, fmt.Sprintf("root.q%d.capacity=%g", i, 100/float64(queues)))
			}
			m := resolveShareInput(b, shareInput("3.4.1", shareNodes()[:1], append(settings, "root.queues="+strings.Join(names, ","))...))
			b.ReportAllocs()
			for b.Loop() {
				share.Resolve(m.master.Cluster, m.master.Tree(), &refusal.Log{})
			}
			if got := float64(m.Queues[1].Shares[0].AbsoluteCapacity); math.Abs(got*float64(queues)-1) > 1e-6 {
				b.Errorf("a queue has %v of the cluster", got)
			}
		})
	}
}

// The figures are those of the released 3.1.4 and 3.2.4 jars.
func TestInnerParentCalledRoot(t *testing.T) {
	percent := resolveShareInput(t, shareInput("3.2.4", shareNodes()[:1], "root.queues=a,root", "root.a.capacity=60",
		"root.root.capacity=40", "root.root.maximum-capacity=50", "root.root.queues=b", "root.root.b.capacity=100"))
	absolute := resolveShareInput(t, shareInput("3.1.4", []Nodes{{Count: 1, Size: Resource{MemoryMB: 33310, VCores: 178}}},
		"root.queues=a,root", "root.a.capacity=[memory=3072,vcores=19]", "root.root.capacity=[memory=46367,vcores=247]",
		"root.root.queues=b", "root.root.b.capacity=[memory=4096,vcores=24]"))
	var got []int64
	for _, q := range []*Queue{percent.Queues[1], percent.Queues[2], percent.Queues[3], absolute.Queues[1], absolute.Queues[2]} {
		got = append(got, q.Shares[0].Guaranteed.MemoryMB)
	}
	if want := []int64{9830, 16384, 6553, 2812, 33310}; !slices.Equal(got, want) {
		t.Errorf("guaranteed %v MB, want %v", got, want)
	}
}
