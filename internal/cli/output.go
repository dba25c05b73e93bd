package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"caplint/internal/atomicfile"
	"caplint/internal/render"
	"caplint/internal/render/printer"
	"caplint/internal/render/view"
	"caplint/internal/secret"
)

// outputFlags say in which formats an answer is written, and where.
type outputFlags struct {
	format, color string
	outputs       []string
	wide, explain bool
	formats       []string
	command       *cobra.Command
}

// register adds the flags, and checks them before the command does any work. Every command has
// text, JSON, Markdown and CSV.
func (o *outputFlags) register(cmd *cobra.Command, more ...render.Format) {
	for _, format := range append([]render.Format{render.Text, render.JSON, render.Markdown, render.CSV}, more...) {
		o.formats = append(o.formats, string(format))
	}
	o.command = cmd
	flags := cmd.Flags()
	flags.StringVar(&o.format, "format", string(render.Text), "output `FORMAT`: "+strings.Join(o.formats, ", "))
	flags.StringArrayVar(&o.outputs, "output", nil, "also write `FORMAT=FILE` (repeatable)")
	flags.StringVar(&o.color, "color", "auto", "colour `WHEN`: auto, always, never")
	flags.BoolVar(&o.wide, "wide", false, "show all columns, past 100 characters")
	complete(cmd, "format", o.formats...)
	complete(cmd, "color", "auto", "always", "never")
	cmd.PreRunE = func(*cobra.Command, []string) error { return o.check() }
}

// registerExplain adds the flag of a command whose answer has arithmetic behind it.
func (o *outputFlags) registerExplain(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&o.explain, "explain", false, "show all limits and all arithmetic")
}

func (o *outputFlags) check() error {
	if !slices.Contains([]string{"auto", "always", "never"}, o.color) {
		return fmt.Errorf("--color %q: use auto, always or never", o.color)
	}
	formats := []string{o.format}
	for _, output := range o.outputs {
		format, file, _ := strings.Cut(output, "=")
		if file == "" {
			return fmt.Errorf("--output %q: expected FORMAT=FILE", output)
		}
		formats = append(formats, format)
	}
	for _, format := range formats {
		if !slices.Contains(o.formats, format) {
			return fmt.Errorf("unknown format %q: use %s", format, strings.Join(o.formats, ", "))
		}
	}
	return checkDestinations(o.command, o.paths())
}

// write prints the view, and writes each --output file.
func (o *outputFlags) write(cmd *cobra.Command, answer view.View) error {
	if err := checkDestinations(cmd, o.paths()); err != nil {
		return err
	}
	if err := render.Write(cmd.OutOrStdout(), answer, render.Format(o.format), o.style(cmd)); err != nil {
		return err
	}
	return o.writeFiles(answer)
}

func (o *outputFlags) paths() []string {
	var paths []string
	for _, output := range o.outputs {
		_, path, _ := strings.Cut(output, "=")
		paths = append(paths, path)
	}
	return paths
}

// writeFiles writes every --output file, or none.
func (o *outputFlags) writeFiles(answer view.View) error {
	if err := checkDestinations(o.command, o.paths()); err != nil {
		return err
	}
	var files []atomicfile.File
	for _, output := range o.outputs {
		format, path, _ := strings.Cut(output, "=")
		files = append(files, atomicfile.File{Path: path, Fill: func(w io.Writer) error {
			masked := inputsOf(o.command).filter(w)
			err := render.Write(masked, answer, render.Format(format), printer.Style{Wide: o.wide, Explain: o.explain})
			return cmp.Or(err, masked.Flush())
		}})
	}
	return atomicfile.WriteAll(files...)
}

func (o *outputFlags) style(cmd *cobra.Command) printer.Style {
	automatic := o.color == "auto" && os.Getenv("NO_COLOR") == "" && isTerminal(cmd.OutOrStdout())
	return printer.Style{Color: automatic || o.color == "always", Wide: o.wide, Explain: o.explain}
}

func isTerminal(w io.Writer) bool {
	if filter, ok := w.(*secret.Filter); ok {
		w = filter.Unwrap()
	}
	file, ok := w.(*os.File)
	return ok && os.Getenv("TERM") != "dumb" && (isatty.IsTerminal(file.Fd()) || isatty.IsCygwinTerminal(file.Fd()))
}
