package capture

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"sync"

	"github.com/go-rod/rod/lib/proto"

	"sitekeep/crawler/internal/chrome"
)

// Picture returns a JPEG of the top of a page, 640 by 400 pixels. The handler answers every request, and no script runs.
func (r *Renderer) Picture(ctx context.Context, address string, handler http.Handler) ([]byte, error) {
	picture, err := r.picture(ctx, address, handler)
	if err != nil {
		return nil, explain(ctx, err)
	}
	return picture, nil
}

func (r *Renderer) picture(ctx context.Context, address string, handler http.Handler) ([]byte, error) {
	browser, _, err := r.running(ctx)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, r.limits.page)
	defer cancel()
	profile, err := newProfile(ctx, browser)
	if err != nil {
		return nil, err
	}
	defer func() {
		closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), closeLimit)
		defer cancel()
		_ = browser.Root().Call(closing, proto.TargetDisposeBrowserContext{BrowserContextID: profile}, nil)
	}()
	_, session, err := createTarget(ctx, browser, proto.TargetCreateTarget{URL: "about:blank", BrowserContextID: profile})
	if err != nil {
		return nil, err
	}
	defer session.Listen(nil)
	if err := load(ctx, session, address, handler); err != nil {
		return nil, err
	}
	var shot proto.PageCaptureScreenshotResult
	err = session.Call(ctx, proto.PageCaptureScreenshot{
		Format: proto.PageCaptureScreenshotFormatJpeg, Quality: new(80),
		Clip: &proto.PageViewport{Width: chrome.Width, Height: chrome.Height, Scale: 0.5},
	}, &shot)
	return shot.Data, err
}

// load shows an address in a tab that paints, with scripts off.
func load(ctx context.Context, session chrome.Session, address string, handler http.Handler) error {
	loaded := make(chan struct{})
	finish := sync.OnceFunc(func() { close(loaded) })
	asked := false
	session.Listen(func(method string, params json.RawMessage) {
		request := &paused{session: session}
		switch {
		case method == "Fetch.requestPaused" && json.Unmarshal(params, request) == nil:
			asked = true
			go serve(ctx, request, handler)
		case method == "Page.loadEventFired" && asked:
			finish()
		}
	})
	err := errors.Join(
		session.Call(ctx, proto.FetchEnable{}, nil),
		session.Call(ctx, proto.PageEnable{}, nil),
		session.Call(ctx, proto.EmulationSetScriptExecutionDisabled{Value: true}, nil),
		setViewport(ctx, session, chrome.Width),
	)
	if err == nil {
		err = navigate(ctx, session, address)
	}
	if err != nil {
		return err
	}
	select {
	case <-loaded:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func serve(ctx context.Context, p *paused, handler http.Handler) {
	request, err := http.NewRequestWithContext(ctx, p.Request.Method, p.Request.URL, bytes.NewReader(p.body()))
	if err != nil || p.ResourceType == "Media" {
		p.fail(ctx)
		return
	}
	request.Header, request.RequestURI = p.header(), request.URL.RequestURI()
	reply := httptest.NewRecorder()
	handler.ServeHTTP(reply, request)
	p.fulfil(ctx, reply.Code, reply.Header(), reply.Body.Bytes())
}
