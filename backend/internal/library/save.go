package library

import (
	"cmp"
	"context"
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

// Saves starts and stops the crawls of sites.
type Saves struct {
	*registry
	settings func() Settings
	crawler  *crawler.Crawler
	signIns  *SignIns
	storage  *Storage
}

// A SaveRequest asks for a site to be saved, or carried on with.
type SaveRequest struct {
	Address    string          `json:"address" maxLength:"16384" doc:"As the person typed it"`
	Options    crawler.Options `json:"options,omitzero" required:"false"`
	Exact      bool            `json:"exact,omitempty" doc:"The options replace all that the site had, so one that is absent returns to its default"`
	Refresh    bool            `json:"refresh,omitempty" doc:"Fetch every page again"`
	Unattended bool            `json:"unattended,omitempty" doc:"Nobody is there to ask, so a large site does not pause"`
	Browser    string          `json:"browser,omitempty" doc:"The browser's program, in place of the setting"`
	Proxy      string          `json:"proxy,omitempty" maxLength:"2048" doc:"An HTTP or SOCKS5 proxy, in place of the setting"`

	AcceptCertificate bool `json:"acceptCertificate,omitempty" doc:"Accept the untrusted certificate that the site shows now, as options.certificate would"`
	Credentials
}

// Save adds a site or takes up an existing one, and starts its crawl. Of a finished site, only the failures are tried again.
// A site that was removed lately is restored, and updated.
func (s *Saves) Save(ctx context.Context, request SaveRequest) (id string, restored bool, err error) {
	address, err := request.takeAddress()
	if err != nil {
		return "", false, err
	}
	if err := s.checkConnection(ctx, address, &request); err != nil {
		return "", false, err
	}
	s.editing.Lock()
	defer s.editing.Unlock()
	id = catalog.SiteID(address)
	session, err := s.signIns.sessionFor(id, address, request.Credentials)
	if err != nil {
		return "", false, err
	}
	if status := s.Crawls.Statuses()[id]; status != nil && status.RetryAt.IsZero() && !status.Aside && session == nil {
		if site, err := s.Catalog.Site(ctx, id); err != nil || request.addsNothingTo(site.Options) {
			return id, false, err
		}
	}
	s.Crawls.Stop(id, reason.Interrupted)
	if restored, err = s.bringBack(ctx, id); err != nil {
		return "", false, err
	}
	widened, err := s.prepare(ctx, id, address, request)
	if err != nil {
		return "", false, err
	}
	if err := s.signIns.keepSession(ctx, id, session); err != nil {
		return "", false, err
	}
	return id, restored, s.Crawls.Start(ctx, id, jobs.Request{TryHTTP: !weburl.HasScheme(request.Address), Browser: request.Browser, Proxy: request.Proxy, Discover: widened})
}

// checkConnection refuses a proxy or language that is none, and finds the certificate that a request accepts.
func (s *Saves) checkConnection(ctx context.Context, address string, request *SaveRequest) (err error) {
	if request.Options.Language, err = crawler.ParseLanguage(request.Options.Language); err != nil {
		return err
	}
	if err = crawler.CheckProxy(request.Proxy); err == nil && request.AcceptCertificate {
		job := crawler.Job{Start: address, Options: request.Options, Browser: request.Browser, Proxy: cmp.Or(request.Proxy, s.settings().Proxy)}
		request.Options.Certificate = s.crawler.UntrustedCertificate(ctx, job)
	}
	return err
}

func (s *Saves) prepare(ctx context.Context, id, address string, request SaveRequest) (widened bool, _ error) {
	if options := &request.Options; !request.Unattended {
		options.PauseAtPages, options.PauseAtBytes = cmp.Or(options.PauseAtPages, askAtPages), cmp.Or(options.PauseAtBytes, askAtBytes)
		options.Pace = cmp.Or(options.Pace, s.settings().Pace)
	}
	site, err := s.Catalog.Site(ctx, id)
	if reason.NoSuchSite.Is(err) {
		request.Options.Language = cmp.Or(request.Options.Language, s.settings().languages())
		_, err = s.Catalog.AddSite(ctx, address, request.Options)
		return false, err
	}
	if err == nil {
		widened, err = s.setOptions(ctx, site, request.optionsFor(site.Options))
	}
	switch {
	case err != nil:
		return false, err
	case site.Pages == 0 && site.State != catalog.Done:
		return widened, s.Catalog.Restart(ctx, id, address)
	case request.Refresh && site.Mode != catalog.Refreshing:
		return widened, s.Catalog.BeginUpdate(ctx, id, catalog.Refreshing)
	}
	return widened, s.takeUp(ctx, site)
}

// takeUp readies a site's job to carry on. An update that doubted the site starts over, to see it as it is now.
func (s *Saves) takeUp(ctx context.Context, site *catalog.Site) error {
	if site.Mode != catalog.Saving && jobs.AsksAboutTakeover(site.Stopped) {
		return s.Catalog.BeginUpdate(ctx, site.ID, site.Mode)
	}
	return s.Catalog.RequeueFailures(ctx, site)
}

// Resume carries on with a site, past the size at which it paused to ask.
func (s *Saves) Resume(ctx context.Context, site *Site) error {
	return s.restart(ctx, site.ID, jobs.Request{}, func() error {
		if err := s.takeUp(ctx, &site.Site); err != nil {
			return err
		}
		return s.Catalog.EditSite(ctx, site.ID, func(site *catalog.Site) {
			if pausedForSize(site.Stopped) {
				site.Options.PauseAtPages, site.Options.PauseAtBytes = 0, 0
			}
		})
	})
}

// Pause stops a site's crawl, to be resumed.
func (s *Saves) Pause(site *Site) { s.Crawls.Stop(site.ID, reason.PausedByPerson) }

// Cancel gives up a site's crawl. What a first save has got is kept; an update leaves no trace.
func (s *Saves) Cancel(ctx context.Context, site *Site) error {
	s.editing.Lock()
	defer s.editing.Unlock()
	s.Crawls.Stop(site.ID, reason.PausedByPerson)
	defer s.Changed.Notify()
	stands, err := s.Catalog.Site(ctx, site.ID)
	switch {
	case err != nil:
		return err
	case stands.Mode == catalog.Saving && stands.State != catalog.Done:
		_, err = s.Catalog.Transition(ctx, site.ID, catalog.Cancel, reason.CancelledByPerson.With())
		return err
	}
	if _, err := s.Catalog.Transition(ctx, site.ID, catalog.Abandon, nil); err != nil {
		return err
	}
	if err := s.Catalog.DiscardUpdate(ctx, site.ID); err != nil {
		return err
	}
	return s.storage.tidy(ctx, site.ID)
}

// Update fetches what changed, or carries on with an update that was paused.
// Accept applies one that stopped because the site no longer resembled its copy.
func (s *Saves) Update(ctx context.Context, site *Site, accept bool) error {
	return s.UpdateThrough(ctx, site, accept, "")
}

// UpdateThrough is Update with a proxy in place of the setting.
func (s *Saves) UpdateThrough(ctx context.Context, site *Site, accept bool, proxy string) error {
	if err := crawler.CheckProxy(proxy); err != nil {
		return err
	}
	if site.Job != nil && site.Job.RetryAt.IsZero() {
		if site.Mode == catalog.Saving {
			return reason.SiteBusy.With("site", site.Label())
		}
		return nil
	}
	return s.restart(ctx, site.ID, jobs.Request{Accept: accept, Proxy: proxy}, func() error {
		switch {
		case site.Mode == catalog.Saving:
			return s.Catalog.BeginUpdate(ctx, site.ID, catalog.Updating)
		case accept:
			return nil
		}
		return s.takeUp(ctx, &site.Site)
	})
}

// Retry tries again what failed for one reason, or for any if code is empty. It takes up no save that was stopped.
func (s *Saves) Retry(ctx context.Context, site *Site, code reason.Code) error {
	startsOver := site.Mode != catalog.Saving && jobs.AsksAboutTakeover(site.Stopped)
	var request jobs.Request
	switch {
	case startsOver, site.Pages == 0, site.atWork():
	case site.Mode == catalog.Saving && site.Lacks.Unreached == 0 && (site.State == catalog.Done || site.Job != nil):
		request.Retry = true
	default:
		request.Only = crawler.IntentRetry
	}
	return s.restart(ctx, site.ID, request, func() error {
		if code == "" || startsOver {
			return s.takeUp(ctx, &site.Site)
		}
		return s.Catalog.RequeueReason(ctx, site.ID, code)
	})
}

// SaveAnyway saves one address that the site's scope or a built-in rule left out.
func (s *Saves) SaveAnyway(ctx context.Context, site *Site, typed string) error {
	address, err := weburl.Typed(typed)
	if err != nil {
		return err
	}
	address, _ = weburl.Split(address)
	var request jobs.Request
	if !site.atWork() && site.Mode == catalog.Saving {
		request.Only = crawler.IntentAsked
	}
	return s.restart(ctx, site.ID, request, func() error { return s.Catalog.Ask(ctx, &site.Site, address) })
}

// Await returns when a site has no crawl, or after a while.
func (s *Saves) Await(ctx context.Context, id string, patience time.Duration) {
	select {
	case <-s.Crawls.Ended(id):
	case <-ctx.Done():
	case <-time.After(patience):
	}
}

func pausedForSize(why *reason.Reason) bool {
	return why != nil && (why.Code == reason.SizeReached || why.Code == reason.PagesReached)
}
