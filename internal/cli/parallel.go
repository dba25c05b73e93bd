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

// inParallel does the work for each path on all cores, and returns the results in the order of the paths.
// It shows progress if status is a terminal and the work takes long enough to notice.
func inParallel[T any](status io.Writer, paths []string, work func(path string) ([]T, error)) ([]T, error) {
	if len(paths) == 1 {
		return work(paths[0])
	}
	results, failures := make([][]T, len(paths)), make([]error, len(paths))
	var done atomic.Int64
	if isTerminal(status) {
		stop := showProgress(status, &done, len(paths))
		defer stop()
	}
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, path := range paths {
		workers.Go(func() error {
			results[i], failures[i] = work(path)
			done.Add(1)
			return failures[i]
		})
	}
	_ = workers.Wait() // It returns only the earliest failure, and all are reported, in order.
	// A bad flag fails in the same words for every path.
	failures = slices.DeleteFunc(failures, func(err error) bool { return err == nil })
	failures = slices.CompactFunc(failures, func(a, b error) bool { return a.Error() == b.Error() })
	return slices.Concat(results...), errors.Join(failures...)
}

func showProgress(terminal io.Writer, done *atomic.Int64, total int) (stop func()) {
	finished := make(chan struct{})
	var painter sync.WaitGroup
	painter.Go(func() {
		ticks := time.Tick(progressInterval)
		for {
			select {
			case <-ticks:
				render.Progress(terminal, int(done.Load()), total)
			case <-finished:
				render.Progress(terminal, total, total)
				return
			}
		}
	})
	return func() {
		close(finished)
		painter.Wait()
	}
}
