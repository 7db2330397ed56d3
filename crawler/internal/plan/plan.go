// Package plan decides what a crawl does next. It hands out tasks and records their results, and touches no network.
package plan

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"sitekeep/crawler/internal/platform"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/internal/task"
	"sitekeep/crawler/weburl"
)

// ErrNoMore is Next's word that the run is over.
var ErrNoMore = errors.New("no address is left to visit")

// Config is the part of a job that bounds and orders it.
type Config struct {
	Start     string
	Scope     *scope.Scope
	Store     record.Store
	Files     task.Files
	Platforms *platform.Reader
	Only      record.Intent // if set, addresses that are queued for another reason stay queued

	KeepParams bool
	MaxDepth   int
	Redirects  int
	Limits     Limits
	HeldBytes  int64

	OwnHostOnly bool // not even the start, or a linked file, may lead to another host
	InOrder     bool // no page is put off for being doubtful, or a likely twin
	TriesAgain  bool // what failed for a passing reason gets another try at the end
	MayPause    bool // someone will carry the run on, so it stops when the site refuses page after page
}

// A Plan is one run's picture of the store. It is safe for concurrent use.
// Each change goes to the journal under its lock, so the store passes through the same states.
type Plan struct {
	config  Config
	journal *Journal

	mu      sync.Mutex
	changed *sync.Cond
	listing bool // the site's lists of its pages are still being read
	closed  bool

	front     *platform.Page
	table     *table
	queue     *queue
	admission *admission
	trails    *trails
	recorder  *recorder
}

// Load takes up where earlier runs stopped.
func Load(ctx context.Context, config Config, journal *Journal) (*Plan, error) {
	p := &Plan{config: config, journal: journal, table: newTable(journal)}
	p.changed = sync.NewCond(&p.mu)
	p.queue = newQueue(&p.config, p.table)
	p.admission = &admission{config: &p.config, table: p.table, queue: p.queue}
	p.trails = newTrails(p.admission)
	p.recorder = newRecorder(ctx, p.admission)

	var known []*row
	for address, err := range config.Store.Known(ctx) {
		if err != nil {
			return nil, err
		}
		r := p.table.load(address)
		known = append(known, r)
		if r.Rule == scope.Start && (r.Held || r.SameAs != "") {
			config.Scope.StartMoved(r.URL)
			if weburl.Key(r.FinalURL) == r.Key {
				config.Scope.StartMoved(r.FinalURL)
			}
		}
	}
	p.table.tally.Bytes = max(p.table.tally.Bytes, config.HeldBytes)
	if err := p.recallFront(ctx, known); err != nil {
		return nil, err
	}
	p.admission.resume(known)
	return p, nil
}

// Next waits for a task. Its error is ErrNoMore, or a *task.Paused at one of the person's limits.
func (p *Plan) Next() (task.Task, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for !p.closed {
		if next, redirected := p.trails.nextHop(); redirected {
			return next, nil
		}
		r, pause := p.queue.next(p.trails.running, p.recorder.waitingPages+len(p.recorder.undecided))
		switch {
		case r != nil:
			return p.trails.begin(r), nil
		case pause == nil && (len(p.trails.running) > 0 || p.listing):
			p.changed.Wait()
		case pause == nil && p.queue.deadEnds.lookAgain(), p.recorder.decideAll(), p.recorder.releaseWaiting():
			p.changed.Broadcast()
		case pause != nil:
			return task.Task{}, &task.Paused{Reason: pause}
		case p.recorder.retries.begin():
			p.changed.Broadcast()
		default:
			p.queue.deadEnds.giveUp()
			p.closed = true
			p.changed.Broadcast()
		}
	}
	return task.Task{}, ErrNoMore
}

// NextOfStart is Next for the start address and its redirects, which go alone, because where they lead decides the scope.
func (p *Plan) NextOfStart() (_ task.Task, some bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if start := p.table.start; !start.taken && p.queue.wants(start) {
		return p.trails.begin(start), true
	}
	return p.trails.nextHop()
}

// Held returns the copy that a task's result is to be compared with, or nil.
func (p *Plan) Held(ctx context.Context, t task.Task) (*record.Capture, error) {
	if t.HeldKey == "" {
		return nil, nil
	}
	if t.Intent == record.IntentRenderAgain || t.Intent == record.IntentRepair {
		p.journal.flush() // this run may have made it a moment ago
	}
	return p.config.Store.Previous(ctx, t.HeldKey)
}

// Record takes a task's result. Its error ends the run: a *task.Paused, a store's error, or why the start failed.
func (p *Plan) Record(ctx context.Context, result task.Result) error {
	leads := p.admission.leads(result.Links)
	result.Links = nil
	twins := p.admission.twinsOf(result.Task.Key, result.Capture)
	if err := p.recallTwins(ctx, result.Task.Address, twins); err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	defer p.changed.Broadcast()
	p.meetFront(result.Front)
	p.recorder.doubts.note(result.Doubts)
	t := p.trails.extend(result)
	if t == nil {
		return nil
	}
	t.leads, t.twins = leads, twins
	err := p.recorder.take(t)
	p.closed = p.closed || err != nil
	return err
}

// recallTwins learns the content of a page's likely twins that earlier runs saved.
func (p *Plan) recallTwins(ctx context.Context, page record.Address, twins []twin) error {
	for _, key := range likelyKeys(page, twins) {
		p.mu.Lock()
		r := p.table.rows[key]
		earlier := key != page.Key && !page.Held && r != nil && r.heldFromEarlier() && !r.recalled
		p.mu.Unlock()
		if !earlier {
			continue
		}
		held, err := p.config.Store.Previous(ctx, key)
		if err != nil {
			return err
		}
		recalled := p.admission.twinsOf(key, held)
		p.mu.Lock()
		if !r.recalled { // or else it has been replaced meanwhile
			p.recorder.twins.hold(key, recalled)
			r.recalled, r.earlier = true, recalled
		}
		p.mu.Unlock()
	}
	return nil
}

// Earlier says what earlier runs saved.
func (p *Plan) Earlier() (earlier task.Earlier) {
	p.mu.Lock()
	defer p.mu.Unlock()
	var latest time.Time
	for key, r := range p.table.rows {
		if earlier.HasRepeats = earlier.HasRepeats || r.Rule == ruleRepeats; !r.heldFromEarlier() {
			continue
		}
		earlier.Keys = append(earlier.Keys, key)
		if r.Outcome == record.Saved && r.ObservedAt.After(latest) && !r.NamesAFile() && p.config.Scope.OnSite(r.URL) {
			earlier.Witness, latest = cmp.Or(r.FinalURL, r.URL), r.ObservedAt
		}
	}
	return earlier
}

// ExpectList keeps the run from ending until done is called, since List may bring more.
func (p *Plan) ExpectList() (done func()) {
	p.set(&p.listing, true)
	return func() { p.set(&p.listing, false) }
}

// List records the pages that the site itself lists, which have passed its scope and robots.txt. soFar may be nil.
func (p *Plan) List(found []record.Address, soFar *record.Discovery) {
	p.mu.Lock()
	defer p.mu.Unlock()
	defer p.changed.Broadcast()
	for _, address := range found {
		p.admission.listed(address)
	}
	p.table.pending.Discovery = soFar
	p.table.commit()
}

// Abandon is for a run that stops early. What was due another try is queued for the next one.
func (p *Plan) Abandon() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.recorder.retries.abandon()
}

// Close makes Next return ErrNoMore.
func (p *Plan) Close() { p.set(&p.closed, true) }

func (p *Plan) set(flag *bool, value bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	*flag = value
	p.changed.Broadcast()
}
