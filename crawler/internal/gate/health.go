package gate

import "time"

const (
	mostStrain = 3
	// A host is slow when it takes this long, and several times what it used to.
	slowReply = 2 * time.Second
	// Replies that were already on their way say nothing about the last easing.
	easingInterval = time.Second
	calmReplies    = 10
)

// health follows how a host copes. Each step of strain halves what is asked of it at once.
type health struct {
	strain   int
	easedAt  time.Time
	calm     int     // good replies in a row
	failures float64 // the share of recent requests that failed

	latency, bestLatency time.Duration
}

func (h *health) ease(m manners) manners {
	if h.strain == 0 {
		return m
	}
	m.pages, m.others, m.open = max(m.pages>>h.strain, 1), max(m.others>>h.strain, 1), max(m.open>>h.strain, 1)
	m.pageGap += time.Duration(min(h.strain, 2)) * min(max(m.pageGap, 25*time.Millisecond), 200*time.Millisecond)
	return m
}

// overloaded is for a host that says so.
func (h *health) overloaded(now time.Time) {
	h.calm = 0
	if now.Sub(h.easedAt) >= easingInterval {
		h.strain, h.easedAt = min(h.strain+1, mostStrain), now
	}
}

// failed eases off only when failures are frequent: one broken page says nothing of the host.
func (h *health) failed(now time.Time) {
	h.calm = 0
	if h.failures += (1 - h.failures) / 8; h.failures > 0.3 {
		h.overloaded(now)
	}
}

func (h *health) answered(now time.Time, latency time.Duration) {
	h.failures -= h.failures / 8
	if h.bestLatency == 0 {
		h.latency, h.bestLatency = latency, latency
	}
	h.latency += (latency - h.latency) / 8
	h.bestLatency = min(h.bestLatency, h.latency)
	if slow := max(slowReply, 3*h.bestLatency); h.latency > slow && latency > slow {
		h.overloaded(now)
	} else if h.calm++; h.calm >= calmReplies {
		h.strain, h.calm = max(h.strain-1, 0), 0
	}
}
