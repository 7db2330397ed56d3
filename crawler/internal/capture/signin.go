package capture

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"os"
	"runtime"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"sitekeep/crawler/internal/chrome"
	"sitekeep/crawler/reason"
)

// A Window is a visible browser in which a person signs in. Its profile lives in memory only.
type Window struct {
	browser *chrome.Browser
	profile proto.BrowserBrowserContextID
	proxy   *proxy
}

// SignIn opens a window on an address. All of its traffic goes through dial.
func SignIn(ctx context.Context, browser, address string, dial Dial) (*Window, error) {
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "" {
		return nil, reason.SignInNoDisplay.With()
	}
	proxy, err := startProxy(ctx, dial)
	if err != nil {
		return nil, err
	}
	w := &Window{proxy: proxy}
	if w.browser, err = chrome.Launch(ctx, chrome.Options{Path: browser, Proxy: proxy.address}); err != nil {
		proxy.close()
		return nil, err
	}
	go func() {
		<-w.browser.Gone()
		proxy.close()
	}()
	if err := w.open(ctx, address); err != nil {
		w.browser.Close()
		return nil, explain(ctx, err)
	}
	return w, nil
}

func (w *Window) open(ctx context.Context, address string) (err error) {
	ctx, cancel := context.WithTimeout(ctx, openLimit)
	defer cancel()
	if w.profile, err = newProfile(ctx, w.browser); err != nil {
		return err
	}
	// Started without a window, the browser would not quit with its last one.
	tabs := map[proto.TargetTargetID]bool{}
	w.browser.Root().Listen(func(method string, params json.RawMessage) {
		var event struct {
			proto.TargetTargetCreated
			proto.TargetTargetDestroyed
		}
		switch {
		case json.Unmarshal(params, &event) != nil:
		case method == "Target.targetCreated" && event.TargetInfo.Type == "page":
			tabs[event.TargetInfo.TargetID] = true
		case method == "Target.targetDestroyed" && tabs[event.TargetID]:
			if delete(tabs, event.TargetID); len(tabs) == 0 {
				go w.browser.Close()
			}
		}
	})
	if err := w.browser.Root().Call(ctx, proto.TargetSetDiscoverTargets{Discover: true}, nil); err != nil {
		return err
	}
	return w.browser.Root().Call(ctx, proto.TargetCreateTarget{URL: address, BrowserContextID: w.profile, NewWindow: true}, nil)
}

// Cookies returns every cookie of the window. Domain starts with a dot unless the cookie is for that host alone.
func (w *Window) Cookies(ctx context.Context) ([]*http.Cookie, error) {
	var answer struct {
		Cookies []struct {
			Name, Value, Domain, Path string
			Expires                   float64
			HTTPOnly, Secure, Session bool
		}
	}
	err := w.browser.Root().Call(ctx, proto.StorageGetCookies{BrowserContextID: w.profile}, &answer)
	if errors.Is(err, chrome.ErrGone) {
		return nil, reason.SignInClosed.With()
	}
	if err != nil {
		return nil, explain(ctx, err)
	}
	var cookies []*http.Cookie
	for _, c := range answer.Cookies {
		cookie := &http.Cookie{Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path, HttpOnly: c.HTTPOnly, Secure: c.Secure}
		if !c.Session {
			cookie.Expires = time.Unix(int64(c.Expires), 0).UTC()
		}
		cookies = append(cookies, cookie)
	}
	return cookies, nil
}

// Close ends the browser and removes its profile.
func (w *Window) Close() error {
	w.browser.Close()
	w.proxy.close()
	return nil
}

// Closed is closed once the window has gone.
func (w *Window) Closed() <-chan struct{} { return w.browser.Gone() }
