package main

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"caplint/internal/input/ansible"
	"caplint/internal/input/ansible/repo"
	"caplint/internal/input/confined"
	"caplint/internal/jinja"
	"caplint/xmlconf"
)

// A tally counts answers. Refused are the templates that Ansible fails on, and caplint has no answer for.
type tally struct {
	right, unknown, refused int
	wrong                   []string
}

func (t tally) String() string {
	return fmt.Sprintf("%d right, %d unknown, %d refused by both, %d wrong", t.right, t.unknown, t.refused, len(t.wrong))
}

// textOf returns what the pieces write, with a jinja.Hole in whatever is not certain.
func textOf(pieces []jinja.Piece) string {
	var text strings.Builder
	for _, p := range pieces {
		switch {
		case p.Comment:
		case p.Needs != "" || p.Doubt != "":
			text.WriteString(jinja.Hole)
		default:
			text.WriteString(p.Text)
		}
	}
	return text.String()
}

func compareTemplates(templates []template) (t tally) {
	variables := (&repo.File{Source: &xmlconf.Source{Text: templateVars}}).Peek().Dict()
	vars := func(name string) jinja.Value {
		if v, ok := variables.Get(name); ok {
			return v
		}
		return jinja.Of(jinja.Undefined(name))
	}
	for _, one := range templates {
		pieces, err := new(jinja.Engine).Render(&xmlconf.Source{Text: one.Text}, vars, jinja.Options{TrimBlocks: true})
		text := textOf(pieces)
		switch unknown := err != nil || strings.Contains(text, jinja.Hole); {
		case unknown && one.Ansible == nil:
			t.refused++
		case unknown:
			t.unknown++
		case one.Ansible == nil:
			t.wrong = append(t.wrong, fmt.Sprintf("%q: Ansible fails, and caplint gives %q", one.Text, text))
		case text != *one.Ansible:
			t.wrong = append(t.wrong, fmt.Sprintf("%q: Ansible gives %q, and caplint %q", one.Text, *one.Ansible, text))
		default:
			t.right++
		}
	}
	return t
}

func compareRepositories(repositories []repository) (t tally, err error) {
	for i, r := range repositories {
		ours, err := deploy(r.Files)
		if err != nil {
			return t, fmt.Errorf("repository %d: %w", i, err)
		}
		paths := slices.Sorted(maps.Keys(ours))
		if theirs := slices.Sorted(maps.Keys(r.Ansible)); !slices.Equal(paths, theirs) {
			t.wrong = append(t.wrong, fmt.Sprintf("repository %d: Ansible writes %v, and caplint %v", i, theirs, paths))
			continue
		}
		for _, path := range paths {
			t.addLines(fmt.Sprintf("repository %d, %s", i, path), ours[path], r.Ansible[path])
		}
	}
	return t, nil
}

func (t *tally) addLines(where, ours, theirs string) {
	lines := strings.Split(ours, "\n")
	for i, want := range strings.Split(strings.TrimSuffix(theirs, "\n"), "\n") {
		switch got := lines[min(i, len(lines)-1)]; {
		case strings.Contains(got, jinja.Hole):
			t.unknown++
		case got != want:
			t.wrong = append(t.wrong, fmt.Sprintf("%s: Ansible gives %q, and caplint %q", where, want, got))
		default:
			t.right++
		}
	}
}

// deploy returns the files that caplint expects, by host and name.
func deploy(files map[string]string) (map[string]string, error) {
	dir, err := writeFiles(files)
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	reader, err := confined.New(dir)
	if err != nil {
		return nil, err
	}
	clusters, err := ansible.Deploy(dir, reader, ansible.Options{Vars: map[string]string{"out": "/out"}})
	written := map[string]string{}
	for _, c := range clusters {
		for _, d := range c.Deployments {
			for name, alternatives := range d.Files {
				text := textOf(alternatives[0].Pieces)
				if len(alternatives) > 1 || !alternatives[0].Rendered {
					text = jinja.Hole
				}
				for _, h := range d.Hosts {
					written[h.Name+"/"+name] = text
				}
			}
		}
	}
	return written, err
}
