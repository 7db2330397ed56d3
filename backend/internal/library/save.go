package library

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/jobs"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// A person who is there to ask is asked before a site grows past these.
const (
	askAtPages = 10_000
	askAtBytes = 5_000_000_000
)

// A SaveRequest asks for a site to be saved, or carried on with.
type SaveRequest struct {
	Address    string          `json:"address" maxLength:"16384" doc:"As the person typed it"`
	Options    crawler.Options `json:"options,omitzero" required:"false"`
	Refresh    bool            `json:"refresh,omitempty" doc:"Fetch every page again"`
	Unattended bool            `json:"unattended,omitempty" doc:"Nobody is there to ask, so a large site does not pause"`
	Browser    string          `json:"browser,omitempty" doc:"The browser's program, in place of the setting"`
	Credentials
}

// Save adds a site or takes up an existing one, and starts its crawl. Of a finished site, only the failures are tried again.
func (l *Library) Save(ctx context.Context, request SaveRequest) (id string, err error) {
	address, err := request.takeAddress()
	if err != nil {
		return "", err
	}
	l.editing.Lock()
	defer l.editing.Unlock()
	id = catalog.SiteID(address)
	session, err := l.sessionFor(id, address, request.Credentials)
	if err != nil {
		return "", err
	}
	if status := l.Crawls.Statuses()[id]; status != nil && status.RetryAt.IsZero() && session == nil {
		return id, nil
	}
	l.Crawls.Stop(id, reason.Interrupted)
	if err := l.prepare(ctx, id, address, request); err != nil {
		return "", err
	}
	if err := l.keepSession(ctx, id, session); err != nil {
		return "", err
	}
	return id, l.Crawls.Start(ctx, id, jobs.Request{TryHTTP: !weburl.HasScheme(request.Address), Browser: request.Browser})
}

func (l *Library) prepare(ctx context.Context, id, address string, request SaveRequest) error {
	options := request.Options
	if !request.Unattended {
		options.PauseAtPages, options.PauseAtBytes = cmp.Or(options.PauseAtPages, askAtPages), cmp.Or(options.PauseAtBytes, askAtBytes)
		options.Pace = cmp.Or(options.Pace, l.Settings().Pace)
	}
	site, err := l.Catalog.Site(ctx, id)
	if err == nil && !site.RemovedAt.IsZero() {
		if err = l.purge(ctx, id); err == nil {
			site, err = l.Catalog.Site(ctx, id)
		}
	}
	if reason.NoSuchSite.Is(err) {
		_, err = l.Catalog.AddSite(ctx, address, options)
		return err
	}
	if err == nil {
		err = l.Catalog.EditSite(ctx, id, func(s *catalog.Site) { s.Options = overlay(s.Options, options) })
	}
	switch {
	case err != nil:
		return err
	case site.Pages == 0 && site.State != catalog.Done:
		return l.Catalog.Restart(ctx, id, address)
	case request.Refresh && site.Mode != catalog.Refreshing:
		return l.Catalog.BeginUpdate(ctx, id, catalog.Refreshing)
	}
	return l.Catalog.RequeueFailures(ctx, id)
}

// overlay keeps a site's choices of what to save unless others are given.
// Limits, and overriding its owner's wishes, must be asked for each time.
func overlay(kept, given crawler.Options) crawler.Options {
	kept.MaxPages, kept.MaxDepth, kept.PauseAtBytes, kept.PauseAtPages = 0, 0, 0, 0
	kept.NoRobots, kept.CrawlDelaySeconds = false, nil
	set, _ := json.Marshal(given) // plain data, whose zero fields are left out
	_ = json.Unmarshal(set, &kept)
	return kept
}

// Resume carries on with a site, past the size at which it paused to ask.
func (l *Library) Resume(ctx context.Context, site *Site) error {
	return l.restart(ctx, site.ID, jobs.Request{}, func() error {
		if site.State == catalog.Failed {
			return l.Catalog.RequeueFailures(ctx, site.ID)
		}
		return l.Catalog.EditSite(ctx, site.ID, func(s *catalog.Site) {
			if pausedForSize(s.Stopped) {
				s.Options.PauseAtPages, s.Options.PauseAtBytes = 0, 0
			}
		})
	})
}

// Pause stops a site's crawl, to be resumed.
func (l *Library) Pause(site *Site) { l.Crawls.Stop(site.ID, reason.PausedByPerson) }

// Cancel gives up a site's crawl. What a first save has got is kept; an update leaves no trace.
func (l *Library) Cancel(ctx context.Context, site *Site) error {
	l.editing.Lock()
	defer l.editing.Unlock()
	l.Crawls.Stop(site.ID, reason.PausedByPerson)
	updating := false
	err := l.Edit(ctx, site.ID, func(s *catalog.Site) {
		if updating = s.Mode != catalog.Saving; updating {
			s.State, s.Stopped = catalog.Done, nil
		} else if s.State != catalog.Done {
			s.State, s.Stopped = catalog.Cancelled, reason.CancelledByPerson.With()
		}
	})
	if err != nil || !updating {
		return err
	}
	defer l.Changed.Notify()
	if err := l.Catalog.DiscardUpdate(ctx, site.ID); err != nil {
		return err
	}
	return l.tidy(ctx, site.ID)
}

// Update fetches what changed, or carries on with an update that was paused.
// Accept applies one that stopped because most pages had become the same.
func (l *Library) Update(ctx context.Context, site *Site, accept bool) error {
	if site.Job != nil && site.Job.RetryAt.IsZero() {
		if site.Mode == catalog.Saving {
			return reason.SiteBusy.With("site", site.Label())
		}
		return nil
	}
	return l.restart(ctx, site.ID, jobs.Request{Accept: accept}, func() error {
		takenOver := site.Stopped != nil && site.Stopped.Code == reason.SiteTakenOver
		if site.Mode != catalog.Saving && (accept || !takenOver) {
			return nil
		}
		return l.Catalog.BeginUpdate(ctx, site.ID, catalog.Updating)
	})
}

// Retry tries again what failed for one reason, or for any if code is empty.
func (l *Library) Retry(ctx context.Context, site *Site, code reason.Code) error {
	return l.restart(ctx, site.ID, jobs.Request{}, func() error {
		if code == "" {
			return l.Catalog.RequeueFailures(ctx, site.ID)
		}
		return l.Catalog.RequeueReason(ctx, site.ID, code)
	})
}

// Force saves one address that the site's scope or a built-in rule left out.
func (l *Library) Force(ctx context.Context, site *Site, typed string) error {
	address, err := weburl.Typed(typed)
	if err != nil {
		return err
	}
	address, _ = weburl.Split(address)
	request := jobs.Request{OnlyForced: site.Job == nil && site.Mode == catalog.Saving}
	return l.restart(ctx, site.ID, request, func() error { return l.Catalog.Force(ctx, &site.Site, address) })
}

// restart changes a site's queue while it has no crawl, since a crawl reads the queue only as it begins.
func (l *Library) restart(ctx context.Context, id string, request jobs.Request, change func() error) error {
	l.editing.Lock()
	defer l.editing.Unlock()
	l.Crawls.Stop(id, reason.Interrupted)
	if err := change(); err != nil {
		return err
	}
	return l.Crawls.Start(ctx, id, request)
}

// Await returns when a site has no crawl, or after a while.
func (l *Library) Await(ctx context.Context, id string, patience time.Duration) {
	select {
	case <-l.Crawls.Ended(id):
	case <-ctx.Done():
	case <-time.After(patience):
	}
}

func pausedForSize(why *reason.Reason) bool {
	return why != nil && (why.Code == reason.SizeReached || why.Code == reason.PagesReached)
}
