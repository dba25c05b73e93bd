// Package secret keeps the values of password and secret keys out of what caplint prints.
package secret

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Mask stands in for a secret.
const Mask = "********"

// Key reports whether the key's value is a secret. It covers the keys that Hadoop's ConfigRedactor
// hides by default, and ZooKeeper digests.
func Key(key string) bool {
	key = strings.ToLower(strings.TrimSpace(key))
	last := key[strings.LastIndexAny(key, "._-")+1:]
	for _, ending := range [...]string{
		"password", "passwd", "passphrase", "secret", "secretkey", "accesskey", "apikey", "credential", "credentials",
	} {
		if strings.HasSuffix(last, ending) {
			return true
		}
	}
	plain := func(key string) string { return strings.NewReplacer("_", ".", "-", ".").Replace(key) }
	switch last {
	case "pass", "pwd", "token", "keypass", "storepass":
		return true
	case "auth":
		return strings.HasSuffix(plain(key), "zk.auth")
	case "key":
		return slices.ContainsFunc([]string{"secret.key", "access.key", "api.key", "private.key", "encryption.key"},
			func(ending string) bool { return strings.HasSuffix(plain(key), ending) })
	}
	return strings.Contains(key, "account.key") || strings.HasPrefix(key, "fs.azure.sas.") ||
		strings.HasPrefix(key, "fs.azure.") && strings.Contains(key, ".secret.")
}

// A span is a range of bytes to hide.
type span struct{ start, end int }

var patterns = sync.OnceValue(func() (p struct{ keyed, url *regexp.Regexp }) {
	// What may stand between a key and its value.
	const (
		element    = `\s*</name>\s*<value>\s*(?:<!\[CDATA\[)?`
		attribute  = `["']\s+value=["']`
		jsonPair   = `["']\s*,\s*"value"\s*:\s*"`
		assignment = `["']?[ \t]*(?:=|: |:")[ \t]*["']?`
	)
	p.keyed = regexp.MustCompile(`([\w.-]+)(` + element + "|" + attribute + "|" + jsonPair + "|" + assignment + ")")
	p.url = regexp.MustCompile(`://[^/\s:@]*:([^/\s@]+)@`)
	return p
})

// spansIn finds secrets by their look, for text that is not a property of its own: a JVM option, a URL,
// a comment, or a file too broken to parse. If wholeLines is set, a value that is not quoted runs to the end of its line.
func spansIn(text string, wholeLines bool) []span {
	if !mayHoldSecret(text) {
		return nil
	}
	var found []span
	for _, at := range patterns().keyed.FindAllStringSubmatchIndex(text, -1) {
		key, separator, rest := text[at[2]:at[3]], text[at[4]:at[5]], text[at[1]:]
		// Prose such as "bad token: x" is no key.
		if !Key(key) || !wholeLines && strings.Contains(separator, ":") && !strings.Contains(separator, `"`) {
			continue
		}
		found = append(found, span{at[1], at[1] + valueLength(rest, separator, wholeLines && startsLine(text, at[0]))})
	}
	for _, at := range patterns().url.FindAllStringSubmatchIndex(text, -1) {
		found = append(found, span{at[2], at[3]})
	}
	return found
}

func startsLine(text string, at int) bool {
	before := strings.TrimRight(text[:at], " \t#")
	return before == "" || strings.HasSuffix(before, "\n")
}

func valueLength(rest, separator string, toLineEnd bool) int {
	stops := " \t\r\n\"'<"
	switch last := separator[len(separator)-1:]; {
	case strings.Contains(separator, "<value>"):
		if end := strings.Index(rest, "</"); end >= 0 {
			return end
		}
		stops = "\r\n"
	case last == `"` || last == "'":
		stops = last + "\r\n"
	case toLineEnd:
		stops = "\r\n"
	}
	if end := strings.IndexAny(rest, stops); end >= 0 {
		return end
	}
	return len(rest)
}

// mayHoldSecret spares most text the regular expressions.
func mayHoldSecret(text string) bool {
	lower := strings.ToLower(text)
	for _, word := range [...]string{"pass", "pwd", "secret", "key", "token", "credential", "auth", ".sas.", "@"} {
		if strings.Contains(lower, word) {
			return true
		}
	}
	return false
}

// hide returns text[from:to] with each of the spans replaced by Mask. Line ends stay, so that line numbers hold.
func hide(text string, from, to int, spans []span) string {
	if len(spans) == 0 {
		return text[from:to]
	}
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	var out strings.Builder
	for _, s := range spans {
		start, end := max(s.start, from), min(s.end, to)
		if start >= end {
			continue
		}
		out.WriteString(text[from:start])
		for line := range strings.Lines(text[start:end]) {
			content := strings.TrimRight(line, "\r\n")
			if strings.TrimSpace(content) != "" {
				out.WriteString(Mask)
			}
			out.WriteString(line[len(content):])
		}
		from = end
	}
	return out.String() + text[from:to]
}

// Inline masks what looks like a secret within a value or a message, such as -Dpassword=x or user:password@host.
func Inline(text string) string { return hide(text, 0, len(text), spansIn(text, false)) }
