package secret

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"caplint/capacity"
	"caplint/xmlconf"
)

// A Masker knows the secrets of one configuration. It is safe for concurrent use.
type Masker struct {
	in        capacity.Input
	documents []*xmlconf.Document
	// failures are where files stop being readable.
	failures []xmlconf.Span
	// keys are secret although their names do not say so, and carriers take in a secret through a variable.
	keys, carriers map[string]bool
	// values are the secrets themselves, longest first.
	values []string
	// words are those of the secrets that may be masked wherever they stand.
	words    []string
	replacer *strings.Replacer

	mutex  sync.Mutex
	hidden map[*xmlconf.Source][]span
}

// NewMasker collects the secrets in the files, the overrides and the environment.
func NewMasker(in capacity.Input) *Masker {
	m := &Masker{
		in: in, documents: Documents(in),
		keys: map[string]bool{}, carriers: map[string]bool{}, hidden: map[*xmlconf.Source][]span{},
	}
	for _, d := range m.documents {
		if failure := d.Failure(); failure != nil && failure.Span.Source != nil {
			m.failures = append(m.failures, failure.Span)
		}
	}
	for p := range m.properties() {
		if isFromSecretVariable(p) && len(inlineSpans(p.Value)) == 0 {
			m.keys[p.Name] = true
		}
	}
	m.followVariables()
	for name, value := range m.pairs() {
		m.values = append(append(m.values, m.secretsIn(name, value)...), pieces(name, nameSpans(name))...)
	}
	slices.SortFunc(m.values, func(a, b string) int { return len(b) - len(a) })
	m.words = m.telltaleWords()
	m.replacer = newReplacer(m.words)
	return m
}

// Documents returns the master's files and the workers'.
func Documents(in capacity.Input) []*xmlconf.Document {
	var documents []*xmlconf.Document
	seen := map[*xmlconf.Document]bool{nil: true}
	for _, nodes := range append([]capacity.Nodes{{Files: in.Files}}, in.Nodes...) {
		for _, d := range nodes.Files {
			if !seen[d] {
				seen[d], documents = true, append(documents, d)
			}
		}
	}
	return documents
}

func (m *Masker) properties() iter.Seq[*xmlconf.Property] {
	return func(yield func(*xmlconf.Property) bool) {
		for _, d := range m.documents {
			for i := range d.Properties {
				if !yield(&d.Properties[i]) {
					return
				}
			}
		}
	}
}

// pairs yields all that is set, under the name by which a variable refers to it.
func (m *Masker) pairs() iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		more := true
		for p := range m.properties() {
			more = more && yield(p.Name, p.Value)
		}
		for name, value := range m.in.Overrides {
			more = more && yield(name, value)
		}
		for name, value := range m.in.Env {
			more = more && yield("env."+name, value)
		}
	}
}

// maxDepth is how deep Configuration.substituteVars goes.
const maxDepth = 20

// followVariables marks what a secret is made of as secret, and what refers to a secret as its carrier.
func (m *Masker) followVariables() {
	var referring [][2]string
	for name, value := range m.pairs() {
		if strings.Contains(value, "${") {
			referring = append(referring, [2]string{name, value})
		}
	}
	for round, known := 0, -1; round < maxDepth && known < len(m.keys)+len(m.carriers); round++ {
		known = len(m.keys) + len(m.carriers)
		for _, pair := range referring {
			for _, variable := range variables(m.secretsIn(pair[0], pair[1])...) {
				m.keys[variable] = true
			}
			if slices.ContainsFunc(variables(pair[1]), func(variable string) bool { return m.isKey(variable) || m.carriers[variable] }) {
				m.carriers[pair[0]] = true
			}
		}
	}
}

// variables returns the name in each ${name} and ${env.NAME:-default}.
func variables(values ...string) (names []string) {
	for _, value := range values {
		for _, reference := range strings.Split(value, "${")[1:] {
			names = append(names, reference[:upTo(reference, 0, "}:")])
		}
	}
	return names
}

// isFromSecretVariable reports whether the template, or the variable that it uses, refers to a secret.
func isFromSecretVariable(p *xmlconf.Property) bool {
	variable := p.ValueSpan.Content()
	return p.TemplateSpan.Source != nil &&
		(namesSecret(p.TemplateSpan.Content()) || strings.Contains(variable, "{{") && namesSecret(variable))
}

func namesSecret(template string) bool {
	for _, name := range runs(template, isInName) {
		if Key(name) {
			return true
		}
	}
	return false
}

func (m *Masker) isKey(key string) bool { return m.keys[key] || Key(key) }

// secretsIn returns the value, or those parts of it that are secret.
func (m *Masker) secretsIn(key, value string) []string {
	if trimmed := strings.TrimSpace(value); trimmed != "" && m.isKey(key) {
		return []string{trimmed}
	}
	return pieces(value, inlineSpans(value))
}

func pieces(text string, spans []span) (list []string) {
	for _, s := range spans {
		list = append(list, text[s.start:s.end])
	}
	return list
}

// carried returns the secrets that variables have brought into the setting's value.
func (m *Masker) carried(s capacity.Setting) []string {
	if !m.carriers[s.Key] && (s.Property == nil || !m.carriers[s.Property.Name]) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(m.values), func(secret string) bool { return !strings.Contains(s.Value, secret) })
}

// Value returns the setting's value as it may be shown.
func (m *Masker) Value(s capacity.Setting) string {
	if s.Value != "" && (m.isKey(s.Key) || s.Property != nil && m.isKey(s.Property.Name)) {
		return Mask
	}
	value := Inline(s.Value)
	for _, secret := range m.carried(s) {
		value = strings.ReplaceAll(value, secret, Mask)
	}
	return m.replacer.Replace(value)
}

// Text masks the secrets that the settings may have brought into a message. Of others it masks only the telltale words,
// since a password such as "yarn" would be given away by masking that word everywhere.
func (m *Masker) Text(text string, settings ...capacity.Setting) string {
	text = Inline(text)
	for _, s := range settings {
		for _, secret := range slices.Concat(m.secretsIn(s.Key, s.Value), m.carried(s), pieces(s.Key, nameSpans(s.Key))) {
			text = maskWhole(text, secret)
			// A message may quote a part of it, or escape it.
			for _, word := range runs(secret[:min(len(secret), longestCredential)], isAlphanumeric) {
				text = maskWhole(text, word)
			}
		}
	}
	return m.replacer.Replace(text)
}

// shortest is the length below which a secret is told from a figure or a word of ours only by the quotes around it.
const shortest = 4

// maskWhole masks the secret where it is no part of a longer word or of a key.
func maskWhole(text, secret string) string {
	if len(secret) < shortest {
		return strings.ReplaceAll(text, `"`+secret+`"`, `"`+Mask+`"`)
	}
	parts := strings.Split(text, secret)
	var out strings.Builder
	out.WriteString(parts[0])
	for i, after := range parts[1:] {
		before, next := strings.TrimSuffix(parts[i], "."), strings.TrimPrefix(after, ".")
		isPart := strings.TrimRightFunc(before, isAlphanumeric) != before || strings.TrimLeftFunc(next, isAlphanumeric) != next
		if isPart && len(secret) < 2*shortest {
			out.WriteString(secret + after)
		} else {
			out.WriteString(Mask + after)
		}
	}
	return out.String()
}
