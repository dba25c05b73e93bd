package keys

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
	"caplint/internal/spell"
	"caplint/lint"
	"caplint/xmlconf"
)

// failsTasks lists the keys whose value every map or reduce task reads, and checks against its range, before it does any work
// (MapTask.MapOutputBuffer.init, MergeManagerImpl).
var failsTasks = [...]string{
	"mapreduce.map.sort.spill.percent", "mapreduce.reduce.shuffle.input.buffer.percent",
	"mapreduce.reduce.shuffle.memory.limit.percent", "mapreduce.reduce.input.buffer.percent",
}

// valuesInForce yields the user's settings that take effect and are known.
func (s *propertySet) valuesInForce() iter.Seq2[*release.Key, capacity.Setting] {
	return func(yield func(*release.Key, capacity.Setting) bool) {
		for _, prop := range s.known {
			now := s.effective(prop)
			if !prop.isInForce(now) || !now.Known() || isShareKey(prop.Name) || s.repeatsDefault(prop) {
				continue
			}
			if !yield(prop.key, now) {
				return
			}
		}
	}
}

// isFlagged reports whether a setting has a finding that hides one of the given severity, under either of its names.
func isFlagged(p *lint.Pass, s capacity.Setting, severity lint.Severity) bool {
	k, _ := release.Named(p.Model.Release).Key(s.Key)
	return p.FlaggedAtLeast(s.Key, severity) || p.FlaggedAtLeast(k.Name, severity)
}

// valueFaults is a type of its own so that lint.Shared can keep it.
type valueFaults []capacity.Refusal

// reportFaults reports the bad values of one kind that the model has not refused, because a daemon starts with them
// or was not seen to fail.
func reportFaults(code string) func(*lint.Pass) {
	return func(p *lint.Pass) {
		for _, fault := range lint.Shared(p, func(*capacity.Model) valueFaults { return propertiesOf(p).findFaults() }) {
			if fault.Code != code {
				continue
			}
			f := lint.FromRefusal(fault)
			f.Severity, f.Hadoop = lint.Warning, ""
			switch k, _ := release.Named(p.Model.Release).Key(f.Setting.Key); {
			case slices.Contains(failsTasks[:], k.Name):
				f.Severity, f.Effect, f.Hadoop = lint.Error, capacity.StopsJob, fault.Hadoop
				f.Message += "; tasks fail on it"
			case isPlaceholder(f.Setting.Value):
				f.Severity = lint.Info
			case k.Name == "yarn.nodemanager.vmem-pmem-ratio" && code == ruleid.ValueOutOfRange:
				f.Severity, f.Effect, f.Hadoop = lint.Error, capacity.StopsNode, k.Name+" should be at least 1.0"
			}
			if !isFlagged(p, f.Setting, f.Severity) {
				p.Report(f)
			}
		}
	}
}

// isPlaceholder reports whether a value looks like one that a script fills in: RM_HOST, {HOST}, @host@ or _host.
func isPlaceholder(value string) bool {
	value = jvm.Trim(value)
	return xmlconf.IsScriptToken(jvm.SplitAuthority(value).Host) || xmlconf.IsScriptToken(value)
}

func (s *propertySet) findFaults() (faults valueFaults) {
	for _, value := range s.valuesInForce() {
		// A job may define the variable when it is submitted.
		if fault, found := s.model.ValueFault(value); found && !strings.Contains(value.Value, "${") {
			faults = append(faults, fault)
		}
	}
	return append(faults, engineFaults(s.model)...)
}

func isBoolean(value string) bool {
	value = jvm.Trim(value)
	return strings.EqualFold(value, "true") || strings.EqualFold(value, "false")
}

func checkBooleans(p *lint.Pass) {
	reportFaults(ruleid.InvalidBoolean)(p)
	for k, s := range propertiesOf(p).valuesInForce() {
		// A value that Hadoop understands is the same whatever the fallback.
		if k.Type != release.Bool || s.Bool(true) == s.Bool(false) || strings.Contains(s.Value, "${") || isFlagged(p, s, lint.Warning) {
			continue
		}
		f := lint.Finding{Setting: s, Remedy: "Write true or false."}
		f.Message = fmt.Sprintf("%s is %q, which Hadoop does not take for true or false, so it silently uses the default", s.Key, s.Value)
		if meant := meantBoolean(s.Value); meant != "" {
			f.Remedy, f.Changes = "Write "+meant+".", []capacity.Change{{Setting: s, Value: meant}}
			if meant == k.Default {
				f.Severity = lint.Info
			}
		}
		p.Report(f)
	}
}

func meantBoolean(value string) string {
	value = strings.ToLower(strings.Trim(value, " \t\r\n\"'"))
	switch {
	case spell.Near("true", value) || slices.Contains([]string{"1", "y", "yes", "on", "enable", "enabled"}, value):
		return "true"
	case spell.Near("false", value) || slices.Contains([]string{"0", "n", "no", "off", "disable", "disabled"}, value):
		return "false"
	}
	return ""
}

// engineFaults returns the bad values of Spark, Tez and Hive, whether or not the feature that reads them is on.
func engineFaults(m *capacity.Model) (faults []capacity.Refusal) {
	for _, key := range m.Conf(capacity.SparkClient).KeysWithPrefix("spark.") {
		fault, found := m.SparkFault(key)
		if fault.Code == ruleid.RequestInvalid {
			fault.Code = ruleid.InvalidNumber // No request is made of it.
		}
		if found {
			faults = append(faults, fault)
		}
	}
	query := m.Conf(capacity.HiveQuery)
	for _, key := range slices.Concat(query.KeysWithPrefix("hive."), query.KeysWithPrefix("tez.")) {
		if fault, found := m.ValueFault(query.Get(key)); found {
			faults = append(faults, fault)
		}
	}
	return faults
}
