package jobs

import (
	"context"
	"crypto/rand"
	"log/slog"
	"slices"
	"sync"

	"sitekeep/backend/internal/awake"
	"sitekeep/backend/internal/notify"
	"sitekeep/crawler/reason"
)

const endedTasksKept = 20

// A Task is a snapshot of one export, import or check.
type Task struct {
	ID, Kind, Site string
	Done, Total    int
	Ended          bool
	Cancelled      bool
	Failure        *reason.Reason
	Result         any
}

// Work does a task, reporting how far it is.
type Work func(ctx context.Context, progress func(done, total int)) (result any, err error)

// Tasks runs tasks side by side, and remembers the last few that ended.
type Tasks struct {
	changed *notify.Signal

	mu    sync.Mutex
	tasks []*task
}

type task struct {
	Task
	cancel context.CancelFunc
	ended  chan struct{}
}

// NewTasks returns an empty list that notifies changed.
func NewTasks(changed *notify.Signal) *Tasks { return &Tasks{changed: changed} }

// Start begins a task. Site may be empty.
func (ts *Tasks) Start(kind, site string, work Work) Task {
	ctx, cancel := context.WithCancel(context.Background())
	t := &task{Task: Task{ID: rand.Text(), Kind: kind, Site: site}, cancel: cancel, ended: make(chan struct{})}
	started := t.Task
	ts.edit(func() {
		if oldest := slices.IndexFunc(ts.tasks, func(t *task) bool { return t.Ended }); len(ts.tasks) >= endedTasksKept && oldest >= 0 {
			ts.tasks = slices.Delete(ts.tasks, oldest, oldest+1)
		}
		ts.tasks = append(ts.tasks, t)
	})
	go func() {
		defer close(t.ended)
		defer cancel()
		defer awake.Hold()()
		result, err := work(ctx, func(done, total int) { ts.edit(func() { t.Done, t.Total = done, total }) })
		slog.Info("a task ended", "kind", kind, "site", site, "error", err)
		ts.edit(func() {
			t.Ended, t.Cancelled = true, err != nil && ctx.Err() != nil
			if err == nil {
				t.Result = result
			} else if !t.Cancelled {
				t.Failure = reason.Of(err)
			}
		})
	}()
	return started
}

// All lists the tasks, oldest first.
func (ts *Tasks) All() []Task {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	all := make([]Task, len(ts.tasks))
	for i, t := range ts.tasks {
		all[i] = t.Task
	}
	return all
}

// Busy reports whether any task is running.
func (ts *Tasks) Busy() bool {
	return slices.ContainsFunc(ts.All(), func(t Task) bool { return !t.Ended })
}

// Get returns a task, and a channel that is closed when it has ended.
func (ts *Tasks) Get(id string) (Task, <-chan struct{}, error) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	for _, t := range ts.tasks {
		if t.ID == id {
			return t.Task, t.ended, nil
		}
	}
	return Task{}, nil, reason.NoSuchTask.With()
}

// Cancel stops the tasks that match, and waits until they have cleaned up.
func (ts *Tasks) Cancel(match func(Task) bool) {
	ts.mu.Lock()
	ending := slices.DeleteFunc(slices.Clone(ts.tasks), func(t *task) bool { return !match(t.Task) })
	ts.mu.Unlock()
	for _, t := range ending {
		t.cancel()
		<-t.ended
	}
}

func (ts *Tasks) edit(change func()) {
	ts.mu.Lock()
	change()
	ts.mu.Unlock()
	ts.changed.Notify()
}
