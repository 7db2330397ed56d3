package textapi

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"sitekeep/crawler"
)

var (
	crowdSize = flag.Int("clients", 200, "how many clients BenchmarkCrowd has")
	crowdTime = flag.Duration("for", time.Minute, "how long BenchmarkCrowd lasts")
)

const (
	promisedGap = 500 * time.Millisecond
	pollEvery   = 100 * time.Millisecond
	crowdSites  = 3 // fewer than the tasks that may run, so that some share a site
)

// A watchedSite notes how closely its requests follow each other.
type watchedSite struct {
	mu       sync.Mutex
	last     time.Time
	gaps     []time.Duration
	open     int
	overlaps int
}

func (s *watchedSite) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	now := time.Now()
	if !s.last.IsZero() {
		s.gaps = append(s.gaps, now.Sub(s.last))
	}
	s.last, s.overlaps, s.open = now, s.overlaps+s.open, s.open+1
	s.mu.Unlock()
	if r.URL.Path == "/robots.txt" {
		http.NotFound(w, r)
	} else {
		typed("text/html", `<title>Page</title><a href="/a">A</a> <a href="/b">B</a>`+strings.Repeat("<p>One of the many sentences on this page.", 100))(w, r)
	}
	s.mu.Lock()
	s.open--
	s.mu.Unlock()
}

// A crowd is clients that each make a task, poll it to its end, and start again.
type crowd struct {
	b    *testing.B
	base string
	calm sync.RWMutex // held to write while memory is measured, so that no call is half done

	mu       sync.Mutex
	statuses map[int]int
	newest   string // a task for those who were turned away to poll
	finished int
}

// A member of the crowd has a key and a connection of its own.
type member struct {
	*crowd
	key  string
	http http.Client
}

func (c *member) call(method, route string, query url.Values) (r reply) {
	c.calm.RLock()
	defer c.calm.RUnlock()
	request, _ := http.NewRequestWithContext(c.b.Context(), method, c.base+route+"?"+query.Encode(), nil)
	request.Header.Set("X-API-Key", c.key)
	response, err := c.http.Do(request)
	if err != nil {
		c.b.Error(err)
		return r
	}
	defer response.Body.Close()
	err = json.NewDecoder(response.Body).Decode(&r)
	isBusy := r.Code == http.StatusServiceUnavailable && strings.HasPrefix(r.Message, "too many tasks")
	if err != nil || r.Code != response.StatusCode || r.Code != http.StatusOK && !isBusy {
		c.b.Errorf("%s answered %d %q, %v", route, response.StatusCode, r.Message, err)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.statuses[response.StatusCode]++
	if method == http.MethodPost && r.Code == http.StatusOK {
		c.newest = r.Data.TaskID
	}
	return r
}

func (c *member) run(ctx context.Context, site string) {
	defer c.http.CloseIdleConnections()
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	for own := ""; ctx.Err() == nil && !c.b.Failed(); <-ticker.C {
		if own == "" {
			own = c.call(http.MethodPost, "/api/crawl", url.Values{"url": {site}}).Data.TaskID
		}
		c.mu.Lock()
		polled := c.newest
		c.mu.Unlock()
		if own != "" {
			polled = own
		} else if polled == "" {
			continue
		}
		got := c.call(http.MethodGet, "/api/crawl/result", url.Values{"task_id": {polled}}).Data
		if own == "" || got.Status == "running" {
			continue
		}
		if got.Status != "done" || got.Progress.Success != 3 {
			c.b.Errorf("a task ended %s, with %+v", got.Status, got.Progress)
		}
		c.mu.Lock()
		own, c.finished = "", c.finished+1
		c.mu.Unlock()
	}
}

// BenchmarkCrowd fails on any error but the stated 503, on memory that grows, and on a site asked too soon.
// The clients and the sites are in the server's process, so their memory is counted with it.
func BenchmarkCrowd(b *testing.B) {
	var sites [crowdSites]watchedSite
	var hosts []string
	for i := range sites {
		server := httptest.NewServer(&sites[i])
		defer server.Close()
		hosts = append(hosts, server.Listener.Addr().String())
	}
	access := OpenAccess(b.TempDir())
	server, err := Start(b.Context(), Config{Access: access, Crawler: crawler.New(crawler.Config{}), Listen: "127.0.0.1:0", AllowHosts: hosts})
	if err != nil {
		b.Fatal(err)
	}
	defer server.Close()
	keys := make([]string, *crowdSize)
	for i := range keys {
		if _, keys[i], err = access.AddKey(""); err != nil {
			b.Fatal(err)
		}
	}
	c := &crowd{b: b, base: server.Address(), statuses: map[int]int{}}
	var heaps []float64
	for b.Loop() {
		ctx, stop := context.WithCancel(b.Context())
		var clients sync.WaitGroup
		for i, key := range keys {
			m := &member{crowd: c, key: key, http: http.Client{Transport: &http.Transport{}}}
			clients.Go(func() { m.run(ctx, fmt.Sprint("http://", hosts[i%crowdSites], "/")) })
		}
		for range 4 {
			time.Sleep(*crowdTime / 4)
			heaps = append(heaps, c.liveHeap())
		}
		stop()
		clients.Wait()
	}
	// Finished tasks are kept for half an hour, so a little growth is right.
	if first, last := heaps[0], heaps[len(heaps)-1]; last > 1.2*first {
		b.Errorf("the live heap grew from %.1f to %.1f MiB", first, last)
	}
	b.ReportMetric(heaps[0], "early-heap-MiB")
	b.ReportMetric(heaps[len(heaps)-1], "late-heap-MiB")
	b.ReportMetric(float64(c.statuses[http.StatusOK]), "200s")
	b.ReportMetric(float64(c.statuses[http.StatusServiceUnavailable]), "503s")
	b.ReportMetric(float64(c.finished), "tasks")
	_ = server.Close()
	judgePace(b, sites[:])
}

// liveHeap is in MiB.
func (c *crowd) liveHeap() float64 {
	c.calm.Lock()
	defer c.calm.Unlock()
	runtime.GC()
	runtime.GC() // a sync.Pool takes two to empty
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return float64(memory.HeapAlloc) / (1 << 20)
}

func judgePace(b *testing.B, sites []watchedSite) {
	var gaps []time.Duration
	for i := range sites {
		s := &sites[i]
		s.mu.Lock()
		if gaps = append(gaps, s.gaps...); s.overlaps > 0 {
			b.Errorf("%d requests to one site overlapped", s.overlaps)
		}
		s.mu.Unlock()
	}
	if len(gaps) == 0 {
		b.Fatal("no site was asked twice")
	}
	if slices.Min(gaps) < promisedGap {
		b.Errorf("two requests to one site came %v apart", slices.Min(gaps))
	}
	b.ReportMetric(float64(len(gaps)), "gaps")
	b.ReportMetric(slices.Min(gaps).Seconds()*1000, "least-gap-ms")
}
