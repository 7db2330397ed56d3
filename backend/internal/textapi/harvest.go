package textapi

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"iter"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
	"sitekeep/search/extract"
)

const titleChars = 1000

// A harvest is a task's crawler.Store. It keeps each page only until it has its text.
type harvest struct {
	task *task

	mu       sync.Mutex
	contents map[string]*content
	states   map[string]state
	counts   [statesInAll]int
}

type content struct {
	bytes []byte
	holds int
}

// A state is the count that an address is in.
type state int

const (
	uncounted state = iota // a redirect, a twin, or a link out of scope or too deep
	queued
	succeeded
	failed
	skipped
	statesInAll
)

func newHarvest(t *task) *harvest {
	return &harvest{task: t, contents: map[string]*content{}, states: map[string]state{}}
}

func (*harvest) Known(context.Context) iter.Seq2[crawler.Address, error] {
	return func(func(crawler.Address, error) bool) {}
}

func (*harvest) Previous(context.Context, string) (*crawler.Capture, error) { return nil, nil }

func (h *harvest) Put(bytes []byte, _ string) (string, error) {
	sum := sha256.Sum256(bytes)
	hash := hex.EncodeToString(sum[:])
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.contents[hash] == nil {
		h.contents[hash] = &content{bytes: bytes}
	}
	h.contents[hash].holds++
	return hash, nil
}

func (h *harvest) Get(hash string) ([]byte, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if c := h.contents[hash]; c != nil {
		return c.bytes, nil
	}
	return nil, fs.ErrNotExist
}

func (h *harvest) take(hash string) []byte {
	c := h.contents[hash]
	if c == nil {
		return nil
	}
	if c.holds--; c.holds == 0 {
		delete(h.contents, hash)
	}
	return c.bytes
}

func (h *harvest) Commit(_ context.Context, changes []crawler.Change) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, change := range changes {
		for _, address := range change.Found {
			if _, known := h.states[address.Key]; !known {
				h.move(address, nil)
			}
		}
		var pages []page
		for i, address := range change.Visited {
			var capture *crawler.Capture
			if i == len(change.Visited)-1 {
				capture = change.Capture
			}
			if h.move(address, capture) {
				pages = append(pages, h.pageOf(address, capture))
			}
		}
		if err := h.task.add(pages, h.counts); err != nil {
			return err
		}
	}
	return nil
}

// move puts an address in its count, and reports whether it has just become a page of the result.
func (h *harvest) move(address crawler.Address, capture *crawler.Capture) bool {
	was, known := h.states[address.Key]
	if was == succeeded || was == failed {
		return false
	}
	if known {
		h.counts[was]--
	}
	now := h.stateOf(address, capture)
	h.states[address.Key] = now
	h.counts[now]++
	return now == succeeded || now == failed
}

func (h *harvest) stateOf(address crawler.Address, capture *crawler.Capture) state {
	switch {
	case address.Outcome == crawler.Queued:
		return queued
	case address.Outcome == crawler.Saved && capture != nil:
		return succeeded
	case address.SameAs != "", address.FoundVia == "start" && h.task.shutsOut(address.Reason):
	case address.Outcome == crawler.Failed:
		return failed
	case address.Outcome != crawler.Skipped:
	case !address.ObservedAt.IsZero(), address.Reason != nil && address.Reason.Code == reason.NotAPage && address.Depth <= h.task.options.MaxDepth:
		return skipped
	}
	return uncounted
}

func (h *harvest) pageOf(address crawler.Address, capture *crawler.Capture) page {
	p := page{URL: weburl.Blank(cmp.Or(address.FinalURL, address.URL)), Depth: address.Depth, Status: orNull(address.Status), Text: new("")}
	if capture == nil {
		p.Error = new(tell(address.Reason))
		if status, err := strconv.Atoi(address.Reason.Args["status"]); err == nil && address.Reason.Code == reason.TooLarge {
			p.Status = &status
		}
		return p
	}
	h.take(capture.OriginalHash)
	parsed := extract.Parse(h.take(capture.Hash), capture.URL)
	p.Title = orNull(firstChars(cmp.Or(capture.Title, parsed.Title), titleChars))
	p.Text = new(parsed.Text(extract.Mode(h.task.options.Mode)))
	p.Length = utf8.RuneCountInString(*p.Text)
	return p
}

// add takes pages and the counts that include them. Its error ends the crawl.
func (t *task) add(pages []page, counts [statesInAll]int) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.progress.Skipped, t.progress.Queued = counts[skipped], counts[queued]
	for _, p := range pages {
		if len(t.pages) == t.options.MaxPages {
			break
		}
		kept := min(p.Length, pageChars, totalChars-t.chars)
		p.Text, p.Truncated = new(firstChars(*p.Text, kept)), kept < p.Length
		t.pages, t.chars = append(t.pages, p), t.chars+kept
		if t.progress.Crawled++; p.Error == nil {
			t.progress.Success++
		} else {
			t.progress.Failed++
		}
	}
	if t.chars == totalChars && t.progress.Queued > 0 {
		return errEnoughText
	}
	return nil
}

// firstChars copies what it cuts, so that the rest can be freed.
func firstChars(text string, count int) string {
	for i := range text {
		if count--; count < 0 {
			return strings.Clone(text[:i])
		}
	}
	return text
}
