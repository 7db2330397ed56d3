package capture

import (
	"context"
	"errors"
	"testing"
	"time"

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
		return nil, errors.Join(victim.session.Call(ctx, "Page.crash", nil, nil), errClosed)
	}
	if _, err := renderer.Render(t.Context(), crashing); !reason.BrowserCrashed.Is(err) {
		t.Errorf("a crashing page gave %v", err)
	}
	nextPageWorks()
}
