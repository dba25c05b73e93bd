package capacity

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"caplint/capacity/internal/refusal"
	"caplint/internal/conftest"
	"caplint/internal/release"
	"caplint/xmlconf"
)

func resolveConfInput(t *testing.T, in Input) *Model {
	t.Helper()
	m, err := Resolve(in)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestConfLoadOrder(t *testing.T) {
	files := conftest.Files(CoreSite, "k=core", "yarn.acl.enable=core", YarnSite, "k=yarn", "mapreduce.map.cpu.vcores=yarn",
		MapredSite, "k=mapred", CapacityScheduler, "k=scheduler", TezSite, "k=tez")
	for _, c := range []struct {
		release   string
		process   Process
		key, want string
	}{
		{"3.4.1", ResourceManager, "k", "yarn"},
		{"2.2", ResourceManager, "k", "mapred"},
		{"3.4.1", QueueScheduler, "k", "scheduler"},
		{"3.4.1", NodeManager, "k", "mapred"},
		{"3.4.1", JobClient, "k", "yarn"},
		{"3.4.1", TezClient, "k", "tez"},
		{"1.2.1", ResourceManager, "k", "mapred"},
		{"1.2.1", QueueScheduler, "yarn.acl.enable", ""},
		// A defaults file that comes later undoes a site file.
		{"3.4.1", JobClient, "yarn.acl.enable", "false"},
		{"3.4.1", ResourceManager, "yarn.acl.enable", "core"},
		{"3.4.1", NodeManager, "mapreduce.map.cpu.vcores", "1"},
	} {
		if got := resolveConfInput(t, Input{Release: c.release, Files: files}).Conf(c.process).Get(c.key); got.Value != c.want {
			t.Errorf("%+v: got %q", c, got.Value)
		}
	}
	s := resolveConfInput(t, Input{Release: "3.4.1", Files: files}).Conf(ResourceManager).Get("k")
	if len(s.Shadowed) != 2 || s.Where() != "yarn-site.xml:2" {
		t.Errorf("set at %s, over %d others", s.Where(), len(s.Shadowed))
	}
}

func TestConfOverrides(t *testing.T) {
	c := resolveConfInput(t, Input{
		Release: "3.4.1", Files: conftest.Files("mapreduce.map.memory.mb=1", "yarn.acl.enable=true"),
		Overrides: map[string]string{"mapred.job.map.memory.mb": "2", "yarn.acl.enable": ""},
	}).Conf(JobClient)
	if s := c.Get("mapreduce.map.memory.mb"); s.Value != "2" || s.Where() != "-D" || len(s.Shadowed) != 1 {
		t.Errorf("got %+v", s)
	}
	if s := c.Get("yarn.acl.enable"); s.Value != "false" || s.IsSet() {
		t.Errorf("an empty override left %+v", s)
	}
	if keys := c.Keys(); !slices.Equal(keys, []string{"mapreduce.map.memory.mb"}) {
		t.Errorf("keys are %v", keys)
	}
}

func TestConfVariables(t *testing.T) {
	for _, c := range []struct{ release, value, want, needs string }{
		{"3.4.1", "${env.SET}", "1", ""},
		{"3.4.1", "${env.EMPTY:-2}${env.EMPTY-3}${env.UNSET-4}", "24", ""},
		{"3.4.1", "${env.UNSET}", "${env.UNSET}", "env.UNSET"},
		{"2.10", "${env.SET}", "${env.SET}", ""},
		{"3.4.1", "${hadoop.tmp.dir}", "/tmp/hadoop-${user.name}", "user.name"},
		{"3.4.1", "x${k}", "x${k}", ""},
		{"2.10", "x${k}", "too deep", ""},
		{"3.4.1", strings.Repeat("${env.SET}", 20), "too deep", ""},
	} {
		in := Input{Release: c.release, Files: conftest.Files("k=" + c.value), Env: map[string]string{"SET": "1", "EMPTY": ""}}
		s := resolveConfInput(t, in).Conf(ResourceManager).Get("k")
		if s.TooDeep {
			s.Value = "too deep"
		}
		if s.Value != c.want || s.Needs != c.needs {
			t.Errorf("%+v: got %q, needing %q", c, s.Value, s.Needs)
		}
	}
	files := conftest.Files("k=${big}${big}${big}", "big="+strings.Repeat("x", 32<<10))
	if s := resolveConfInput(t, Input{Release: "3.4.1", Files: files}).Conf(ResourceManager).Get("k"); s.Known() {
		t.Errorf("a value grew to %d bytes", len(s.Value))
	}
}

func TestConfBadValues(t *testing.T) {
	for _, c := range []struct {
		value      string
		starts     Verdict
		code, mend string
	}{
		{" 0x2000 ", Yes, "", ""},
		{"8g", No, "invalid-number", "8192"},
		{"8,192", No, "invalid-number", "8192"},
		{"8192.0", No, "invalid-number", "8192"},
		{"8,1", No, "invalid-number", ""},
		{"${nothing}", No, "invalid-number", ""},
		{"${env.MB}", Unknown, "", ""},
		{"${a}", No, "variable-loop", ""},
		{"{{ mb }}", No, "unrendered-template", ""},
	} {
		m := resolveConfInput(t,
			Input{Release: "3.4.1", Files: conftest.Files("yarn.scheduler.maximum-allocation-mb="+c.value, "a=${b}", "b=${a}")})
		code, mend := "", ""
		for _, r := range m.Refusals {
			code += r.Code
			for _, change := range r.Changes {
				mend += change.Value
			}
		}
		if m.Starts != c.starts || code != c.code || mend != c.mend {
			t.Errorf("%+v: starts %v, with %q mended to %q", c, m.Starts, code, mend)
		}
	}
}

func TestConfMRv1TakesTheDefaultForABadNumber(t *testing.T) {
	s := resolveConfInput(t, Input{Release: "1.2.1", Files: conftest.Files("mapred.a= 100 ")}).Conf(ResourceManager).Get("mapred.a")
	n, intErr := s.Int(-1)
	f, floatErr := s.Float(-1)
	if n != -1 || f != 100 || intErr != nil || floatErr != nil {
		t.Errorf("got %v (%v) and %v (%v)", n, intErr, f, floatErr)
	}
}

func TestConfBrokenFileStopsItsReaders(t *testing.T) {
	const fair = "yarn.resourcemanager.scheduler.class=org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler"
	for _, c := range []struct {
		file, text, pair string
		starts           Verdict
		effects          []Effect
	}{
		{MapredSite, "<a", "k=1", No, []Effect{StopsStart}},
		{CapacityScheduler, "<a", "k=1", No, []Effect{StopsStart}},
		{CapacityScheduler, "<a", fair, Yes, nil},
		{NodeResources, "<a", "k=1", Yes, []Effect{StopsNode}},
		{TezSite, "<a", "k=1", Yes, []Effect{StopsJob}},
		{YarnSite, `<include href="a.xml"/>`, "k=1", Unknown, []Effect{StopsReading}},
	} {
		files := conftest.Files(c.pair)
		files[c.file] = xmlconf.Parse(c.file, []byte(c.text), xmlconf.Options{})
		m := resolveConfInput(t, Input{Release: "3.4.1", Files: files})
		var effects []Effect
		for _, r := range m.Refusals {
			effects = append(effects, r.Effect)
		}
		if m.Starts != c.starts || !slices.Equal(effects, c.effects) {
			t.Errorf("%+v: starts %v, with effects %v", c, m.Starts, effects)
		}
	}
}

func TestConfShippedSchedulerFile(t *testing.T) {
	m := resolveConfInput(t, Input{Release: "3.4.1", Files: conftest.Files(YarnSite, "root.queues=a")})
	if len(m.Queues) != 2 || m.Queues[1].Name != "default" || !strings.Contains(strings.Join(m.Notes, " "), "no capacity-scheduler.xml") {
		t.Errorf("%d queues, and notes %q", len(m.Queues), m.Notes)
	}
}

func FuzzConfVariables(f *testing.F) {
	f.Add("${b}${env.X:-1}", "${${a}}8g")
	f.Fuzz(func(t *testing.T, a, b string) {
		m := resolveConfInput(t, Input{Release: "3.4.1", Overrides: map[string]string{"a": a, "b": b}})
		s := m.Conf(ResourceManager).Get("a")
		if !strings.Contains(a, "${") && s.Value != a {
			t.Errorf("%q became %q", a, s.Value)
		}
		want := []string{"a number", "a whole number"}[len(b)%2]
		s.Key = "a-mb"
		for _, change := range refusal.OfNumber(s, strconv.ErrSyntax, want, StopsStart).Changes {
			if !refusal.IsPlainNumber(change.Value, true) {
				t.Errorf("%q is mended to %q", s.Value, change.Value)
			}
		}
	})
}

func TestConfSchedulerKeysAreNotInTheReleasesTables(t *testing.T) {
	for _, r := range release.All() {
		for d := range r.Defaults(SchedulerPrefix) {
			t.Errorf("%s has a default for %s, which shippedKeys would miss", r, d.Key)
		}
		for key := range r.OldKeys() {
			if _, deprecated := r.Deprecation(key); deprecated && strings.HasPrefix(key, SchedulerPrefix) {
				t.Errorf("%s has renamed %s, which shippedKeys would miss", r, key)
			}
		}
	}
}
