package check

import (
	"strconv"
	"strings"

	"caplint/capacity"
	"caplint/internal/phrase"
)

// Visible quotes a name that has spaces or letters that only look like ASCII, so that the reader can see them.
func Visible(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return strconv.QuoteToASCII(name)
	}
	return name
}

// SharePercent shows a fraction as a percentage of four digits.
func SharePercent(fraction float32) string { return phrase.Percent(fraction, 4) + "%" }

// RankSettings orders settings so that a finding stands at the first that the user wrote. It drops those with no key.
func RankSettings(settings ...capacity.Setting) (first capacity.Setting, related []capacity.Setting) {
	for _, wanted := range []bool{true, false} {
		for _, s := range settings {
			switch {
			case s.Key == "" || s.IsSet() != wanted || s.Key == first.Key:
			case first.Key == "":
				first = s
			default:
				related = append(related, s)
			}
		}
	}
	return first, related
}

// Replacing returns the change that replaces text in a setting as it is written, so that its variables stay.
func Replacing(s capacity.Setting, old, replacement string) []capacity.Change {
	raw := s.Value
	if s.Property != nil {
		raw = s.Property.Value
	}
	at := strings.LastIndex(raw, old)
	if at < 0 || old == "" || replacement == "" {
		return nil
	}
	return []capacity.Change{{Setting: s, Value: raw[:at] + replacement + raw[at+len(old):]}}
}

// SettingTo returns the change that gives a setting a value, in the file where it stands or else belongs.
func SettingTo(s capacity.Setting, file, value string) []capacity.Change {
	if s.Property != nil {
		file = ""
	}
	return []capacity.Change{{Setting: s, File: file, Value: value}}
}
