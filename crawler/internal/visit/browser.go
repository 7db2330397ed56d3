package visit

import (
	"context"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"

	"sitekeep/crawler/internal/capture"
	"sitekeep/crawler/internal/chrome"
	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/resources"
	"sitekeep/crawler/internal/stream"
)

// Browser says when and how pages go through the browser. By default they do when that can matter.
type Browser struct {
	Always, Never bool
	Path          string // by default one is looked for
	Tabs          int
}

// A browser is one run's use of Chromium, which is looked for only when a page needs it.
type browser struct {
	config  *Config
	loader  loader
	start   func() (*capture.Renderer, error)
	started *capture.Renderer
}

func newBrowser(config *Config, loader loader) *browser {
	b := &browser{config: config, loader: loader}
	b.start = sync.OnceValues(func() (*capture.Renderer, error) {
		path, err := chrome.Find(config.Browser.Path)
		if err == nil {
			b.started = capture.New(capture.Config{Browser: path, UserAgent: config.Gate.UserAgent(), Languages: config.Gate.Languages(), Tabs: config.Browser.Tabs})
		}
		return b.started, err
	})
	return b
}

func (b *browser) found() bool {
	_, err := b.start()
	return err == nil
}

func (b *browser) close() {
	if b.started != nil {
		_ = b.started.Close() // a leftover profile folder doesn't undo a crawl
	}
}

// An opening says why a document is opened. Its fields are as in capture.Page.
type opening struct{ alone, isStart, refusesConsent bool }

// open renders a document.
func (b *browser) open(ctx context.Context, document *resources.Document, reply *gate.Response, why opening) (*resources.Rendered, error) {
	renderer, err := b.start()
	if err != nil {
		return nil, err
	}
	ctx, halt := context.WithCancelCause(ctx)
	defer halt(nil)
	rendered := &resources.Rendered{Scripts: scriptsOf(document, b.config.Scope)}
	var requests atomic.Int64
	result, err := renderer.Render(ctx, capture.Page{
		URL: reply.URL, Header: reply.Header, Body: reply.Body, Encoding: document.Base.Encoding(),
		Cookies: b.config.Gate.Cookies(reply.URL), Alone: why.alone, IsStart: why.isStart, RefusesConsent: why.refusesConsent,
		Fetch: func(ctx context.Context, request gate.Request) (*gate.Response, error) {
			turn := requests.Add(1)
			answer, err := b.loader.load(ctx, request)
			// A stream is saved by itself, later. A player that is told there is none fetches no segments meanwhile.
			if err == nil && answer.Status == http.StatusOK && stream.IsManifest(answer.Body) {
				rendered.NoteManifest(request.URL, turn)
				return &gate.Response{URL: answer.URL, Status: http.StatusNotFound, Header: answer.Header}, nil
			}
			if resources.IsHalt(err) {
				halt(err)
			} else if ctx.Err() == nil {
				rendered.Note(request, answer, err)
			}
			return answer, err
		},
	})
	if cause := context.Cause(ctx); resources.IsHalt(cause) {
		return nil, cause
	}
	if err != nil {
		return nil, err
	}
	// A page that sends its reader round to itself needs them all.
	if !why.isStart && !why.refusesConsent && result.RedirectTo != reply.URL {
		result.Cookies = slices.DeleteFunc(result.Cookies, func(c *http.Cookie) bool { return isPreference(c.Name, c.Value, reply.URL) })
	}
	b.config.Gate.SetCookies(reply.URL, result.Cookies)
	rendered.Result = *result
	return rendered, nil
}
