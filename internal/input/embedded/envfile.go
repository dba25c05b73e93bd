package embedded

import (
	"strings"

	"caplint/internal/input/syntax"
	"caplint/xmlconf"
)

// addEnvFile reads NAME=value lines as Compose does: export, quotes and comments after a value are dropped.
func (c *Config) addEnvFile(e expansion) *xmlconf.Problem {
	source, text := c.source, c.source.Text
	span := func(start, end int) xmlconf.Span { return xmlconf.Span{Source: source, Start: start, End: end} }
	skip := func(at int, characters string) int { return len(text) - len(strings.TrimLeft(text[at:], characters)) }
	for start, lines := skip(0, " \t\r\n"), 0; start < len(text); lines++ {
		if lines == xmlconf.MaxProperties {
			return xmlconf.PastLimit(span(start, start), xmlconf.MaxProperties, "lines in an env file")
		}
		if strings.HasPrefix(text[start:], "export ") || strings.HasPrefix(text[start:], "export\t") {
			start = skip(start+len("export"), " \t")
		}
		end := syntax.EndOfLine(text, start)
		if equals := strings.IndexAny(text[start:end], "=:"); equals > 0 && text[start] != '#' {
			name := strings.TrimRight(text[start:start+equals], " \t")
			from, to, ok := envValue(text, skip(start+equals+1, " \t"))
			if !ok && IsHadoopVariable(name) {
				return syntax.Malformed(span(from, from+1), "an env file", "a quote is never closed")
			}
			value, expansion := strings.ReplaceAll(text[from:to], "\r\n", "\n"), e
			switch text[from-1] {
			case '\'':
				expansion = quoted
			case '"':
				value = strings.NewReplacer(`\"`, `"`, `\\`, `\`, `\n`, "\n", `\$`, "$$").Replace(value)
			}
			c.addVariable(name, span(start, start+len(name)), xmlconf.Property{Value: value, ValueSpan: span(from, to)}, expansion)
			end = syntax.EndOfLine(text, to)
		}
		start = skip(end, " \t\r\n")
	}
	return nil
}

// envValue returns the bounds of the value that starts at from. It reports false for a quote that is not closed.
func envValue(text string, from int) (start, end int, ok bool) {
	end = syntax.EndOfLine(text, from)
	if from == end || text[from] != '"' && text[from] != '\'' {
		value, _, _ := strings.Cut(strings.ReplaceAll(text[from-1:end], "\t", " "), " #")
		return from, max(from, from-1+len(strings.TrimRight(value, " "))), true
	}
	for i := from + 1; i < len(text); i++ {
		if text[i] == text[from] {
			return from + 1, i, true
		}
		if text[i] == '\\' && text[from] == '"' {
			i++
		}
	}
	return from, end, false
}
