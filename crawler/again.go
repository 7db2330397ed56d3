package crawler

import (
	"context"
	"sync"

	"sitekeep/crawler/internal/evidence"
	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/resources"
	"sitekeep/crawler/reason"
)

// distrustScripts queues every page that skipped the browser on evidence that has proved wrong.
func (l *ledger) distrustScripts(scripts evidence.Scripts) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.distrust[scripts] = true
	var wronged []*row
	for _, r := range l.rows {
		if r.skipped == scripts && r.Outcome == Saved {
			wronged = append(wronged, r)
		}
	}
	l.renderAgain(wronged)
}

// distrustEarlier does the same for pages of earlier runs. One that is being checked just now waits for that.
func (l *ledger) distrustEarlier(keys []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	var wronged []*row
	for _, key := range keys {
		r := l.rows[key]
		if r.wronged = true; r.Outcome == Saved {
			wronged = append(wronged, r)
		}
	}
	l.renderAgain(wronged)
}

// renderAgain queues rows with a reason that tells a later run, too, to start from the bytes that are held.
func (l *ledger) renderAgain(rows []*row) {
	if len(rows) == 0 {
		return
	}
	var change Change
	for _, r := range rows {
		again := r.Address
		again.Outcome, again.Reason = Queued, reason.RenderAgain.With()
		r.skipped, r.wronged = 0, false
		l.update(r, again)
		l.enqueue(r)
		change.Visited = append(change.Visited, again)
	}
	l.commit(change)
}

// earlierPages lists the pages that earlier runs saved.
func (l *ledger) earlierPages() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	var keys []string
	for key, r := range l.rows {
		if r.HeldBytes > 0 && r.SameAs == "" && (r.Reason == nil || r.Reason.Code != reason.RenderAgain) {
			keys = append(keys, key)
		}
	}
	return keys
}

// earlierSkips finds, when first asked, the pages that earlier runs saved without the browser.
type earlierSkips struct {
	mu        sync.Mutex
	byScripts map[evidence.Scripts][]string
}

// take returns each page's key once.
func (e *earlierSkips) take(ctx context.Context, r *run, scripts evidence.Scripts) ([]string, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.byScripts == nil {
		e.byScripts = map[evidence.Scripts][]string{}
		for _, key := range r.ledger.earlierPages() {
			held, err := r.Store.Previous(ctx, key)
			if err != nil {
				return nil, err
			}
			if held == nil || held.Rendering != BrowserSkipped {
				continue
			}
			original, err := r.Store.Get(held.OriginalHash)
			if err != nil {
				return nil, err
			}
			if sent, err := resources.Read(&gate.Response{URL: held.URL, Header: held.Header, Body: original}); err == nil {
				name := evidence.Name(r.scriptsOf(sent))
				e.byScripts[name] = append(e.byScripts[name], key)
			}
		}
	}
	keys := e.byScripts[scripts]
	delete(e.byScripts, scripts)
	return keys, nil
}
