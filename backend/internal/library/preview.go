package library

import (
	"cmp"
	"context"
	"slices"

	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/jobs"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// A Standing is what the library already has for an address.
type Standing struct {
	Site     string `json:"site,omitempty" doc:"The site that starts there"`
	Removed  bool   `json:"removed" doc:"That site was removed, and saving the address brings it back"`
	SignedIn bool   `json:"signedIn"`
	Plain    bool   `json:"plain,omitempty" doc:"Its https does not work, so http is used"`
}

// Preview looks at a typed address as a save of it would, telling more as it learns more.
func (l *Library) Preview(ctx context.Context, typed string, stands func(Standing), tell func(crawler.Preview)) error {
	request := SaveRequest{Address: typed}
	address, err := request.takeAddress()
	if err != nil {
		return err
	}
	job, standing := l.SignIns.jobAt(ctx, address)
	stands(standing)
	if request.Username != "" || request.Password != "" {
		job.Session = &crawler.Session{Username: request.Username, Password: request.Password} // the crawler takes them from the address
	}
	return jobs.Refusal(weburl.AtTyped(typed, func(tried string) error {
		if standing.Plain = weburl.Scheme(tried) != weburl.Scheme(address); standing.Plain {
			stands(standing)
		}
		job.Start = tried
		return l.Crawler.PreviewJob(ctx, job, tell)
	}), job.Session)
}

// jobAt has the options and the session with which an address would be saved.
func (s *SignIns) jobAt(ctx context.Context, address string) (job crawler.Job, standing Standing) {
	id := catalog.SiteID(address)
	if site, err := s.Catalog.Site(ctx, id); err == nil && (site.RemovedAt.IsZero() || isRestorable(site)) {
		standing.Site, standing.Removed = id, !site.RemovedAt.IsZero()
		job.Options = new(SaveRequest).optionsFor(site.Options)
		if site.SignedIn {
			job.Session = s.sessions.Load(id)
		}
	}
	job.Browser, job.Proxy = s.settings().Browser, s.settings().Proxy
	job.Options.Language = cmp.Or(job.Options.Language, s.settings().languages())
	s.mu.Lock()
	defer s.mu.Unlock()
	if session := s.unsaved[id]; session != nil {
		job.Session = session
	}
	standing.SignedIn = job.Session != nil
	return job, standing
}

// Try keeps credentials unless the site turns them away: at the typed address, or at every one of some pages that were closed.
// With no credentials, it tries the session that a sign-in window gave.
func (s *SignIns) Try(ctx context.Context, typed string, closed []string, given Credentials) error {
	address, err := (&SaveRequest{Address: typed}).takeAddress()
	if err != nil {
		return err
	}
	job, _ := s.jobAt(ctx, address)
	id := catalog.SiteID(address)
	session, err := s.sessionFor(id, address, given)
	if err != nil {
		return err
	}
	if session != nil {
		job.Session = session
	}
	closed = slices.DeleteFunc(closed, func(page string) bool { return weburl.Site(page) != weburl.Site(address) })
	if len(closed) == 0 {
		closed = []string{typed}
	}
	for _, page := range closed {
		if err = s.wallAt(ctx, job, page); err == nil {
			return s.keepFor(ctx, id, session)
		}
	}
	return err
}

// wallAt says why a job is not let in at an address. Any other failure is no fault of its session's.
func (s *SignIns) wallAt(ctx context.Context, job crawler.Job, typed string) error {
	ctx, seenEnough := context.WithCancel(ctx)
	defer seenEnough()
	err := weburl.AtTyped(typed, func(address string) error {
		job.Start = weburl.WithoutCredentials(address)
		return s.crawler.PreviewJob(ctx, job, func(crawler.Preview) { seenEnough() })
	})
	walls := []reason.Code{reason.SignInNeeded, reason.BehindSignIn, reason.Forbidden, reason.BotCheck}
	if !slices.ContainsFunc(walls, func(code reason.Code) bool { return code.Is(err) }) {
		return nil
	}
	return jobs.Refusal(err, job.Session)
}
