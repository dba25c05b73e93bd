package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"caplint/capacity"
	"caplint/internal/recommend"
	"caplint/internal/render/view"
)

type containersFlags struct {
	cluster   clusterFlags
	output    outputFlags
	memory    sizeFlag
	vcores    int32
	resources map[string]int64
	queue     string
}

func newContainersCommand() *cobra.Command {
	var f containersFlags
	cmd := &cobra.Command{
		Use:   "containers [PATH]",
		Short: "Count the containers (MRv1: tasks) that fit on a node, and say why not more",
		Example: `  caplint containers /etc/hadoop/conf
  caplint containers --nodes 1,memory=64g,vcores=16 --memory 4g
  caplint containers . --memory 3g --vcores 2
  caplint containers . --nodes 8,memory=64g,vcores=16 --nodes 2,conf=workers/large`,
		RunE: f.run,
	}
	cmd.Flags().Var(&f.memory, "memory", "count requests of this size, not those of the configured jobs")
	cmd.Flags().Int32Var(&f.vcores, "vcores", 1, "the vcores of that request, `N`")
	cmd.Flags().StringToInt64Var(&f.resources, "resource", nil, "more of that request, `TYPE=N`, such as yarn.io/gpu=1")
	cmd.Flags().StringVar(&f.queue, "queue", "", "apply the limits of this `QUEUE`")
	f.cluster.register(cmd)
	f.output.register(cmd)
	f.output.registerExplain(cmd)
	return cmd
}

func (f *containersFlags) run(cmd *cobra.Command, args []string) error {
	c, err := f.cluster.loadOneOrDefaults(cmd, args)
	if err != nil {
		return err
	}
	answer, err := containersView(c, f.requests(cmd, c.Model), f.queue)
	if err != nil {
		return err
	}
	if len(answer.Packings) > 0 {
		answer.Step = recommend.SmallestStep(c.Model, answer.Packings[0].Request, f.queue)
	}
	if err := f.output.write(cmd, answer); err != nil {
		return err
	}
	refused := slices.ContainsFunc(answer.Packings, func(p capacity.Packing) bool { return p.Accepted == capacity.No })
	return badAnswerIf(c.wontRun() || refused)
}

// requests are the configured jobs', or one of the size given. Its memory defaults to the map task's.
func (f *containersFlags) requests(cmd *cobra.Command, m *capacity.Model) []capacity.Request {
	configured := configuredRequests(m)
	if !m.Loads || !slices.ContainsFunc([]string{"memory", "vcores", "resource"}, cmd.Flags().Changed) {
		return configured
	}
	size := capacity.Resource{MemoryMB: int64(f.memory), VCores: int64(f.vcores)}
	if !cmd.Flags().Changed("memory") {
		if len(configured) == 0 || configured[0].Size == nil {
			return []capacity.Request{{Kind: capacity.KindCustom}}
		}
		size.MemoryMB = configured[0].Size.MemoryMB
	}
	for name, amount := range f.resources {
		size = size.With(name, amount)
	}
	return []capacity.Request{m.CustomRequest(size)}
}

func configuredRequests(m *capacity.Model) []capacity.Request {
	if !m.Loads {
		return nil
	}
	return m.Requests()
}

func containersView(c *cluster, requests []capacity.Request, queue string) (view.Containers, error) {
	answer := view.Containers{Subject: c.Subject}
	for _, request := range requests {
		packings, err := c.Model.Pack(request, queue)
		if err != nil {
			return answer, err
		}
		answer.Packings = append(answer.Packings, packings...)
	}
	return answer, nil
}
