package cli

import (
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"caplint/capacity"
	"caplint/internal/input"
	"caplint/internal/render"
	"caplint/internal/render/view"
)

// progressDelay is how long a simulation runs before it shows progress.
const progressDelay = time.Second

type simulateFlags struct {
	cluster  clusterFlags
	output   outputFlags
	workload workloadFlags
	addNodes string
}

func newSimulateCommand() *cobra.Command {
	var f simulateFlags
	cmd := &cobra.Command{
		Use:   "simulate [PATH]",
		Short: "Say who gets what when several jobs run at once",
		Long: `Runs jobs on the cluster as the release would, and says what each holds, what stops it, and what
preemption takes from whom. Each job arrives once the cluster has settled, and none finishes.

A job is the configured MapReduce job, and asks for all that it can get, unless its keys say
otherwise. With no jobs, every leaf has one such job.
Exit status 1 means that a job is refused, never starts or gets no container, or that killing never
ends. With --add-nodes it means that no number of nodes is enough.`,
		Example: `  caplint simulate /etc/hadoop/conf --nodes 20
  caplint simulate . --nodes 20 --job etl,containers=300,memory=4g --job adhoc,engine=spark,user=ann
  caplint simulate . --nodes 20 --jobs night.yaml --add-nodes memory=232g,vcores=60
  caplint simulate . --nodes @nodes.json --state scheduler.json --job adhoc,containers=10`,
		RunE: f.run,
	}
	f.workload.register(cmd)
	cmd.Flags().StringVar(&f.addNodes, "add-nodes", "", "find how many nodes of `KEY=VALUE,...` give every job all that it asks for;\n"+
		"the keys are those of --nodes")
	f.cluster.register(cmd)
	f.output.register(cmd, render.HTML)
	f.output.registerExplain(cmd)
	return cmd
}

func (f *simulateFlags) run(cmd *cobra.Command, args []string) error {
	c, err := f.cluster.loadOneOrDefaults(cmd, args)
	if err != nil {
		return err
	}
	w, err := f.workload.workload(cmd, &f.cluster, c.Model)
	if err != nil {
		return err
	}
	answer, err := f.simulate(cmd, c, w)
	if err != nil {
		return err
	}
	if err := f.output.write(cmd, answer); err != nil {
		return err
	}
	if g := answer.Growth; g != nil {
		return badAnswerIf(c.wontRun() || g.Nodes == nil && g.Outcome.Unknown == "")
	}
	return badAnswerIf(c.wontRun() || answer.Outcome.Settles == capacity.No || slices.ContainsFunc(answer.Outcome.Jobs, view.GetsNothing))
}

func (f *simulateFlags) simulate(cmd *cobra.Command, c *cluster, w capacity.Workload) (answer view.Simulation, err error) {
	answer = view.Simulation{Subject: c.Subject, EveryLeaf: !f.workload.given()}
	if status := cmd.ErrOrStderr(); isTerminal(status) {
		var arrived atomic.Int64
		w.Progress = func(done, _ int) { arrived.Store(int64(done)) }
		total := len(w.Jobs)
		if answer.EveryLeaf {
			total = len(slices.DeleteFunc(slices.Clone(c.Model.Queues), func(q *capacity.Queue) bool { return !q.Leaf }))
		}
		defer showProgress(status, &arrived, max(total, 1), "jobs", progressDelay)()
	}
	if cmd.Flags().Changed("add-nodes") {
		answer.Added, err = f.nodesToAdd(c.Model)
		if err == nil {
			answer.Growth, err = c.Model.NodesToAdd(w, answer.Added)
		}
		if err != nil {
			return answer, fmt.Errorf("--add-nodes %q: %w", f.addNodes, err)
		}
	}
	answer.Outcome, err = c.Model.Simulate(w)
	return answer, err
}

// nodesToAdd reads --add-nodes as a group of --nodes with no count.
func (f *simulateFlags) nodesToAdd(m *capacity.Model) (capacity.Nodes, error) {
	reader := nodesReader{
		options: input.Options{Release: m.Input.Release, IncludeRoot: f.cluster.includeRoot},
		locate:  func(path string) (string, error) { return path, nil },
	}
	groups, err := reader.read("1," + f.addNodes)
	if err != nil {
		return capacity.Nodes{}, err
	}
	for key := range groups[0].Size.Other {
		if !slices.Contains(m.Allocation.Types, key) {
			return capacity.Nodes{}, fmt.Errorf("%s is no key and no resource type here", key)
		}
	}
	return groups[0], nil
}
