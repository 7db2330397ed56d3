package capture

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/reason"
)

func TestAPageThatSpinsOrCrashesCostsThatPageAlone(t *testing.T) {
	renderer := ownRenderer(t)
	s := &site{}
	nextPageWorks := func() {
		t.Helper()
		renderer.limits = defaultLimits()
		renderPage(t, renderer, s, s.page("/next", `<body><script>document.body.append("Still " + "here")</script>`)).has("Still here")
	}

	renderer.limits.stuck = time.Second
	if _, err := renderer.Render(t.Context(), s.page("/spin", "<script>for (;;);</script>")); !reason.BrowserStuck.Is(err) {
		t.Errorf("a spinning page gave %v", err)
	}
	nextPageWorks()

	crashing := s.page("/crash", `<img src="/now.png">`)
	victim := renderer.idle[len(renderer.idle)-1]
	crashing.Fetch = func(ctx context.Context, _ gate.Request) (*gate.Response, error) {
		return nil, errors.Join(victim.session.Call(ctx, proto.PageCrash{}, nil), errClosed)
	}
	if _, err := renderer.Render(t.Context(), crashing); !reason.BrowserCrashed.Is(err) {
		t.Errorf("a crashing page gave %v", err)
	}
	nextPageWorks()
}

func TestAPageThatWasOpenDuringSleepIsRenderedAgain(t *testing.T) {
	renderer := ownRenderer(t)
	var slept atomic.Int64
	renderer.now = func() time.Time { return time.Now().Add(time.Duration(slept.Load())) }
	s := &site{files: files{"/data": "Fresh bread"}}
	page := s.page("/", `<body><script>fetch("/data").then((r) => r.text()).then((text) => document.body.append(text))</script>`)
	page.Fetch = func(ctx context.Context, request gate.Request) (*gate.Response, error) {
		if request.URL == home+"/data" && slept.CompareAndSwap(0, int64(time.Hour)) {
			return nil, context.DeadlineExceeded
		}
		return s.fetch(ctx, request)
	}
	f := renderPage(t, renderer, s, page)
	f.has("Fresh bread")
	if len(f.Warnings) > 0 || f.OutOfTime {
		t.Errorf("warnings %v, out of time %v", f.Warnings, f.OutOfTime)
	}

	renderer.limits.steps = 300 * time.Millisecond
	s.files["/data"] = never
	if page.Alone = true; !renderPage(t, renderer, s, page).OutOfTime {
		t.Error("a page that was still loading is not out of time")
	}
}
