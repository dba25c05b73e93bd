package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"caplint/conformance/internal/compare"
	"caplint/conformance/internal/generate"
	"caplint/conformance/internal/oracle"
	"caplint/conformance/internal/question"
)

// The goals: how many times as fast as Hadoop caplint is, and how many times as slow on ten times the nodes and jobs.
const leastSpeedUp, mostSlowDown = 100, 15

type speedRun struct {
	tools            *oracle.Tools
	caplint, release string
}

func speedCommand(tools *oracle.Tools) *cobra.Command {
	r := speedRun{tools: tools}
	cmd := &cobra.Command{
		Use:   "speed",
		Short: "Time caplint simulate beside the real scheduler, in CPU time, and beside itself on ten times the cluster",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			cmd.Print("| Question | Hadoop, 500 nodes | caplint | Ratio | caplint, 5,000 nodes | Ratio |\n|---|--:|--:|--:|--:|--:|\n")
			for _, kind := range busyKinds {
				err = errors.Join(err, r.row(cmd, kind))
			}
			return err
		},
	}
	cmd.Flags().StringVar(&r.caplint, "caplint", "bin/caplint", "the binary to time")
	cmd.Flags().StringVar(&r.release, "hadoop", "3.4.1", "the release to time")
	return cmd
}

func (r speedRun) row(cmd *cobra.Command, kind string) error {
	q := generate.Large(kind, 500)
	hadoop, err := r.timeHadoop(q)
	if err != nil {
		return err
	}
	small, err := r.timeCaplint(q)
	if err != nil {
		return err
	}
	large, err := r.timeCaplint(generate.Large(kind, 5000))
	if err != nil {
		return err
	}
	speedUp, slowDown := hadoop.Seconds()/small.Seconds(), large.Seconds()/small.Seconds()
	cmd.Printf("| %s | %.1f s | %d ms | %.0f | %d ms | %.1f |\n",
		kind, hadoop.Seconds(), small.Milliseconds(), speedUp, large.Milliseconds(), slowDown)
	if speedUp < leastSpeedUp || slowDown > mostSlowDown {
		return fmt.Errorf("%s: the goals are a first ratio of at least %d and a second of at most %d", kind, leastSpeedUp, mostSlowDown)
	}
	return nil
}

// timeHadoop returns the time of the scheduler's own thread. It fails if caplint gives another answer.
func (r speedRun) timeHadoop(q question.Question) (time.Duration, error) {
	hadoop, err := oracle.Open(*r.tools, r.release)
	if err != nil {
		return 0, err
	}
	q.Timed = true
	answer, err := hadoop.Ask(q)
	if err := errors.Join(err, hadoop.Close()); err != nil {
		return 0, err
	}
	if differences := compare.Differences(r.release, q, answer); len(differences) > 0 {
		return 0, errors.New(differences[0].String())
	}
	return time.Duration(answer.Nanoseconds), nil
}

// timeCaplint returns the median time of the whole process.
func (r speedRun) timeCaplint(q question.Question) (median time.Duration, err error) {
	dir, err := os.MkdirTemp("", "conformance-speed")
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	conf := filepath.Join(dir, "conf")
	if err := q.Files.Write(conf); err != nil {
		return 0, err
	}
	nodes := q.Nodes[0]
	args := []string{"simulate", conf, "--hadoop", r.release,
		"--nodes", fmt.Sprintf("%d,memory=%d,vcores=%d", nodes.Count, nodes.Size.MemoryMB, nodes.Size.VCores)}
	for _, job := range q.Jobs {
		args = append(args, "--job", fmt.Sprintf("%s,user=%s,containers=%d,memory=%d,am-memory=%d",
			job.Queue, job.User, job.Containers, job.Task.MemoryMB, job.AM.MemoryMB))
	}
	times := make([]time.Duration, 5)
	for i := range times {
		process := exec.Command(r.caplint, args...)
		// Status 1 is an answer.
		if output, err := process.CombinedOutput(); err != nil && process.ProcessState.ExitCode() != 1 {
			return 0, fmt.Errorf("%s: %w\n%s", r.caplint, err, output)
		}
		times[i] = process.ProcessState.UserTime() + process.ProcessState.SystemTime()
	}
	slices.Sort(times)
	return times[len(times)/2], nil
}
