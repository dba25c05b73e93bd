package spark

import (
	"slices"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/internal/jvm"
)

// maxReferences is our own limit on the variables in one value. Past it the value is unknown.
const maxReferences = 100

// An expansion replaces the variables of one setting as ConfigReader.substitute does.
type expansion struct {
	*reader
	setting    conf.Setting
	references int
}

// expanded returns the setting with its variables replaced. Those that nothing sets stay as they are.
func (r *reader) expanded(s conf.Setting) conf.Setting {
	e := expansion{reader: r, setting: s}
	value := e.substitute(s.Value, nil)
	if conf.Resolved(e.setting) {
		e.setting.Value = value
	}
	return e.setting
}

func (e *expansion) substitute(value string, within []string) string {
	var b strings.Builder
	for conf.Resolved(e.setting) {
		before, rest, opens := strings.Cut(value, "${")
		name, after, closes := strings.Cut(rest, "}")
		if !opens || !closes {
			break
		}
		b.WriteString(before)
		e.references++
		replacement, found := e.variable(name)
		switch {
		case slices.Contains(within, name):
			e.setting.TooDeep = true
		case e.references > maxReferences:
			e.setting.Needs = "more variables than caplint expands"
		case found && !strings.ContainsAny(name, jvm.Whitespace):
			b.WriteString(e.substitute(replacement, append(within, name)))
		default:
			b.WriteString("${" + name + "}")
		}
		value = after
	}
	return b.String() + value
}

// variable looks up key, env:NAME or system:NAME. What the files cannot tell makes the setting unknown.
func (e *expansion) variable(name string) (string, bool) {
	if variable, isEnv := strings.CutPrefix(name, "env:"); isEnv {
		value, given := e.cluster.Input.Env[variable]
		if !given {
			e.setting.Needs = "env." + variable
		}
		return value, given
	}
	if strings.HasPrefix(name, "system:") {
		e.setting.Needs = name
	}
	if !strings.HasPrefix(name, "spark.") {
		return "", false
	}
	s := e.raw(name)
	if !s.Known() {
		e.setting.Needs = name
	}
	if k, _ := keyNamed(name); !s.Exists() && k.fallback != "" {
		return k.fallback, true
	}
	return s.Value, s.Exists()
}
