package plan

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"time"

	"sitekeep/crawler/internal/endless"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// mostWaiting bounds the pages that are kept in memory until their likely twin has been seen.
const mostWaiting = 64

// A recorder commits the trails that have ended.
type recorder struct {
	*admission
	twins   twins
	doubts  doubts
	streak  streak
	retries retries
	stored  func(key string) *record.Capture // as of the last commit; nil if it can't be read

	waiting      map[*row][]*trail // those that can be recorded only once that row has an outcome
	waitingPages int
	undecided    []*trail // pages that repeat others
}

func newRecorder(ctx context.Context, a *admission) *recorder {
	stored := func(key string) *record.Capture {
		a.table.journal.flush()
		held, err := a.config.Store.Previous(context.WithoutCancel(ctx), key)
		if err != nil {
			return nil
		}
		return held
	}
	return &recorder{
		admission: a, twins: twins{}, doubts: newDoubts(a.queue), streak: streak{queue: a.queue}, retries: retries{queue: a.queue},
		waiting: map[*row][]*trail{}, stored: stored,
	}
}

// take records a trail, now or once the row that it depends on is recorded. Its error ends the run.
func (rec *recorder) take(t *trail) error {
	rec.followLinks(t, rec.queue.deadEnds.learn(t))
	if awaited := cmp.Or(t.joins, rec.uncheckedHolder(t), rec.likelierHolder(t)); awaited != nil && awaited.Outcome == record.Queued {
		rec.waiting[awaited] = append(rec.waiting[awaited], t)
		rec.waitingPages += pagesAmong(t)
		return nil
	}
	if t.mayDrop() && !rec.twins.has(t.twins) {
		rec.putOff(t)
		return nil
	}
	updating := rec.table.tally.held > 0
	rec.commit(t)
	// A saved site whose front page now errs may still have its other pages.
	if end := t.end(); t.first.row == rec.table.start && end.Reason != nil && (!updating || end.Status == 0) {
		return end.Reason
	}
	return rec.streak.note(t)
}

// uncheckedHolder is the row whose earlier copy equals a new page, if this run may yet replace that copy.
func (rec *recorder) uncheckedHolder(t *trail) *row {
	for _, twin := range t.twins {
		if r := rec.table.rows[rec.twins[twin]]; r != nil && r.Outcome == record.Queued && !t.end().Held && !t.passes(r) {
			return r
		}
	}
	return nil
}

// forgetEarlier keeps pages from becoming aliases of a row for the sake of a copy that it no longer shows.
func (rec *recorder) forgetEarlier(r *row) {
	for _, twin := range r.earlier {
		if rec.twins[twin] == r.Key {
			delete(rec.twins, twin)
		}
	}
	r.recalled, r.earlier = true, nil
}

// likelierHolder is the row that should hold a page's content if the two turn out the same.
func (rec *recorder) likelierHolder(t *trail) *row {
	if t.result.Capture == nil || t.end().Held || t.first.row == rec.table.start || rec.config.InOrder || rec.waitingPages >= mostWaiting {
		return nil
	}
	for _, twin := range slices.Backward(t.twins) {
		if r := rec.table.rows[twin.key]; r != nil && !t.passes(r) {
			return r
		}
	}
	return nil
}

// commit records a page, what it led to and its being done as one change.
func (rec *recorder) commit(t *trail) {
	end, capture := t.end(), t.result.Capture
	if capture != nil {
		rec.forgetEarlier(end.row)
	}
	if t.joins == nil && capture != nil && rec.twins.merge(end, t.twins) {
		capture = nil
	}
	if t.result.Forward == nil && t.result.HeldBack == nil {
		end.row.likeness = t.result.Likeness
	}
	if capture != nil {
		if !end.Held {
			rec.table.tally.addBytes(capture)
		}
		end.Held = true
		end.row.suspect = false
	}
	end.row.skipped = t.result.Skipped
	rec.table.pending.Capture, rec.table.pending.HeldBack = capture, t.result.HeldBack
	rec.resolveRedirects(t)
	for i := range t.hops {
		rec.finish(&t.hops[i])
	}
	rec.table.tally.Current = weburl.Blank(end.URL)
	rec.table.commit()

	for _, h := range t.hops {
		rec.release(h.row)
	}
	rec.doubts.check(end.row)
	rec.retries.note(t)
}

func (rec *recorder) followLinks(t *trail, news endless.News) {
	end, result := t.end(), t.result
	if result.Content == nil { // an unchanged page has no new links, but its feed may have new episodes
		t.leads = slices.DeleteFunc(t.leads, func(l lead) bool { return !l.File })
	}
	if result.HeldBack != nil && result.HeldBack.Capture.Revision == record.RevisionUnlike {
		return
	}
	if end.Rule == scope.Forced {
		rec.listOnly(t.leads, end.Depth+1)
	} else {
		rec.follow(t.leads, end.Depth+1, !news.Fresh)
	}
	if news.Fresh {
		rec.markEntries(t.leads)
	}
}

func (rec *recorder) finish(h *hop) {
	if h.Held && (h.Outcome == record.Failed || h.Intent == record.IntentRepair) && (h.Status == http.StatusNotFound || h.Status == http.StatusGone) {
		h.Outcome, h.Reason = record.Gone, reason.PageGone.With("status", strconv.Itoa(h.Status))
	}
	if h.SameAs != "" {
		rec.forgetEarlier(h.row)
	}
	h.Intent, h.ObservedAt, h.LastmodRaw, h.Listed = "", time.Now(), h.row.LastmodRaw, h.row.Listed
	h.row.taken, h.row.doubtful = false, false
	rec.table.update(h.row, h.Address)
}

func (rec *recorder) release(awaited *row) {
	trails := rec.waiting[awaited]
	delete(rec.waiting, awaited)
	rec.waitingPages -= pagesAmong(trails...)
	for _, t := range trails {
		rec.commit(t)
	}
}

// releaseWaiting records the trails that wait for one row in vain, and reports whether there were any.
func (rec *recorder) releaseWaiting() bool {
	if len(rec.waiting) == 0 {
		return false
	}
	// Pages go before redirects, which may be waiting for them.
	rec.release(slices.MaxFunc(slices.Collect(maps.Keys(rec.waiting)), func(a, b *row) int {
		return cmp.Compare(pagesAmong(rec.waiting[a]...), pagesAmong(rec.waiting[b]...))
	}))
	return true
}

func pagesAmong(trails ...*trail) (pages int) {
	for _, t := range trails {
		if t.result.Capture != nil {
			pages++
		}
	}
	return pages
}
