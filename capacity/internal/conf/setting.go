package conf

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"caplint/internal/jvm"
	"caplint/xmlconf"
)

// An Origin is where a setting's value came from.
type Origin uint8

// The origins.
const (
	// Unset means that Configuration.get returns null, so the default in Hadoop's code applies.
	Unset Origin = iota
	// FromDefaults means a file that Hadoop ships, such as yarn-default.xml.
	FromDefaults
	FromFile
	FromOverride
)

// A Setting is a key's effective value in one process.
type Setting struct {
	Key string
	// Value is what Configuration.get returns: variables are expanded and nothing is trimmed.
	Value string
	// Property is the element that set the value, if Origin is FromFile. Its name may be an old name of Key.
	Property *xmlconf.Property
	// Shadowed are the other elements that give the key a value, and lost.
	Shadowed []*xmlconf.Property
	// Needs names what is missing, such as "env.HEAP" or "user.name", without which the value is unknown.
	Needs  string
	Origin Origin
	// TooDeep is set where Configuration.get throws, because the variables loop or number 20 or more.
	// Value is then as written.
	TooDeep bool

	lenientNumbers, splitsLines bool
	// maybeIn names the file that may set a key that is not seen to be set.
	maybeIn string
}

// ErrUnknownValue is returned for a number whose setting Needs something or is TooDeep.
var ErrUnknownValue = errors.New("the value is unknown")

// IsSet reports whether the user set the key, in a file or by an override.
func (s Setting) IsSet() bool { return s.Origin >= FromFile }

// Exists reports whether Configuration.get returns a value, be it one of Hadoop's defaults.
func (s Setting) Exists() bool { return s.Origin != Unset }

// Known reports whether Value, or its absence, can be judged: nothing is missing from it, and it is no template.
func (s Setting) Known() bool { return Resolved(s) && (s.Property == nil || !s.Property.Templated) }

// Resolved reports whether Value is what Hadoop gets. It gets a template as it stands.
func Resolved(s Setting) bool { return s.Needs == "" && !s.TooDeep }

// Where says briefly what set the value: "yarn-site.xml:5", "-D" or "default".
func (s Setting) Where() string {
	if s.Origin == FromOverride {
		return "-D"
	}
	if s.MayBeSet() {
		return "may be set in " + s.maybeIn
	}
	if s.Property == nil {
		return "default"
	}
	at := s.Property.ValueSpan.Position()
	file := filepath.Base(at.File)
	if s.Property.TemplateSpan.Source != nil && s.Property.ValueSpan.Source != s.Property.Span.Source {
		// Many files of variables have one name, as each role's main.yml does.
		parts := strings.Split(filepath.ToSlash(at.File), "/")
		file = strings.Join(parts[max(len(parts)-3, 0):], "/")
	}
	return fmt.Sprintf("%s:%d", file, at.Line)
}

// Text is Configuration.getTrimmed.
func (s Setting) Text(fallback string) string {
	if !s.Exists() {
		return fallback
	}
	return jvm.Trim(s.Value)
}

// Bool is Configuration.getBoolean: anything but true or false gives the fallback.
func (s Setting) Bool(fallback bool) bool {
	text := s.Value
	if !s.lenientNumbers {
		text = strings.ToLower(jvm.Trim(text))
	}
	return text == "true" || fallback && text != "false"
}

// Strings is Configuration.getStrings: empty items are dropped, and nothing is trimmed.
func (s Setting) Strings() []string { return jvm.Tokens(s.Value, ",") }

// TrimmedStrings is Configuration.getTrimmedStrings: empty items stay, except at the end.
func (s Setting) TrimmedStrings() []string {
	if s.splitsLines {
		return jvm.SplitTrimmed(s.Value, ",\n")
	}
	return jvm.SplitTrimmed(s.Value, ",")
}

// Int is Configuration.getInt. With an error, which is Java's or ErrUnknownValue, it returns the fallback.
// On MRv1 a malformed number gives the fallback and no error.
func (s Setting) Int(fallback int) (int, error) {
	return settingNumber(s, fallback, func(text string) (int, error) {
		n, err := jvm.ConfInt(text)
		return int(n), err
	})
}

// Long is Configuration.getLong. It fails as Int does.
func (s Setting) Long(fallback int64) (int64, error) { return settingNumber(s, fallback, jvm.ConfLong) }

// Float is Configuration.getFloat. It fails as Int does.
func (s Setting) Float(fallback float32) (float32, error) {
	return settingNumber(s, fallback, jvm.ParseFloat)
}

// Double is Configuration.getDouble. It fails as Int does.
func (s Setting) Double(fallback float64) (float64, error) {
	return settingNumber(s, fallback, jvm.ParseDouble)
}

func settingNumber[N any](s Setting, fallback N, parse func(string) (N, error)) (N, error) {
	switch {
	case !s.Exists():
		return fallback, nil
	case !Resolved(s):
		return fallback, ErrUnknownValue
	case s.lenientNumbers:
		if n, err := parse(s.Value); err == nil {
			return n, nil
		}
		return fallback, nil
	}
	n, err := parse(jvm.Trim(s.Value))
	if err != nil {
		return fallback, err
	}
	return n, nil
}

// OnlySet returns those of the settings that the user set.
func OnlySet(settings ...Setting) []Setting {
	var set []Setting
	for _, s := range settings {
		if s.IsSet() {
			set = append(set, s)
		}
	}
	return set
}

// DistinctEntries mirrors StringUtils.getTrimmedStringCollection on text, which is all or part of the setting's value.
func DistinctEntries(s Setting, text string) []string {
	s.Value = text
	seen := map[string]bool{"": true}
	return slices.DeleteFunc(s.TrimmedStrings(), func(entry string) bool {
		repeat := seen[entry]
		seen[entry] = true
		return repeat
	})
}

// RawValue returns the value as its file has it, with any variables.
func RawValue(s Setting) string {
	if s.Property != nil {
		return s.Property.Value
	}
	return s.Value
}

// WithStrictNumbers returns the setting as a release that throws on a malformed number reads it.
func WithStrictNumbers(s Setting) Setting {
	s.lenientNumbers = false
	return s
}
