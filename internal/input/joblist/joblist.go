// Package joblist reads the jobs of caplint simulate, from a flag or a YAML file, as keys and values.
package joblist

import (
	"fmt"
	"strings"

	"caplint/internal/input/syntax"
	"caplint/xmlconf"
)

// A Job is one job's description. Where names its flag or line.
type Job struct {
	Where  string
	Fields []Field
}

// A Field is one key of a job, with its value as it was written.
type Field struct{ Where, Key, Value string }

// A List is a file of jobs.
type List struct {
	Jobs     []Job
	Together bool
}

// ParseFlag reads QUEUE[,KEY=VALUE]..., in which the queue may be left out.
func ParseFlag(flag, text string) (Job, error) {
	job := Job{Where: fmt.Sprintf("%s %q", flag, text)}
	for i, item := range strings.Split(text, ",") {
		key, value, isPair := strings.Cut(item, "=")
		if i == 0 && !isPair {
			key, value, isPair = "queue", item, true
		}
		key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		if !isPair || key == "" || value == "" {
			return job, fmt.Errorf("%s: expected QUEUE[,KEY=VALUE]..., such as etl,containers=20,memory=4g", job.Where)
		}
		job.Fields = append(job.Fields, Field{job.Where, key, value})
	}
	return job, nil
}

// Parse reads a list of jobs, which stands alone or under the key "jobs".
func Parse(source *xmlconf.Source) (List, error) {
	roots, failure := syntax.ParseYAML(source)
	if failure != nil {
		return List{}, fmt.Errorf("%s:%d: %w", source.Path, failure.Span.Position().Line, failure)
	}
	r := reader{source: source}
	for _, document := range roots {
		for _, root := range document.Items {
			if err := r.document(root); err != nil {
				return List{}, err
			}
		}
	}
	if len(r.Jobs) == 0 {
		return List{}, fmt.Errorf("%s: it lists no job; expected jobs: [{queue: etl, containers: 20}]", source.Path)
	}
	return r.List, nil
}

type reader struct {
	List
	source *xmlconf.Source
}

func (r *reader) where(n *syntax.Node) string {
	return fmt.Sprintf("%s:%d", r.source.Path, xmlconf.Span{Source: r.source, Start: n.Start}.Position().Line)
}

func (r *reader) document(root *syntax.Node) error {
	if !root.IsMap() {
		return r.jobs(root)
	}
	for key, value := range root.Entries {
		switch flag := strings.ToLower(value.Text); {
		case key.Text == "jobs":
			if err := r.jobs(value); err != nil {
				return err
			}
		case key.Text != "together":
			return fmt.Errorf("%s: unknown key %q; the file has jobs and together", r.where(key), key.Text)
		case flag != "true" && flag != "false":
			return fmt.Errorf("%s: together: expected true or false", r.where(key))
		default:
			r.Together = flag == "true"
		}
	}
	return nil
}

func (r *reader) jobs(list *syntax.Node) error {
	if list == nil || list.IsScalar() && list.Text == "" {
		return nil
	}
	if !list.IsList() {
		return fmt.Errorf("%s: expected a list of jobs, each of which starts with a dash", r.where(list))
	}
	for _, item := range list.Items {
		job := Job{Where: r.where(item)}
		if !item.IsMap() {
			return fmt.Errorf("%s: expected a job's keys, such as queue: etl", job.Where)
		}
		for key, value := range item.Entries {
			if !value.IsScalar() || strings.TrimSpace(value.Text) == "" {
				return fmt.Errorf("%s: %s: expected one value", r.where(key), key.Text)
			}
			job.Fields = append(job.Fields, Field{r.where(key), key.Text, strings.TrimSpace(value.Text)})
		}
		r.Jobs = append(r.Jobs, job)
	}
	return nil
}
