package crawler

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"time"

	"sitekeep/crawler/internal/endless"
	"sitekeep/crawler/internal/evidence"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// A step is one finished visit.
type step struct {
	taken task
	// trail is that address and each that it redirected to. The last has the outcome.
	trail []task
	// joins is set when the trail led on to an address that another visit has, or had.
	joins *row

	capture *Capture
	leads   []lead
	content *endless.Content
	twins   []twin
	skipped evidence.Scripts
}

func (s *step) end() *task { return &s.trail[len(s.trail)-1] }

// claim extends a trail by a redirect. It reports false if the address is another visit's, which the step then joins.
func (l *ledger) claim(s *step, next Address) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := l.rows[next.Key]
	switch {
	case r == nil:
		r = l.add(next)
		r.doubtful = s.taken.row.doubtful
		// Recorded at once, since other pages will take it for known.
		l.commit(Change{Found: []Address{next}})
	case r.taken, r.Outcome != Queued && !r.open():
		s.joins = r
		return false
	}
	r.taken = true
	hop := task{r.Address, r}
	hop.URL, hop.Depth, hop.Forced = next.URL, min(r.Depth, next.Depth), r.Forced || next.Forced
	if r.open() || next.Rule == scope.Start {
		hop.Rule = next.Rule
	}
	s.trail = append(s.trail, hop)
	return true
}

// record takes a finished visit. Its error is a *Paused when too many pages in a row have failed.
func (l *ledger) record(s *step) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.inFlight, s.taken.row)
	if awaited := cmp.Or(s.joins, l.likelierHolder(s)); awaited != nil && awaited.Outcome == Queued {
		l.waiting[awaited] = append(l.waiting[awaited], s)
		l.changed.Broadcast()
		return nil
	}
	l.settle(s)
	return l.watchForBlock(s)
}

// settle commits a page, what it led to and its being done as one change.
func (l *ledger) settle(s *step) {
	end := s.end()
	if s.joins != nil {
		adopt(&end.Address, s.joins.Address)
	} else if s.capture != nil {
		l.merge(s)
	}
	var change Change
	if s.content != nil {
		fresh := l.endless.Saw(end.URL, s.taken.FoundIn, end.row.doubtful, *s.content)
		if fresh && end.row.doubtful {
			l.revive()
		}
		// A page that the person asked for by name doesn't widen the crawl.
		if !end.Forced {
			l.follow(end.Address, s.leads, !fresh, &change)
		}
	}
	if s.capture != nil {
		if !end.Held {
			l.tally.addBytes(s.capture)
		}
		end.Held, change.Capture = true, s.capture
		end.row.skipped, end.row.wronged = s.skipped, false
	}
	for i := range s.trail {
		hop := &s.trail[i]
		if hop != end {
			adopt(&hop.Address, end.Address)
		}
		if hop.Held && hop.Outcome == Failed && (hop.Status == 404 || hop.Status == 410) {
			hop.Outcome, hop.Reason = Gone, reason.PageGone.With("status", strconv.Itoa(hop.Status))
		}
		hop.ObservedAt, hop.LastmodRaw = time.Now(), hop.row.LastmodRaw
		hop.row.taken, hop.row.doubtful = false, false
		l.update(hop.row, hop.Address)
		change.Visited = append(change.Visited, hop.Address)
	}
	l.tally.Current = weburl.Blank(end.URL)
	l.commit(change)

	for _, hop := range s.trail {
		waiting := l.waiting[hop.row]
		delete(l.waiting, hop.row)
		for _, other := range waiting {
			l.settle(other)
		}
	}
	if end.Outcome == Saved && (end.row.wronged || l.distrust[end.row.skipped]) {
		l.renderAgain([]*row{end.row})
	}
}

// adopt makes an address an alias of the one that it leads to, with that one's outcome.
func adopt(a *Address, target Address) {
	a.Outcome, a.Reason, a.Status, a.FinalURL = target.Outcome, target.Reason, target.Status, cmp.Or(target.FinalURL, target.URL)
	a.SameAs = cmp.Or(target.SameAs, target.Key)
	switch {
	case target.Outcome == Gone && !a.Held:
		a.Outcome = Failed
	case target.Outcome == Queued && !target.Held: // nothing else was left to do, so the redirects go round
		a.Outcome, a.SameAs = Failed, ""
		a.Reason = tooManyRedirects(mostRedirects)
	case target.Outcome == Queued:
		a.Outcome, a.Reason = Saved, nil
	}
	if a.SameAs == a.Key {
		a.SameAs = ""
	}
}

func (l *ledger) waitingSteps() (pages int) {
	for _, steps := range l.waiting {
		pages += pagesAmong(steps)
	}
	return pages
}

// releaseWaiting settles the steps that wait for one row in vain, and reports whether there were any.
func (l *ledger) releaseWaiting() bool {
	if len(l.waiting) == 0 {
		return false
	}
	// Pages go before redirects, which may be waiting for them.
	awaited := slices.MaxFunc(slices.Collect(maps.Keys(l.waiting)), func(a, b *row) int {
		return cmp.Compare(pagesAmong(l.waiting[a]), pagesAmong(l.waiting[b]))
	})
	steps := l.waiting[awaited]
	delete(l.waiting, awaited)
	for _, s := range steps {
		l.settle(s)
	}
	return true
}

func pagesAmong(steps []*step) (pages int) {
	for _, s := range steps {
		if s.capture != nil {
			pages++
		}
	}
	return pages
}
