package cli

import (
	"context"
	"io"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"caplint/internal/render/view"
	"caplint/internal/secret"
	"caplint/xmlconf"
)

// inputs are the configurations that one run has read. No output shows their secrets, or replaces their files.
type inputs struct {
	mutex    sync.Mutex
	subjects []view.Subject
	known    []*secret.Masker
	// others are the files that were read besides, such as baselines.
	others []string
}

type inputsKey struct{}

func withInputs(in *inputs) context.Context {
	return context.WithValue(context.Background(), inputsKey{}, in)
}

// inputsOf returns the inputs of the run that the command is part of.
func inputsOf(cmd *cobra.Command) *inputs { return cmd.Context().Value(inputsKey{}).(*inputs) }

func (in *inputs) add(s view.Subject) {
	masker := s.Masker()
	in.mutex.Lock()
	defer in.mutex.Unlock()
	in.subjects, in.known = append(in.subjects, s), append(in.known, masker)
}

// filter returns a writer that masks the secrets of all that has been read by the time of writing.
func (in *inputs) filter(w io.Writer) *secret.Filter {
	return secret.NewFilter(w, func() []*secret.Masker {
		in.mutex.Lock()
		defer in.mutex.Unlock()
		return in.known
	})
}

// paths returns the files that were read, or found and skipped. It is called once all are read.
func (in *inputs) paths() []string {
	paths := slices.Clone(in.others)
	sources := map[*xmlconf.Source]bool{nil: true}
	add := func(source *xmlconf.Source) {
		if !sources[source] {
			sources[source], paths = true, append(paths, source.Path)
		}
	}
	for _, s := range in.subjects {
		for _, d := range secret.Documents(s.Model.Input) {
			add(d.Source)
			for i := range d.Properties {
				add(d.Properties[i].Span.Source)
				add(d.Properties[i].ValueSpan.Source)
			}
		}
		for _, skipped := range s.Model.Skipped {
			paths = append(paths, skipped.File)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
