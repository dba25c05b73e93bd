package jvm

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf16"
)

// Whitespace is what \s matches in a Java regular expression.
const Whitespace = " \t\n\v\f\r"

// Trim is String.trim: it drops control characters and spaces, but not a no-break space.
func Trim(s string) string {
	for s != "" && s[0] <= ' ' {
		s = s[1:]
	}
	for s != "" && s[len(s)-1] <= ' ' {
		s = s[:len(s)-1]
	}
	return s
}

// Split is String.split with a literal separator: empty items at the end are dropped.
func Split(s, separator string) []string {
	if !strings.Contains(s, separator) {
		return []string{s}
	}
	return dropTrailingEmpty(strings.Split(s, separator))
}

// Tokens is StringTokenizer: it splits at any of the delimiters, drops empty items and trims nothing.
func Tokens(s, delimiters string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return strings.ContainsRune(delimiters, r) })
}

// SplitTrimmed is s.trim().split(`\s*[delimiters]\s*`), or nothing for a blank s.
// Empty items stay, except at the end.
func SplitTrimmed(s, delimiters string) []string {
	var items []string
	for s = Trim(s); s != ""; {
		at := strings.IndexAny(s, delimiters)
		if at < 0 {
			return append(items, s)
		}
		items = append(items, strings.TrimRight(s[:at], Whitespace))
		// A delimiter that is itself white space gives way to a visible one in the same gap.
		s = strings.TrimLeft(s[at:], Whitespace)
		if s != "" && strings.IndexByte(delimiters, s[0]) >= 0 {
			s = strings.TrimLeft(s[1:], Whitespace)
		}
	}
	return dropTrailingEmpty(items)
}

func dropTrailingEmpty(items []string) []string {
	for len(items) > 0 && items[len(items)-1] == "" {
		items = items[:len(items)-1]
	}
	return items
}

// HashCode is String.hashCode.
func HashCode(s string) int32 {
	var h int32
	for _, r := range s {
		if r > 0xFFFF {
			high, low := utf16.EncodeRune(r)
			h, r = 31*h+high, low
		}
		h = 31*h + r
	}
	return h
}

// HashOrder returns the order in which a new HashMap or HashSet of Java 8 or later iterates over
// keys that were put in one by one. Repeats are dropped. Buckets of over eight keys, which Java
// turns into trees, are left in the order of insertion.
func HashOrder(keys []string) []string {
	type slot struct {
		key  string
		hash uint32
	}
	slots := make([]slot, 0, len(keys))
	seen := make(map[string]bool, len(keys))
	buckets := uint32(16)
	for _, key := range keys {
		if seen[key] {
			continue
		}
		seen[key] = true
		h := uint32(HashCode(key))
		slots = append(slots, slot{key, h ^ (h >> 16)}) // HashMap.hash
		if len(slots) > int(buckets/4*3) {
			buckets *= 2
		}
	}
	slices.SortStableFunc(slots, func(a, b slot) int { return cmp.Compare(a.hash%buckets, b.hash%buckets) })
	ordered := make([]string, len(slots))
	for i, s := range slots {
		ordered[i] = s.key
	}
	return ordered
}
