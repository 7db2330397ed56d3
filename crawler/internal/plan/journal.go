package plan

import (
	"context"
	"sync"
	"time"

	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/reason"
)

const (
	// commitGap lets changes gather, since each commit costs a flush to disk.
	commitGap = 100 * time.Millisecond
	// backlog is how many changes may wait before the crawl waits for the store.
	backlog = 512
)

// A Journal commits changes in order, in groups, on a goroutine of its own, and reports progress.
type Journal struct {
	store   record.Store
	entries chan entry
	done    chan struct{}
	failure error // read once done is closed

	reporting sync.Mutex
	tell      func(Progress)
	progress  Progress
	waitUntil time.Time
}

// An entry is a change with the counts that hold after it.
type entry struct {
	change    record.Change
	progress  Progress
	committed chan struct{} // if set, closed once all before it is durable
}

// OpenJournal starts a journal, which must be closed. tell may be nil; stop hears the store's first error.
func OpenJournal(ctx context.Context, store record.Store, tell func(Progress), stop context.CancelCauseFunc) *Journal {
	j := &Journal{store: store, tell: tell, entries: make(chan entry, backlog), done: make(chan struct{})}
	// What is finished is committed even after a stop.
	go j.write(context.WithoutCancel(ctx), stop)
	return j
}

func (j *Journal) add(change record.Change, progress Progress) {
	j.entries <- entry{change: change, progress: progress}
}

// flush waits until everything added so far has reached the store.
func (j *Journal) flush() {
	committed := make(chan struct{})
	j.entries <- entry{committed: committed}
	<-committed
}

// Close commits what is left, and returns the store's first error.
func (j *Journal) Close() error {
	close(j.entries)
	<-j.done
	// A request that a closed tab left behind may still hear of a wait.
	j.reporting.Lock()
	defer j.reporting.Unlock()
	j.tell = nil
	return j.failure
}

func (j *Journal) write(ctx context.Context, stop context.CancelCauseFunc) {
	defer close(j.done)
	var due time.Time
	for first := range j.entries {
		group := j.gather(first, due)
		var changes []record.Change
		var progress Progress
		captured := false
		for _, e := range group {
			if e.committed == nil {
				changes, progress = append(changes, e.change), e.progress
				captured = captured || e.change.Capture != nil
			}
		}
		// After a failure nothing more is written: a later change may rest on the lost one.
		if j.failure == nil && len(changes) > 0 {
			if j.failure = j.store.Commit(ctx, changes); j.failure != nil {
				stop(j.failure)
			} else {
				j.report(progress)
			}
		}
		if captured || !due.IsZero() {
			due = time.Now().Add(commitGap)
		}
		if last := group[len(group)-1]; last.committed != nil {
			close(last.committed)
		}
	}
}

// gather takes entries until the next commit is due, someone waits for it, or the journal closes.
func (j *Journal) gather(first entry, due time.Time) []entry {
	group := []entry{first}
	timer := time.NewTimer(time.Until(due))
	defer timer.Stop()
	for late := false; len(group) < backlog && group[len(group)-1].committed == nil && (!late || len(j.entries) > 0); {
		select {
		case next, open := <-j.entries:
			if !open {
				return group
			}
			group = append(group, next)
		case <-timer.C:
			late = true
		}
	}
	return group
}

func (j *Journal) report(progress Progress) {
	j.reporting.Lock()
	defer j.reporting.Unlock()
	if time.Now().Before(j.waitUntil) {
		progress.Waiting = j.progress.Waiting
	}
	progress.Download = j.progress.Download
	j.progress = progress
	if j.tell != nil {
		j.tell(progress)
	}
}

// Downloading hears from the gate how far the large files are.
func (j *Journal) Downloading(transfer *record.Transfer) {
	j.reporting.Lock()
	defer j.reporting.Unlock()
	if j.progress.Download = transfer; j.tell != nil {
		j.tell(j.progress)
	}
}

// Waiting hears from the gate that a host is being left alone.
func (j *Journal) Waiting(why *reason.Reason, until time.Time) {
	j.reporting.Lock()
	defer j.reporting.Unlock()
	if until.Before(j.waitUntil) {
		return // the longer wait is the one to explain
	}
	j.progress.Waiting, j.waitUntil = why, until
	if j.tell != nil {
		j.tell(j.progress)
	}
}
