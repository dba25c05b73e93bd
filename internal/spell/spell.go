// Package spell finds the known name that a misspelt one was meant to be.
package spell

import (
	"iter"
	"math/bits"
	"strings"
	"unicode"
)

// A Speller holds a set of names. A look-up costs the same however many are made. It is safe for concurrent use.
type Speller struct {
	byLength map[int][]word
}

// A word is a name reduced to its letters and digits, with the bigrams of those.
type word struct {
	name, letters string
	bigrams       bigramSet
}

// A bigramSet is a hashed bit set of pairs of adjacent letters. It rules out most names faster than distance does.
type bigramSet [2]uint64

func (s *bigramSet) add(first, second byte) {
	bit := (uint(first)*37 + uint(second)) % 128
	s[bit/64] |= 1 << (bit % 64)
}

// countMissingFrom returns how many of the bigrams other lacks, or fewer where hashes collide.
func (s *bigramSet) countMissingFrom(other *bigramSet) int {
	return bits.OnesCount64(s[0]&^other[0]) + bits.OnesCount64(s[1]&^other[1])
}

// New returns a Speller for the names. Of two that are equally near, it offers the earlier.
func New(names iter.Seq[string]) *Speller {
	s := &Speller{byLength: map[int][]word{}}
	for name := range names {
		w := newWord(name)
		s.byLength[len(w.letters)] = append(s.byLength[len(w.letters)], w)
	}
	return s
}

// Nearest returns the name that text is a typo of, or "". Case and punctuation count for nothing;
// edits is the number of letters that are wrong, missing, extra or swapped.
func (s *Speller) Nearest(text string) (name string, edits int) {
	w := newWord(text)
	limit := maxEdits(w.letters)
	edits = limit + 1
	for length := len(w.letters) - limit; length <= len(w.letters)+limit; length++ {
		for i := range s.byLength[length] {
			candidate := &s.byLength[length][i]
			// One edit changes three bigrams at most.
			if w.bigrams.countMissingFrom(&candidate.bigrams) > 3*limit {
				continue
			}
			if d := distance(w.letters, candidate.letters, edits-1); d < edits {
				name, edits = candidate.name, d
			}
		}
	}
	return name, edits
}

// Near reports whether text is name, or a typo of it.
func Near(text, name string) bool {
	a, b := letters(text), letters(name)
	return distance(a, b, maxEdits(a)) <= maxEdits(a)
}

// SameDigits reports whether two names have the same digits. A different number is seldom a typo.
func SameDigits(a, b string) bool {
	digits := func(r rune) rune {
		if unicode.IsDigit(r) {
			return r
		}
		return -1
	}
	return strings.Map(digits, a) == strings.Map(digits, b)
}

func maxEdits(letters string) int {
	switch {
	case len(letters) < 4:
		return 0
	case len(letters) < 20:
		return 1
	}
	return 2
}

func newWord(name string) word {
	w := word{name: name, letters: letters(name)}
	for i := 1; i < len(w.letters); i++ {
		w.bigrams.add(w.letters[i-1], w.letters[i])
	}
	return w
}

func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// distance returns the number of edits between a and b, or more than limit if it is past that.
func distance(a, b string, limit int) int {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return len(a) + len(b)
	}
	if limit <= 0 {
		return 1
	}
	rest := min(distance(a[1:], b[1:], limit-1), distance(a[1:], b, limit-1), distance(a, b[1:], limit-1))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		rest = min(rest, distance(a[2:], b[2:], limit-1))
	}
	return 1 + rest
}

// Meant returns the one of a few names that a user who typed text most likely meant, or "". It forgives more than
// a Speller does, since text is known to be wrong: a short word may have an edit, and a longer one two.
func Meant(text string, names iter.Seq[string]) (meant string) {
	typed := letters(text)
	fewest := 1 + min(len(typed)/3, 2)
	for name := range names {
		if edits := distance(typed, letters(name), fewest-1); edits < fewest {
			meant, fewest = name, edits
		}
	}
	return meant
}
