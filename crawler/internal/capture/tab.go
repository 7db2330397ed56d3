package capture

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"sitekeep/crawler/internal/chrome"
	"sitekeep/crawler/reason"
)

// A tab shows one page after another, in the background, where nothing is painted.
type tab struct {
	browser *chrome.Browser
	target  string // also the id of its top frame
	session chrome.Session
	pages   int
	last    string // the address that it shows, without a fragment

	visit   atomic.Pointer[visit]
	frames  sync.Map // ids of the sessions of frames in other processes
	crashed context.Context
	crash   context.CancelFunc
}

func openTab(ctx context.Context, browser *chrome.Browser, profile string) (*tab, error) {
	t := &tab{browser: browser}
	t.crashed, t.crash = context.WithCancel(context.WithoutCancel(ctx))
	opening, cancel := context.WithTimeout(ctx, openLimit)
	defer cancel()
	// A hidden tab has no window to keep up, but not every browser offers one.
	params := chrome.Params{"url": "about:blank", "browserContextId": profile, "background": true, "hidden": true}
	var err error
	if t.target, t.session, err = createTarget(opening, browser, params); err != nil && t.target == "" {
		delete(params, "hidden")
		t.target, t.session, err = createTarget(opening, browser, params)
	}
	if err == nil {
		err = errors.Join(t.prepare(opening, t.session), setViewport(opening, t.session))
	}
	if err != nil {
		t.close(ctx)
		return nil, err
	}
	return t, nil
}

func createTarget(ctx context.Context, browser *chrome.Browser, params chrome.Params) (string, chrome.Session, error) {
	var answer struct{ TargetID, SessionID string }
	err := browser.Root().Call(ctx, "Target.createTarget", params, &answer)
	if err == nil {
		err = browser.Root().Call(ctx, "Target.attachToTarget", chrome.Params{"targetId": answer.TargetID, "flatten": true}, &answer)
	}
	return answer.TargetID, browser.Session(answer.SessionID), err
}

func setViewport(ctx context.Context, session chrome.Session) error {
	return session.Call(ctx, "Emulation.setDeviceMetricsOverride", chrome.Params{
		"width": chrome.Width, "height": chrome.Height, "screenWidth": chrome.Width, "screenHeight": chrome.Height,
		"deviceScaleFactor": 1, "mobile": false,
	}, nil)
}

// prepare puts the agent in a tab or frame, and intercepts its requests.
func (t *tab) prepare(ctx context.Context, session chrome.Session) error {
	source, err := agent()
	if err != nil {
		return err
	}
	session.Listen(func(method string, params json.RawMessage) { t.hear(session, method, params) })
	return errors.Join(
		session.Call(ctx, "Fetch.enable", nil, nil),
		session.Call(ctx, "Page.enable", nil, nil),
		session.Call(ctx, "Page.setBypassCSP", chrome.Params{"enabled": true}, nil),
		session.Call(ctx, "Page.addScriptToEvaluateOnNewDocument", chrome.Params{"source": source}, nil),
		session.Call(ctx, "Target.setAutoAttach", chrome.Params{"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true}, nil),
	)
}

func (t *tab) hear(session chrome.Session, method string, params json.RawMessage) {
	var event struct {
		SessionID  string
		TargetInfo struct{ Type string }
	}
	switch method {
	case "Fetch.requestPaused":
		request := &paused{session: session}
		if json.Unmarshal(params, request) != nil {
			return
		}
		if v := t.visit.Load(); v != nil {
			v.take(request, request.FrameID == t.target)
		} else {
			go request.fail(t.crashed)
		}
	case "Target.attachedToTarget":
		if json.Unmarshal(params, &event) == nil {
			t.frames.Store(event.SessionID, true)
			go t.adopt(t.browser.Session(event.SessionID), event.TargetInfo.Type == "iframe")
		}
	case "Target.detachedFromTarget":
		if json.Unmarshal(params, &event) == nil {
			t.frames.Delete(event.SessionID)
			t.browser.Session(event.SessionID).Listen(nil)
		}
	case "Page.javascriptDialogOpening":
		go func() {
			_ = session.Call(t.crashed, "Page.handleJavaScriptDialog", chrome.Params{"accept": false}, nil)
		}()
	case "Inspector.targetCrashed", "Inspector.detached":
		if session == t.session {
			t.crash()
		}
	}
}

// adopt lets a new frame or worker run. If that fails it has gone, and whatever it asks for meets a dead end.
func (t *tab) adopt(session chrome.Session, isFrame bool) {
	ctx, cancel := context.WithTimeout(t.crashed, openLimit)
	defer cancel()
	if isFrame {
		_ = t.prepare(ctx, session)
	}
	_ = session.Call(ctx, "Runtime.runIfWaitingForDebugger", nil, nil)
}

func (t *tab) close(ctx context.Context) {
	t.crash()
	if t.target == "" {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), closeLimit)
	defer cancel()
	if t.browser.Root().Call(ctx, "Target.closeTarget", chrome.Params{"targetId": t.target}, nil) != nil && ctx.Err() != nil {
		t.browser.Close()
	}
	t.session.Listen(nil)
	for id := range t.frames.Range {
		t.browser.Session(id.(string)).Listen(nil)
	}
}

func (t *tab) render(ctx context.Context, v *visit) (*Result, error) {
	defer v.end()
	ctx, cancel := context.WithTimeoutCause(ctx, v.limits.page, reason.BrowserStuck.With())
	defer cancel()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	defer context.AfterFunc(t.crashed, func() { fail(reason.BrowserCrashed.With()) })()
	go t.watchPulse(ctx, v.limits.stuck, fail)

	t.pages++
	account, err := t.show(ctx, v)
	switch {
	case err == nil:
		return v.result(account)
	case errors.Is(err, chrome.ErrGone):
		return nil, err
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	}
	return nil, err
}

func (t *tab) show(ctx context.Context, v *visit) (*report, error) {
	began := time.Now()
	address, _, _ := strings.Cut(v.page.URL, "#")
	if address == t.last { // it would only move to the fragment
		if err := navigate(ctx, t.session, "about:blank"); err != nil {
			return nil, err
		}
	}
	t.last = address
	t.visit.Store(v)
	defer t.visit.Store(nil)
	if err := navigate(ctx, t.session, v.page.URL); err != nil {
		return nil, err
	}
	var answer struct {
		Result struct {
			Value       *report
			Description string
		}
	}
	err := t.session.Call(ctx, "Runtime.evaluate", chrome.Params{
		"expression": captureCall(v.limits.steps - time.Since(began)), "awaitPromise": true, "returnByValue": true,
	}, &answer)
	if err == nil && answer.Result.Value == nil {
		cause, _, _ := strings.Cut(answer.Result.Description, "\n")
		err = errors.New(cause)
	}
	return answer.Result.Value, err
}

func navigate(ctx context.Context, session chrome.Session, address string) error {
	var answer struct{ ErrorText string }
	if err := session.Call(ctx, "Page.navigate", chrome.Params{"url": address}, &answer); err != nil {
		return err
	}
	if answer.ErrorText != "" {
		return errors.New(answer.ErrorText)
	}
	return nil
}

// watchPulse gives up on a page whose script holds the thread, well before the page's time is over.
func (t *tab) watchPulse(ctx context.Context, limit time.Duration, fail context.CancelCauseFunc) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(limit / 5):
		}
		asking, cancel := context.WithTimeout(ctx, limit)
		err := t.session.Call(asking, "Runtime.evaluate", chrome.Params{"expression": "0"}, nil)
		cancel()
		if errors.Is(err, context.DeadlineExceeded) {
			fail(reason.BrowserStuck.With())
		}
	}
}
