package gate

import (
	"context"
	"errors"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

const (
	pagePatience     = 30 * time.Second
	resourcePatience = 20 * time.Second
	sitemapPatience  = 15 * time.Second
	// pollPatience is for a script's request that stays silent while others wait for its place.
	pollPatience = 5 * time.Second
	// A reply is moving while it brings this much within the patience; a mere drip is a stall.
	leastProgress = 2 << 10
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

	mu     sync.Mutex
	timer  *time.Timer
	closed bool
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
		return min(watchTick, w.hop.Timeout-time.Since(w.began))
	}
	return watchTick
}

func (w *watched) tick() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.reading.Load() {
		w.waited.Add(int64(watchTick))
	}
	waited := time.Duration(w.waited.Load())
	switch {
	case w.closed:
	case waited >= w.hop.patience(), w.nextTick() <= 0, waited >= pollPatience && w.hop.mayBePoll() && w.host.crowdedBy(w.turn):
		w.cancel(os.ErrDeadlineExceeded)
	default:
		w.timer.Reset(w.nextTick())
	}
}

func (w *watched) start(body io.ReadCloser) {
	w.body = body
	w.waited.Store(0)
	w.reading.Store(false)
}

func (w *watched) Read(p []byte) (int, error) {
	w.reading.Store(true)
	n, err := w.body.Read(p)
	w.reading.Store(false)
	if total := w.received.Add(int64(n)); total-w.marked >= leastProgress {
		w.marked = total
		w.waited.Store(0)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = w.failure(err)
	}
	return n, err
}

func (w *watched) failure(err error) error {
	if cause := context.Cause(w.ctx); errors.Is(cause, os.ErrDeadlineExceeded) {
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
