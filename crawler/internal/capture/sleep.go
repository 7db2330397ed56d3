package capture

import (
	"sync/atomic"
	"time"
)

const (
	leastSleep = 5 * time.Second // a shorter gap between two ticks is a busy machine
	mostSleeps = 3               // for one page
)

// A sleepWatch notices that the program stood still, as it does while the computer sleeps.
type sleepWatch struct {
	now   func() time.Time
	last  atomic.Int64
	slept atomic.Bool
	done  chan struct{}
}

func watchForSleep(now func() time.Time) *sleepWatch {
	w := &sleepWatch{now: now, done: make(chan struct{})}
	w.last.Store(now().UnixNano())
	go func() {
		ticker := time.NewTicker(time.Second)
		defer ticker.Stop()
		for {
			select {
			case <-w.done:
				return
			case <-ticker.C:
				w.tick()
			}
		}
	}()
	return w
}

// tick reads the wall clock, since on some systems the monotonic one stops during sleep.
func (w *sleepWatch) tick() {
	now := w.now().UnixNano()
	if time.Duration(now-w.last.Load()) > leastSleep {
		w.slept.Store(true)
	}
	w.last.Store(now)
}

// stop ends the watch, and says whether the computer slept during it.
func (w *sleepWatch) stop() bool {
	close(w.done)
	w.tick()
	return w.slept.Load()
}
