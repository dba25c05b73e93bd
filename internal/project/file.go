package project

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"caplint/internal/release"
	"caplint/lint"
)

const (
	// formatVersion is the version of the file's format. A file without one has version 1.
	formatVersion = "1"
	maxFileSize   = 1 << 20
)

func readFile(path string, rules []lint.Rule) (*Settings, error) {
	// A link could make us quote any file on the machine in an error.
	info, err := os.Lstat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return nil, fmt.Errorf("%s: not a plain file of at most 1 MiB", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return parse(path, data, rules)
}

// parse works on YAML nodes, which keep their lines, and their spelling: 2.10 must not become 2.1.
func parse(path string, data []byte, rules []lint.Rule) (*Settings, error) {
	var document yaml.Node
	if err := yaml.Unmarshal(data, &document); err != nil {
		cause := strings.TrimPrefix(err.Error(), "yaml: ")
		if strings.HasPrefix(cause, "unknown anchor") { // It quotes the value, which may be a password.
			cause = "a value starts with * but names no anchor, so it needs quotes"
		}
		return nil, fmt.Errorf("%s: %s", path, cause)
	}
	p := parser{path: path, rules: rules}
	s := &Settings{top: filepath.Dir(path), Env: map[string]string{}, Vars: map[string]string{}, Rules: map[string]lint.Severity{}}
	if len(document.Content) > 0 {
		p.eachPair(document.Content[0], func(key, value *yaml.Node) { p.field(s, key, value) })
	}
	return s, errors.Join(p.errs...)
}

type parser struct {
	path  string
	rules []lint.Rule
	errs  []error
}

func (p *parser) fail(at *yaml.Node, format string, args ...any) {
	p.errs = append(p.errs, fmt.Errorf("%s:%d: %s", p.path, at.Line, fmt.Sprintf(format, args...)))
}

func (p *parser) field(s *Settings, key, value *yaml.Node) {
	switch key.Value {
	case "version":
		if version := p.text(value); version != formatVersion {
			p.fail(value, "format version %q is not known to this caplint, which reads version %s", version, formatVersion)
		}
	case "hadoop":
		s.Hadoop = Field[string]{p.text(value), p.path}
		if _, err := release.Lookup(s.Hadoop.Value); err != nil {
			p.fail(value, "%v", err)
		}
	case "spark":
		s.Spark = Field[string]{p.text(value), p.path}
	case "inventory":
		s.Inventory = Field[string]{p.text(value), p.path}
	case "vars", "var":
		p.eachPair(value, func(name, value *yaml.Node) { s.Vars[name.Value] = p.yamlText(value) })
	case "nodes":
		s.Nodes = Field[[]string]{p.list(value), p.path}
	case "baseline":
		s.Baseline = Field[string]{p.text(value), p.path}
	case "env":
		p.eachPair(value, func(name, value *yaml.Node) { s.Env[name.Value] = p.text(value) })
	case "exclude":
		patterns := p.list(value)
		for _, pattern := range patterns {
			if !doublestar.ValidatePattern(pattern) || strings.Count(pattern, "*") > 16 || strings.Count(pattern, "{") > 4 {
				p.fail(value, "pattern %q is malformed, or has more than 16 * or 4 {", pattern)
			}
		}
		s.excludes = []Field[[]string]{{patterns, p.path}}
	case "rules":
		p.eachPair(value, func(id, level *yaml.Node) {
			if !slices.ContainsFunc(p.rules, func(r lint.Rule) bool { return r.ID == id.Value }) {
				p.fail(id, "unknown rule %q: caplint rules lists them", id.Value)
			}
			var err error
			s.Rules[id.Value], err = lint.ParseSeverity(p.text(level))
			if err != nil {
				p.fail(level, "%v", err)
			}
		})
	default:
		p.fail(key, "unknown field %q: the fields are hadoop, spark, nodes, env, inventory, vars, rules, exclude, baseline and version",
			key.Value)
	}
}

func resolveAlias(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func (p *parser) eachPair(n *yaml.Node, visit func(key, value *yaml.Node)) {
	n = resolveAlias(n)
	if n.Kind != yaml.MappingNode {
		if n.Tag != "!!null" {
			p.fail(n, "expected lines of the form name: value")
		}
		return
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(n.Content, 2) {
		if seen[pair[0].Value] {
			p.fail(pair[0], "%q is given twice", pair[0].Value)
			continue
		}
		seen[pair[0].Value] = true
		visit(pair[0], pair[1])
	}
}

func (p *parser) text(n *yaml.Node) string {
	n = resolveAlias(n)
	if n.Kind != yaml.ScalarNode {
		p.fail(n, "expected a single value")
	}
	return n.Value
}

// yamlText writes a value out again, as --var would take it.
func (p *parser) yamlText(n *yaml.Node) string {
	bare := *resolveAlias(n)
	bare.Anchor, bare.HeadComment, bare.LineComment, bare.FootComment = "", "", "", ""
	text, err := yaml.Marshal(&bare)
	if err != nil {
		p.fail(n, "%v", err)
	}
	return strings.TrimSuffix(string(text), "\n")
}

// list takes a single value as a list of one.
func (p *parser) list(n *yaml.Node) []string {
	n = resolveAlias(n)
	if n.Tag == "!!null" {
		return nil
	}
	if n.Kind != yaml.SequenceNode {
		return []string{p.text(n)}
	}
	items := make([]string, len(n.Content))
	for i, item := range n.Content {
		items[i] = p.text(item)
	}
	return items
}
