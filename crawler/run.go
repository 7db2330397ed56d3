package crawler

import (
	"context"
	"errors"
	"sync"

	"sitekeep/crawler/internal/plan"
	"sitekeep/crawler/internal/task"
	"sitekeep/crawler/internal/visit"
)

// Run works off every address that the job's store has queued, and the start address if it is new.
// A queued address that is held already is checked against that copy.
//
// It returns nil when it is done, ctx.Err() when stopped, a *Paused when it can be carried on,
// and a store's error as it is. Any other error is the reason why the site cannot be saved.
func (c *Crawler) Run(ctx context.Context, job Job) error {
	job = c.eitherSignInOrCertificate(ctx, job)
	// After a stop, what is finished is still committed, and what is in flight stays queued.
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	journal := plan.OpenJournal(running, job.Store, job.tell(), stop)
	setup := c.setUp(job, journal.Waiting)
	setup.visit.Gate.Transfers.Tell(journal.Downloading)
	defer setup.visit.Gate.Close()

	err := crawl(running, setup, journal, stop)
	job.passOnCookies(setup.visit.Gate)
	if ctx.Err() != nil && err != nil {
		err = ctx.Err()
	}
	if failed := journal.Close(); failed != nil {
		return failed
	}
	return err
}

// A run passes tasks from its plan to its visitor, and results back.
type run struct {
	plan    *plan.Plan
	visitor *visit.Visitor
}

func crawl(ctx context.Context, setup setup, journal *plan.Journal, stop context.CancelCauseFunc) error {
	p, err := plan.Load(ctx, setup.plan, journal)
	if err != nil {
		return err
	}
	defer p.Abandon()
	setup.visit.Earlier = p.Earlier()
	r := run{p, setup.visitor(setup.visit)}
	defer r.visitor.Close()

	for start, some := p.NextOfStart(); some; start, some = p.NextOfStart() {
		if err := r.do(ctx, start); err != nil {
			return err
		}
	}
	var workers sync.WaitGroup
	defer context.AfterFunc(ctx, p.Close)()
	if setup.readsSitemaps {
		done := p.ExpectList()
		workers.Go(func() {
			defer done()
			listPlatform(ctx, setup, p)
			listPages(ctx, setup, p.List)
		})
	}
	for range setup.options.visitsAtOnce() {
		workers.Go(func() {
			if err := r.work(ctx); !errors.Is(err, plan.ErrNoMore) {
				stop(err)
			}
		})
	}
	workers.Wait()
	return context.Cause(ctx)
}

func (r run) work(ctx context.Context) error {
	for {
		next, err := r.plan.Next()
		if err == nil {
			err = r.do(ctx, next)
		}
		if err != nil {
			return err
		}
	}
}

func (r run) do(ctx context.Context, t task.Task) error {
	held, err := r.plan.Held(ctx, t)
	if err != nil {
		return err
	}
	result, err := r.visitor.Visit(ctx, t, held)
	if err != nil {
		return err
	}
	return r.plan.Record(ctx, result)
}
