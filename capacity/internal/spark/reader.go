package spark

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/internal/release"
	"caplint/internal/ruleid"
	"caplint/xmlconf"
)

// A reader reads spark-defaults.conf as one line of Spark does, and keeps one refusal for each key at fault.
type reader struct {
	cluster *cluster.Cluster
	conf    *conf.Conf
	// emptied holds the properties whose last line has no value. Hadoop would skip such a line; to Spark it is "".
	emptied  map[string]*xmlconf.Property
	refusals []refusal.Refusal
}

// A value is a setting as its key's kind reads it, or else the key's default.
type value struct {
	conf.Setting
	// n is a number, size or time in the kind's unit, and f the same with any fraction.
	n int64
	f float64
	// ok is false if the value is unknown or has been refused.
	ok bool
}

func (v value) isTrue() bool  { return v.ok && v.n == 1 }
func (v value) isFalse() bool { return v.ok && v.n == 0 }

func newReader(c *cluster.Cluster) *reader {
	r := &reader{cluster: c, conf: c.Conf(conf.SparkClient), emptied: map[string]*xmlconf.Property{}}
	if d := c.Files[conf.SparkDefaults]; d != nil {
		for i := range d.Properties {
			if p := &d.Properties[i]; p.HasValue || p.Needs != "" {
				delete(r.emptied, p.Name)
			} else {
				r.emptied[p.Name] = p
			}
		}
	}
	return r
}

func (r *reader) has(t release.SparkTrait) bool { return r.cluster.Spark.Has(t) }

// raw is SparkConf.getOption, which leaves variables alone.
func (r *reader) raw(name string) conf.Setting {
	s := r.conf.Get(name)
	k, _ := keyNamed(name)
	switch {
	case r.has(k.absentIn):
		return conf.Setting{Key: name}
	case r.emptied[name] != nil && s.Origin != conf.FromOverride:
		return conf.Setting{Key: name, Origin: conf.FromFile, Property: r.emptied[name]}
	case !s.Exists() && k.older != "" && k.older != name && r.raw(k.older).Exists():
		return r.raw(k.older)
	}
	return s
}

// get reads one of keys, and refuses a value that is not of its kind.
func (r *reader) get(name string) value {
	k, _ := keyNamed(name)
	if name == "spark.task.cpus" && r.has(release.SparkFractionalTaskCores) {
		k.kind = double
	}
	s := r.raw(name)
	if !r.has(k.plainIn) {
		s = r.expanded(s)
	}
	return r.read(s, k)
}

func (r *reader) read(s conf.Setting, k key) value {
	v := value{Setting: s}
	if !s.Exists() {
		v.Value = k.fallback
	}
	if s.TooDeep {
		r.refuse(v, refusal.Refusal{
			Code: ruleid.VariableLoop, Message: fmt.Sprintf("the variables in %s refer to one another in a circle", s.Key),
			Hadoop: "Circular reference in " + s.Value, Remedy: "Write the value itself in place of one of the variables.",
		})
	}
	if !s.Known() || r.isRefused(s.Key) {
		return v
	}
	var err error
	plain := v.Value
	if (k.kind == bytes || k.kind == mebibytes) && r.has(release.SparkBinaryUnits) {
		plain = strings.NewReplacer("ki", "k", "mi", "m", "gi", "g", "ti", "t", "pi", "p").Replace(strings.ToLower(plain))
	}
	v.n, v.f, err = k.kind.parse(s.Key, plain)
	v.ok = err == nil || !s.Exists()
	if !v.ok {
		r.refuse(v, malformed(s, k.kind, err))
	}
	return v
}

func malformed(s conf.Setting, k kind, cause error) refusal.Refusal {
	why := refusal.Refusal{Code: ruleid.InvalidNumber, Hadoop: cause.Error(), Remedy: "Write the digits alone."}
	want := "a whole number"
	switch k {
	case boolean:
		why.Code, want, why.Remedy = ruleid.InvalidBoolean, "true or false", "Write true or false."
	case double:
		want = "a number"
	case bytes, mebibytes:
		why.Code, want = ruleid.RequestInvalid, "a size"
		why.Remedy = "Write a whole number and a unit with no space between, such as 1536m or 4g."
	case seconds, milliseconds:
		want, why.Remedy = "a time", "Write a whole number and a unit with no space between, such as 500ms, 60s or 5min."
	}
	why.Message = fmt.Sprintf("%s is %q, which is not %s to Spark", s.Key, s.Text(""), want)
	switch meant := k.meant(s.Value); {
	case strings.Contains(s.Value, "${"):
		why.Remedy = "Write the value itself: nothing sets the variable, or Spark expands none in this key."
	case s.Value == "":
		why.Remedy, why.Changes = "Give it a value, or remove the line.", []refusal.Change{{Setting: s, Remove: true}}
	case meant != "":
		return setting(why, s, meant)
	}
	return why
}

// setting returns the refusal with the remedy of giving a setting a value.
func setting(why refusal.Refusal, s conf.Setting, value string) refusal.Refusal {
	why.Remedy = fmt.Sprintf("Set %s to %s.", s.Key, value)
	if strings.Contains(s.Value, " #") {
		why.Remedy += " A comment needs a line of its own."
	}
	why.Changes = []refusal.Change{change(s, value)}
	return why
}

func change(s conf.Setting, value string) refusal.Change {
	if s.Property == nil {
		return refusal.Change{Setting: s, File: conf.SparkDefaults, Value: value}
	}
	return refusal.Change{Setting: s, Value: value}
}

// refuse blames a value, unless its key is blamed already.
func (r *reader) refuse(v value, why refusal.Refusal) {
	if !r.isRefused(v.Key) {
		why.Setting, why.Effect, why.Code = v.Setting, refusal.StopsJob, cmp.Or(why.Code, ruleid.RequestInvalid)
		r.refusals = append(r.refusals, why)
	}
}

func (r *reader) isRefused(key string) bool {
	return slices.ContainsFunc(r.refusals, func(why refusal.Refusal) bool { return why.Setting.Key == key })
}

// require refuses a value that the user set, unless the condition holds. must follows "must be"; better is a value that does.
func (r *reader) require(v *value, holds bool, must, better, sparkSays string) {
	if !v.ok || !v.Exists() || holds {
		return
	}
	why := refusal.Refusal{
		Code: ruleid.ValueOutOfRange, Message: fmt.Sprintf("%s is %s, but must be %s", v.Key, v.Text(""), must), Hadoop: sparkSays,
	}
	r.refuse(*v, setting(why, v.Setting, better))
	v.ok = false
}

// Setting returns a property as Spark reads it: under its former name if need be, and with variables expanded.
// One that the line of Spark lacks is unset.
func Setting(c *cluster.Cluster, name string) conf.Setting {
	s := newReader(c).get(name).Setting
	if !s.Exists() {
		return conf.Setting{Key: name}
	}
	return s
}

// Fault says what is wrong with the form of a property's value, whether or not Spark comes to read it.
func Fault(c *cluster.Cluster, name string) (refusal.Refusal, bool) {
	r := newReader(c)
	if _, modelled := keyNamed(name); !modelled || r.get(name).ok || len(r.refusals) == 0 {
		return refusal.Refusal{}, false
	}
	return r.refusals[0], true
}
