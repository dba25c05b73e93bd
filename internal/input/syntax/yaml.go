package syntax

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"caplint/xmlconf"
)

// maxYAMLItems bounds lines and separators before parsing, since the parser takes hundreds of bytes for each value.
const maxYAMLItems = 500_000

type yamlReader struct {
	source *xmlconf.Source
	// anchored holds the nodes that aliases may name, with what each costs to walk. A nil node is still being read.
	anchored map[*yaml.Node]anchoredNode
	// values and bytes count what the file holds with its aliases written out.
	values, bytes int
}

type anchoredNode struct {
	node          *Node
	values, bytes int
}

// ParseYAML returns the documents of a file.
func ParseYAML(source *xmlconf.Source) (roots []*Node, failure *xmlconf.Problem) {
	items := 0
	for _, separator := range [...]string{"\n", "\r", ",", "- ", "? "} {
		items += strings.Count(source.Text, separator)
	}
	if items-strings.Count(source.Text, "\r\n") > maxYAMLItems {
		return nil, xmlconf.PastLimit(xmlconf.Span{Source: source}, maxYAMLItems, "lines and items in a YAML file")
	}
	r := yamlReader{source: source, anchored: map[*yaml.Node]anchoredNode{}}
	decoder := yaml.NewDecoder(strings.NewReader(source.Text))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return roots, nil
		}
		if err != nil {
			return nil, r.malformed(err)
		}
		root, failure := r.convert(&document, 0)
		if failure != nil {
			return nil, failure
		}
		roots = append(roots, root)
	}
}

func (r *yamlReader) malformed(err error) *xmlconf.Problem {
	line, cause := 1, strings.TrimPrefix(err.Error(), "yaml: ")
	if _, err := fmt.Sscanf(cause, "line %d:", &line); err == nil {
		_, cause, _ = strings.Cut(cause, ": ")
	}
	offset := r.source.Offset(line, 1)
	at := xmlconf.Span{Source: r.source, Start: offset, End: offset}
	switch {
	case strings.HasPrefix(cause, "exceeded max depth"):
		return xmlconf.PastLimit(at, maxNesting, "levels of nesting")
	case strings.HasPrefix(cause, "unknown anchor"):
		cause = "a value starts with * but names no anchor, so it needs quotes"
	case strings.HasPrefix(cause, "did not find expected alphabetic"):
		cause = "a value that starts with * or & needs quotes"
	case strings.Contains(cause, "cannot start any token") && strings.HasPrefix(strings.TrimLeft(r.source.Text[offset:], " "), "\t"):
		cause = "it cannot be indented with tabs"
	}
	return Malformed(at, "YAML", cause)
}

func (r *yamlReader) convert(y *yaml.Node, depth int) (n *Node, failure *xmlconf.Problem) {
	n = &Node{Start: r.source.Offset(y.Line, y.Column)}
	at := xmlconf.Span{Source: r.source, Start: n.Start, End: n.Start}
	if depth > maxNesting {
		return nil, xmlconf.PastLimit(at, maxNesting, "levels of nesting")
	}
	values, bytes := r.values, r.bytes
	r.values, r.bytes = values+1, bytes+len(y.Value)
	if !strings.HasPrefix(y.Tag, "!!") {
		n.Tag = y.Tag
	}
	switch y.Kind {
	case yaml.AliasNode:
		target := r.anchored[y.Alias]
		n = target.node
		if n == nil {
			return nil, Malformed(at, "YAML", "an alias stands within its own anchor")
		}
		r.values, r.bytes = r.values+target.values, r.bytes+target.bytes
	case yaml.ScalarNode:
		r.placeScalar(n, y)
	default:
		if failure := r.convertItems(n, y, depth); failure != nil {
			return nil, failure
		}
	}
	if r.values > MaxValues {
		return nil, xmlconf.PastLimit(at, MaxValues, "values in a YAML file, with its aliases written out")
	}
	if r.bytes > xmlconf.MaxBytes {
		return nil, xmlconf.PastLimit(at, xmlconf.MaxBytes, "text in a YAML file, with its aliases written out")
	}
	if y.Anchor != "" {
		r.anchored[y] = anchoredNode{n, r.values - values, r.bytes - bytes}
	}
	return n, nil
}

func (r *yamlReader) convertItems(n *Node, y *yaml.Node, depth int) *xmlconf.Problem {
	for _, child := range y.Content {
		item, failure := r.convert(child, depth+1)
		if failure != nil {
			return failure
		}
		n.Items = append(n.Items, item)
	}
	n.kind = listNode
	if y.Kind == yaml.MappingNode {
		n.kind = mapNode
		n.merge()
	}
	return nil
}

// merge replaces each << key of a map with the entries that it brings and the map lacks. They come first, as in PyYAML.
func (n *Node) merge() {
	merged := n.All("<<")
	if merged == nil {
		return
	}
	var items []*Node
	index := map[string]int{}
	slices.Reverse(merged)
	for _, from := range append(merged, n) {
		for key, value := range from.Entries {
			if i, seen := index[key.Text]; seen {
				items[i], items[i+1] = key, value
			} else if key.Text != "<<" {
				index[key.Text], items = len(items), append(items, key, value)
			}
		}
	}
	n.Items = items
}

// placeScalar moves the node's start past any anchor, tag, quote or block header.
func (r *yamlReader) placeScalar(n *Node, y *yaml.Node) {
	n.Plain = y.Style == 0 || y.Style&yaml.TaggedStyle != 0 && y.Tag != "!!str"
	if y.Tag == "!!null" {
		return
	}
	n.Text = y.Value
	rest := r.source.Text[n.Start:]
	for rest != "" && (rest[0] == '&' || rest[0] == '!') {
		rest = strings.TrimLeftFunc(strings.TrimLeftFunc(rest, func(r rune) bool { return !isYAMLSpace(r) }), isYAMLSpace)
	}
	switch {
	case rest == "":
	case y.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0:
		n.quote, rest = rest[0], rest[1:]
	case y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		rest = rest[min(EndOfLine(rest, 0)+1, len(rest)):]
	}
	n.Start = len(r.source.Text) - len(rest)
}
