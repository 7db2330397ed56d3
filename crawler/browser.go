package crawler

import (
	"context"
	"net/http"

	"sitekeep/crawler/internal/capture"
	"sitekeep/crawler/internal/chrome"
	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/reason"
)

// FindBrowser returns the path of the browser to run: preferred, if that is not empty.
// Its error names what to install.
func FindBrowser(preferred string) (string, error) { return chrome.Find(preferred) }

// Picture returns a JPEG of the top of a page. The handler answers every request that the page makes.
func (c *Crawler) Picture(ctx context.Context, browser, address string, handler http.Handler) ([]byte, error) {
	path, err := chrome.Find(browser)
	if err != nil {
		return nil, err
	}
	renderer := capture.New(capture.Config{Browser: path, Tabs: 1})
	defer renderer.Close()
	return renderer.Picture(ctx, address, handler)
}

// A SignIn is a visible browser window in which a person signs in to a site.
type SignIn struct {
	window *capture.Window
	gate   *gate.Gate
}

// SignIn opens a window on an address. It stays open until Done or Cancel.
func (c *Crawler) SignIn(ctx context.Context, browser, address string) (*SignIn, error) {
	return c.SignInJob(ctx, Job{Start: address, Browser: browser})
}

// SignInJob is SignIn at a job's start, with its browser and proxy.
func (c *Crawler) SignInJob(ctx context.Context, job Job) (*SignIn, error) {
	path, err := chrome.Find(job.Browser)
	if err != nil {
		return nil, err
	}
	g := c.newGate(job, nil)
	window, err := capture.SignIn(ctx, path, job.Start, g.Dial)
	if err != nil {
		g.Close()
		return nil, err
	}
	return &SignIn{window, g}, nil
}

// Done closes the window and returns its session.
func (s *SignIn) Done() (*Session, error) {
	defer s.Cancel()
	cookies, err := s.window.Cookies(context.Background())
	if err != nil {
		return nil, reason.Of(err)
	}
	return sessionOf(cookies), nil
}

// Cancel closes the window and keeps nothing.
func (s *SignIn) Cancel() {
	_ = s.window.Close()
	s.gate.Close()
}

// Closed is closed once the window has gone, whoever closed it.
func (s *SignIn) Closed() <-chan struct{} { return s.window.Closed() }
