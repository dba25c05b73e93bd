//go:build unix

package main

import (
	"errors"
	"log"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// A job is processes that are run one after another and timed as one.
type job [][]string

type measure struct{ seconds, megabytes float64 }

// sideBySide runs the jobs in turn, round after round, so that a busy moment hits them alike.
// It returns each one's medians. The first round only warms the caches.
func sideBySide(rounds int, jobs ...job) []measure {
	seconds, megabytes := make([][]float64, len(jobs)), make([][]float64, len(jobs))
	for round := range rounds + 1 {
		for i, j := range jobs {
			m := j.run()
			if round > 0 {
				seconds[i], megabytes[i] = append(seconds[i], m.seconds), append(megabytes[i], m.megabytes)
			}
		}
	}
	medians := make([]measure, len(jobs))
	for i := range jobs {
		medians[i] = measure{median(seconds[i]), median(megabytes[i])}
	}
	return medians
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}

func (j job) run() (m measure) {
	start := time.Now()
	for _, args := range j {
		cmd := exec.Command(args[0], args[1:]...)
		// Status 1 from caplint is an answer. Any other failure would time nothing.
		err := cmd.Run()
		exit, ok := errors.AsType[*exec.ExitError](err)
		if err != nil && (!ok || exit.ExitCode() != 1 || args[0] != *caplint) {
			log.Fatalf("%v: %v", args, err)
		}
		peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
		if runtime.GOOS != "darwin" {
			peak *= 1024 // Kilobytes, elsewhere.
		}
		m.megabytes = max(m.megabytes, peak/1e6)
	}
	m.seconds = time.Since(start).Seconds()
	return m
}
