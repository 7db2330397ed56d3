package resources

import (
	"sync"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/singleflight"
)

// each maps items in parallel, but for those whose result is at hand.
func each[T, R any](items []T, peek func(T) (R, bool), work func(T) (R, error)) ([]R, error) {
	results := make([]R, len(items))
	var group errgroup.Group
	group.SetLimit(atOnce)
	for i, item := range items {
		if result, ready := peek(item); ready {
			results[i] = result
			continue
		}
		group.Go(func() (err error) {
			defer Recover(&err)
			results[i], err = work(item)
			return err
		})
	}
	return results, group.Wait()
}

// A memo does the work for each key once.
type memo[V any] struct {
	flights singleflight.Group
	done    sync.Map
}

func (m *memo[V]) get(key string, work func() (V, error)) (V, error) {
	result, err, _ := m.flights.Do(key, func() (_ any, err error) {
		if value, ready := m.peek(key); ready {
			return value, nil
		}
		defer Recover(&err)
		value, err := work()
		if err == nil {
			m.done.Store(key, value)
		}
		return value, err
	})
	value, _ := result.(V)
	return value, err
}

func (m *memo[V]) peek(key string) (V, bool) {
	stored, _ := m.done.Load(key)
	value, ready := stored.(V)
	return value, ready
}
