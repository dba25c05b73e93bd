package input

import (
	"fmt"
	"strings"

	"caplint/capacity"
	"caplint/internal/ruleid"
	"caplint/xmlconf"
)

// settingOfVariable returns the file and key that Docker images make of an environment variable, or "".
// Apache's images take YARN-SITE.XML_yarn.log-aggregation-enable. Those of Big Data Europe and their many
// copies take YARN_CONF_yarn_log___aggregation___enable, with _ for a dot, __ for _ and ___ for a hyphen.
func settingOfVariable(variable string) (file, key string) {
	for _, file := range siteFiles() {
		if len(variable) > len(file)+1 && strings.EqualFold(variable[:len(file)], file) && variable[len(file)] == '_' {
			return file, variable[len(file)+1:]
		}
	}
	for _, form := range [...]struct{ prefix, file string }{
		{"CORE_CONF_", capacity.CoreSite}, {"CORE_SITE_XML_", capacity.CoreSite},
		{"YARN_CONF_", capacity.YarnSite}, {"YARN_SITE_XML_", capacity.YarnSite},
		{"MAPRED_CONF_", capacity.MapredSite}, {"MAPRED_SITE_XML_", capacity.MapredSite},
		{"CAPACITY_CONF_", capacity.CapacityScheduler}, {"CAPACITY_SCHEDULER_CONF_", capacity.CapacityScheduler},
		{"CAPACITY_SCHEDULER_XML_", capacity.CapacityScheduler},
		{"TEZ_CONF_", capacity.TezSite}, {"TEZ_SITE_XML_", capacity.TezSite},
		{"SPARK_DEFAULTS_CONF_", capacity.SparkDefaults},
	} {
		if key, ok := strings.CutPrefix(variable, form.prefix); ok && key != "" && key != "DIR" {
			return form.file, strings.NewReplacer("___", "-", "__", "_", "_", ".").Replace(key)
		}
	}
	return "", ""
}

// misspeltFile returns the file meant by a variable such as YARN_SITE.XML_key, which Apache's images skip, or "".
func misspeltFile(variable string) string {
	head, key, _ := strings.Cut(variable, ".")
	if file, _ := settingOfVariable(strings.ReplaceAll(head, "_", "-") + "." + key); strings.Contains(head, "_") {
		return file
	}
	return ""
}

// addVariable adds the setting that a variable stands for, if any. p holds the value.
func (b *bundle) addVariable(variable string, at xmlconf.Span, p xmlconf.Property) bool {
	file, key := settingOfVariable(variable)
	if file == "" {
		if file = misspeltFile(variable); file != "" {
			d := b.document(file)
			d.Problems = append(d.Problems, xmlconf.Problem{
				Code: ruleid.IgnoredElement, Span: at, Remedy: fmt.Sprintf("Start it with %s_.", strings.ToUpper(file)),
				Message: fmt.Sprintf("the image ignores %s, which has _ for the hyphen in the file's name", variable),
			})
		}
		return file != ""
	}
	if name := deploymentVariable(p.Value); name != "" {
		p.Needs = "the deployment's variable " + name
	}
	p.Name, p.NameSpan = key, at
	b.add(file, p)
	return true
}

// deploymentVariable returns the name in the first ${NAME} of Compose or $(NAME) of Kubernetes, or "".
// Hadoop's own variables have lower-case names with dots.
func deploymentVariable(value string) string {
	for piece := range strings.SplitSeq(strings.ReplaceAll(value, "$$", ""), "$") {
		if len(piece) < len(value) && (strings.HasPrefix(piece, "{") || strings.HasPrefix(piece, "(")) {
			rest := strings.TrimLeft(piece[1:], "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")
			if name := piece[1 : len(piece)-len(rest)]; name != "" && rest != "" && strings.IndexByte("}):-?", rest[0]) >= 0 {
				return name
			}
		}
	}
	return ""
}

// addVariableItem reads NAME=value, an item of Compose's list.
func (b *bundle) addVariableItem(item *node) {
	name, value, ok := strings.Cut(item.text, "=")
	if file, _ := settingOfVariable(name); ok && (file != "" || misspeltFile(name) != "") {
		place := item.placer(b.source)
		span := func(start, end int) xmlconf.Span {
			return xmlconf.Span{Source: b.source, Start: place(start), End: place(end)}
		}
		b.addVariable(name, span(0, len(name)), xmlconf.Property{Value: value, ValueSpan: span(len(name)+1, len(item.text))})
	}
}

// addNamedVariable reads an item of a Kubernetes container's env.
func (b *bundle) addNamedVariable(item *node) bool {
	name, value := item.get("name"), item.get("value", "valueFrom")
	return name.isScalar() && value != nil && b.addVariable(name.text, name.span(b.source), b.valueOf(value))
}

// readEnvFile reads NAME=value lines as Compose does: export, quotes and comments after a value are dropped.
func readEnvFile(source *xmlconf.Source) (*bundle, *xmlconf.Problem) {
	b, text := newBundle(source, "", 0), source.Text
	span := func(start, end int) xmlconf.Span { return xmlconf.Span{Source: source, Start: start, End: end} }
	skip := func(at int, characters string) int { return len(text) - len(strings.TrimLeft(text[at:], characters)) }
	for start, lines := skip(0, " \t\r\n"), 0; start < len(text); lines++ {
		if lines == xmlconf.MaxProperties {
			return nil, xmlconf.PastLimit(span(start, start), xmlconf.MaxProperties, "lines in an env file")
		}
		if strings.HasPrefix(text[start:], "export ") || strings.HasPrefix(text[start:], "export\t") {
			start = skip(start+len("export"), " \t")
		}
		end := endOfLine(text, start)
		if equals := strings.IndexAny(text[start:end], "=:"); equals > 0 && text[start] != '#' {
			name := strings.TrimRight(text[start:start+equals], " \t")
			from, to, ok := envValue(text, skip(start+equals+1, " \t"))
			if file, _ := settingOfVariable(name); !ok && file != "" {
				return nil, malformedCarrier(span(from, from+1), "an env file", "a quote is never closed")
			}
			value := strings.ReplaceAll(text[from:to], "\r\n", "\n")
			if text[from-1] == '"' {
				value = strings.NewReplacer(`\"`, `"`, `\\`, `\`, `\n`, "\n", `\$`, "$").Replace(value)
			}
			b.addVariable(name, span(start, start+len(name)), xmlconf.Property{Value: value, ValueSpan: span(from, to)})
			end = endOfLine(text, to)
		}
		start = skip(end, " \t\r\n")
	}
	return b, nil
}

// envValue returns the bounds of the value that starts at from. It reports false for a quote that is not closed.
func envValue(text string, from int) (start, end int, ok bool) {
	end = endOfLine(text, from)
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
