package textapi

import (
	"context"
	"net/http"
	"sync"
	"time"

	"sitekeep/crawler"
)

const (
	mostRunning = 5
	// A finished task is promised its half hour, so when these are reached it is new tasks that must wait.
	mostKept      = 2000
	mostKeptBytes = 256 << 20

	busyRetryAfter = 5 * time.Second
)

// tasks holds every task from its start to its expiry.
type tasks struct {
	life    context.Context //nolint:containedctx // tasks outlive the calls that start them
	end     context.CancelFunc
	workers sync.WaitGroup

	mu        sync.Mutex
	byID      map[string]*task
	expiries  map[string]*time.Timer
	running   map[string]int // by client
	inAll     int
	keptBytes int
}

func newTasks() *tasks {
	life, end := context.WithCancel(context.Background())
	return &tasks{life: life, end: end, byID: map[string]*task{}, expiries: map[string]*time.Timer{}, running: map[string]int{}}
}

// start runs a task if there is room for it and charge succeeds.
func (all *tasks) start(t *task, allowed int, charge func() error, c *crawler.Crawler, confinement crawler.Confinement) error {
	all.mu.Lock()
	defer all.mu.Unlock()
	if busy := all.noRoom(t.client, allowed); busy != nil {
		busy.retryAfter = busyRetryAfter
		return busy
	}
	if err := charge(); err != nil {
		return err
	}
	all.byID[t.id] = t
	all.running[t.client]++
	all.inAll++
	all.workers.Go(func() { all.finish(t, t.run(all.life, c, confinement)) })
	return nil
}

func (all *tasks) noRoom(client string, allowed int) *refusal {
	switch {
	case all.life.Err() != nil:
		return refuse(http.StatusServiceUnavailable, "the server is stopping")
	case all.running[client] >= allowed:
		return refuse(http.StatusTooManyRequests, "too many tasks at once: you may run %d, so wait for one to end", allowed)
	case all.inAll >= mostRunning:
		return refuse(http.StatusServiceUnavailable, "too many tasks: %d are running, so try again shortly", mostRunning)
	case len(all.byID) >= mostKept || all.keptBytes >= mostKeptBytes:
		return refuse(http.StatusServiceUnavailable, "too many tasks are being kept: try again when some have expired")
	}
	return nil
}

// finish frees the task's place in the same step that shows it ended, so a client that sees it done may start another.
func (all *tasks) finish(t *task, err error) {
	all.mu.Lock()
	defer all.mu.Unlock()
	size := t.conclude(err, time.Now())
	if all.running[t.client]--; all.running[t.client] == 0 {
		delete(all.running, t.client)
	}
	all.inAll--
	all.keptBytes += size
	all.expiries[t.id] = time.AfterFunc(keptFor, func() {
		all.mu.Lock()
		defer all.mu.Unlock()
		delete(all.byID, t.id)
		delete(all.expiries, t.id)
		all.keptBytes -= size
	})
}

func (all *tasks) find(id string) *task {
	all.mu.Lock()
	defer all.mu.Unlock()
	return all.byID[id]
}

func (all *tasks) close() {
	all.mu.Lock()
	all.end()
	all.mu.Unlock()
	all.workers.Wait()
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, timer := range all.expiries {
		timer.Stop()
	}
	clear(all.byID)
}
