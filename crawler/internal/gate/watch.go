package gate

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"sitekeep/crawler/reason"
)

const (
	pagePatience     = 30 * time.Second
	resourcePatience = 20 * time.Second
	sitemapPatience  = 15 * time.Second
	// pollPatience is for a script's request that stays silent while others wait for its place.
	pollPatience = 5 * time.Second
	// A reply is moving while it brings this much within the patience; a mere drip is a stall.
	leastProgress = 2 << 10
	// A reply with no stated end is taken for a live one after this long, unless it comes so fast that its size limit will soon end it.
	mediaAllowance, otherAllowance = 10 * time.Second, 30 * time.Second
	briskRate                      = 64 << 10 // bytes a second
	// One with a stated length is given up if it is slower than this, and has longer than this to go.
	dripRate, longestDrip = 1 << 10, 5 * time.Minute
)

// watched is one open request. It ends the request if it stalls, and gives the turn back when closed.
type watched struct {
	ctx     context.Context //nolint:containedctx // it lives exactly as long as the request
	cancel  context.CancelCauseFunc
	explain func(error) error
	hop     *hop
	host    *host
	turn    *turn
	began   time.Time

	body     io.ReadCloser
	received atomic.Int64
	marked   int64        // received, when it last moved
	waited   atomic.Int64 // on the network since it last moved; time that the reader takes is not a stall
	reading  atomic.Bool
	drops    atomic.Int32 // reads since it last moved
	ended    bool

	mu    sync.Mutex
	timer *time.Timer
	// Times are counted in ticks, so that a sleep of the computer costs one.
	age, receiving time.Duration
	length         int64         // as stated, or negative
	allowance      time.Duration // for a body that may be endless
	closed         bool
}

const watchTick = time.Second

func watch(ctx context.Context, h *hop, host *host, turn *turn) *watched {
	w := &watched{hop: h, host: host, turn: turn, began: time.Now()}
	w.ctx, w.cancel = context.WithCancelCause(ctx)
	w.reading.Store(true)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.timer = time.AfterFunc(w.nextTick(), w.tick)
	return w
}

func (w *watched) nextTick() time.Duration {
	if w.hop.Timeout > 0 {
		return min(watchTick, w.hop.Timeout-w.age)
	}
	return watchTick
}

func (w *watched) tick() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.age += w.nextTick(); w.reading.Load() {
		w.waited.Add(int64(watchTick))
		if w.body != nil {
			w.receiving += watchTick
		}
	}
	if w.closed {
		return
	}
	if why := w.verdict(); why != nil {
		w.cancel(why)
		return
	}
	w.timer.Reset(w.nextTick())
}

// verdict says why the request should be given up now, if it should.
func (w *watched) verdict() error {
	waited, received := time.Duration(w.waited.Load()), w.received.Load()
	rate := float64(received) / max(w.receiving.Seconds(), 1)
	stalled, flowing := waited >= w.hop.patience(), waited < w.receiving/2 || w.drops.Load() > 3
	switch {
	case stalled && w.drops.Load() > 3,
		flowing && w.receiving >= otherAllowance && rate < dripRate && float64(w.length-received) > rate*longestDrip.Seconds():
		return reason.ReplyTooSlow.With("host", w.hop.target.url.Host)
	case flowing && w.allowance > 0 && w.receiving >= w.allowance && (w.allowance == mediaAllowance || rate < briskRate):
		return reason.LiveStream.With()
	case stalled, w.nextTick() <= 0, waited >= pollPatience && w.hop.mayBePoll() && w.host.crowdedBy(w.turn):
		return os.ErrDeadlineExceeded
	}
	return nil
}

// latency is the time since the request began, less any that the computer slept.
func (w *watched) latency() time.Duration {
	w.mu.Lock()
	defer w.mu.Unlock()
	return min(time.Since(w.began), w.age+watchTick)
}

func (w *watched) start(reply *http.Response) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.body, w.length, w.allowance = reply.Body, reply.ContentLength, allowanceFor(reply, w.hop.Purpose)
	w.waited.Store(0)
	w.reading.Store(false)
}

// allowanceFor is how long a reply that may be endless is listened to. It is zero if the reply shows that it has an end.
func allowanceFor(reply *http.Response, purpose Purpose) time.Duration {
	kind := mediaType(reply.Header.Get("Content-Type"))
	isMedia := strings.HasPrefix(kind, "audio/") || strings.HasPrefix(kind, "video/") || kind == "application/ogg"
	switch {
	case reply.ContentLength >= 0, purpose == Sitemap, reply.Header.Get("Etag") != "",
		strings.HasPrefix(reply.Header.Get("Content-Disposition"), "attachment"):
		return 0
	case isMedia:
		return mediaAllowance
	case purpose == File && strings.HasPrefix(kind, "application/"), reply.Header.Get("Last-Modified") != "":
		return 0
	}
	return otherAllowance
}

// declaresLive knows a webcam and a radio station by their headers.
func declaresLive(reply *http.Response) bool {
	kind := mediaType(reply.Header.Get("Content-Type"))
	return reply.ContentLength < 0 && (kind == "multipart/x-mixed-replace" || reply.Header.Get("Icy-Name")+reply.Header.Get("Icy-Br") != "")
}

func (w *watched) Read(p []byte) (int, error) {
	w.reading.Store(true)
	n, err := w.body.Read(p)
	w.reading.Store(false)
	if total := w.received.Add(int64(n)); total-w.marked >= leastProgress {
		w.marked = total
		w.waited.Store(0)
		w.drops.Store(0)
	} else if n > 0 {
		w.drops.Add(1)
	}
	if w.ended = errors.Is(err, io.EOF); err != nil && !w.ended {
		err = w.failure(err)
	}
	return n, err
}

func (w *watched) failure(err error) error {
	if cause := context.Cause(w.ctx); errors.Is(cause, os.ErrDeadlineExceeded) || IsEndless(cause) {
		return w.explain(cause)
	} else if cause != nil {
		if time.Duration(w.waited.Load()) >= pollPatience {
			w.hop.spent.add()
		}
		return w.ctx.Err()
	}
	return w.explain(err)
}

func (w *watched) Close() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.closed {
		return nil
	}
	w.closed = true
	w.timer.Stop()
	if w.body != nil {
		_ = w.body.Close()
	}
	w.cancel(nil)
	w.host.release(w.turn)
	return nil
}

// patience is how long a reply may stand still.
func (r *Request) patience() time.Duration {
	switch r.Purpose {
	case Resource:
		return resourcePatience
	case Sitemap:
		return sitemapPatience
	default:
		return pagePatience
	}
}
