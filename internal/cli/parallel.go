package cli

import (
	"errors"
	"io"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"caplint/internal/render"
)

const progressInterval = 100 * time.Millisecond

// inParallel does the work for each input on all cores, and returns the results in the order of the inputs.
// It shows progress if status is a terminal and the work takes long enough to notice.
func inParallel[In, T any](status io.Writer, inputs []In, work func(In) ([]T, error)) ([]T, error) {
	if len(inputs) == 1 {
		return work(inputs[0])
	}
	results, failures := make([][]T, len(inputs)), make([]error, len(inputs))
	var done atomic.Int64
	if isTerminal(status) {
		stop := showProgress(status, &done, len(inputs), "configs", 0)
		defer stop()
	}
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, in := range inputs {
		workers.Go(func() error {
			results[i], failures[i] = work(in)
			done.Add(1)
			return failures[i]
		})
	}
	_ = workers.Wait() // It returns only the earliest failure, and all are reported, in order.
	// A bad flag fails in the same words for every input.
	failures = slices.DeleteFunc(failures, func(err error) bool { return err == nil })
	failures = slices.CompactFunc(failures, func(a, b error) bool { return a.Error() == b.Error() })
	return slices.Concat(results...), errors.Join(failures...)
}

// showProgress draws a bar from the delay on, until it is stopped.
func showProgress(terminal io.Writer, done *atomic.Int64, total int, noun string, delay time.Duration) (stop func()) {
	finished := make(chan struct{})
	var painter sync.WaitGroup
	painter.Go(func() {
		select {
		case <-time.After(delay):
		case <-finished:
			return
		}
		ticks := time.Tick(progressInterval)
		for {
			select {
			case <-ticks:
				render.Progress(terminal, int(done.Load()), total, noun)
			case <-finished:
				render.Progress(terminal, total, total, noun)
				return
			}
		}
	})
	return func() {
		close(finished)
		painter.Wait()
	}
}
