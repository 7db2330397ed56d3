// Package parallel spreads work over the cores.
package parallel

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// InOrder runs work on each item in parallel, and hands the results to emit one at a time, in the items' order.
// Only a few results are held at once.
func InOrder[In, Out any](ctx context.Context, items []In, work func(In) (Out, error), emit func(Out) error) error {
	group, stopped := errgroup.WithContext(ctx)
	workers := min(runtime.GOMAXPROCS(0), 8)
	type task struct {
		item   In
		result chan Out
	}
	tasks, results := make(chan task, workers), make(chan chan Out, 4*workers)
	group.Go(func() error {
		defer close(tasks)
		defer close(results)
		for _, item := range items {
			result := make(chan Out, 1)
			select {
			case results <- result:
				tasks <- task{item, result}
			case <-stopped.Done():
				return nil
			}
		}
		return nil
	})
	for range workers {
		group.Go(func() error {
			for t := range tasks {
				if stopped.Err() != nil {
					continue
				}
				if out, err := work(t.item); err != nil {
					// This worker stays to drain the tasks, so that their sender is never stuck.
					group.Go(func() error { return err })
				} else {
					t.result <- out
				}
			}
			return nil
		})
	}
	group.Go(func() error {
		for result := range results {
			select {
			case out := <-result:
				if err := emit(out); err != nil {
					return err
				}
			case <-stopped.Done():
				return nil
			}
		}
		return nil
	})
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}
