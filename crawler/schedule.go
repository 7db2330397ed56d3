package crawler

import (
	"errors"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"

	"sitekeep/crawler/internal/frontier"
	"sitekeep/crawler/reason"
)

var errNoMore = errors.New("no address is left to visit")

func (l *ledger) enqueue(r *row) {
	rank := frontier.Rank{Depth: r.Depth, Listed: r.FoundVia == viaSitemap}
	// A limit on depth needs strict order, or a page could be met first by a longer way.
	rank.Doubtful = r.doubtful && l.job.Options.MaxDepth == 0 && !l.job.Confinement.PagesOnly
	if day, err := time.Parse(time.DateOnly, r.LastmodRaw[:min(len(r.LastmodRaw), len(time.DateOnly))]); err == nil {
		rank.Changed = day.Unix()
	}
	l.queue.Push(r, rank)
}

func (l *ledger) takeStart() (start task, queued bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.start.Outcome != Queued {
		return task{}, false
	}
	return l.hand(l.start), true
}

// take waits for the next address. Its error is errNoMore, or a *Paused at one of the person's limits.
func (l *ledger) take() (task, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for !l.closed {
		r, some := l.queue.Peek()
		switch {
		case !some && len(l.inFlight) == 0 && !l.listing:
			l.windUp()
		case !some:
			l.changed.Wait()
		case r.taken || r.Outcome != Queued:
			l.queue.Pop() // a redirect got there first
		case l.mustWait(r):
			l.changed.Wait()
		case l.pastMaxPages(r, 0):
			l.queue.Pop() // it stays queued in the store, which is how a copy shows itself partial
		case l.pauseBefore(r, 0) != nil:
			if !l.releaseWaiting() {
				return task{}, &Paused{l.pauseBefore(r, 0)}
			}
		case r.doubtful && !l.endless.Allow(r.URL):
			l.queue.Pop()
			l.setAside = append(l.setAside, r)
		default:
			l.queue.Pop()
			if !r.doubtful && !r.Held && mayBePage(r.URL) {
				l.endless.Asked(r.URL)
			}
			return l.hand(r), nil
		}
	}
	return task{}, errNoMore
}

func (l *ledger) hand(r *row) task {
	r.taken = true
	l.inFlight[r] = struct{}{}
	return task{r.Address, r}
}

// mustWait reports whether what is in flight may yet decide the row's depth, or use up a limit.
func (l *ledger) mustWait(r *row) bool {
	if len(l.inFlight) == 0 {
		return false
	}
	for other := range l.inFlight {
		if l.job.Options.MaxDepth > 0 && other.Depth < r.Depth-1 {
			return true
		}
	}
	pending := len(l.inFlight)
	return l.pastMaxPages(r, pending) || l.pauseBefore(r, pending) != nil
}

func (l *ledger) pastMaxPages(r *row, pending int) bool {
	most := l.job.Options.MaxPages
	return most > 0 && l.tally.tried+l.waitingSteps()+pending >= most && !r.Held && !r.Forced && r.SameAs == "" && mayBePage(r.URL)
}

func (l *ledger) pauseBefore(r *row, pending int) *reason.Reason {
	switch options := l.job.Options; {
	case r.Held || r.Forced || r.SameAs != "":
	case options.PauseAtBytes > 0 && l.tally.Bytes >= options.PauseAtBytes:
		return reason.SizeReached.With("size", humanize.Bytes(uint64(options.PauseAtBytes)))
	case options.PauseAtPages > 0 && l.tally.heldPages+l.waitingSteps()+pending >= options.PauseAtPages:
		return reason.PagesReached.With("count", strconv.Itoa(options.PauseAtPages))
	}
	return nil
}

// windUp deals with what was put off, once nothing else is left to do.
func (l *ledger) windUp() {
	if l.releaseWaiting() {
		return
	}
	var change Change
	for _, r := range l.setAside {
		if r.Outcome == Queued && r.doubtful {
			l.update(r, skipped(r.Address, ruleEndless, l.job.Options))
			change.Visited = append(change.Visited, r.Address)
		}
	}
	l.setAside, l.closed = nil, true
	l.commit(change)
}

// revive gives the rows that were set aside another chance.
func (l *ledger) revive() {
	for _, r := range l.setAside {
		l.enqueue(r)
	}
	l.setAside = nil
}

func (l *ledger) expectSitemaps() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.listing = true
}

func (l *ledger) sitemapsRead() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.listing = false
	l.changed.Broadcast()
}

// close makes take return errNoMore.
func (l *ledger) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = true
	l.changed.Broadcast()
}
