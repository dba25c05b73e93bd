package xmlconf

import "strings"

// TemplateRemedy is the advice for a file that still holds placeholders.
const TemplateRemedy = "Render the template first, and give caplint the result."

// findPlaceholder returns the bounds of the first {{ }}, {% %}, <% %> or [% %] of Jinja, Go, ERB or Template Toolkit, or -1.
// An opening <% counts with no end in sight, since nothing else looks like it.
func findPlaceholder(text string) (start, end int) {
	for start = 0; start+1 < len(text); start++ {
		if c := text[start]; c != '{' && c != '<' && c != '[' {
			continue
		}
		closing := "%}"
		switch text[start : start+2] {
		case "{{":
			closing = "}}"
		case "<%":
			closing = "%>"
		case "[%":
			if !strings.HasPrefix(text[start+2:], " ") {
				continue // A log pattern has [%t].
			}
			closing = "%]"
		case "{%":
		default:
			continue
		}
		if length := strings.Index(text[start+2:min(start+1000, len(text))], closing); length >= 0 {
			return start, start + 2 + length + len(closing)
		}
		if closing == "%>" {
			return start, start + 2
		}
		start += 1000
	}
	return -1, -1
}

// Placeholder returns the first thing in the value of key that a template engine was to replace, or "".
// It leaves alone {{NAME}} in class paths, options and environments, which the NodeManager expands
// (ContainerLaunch.expandEnvironment).
func Placeholder(key, value string) string {
	for strings.IndexByte(value, '{') >= 0 || strings.Contains(value, "<%") || strings.Contains(value, "[% ") {
		start, end := findPlaceholder(value)
		if start < 0 {
			break
		}
		found := value[start:end]
		if !isEnvironmentVariable(strings.Trim(found, "{}")) || !reachesContainers(key) {
			return found
		}
		value = value[end:]
	}
	return ""
}

// IsScriptToken reports whether a word looks like one that a script replaces: RM_HOST, {HOST}, @host@, #HOST# or _host.
func IsScriptToken(word string) bool {
	isVariableName := strings.Contains(word, "_") && word == strings.ToUpper(word) && word[0] > '9'
	return isVariableName || strings.IndexAny(word, "{<@_%#") == 0
}

func isEnvironmentVariable(name string) bool {
	return name != "" && strings.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == ""
}

func reachesContainers(key string) bool {
	key = strings.ToLower(key)
	for _, word := range [...]string{"path", "env", "opt", "command", "params"} {
		if strings.Contains(key, word) {
			return true
		}
	}
	return false
}

// NotePlaceholders marks one of the document's properties, and lists it, if its name or value holds a placeholder.
func (d *Document) NotePlaceholders(p *Property) {
	at := p.NameSpan
	if Placeholder("", p.Name) == "" {
		at = p.ValueSpan
		if Placeholder(p.Name, p.Value) == "" {
			return
		}
	}
	p.Templated = true
	d.Placeholders = append(d.Placeholders, at)
}
