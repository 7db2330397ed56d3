package gate

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"sitekeep/crawler/reason"
)

// linger is how long a resource keeps loading for nobody. What a closed tab had asked for is often wanted next.
const linger = 2 * time.Second

// A cache makes each GET once, however many ask and whenever: failures are remembered too.
type cache struct {
	life  context.Context //nolint:containedctx // a flight outlives whoever began it
	spool *spool

	mu      sync.Mutex
	flights map[string]*flight
}

// An outcome is how a hop ended, and for which requests that holds.
type outcome struct {
	reply  *Response
	err    error
	varies map[string]string // request headers that must be the same
	limits string            // the limits that must be the same, if it ended at one
	asker  *string           // the script's marks that must be the same, if the reply may depend on them
	spent  int               // with neither reply nor err: the tries that an abandoned flight used up
}

// file is the body, if it is on disk.
func (o *outcome) file() *bodyFile {
	if o.reply == nil {
		return nil
	}
	return o.reply.spill
}

// failed reports an outcome that another try might better.
func (o *outcome) failed() bool {
	if o.reply == nil {
		return o.limits == "" && !IsEndless(o.err)
	}
	return o.reply.Status >= 400 && o.reply.Status != http.StatusNotFound && o.reply.Status != http.StatusGone
}

// A flight is a request under way for all who wait on it. singleflight has no way to end one that all have left.
type flight struct {
	done     chan struct{}
	outcome  outcome
	shared   bool // the outcome holds for others too
	ended    bool
	cancel   context.CancelFunc
	waiters  int
	deserted *time.Timer
}

// A tally counts tries. A nil one counts nothing.
type tally struct{ n atomic.Int32 }

func (t *tally) add() {
	if t != nil {
		t.n.Add(1)
	}
}

func (t *tally) count() int {
	if t == nil {
		return 0
	}
	return int(t.n.Load())
}

func newCache(life context.Context, folder string) *cache {
	return &cache{life: life, spool: newSpool(folder, spoolBytes, spoolEntries), flights: map[string]*flight{}}
}

func (c *cache) close() { c.spool.close() }

func (c *cache) fetch(ctx context.Context, h *hop, send func(context.Context, *hop) (*Response, error)) (*Response, error) {
	if h.Method != http.MethodGet || h.header.Get("Range") != "" {
		return send(ctx, h)
	}
	for ctx.Err() == nil {
		f, began := c.join(h, send)
		select {
		case <-f.done:
		case <-ctx.Done():
			c.leave(f, h)
			return nil, ctx.Err()
		}
		if began || f.shared && !h.Fresh && f.outcome.fits(h) {
			defer c.leave(f, h)
			return f.outcome.replyTo(h)
		}
		c.leave(f, h)
	}
	return nil, ctx.Err()
}

// join returns the flight for a hop's address, beginning one if there is none.
func (c *cache) join(h *hop, send func(context.Context, *hop) (*Response, error)) (f *flight, began bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	key := h.target.address
	if f = c.flights[key]; f != nil {
		if f.waiters++; f.deserted != nil {
			f.deserted.Stop()
		}
		return f, false
	}
	ctx, cancel := context.WithCancel(c.life)
	f = &flight{done: make(chan struct{}), cancel: cancel, waiters: 1}
	c.flights[key] = f
	go func() {
		defer cancel()
		result, shared := c.recallOrSend(ctx, h, send)
		c.mu.Lock()
		defer c.mu.Unlock()
		f.outcome, f.shared, f.ended = result, shared, true
		if f.waiters == 0 {
			result.file().release()
		}
		delete(c.flights, key)
		close(f.done)
	}()
	return f, true
}

func (c *cache) leave(f *flight, h *hop) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch f.waiters--; {
	case f.waiters > 0:
	case f.ended:
		f.outcome.file().release()
	case h.Purpose == Resource:
		f.deserted = time.AfterFunc(linger, f.cancel)
	default:
		f.cancel()
	}
}

func (c *cache) recallOrSend(ctx context.Context, h *hop, send func(context.Context, *hop) (*Response, error)) (o outcome, shared bool) {
	key := h.target.address
	if h.Fresh {
		c.spool.remove(key)
	}
	known, _ := c.spool.get(key, func(o *outcome) bool { return o.fits(h) })
	if known.reply != nil || known.err != nil {
		return known, true
	}
	h.spent = &tally{}
	h.spent.n.Store(int32(known.spent)) //nolint:gosec // a handful
	o.reply, o.err = send(ctx, h)
	if o.err != nil && ctx.Err() != nil {
		if h.spent.count() > known.spent {
			c.spool.put(key, outcome{spent: h.spent.count()})
		}
		return o, false
	}
	if shared = o.noteConditions(h); shared && !h.NoCache {
		c.spool.put(key, o)
	}
	return o, shared
}

// noteConditions notes what the outcome depends on, and reports whether it may answer another request at all.
func (o *outcome) noteConditions(h *hop) bool {
	names := []string{"Authorization"}
	switch {
	case reason.TooLarge.Is(o.err):
		o.limits = h.limits()
	case o.err != nil:
		return IsEndless(o.err) || NoReply(o.err) && !reason.NetworkDown.Is(o.err) && !reason.HostResting.Is(o.err)
	case o.reply.Status == http.StatusPartialContent, o.reply.redirects() && o.reply.Header.Get("Set-Cookie") != "":
		return false
	case o.reply.Status == http.StatusNotModified:
		names = append(names, "If-None-Match", "If-Modified-Since")
	case o.reply.redirects():
		names = append(names, "Cookie")
	case o.reply.Status == http.StatusUnauthorized, o.reply.Status == http.StatusForbidden:
		names = append(names, "Cookie")
		if h.Purpose == Resource {
			names = append(names, "Referer")
		}
	}
	if o.reply != nil {
		if o.reply.mayDependOnAsker() {
			o.asker = new(h.scriptMarks())
		}
		for _, list := range o.reply.Header.Values("Vary") {
			names = append(names, strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' })...)
		}
	}
	o.varies = make(map[string]string, len(names))
	for _, name := range names {
		o.varies[name] = h.header.Get(name)
	}
	return !slices.Contains(names, "*")
}

// mayDependOnAsker reports a page or data that a browser would not use again without asking. Many servers
// answer a script at a page's address with JSON or a fragment, and don't say so in Vary.
func (r *Response) mayDependOnAsker() bool {
	kind := r.MediaType()
	isText := kind == "" || kind == "text/html" || kind == "text/plain" || strings.Contains(kind, "json") ||
		strings.Contains(kind, "javascript") || strings.HasSuffix(kind, "xml") && kind != "image/svg+xml"
	if !isText && !r.redirects() || r.Status == http.StatusNotFound || r.Status >= 500 {
		return false
	}
	control := strings.ToLower(strings.Join(r.Header.Values("Cache-Control"), ","))
	forbids := slices.ContainsFunc([]string{"no-store", "no-cache", "max-age=0"}, func(word string) bool { return strings.Contains(control, word) })
	return forbids || !strings.Contains(control, "max-age") && r.Header.Get("Last-Modified") == ""
}

func (h *hop) limits() string {
	return strconv.FormatInt(h.Limit, 10) + " " + strconv.FormatInt(h.PageLimit, 10)
}

func (o *outcome) fits(h *hop) bool {
	for name, value := range o.varies {
		if h.header.Get(name) != value {
			return false
		}
	}
	return (o.limits == "" || o.limits == h.limits()) && (o.asker == nil || *o.asker == h.scriptMarks())
}

// replyTo holds a shared outcome to one request's own limits.
func (o *outcome) replyTo(h *hop) (*Response, error) {
	if o.err != nil {
		return nil, o.err
	}
	if o.reply.Status/100 == 2 {
		if err := h.admit(o.reply, o.reply.Size()); err != nil {
			return nil, err
		}
	}
	reply := *o.reply
	reply.Header = reply.Header.Clone()
	if reply.Spilled() {
		reply.spill.retain()
		reply.free = sync.OnceFunc(reply.spill.release)
	}
	return &reply, nil
}
