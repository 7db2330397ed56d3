package capture

import (
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/go-rod/rod/lib/proto"

	"sitekeep/crawler/internal/chrome"
	"sitekeep/crawler/reason"
)

// These bound memory. A tab's process grows with every page that it shows, and keeps the size of its largest.
const (
	pagesPerTab   = 60
	largestKept   = 500 << 10 // bytes of markup; a tab that has shown more is replaced
	markupPerSlot = 400 << 10 // a larger page takes the place of several
)

var errClosed = errors.New("the renderer is closed")

// Config says which browser to run, and how.
type Config struct {
	Browser   string // its path, from chrome.Find
	UserAgent string // the browser's own by default
	Languages []string
	Tabs      int // pages at once; 4 by default
}

// A Renderer owns one browser, which it starts at first use and restarts when it dies.
// Its pages share cookies and cached files, so it serves one run of one site.
type Renderer struct {
	config  Config
	limits  limits
	slots   *semaphore.Weighted
	alone   sync.RWMutex // held alone by a page that was open when the browser died
	stalled stalls
	notes   notes
	now     func() time.Time

	mu      sync.Mutex
	browser *chrome.Browser
	profile proto.BrowserBrowserContextID // the browser context that tabs share; it lives in memory only
	idle    []*tab
	closed  bool

	idleTimer *time.Timer
}

// New makes a Renderer.
func New(config Config) *Renderer {
	if config.Tabs <= 0 {
		config.Tabs = 4
	}
	return &Renderer{config: config, limits: defaultLimits(), now: time.Now, slots: semaphore.NewWeighted(int64(config.Tabs))}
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
	slots := int64(min(1+len(page.Body)/markupPerSlot, r.config.Tabs))
	if page.Alone {
		slots = int64(r.config.Tabs)
	}
	if err := r.slots.Acquire(ctx, slots); err != nil {
		return nil, err
	}
	defer r.closeWhenIdle()
	defer r.slots.Release(slots)
	if slots > 2 {
		r.closeIdle(ctx)
	}
	result, err := r.attemptAwake(ctx, page, r.alone.RLocker())
	if errors.Is(err, chrome.ErrGone) && ctx.Err() == nil {
		// Any open page may have killed it. One at a time, only that page fails again.
		result, err = r.attemptAwake(ctx, page, &r.alone)
	}
	if err != nil {
		return nil, explain(ctx, err)
	}
	return result, nil
}

// attemptAwake starts again if the computer slept meanwhile, since every deadline and connection of the page is then void.
func (r *Renderer) attemptAwake(ctx context.Context, page Page, lock sync.Locker) (*Result, error) {
	for sleeps := 0; ; sleeps++ {
		watch := watchForSleep(r.now)
		result, err := r.attempt(ctx, page, lock)
		if !watch.stop() || sleeps == mostSleeps || ctx.Err() != nil {
			return result, err
		}
		r.stalled.forget()
	}
}

func (r *Renderer) attempt(ctx context.Context, page Page, lock sync.Locker) (*Result, error) {
	lock.Lock()
	defer lock.Unlock()
	t, err := r.takeTab(ctx)
	if err != nil {
		return nil, err
	}
	limits, stalled := r.limits, &r.stalled
	if page.Alone {
		limits, stalled = limits.doubled(), &stalls{}
	}
	result, err := t.render(ctx, newVisit(ctx, page, limits, stalled, &r.notes))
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
func (r *Renderer) running(ctx context.Context) (browser *chrome.Browser, profile proto.BrowserBrowserContextID, err error) {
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
	if browser, err = chrome.Launch(ctx, chrome.Options{Path: r.config.Browser, UserAgent: r.config.UserAgent, Languages: r.config.Languages}); err != nil {
		return nil, "", err
	}
	if profile, err = newProfile(ctx, browser); err != nil {
		browser.Close()
		return nil, "", err
	}
	r.browser, r.profile = browser, profile
	return browser, profile, nil
}

func newProfile(ctx context.Context, browser *chrome.Browser) (proto.BrowserBrowserContextID, error) {
	ctx, cancel := context.WithTimeout(ctx, openLimit)
	defer cancel()
	var made proto.TargetCreateBrowserContextResult
	if err := browser.Root().Call(ctx, proto.TargetCreateBrowserContext{}, &made); err != nil {
		return "", err
	}
	return made.BrowserContextID, browser.Root().Call(ctx, proto.BrowserSetDownloadBehavior{
		Behavior: proto.BrowserSetDownloadBehaviorBehaviorDeny, BrowserContextID: made.BrowserContextID,
	}, nil)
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
