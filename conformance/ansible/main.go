// Command ansible compares what caplint renders with what ansible-core does, on generated templates and repositories.
// Every play runs on this machine alone. See docs/ansible.md.
package main

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
)

func main() {
	var tool playbookTool
	var seed uint64
	var templates, repositories int
	var record, replay string
	root := &cobra.Command{
		Use:          "ansible",
		Short:        "Compare caplint with ansible-core",
		SilenceUsage: true,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			var all recording
			if replay != "" {
				all, err = readRecording(replay)
			} else {
				all, err = tool.answer(seed, templates, repositories)
			}
			if err == nil && record != "" {
				err = all.write(record)
			}
			if err != nil {
				return err
			}
			return report(cmd.OutOrStdout(), all)
		},
	}
	flags := root.Flags()
	flags.StringVar(&tool.program, "ansible-playbook", "ansible-playbook", "the program, of ansible-core 2.19")
	flags.Uint64Var(&seed, "seed", 1, "the seed of the generators")
	flags.IntVar(&templates, "templates", 2000, "how many templates to compare")
	flags.IntVar(&repositories, "repositories", 20, "how many repositories to compare")
	flags.StringVar(&record, "record", "", "keep the questions and Ansible's answers in this file")
	flags.StringVar(&replay, "replay", "", "take them from this file, and run no Ansible")
	if root.Execute() != nil {
		os.Exit(1)
	}
}

func report(out io.Writer, all recording) error {
	templates := compareTemplates(all.Templates)
	repositories, err := compareRepositories(all.Repositories)
	if err != nil {
		return err
	}
	for _, wrong := range append(templates.wrong, repositories.wrong...) {
		fmt.Fprintln(out, wrong)
	}
	fmt.Fprintf(out, "templates: %v\nlines of repositories' files: %v\n", templates, repositories)
	if len(templates.wrong)+len(repositories.wrong) > 0 {
		return errors.New("caplint and Ansible disagree")
	}
	return nil
}

// A recording is questions with Ansible's answers.
type recording struct {
	Templates    []template
	Repositories []repository
}

func (r recording) write(path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	zipped := gzip.NewWriter(file)
	return errors.Join(json.NewEncoder(zipped).Encode(r), zipped.Close(), file.Close())
}

func readRecording(path string) (r recording, err error) {
	file, err := os.Open(path)
	if err != nil {
		return r, err
	}
	defer file.Close()
	zipped, err := gzip.NewReader(file)
	if err != nil {
		return r, err
	}
	return r, json.NewDecoder(zipped).Decode(&r)
}
