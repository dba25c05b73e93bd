package release

import (
	"iter"
	"strconv"
	"strings"
)

// A table is embedded text that is searched in place, so that start-up parses nothing. Its lines are sorted,
// and hold tab-separated fields: a key, the releases of which the line is true, and the table's own fields.
type table string

// A row is one line of a table.
type row struct {
	key, releases, fields string
}

// from returns the rows whose key starts with prefix.
func (t table) from(prefix string) iter.Seq[row] {
	return func(yield func(row) bool) {
		for rest := string(t[t.seek(prefix):]); rest != "" && strings.HasPrefix(rest, prefix); {
			var line string
			line, rest, _ = strings.Cut(rest, "\n")
			var r row
			r.key, line, _ = strings.Cut(line, "\t")
			r.releases, r.fields, _ = strings.Cut(line, "\t")
			if !yield(r) {
				return
			}
		}
	}
}

// of returns the rows whose key is exactly key.
func (t table) of(key string) iter.Seq[row] {
	return func(yield func(row) bool) {
		for r := range t.from(key) {
			if r.key != key || !yield(r) {
				return
			}
		}
	}
}

// keysOf returns the keys of the table's rows that are true of the release.
func (r Release) keysOf(t table) iter.Seq[string] {
	return func(yield func(string) bool) {
		for row := range t.from("") {
			if r.Has(row.span()) && !yield(row.key) {
				return
			}
		}
	}
}

// matching returns the rows whose key is name, then those whose key is a pattern that name fits, longest first.
// A pattern's first "*" follows a dot.
func (t table) matching(name string) iter.Seq[row] {
	return func(yield func(row) bool) {
		for r := range t.of(name) {
			if !yield(r) {
				return
			}
		}
		for dot := strings.LastIndexByte(name[:min(len(name), longestKey)], '.'); dot >= 0; dot = strings.LastIndexByte(name[:dot], '.') {
			for r := range t.from(name[:dot+1] + "*") {
				if fits(name, r.key) && !yield(r) {
					return
				}
			}
		}
	}
}

// longestKey is more than the length of any key in a table.
const longestKey = 160

// fits reports whether name has the pattern's form. A "*" stands for any text, dots included.
func fits(name, pattern string) bool {
	fixed, pattern, starred := strings.Cut(pattern, "*")
	name, ok := strings.CutPrefix(name, fixed)
	if !ok || !starred {
		return ok && name == ""
	}
	for {
		fixed, pattern, starred = strings.Cut(pattern, "*")
		if !starred {
			return len(name) > len(fixed) && strings.HasSuffix(name, fixed)
		}
		_, name, ok = strings.Cut(name, fixed)
		if !ok {
			return false
		}
	}
}

// field returns the row's nth field after the releases, or "".
func (r row) field(n int) string {
	for field := range strings.SplitSeq(r.fields, "\t") {
		if n == 0 {
			return unescape(field)
		}
		n--
	}
	return ""
}

// list returns the items of a field that holds a list.
func (r row) list(n int) []string {
	if field := r.field(n); field != "" {
		return strings.Split(field, ",")
	}
	return nil
}

// seek returns the offset of the first line that does not sort before key.
func (t table) seek(key string) int {
	// The search is over offsets, each of which stands for the first line that starts at or after it.
	lineAt := func(offset int) int {
		if offset == 0 {
			return 0
		}
		return offset + strings.IndexByte(string(t[offset-1:]), '\n')
	}
	low, high := 0, len(t)
	for low < high {
		middle := (low + high) / 2
		if start := lineAt(middle); start < len(t) && string(t[start:]) < key {
			low = start + 1
		} else {
			high = middle
		}
	}
	return lineAt(low)
}

// span parses the row's releases, such as "1.2.1,2.2.0-2.9.2". A range follows the order of All, and may have no end.
func (r row) span() Trait {
	var t Trait
	for part := range strings.SplitSeq(r.releases, ",") {
		first, last, isRange := strings.Cut(part, "-")
		if !isRange {
			last = first
		} else if last == "" {
			last = Newest.String()
		}
		t |= between(Named(first), Named(last))
	}
	return t
}

// unescape undoes the quoting of a field that holds a tab, a line break or a space at either end.
func unescape(field string) string {
	if strings.HasPrefix(field, `"`) {
		if text, err := strconv.Unquote(field); err == nil {
			return text
		}
	}
	return field
}
