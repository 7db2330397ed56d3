package jobs

import (
	"time"

	"sitekeep/crawler"
)

// An estimate tells the time left from the pace of the last half minute or so.
type estimate struct{ older, newer sample }

type sample struct {
	at   time.Time
	done int
}

func (e *estimate) left(p crawler.Progress, now time.Time) time.Duration {
	latest := sample{now, p.Saved + p.Failed}
	switch {
	case e.newer.at.IsZero():
		e.older, e.newer = latest, latest
	case now.Sub(e.newer.at) > 30*time.Second && latest.done > e.newer.done:
		e.older, e.newer = e.newer, latest
	}
	done, took := latest.done-e.older.done, now.Sub(e.older.at)
	if done < 3 || took < time.Second {
		return 0
	}
	return took / time.Duration(done) * time.Duration(p.Queued)
}
