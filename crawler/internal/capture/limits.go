package capture

import (
	"regexp"
	"sync"
	"time"
)

const (
	openLimit    = 30 * time.Second // to open a tab
	closeLimit   = 10 * time.Second // to close one; a browser that takes longer is restarted
	phoneWidth   = 390
	largestPage  = 32 << 20
	largestFile  = 32 << 20  // that is handed to the browser
	mostMadeSize = 128 << 20 // of one page's made files together
)

// limits bound the time that one page may take.
type limits struct {
	page  time.Duration // for everything
	steps time.Duration // for the steps that wait; the rest is kept for freezing
	stuck time.Duration // for one stretch of script

	patience int // multiplies the limit of each single step

	// How long a request is waited for while nothing else of the page arrives.
	picture, data, ownScript, otherScript time.Duration
}

func defaultLimits() limits {
	return limits{
		page: 30 * time.Second, steps: 24 * time.Second, stuck: 15 * time.Second, patience: 1,
		picture: 5 * time.Second, data: 8 * time.Second, ownScript: 18 * time.Second, otherScript: 8 * time.Second,
	}
}

// doubled gives a page's second try more time. A script that never yields is still given up as soon.
func (l limits) doubled() limits {
	l.page, l.steps, l.patience = 2*l.page, 2*l.steps, 2*l.patience
	return l
}

// stalls remembers requests that never ended, so that a counter which hangs on every page is waited for once.
type stalls struct {
	mu   sync.Mutex
	keys map[string]bool
}

func (s *stalls) has(key string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.keys[key]
}

func (s *stalls) forget() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.keys)
}

func (s *stalls) set(key string, stalled bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !stalled {
		delete(s.keys, key)
		return
	}
	if s.keys == nil || len(s.keys) > 1000 {
		s.keys = map[string]bool{}
	}
	s.keys[key] = true
}

// stamps are the times and random numbers that make each repeat of a request look new.
var stamps = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`0\.\d{6,}|\b1\d{9}(\d{3})?\b`) })
