package crawler

import (
	"context"
	"errors"
	"sync"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/resources"
	"sitekeep/crawler/internal/scope"
)

// A run is a Job in progress.
type run struct {
	Job
	gate      *gate.Gate
	scope     *scope.Scope
	ledger    *ledger
	journal   *journal
	resources *resources.Collector
	browser   *browser
	earlier   earlierSkips
	home      homeWatch

	// stop ends the run early. What is finished is still committed; what is in flight stays queued.
	stop context.CancelCauseFunc
}

// Run works off every address that the job's store has queued, and the start address if it is new.
// A queued address that is held already is checked against that copy.
//
// It returns nil when it is done, ctx.Err() when stopped, a *Paused when it can be carried on,
// and a store's error as it is. Any other error is the reason why the site cannot be saved.
func (c *Crawler) Run(ctx context.Context, job Job) error {
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	r := c.newRun(running, job, stop)
	defer r.gate.Close()
	defer r.browser.close()

	err := r.crawl(running)
	if ctx.Err() != nil && err != nil {
		err = ctx.Err()
	}
	if failed := r.journal.close(); failed != nil {
		return failed
	}
	return err
}

func (c *Crawler) newRun(ctx context.Context, job Job, stop context.CancelCauseFunc) *run {
	r := &run{Job: job, stop: stop, scope: newScope(job.Start, job.Options, job.Session != nil)}
	r.journal = openJournal(ctx, job, stop)
	r.gate = c.newGate(job, r.journal.waiting)
	r.ledger = newLedger(&r.Job, r.scope, r.journal)
	r.browser = newBrowser(job, r.gate.UserAgent())
	r.resources = resources.New(resources.Config{
		Fetch:    r.fetchResource,
		Render:   r.renderFrame,
		Store:    job.Store,
		LeaveOut: r.leavesOut,
	})
	return r
}

func (r *run) crawl(ctx context.Context) error {
	if err := r.ledger.load(ctx); err != nil {
		return err
	}
	// The start goes alone, because where it leads decides the scope.
	if start, queued := r.ledger.takeStart(); queued {
		if err := r.visitStart(ctx, start); err != nil {
			return err
		}
	}

	var workers sync.WaitGroup
	defer context.AfterFunc(ctx, r.ledger.close)()
	if r.readsSitemaps() {
		r.ledger.expectSitemaps()
		workers.Go(func() { r.readSitemaps(ctx) })
	}
	for range r.Options.visitsAtOnce() {
		workers.Go(func() { r.work(ctx) })
	}
	workers.Wait()
	return context.Cause(ctx)
}

func (r *run) work(ctx context.Context) {
	for {
		next, err := r.ledger.take()
		if err == nil {
			err = r.visitAndRecord(ctx, next)
		}
		if err != nil {
			if !errors.Is(err, errNoMore) {
				r.stop(err)
			}
			return
		}
	}
}

func (r *run) visitAndRecord(ctx context.Context, next task) error {
	step, err := r.visit(ctx, next)
	if err != nil {
		return err
	}
	return r.ledger.record(step)
}

func (r *run) visitStart(ctx context.Context, start task) error {
	step, err := r.visit(ctx, start)
	if err != nil {
		return err
	}
	end, updating := step.end(), r.ledger.holdsAny()
	if err := r.ledger.record(step); err != nil {
		return err
	}
	// A saved site whose front page now errs may still have its other pages.
	if end.Reason == nil || updating && end.Status != 0 {
		return nil
	}
	return end.Reason
}

func (r *run) readsSitemaps() bool {
	return r.Discover && !r.Options.NoSitemap && r.Options.Scope != ScopePage && !r.Confinement.PagesOnly
}

func (r *run) readSitemaps(ctx context.Context) {
	defer r.ledger.sitemapsRead()
	// What goes wrong with a sitemap is in its report, so only a stop can end this early.
	_, _ = discover(ctx, r.gate, r.scope, r.Options, func(found []Address, soFar *Discovery) error {
		r.ledger.list(found, soFar)
		return nil
	})
}

// visitsAtOnce is twice what the gate lets through, so that it stays full while pages are being stripped.
func (o Options) visitsAtOnce() int {
	switch {
	case o.Workers == 1, o.Workers <= 0 && o.Pace == PaceGentle:
		return 1
	case o.Workers > 0:
		return 2 * o.Workers
	case o.Pace == PaceFast:
		return 32
	}
	return 8
}
