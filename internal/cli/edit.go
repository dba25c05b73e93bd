package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"caplint/capacity"
	"caplint/internal/edit"
	"caplint/internal/input"
	"caplint/internal/input/confined"
	"caplint/internal/queueedit"
	"caplint/internal/render/view"
)

type editFlags struct {
	cluster  clusterFlags
	output   outputFlags
	request  queueedit.Request
	add, set []string
	to       string
	write    bool
}

func newEditCommand() *cobra.Command {
	var f editFlags
	cmd := &cobra.Command{
		Use:   "edit [PATH]",
		Short: "Add, resize or remove queues, and keep the sums right",
		Long: `Add, resize or remove queues, and keep the sums right.

A SHARE is a percentage of the parent (10%), a weight (3w) or a size (512g). Siblings make room
in proportion. It prints the patch and what it moves, and writes only with --write.
Exit status 1 means that the result would not start, and nothing is written.`,
		Example: `  caplint edit conf --add root.growth=10% --keep prod
  caplint edit conf --set analytics=2t --nodes 60 --write
  caplint edit conf --set ml.training=60% --label gpu
  caplint edit conf --remove sandbox
  caplint edit conf --to weights --hadoop 3.4`,
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.add, "add", nil, "add a queue, `QUEUE=SHARE` (repeatable)")
	flags.StringArrayVar(&f.set, "set", nil, "give a queue another share, `QUEUE=SHARE` (repeatable)")
	flags.StringSliceVar(&f.request.Remove, "remove", nil, "remove a `QUEUE` and all below it (repeatable)")
	flags.StringSliceVar(&f.request.Keep, "keep", nil, "leave this `QUEUE`'s guarantee as it is (repeatable)")
	flags.StringVar(&f.request.Label, "label", "", "the shares are of the partition with this `LABEL`")
	flags.StringVar(&f.to, "to", "", "convert the whole tree to `MODE`: weights or percent")
	flags.BoolVar(&f.write, "write", false, "write the change to the files")
	complete(cmd, "to", "weights", "percent")
	f.cluster.register(cmd)
	f.output.register(cmd)
	f.output.registerExplain(cmd)
	return cmd
}

func (f *editFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.readRequest(); err != nil {
		return err
	}
	old, err := f.cluster.loadOne(cmd, args)
	if err != nil {
		return err
	}
	var answer view.Edit
	answer.Plan, err = queueedit.Plan(old.Model, f.request)
	if err != nil {
		return fmt.Errorf("%s: %w", old.Path, err)
	}
	m := answer.Plan.Model
	edited, notEditable := editFiles(old, answer.Plan)
	if notEditable != nil {
		answer.NotEditable = notEditable.Error()
	} else {
		// The verdict is on the bytes that would be written.
		m, err = f.cluster.resolveEdited(old, old.Model.Release, edited.After)
		if err != nil {
			return err
		}
		answer.Patch = view.Patch{Before: edited.Before, After: edited.After}
	}
	if old.guessedRelease && m.Starts != capacity.No {
		answer.BreaksOn = queueedit.BreaksOn(old.Model, m)
	}
	next := *old
	next.Subject = view.NewSubject(old.Path, m, old.ReleaseWhy)
	answer.Diff, _ = diffView(old, &next)
	answer.Diff.HideSettings = true
	if f.write && notEditable == nil && !answer.Refused() {
		if err := checkDestinations(cmd, f.output.paths()); err != nil {
			return err
		}
		if err := edited.Write(); err != nil {
			return err
		}
		answer.Written = len(edited.After) > 0
	}
	if err := f.output.write(cmd, answer); err != nil {
		return err
	}
	if f.write && notEditable != nil && !answer.Refused() && len(answer.Plan.Changes) > 0 {
		return fmt.Errorf("%s was not written: %w", old.Path, notEditable)
	}
	return badAnswerIf(answer.Refused())
}

func (f *editFlags) readRequest() (err error) {
	r := &f.request
	switch f.to {
	case "":
	case "weights", "weight":
		r.To = new(capacity.WeightMode)
	case "percent", "percentages":
		r.To = new(capacity.PercentMode)
	default:
		return fmt.Errorf("--to %q: use weights or percent", f.to)
	}
	switch {
	case len(f.add)+len(f.set)+len(r.Remove) == 0 && r.To == nil:
		return errors.New("nothing to edit: give --add, --set, --remove or --to")
	case len(f.cluster.defines) > 0:
		return errors.New("edit does not go with -D: a change must suit the files as they are")
	}
	r.Add, err = parseTargets("--add", f.add)
	if err == nil {
		r.Set, err = parseTargets("--set", f.set)
	}
	return err
}

func parseTargets(flag string, items []string) ([]queueedit.Target, error) {
	var targets []queueedit.Target
	for _, item := range items {
		target, err := queueedit.ParseTarget(item)
		if err != nil {
			return nil, fmt.Errorf("%s %q: %w", flag, item, err)
		}
		targets = append(targets, target)
	}
	return targets, nil
}

// editFiles makes the planned changes in the files' bytes, in memory, or says why they cannot be edited.
func editFiles(c *cluster, planned queueedit.Result) (edit.Result, error) {
	if !c.isEditable() {
		return edit.Result{}, errors.New("only the XML files of a config directory are edited")
	}
	planner := edit.NewPlanner(c.Path, c.Model.Input.Files)
	plan, err := planner.Plan(planned.Changes)
	if len(planned.Edits) > 0 {
		plan, err = planner.Splice(planned.Edits)
	}
	if err != nil {
		return edit.Result{}, err
	}
	return edit.Apply(plan)
}

// isEditable reports whether the cluster is a config directory, and not one that is rendered from a repository of templates.
func (c *cluster) isEditable() bool {
	return confined.IsDir(c.Path) && c.config.Root == "" && edit.CanEdit(c.Model.Input.Files)
}

// resolveEdited resolves the cluster as it would be, on a release, if the files were written.
func (f *clusterFlags) resolveEdited(c *cluster, release string, edited edit.Contents) (*capacity.Model, error) {
	options := input.Options{Release: release, IncludeRoot: f.includeRoot, With: c.config.Joined, LinkRoot: c.config.LinkRoot}
	config, err := input.LoadEdited(c.Path, edited, options)
	if err != nil {
		return nil, err
	}
	in := c.Model.Input
	in.Release, in.Files = release, config.Files
	return capacity.Resolve(in)
}
