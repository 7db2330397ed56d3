package textapi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

const (
	taskTime = 10 * time.Minute
	keptFor  = 30 * time.Minute

	pageChars  = 100_000
	totalChars = 5_000_000
)

type options struct {
	MaxPages int    `json:"maxPages"`
	MaxDepth int    `json:"maxDepth"`
	Scope    string `json:"scope"`
	Mode     string `json:"mode"`
}

type summary struct {
	TaskID    string  `json:"taskId"`
	Status    string  `json:"status"`
	StartURL  string  `json:"startUrl"`
	Options   options `json:"options"`
	CreatedAt string  `json:"createdAt"`
	ExpiresAt string  `json:"expiresAt"`
}

type result struct {
	summary
	FinishedAt *string  `json:"finishedAt"`
	Error      *string  `json:"error"`
	Note       *string  `json:"note"`
	Progress   progress `json:"progress"`
	Truncated  bool     `json:"truncated"`
	TotalChars int      `json:"totalChars"`
	Total      int      `json:"total"`
	Offset     int      `json:"offset"`
	Limit      int      `json:"limit"`
	Pages      []page   `json:"pages"`
}

type progress struct {
	Crawled  int `json:"crawled"`
	Success  int `json:"success"`
	Failed   int `json:"failed"`
	Skipped  int `json:"skipped"`
	Queued   int `json:"queued"`
	MaxPages int `json:"maxPages"`
}

type page struct {
	URL       string  `json:"url"`
	Depth     int     `json:"depth"`
	Status    *int    `json:"status"`
	Title     *string `json:"title"`
	Length    int     `json:"length"`
	Truncated bool    `json:"truncated"`
	Text      *string `json:"text,omitempty"`
	Error     *string `json:"error"`
}

// A task is one crawl and its result.
type task struct {
	id, client, start string
	options           options
	createdAt         time.Time

	mu         sync.Mutex
	finishedAt time.Time
	failure    string
	note       string
	progress   progress
	pages      []page
	chars      int
	truncated  bool
}

var errEnoughText = errors.New("the task holds all the text that it may")

func newTask(client, start string, chosen options, now time.Time) *task {
	return &task{
		id: uuid.NewString(), client: client, start: start, options: chosen, createdAt: now,
		progress: progress{Queued: 1, MaxPages: chosen.MaxPages},
	}
}

func confine(allowHosts []string) crawler.Confinement {
	return crawler.Confinement{
		PublicOnly: true, AllowHosts: allowHosts, PagesOnly: true,
		PageBytes: 2 << 20, PageTimeout: 10 * time.Second, Redirects: 5, Tries: 1,
	}
}

func (t *task) run(ctx context.Context, c *crawler.Crawler, confinement crawler.Confinement) error {
	ctx, cancel := context.WithTimeout(ctx, taskTime)
	defer cancel()
	chosen := crawler.Options{
		Scope: crawler.Scope(t.options.Scope), MaxPages: t.options.MaxPages, MaxDepth: t.options.MaxDepth,
		Pace: crawler.PaceGentle, Render: crawler.RenderNever, NoSitemap: true,
	}
	if t.options.MaxDepth == 0 {
		chosen.Scope = crawler.ScopePage // to the crawler, a depth of 0 is no limit
	}
	return c.Run(ctx, crawler.Job{Start: t.start, Options: chosen, Store: newHarvest(t), Confinement: confinement})
}

// shutsOut reports a reason for which not even the start's robots.txt could be had.
func (t *task) shutsOut(why *reason.Reason) bool {
	return why != nil && slices.Contains([]reason.Code{
		reason.AddressRefused, reason.RobotsUnreadable, reason.HostNotFound, reason.NetworkDown,
		reason.ConnectionRefused, reason.BadCertificate, reason.NoHTTPS, reason.ProxyFailed,
	}, why.Code) && (why.Args["host"] == "" || weburl.Site("http://"+why.Args["host"]+"/") == weburl.Site(t.start))
}

// tell leaves out what a reason knows of the owner's own network.
func tell(why *reason.Reason) string {
	if why.Code == reason.ProxyFailed {
		return "The site could not be reached through the server's proxy."
	}
	return why.Error()
}

// conclude ends the task with its crawl's error, and returns about how many bytes it holds.
func (t *task) conclude(err error, now time.Time) (size int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.finishedAt = now
	switch why := reason.Of(err); {
	case err == nil:
	case errors.Is(err, errEnoughText):
		t.truncated, t.note = true, fmt.Sprintf("The task ended early, at its limit of %d characters.", totalChars)
	case errors.Is(err, context.DeadlineExceeded) && why.Code == reason.Unexpected:
		t.note = fmt.Sprintf("The task ended early, at its limit of %.0f minutes.", taskTime.Minutes())
	case len(t.pages) == 0 && t.shutsOut(why):
		t.failure, t.progress.Queued = tell(why), 0
	case why.Code == reason.Unexpected:
		if !errors.Is(err, context.Canceled) {
			slog.Error("a task of the text API failed", "error", err)
		}
		t.failure = "The crawl ended unexpectedly."
	default:
		t.note = tell(why)
	}
	for _, p := range t.pages {
		size += len(p.URL) + len(*p.Text) + len(*cmp.Or(p.Title, new("")))
	}
	return size
}

func (t *task) summary() summary {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.summaryLocked()
}

func (t *task) summaryLocked() summary {
	s := summary{
		TaskID: t.id, Status: "running", StartURL: t.start, Options: t.options,
		CreatedAt: stamp(t.createdAt), ExpiresAt: stamp(cmp.Or(t.finishedAt, t.createdAt).Add(keptFor)),
	}
	if t.failure != "" {
		s.Status = "failed"
	} else if !t.finishedAt.IsZero() {
		s.Status = "done"
	}
	return s
}

func (t *task) result(offset, limit int, includeText bool) result {
	t.mu.Lock()
	defer t.mu.Unlock()
	r := result{
		summary: t.summaryLocked(), Error: orNull(t.failure), Note: orNull(t.note), Progress: t.progress,
		Truncated: t.truncated, TotalChars: t.chars, Total: len(t.pages), Offset: offset, Limit: limit, Pages: []page{},
	}
	if !t.finishedAt.IsZero() {
		r.FinishedAt = new(stamp(t.finishedAt))
	}
	for _, p := range t.pages[min(offset, len(t.pages)):min(offset+limit, len(t.pages))] {
		if !includeText {
			p.Text = nil
		}
		r.Pages = append(r.Pages, p)
	}
	return r
}

func orNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
