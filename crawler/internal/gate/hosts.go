package gate

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"sitekeep/crawler/reason"
)

// Hosts holds each host's limiter and pause, for all the jobs of a process.
type Hosts struct {
	mu      sync.Mutex
	byName  map[string]*host
	sweptAt time.Time
}

// NewHosts starts with no host paused.
func NewHosts() *Hosts { return &Hosts{byName: map[string]*host{}} }

const forgetAfter = time.Minute

func (h *Hosts) get(name string) *host {
	h.mu.Lock()
	defer h.mu.Unlock()
	now := time.Now()
	if now.Sub(h.sweptAt) > forgetAfter {
		h.sweptAt = now
		maps.DeleteFunc(h.byName, func(_ string, one *host) bool { return one.idle(now) })
	}
	one := h.byName[name]
	if one == nil {
		one = &host{pageStarts: newSpacer(), allStarts: newSpacer()}
		h.byName[name] = one
	}
	one.mu.Lock()
	defer one.mu.Unlock()
	one.usedAt = now
	return one
}

// A host hands out turns, first come first served within what each request's manners allow.
type host struct {
	mu                    sync.Mutex
	queue                 []*turn
	pages, others         int // open now
	pageStarts, allStarts spacer
	restUntil             time.Time
	restReason            *reason.Reason
	health                health
	alarm                 *time.Timer
	usedAt                time.Time
}

// A turn is one request's right to be open.
type turn struct {
	manners
	page, spaced bool
	longestRest  time.Duration // past this, the request is refused instead of kept waiting
	granted      chan error
}

func (h *host) idle(now time.Time) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.queue)+h.pages+h.others == 0 && now.Sub(h.usedAt) > forgetAfter &&
		now.After(h.restUntil) && h.pageStarts.wait(now) == 0
}

func (h *host) acquire(ctx context.Context, t *turn) error {
	t.granted = make(chan error, 1)
	h.change(func(time.Time) { h.queue = append(h.queue, t) })
	select {
	case err := <-t.granted:
		return err
	case <-ctx.Done():
	}
	h.change(func(time.Time) {
		if i := slices.Index(h.queue, t); i >= 0 {
			h.queue = slices.Delete(h.queue, i, i+1)
		} else if <-t.granted == nil {
			*h.count(t)--
		}
	})
	return ctx.Err()
}

// sent counts the gap from when the request really left, since connecting takes a while.
func (h *host) sent(t *turn) {
	if t.spaced {
		h.change(func(now time.Time) { h.pageStarts.restart(now, h.health.ease(t.manners).pageGap) })
	}
}

func (h *host) release(t *turn) {
	h.change(func(now time.Time) {
		*h.count(t)--
		h.usedAt = now
		h.allStarts.restart(now, t.restGap)
	})
}

// rest leaves the host alone until a time.
func (h *host) rest(until time.Time, why *reason.Reason) {
	h.change(func(time.Time) {
		if until.After(h.restUntil) {
			h.restUntil, h.restReason = until, why
		}
	})
}

// crowdedBy reports that requests are waiting for the place that t holds.
func (h *host) crowdedBy(t *turn) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.ContainsFunc(h.queue, func(next *turn) bool {
		m := h.health.ease(next.manners)
		return h.pages+h.others >= m.open || next.page == t.page && !h.hasRoom(next, m)
	})
}

func (h *host) count(t *turn) *int {
	if t.page {
		return &h.pages
	}
	return &h.others
}

func (h *host) hasRoom(t *turn, m manners) bool {
	if t.page {
		return h.pages < m.pages && h.pages+h.others < m.open
	}
	return h.others < m.others && h.pages+h.others < m.open
}

// change applies an edit, grants every turn that is then due, and sets the alarm for the next.
func (h *host) change(edit func(now time.Time)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	now := time.Now()
	edit(now)
	var soonest time.Duration
	h.queue = slices.DeleteFunc(h.queue, func(t *turn) bool {
		answered, wait := h.offer(t, now)
		if wait > 0 && (soonest == 0 || wait < soonest) {
			soonest = wait
		}
		return answered
	})
	switch {
	case soonest == 0:
	case h.alarm == nil:
		h.alarm = time.AfterFunc(soonest, func() { h.change(func(time.Time) {}) })
	default:
		h.alarm.Reset(soonest)
	}
}

func (h *host) offer(t *turn, now time.Time) (answered bool, wait time.Duration) {
	rest := h.restUntil.Sub(now)
	if rest > t.longestRest {
		t.granted <- h.restReason
		return true, 0
	}
	m := h.health.ease(t.manners)
	if !h.hasRoom(t, m) {
		return false, 0
	}
	wait = max(rest, h.allStarts.wait(now))
	if t.spaced {
		wait = max(wait, h.pageStarts.wait(now))
	}
	if wait > 0 {
		return false, wait
	}
	h.allStarts.restart(now, m.restGap)
	if t.spaced {
		h.pageStarts.restart(now, m.pageGap)
	}
	*h.count(t)++
	t.granted <- nil
	return true, 0
}

// A spacer keeps starts apart. Nothing is reserved ahead, so requests never bunch up after a pause.
type spacer struct{ limiter *rate.Limiter }

func newSpacer() spacer { return spacer{rate.NewLimiter(1, 1)} }

func (s spacer) wait(now time.Time) time.Duration {
	missing := 1 - s.limiter.TokensAt(now)
	return time.Duration(missing / float64(s.limiter.Limit()) * float64(time.Second))
}

// restart empties the bucket, so that the next start is a whole gap away.
func (s spacer) restart(now time.Time, gap time.Duration) {
	if gap > s.wait(now) {
		s.limiter.SetLimitAt(now, rate.Every(gap))
		s.limiter.SetBurstAt(now, 0)
		s.limiter.SetBurstAt(now, 1)
	}
}
