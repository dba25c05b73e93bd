package engines

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/spell"
	"caplint/lint"
	"caplint/rules/internal/check"
	"caplint/rules/internal/keys"
)

// sparkKeyGuesses pairs the names that people make up, from spark-submit's flags or by analogy, with Spark's own.
var sparkKeyGuesses = [...][2]string{
	{"spark.deploy.mode", "spark.submit.deployMode"},
	{"spark.num.executors", "spark.executor.instances"},
	{"spark.executor.num", "spark.executor.instances"},
	{"spark.queue", "spark.yarn.queue"},
	{"spark.yarn.queue.name", "spark.yarn.queue"},
	{"spark.yarn.executor.memory", "spark.executor.memory"},
	{"spark.yarn.executor.cores", "spark.executor.cores"},
	{"spark.yarn.driver.memory", "spark.driver.memory"},
	{"spark.am.memory", "spark.yarn.am.memory"},
	{"spark.dynamicAllocation", "spark.dynamicAllocation.enabled"},
}

// nearSparkKeys are Spark's own keys that are a letter or two from one that is modelled.
var nearSparkKeys = [...]string{"spark.kryoserializer.buffer.max.mb", "spark.kryoserializer.buffer.mb", "spark.shuffle.service.db.enabled"}

// checkSparkKeys finds a key that is near one that is modelled. Any other spark.* key may be a library's.
func checkSparkKeys(p *lint.Pass) {
	m := p.Model
	written := m.Conf(capacity.SparkClient).Keys()
	if m.Input.Files[capacity.SparkDefaults] == nil && len(m.Conf(capacity.SparkClient).KeysWithPrefix("spark.")) == 0 {
		return
	}
	modelled, meanings := maps.Collect(m.SparkKeys()), map[string]string{}
	for _, guess := range sparkKeyGuesses {
		meanings[guess[0]] = guess[1]
	}
	for key := range modelled {
		meanings[key] = key
	}
	speller := spell.New(slices.Values(slices.Sorted(maps.Keys(meanings))))
	for _, key := range written {
		if _, known := modelled[key]; known || keys.IsTemplatedName(key) || slices.Contains(nearSparkKeys[:], key) {
			continue
		}
		near, _ := speller.Nearest(key)
		if near == "" {
			near, _ = speller.Nearest("spark." + key)
		}
		s := m.Conf(capacity.SparkClient).Get(key)
		if near == "" || s.Property == nil && !strings.HasPrefix(key, "spark") {
			continue
		}
		f := lint.Finding{
			Setting: s, Message: "no key is called " + check.Visible(key) + ", so Spark ignores it",
			Remedy:  "Did you mean " + meanings[near] + "?",
			Changes: []capacity.Change{{Setting: s, Key: meanings[near]}},
		}
		if right := m.SparkSetting(meanings[near]); right.IsSet() {
			f.Remedy = fmt.Sprintf("It looks like %s, which is set too (%s). Remove this one.", right.Key, right.Where())
			f.Related, f.Changes = []capacity.Setting{right}, []capacity.Change{{Setting: s, Remove: true}}
		}
		if s.Property != nil {
			f.Span = s.Property.NameSpan
		}
		p.Report(f)
	}
}

// checkIgnoredSparkSettings is only worth knowing, since a job's own flags may turn the feature on.
func checkIgnoredSparkSettings(p *lint.Pass) {
	m := p.Model
	if sparkExecutor(p) == nil {
		return
	}
	report := func(s capacity.Setting, why, remedy string, related ...capacity.Setting) {
		if s.IsSet() && !p.Flagged(s.Key) {
			p.Report(lint.Finding{Setting: s, Related: related, Message: s.Key + " does nothing: " + why, Remedy: remedy})
		}
	}
	for key, inRelease := range m.SparkKeys() {
		if !inRelease {
			report(m.Conf(capacity.SparkClient).Get(key), "Spark "+m.Spark+" does not have it yet",
				"If you run a later one, name it with --spark.")
		}
	}
	for _, pair := range [][2]string{
		{"spark.memory.offHeap.size", "spark.memory.offHeap.enabled"},
		{"spark.dynamicAllocation.maxExecutors", "spark.dynamicAllocation.enabled"},
	} {
		if enabled := m.SparkSetting(pair[1]); !enabled.Exists() {
			report(m.SparkSetting(pair[0]), pair[1]+" is not set", "Set that to true, or remove this.", enabled)
		}
	}
	if mode := m.SparkSetting("spark.submit.deployMode"); mode.Value == "cluster" {
		report(m.SparkSetting("spark.yarn.am.memory"), "in cluster mode the ApplicationMaster is the driver", "Use spark.driver.memory.",
			mode)
	}
}

// checkSparkTaskCores covers Spark 2.4, which starts its executors and then finds none with room for a task.
func checkSparkTaskCores(p *lint.Pass) {
	executor := sparkExecutor(p)
	if executor == nil {
		return
	}
	if why := executor.RunsNoTask(); why != nil && !p.Flagged(why.Setting.Key) {
		p.Report(lint.FromRefusal(*why))
	}
}
