package crawler

import (
	"context"
	"sync"
	"time"

	"sitekeep/crawler/reason"
)

const (
	// commitGap lets changes gather, since each commit costs a flush to disk.
	commitGap = 100 * time.Millisecond
	// backlog is how many changes may wait before the crawl waits for the store.
	backlog = 512
)

// A journal commits changes in order, in groups, on a goroutine of its own, and reports progress.
type journal struct {
	job     Job
	entries chan entry
	done    chan struct{}
	failure error // read once done is closed

	reporting sync.Mutex
	progress  Progress
	waitUntil time.Time
}

// An entry is a change with the counts that hold after it.
type entry struct {
	change    Change
	progress  Progress
	committed chan struct{} // if set, closed once all before it is durable
}

func openJournal(ctx context.Context, job Job, stop context.CancelCauseFunc) *journal {
	j := &journal{job: job, entries: make(chan entry, backlog), done: make(chan struct{})}
	// What is finished is committed even after a stop.
	go j.write(context.WithoutCancel(ctx), stop)
	return j
}

func (j *journal) add(change Change, progress Progress) {
	j.entries <- entry{change: change, progress: progress}
}

// sync waits until everything added so far has reached the store.
func (j *journal) sync() {
	committed := make(chan struct{})
	j.entries <- entry{committed: committed}
	<-committed
}

// close commits what is left, and returns the store's first error.
func (j *journal) close() error {
	close(j.entries)
	<-j.done
	// A request that a closed tab left behind may still hear of a wait.
	j.reporting.Lock()
	defer j.reporting.Unlock()
	j.job.Progress = nil
	return j.failure
}

func (j *journal) write(ctx context.Context, stop context.CancelCauseFunc) {
	defer close(j.done)
	var due time.Time
	for first := range j.entries {
		group := j.gather(first, due)
		var changes []Change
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
			if j.failure = j.job.Store.Commit(ctx, changes); j.failure != nil {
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
func (j *journal) gather(first entry, due time.Time) []entry {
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

func (j *journal) report(progress Progress) {
	j.reporting.Lock()
	defer j.reporting.Unlock()
	if time.Now().Before(j.waitUntil) {
		progress.Waiting = j.progress.Waiting
	}
	j.progress = progress
	if j.job.Progress != nil {
		j.job.Progress(progress)
	}
}

// waiting hears from the gate that a host is being left alone.
func (j *journal) waiting(why *reason.Reason, until time.Time) {
	j.reporting.Lock()
	defer j.reporting.Unlock()
	if until.Before(j.waitUntil) {
		return // the longer wait is the one to explain
	}
	j.progress.Waiting, j.waitUntil = why, until
	if j.job.Progress != nil {
		j.job.Progress(j.progress)
	}
}
