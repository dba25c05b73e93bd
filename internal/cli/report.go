package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"caplint/capacity"
	"caplint/internal/render"
	"caplint/internal/render/view"
	"caplint/lint"
)

const defaultReportFile = "caplint-report.html"

type reportFlags struct {
	cluster clusterFlags
	output  outputFlags
	out     string
	title   string
	info    bool
}

func newReportCommand() *cobra.Command {
	var f reportFlags
	cmd := &cobra.Command{
		Use:   "report [PATH]",
		Short: "Put queues, containers and findings on one page",
		Long: `Put queues, containers and findings on one page.

The page is one HTML file that loads nothing else. It goes to --out, or to standard output;
if that is a terminal, to ` + defaultReportFile + `.`,
		Example: `  caplint report /etc/hadoop/conf --nodes 20 --out cluster.html
  caplint report /etc/hadoop/conf --format text`,
		RunE: f.run,
	}
	cmd.Flags().StringVarP(&f.out, "out", "o", "", "write to `FILE`")
	cmd.Flags().StringVar(&f.title, "title", "", "head the report with `TEXT` (default: the config's path)")
	cmd.Flags().BoolVar(&f.info, "info", false, "show info findings in text too")
	f.cluster.register(cmd)
	f.output.register(cmd, render.HTML)
	f.output.registerExplain(cmd)
	f.output.format, cmd.Flag("format").DefValue = string(render.HTML), string(render.HTML)
	return cmd
}

// mostReportedContainers keeps the report quick. caplint simulate --format html draws a larger cluster.
const mostReportedContainers = 50_000

// underLoad has every leaf want all that it can get. It is nil if the outcome is unknown, or the cluster too large.
func underLoad(c *cluster) *view.Simulation {
	total, least := c.Model.Cluster(), c.Model.Allocation.Minimum
	if total == nil || least == nil || total.MemoryMB > mostReportedContainers*least.MemoryMB {
		return nil
	}
	outcome, err := c.Model.Simulate(capacity.Workload{})
	if err != nil || outcome.Unknown != "" {
		return nil
	}
	return &view.Simulation{Subject: c.Subject, Outcome: outcome, EveryLeaf: true}
}

func (f *reportFlags) run(cmd *cobra.Command, args []string) error {
	c, err := f.cluster.loadOne(cmd, args)
	if err != nil {
		return err
	}
	answer := view.Report{Title: f.title, Findings: c.findings(), Info: f.info, Version: buildVersion()}
	answer.Containers, err = containersView(c, configuredRequests(c.Model), "")
	if err != nil {
		return err
	}
	html := f.output.format == string(render.HTML)
	if html || slices.ContainsFunc(f.output.outputs, func(output string) bool { return strings.HasPrefix(output, "html=") }) {
		answer.Busy = underLoad(c)
	}
	if f.out == "" && html && len(f.output.outputs) == 0 && isTerminal(cmd.OutOrStdout()) {
		f.out = defaultReportFile
	}
	switch {
	case f.out != "" && f.out != "-":
		f.output.outputs = append(f.output.outputs, f.output.format+"="+f.out)
		err = f.output.writeFiles(answer)
		if err == nil {
			render.Status(cmd.ErrOrStderr(), "wrote %s", f.out)
		}
	case f.out == "" && html && len(f.output.outputs) > 0:
		err = f.output.writeFiles(answer)
	default:
		err = f.output.write(cmd, answer)
	}
	if err != nil {
		return err
	}
	return badAnswerIf(c.wontRun() || slices.ContainsFunc(answer.Findings, func(f lint.Finding) bool { return f.Severity == lint.Error }))
}
