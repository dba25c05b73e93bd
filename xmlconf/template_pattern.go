package xmlconf

import (
	"slices"
	"strings"
)

// A Pattern is the literal parts of a name, with a placeholder between each two.
type Pattern []string

// maxPatterns keeps the search for a key short. Past it the file may set any key.
const maxPatterns = 64

// Matches reports whether the placeholders could make the key.
func (p Pattern) Matches(key string) bool {
	if len(p) < 2 {
		return slices.Contains(p, key)
	}
	rest, ok := strings.CutPrefix(key, p[0])
	for i := 1; ok && i < len(p)-1; i++ {
		_, rest, ok = strings.Cut(rest, p[i])
	}
	return ok && strings.HasSuffix(rest, p[len(p)-1])
}

func (d *Document) addPattern(p Pattern) {
	switch {
	case slices.ContainsFunc(d.Patterns, func(other Pattern) bool { return slices.Equal(other, p) }):
	case strings.Trim(strings.Join(p, ""), ".") == "" || len(d.Patterns) == maxPatterns:
		d.Needs = TemplateVariables
	default:
		d.Patterns = append(d.Patterns, p)
	}
}
