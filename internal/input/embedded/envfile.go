package embedded

import (
	"strings"

	"caplint/internal/input/syntax"
	"caplint/xmlconf"
)

// FromEnv reads NAME=value lines as Compose does: export, quotes and comments after a value are dropped.
func FromEnv(source *xmlconf.Source) ([]*Config, *xmlconf.Problem) {
	c, text := newConfig(source, "", 0), source.Text
	span := func(start, end int) xmlconf.Span { return xmlconf.Span{Source: source, Start: start, End: end} }
	skip := func(at int, characters string) int { return len(text) - len(strings.TrimLeft(text[at:], characters)) }
	for start, lines := skip(0, " \t\r\n"), 0; start < len(text); lines++ {
		if lines == xmlconf.MaxProperties {
			return nil, xmlconf.PastLimit(span(start, start), xmlconf.MaxProperties, "lines in an env file")
		}
		if strings.HasPrefix(text[start:], "export ") || strings.HasPrefix(text[start:], "export\t") {
			start = skip(start+len("export"), " \t")
		}
		end := syntax.EndOfLine(text, start)
		if equals := strings.IndexAny(text[start:end], "=:"); equals > 0 && text[start] != '#' {
			name := strings.TrimRight(text[start:start+equals], " \t")
			from, to, ok := envValue(text, skip(start+equals+1, " \t"))
			if !ok && IsHadoopVariable(name) {
				return nil, syntax.Malformed(span(from, from+1), "an env file", "a quote is never closed")
			}
			value := strings.ReplaceAll(text[from:to], "\r\n", "\n")
			if text[from-1] == '"' {
				value = strings.NewReplacer(`\"`, `"`, `\\`, `\`, `\n`, "\n", `\$`, "$").Replace(value)
			}
			c.addVariable(name, span(start, start+len(name)), xmlconf.Property{Value: value, ValueSpan: span(from, to)})
			end = syntax.EndOfLine(text, to)
		}
		start = skip(end, " \t\r\n")
	}
	if len(c.SiteFiles()) == 0 {
		return nil, nil
	}
	return []*Config{c}, nil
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
