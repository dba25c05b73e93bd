package conf

import (
	"fmt"
	"slices"
	"strings"

	"caplint/internal/release"
)

// MaxSubstitutions is Configuration.MAX_SUBST. It counts every variable replaced, nested or side by side.
const MaxSubstitutions = 20

// maxExpandedBytes is our own limit on what variables put into one value. Past it the value is unknown.
const maxExpandedBytes = 64 << 10

// expand is Configuration.substituteVars. It stops at the first variable that has no value.
func (c *Conf) expand(s *Setting) {
	text, added := s.Value, 0
	for range MaxSubstitutions {
		start, end := findVariable(text)
		if start < 0 {
			s.Value = text
			return
		}
		value, ok, needs := c.variable(text[start+len("${") : end-len("}")])
		if !ok {
			// A user's name or a path among JVM options leaves the rest of them as good as known.
			s.Value = text
			if !isSystemProperty(needs) || !strings.HasSuffix(s.Key, "opts") {
				s.Needs = needs
			}
			return
		}
		if c.release.Has(release.SelfReferenceKept) && strings.Contains(value, text[start:end]) {
			return
		}
		added += len(value)
		if added > maxExpandedBytes {
			s.Needs = fmt.Sprintf("more than the %d KiB to which caplint expands variables", maxExpandedBytes>>10)
			return
		}
		text = text[:start] + value + text[end:]
	}
	s.TooDeep = true
}

// findVariable returns the bounds of the first ${name} whose name has no space or dollar, or -1.
func findVariable(text string) (start, end int) {
	for {
		opening := strings.Index(text[start:], "${")
		if opening < 0 {
			return -1, -1
		}
		start += opening
		name := start + len("${")
		length := strings.IndexAny(text[name:], "} $")
		if length < 0 {
			return -1, -1
		}
		if length > 0 && text[name+length] == '}' {
			return start, name + length + 1
		}
		start = name + length
	}
}

// StuckAt returns the name of the variable at which expansion stopped, unless Java or Hadoop's scripts supply it.
func (s Setting) StuckAt() (name string, stuck bool) {
	name, stuck = FirstVariableName(s.Value)
	return name, stuck && !isSystemProperty(name)
}

// FirstVariableName returns the name in the first ${name} of the text.
func FirstVariableName(text string) (string, bool) {
	start, end := findVariable(text)
	if start < 0 {
		return "", false
	}
	return text[start+len("${") : end-len("}")], true
}

// variable returns a variable's value. Without one, needs names it if the daemon's surroundings may supply it.
func (c *Conf) variable(name string) (value string, ok bool, needs string) {
	if reference, isEnv := strings.CutPrefix(name, "env."); isEnv && reference != "" && c.release.Has(release.EnvVariables) {
		return c.envVariable(reference)
	}
	switch e := c.entry(name); {
	case e.property != nil && e.property.Needs != "":
		return "", false, e.property.Needs
	case e.origin == Unset && isSystemProperty(name):
		return "", false, name
	case e.origin == Unset && c.open != nil:
		return "", false, c.open[0].needs()
	default:
		return e.value, e.origin != Unset, ""
	}
}

// envVariable reads X, X-default or X:-default. A default stands in unless Input.Env has the variable.
func (c *Conf) envVariable(reference string) (value string, ok bool, needs string) {
	name, fallback, hasFallback := strings.Cut(reference, "-")
	alsoIfEmpty := false
	if hasFallback {
		name, alsoIfEmpty = strings.CutSuffix(name, ":")
	}
	value, ok = c.env[name]
	switch {
	case hasFallback && (!ok || alsoIfEmpty && value == ""):
		return fallback, true, ""
	case ok:
		return value, true, ""
	}
	value, ok = c.Raw("env." + name)
	if ok {
		return value, true, ""
	}
	return "", false, "env." + name
}

// isSystemProperty reports whether the JVM, Hadoop's scripts or a distribution's define the name.
func isSystemProperty(name string) bool {
	family, _, _ := strings.Cut(name, ".")
	return family != name && slices.Contains([]string{"java", "os", "sun", "user"}, family) || slices.Contains([]string{
		"file.encoding", "file.separator", "line.separator", "path.separator",
		"hadoop.home.dir", "hadoop.id.str", "hadoop.log.dir", "hadoop.log.file", "hadoop.policy.file", "hadoop.root.logger",
		"yarn.home.dir", "yarn.id.str", "yarn.log.dir", "yarn.log.file", "yarn.policy.file", "yarn.root.logger",
		"hdp.version", "iop.version", "odp.version", "stack.version",
	}, name)
}
