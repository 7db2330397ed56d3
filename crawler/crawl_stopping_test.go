package crawler_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"runtime"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

// tree is a site in which page n links to pages 2n+1 and 2n+2.
func tree(count int) map[string]string {
	routes := map[string]string{"/": "<p>Root" + linksTo("/p/0"), "/look.css": "p{}"}
	for n := range count {
		routes[fmt.Sprint("/p/", n)] = "<link rel=stylesheet href=/look.css>" + plainPage(n) +
			linksTo(fmt.Sprint("/p/", min(2*n+1, count-1)), fmt.Sprint("/p/", min(2*n+2, count-1)))
	}
	return routes
}

func TestEveryCommittedStateCanBeResumed(t *testing.T) {
	const count = 40
	s := serveSite(t, tree(count))
	s.store.afterChange = func() {
		for key, capture := range s.store.captures {
			var n int
			if _, err := fmt.Sscanf(key, s.key("/p/")+"%d", &n); err != nil {
				continue
			}
			if s.row(fmt.Sprint("/p/", min(2*n+2, count-1))).Key == "" || s.store.blobs[capture.Resources[0].Hash] == nil {
				t.Errorf("page %d is committed before its links or its style sheet", n)
			}
		}
	}
	s.crawl("/", crawler.Options{})
	if len(s.store.captures) != count+1 {
		t.Errorf("saved %d pages", len(s.store.captures))
	}
}

func TestAStoppedCrawlCarriesOnAndLeavesNothingRunning(t *testing.T) {
	const count = 120
	s := serveSite(t, tree(count))
	stall := make(chan struct{}, 1)
	s.fallback = func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/p/40" {
			stall <- struct{}{}
			<-r.Context().Done()
		}
		http.NotFound(w, r)
	}
	stalled := s.routes["/p/40"]
	delete(s.routes, "/p/40")
	before := runtime.NumGoroutine()

	ctx, cancel := context.WithCancel(t.Context())
	go func() { <-stall; cancel() }()
	if err := crawler.New(crawler.Config{}).Run(ctx, s.job("/", crawler.Options{})); !errors.Is(err, context.Canceled) {
		t.Fatalf("Run returned %v", err)
	}
	s.wantRow("/p/19", crawler.Saved, "")
	s.wantRow("/p/40", crawler.Queued, "")
	for deadline := time.Now().Add(20 * time.Second); runtime.NumGoroutine() > before; time.Sleep(10 * time.Millisecond) {
		if stacks := make([]byte, 1<<20); time.Now().After(deadline) {
			t.Fatalf("goroutines outlive the run:\n%s", stacks[:runtime.Stack(stacks, true)])
		}
	}

	s.set("/p/40", stalled)
	s.crawl("/", crawler.Options{})
	if len(s.store.captured) != count+1 || len(s.store.captures) != count+1 {
		t.Errorf("%d captures of %d pages, want %d", len(s.store.captured), len(s.store.captures), count+1)
	}
}

func TestAStoresErrorComesBackAsItIs(t *testing.T) {
	s := serveSite(t, tree(30))
	full := errors.New("disk full")
	s.store.beforeCommit = func([]crawler.Change) error {
		if len(s.store.captured) > 0 {
			return full
		}
		return nil
	}
	if err := s.run(s.job("/", crawler.Options{})); !errors.Is(err, full) {
		t.Fatalf("Run returned %v", err)
	}
	s.store.beforeCommit = nil
	s.crawl("/", crawler.Options{})
	if len(s.store.captures) != 31 {
		t.Errorf("saved %d pages", len(s.store.captures))
	}
}

func TestAStartThatFailsSaysWhy(t *testing.T) {
	for code, routes := range map[reason.Code]map[string]string{
		reason.Forbidden:        {"/": "! 403"},
		reason.PageNotFound:     {"/": "-> /moved"},
		reason.RobotsDisallowed: {"/": "<p>Hello", "/robots.txt": "User-agent: *\nDisallow: /"},
		reason.BehindSignIn:     {"/": "-> /login?next=/", "/login?next=/": "<input type=password>"},
	} {
		s := serveSite(t, routes)
		if err := s.run(s.job("/", crawler.Options{})); !code.Is(err) || len(s.store.captures) > 0 {
			t.Errorf("Run returned %v and saved %d pages, want %s and none", err, len(s.store.captures), code)
		}
	}
}

func TestLimitsLeaveACopyThatShowsItselfPartial(t *testing.T) {
	t.Run("pages", func(t *testing.T) {
		s := serveSite(t, manyPages(30, plainPage))
		s.crawl("/", crawler.Options{MaxPages: 7})
		s.crawl("/", crawler.Options{MaxPages: 7})
		s.wantHits(6, "/p/*")
		if queued := s.store.count(crawler.Queued); queued != 24 {
			t.Errorf("%d are queued", queued)
		}
	})
	t.Run("depth", func(t *testing.T) {
		s := serveSite(t, tree(20))
		s.crawl("/", crawler.Options{MaxDepth: 2})
		s.wantHits(3, "/p/*")
		s.wantRow("/p/3", crawler.Skipped, reason.TooDeep)
		s.crawl("/", crawler.Options{})
		s.wantHits(20, "/p/*")
	})
	t.Run("size", func(t *testing.T) {
		s := serveSite(t, manyPages(30, func(n int) string { return strings.Repeat(plainPage(n), 1000) }))
		for range 2 {
			wantPause(t, s.run(s.job("/", crawler.Options{PauseAtBytes: 40_000, Workers: 1})), reason.SizeReached)
			s.wantHits(3, "/p/*")
		}
	})
}

func TestTwentyRefusalsInARowPause(t *testing.T) {
	s := serveSite(t, manyPages(60, func(n int) string { return []string{"! 403", "! 404"}[n%2] }))
	wantPause(t, s.run(s.job("/", crawler.Options{Workers: 1})), reason.SiteBlocks)
	s.wantHits(39, "/p/*")

	s = serveSite(t, manyPages(60, func(n int) string {
		if n%20 == 19 {
			return plainPage(n)
		}
		return "! 403"
	}))
	s.crawl("/", crawler.Options{Workers: 1})
	if len(s.store.captures) != 4 {
		t.Errorf("saved %d pages", len(s.store.captures))
	}
}

// flakyNetwork makes every name public, and connects it to one test server while it is up.
type flakyNetwork struct {
	server string
	down   atomic.Bool
}

func (*flakyNetwork) LookupNetIP(context.Context, string, string) ([]netip.Addr, error) {
	return []netip.Addr{netip.MustParseAddr("93.184.216.34")}, nil
}

func (n *flakyNetwork) DialContext(ctx context.Context, network, _ string) (net.Conn, error) {
	if n.down.Load() {
		return nil, &net.OpError{Op: "dial", Net: network, Err: syscall.ENETUNREACH}
	}
	return (&net.Dialer{}).DialContext(ctx, network, n.server)
}

func TestALostNetworkPausesAndCostsNothing(t *testing.T) {
	s := serveSite(t, map[string]string{"/": linksTo("/photo"), "/a.png": "\x89PNG\r\n\x1a\n"})
	network := &flakyNetwork{server: s.Listener.Addr().String()}
	s.fallback = func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/photo" {
			network.down.Store(s.hits("/photo") == 1)
			w.Header().Set("Connection", "close")
			fmt.Fprint(w, "<p>A photo<img src=/a.png>")
		}
	}
	s.Config.SetKeepAlivesEnabled(false)
	s.URL = "http://album.example"
	c := crawler.New(crawler.Config{Resolver: network, Dialer: network})

	wantPause(t, c.Run(t.Context(), s.job("/", crawler.Options{})), reason.NetworkDown)
	s.wantRow("/photo", crawler.Queued, "")

	network.down.Store(false)
	if err := c.Run(t.Context(), s.job("/", crawler.Options{})); err != nil {
		t.Fatal(err)
	}
	if resources := s.copyOf("/photo").Resources; len(resources) != 1 || resources[0].Hash == "" {
		t.Errorf("resources are %+v", resources)
	}
}

func TestProgressEndsAtTheStoresCounts(t *testing.T) {
	s := serveSite(t, map[string]string{"/": linksTo("/a", "/b", "/logout"), "/a": "<p>A"})
	var last crawler.Progress
	job := s.job("/", crawler.Options{})
	job.Progress = func(p crawler.Progress) { last = p }
	s.mustRun(job)
	if last.Saved != 2 || last.Failed != 1 || last.Skipped != 1 || last.Queued != 0 || last.Bytes != s.copyOf("/").Size+s.copyOf("/a").Size {
		t.Errorf("last progress is %+v", last)
	}
}

func BenchmarkCrawlOfAThousandPages(b *testing.B) {
	routes := manyPages(1000, func(n int) string { return strings.Repeat(plainPage(n)+linksTo(fmt.Sprint("/p/", n/2)), 100) })
	s := serveSite(b, routes)
	b.ReportAllocs()
	for b.Loop() {
		s.store = newMemoryStore()
		s.crawl("/", crawler.Options{})
	}
}
