package secret

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"caplint/xmlconf"
)

// telltaleWords returns those words of the secrets that cannot be taken for anything else. A word is a run of letters and
// digits, which no format escapes or wraps, so masking one leaves JSON and XML well-formed.
func (m *Masker) telltaleWords() []string {
	words := map[string]bool{}
	collect := func(secrets []string, needsDigit bool) {
		for _, secret := range secrets {
			for _, word := range runs(withoutReferences(secret), isAlphanumeric) {
				if isTelltale(word) && (!needsDigit || strings.ContainsFunc(word, unicode.IsDigit)) {
					words[word] = true
				}
			}
		}
	}
	collect(m.values, false)
	// The secrets of a broken file, and of a file of variables, are in no property.
	others := map[*xmlconf.Source]bool{}
	for _, at := range m.failures {
		others[at.Source] = true
	}
	for p := range m.properties() {
		if p.TemplateSpan.Source != nil && p.ValueSpan.Source != nil {
			others[p.ValueSpan.Source] = true
		}
	}
	for source := range others {
		// What is hidden there is more than the secrets, and may hold a word such as ResourceManager.
		collect(pieces(source.Text, merged(scanText(source.Text, span{0, len(source.Text)}, nil))), true)
	}
	if len(words) == 0 {
		return nil
	}
	// What also names a queue or a file has to be shown, and masking it there would only give it away.
	forget := func(public string) {
		for _, word := range runs(public, isAlphanumeric) {
			delete(words, word)
		}
	}
	for p := range m.properties() {
		if !namesSecret(p.Name) {
			forget(p.Name)
		}
	}
	for _, d := range m.documents {
		if d.Source != nil {
			forget(d.Source.Path)
		}
	}
	return slices.Collect(maps.Keys(words))
}

// withoutReferences leaves out ${name} and {{ name }}, which only name a secret.
func withoutReferences(value string) string {
	for _, opening := range []string{"${", "{{"} {
		parts := strings.Split(value, opening)
		for i := 1; i < len(parts); i++ {
			if end := strings.IndexAny(parts[i], "}:|"); end >= 0 {
				parts[i] = parts[i][end:]
			}
		}
		value = strings.Join(parts, " ")
	}
	return value
}

// isTelltale is false of figures such as 4096 and 2048mb, and of what may be a word in a sentence of ours.
func isTelltale(word string) bool {
	switch unit := strings.TrimLeft(word, "0123456789"); {
	case len(word) < 6 || len(unit) <= 3 && !strings.ContainsFunc(unit, unicode.IsDigit):
		return false
	case strings.ContainsFunc(word, unicode.IsDigit):
		return true
	case strings.ContainsFunc(word[1:], unicode.IsUpper):
		return len(word) >= 8
	}
	return len(word) > len("configuration")
}

// newReplacer masks the longest word first, since another may be a part of it.
func newReplacer(words []string) *strings.Replacer {
	var pairs []string
	for _, word := range slices.SortedFunc(slices.Values(words), func(a, b string) int { return len(b) - len(a) }) {
		pairs = append(pairs, word, Mask)
	}
	return strings.NewReplacer(pairs...)
}
