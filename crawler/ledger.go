package crawler

import (
	"context"
	"sync"
	"time"

	"sitekeep/crawler/internal/endless"
	"sitekeep/crawler/internal/evidence"
	"sitekeep/crawler/internal/frontier"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/weburl"
)

// A ledger is a run's picture of the store: every address, and what has become of it.
// Each change to it goes to the journal under the same lock, so the store passes through the same states.
type ledger struct {
	job     *Job
	scope   *scope.Scope
	journal *journal

	mu      sync.Mutex
	changed *sync.Cond
	rows    map[string]*row
	start   *row
	tally   tally

	queue     frontier.Queue[*row]
	inFlight  map[*row]struct{}
	listing   bool // sitemaps are still being read
	closed    bool
	endless   endless.Watch
	setAside  []*row           // doubtful rows that wait for their space to show something new
	waiting   map[*row][]*step // steps that can be recorded only once that row has an outcome
	twins     map[twin]string  // the key that holds each page's content
	distrust  map[evidence.Scripts]bool
	badInARow []*row
}

type row struct {
	Address
	taken    bool
	doubtful bool
	skipped  evidence.Scripts // the scripts that its copy went without, on evidence
	wronged  bool             // an earlier run's copy went without scripts that matter
}

// A task is a row as a worker sees it.
type task struct {
	Address
	row *row
}

func newLedger(job *Job, within *scope.Scope, journal *journal) *ledger {
	l := &ledger{
		job: job, scope: within, journal: journal,
		rows: map[string]*row{}, inFlight: map[*row]struct{}{}, waiting: map[*row][]*step{},
		twins: map[twin]string{}, distrust: map[evidence.Scripts]bool{},
	}
	l.changed = sync.NewCond(&l.mu)
	return l
}

// load takes up where earlier runs stopped.
func (l *ledger) load(ctx context.Context) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	var known []*row
	for address, err := range l.job.Store.Known(ctx) {
		if err != nil {
			return err
		}
		r := l.add(address)
		known = append(known, r)
		l.tally.Bytes += r.HeldBytes
		if r.Rule == scope.Start && (r.Held || r.SameAs != "") {
			l.scope.StartMoved(r.URL)
			if weburl.Key(r.FinalURL) == r.Key {
				l.scope.StartMoved(r.FinalURL)
			}
		}
	}
	l.tally.Bytes = max(l.tally.Bytes, l.job.HeldBytes)

	var change Change
	start := l.identify(l.job.Start)
	if l.start = l.rows[start.Key]; l.start == nil {
		start.FoundVia, start.Rule = viaStart, scope.Start
		l.start = l.add(start)
		change.Found = append(change.Found, start)
	} else if l.start.Outcome != Saved && l.tally.held == 0 {
		l.reopen(l.start, &change)
	}
	for _, r := range known {
		if r != l.start {
			l.reconsider(r, &change)
		}
	}
	l.commit(change)
	return nil
}

// identify makes the row of a new address.
func (l *ledger) identify(found string) Address {
	page, _ := weburl.Split(found)
	address := Address{URL: page, Outcome: Queued, DiscoveredAt: time.Now()}
	if !l.job.Options.KeepParams {
		if address.URL, address.Rule = weburl.Clean(page); address.Rule != "" {
			address.Raw = page
		}
	}
	address.Key = weburl.Key(address.URL)
	return address
}

func (l *ledger) add(address Address) *row {
	r := &row{Address: address}
	l.rows[r.Key] = r
	l.tally.count(&r.Address, +1)
	return r
}

func (l *ledger) update(r *row, address Address) {
	l.tally.count(&r.Address, -1)
	r.Address = address
	l.tally.count(&r.Address, +1)
}

// reopen queues a row again.
func (l *ledger) reopen(r *row, change *Change) {
	queued := r.Address
	queued.Outcome, queued.Reason = Queued, nil
	l.update(r, queued)
	l.enqueue(r)
	change.Visited = append(change.Visited, queued)
}

func (l *ledger) commit(change Change) {
	l.journal.add(change, l.tally.Progress)
	l.changed.Broadcast()
}

func (l *ledger) holdsAny() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.tally.held > 0
}

// A tally is Progress with what the limits need.
type tally struct {
	Progress
	held      int             // rows with a capture
	heldPages int             // those of them that are pages, going by their address
	tried     int             // pages that are held or have failed
	resources map[string]bool // the hashes that Bytes includes
}

func (t *tally) count(a *Address, sign int) {
	alias := a.SameAs != ""
	switch {
	case a.Outcome == Queued:
		t.Queued += sign
	case a.Outcome == Skipped:
		t.Skipped += sign
	case alias:
	case a.Outcome == Saved:
		t.Saved += sign
	default:
		t.Failed += sign
	}
	if a.Held {
		t.held += sign
	}
	if (a.Held || a.Outcome == Failed && !alias) && mayBePage(a.URL) {
		t.tried += sign
		if a.Held {
			t.heldPages += sign
		}
	}
}

func (t *tally) addBytes(capture *Capture) {
	if t.resources == nil {
		t.resources = map[string]bool{}
	}
	t.Bytes += capture.Size
	for _, resource := range capture.Resources {
		if !t.resources[resource.Hash] {
			t.resources[resource.Hash] = true
			t.Bytes += resource.Size
		}
	}
}

func mayBePage(address string) bool { return scope.KindOfAddress(address) == scope.NotAFile }
