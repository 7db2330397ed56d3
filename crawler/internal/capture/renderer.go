package capture

import (
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/semaphore"

	"sitekeep/crawler/internal/chrome"
	"sitekeep/crawler/reason"
)

// These bound memory. A tab's process grows with every page that it shows, and keeps the size of its largest.
const (
	pagesPerTab   = 60
	largestKept   = 500 << 10 // bytes of markup; a tab that has shown more is replaced
	markupPerSeat = 400 << 10 // a larger page takes the place of several
)

var errClosed = errors.New("the renderer is closed")

// Config says which browser to run, and how.
type Config struct {
	Browser   string // its path, from chrome.Find
	UserAgent string // the browser's own by default
	Tabs      int    // pages at once; 4 by default
}

// A Renderer owns one browser, which it starts at first use and restarts when it dies.
// Its pages share cookies and cached files, so it serves one run of one site.
type Renderer struct {
	config  Config
	limits  limits
	seats   *semaphore.Weighted
	alone   sync.RWMutex // held alone by a page that was open when the browser died
	stalled stalls

	mu      sync.Mutex
	browser *chrome.Browser
	profile string // the browser context that tabs share; it lives in memory only
	idle    []*tab
	closed  bool
}

// New makes a Renderer.
func New(config Config) *Renderer {
	if config.Tabs <= 0 {
		config.Tabs = 4
	}
	return &Renderer{config: config, limits: defaultLimits(), seats: semaphore.NewWeighted(int64(config.Tabs))}
}

// Close ends the browser and removes its profile.
func (r *Renderer) Close() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.closed, r.idle = true, nil
	if r.browser != nil {
		r.browser.Close()
	}
	return nil
}

// Render freezes a page. Its error is ctx's or a reason; the caller then keeps what the server sent.
func (r *Renderer) Render(ctx context.Context, page Page) (*Result, error) {
	seats := int64(min(1+len(page.Body)/markupPerSeat, r.config.Tabs))
	if err := r.seats.Acquire(ctx, seats); err != nil {
		return nil, err
	}
	defer r.seats.Release(seats)
	if seats > 2 {
		r.closeIdle(ctx)
	}
	result, err := r.attempt(ctx, page, r.alone.RLocker())
	if errors.Is(err, chrome.ErrGone) && ctx.Err() == nil {
		// Any open page may have killed it. One at a time, only that page fails again.
		result, err = r.attempt(ctx, page, &r.alone)
	}
	if err != nil {
		return nil, explain(ctx, err)
	}
	return result, nil
}

func (r *Renderer) attempt(ctx context.Context, page Page, lock sync.Locker) (*Result, error) {
	lock.Lock()
	defer lock.Unlock()
	t, err := r.takeTab(ctx)
	if err != nil {
		return nil, err
	}
	result, err := t.render(ctx, newVisit(ctx, page, r.limits, &r.stalled))
	if err != nil || t.pages >= pagesPerTab || len(result.HTML) > largestKept {
		t.close(ctx)
		return result, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.idle = append(r.idle, t)
	return result, nil
}

func (r *Renderer) takeTab(ctx context.Context) (*tab, error) {
	browser, profile, err := r.running(ctx)
	if err != nil {
		return nil, err
	}
	for t := r.popIdle(); t != nil; t = r.popIdle() {
		if t.browser == browser && t.crashed.Err() == nil {
			return t, nil
		}
		t.close(ctx)
	}
	return openTab(ctx, browser, profile)
}

// closeIdle makes room for a very large page.
func (r *Renderer) closeIdle(ctx context.Context) {
	for t := r.popIdle(); t != nil; t = r.popIdle() {
		t.close(ctx)
	}
}

func (r *Renderer) popIdle() *tab {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.idle) == 0 {
		return nil
	}
	t := r.idle[len(r.idle)-1]
	r.idle = r.idle[:len(r.idle)-1]
	return t
}

// running returns the browser, and starts one if there is none.
func (r *Renderer) running(ctx context.Context) (browser *chrome.Browser, profile string, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return nil, "", errClosed
	}
	if r.browser != nil {
		if r.browser.Alive() {
			return r.browser, r.profile, nil
		}
		r.browser.Close()
	}
	if browser, err = chrome.Launch(ctx, chrome.Options{Path: r.config.Browser, UserAgent: r.config.UserAgent}); err != nil {
		return nil, "", err
	}
	if profile, err = newProfile(ctx, browser); err != nil {
		browser.Close()
		return nil, "", err
	}
	r.browser, r.profile = browser, profile
	return browser, profile, nil
}

func newProfile(ctx context.Context, browser *chrome.Browser) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, openLimit)
	defer cancel()
	var made struct{ BrowserContextID string }
	if err := browser.Root().Call(ctx, "Target.createBrowserContext", nil, &made); err != nil {
		return "", err
	}
	return made.BrowserContextID, browser.Root().Call(ctx, "Browser.setDownloadBehavior",
		chrome.Params{"behavior": "deny", "browserContextId": made.BrowserContextID}, nil)
}

func explain(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if why, ok := errors.AsType[*reason.Reason](err); ok {
		return why
	}
	if errors.Is(err, chrome.ErrGone) {
		return reason.BrowserCrashed.With()
	}
	return reason.BrowserRefused.Wrap(err)
}
