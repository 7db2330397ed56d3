package library

import (
	"cmp"
	"context"
	"net/url"
	"strings"
	"sync"
	"time"

	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/secrets"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// SignIns gets sessions, from a window or from credentials, and keeps them with their sites.
type SignIns struct {
	*registry
	settings func() Settings
	crawler  *crawler.Crawler
	sessions *secrets.Store
	life     context.Context

	mu       sync.Mutex
	window   *crawler.SignIn
	windowAt string
	unsaved  map[string]*crawler.Session // by site id, until that site is saved
}

// Credentials sign in without a window.
type Credentials struct {
	Cookies  string `json:"cookies,omitempty" doc:"The text of a Netscape cookies.txt, or a browser extension's JSON"`
	Username string `json:"username,omitempty" doc:"For HTTP Basic"`
	Password string `json:"password,omitempty" doc:"For HTTP Basic; kept as cookies are"`
}

// takeAddress returns the address to start at, moving any name and password in it to the credentials.
func (r *SaveRequest) takeAddress() (string, error) {
	address, err := weburl.Typed(r.Address)
	if err != nil {
		return "", err
	}
	if parsed, err := url.Parse(address); err == nil && parsed.User != nil {
		r.Username = parsed.User.Username()
		r.Password, _ = parsed.User.Password()
	}
	address = weburl.WithoutCredentials(address)
	if !r.Options.KeepParams {
		address, _ = weburl.Clean(address)
	}
	address, _ = weburl.Split(address)
	return address, nil
}

// sessionFor returns the session that the credentials or a sign-in window gave, or nil.
func (s *SignIns) sessionFor(id, address string, given Credentials) (session *crawler.Session, err error) {
	s.mu.Lock()
	session = s.unsaved[id]
	delete(s.unsaved, id)
	s.mu.Unlock()
	if given.Cookies != "" {
		if session, err = cookiesFor(address, given.Cookies, time.Now()); err != nil {
			return nil, err
		}
	}
	if given.Username != "" || given.Password != "" {
		_, host, _ := strings.Cut(weburl.Origin(address), "://")
		session = cmp.Or(session, &crawler.Session{})
		session.Username, session.Password, session.Host = given.Username, given.Password, host
	}
	return session, nil
}

func (s *SignIns) keepSession(ctx context.Context, id string, session *crawler.Session) error {
	if session == nil {
		return nil
	}
	if err := s.sessions.Save(id, session); err != nil {
		return err
	}
	return s.Edit(ctx, id, func(site *catalog.Site) { site.SignedIn = true })
}

// SetCredentials gives a saved site a session.
func (s *SignIns) SetCredentials(ctx context.Context, site *Site, given Credentials) error {
	session, err := s.sessionFor(site.ID, site.StartURL, given)
	if err != nil {
		return err
	}
	return s.keepSession(ctx, site.ID, session)
}

// SignOut forgets a site's session.
func (s *SignIns) SignOut(ctx context.Context, id string) error {
	if err := s.sessions.Forget(id); err != nil {
		return err
	}
	return s.Edit(ctx, id, func(site *catalog.Site) { site.SignedIn = false })
}

// Open shows a browser window at an address, in place of any that is open.
func (s *SignIns) Open(typed, browser, proxy string) error {
	address, err := (&SaveRequest{Address: typed}).takeAddress()
	if err != nil {
		return err
	}
	s.Cancel()
	if err := crawler.CheckProxy(proxy); err != nil {
		return err
	}
	job := crawler.Job{Start: address, Browser: cmp.Or(browser, s.settings().Browser), Proxy: cmp.Or(proxy, s.settings().Proxy)}
	window, err := s.crawler.SignInJob(s.life, job)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.window, s.windowAt = window, address
	return nil
}

// Finish closes the window and keeps its session: with the site, or until that site is saved.
func (s *SignIns) Finish(ctx context.Context) error {
	window, address := s.takeWindow()
	if window == nil {
		return reason.SignInNotOpen.With()
	}
	session, err := window.Done()
	if err != nil {
		return err
	}
	return s.keepFor(ctx, catalog.SiteID(address), session)
}

func (s *SignIns) keepFor(ctx context.Context, id string, session *crawler.Session) error {
	if _, err := s.Find(ctx, id); err == nil {
		return s.keepSession(ctx, id, session)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unsaved[id] = session
	return nil
}

// Cancel closes the window, if one is open.
func (s *SignIns) Cancel() {
	if window, _ := s.takeWindow(); window != nil {
		window.Cancel()
	}
}

func (s *SignIns) takeWindow() (window *crawler.SignIn, address string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	window, s.window = s.window, nil
	return window, s.windowAt
}

// SiteID is the id of the site that a request saves.
func SiteID(request SaveRequest) (string, error) {
	address, err := request.takeAddress()
	return catalog.SiteID(address), err
}
