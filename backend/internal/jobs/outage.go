package jobs

import (
	"errors"
	"sync/atomic"
	"time"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

// Patience is how a job waits for a network or a site to come back.
type Patience struct {
	First, Longest time.Duration // between tries
	ForSite        time.Duration // in all; a network is waited for without end
}

func usualPatience() Patience {
	return Patience{First: 2 * time.Second, Longest: 20 * time.Second, ForSite: 5 * time.Minute}
}

// AwaitsNetwork reports whether a pause ends by itself once the network is back.
func AwaitsNetwork(why *reason.Reason) bool { return why != nil && why.Code == reason.NetworkDown }

// An outage is what a job knows of its site's being away.
type outage struct {
	answered atomic.Bool // the site has given something in this attempt

	why   *reason.Reason // nil until the site has gone away
	since time.Time
	wait  time.Duration
}

// explain takes an attempt that failed with no word from the site for more of the same outage.
// Such an attempt gets no further than robots.txt, which would otherwise fail the job.
func (o *outage) explain(ending error) error {
	if _, paused := errors.AsType[*crawler.Paused](ending); ending == nil || paused || o.why == nil || o.answered.Load() {
		return ending
	}
	return &crawler.Paused{Reason: o.why}
}

// nextWait says whether a pause may end by itself, and when to try. A site that never answered this job is not waited for.
func (o *outage) nextWait(why *reason.Reason, patience Patience, now time.Time) (wait time.Duration, worthIt bool) {
	if o.answered.Swap(false) {
		o.since, o.wait = now, 0
	}
	switch {
	case AwaitsNetwork(why):
		if !o.since.IsZero() {
			o.since = now // the site is not to blame for this time
		}
	case why != nil && why.Code == reason.SiteAway && !o.since.IsZero() && now.Sub(o.since) < patience.ForSite:
		o.why = why
	default:
		return 0, false
	}
	o.wait = min(max(patience.First, 2*o.wait), patience.Longest)
	return o.wait, true
}
