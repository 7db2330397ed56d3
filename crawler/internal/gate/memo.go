package gate

import (
	"context"
	"maps"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"
)

// A memo works each answer out once, however many ask at the same time, and keeps it for as long as the answer says.
type memo[T any] struct {
	life    context.Context //nolint:containedctx // the work outlives whoever asked first
	working singleflight.Group

	mu      sync.Mutex
	answers map[string]answer[T]
}

type answer[T any] struct {
	value   T
	err     error
	expires time.Time
}

const mostAnswers = 1024

func newMemo[T any](life context.Context) *memo[T] {
	return &memo[T]{life: life, answers: map[string]answer[T]{}}
}

func (m *memo[T]) get(ctx context.Context, key string, work func(context.Context) (T, time.Duration, error)) (none T, err error) {
	if a, known := m.recall(key); known {
		return a.value, a.err
	}
	if ctx.Err() != nil {
		return none, ctx.Err()
	}
	done := m.working.DoChan(key, func() (any, error) {
		if a, known := m.recall(key); known {
			return a.value, a.err
		}
		value, keep, err := work(m.life)
		m.remember(key, answer[T]{value, err, time.Now().Add(keep)})
		return value, err
	})
	select {
	case result := <-done:
		value, _ := result.Val.(T)
		return value, result.Err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

func (m *memo[T]) recall(key string) (answer[T], bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	a := m.answers[key]
	return a, time.Now().Before(a.expires)
}

func (m *memo[T]) remember(key string, a answer[T]) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.answers) >= mostAnswers {
		clear(m.answers)
	}
	m.answers[key] = a
}

func (m *memo[T]) forgetFailures() {
	m.mu.Lock()
	defer m.mu.Unlock()
	maps.DeleteFunc(m.answers, func(_ string, a answer[T]) bool { return a.err != nil })
}
