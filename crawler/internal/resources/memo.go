package resources

import (
	"sync"

	"golang.org/x/sync/errgroup"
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
			results[i], err = work(item)
			return err
		})
	}
	return results, group.Wait()
}

// A memo does the work for each key once. An error is remembered too, since it ends the run.
type memo[K comparable, V any] struct {
	mu    sync.Mutex
	slots map[K]*slot[V]
}

type slot[V any] struct {
	done  chan struct{}
	value V
	err   error
}

func (m *memo[K, V]) get(key K, work func() (V, error)) (V, error) {
	m.mu.Lock()
	s, begun := m.slots[key]
	if !begun {
		if m.slots == nil {
			m.slots = map[K]*slot[V]{}
		}
		s = &slot[V]{done: make(chan struct{})}
		m.slots[key] = s
	}
	m.mu.Unlock()
	if !begun {
		s.value, s.err = work()
		close(s.done)
	}
	<-s.done
	return s.value, s.err
}

func (m *memo[K, V]) peek(key K) (value V, ready bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if s := m.slots[key]; s != nil {
		select {
		case <-s.done:
			return s.value, s.err == nil
		default:
		}
	}
	return value, false
}
