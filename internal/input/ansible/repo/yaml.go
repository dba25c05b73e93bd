package repo

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"caplint/internal/input/syntax"
	"caplint/internal/jinja"
	"caplint/xmlconf"
)

// VaultPassword is what an encrypted value Needs.
const VaultPassword = "the vault's password"

func convert(source *xmlconf.Source, n *syntax.Node) jinja.Value {
	v := jinja.Value{At: n.Span(source)}
	switch {
	case n.Tag == "!vault":
		v.Data = jinja.Unknown{Needs: VaultPassword}
	case n.Tag != "" && (n.Tag != "!unsafe" || !n.IsScalar()):
		v.Data = jinja.Unknown{Needs: "support for the tag " + n.Tag}
	case n.IsList():
		list := &jinja.List{}
		for _, item := range n.Items {
			list.Items = append(list.Items, convert(source, item))
		}
		v.Data = list
	case n.IsMap():
		d := &jinja.Dict{}
		for name, item := range n.Entries {
			key, value := convert(source, name), convert(source, item)
			if text, ok := key.Data.(jinja.Template); ok {
				key.Data = string(text)
			}
			if !item.IsScalar() || item.Text == "" {
				value.At = key.At
			}
			d.Set(key, value)
		}
		v.Data = d
	case n.Tag != "":
		v.Data = n.Text
	case n.Plain:
		v.Data = plain(n.Text)
	default:
		v.Data = String(n.Text)
	}
	return v
}

// String returns a text from a file that Ansible trusts: a Template if it has a tag.
func String(text string) any {
	if jinja.HasTags(text) {
		return jinja.Template(text)
	}
	return text
}

// numbers matches YAML 1.1's whole numbers, its fractions, and the forms that we leave unknown: base 60, infinity and times.
var numbers = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:([-+]?(?:0b[01_]+|0x[\da-fA-F_]+|0[0-7_]*|[1-9][\d_]*))|` +
		`((?:[-+]?\d[\d_]*\.|\.\d)[\d_]*(?:[eE][-+]\d+)?)|` +
		`[-+]?[1-9][\d_]*(?::[0-5]?\d)+|[-+]?\d[\d_]*(?::[0-5]?\d)+\.[\d_]*|[-+]?\.(?i:inf|nan)|\d{4}-\d\d?-\d\d?[Tt ].*\d)$`)
})

// plain gives an unquoted scalar its type as PyYAML does, by which yes is true, 010 is 8 and 1e3 is a string.
func plain(text string) any {
	switch text {
	case "":
		return nil
	case "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON":
		return true
	case "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF":
		return false
	}
	if !strings.Contains("+-.0123456789", text[:1]) {
		return String(text)
	}
	match, digits := numbers().FindStringSubmatch(text), strings.ReplaceAll(text, "_", "")
	if match == nil {
		return String(text)
	}
	if whole, err := strconv.ParseInt(digits, 0, 64); err == nil && match[1] != "" {
		return whole
	}
	if fraction, err := strconv.ParseFloat(digits, 64); err == nil && match[2] != "" {
		return fraction
	}
	return jinja.Unknown{Needs: "quotes around a value that YAML takes for a time or a huge number"}
}

// Extra reads variables from the command line, whose values are YAML. They have no place in a file.
func Extra(vars map[string]string) (*jinja.Dict, error) {
	d := &jinja.Dict{}
	for name, text := range vars {
		v := jinja.Of(String(text))
		if !strings.HasPrefix(text, "{{") && text != "" && text != "*" {
			f := &File{Source: &xmlconf.Source{Text: text}}
			v = placeless(f.Peek())
			if f.Failure != nil {
				return nil, fmt.Errorf("--var %s: %w", name, f.Failure)
			}
		}
		d.Set(jinja.Of(name), v)
	}
	return d, nil
}

func placeless(v jinja.Value) jinja.Value {
	for i, item := range v.Items() {
		v.Items()[i] = placeless(item)
	}
	for key, item := range v.Dict().All {
		v.Dict().Set(jinja.Of(key.Data), placeless(item))
	}
	return jinja.Of(v.Data)
}

// maxOpenComments bounds those that cover one line, which keeps the search linear.
const maxOpenComments = 100

// findComments returns the comments that speak to caplint. Each covers the entry on its line, or else the next, with all within that.
func findComments(source *xmlconf.Source) (comments []xmlconf.Comment) {
	if !strings.Contains(source.Text, "caplint:") {
		return nil
	}
	// open holds the comments whose entries go on, with the indent of each; -1 until the entry is met.
	type entry struct{ comment, indent int }
	var open []entry
	start := 0
	for line := range strings.Lines(source.Text) {
		code, comment, _ := strings.Cut(line, "#")
		if strings.HasPrefix(strings.TrimSpace(comment), "caplint:") && len(open) < maxOpenComments {
			at := xmlconf.Span{Source: source, Start: start + len(code), End: start + len(strings.TrimRight(line, "\r\n"))}
			open = append(open, entry{len(comments), -1})
			comments = append(comments, xmlconf.Comment{Text: strings.TrimSpace(comment), Span: at, Covers: at})
		}
		// A list's items may stand at their key's own indent, so a dash counts as half a step.
		body := strings.TrimLeft(code, " ")
		indent := 2 * (len(code) - len(body))
		if strings.HasPrefix(body, "- ") {
			indent++
		}
		if strings.TrimSpace(code) != "" {
			still := open[:0]
			for _, e := range open {
				if e.indent < 0 {
					e.indent, comments[e.comment].Covers.Start = indent, start
				} else if indent <= e.indent {
					continue
				}
				comments[e.comment].Covers.End = start + len(line)
				still = append(still, e)
			}
			open = still
		}
		start += len(line)
	}
	return comments
}

// NoteComments finds the comments of a file that is no YAML.
func (f *File) NoteComments() { f.Comments = findComments(f.Source) }
