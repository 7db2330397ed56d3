// Package jobs runs the library's long work: crawls, which are durable, and tasks such as exports, which are not.
package jobs

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/notify"
	"sitekeep/backend/internal/secrets"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

// Two at once keep a slow site from holding up the queue, without starving each other of the browser.
const crawlsAtOnce = 2

// Config is what a Runner works with.
type Config struct {
	Dir      string // the library's
	Catalog  *catalog.Catalog
	Blobs    *blob.Store
	Sessions *secrets.Store
	Crawl    func(context.Context, crawler.Job) error
	Browser  func() string
	Proxy    func() string
	// Finished is called, within the job, when a crawl has run to its end.
	Finished func(ctx context.Context, site string) error
	// Stopped is called, within the job, once its end is recorded, whatever that was.
	Stopped func(ctx context.Context)

	Changed   *notify.Signal // any progress or change of state
	Committed *notify.Signal // new content
}

// A Request says how to run a site's crawl this time.
type Request struct {
	TryHTTP  bool           // the person typed no scheme, so a site without https is tried again without it
	Only     crawler.Intent // see to these addresses, and leave the rest of the queue and the site's state as they are
	Retry    bool           // follow where the failures of a finished copy lead, and leave the site's state as it is
	Discover bool           // read the site's lists of its pages again, although its copy is finished
	Accept   bool           // apply an update although the site no longer resembles its copy
	Browser  string         // in place of the setting
	Proxy    string         // likewise
}

func (r Request) isAside() bool { return r.Only != "" || r.Retry }

// A Status is the live part of a site's job.
type Status struct {
	crawler.Progress
	Left    time.Duration // 0 until it can be told
	Aside   bool          // the job is not the site's save or update, and leaves its state as it was
	RetryAt time.Time     // set while it is paused and will resume by itself
}

// A Runner runs at most one crawl for each site.
type Runner struct {
	Config
	Patience Patience // may be changed before the first crawl

	slots                *semaphore.Weighted
	unrecorded, setbacks sync.Map // reasons, by site

	mu     sync.Mutex
	active map[string]*job
	closed bool
}

type job struct {
	site    string
	request Request
	before  catalog.Site
	stop    context.CancelCauseFunc
	ended   chan struct{}
	outage  outage

	mu     sync.Mutex
	status Status
	pace   estimate
}

// NewRunner returns an idle runner.
func NewRunner(config Config) *Runner {
	return &Runner{Config: config, Patience: usualPatience(), slots: semaphore.NewWeighted(crawlsAtOnce), active: map[string]*job{}}
}

// Start queues a site's crawl, unless it has one.
func (r *Runner) Start(ctx context.Context, site string, request Request) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return reason.Interrupted.With()
	}
	if r.active[site] != nil {
		return nil
	}
	before, err := r.Catalog.Site(ctx, site)
	if err == nil {
		_, err = r.Catalog.Transition(ctx, site, catalog.Enqueue, nil)
	}
	if err != nil {
		return err
	}
	j := &job{site: site, request: request, before: *before, ended: make(chan struct{}), status: Status{Aside: request.isAside()}}
	r.setbacks.Delete(site)
	ctx, j.stop = context.WithCancelCause(context.WithoutCancel(ctx))
	r.active[site] = j
	r.Changed.Notify()
	go func() {
		r.run(ctx, j)
		r.Stopped(context.WithoutCancel(ctx))
		j.stop(nil)
		r.mu.Lock()
		delete(r.active, site)
		r.mu.Unlock()
		close(j.ended)
		r.Changed.Notify()
	}()
	return nil
}

// Stop ends a site's crawl for a reason, waits until what it had finished is committed, and reports whether there was one.
func (r *Runner) Stop(site string, why reason.Code) bool {
	j := r.find(site)
	if j != nil {
		j.stop(why.With())
		<-j.ended
	}
	return j != nil
}

// Ended returns a channel that is closed when the site has no crawl.
func (r *Runner) Ended(site string) <-chan struct{} {
	if j := r.find(site); j != nil {
		return j.ended
	}
	none := make(chan struct{})
	close(none)
	return none
}

// Statuses returns the progress of each site that has a crawl.
func (r *Runner) Statuses() map[string]*Status {
	r.mu.Lock()
	defer r.mu.Unlock()
	statuses := map[string]*Status{}
	for site, j := range r.active {
		j.update(func(s *Status) { statuses[site] = new(*s) })
	}
	return statuses
}

// Busy reports whether any site has a crawl.
func (r *Runner) Busy() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.active) > 0
}

// Close interrupts every crawl, so that the next start of the app carries it on.
func (r *Runner) Close() {
	r.mu.Lock()
	r.closed = true
	var ending []*job
	for _, j := range r.active {
		j.stop(reason.Interrupted.With())
		ending = append(ending, j)
	}
	r.mu.Unlock()
	for _, j := range ending {
		<-j.ended
	}
}

func (r *Runner) find(site string) *job {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.active[site]
}
