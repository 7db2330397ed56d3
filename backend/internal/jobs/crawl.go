package jobs

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"sitekeep/backend/internal/awake"
	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/home"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// run crawls until the site is done or stopped. A lost network is waited out, and so for a while is a site that is away.
func (r *Runner) run(ctx context.Context, j *job) {
	for {
		err := j.outage.explain(r.attempt(ctx, j))
		if err != nil && ctx.Err() != nil {
			err = &crawler.Paused{Reason: reason.Of(context.Cause(ctx))}
		}
		if err != nil && ctx.Err() == nil && j.request.isAside() {
			r.setbacks.Store(j.site, reason.Of(err))
		}
		site := r.recordEnding(context.WithoutCancel(ctx), j, err)
		if site.State != catalog.Paused || j.request.isAside() || ctx.Err() != nil {
			return
		}
		wait, worthIt := j.outage.nextWait(site.Stopped, r.Patience, time.Now())
		if !worthIt {
			return
		}
		j.update(func(s *Status) { s.RetryAt = time.Now().Add(wait) })
		r.Changed.Notify()
		select {
		case <-ctx.Done():
		case <-time.After(wait):
		}
		j.update(func(s *Status) { s.RetryAt = time.Time{} })
	}
}

func (r *Runner) attempt(ctx context.Context, j *job) error {
	if err := r.slots.Acquire(ctx, 1); err != nil {
		return err
	}
	defer r.slots.Release(1)
	defer awake.Hold()()
	home.Reserve(r.Dir)
	err := r.crawl(ctx, j)
	if plain, try := weburl.Fallback(j.before.StartURL, err); try && j.request.TryHTTP && j.mayGoPlain(err) {
		j.request.TryHTTP = false
		if err := r.Catalog.Restart(ctx, j.site, plain); err != nil {
			return err
		}
		secure := err
		if err = weburl.AfterFallback(secure, r.crawl(ctx, j)); errors.Is(err, secure) { // so that the certificate can be accepted
			return cmp.Or(r.Catalog.Restart(ctx, j.site, j.before.StartURL), err)
		}
	}
	return err
}

// mayGoPlain keeps a site that may have https after all from being sent a sign-in, or from losing its copy, over http.
func (j *job) mayGoPlain(why error) bool {
	return j.before.Pages == 0 && (!j.before.SignedIn || !reason.BadCertificate.Is(why))
}

func (r *Runner) crawl(ctx context.Context, j *job) error {
	site, err := r.Catalog.Transition(ctx, j.site, catalog.Begin, nil)
	if err == nil && j.outage.why != nil { // what failed as the site went away says nothing about itself
		err = r.Catalog.RequeueFailures(ctx, &site)
	}
	if err != nil {
		return writeFailure(err)
	}
	r.Changed.Notify()
	store := r.newStore(&site, j)
	defer store.Close()

	work := crawler.Job{
		Start: site.StartURL, Options: site.Options, Store: store, HeldBytes: site.Bytes, Browser: cmp.Or(j.request.Browser, r.Browser()),
		Refresh: site.Mode == catalog.Refreshing, Only: j.request.Only,
		Discover: j.request.Only == "" && (j.request.Discover || j.before.State != catalog.Done || site.Mode != catalog.Saving),
		Progress: func(p crawler.Progress) {
			j.update(func(s *Status) { s.Progress, s.Left = p, j.pace.left(p, time.Now()) })
			r.Changed.Notify()
		},
	}
	// A site that was first saved with no language is never asked for one, which might change all its pages.
	work.Options.Language, work.Proxy = cmp.Or(site.Options.Language, crawler.AnyLanguage), cmp.Or(j.request.Proxy, r.Proxy())
	var renewed *crawler.Session
	if site.SignedIn {
		work.Session, work.Renewed = r.Sessions.Load(site.ID), func(session *crawler.Session) { renewed = session }
	}
	err = r.Crawl(ctx, work)
	if renewed != nil && !reason.SessionExpired.Is(err) { // or they are a stranger's, and the old ones may yet work
		if failure := r.Sessions.Renew(site.ID, work.Session, renewed); failure != nil {
			slog.Error("keeping renewed cookies failed", "site", site.ID, "error", failure) // the site asks to be signed in to again
		}
	}
	if err != nil {
		if site.Pages == 0 && !j.outage.answered.Load() {
			return Refusal(err, work.Session)
		}
		return err
	}
	if site.Mode != catalog.Saving && j.request.Only == "" {
		if err := store.takeover.atEnd(ctx); err != nil {
			return err
		}
		if err := r.Catalog.FinishUpdate(ctx, &site, j.request.Accept); err != nil {
			return writeFailure(err)
		}
		r.Committed.Notify()
	}
	return writeFailure(r.Finished(context.WithoutCancel(ctx), site.ID))
}

// recordEnding records how a crawl ended, and returns the site as it then stands.
func (r *Runner) recordEnding(ctx context.Context, j *job, ending error) (site catalog.Site) {
	_, paused := errors.AsType[*crawler.Paused](ending)
	slog.Info("a crawl ended", "site", j.site, "paused", paused, "error", ending)
	if reason.LibraryFull.Is(ending) {
		home.SpendReserve(r.Dir)
	}
	stands, err := r.Catalog.Site(ctx, j.site)
	if err == nil && ending != nil && !paused && !j.request.isAside() {
		err = r.Catalog.DiscardUpdate(ctx, j.site)
	}
	if err == nil {
		event, why := j.ending(stands, paused, reason.Of(ending))
		site, err = r.Catalog.Transition(ctx, j.site, event, why)
	}
	if err != nil {
		// A disk too full even for this leaves the site "running"; the library reads that as paused, for this reason.
		slog.Error("recording the end of a crawl failed", "site", j.site, "error", err)
		r.unrecorded.Store(j.site, reason.Of(writeFailure(err)))
	}
	return site
}

func (j *job) ending(site *catalog.Site, paused bool, why *reason.Reason) (catalog.Event, *reason.Reason) {
	switch {
	case AsksAboutTakeover(why):
		if site.Mode == catalog.Saving && j.before.State == catalog.Done {
			return catalog.Abandon, why
		}
		return catalog.Pause, why
	case j.request.isAside():
		return catalog.ReturnTo(j.before.State), j.before.Stopped
	case why == nil:
		return catalog.Finish, nil
	case paused && (site.Pages > 0 || !AwaitsNetwork(why)):
		return catalog.Pause, why
	case j.before.State == catalog.Done, j.before.Mode != catalog.Saving: // a failed update or retry leaves a whole copy whole
		return catalog.Abandon, why
	}
	return catalog.Fail, why
}

// Unrecorded says why a site that the catalog calls queued or running has no crawl.
func (r *Runner) Unrecorded(site string) *reason.Reason {
	if why, ok := r.unrecorded.Load(site); ok {
		return why.(*reason.Reason)
	}
	return reason.Interrupted.With()
}

// Setback says why a site's last job stopped short, if it was one that left the site's state as it was.
func (r *Runner) Setback(site string) *reason.Reason {
	stored, _ := r.setbacks.Load(site)
	why, _ := stored.(*reason.Reason)
	return why
}

func (j *job) update(edit func(*Status)) {
	j.mu.Lock()
	defer j.mu.Unlock()
	edit(&j.status)
}
