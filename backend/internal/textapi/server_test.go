package textapi

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

func ask(ctx context.Context, client *http.Client, method, address string) (r reply, err error) {
	request, err := http.NewRequestWithContext(ctx, method, address, nil)
	if err != nil {
		return r, err
	}
	response, err := client.Do(request)
	if err != nil {
		return r, err
	}
	defer response.Body.Close()
	return r, json.NewDecoder(response.Body).Decode(&r)
}

func TestItListensOnLoopbackUntilClosed(t *testing.T) {
	config := Config{Access: OpenAccess(t.TempDir()), Crawler: crawler.New(crawler.Config{}), AllowHosts: []string{"no-port"}}
	if _, err := Start(t.Context(), config); !reason.AllowedHostUnfit.Is(err) {
		t.Errorf("a host without a port: %v", err)
	}
	config.AllowHosts = nil
	for range 2 { // the second finds the usual port taken
		server, err := Start(t.Context(), config)
		if err != nil {
			t.Fatal(err)
		}
		defer server.Close()
		if r, err := ask(t.Context(), http.DefaultClient, http.MethodPost, server.Address()+"/api/crawl"); err != nil || r.Code != 400 || !strings.HasPrefix(server.Address(), "http://127.0.0.1:") {
			t.Errorf("%s gave %d, %v", server.Address(), r.Code, err)
		}
	}
}

// A pacedSite notes the least time between two requests.
type pacedSite struct {
	mu    sync.Mutex
	last  time.Time
	least time.Duration
}

func (s *pacedSite) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	now := time.Now()
	s.least, s.last = min(s.least, now.Sub(s.last)), now
	s.mu.Unlock()
	linking(numbered(5)...)(w, r)
	typed("text/html", strings.Repeat("<p>A paragraph of an ordinary length, for a page of an ordinary size.", 100))(w, r)
}

func liveMiB() float64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc+stats.StackInuse) / (1 << 20)
}

// BenchmarkTwoHundredClients has each client create tasks and poll them for a minute, on three sites.
// The clients and sites are in the memory figures too.
func BenchmarkTwoHundredClients(b *testing.B) {
	config := Config{Access: OpenAccess(b.TempDir()), Crawler: crawler.New(crawler.Config{}), Listen: "127.0.0.1:0"}
	sites := []*pacedSite{{least: time.Hour}, {least: time.Hour}, {least: time.Hour}}
	for _, s := range sites {
		server := httptest.NewServer(s)
		defer server.Close()
		config.AllowHosts = append(config.AllowHosts, server.Listener.Addr().String())
	}
	server, err := Start(b.Context(), config)
	if err != nil {
		b.Fatal(err)
	}
	defer server.Close()
	ctx, stop := context.WithCancel(b.Context())
	var clients sync.WaitGroup
	var calls, busy, done atomic.Int64
	for i := range 200 {
		_, key, _ := config.Access.AddKey("")
		clients.Go(func() {
			client, task := &http.Client{Transport: &http.Transport{}}, ""
			defer client.CloseIdleConnections()
			for ; ctx.Err() == nil; time.Sleep(200 * time.Millisecond) {
				method, route := http.MethodGet, "/api/crawl/result?task_id="+task
				if task == "" {
					method, route = http.MethodPost, "/api/crawl?max_pages=3&url=http://"+config.AllowHosts[i%len(sites)]
				}
				r, err := ask(ctx, client, method, server.Address()+route+"&key="+key)
				switch calls.Add(1); {
				case ctx.Err() != nil:
				case r.Code == http.StatusServiceUnavailable:
					busy.Add(1)
				case r.Data.Status == "running":
					task = r.Data.TaskID
				case r.Data.Status == "done" && r.Data.Progress.Success == 3:
					task = ""
					done.Add(1)
				default:
					b.Errorf("%d %s, %s, %v", r.Code, r.Message, r.Data.Status, err)
					return
				}
			}
		})
	}
	time.Sleep(15 * time.Second)
	early := liveMiB()
	time.Sleep(45 * time.Second)
	late := liveMiB()
	stop()
	clients.Wait()
	_ = server.Close()
	least := min(sites[0].least, sites[1].least, sites[2].least)
	if least < 500*time.Millisecond {
		b.Errorf("two requests came %v apart", least)
	}
	for unit, value := range map[string]float64{
		"calls": float64(calls.Load()), "busy-503s": float64(busy.Load()), "tasks": float64(done.Load()),
		"least-gap-ms": least.Seconds() * 1000, "MiB-at-15s": early, "MiB-at-60s": late,
	} {
		b.ReportMetric(value, unit)
	}
}
