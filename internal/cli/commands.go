package cli

import (
	"fmt"

	"github.com/spf13/cobra"
)

// Commands are listed in the order of their use.
func init() { cobra.EnableCommandSorting = false }

// NewCommand returns the command tree, from which man pages and completions are also made.
func NewCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "caplint",
		Short: "Say what Hadoop will do with a configuration, before it does",
		Long: `caplint reads the configuration of YARN, its scheduler, MapReduce, Spark, Tez and Hive, and says,
offline, what a given Hadoop release will do with it.

PATH is a config directory or a file in one, a file that embeds a config (Kubernetes ConfigMap,
Ambari blueprint, EMR JSON, Docker env file, saved ResourceManager reply), a repository that
deploys one (Ansible, other templates), or - for standard input.
The default is $HADOOP_CONF_DIR, or else the current directory.

Exit status: 0 fine, 1 the answer is bad, 2 caplint could not do the job.`,
		Example: `  caplint lint /etc/hadoop/conf --hadoop 3.3.6
  caplint queues /etc/hadoop/conf --nodes 20
  caplint containers /etc/hadoop/conf --memory 3g`,
		Version:       buildVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
	})
	root.AddCommand(
		newLintCommand(),
		newQueuesCommand(),
		newContainersCommand(),
		newFitCommand(),
		newSimulateCommand(),
		newDiffCommand(),
		newEditCommand(),
		newConvertCommand(),
		newConfigCommand(),
		newRecommendCommand(),
		newReportCommand(),
		newRulesCommand(),
		newExplainCommand(),
	)
	return root
}
