package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/spf13/cobra"

	"caplint/capacity"
	"caplint/internal/compare"
	"caplint/internal/input"
	"caplint/internal/recommend"
	"caplint/internal/release"
	"caplint/internal/render/view"
	"caplint/lint"
	"caplint/rules"
)

type recommendFlags struct {
	cluster                        clusterFlags
	output                         outputFlags
	hardware                       recommend.Hardware
	memory, reserve, system, hbase sizeFlag
	workload, out                  string
	addNodes                       int
	force                          bool
}

func newRecommendCommand() *cobra.Command {
	var f recommendFlags
	cmd := &cobra.Command{
		Use:   "recommend [PATH]",
		Short: "Work out settings for some hardware, or sizes that pack an existing config better",
		Long: `With --node-memory and --node-cores, work out settings for that hardware and check them
with the model. With a PATH as well, size that hardware as new nodes of that cluster, whose queues,
jobs and other nodes stay as they are. With a PATH alone, list the nearest task sizes that leave
less of its nodes idle.`,
		Example: `  caplint recommend --node-memory 64g --node-cores 16 --node-disks 4 --hbase
  caplint recommend --node-memory 128g --node-cores 32 --workload spark --nodes 10 --out conf
  caplint recommend /etc/hadoop/conf --node-memory 256g --node-cores 64 --add-nodes 10
  caplint recommend /etc/hadoop/conf`,
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.Var(&f.memory, "node-memory", "the RAM of a worker")
	flags.Int64Var(&f.hardware.Cores, "node-cores", 0, "its cores, `N`")
	flags.Int64Var(&f.hardware.Disks, "node-disks", 0, "its data disks, `N` (default: disks are no limit)")
	flags.IntVar(&f.addNodes, "add-nodes", 1, "with a PATH: how many such workers join it, `N`")
	flags.BoolVar(&f.hardware.HBase, "hbase", false, "keep memory for an HBase region server")
	flags.Var(&f.hbase, "hbase-memory", "keep this much for HBase (default: by the node's RAM)")
	flags.Var(&f.system, "os-memory", "keep this much for the system and Hadoop's daemons (default: by the node's RAM)")
	flags.Var(&f.reserve, "reserve", "keep this much more for whatever else runs")
	flags.Int64Var(&f.hardware.ReserveCores, "reserve-cores", 0, "keep `N` cores for whatever else runs")
	flags.StringVar(&f.workload, "workload", string(recommend.MapReduce), "size for `KIND`: mapreduce or spark")
	flags.StringVar(&f.out, "out", "", "write the site files into `DIR`")
	flags.BoolVar(&f.force, "force", false, "let --out replace files that exist, with all that they hold")
	complete(cmd, "workload", string(recommend.MapReduce), string(recommend.Spark))
	f.cluster.register(cmd)
	f.output.register(cmd)
	return cmd
}

func (f *recommendFlags) run(cmd *cobra.Command, args []string) error {
	changed := cmd.Flags().Changed
	if changed("node-memory") && changed("node-cores") {
		return f.forHardware(cmd, args)
	}
	for _, flag := range []string{
		"node-memory", "node-cores", "node-disks", "hbase", "hbase-memory", "os-memory", "reserve", "reserve-cores",
		"workload", "out", "force", "add-nodes",
	} {
		if changed(flag) {
			return fmt.Errorf("--%s is for sizing hardware, which takes both --node-memory and --node-cores", flag)
		}
	}
	c, err := f.cluster.loadOne(cmd, args)
	if err != nil && len(args) == 0 {
		return fmt.Errorf("%w; to size new hardware, give --node-memory and --node-cores", err)
	}
	if err != nil {
		return err
	}
	if err := f.output.write(cmd, view.Repackings{Subject: c.Subject, Tasks: recommend.Repack(c.Model)}); err != nil {
		return err
	}
	return badAnswerIf(c.wontRun())
}

func (f *recommendFlags) forHardware(cmd *cobra.Command, args []string) error {
	h := f.hardware
	h.MemoryMB, h.ReserveMB = int64(f.memory), int64(f.reserve)
	if cmd.Flags().Changed("os-memory") {
		h.SystemMB = new(int64(f.system))
	}
	if cmd.Flags().Changed("hbase-memory") {
		h.HBaseMB = new(int64(f.hbase))
	}
	var answer view.Recommendation
	var err error
	if len(args) > 0 {
		answer, err = f.newNodes(cmd, args, h)
	} else {
		answer, err = f.newCluster(cmd, h)
	}
	if err != nil {
		return err
	}
	packed, err := containersView(&cluster{Subject: answer.Subject}, answer.Model.Requests(), "")
	if err != nil {
		return err
	}
	answer.Packings = packed.PackingsOn(len(answer.Model.NodeGroups) - 1)
	if f.out != "" {
		answer.Written, err = answer.Plan.Write(f.out, f.force)
		if errors.Is(err, fs.ErrExist) {
			return fmt.Errorf("%w; choose another directory, or give --force to replace them", err)
		}
		if err != nil {
			return err
		}
	}
	if err := f.output.write(cmd, answer); err != nil {
		return err
	}
	return badAnswerIf(answer.Model.Starts == capacity.No ||
		slices.ContainsFunc(answer.Findings, func(f lint.Finding) bool { return f.Severity == lint.Error }))
}

// newNodes sizes the hardware as one more node group of the config that args name.
func (f *recommendFlags) newNodes(cmd *cobra.Command, args []string, h recommend.Hardware) (answer view.Recommendation, err error) {
	c, err := f.cluster.loadOne(cmd, args)
	switch {
	case err != nil:
		return answer, err
	case f.addNodes < 1:
		return answer, fmt.Errorf("--add-nodes %d: expected a count of at least 1", f.addNodes)
	case f.out != "" && realPath(f.out) == realPath(c.Path):
		return answer, fmt.Errorf("--out %s is the cluster's own config, and these settings are for the new nodes only", f.out)
	}
	h.Nodes = f.addNodes
	plan, grown, err := recommend.ForCluster(h, recommend.Workload(f.workload), c.Model)
	if err != nil {
		return answer, err
	}
	added, _ := compare.Findings(c.findings(), c.findingsIn(grown, lint.Info))
	return view.Recommendation{Subject: view.NewSubject(c.Path, grown, c.ReleaseWhy), Plan: plan, Findings: added, Current: &c.Subject}, nil
}

// newCluster sizes a cluster of its own, for the release and the node count of the flags and the working directory's project.
func (f *recommendFlags) newCluster(cmd *cobra.Command, h recommend.Hardware) (answer view.Recommendation, err error) {
	if len(f.cluster.defines) > 0 || cmd.Flags().Changed("add-nodes") {
		return answer, errors.New("-D and --add-nodes change an existing config, so they need a PATH")
	}
	settings, err := f.cluster.projects.For(".")
	if err != nil {
		return answer, err
	}
	r, err := release.Lookup(cmp.Or(f.cluster.hadoop, settings.Hadoop.Value, release.Newest.String()))
	if err != nil {
		return answer, err
	}
	config := input.Config{Release: r.String(), ReleaseWhy: "the newest release"}
	nodes, err := f.cluster.nodeGroups(config, settings)
	if err != nil {
		return answer, err
	}
	for _, group := range nodes {
		if group.Label == "" {
			h.Nodes += group.Count
		}
	}
	plan, err := recommend.ForHardware(h, recommend.Workload(f.workload), config.Release)
	if err != nil {
		return answer, err
	}
	dir := cmp.Or(f.out, "recommended")
	model, err := plan.Resolve(dir)
	if err != nil {
		return answer, err
	}
	subject := view.NewSubject(dir, model, f.cluster.releaseWhy(config, settings, config.Release))
	return view.Recommendation{Subject: subject, Plan: plan, Findings: lint.Run(model, rules.All())}, nil
}
