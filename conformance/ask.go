package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"caplint/conformance/internal/oracle"
	"caplint/conformance/internal/question"
)

// askFlags are a question as it is typed.
type askFlags struct {
	releases, requests                  []string
	nodes, running, submissions         []string
	queue, label, am, task, refreshWith string
}

func askCommand(tools *oracle.Tools) *cobra.Command {
	var f askFlags
	cmd := &cobra.Command{
		Use:   "ask DIR...",
		Short: "Print what Hadoop makes of config directories, a line of JSON each",
		Long: "Print what Hadoop makes of config directories, a line of JSON each.\n" +
			"A SIZE is MB[:VCORES[:TYPE=N]...]. Directories of one run must declare the same resource types.",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, dirs []string) error {
			q, err := f.question()
			if err != nil {
				return err
			}
			for _, release := range f.releases {
				if err := askAbout(*tools, release, q, dirs, json.NewEncoder(cmd.OutOrStdout())); err != nil {
					return err
				}
			}
			return nil
		},
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&f.releases, "hadoop", []string{"3.5.0"}, "releases to ask")
	flags.StringArrayVar(&f.nodes, "nodes", []string{"2x8192:8"}, "a node group, COUNTxSIZE[@LABEL]; @@LABEL is not exclusive")
	flags.StringSliceVar(&f.requests, "pack", nil, "also fill each kind of node with map, reduce, am or a SIZE")
	flags.StringVar(&f.queue, "fit", "", "run a job in this queue")
	flags.StringVar(&f.am, "am", "1024", "the job's AM SIZE")
	flags.StringVar(&f.task, "task", "1024", "the job's task SIZE")
	flags.StringVar(&f.label, "label", "", "the job's partition")
	flags.StringArrayVar(&f.running, "running", nil, "QUEUE=N applications that are there before the job")
	flags.StringArrayVar(&f.submissions, "place", nil, "submit as USER:GROUP[,GROUP]...[:QUEUE[:NAME]]")
	flags.StringVar(&f.refreshWith, "refresh", "", "refresh the queues from this directory")
	return cmd
}

func askAbout(tools oracle.Tools, release string, q question.Question, dirs []string, out *json.Encoder) (err error) {
	hadoop, err := oracle.Open(tools, release)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, hadoop.Close()) }()
	hadoop.WholeDefaults = true
	out.SetEscapeHTML(false)
	for _, dir := range dirs {
		q.Dir, err = existingDir(dir)
		if err != nil {
			return err
		}
		answer, err := hadoop.Ask(q)
		if err != nil {
			return err
		}
		if err := out.Encode(struct {
			Release string `json:"release"`
			Dir     string `json:"dir"`
			question.Answer
		}{release, dir, answer}); err != nil {
			return err
		}
	}
	return nil
}

// existingDir guards against a typo: Hadoop would start on its defaults.
func existingDir(dir string) (string, error) {
	if _, err := os.ReadDir(dir); err != nil {
		return "", err
	}
	return filepath.Abs(dir)
}

func (f askFlags) question() (question.Question, error) {
	var p flagParser
	q := question.Question{Kind: question.Config}
	for _, text := range f.nodes {
		count, rest, _ := strings.Cut(text, "x")
		size, label, _ := strings.Cut(rest, "@")
		label, shared := strings.CutPrefix(label, "@")
		q.Nodes = append(q.Nodes, question.Nodes{Count: int(p.number(count)), Size: p.size(size), Label: label, NonExclusive: shared})
	}
	for _, text := range f.requests {
		if text == "map" || text == "reduce" || text == "am" {
			q.Requests = append(q.Requests, question.Request{Kind: text})
		} else {
			q.Requests = append(q.Requests, question.Request{Kind: "custom", Size: new(p.size(text))})
		}
	}
	if f.queue != "" {
		q.Kind, q.Job = question.Fit, &question.Job{Queue: f.queue, Label: f.label, AM: p.size(f.am), Task: p.size(f.task)}
		for _, text := range f.running {
			queue, count, _ := strings.Cut(text, "=")
			q.Job.Running = append(q.Job.Running, question.Running{Queue: queue, Count: int(p.number(count))})
		}
	}
	for _, text := range f.submissions {
		part := strings.Split(text+":::", ":")
		q.Kind = question.Placement
		q.Submissions = append(q.Submissions, question.Submission{
			User: part[0], Groups: strings.Split(cmp.Or(part[1], part[0]), ","),
			Queue: cmp.Or(part[2], "default"), Application: cmp.Or(part[3], "job"),
		})
	}
	if f.refreshWith != "" {
		dir, err := existingDir(f.refreshWith)
		q.Kind, q.NextDir, p.err = question.Refresh, dir, errors.Join(p.err, err)
	}
	return q, p.err
}

// A flagParser gathers the errors of all that it parses.
type flagParser struct{ err error }

func (p *flagParser) number(text string) int64 {
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil {
		p.err = errors.Join(p.err, fmt.Errorf("%q is not a whole number", text))
	}
	return n
}

func (p *flagParser) size(text string) question.Size {
	part := strings.Split(text, ":")
	size := question.Size{MemoryMB: p.number(part[0]), VCores: 1, Other: map[string]int64{}}
	if len(part) > 1 {
		size.VCores = p.number(part[1])
		for _, other := range part[2:] {
			name, amount, _ := strings.Cut(other, "=")
			size.Other[name] = p.number(amount)
		}
	}
	return size
}
