package cli

import (
	"github.com/spf13/cobra"

	"caplint/internal/render/view"
)

func newQueuesCommand() *cobra.Command {
	var flags clusterFlags
	var output outputFlags
	cmd := &cobra.Command{
		Use:   "queues [PATH]",
		Short: "Show what each queue is guaranteed, and how far it can grow",
		Example: `  caplint queues /etc/hadoop/conf --nodes 20
  caplint queues . --nodes 16 --nodes 4,memory=256g,label=gpu --wide
  caplint queues . -D yarn.scheduler.capacity.root.etl.maximum-capacity=80 --format markdown`,
		RunE: func(cmd *cobra.Command, args []string) error {
			c, err := flags.loadOne(cmd, args)
			if err != nil {
				return err
			}
			if err := output.write(cmd, view.Queues{Subject: c.Subject}); err != nil {
				return err
			}
			return badAnswerIf(c.wontRun())
		},
	}
	flags.register(cmd)
	output.register(cmd)
	output.registerExplain(cmd)
	return cmd
}
