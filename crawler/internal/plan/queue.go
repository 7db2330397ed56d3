package plan

import (
	"strconv"
	"time"

	"github.com/dustin/go-humanize"

	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/reason"
)

// Limits are the person's. Zero is none.
type Limits struct {
	MaxPages     int
	PauseAtPages int
	PauseAtBytes int64
}

// A queue says which row is next, within the person's limits, and keeps dead ends from being followed.
type queue struct {
	config   *Config
	table    *table
	frontier frontier
	deadEnds *deadEnds
}

func newQueue(config *Config, table *table) *queue {
	q := &queue{config: config, table: table}
	q.deadEnds = newDeadEnds(q)
	return q
}

func (q *queue) wants(r *row) bool {
	only := q.config.Only
	return r.Outcome == record.Queued && (only == "" || r.Intent == only || only == record.IntentRetry && r.Intent != "" || r.lastTry)
}

func (q *queue) push(r *row) {
	at := rank{depth: r.Depth, listed: r.FoundVia == record.ViaSitemap}
	// A limit on depth needs strict order, or a page could be met first by a longer way.
	if q.config.MaxDepth == 0 && !q.config.InOrder {
		at.promise = promiseOf(r)
	}
	if day, err := time.Parse(time.DateOnly, r.LastmodRaw[:min(len(r.LastmodRaw), len(time.DateOnly))]); err == nil {
		at.changed = day.Unix()
	}
	q.frontier.push(r, at)
}

// reopen queues a row again. An empty intent makes it new, or a recheck.
func (q *queue) reopen(r *row, intent record.Intent) {
	queued := r.Address
	queued.Outcome, queued.Reason, queued.Intent = record.Queued, nil, intent
	q.table.update(r, queued)
	q.push(r)
}

// next takes the first row, or says which limit stands before it. With neither, nothing can be handed out just now.
// unrecorded counts the pages that are finished but not yet in the tally.
func (q *queue) next(running map[*row]*trail, unrecorded int) (_ *row, pause *reason.Reason) {
	for r := q.frontier.first(); r != nil; r = q.frontier.first() {
		switch {
		case r.taken || !q.wants(r):
			q.frontier.pop()
		case q.mustWait(r, running, unrecorded):
			return nil, nil
		case q.pastMaxPages(r, unrecorded):
			q.frontier.pop() // it stays queued in the store, which is how a copy shows itself partial
		case q.pauseBefore(r, unrecorded) != nil:
			return nil, q.pauseBefore(r, unrecorded)
		default:
			if q.frontier.pop(); q.deadEnds.allow(r) {
				return r, nil
			}
		}
	}
	return nil, nil
}

// mustWait reports whether what is running may yet decide the row's depth, or use up a limit.
func (q *queue) mustWait(r *row, running map[*row]*trail, unrecorded int) bool {
	if len(running) == 0 {
		return false
	}
	for other := range running {
		if q.config.MaxDepth > 0 && other.Depth < r.Depth-1 {
			return true
		}
	}
	pending := len(running) + unrecorded
	return q.pastMaxPages(r, pending) || q.pauseBefore(r, pending) != nil
}

func (q *queue) pastMaxPages(r *row, pending int) bool {
	most := q.config.Limits.MaxPages
	return most > 0 && q.table.tally.tried+pending >= most && !r.exempt() && !r.NamesAFile()
}

func (q *queue) pauseBefore(r *row, pending int) *reason.Reason {
	switch limits, tally := q.config.Limits, &q.table.tally; {
	case r.exempt():
	case limits.PauseAtBytes > 0 && tally.Bytes >= limits.PauseAtBytes:
		return reason.SizeReached.With("size", humanize.Bytes(uint64(limits.PauseAtBytes)))
	case limits.PauseAtPages > 0 && tally.heldPages+pending >= limits.PauseAtPages:
		return reason.PagesReached.With("count", strconv.Itoa(limits.PauseAtPages))
	}
	return nil
}
