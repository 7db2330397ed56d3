package gate

import (
	"context"
	"maps"
	"sync"
	"time"
)

// A memo works each answer out once, however many ask at the same time, and keeps it for as long as the answer says.
type memo[T any] struct {
	life context.Context //nolint:containedctx // the work outlives whoever asked first

	mu      sync.Mutex
	answers map[string]*answer[T]
}

type answer[T any] struct {
	ready   chan struct{}
	value   T
	err     error
	expires time.Time // zero until ready
}

const mostAnswers = 1024

func newMemo[T any](life context.Context) *memo[T] {
	return &memo[T]{life: life, answers: map[string]*answer[T]{}}
}

func (m *memo[T]) get(ctx context.Context, key string, work func(context.Context) (T, time.Duration, error)) (T, error) {
	m.mu.Lock()
	a := m.answers[key]
	switch {
	case a != nil && time.Now().Before(a.expires):
		m.mu.Unlock()
		return a.value, a.err
	case ctx.Err() == nil && (a == nil || !a.expires.IsZero()):
		if len(m.answers) >= mostAnswers {
			maps.DeleteFunc(m.answers, func(_ string, old *answer[T]) bool { return !old.expires.IsZero() })
		}
		a = &answer[T]{ready: make(chan struct{})}
		m.answers[key] = a
		go func() {
			value, keep, err := work(m.life)
			m.mu.Lock()
			defer m.mu.Unlock()
			a.value, a.err, a.expires = value, err, time.Now().Add(keep)
			close(a.ready)
		}()
	}
	m.mu.Unlock()
	if ctx.Err() == nil {
		select {
		case <-a.ready:
			return a.value, a.err
		case <-ctx.Done():
		}
	}
	var none T
	return none, ctx.Err()
}
