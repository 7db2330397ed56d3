package capture

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"sitekeep/crawler/internal/chrome"
	"sitekeep/crawler/reason"
)

// A tab shows one page after another, in the background, where nothing is painted.
type tab struct {
	browser *chrome.Browser
	target  proto.TargetTargetID // also the id of its top frame
	session chrome.Session
	pages   int
	last    string // the address that it shows, without a fragment

	visit    atomic.Pointer[visit]
	narrowed atomic.Bool // whether a page left the window at a phone's width
	frames   sync.Map    // ids of the sessions of frames in other processes
	crashed  context.Context
	crash    context.CancelFunc
}

func openTab(ctx context.Context, browser *chrome.Browser, profile proto.BrowserBrowserContextID) (*tab, error) {
	t := &tab{browser: browser}
	t.crashed, t.crash = context.WithCancel(context.WithoutCancel(ctx))
	opening, cancel := context.WithTimeout(ctx, openLimit)
	defer cancel()
	// A hidden tab has no window to keep up, but not every browser offers one.
	target := proto.TargetCreateTarget{URL: "about:blank", BrowserContextID: profile, Background: true}
	var err error
	if t.target, t.session, err = createTarget(opening, browser, hiddenTarget{target, true}); err != nil && t.target == "" {
		t.target, t.session, err = createTarget(opening, browser, target)
	}
	if err == nil {
		err = errors.Join(t.prepare(opening, t.session), setViewport(opening, t.session, chrome.Width))
	}
	if err != nil {
		t.close(ctx)
		return nil, err
	}
	return t, nil
}

// hiddenTarget adds a parameter that is newer than rod's types.
type hiddenTarget struct {
	proto.TargetCreateTarget

	Hidden bool `json:"hidden"`
}

func createTarget(ctx context.Context, browser *chrome.Browser, request proto.Request) (proto.TargetTargetID, chrome.Session, error) {
	var created proto.TargetCreateTargetResult
	var attached proto.TargetAttachToTargetResult
	err := browser.Root().Call(ctx, request, &created)
	if err == nil {
		err = browser.Root().Call(ctx, proto.TargetAttachToTarget{TargetID: created.TargetID, Flatten: true}, &attached)
	}
	return created.TargetID, browser.Session(string(attached.SessionID)), err
}

func setViewport(ctx context.Context, session chrome.Session, width int) error {
	return session.Call(ctx, proto.EmulationSetDeviceMetricsOverride{
		Width: width, Height: chrome.Height, ScreenWidth: &width, ScreenHeight: new(chrome.Height), DeviceScaleFactor: 1,
	}, nil)
}

// prepare puts the agent in a tab or frame, and intercepts its requests. A sandboxed srcdoc frame already has its document.
func (t *tab) prepare(ctx context.Context, session chrome.Session) error {
	source, err := agent()
	if err != nil {
		return err
	}
	session.Listen(func(method string, params json.RawMessage) { t.hear(session, method, params) })
	return errors.Join(
		session.Call(ctx, proto.FetchEnable{}, nil),
		session.Call(ctx, proto.PageEnable{}, nil),
		session.Call(ctx, proto.PageSetBypassCSP{Enabled: true}, nil),
		session.Call(ctx, proto.PageAddScriptToEvaluateOnNewDocument{Source: source, RunImmediately: session != t.session}, nil),
		session.Call(ctx, proto.TargetSetAutoAttach{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: true}, nil),
	)
}

func (t *tab) hear(session chrome.Session, method string, params json.RawMessage) {
	switch method {
	case "Fetch.requestPaused":
		request := &paused{session: session}
		if json.Unmarshal(params, request) != nil {
			return
		}
		if v := t.visit.Load(); v != nil {
			v.take(request, string(request.FrameID) == string(t.target))
		} else {
			go request.fail(t.crashed)
		}
	case "Target.attachedToTarget":
		var event proto.TargetAttachedToTarget
		if json.Unmarshal(params, &event) == nil {
			t.frames.Store(string(event.SessionID), true)
			go t.adopt(t.browser.Session(string(event.SessionID)), event.TargetInfo.Type == "iframe")
		}
	case "Target.detachedFromTarget":
		var event proto.TargetDetachedFromTarget
		if json.Unmarshal(params, &event) == nil {
			t.frames.Delete(string(event.SessionID))
			t.browser.Session(string(event.SessionID)).Listen(nil)
		}
	case "Page.javascriptDialogOpening":
		go func() {
			_ = session.Call(t.crashed, proto.PageHandleJavaScriptDialog{}, nil)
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
	_ = session.Call(ctx, proto.RuntimeRunIfWaitingForDebugger{}, nil)
}

func (t *tab) close(ctx context.Context) {
	t.crash()
	if t.target == "" {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), closeLimit)
	defer cancel()
	if t.browser.Root().Call(ctx, proto.TargetCloseTarget{TargetID: t.target}, nil) != nil && ctx.Err() != nil {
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
	go t.watchForHang(ctx, v.limits.stuck, fail)

	t.pages++
	agentReport, err := t.show(ctx, v)
	switch {
	case err == nil:
		return v.result(agentReport)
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
	if t.narrowed.Swap(false) {
		if err := setViewport(ctx, t.session, chrome.Width); err != nil {
			return nil, err
		}
	}
	t.last = address
	v.resize = func(width int) error {
		t.narrowed.Store(width != chrome.Width)
		return setViewport(ctx, t.session, width)
	}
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
	err := t.session.Call(ctx, proto.RuntimeEvaluate{
		Expression: captureCall(v, v.limits.steps-time.Since(began)), AwaitPromise: true, ReturnByValue: true,
	}, &answer)
	if err == nil && answer.Result.Value == nil {
		cause, _, _ := strings.Cut(answer.Result.Description, "\n")
		err = errors.New(cause)
	}
	return answer.Result.Value, err
}

func navigate(ctx context.Context, session chrome.Session, address string) error {
	var answer proto.PageNavigateResult
	if err := session.Call(ctx, proto.PageNavigate{URL: address}, &answer); err != nil {
		return err
	}
	if answer.ErrorText != "" {
		return errors.New(answer.ErrorText)
	}
	return nil
}

// watchForHang gives up on a page whose script holds the thread, well before the page's time is over.
func (t *tab) watchForHang(ctx context.Context, limit time.Duration, fail context.CancelCauseFunc) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(limit / 5):
		}
		asking, cancel := context.WithTimeout(ctx, limit)
		err := t.session.Call(asking, proto.RuntimeEvaluate{Expression: "0"}, nil)
		cancel()
		if errors.Is(err, context.DeadlineExceeded) {
			fail(reason.BrowserStuck.With())
		}
	}
}
