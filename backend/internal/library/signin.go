package library

import (
	"cmp"
	"context"
	"net/url"
	"strings"

	"sitekeep/backend/internal/catalog"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// Credentials sign in without a window.
type Credentials struct {
	Cookies  string `json:"cookies,omitempty" doc:"The text of a Netscape cookies.txt"`
	Username string `json:"username,omitempty" doc:"For HTTP Basic"`
	Password string `json:"password,omitempty" doc:"For HTTP Basic; never written to disk"`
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
func (l *Library) sessionFor(id, address string, given Credentials) (session *crawler.Session, err error) {
	l.mu.Lock()
	session = l.signedIn[id]
	delete(l.signedIn, id)
	l.mu.Unlock()
	if given.Cookies != "" {
		if session, err = crawler.ParseCookies(given.Cookies); err != nil {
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

func (l *Library) keepSession(ctx context.Context, id string, session *crawler.Session) error {
	if session == nil {
		return nil
	}
	if err := l.sessions.Save(id, session); err != nil {
		return err
	}
	return l.Edit(ctx, id, func(s *catalog.Site) { s.SignedIn = true })
}

// SetCredentials gives a saved site a session.
func (l *Library) SetCredentials(ctx context.Context, site *Site, given Credentials) error {
	session, err := l.sessionFor(site.ID, site.StartURL, given)
	if err != nil {
		return err
	}
	return l.keepSession(ctx, site.ID, session)
}

// SignOut forgets a site's session.
func (l *Library) SignOut(ctx context.Context, id string) error {
	if err := l.sessions.Forget(id); err != nil {
		return err
	}
	return l.Edit(ctx, id, func(s *catalog.Site) { s.SignedIn = false })
}

// OpenSignIn shows a browser window at an address, in place of any that is open.
func (l *Library) OpenSignIn(typed, browser string) error {
	address, err := (&SaveRequest{Address: typed}).takeAddress()
	if err != nil {
		return err
	}
	l.CancelSignIn()
	window, err := l.Crawler.SignIn(l.life, cmp.Or(browser, l.Settings().Browser), address)
	if err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.signIn, l.signInAt = window, address
	return nil
}

// FinishSignIn closes the window and keeps its session: with the site, or until that site is saved.
func (l *Library) FinishSignIn(ctx context.Context) error {
	window, address := l.takeSignIn()
	if window == nil {
		return reason.SignInNotOpen.With()
	}
	session, err := window.Done()
	if err != nil {
		return err
	}
	id := catalog.SiteID(address)
	if _, err := l.Find(ctx, id); err == nil {
		return l.keepSession(ctx, id, session)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.signedIn[id] = session
	return nil
}

// CancelSignIn closes the window, if one is open.
func (l *Library) CancelSignIn() {
	if window, _ := l.takeSignIn(); window != nil {
		window.Cancel()
	}
}

func (l *Library) takeSignIn() (window *crawler.SignIn, address string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	window, l.signIn = l.signIn, nil
	return window, l.signInAt
}

// SiteID is the id of the site that a request saves.
func SiteID(request SaveRequest) (string, error) {
	address, err := request.takeAddress()
	return catalog.SiteID(address), err
}
