package share

import (
	"context"
	"sync"
	"time"

	"sitekeep/backend/internal/catalog"
)

// leastLife keeps guests from having a thing made over and over, while its site is being saved or after it has failed.
const leastLife = 2 * time.Minute

// madeOnce holds what is slow to make of a site, so that thirty guests who ask at once wait for one making. One is made at a time.
type madeOnce[T any] struct {
	life context.Context
	work *sync.WaitGroup
	turn sync.Mutex

	mu   sync.Mutex
	made map[string]*making[T]
}

type making[T any] struct {
	edition edition
	done    chan struct{}
	value   T
	err     error
	ended   time.Time
}

// An edition changes when a site's pages do.
type edition struct {
	updated, pages, bytes int64
}

func newMadeOnce[T any](life context.Context, work *sync.WaitGroup) *madeOnce[T] {
	return &madeOnce[T]{life: life, work: work, made: map[string]*making[T]{}}
}

// get returns nil if the thing is still being made when patience ends.
func (m *madeOnce[T]) get(site *catalog.Site, name string, patience time.Duration, build func(context.Context) (T, error)) *making[T] {
	key, now := site.ID+"/"+name, edition{site.UpdatedAt.UnixMilli(), int64(site.Pages), site.Bytes}
	m.mu.Lock()
	current := m.made[key]
	if current == nil || current.isStale(now, site.State == catalog.Running) {
		current = &making[T]{edition: now, done: make(chan struct{})}
		m.made[key] = current
		m.work.Go(func() {
			m.turn.Lock()
			defer m.turn.Unlock()
			current.value, current.err = build(m.life)
			current.ended = time.Now()
			close(current.done)
		})
	}
	m.mu.Unlock()
	select {
	case <-current.done:
		return current
	case <-time.After(patience):
		return nil
	}
}

func (m *making[T]) isStale(now edition, beingSaved bool) bool {
	select {
	case <-m.done:
		rested := time.Since(m.ended) > leastLife
		return m.err != nil && rested || m.edition != now && (rested || !beingSaved)
	default:
		return false
	}
}
