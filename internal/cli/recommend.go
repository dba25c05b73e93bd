package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/spf13/cobra"

	"caplint/capacity"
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
	force                          bool
}

func newRecommendCommand() *cobra.Command {
	var f recommendFlags
	cmd := &cobra.Command{
		Use:   "recommend [PATH]",
		Short: "Work out settings for some hardware, or sizes that pack an existing config better",
		Long: `With --node-memory and --node-cores, work out settings for that hardware and check them
with the model; a PATH then shows its own values beside them. With a PATH alone, list the
nearest task sizes that leave less of its nodes idle.`,
		Example: `  caplint recommend --node-memory 64g --node-cores 16 --node-disks 4 --hbase
  caplint recommend --node-memory 128g --node-cores 32 --workload spark --nodes 10 --out conf
  caplint recommend /etc/hadoop/conf`,
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.Var(&f.memory, "node-memory", "the RAM of a worker")
	flags.Int64Var(&f.hardware.Cores, "node-cores", 0, "its cores, `N`")
	flags.Int64Var(&f.hardware.Disks, "node-disks", 0, "its data disks, `N` (default: disks are no limit)")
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
		"workload", "out", "force",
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
	var answer view.Recommendation
	hadoop, why, nodes, err := f.target(cmd, args, &answer)
	if err != nil {
		return err
	}
	h := f.hardware
	h.MemoryMB, h.ReserveMB = int64(f.memory), int64(f.reserve)
	for _, group := range nodes {
		h.Nodes += group.Count
	}
	if cmd.Flags().Changed("os-memory") {
		h.SystemMB = new(int64(f.system))
	}
	if cmd.Flags().Changed("hbase-memory") {
		h.HBaseMB = new(int64(f.hbase))
	}
	answer.Plan, err = recommend.ForHardware(h, recommend.Workload(f.workload), hadoop)
	if err != nil {
		return err
	}
	dir := cmp.Or(f.out, "recommended")
	model, err := answer.Plan.Resolve(dir)
	if err != nil {
		return err
	}
	answer.Subject, answer.Findings = view.NewSubject(dir, model, why), lint.Run(model, rules.All())
	packed, err := containersView(&cluster{Subject: answer.Subject}, model.Requests(), "")
	if err != nil {
		return err
	}
	answer.Packings = packed.Packings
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
	return badAnswerIf(slices.ContainsFunc(answer.Findings, func(f lint.Finding) bool { return f.Severity == lint.Error }))
}

// target returns the release and the nodes to size for: those of the config at PATH, which the view then
// shows too, or else those of the flags and the working directory's project.
func (f *recommendFlags) target(
	cmd *cobra.Command, args []string, answer *view.Recommendation,
) (hadoop, why string, nodes []capacity.Nodes, err error) {
	if len(args) > 0 {
		c, err := f.cluster.loadOne(cmd, args)
		if err != nil {
			return "", "", nil, err
		}
		answer.Current = &c.Subject
		return c.Model.Release, c.ReleaseWhy, c.Model.Input.Nodes, nil
	}
	if len(f.cluster.defines) > 0 {
		return "", "", nil, errors.New("-D changes an existing config, so it needs a PATH")
	}
	settings, err := f.cluster.projects.For(".")
	if err != nil {
		return "", "", nil, err
	}
	r, err := release.Lookup(cmp.Or(f.cluster.hadoop, settings.Hadoop.Value, release.Newest.String()))
	if err != nil {
		return "", "", nil, err
	}
	config := input.Config{Release: r.String(), ReleaseWhy: "the newest release"}
	nodes, err = f.cluster.nodeGroups(config, settings)
	return config.Release, f.cluster.releaseWhy(config, settings, config.Release), nodes, err
}
