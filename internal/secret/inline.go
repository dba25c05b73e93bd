package secret

import "strings"

const blanks = " \t\r\n"

// Inline masks what looks like a secret within a value or a message, such as -Dpassword=x or user:password@host.
func Inline(text string) string { return hide(text, 0, len(text), inlineSpans(text)) }

// Name masks a value that was typed into a property's name, as in "db.password=x" or "db.password x".
func Name(name string) string { return hide(name, 0, len(name), nameSpans(name)) }

func nameSpans(name string) []span {
	spans := inlineSpans(name)
	if end := strings.IndexAny(name, blanks+"=:"); end > 0 && Key(name[:end]) {
		spans = merged(append(spans, span{end + 1, len(name)}))
	}
	return spans
}

func inlineSpans(text string) []span {
	if !strings.ContainsAny(text, "=:@ ") {
		return nil
	}
	found := credentials(text)
	done := 0
	for start, name := range runs(text, isInName) {
		if start < done {
			continue
		}
		if from, ok := valueAfter(text, name, start+len(name)); ok {
			s := inlineValue(text, from)
			found, done = append(found, s), s.end
		}
	}
	return merged(found)
}

// valueAfter returns where a secret starts, if the name that ends at the offset introduces one.
func valueAfter(text, name string, end int) (start int, ok bool) {
	rest := text[end:]
	switch unspaced := strings.TrimLeft(rest, ` \"'`); {
	case strings.HasPrefix(unspaced, "="):
		signsURL := name == "sig" || strings.HasSuffix(name, "Signature")
		return len(text) - len(strings.TrimLeft(unspaced[1:], " ")), signsURL || Key(name)
	case strings.HasPrefix(unspaced, ":") && strings.Contains(rest[:len(rest)-len(unspaced)], `"`):
		// This is JSON. Prose such as "bad token: x" has no quotes.
		value := strings.TrimLeft(unspaced[1:], " ")
		return len(text) - len(value), strings.HasPrefix(strings.TrimLeft(value, `\`), `"`) && Key(name)
	case strings.HasPrefix(rest, " ") && !strings.HasPrefix(unspaced, "-"):
		return len(text) - len(strings.TrimLeft(rest, " ")), name == "Bearer" || strings.HasPrefix(name, "--") && Key(name)
	}
	return 0, false
}

// inlineValue runs to its closing quote, or else to a blank or the next variable of a list such as A=1,B=2.
func inlineValue(text string, from int) span {
	quoted := strings.TrimPrefix(text[from:], `\`)
	if quoted != "" && (quoted[0] == '"' || quoted[0] == '\'') {
		from = len(text) - len(quoted) + 1
		return span{from, upTo(text, from, quoted[:1]+"\r\n")}
	}
	end := upTo(text, from, blanks+",")
	for end < len(text) && text[end] == ',' && !startsVariable(text[end+1:]) {
		end = upTo(text, end+1, blanks+",")
	}
	// A quote that closes a message's quotation stays.
	return span{from, from + len(strings.TrimRight(text[from:end], `"',`))}
}

func startsVariable(text string) bool {
	rest := strings.TrimLeft(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_")
	return len(text)-len(rest) > 2 && strings.HasPrefix(rest, "=")
}
