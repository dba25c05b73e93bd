package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"caplint/conformance/internal/compare"
	"caplint/conformance/internal/oracle"
	"caplint/conformance/internal/question"
)

// shrink replaces the finding with a small one that has the same kind of difference.
func (f *finding) shrink(tools oracle.Tools) error {
	hadoop, err := oracle.Open(tools, f.release)
	if err != nil {
		return err
	}
	kind := f.differences[0].Kind
	compare.Shrink(f.question, func(q question.Question) bool {
		answer, err := hadoop.Ask(q)
		if err != nil {
			return false // The step took away what the question needs, such as a resource type that its nodes have.
		}
		differences := compare.Differences(f.release, q, answer)
		if !slices.ContainsFunc(differences, func(d compare.Difference) bool { return d.Kind == kind }) {
			return false
		}
		f.question, f.answer, f.differences = q, answer, differences
		return true
	})
	return hadoop.Close()
}

// write makes a config directory of the finding. Its case.txt describes it in full, and hadoop.json has Hadoop's answer.
func (f *finding) write(dir string) error {
	if err := f.question.Files.Write(dir); err != nil {
		return err
	}
	if f.question.Next != nil {
		if err := f.question.Next.Write(filepath.Join(dir, "new")); err != nil {
			return err
		}
	}
	var text strings.Builder
	for _, d := range f.differences {
		fmt.Fprintln(&text, d)
	}
	fmt.Fprintf(&text, "\nask --hadoop %s %s %s\n", f.release, askArguments(f.question, dir), dir)
	for _, file := range slices.Sorted(maps.Keys(f.question.Files)) {
		fmt.Fprintf(&text, "\n# %s\n", file)
		listProperties(&text, "", f.question.Files[file], nil)
	}
	for _, file := range slices.Sorted(maps.Keys(f.question.Next)) {
		fmt.Fprintf(&text, "\n# changes in new/%s\n", file)
		listProperties(&text, "- ", f.question.Files[file], f.question.Next[file])
		listProperties(&text, "+ ", f.question.Next[file], f.question.Files[file])
	}
	answer, err := json.Marshal(f.answer)
	return errors.Join(err, os.WriteFile(filepath.Join(dir, "case.txt"), []byte(text.String()), 0o644),
		os.WriteFile(filepath.Join(dir, "hadoop.json"), answer, 0o644))
}

// listProperties writes those that are not the same in except.
func listProperties(text *strings.Builder, mark string, properties, except map[string]string) {
	for _, key := range slices.Sorted(maps.Keys(properties)) {
		if value, ok := except[key]; !ok || value != properties[key] {
			fmt.Fprintf(text, "%s%s=%s\n", mark, strings.TrimPrefix(key, "yarn.scheduler.capacity."), properties[key])
		}
	}
}

// askArguments returns the flags with which the ask command puts the question again.
func askArguments(q question.Question, dir string) string {
	var args []string
	add := func(format string, values ...any) { args = append(args, fmt.Sprintf(format, values...)) }
	for _, group := range q.Nodes {
		label := ""
		if group.NonExclusive {
			label = "@@" + group.Label
		} else if group.Label != "" {
			label = "@" + group.Label
		}
		add("--nodes %dx%s%s", group.Count, group.Size, label)
	}
	for _, request := range q.Requests {
		if request.Size != nil {
			add("--pack=%s", request.Size)
		} else {
			add("--pack %s", request.Kind)
		}
	}
	if job := q.Job; job != nil {
		add("--fit %s --am %s --task %s --label=%s", job.Queue, job.AM, job.Task, job.Label)
		for _, running := range job.Running {
			add("--running %s=%d", running.Queue, running.Count)
		}
	}
	for _, job := range q.Jobs {
		add("\n  job in %s of %s: AM %s, %d of %s, label %q", job.Queue, job.User, job.AM, job.Containers, job.Task, job.Label)
	}
	if q.Together {
		add("\n  together")
	}
	for _, s := range q.Submissions {
		add("--place %s:%s:%s:%s", s.User, strings.Join(s.Groups, ","), s.Queue, s.Application)
	}
	if q.Next != nil {
		add("--refresh %s", filepath.Join(dir, "new"))
	}
	return strings.Join(args, " ")
}
