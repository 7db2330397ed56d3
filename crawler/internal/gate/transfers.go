package gate

import (
	"io"
	"sync"
	"time"

	"sitekeep/crawler/internal/record"
)

const (
	// A download is worth showing from this size.
	leastShown   = 8 << 20
	betweenWords = 250 * time.Millisecond
)

// Transfers follows large downloads: the gate's own, and those that its callers put together from many requests.
type Transfers struct {
	tell func(*record.Transfer)

	mu     sync.Mutex
	open   map[string]*transfer
	toldAt time.Time
}

type transfer struct {
	done, total, first int64
	began              time.Time
}

// Tell names who hears of them, a few times a second, and nil when there are none. It is called before any begins.
func (t *Transfers) Tell(listener func(*record.Transfer)) { t.tell = listener }

// Report says how far a download is. Its total may be an estimate.
func (t *Transfers) Report(address string, done, total int64) {
	t.mu.Lock()
	defer t.mu.Unlock()
	one := t.open[address]
	if one == nil || done < one.done {
		one = &transfer{first: done, began: time.Now()}
		t.open[address] = one
	}
	if one.done, one.total = done, max(done, total); time.Since(t.toldAt) >= betweenWords {
		t.publish()
	}
}

// End takes a download off the list, finished or not.
func (t *Transfers) End(address string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.open[address] != nil {
		delete(t.open, address)
		t.publish()
	}
}

func (t *Transfers) publish() {
	if t.toldAt = time.Now(); t.tell == nil {
		return
	}
	if len(t.open) == 0 {
		t.tell(nil)
		return
	}
	all, rate := &record.Transfer{Files: len(t.open)}, 0.0
	for address, one := range t.open {
		all.Done, all.Total = all.Done+one.done, all.Total+one.total
		if largest := t.open[all.Largest]; largest == nil || one.total > largest.total || one.total == largest.total && address < all.Largest {
			all.Largest = address
		}
		if took := time.Since(one.began); took >= time.Second {
			rate += float64(one.done-one.first) / took.Seconds()
		}
	}
	if rate > 0 {
		all.Left = time.Duration(float64(all.Total-all.Done) / rate * float64(time.Second))
	}
	t.tell(all)
}

// following reports what is read from a body that starts at byte done of total.
func (t *Transfers) following(body io.Reader, address string, done, total int64) io.Reader {
	if total < leastShown {
		return body
	}
	return io.TeeReader(body, counter(func(n int) {
		done += int64(n)
		t.Report(address, done, total)
	}))
}

type counter func(n int)

func (c counter) Write(p []byte) (int, error) {
	c(len(p))
	return len(p), nil
}
