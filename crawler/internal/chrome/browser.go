// Package chrome finds, starts and supervises a Chromium-based browser, and speaks the DevTools protocol to it.
package chrome

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"

	"sitekeep/crawler/reason"
)

const startLimit = 45 * time.Second

// ErrGone is the error of every call once the browser has ended.
var ErrGone = errors.New("the browser has ended")

// Options say how to start a browser.
type Options struct {
	Path      string
	UserAgent string   // the browser's own by default
	Languages []string // what pages are told that the person reads
	// Proxy, as host:port, makes the browser visible and is its only way to the network.
	// Without one it is headless and can reach nothing.
	Proxy string
}

// A Listener is told a session's events in order. It must not wait for the browser.
type Listener func(method string, params json.RawMessage)

// A Browser is one running browser with a profile of its own.
type Browser struct {
	process *process
	client  *cdp.Client
	alive   context.Context
	closing sync.Once

	mu        sync.Mutex
	listeners map[string]Listener
}

// Launch starts a browser and waits until it answers. Its errors are ctx's or reasons.
// If the one that Find picks won't start, the others that are installed are tried.
func Launch(ctx context.Context, options Options) (*Browser, error) {
	paths := installed()
	if len(paths) == 0 || paths[0] != options.Path {
		paths = []string{options.Path}
	}
	return launchFirst(ctx, options, paths)
}

func launchFirst(ctx context.Context, options Options, paths []string) (*Browser, error) {
	var first error
	for _, options.Path = range paths {
		browser, err := launch(ctx, options)
		if err == nil || ctx.Err() != nil {
			return browser, err
		}
		first = cmp.Or(first, err)
	}
	return nil, first
}

func launch(ctx context.Context, options Options) (*Browser, error) {
	process, err := start(options)
	if err != nil {
		return nil, reason.BrowserNotStarted.Wrap(err, "path", options.Path)
	}
	alive, end := context.WithCancel(context.WithoutCancel(ctx))
	b := &Browser{process: process, client: cdp.New().Start(process.pipe), alive: alive, listeners: map[string]Listener{}}
	go func() {
		b.dispatch()
		end()
		b.Close()
	}()

	starting, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	if err := b.Root().Call(starting, proto.BrowserGetVersion{}, nil); err != nil {
		b.Close()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, process.explain(err, options.Path)
	}
	return b, nil
}

func (b *Browser) dispatch() {
	for event := range b.client.Event() {
		b.mu.Lock()
		listener := b.listeners[event.SessionID]
		b.mu.Unlock()
		if listener != nil {
			listener(event.Method, event.Params)
		}
	}
}

// Gone is closed once the browser has ended, for whatever reason.
func (b *Browser) Gone() <-chan struct{} { return b.alive.Done() }

// Alive reports whether the browser still runs.
func (b *Browser) Alive() bool { return b.alive.Err() == nil }

// PID is the id of the browser's first process.
func (b *Browser) PID() int { return b.process.command.Process.Pid }

// Close ends all of the browser's processes and removes its profile.
func (b *Browser) Close() {
	b.closing.Do(b.process.stop)
	<-b.alive.Done()
}

// A Session addresses the browser itself, or one of its tabs, frames or workers.
type Session struct {
	browser *Browser
	id      string
}

// Root is the session of the browser itself.
func (b *Browser) Root() Session { return Session{browser: b} }

// Session is the session with an id that the browser has announced.
func (b *Browser) Session(id string) Session { return Session{browser: b, id: id} }

// Call runs a DevTools method and decodes its answer into result, unless that is nil.
func (s Session) Call(ctx context.Context, request proto.Request, result any) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.browser.alive, cancel)()
	method := request.ProtoReq()
	answer, err := s.browser.client.Call(ctx, s.id, method, request)
	switch {
	case err != nil && (!s.browser.Alive() || errors.Is(err, ErrGone)):
		return ErrGone
	case err != nil:
		return fmt.Errorf("%s: %w", method, err)
	case result == nil:
		return nil
	}
	return json.Unmarshal(answer, result)
}

// Listen sets the session's one listener, or removes it if that is nil.
func (s Session) Listen(listener Listener) {
	s.browser.mu.Lock()
	defer s.browser.mu.Unlock()
	if listener == nil {
		delete(s.browser.listeners, s.id)
		return
	}
	s.browser.listeners[s.id] = listener
}
