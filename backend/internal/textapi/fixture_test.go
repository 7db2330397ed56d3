package textapi

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"sitekeep/crawler"
)

const home = "http://site.test"

// A bench is the API before a made-up network, on a fake clock. Every name leads, over pipes, to the same pages.
type bench struct {
	t       *testing.T
	library string
	access  *Access
	routes  *routes
	pages   site
	conns   chan net.Conn
	closed  chan struct{}

	mu       sync.Mutex
	names    map[string][]string // one answer for each look-up, the last for ever; "" is no such host
	dialled  []string
	asked    []string
	askedAt  []time.Time
	open     int
	mostOpen int
}

// A site is handlers by path, with "*" for any other but robots.txt.
type site map[string]http.HandlerFunc

func onBench(t *testing.T, pages site, test func(b *bench)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		b := &bench{t: t, library: t.TempDir(), pages: pages, conns: make(chan net.Conn), closed: make(chan struct{}), names: map[string][]string{}}
		server := &http.Server{Handler: b, ReadHeaderTimeout: time.Hour}
		go func() { _ = server.Serve(b) }()
		b.restart()
		t.Cleanup(func() { b.routes.tasks.close(); _ = server.Close(); time.Sleep(time.Hour) })
		test(b)
	})
}

func (b *bench) restart(allowHosts ...string) {
	if b.routes != nil {
		b.routes.tasks.close()
	}
	b.access = OpenAccess(b.library)
	b.routes = newRoutes(Config{Access: b.access, Crawler: crawler.New(crawler.Config{Resolver: b, Dialer: b}), AllowHosts: allowHosts})
}

func (b *bench) LookupNetIP(_ context.Context, _, host string) ([]netip.Addr, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	answers := b.names[host]
	if answers == nil {
		answers = []string{"203.0.113.7"}
	} else if len(answers) > 1 {
		b.names[host] = answers[1:]
	}
	if answers[0] == "" {
		return nil, nil
	}
	return []netip.Addr{netip.MustParseAddr(answers[0])}, nil
}

func (b *bench) DialContext(_ context.Context, _, address string) (net.Conn, error) {
	b.mu.Lock()
	b.dialled = append(b.dialled, address)
	b.mu.Unlock()
	near, far := net.Pipe()
	select {
	case b.conns <- far:
		return near, nil
	case <-b.closed:
		return nil, net.ErrClosed
	}
}

func (b *bench) Accept() (net.Conn, error) {
	select {
	case conn := <-b.conns:
		return conn, nil
	case <-b.closed:
		return nil, net.ErrClosed
	}
}

func (b *bench) Close() error   { close(b.closed); return nil }
func (b *bench) Addr() net.Addr { return &net.TCPAddr{} }

func (b *bench) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	b.mu.Lock()
	b.asked, b.askedAt = append(b.asked, strings.TrimPrefix(r.Host, "site.test")+r.RequestURI), append(b.askedAt, time.Now())
	b.open++
	b.mostOpen = max(b.mostOpen, b.open)
	b.mu.Unlock()
	defer func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.open--
	}()
	if handler := b.pages[r.URL.Path]; handler != nil {
		handler(w, r)
	} else if handler := b.pages["*"]; handler != nil && r.URL.Path != "/robots.txt" {
		handler(w, r)
	} else {
		http.NotFound(w, r)
	}
}

func typed(contentType, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		_, _ = io.WriteString(w, body)
	}
}

// linking is a page that names itself and links to each address.
func linking(addresses ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body := "<title>At " + r.URL.Path + "</title><p>The page at " + r.URL.Path + "</p>"
		for _, address := range addresses {
			body += `<a href="` + address + `">onward</a> `
		}
		typed("text/html", body)(w, r)
	}
}

func numbered(count int) []string {
	var paths []string
	for i := range count {
		paths = append(paths, fmt.Sprintf("/leaf-%c%c", 'a'+i/26, 'a'+i%26))
	}
	return paths
}

func redirect(to string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, to, http.StatusFound) }
}

func failing(status int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }
}

func hang(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

type reply struct {
	envelope
	Data   result `json:"data"`
	header http.Header
	raw    []byte
}

// call takes a header as names and values. The name "From" sets the client's address.
func (b *bench) call(method, target, body string, header ...string) reply {
	b.t.Helper()
	request, recorder := httptest.NewRequestWithContext(b.t.Context(), method, target, strings.NewReader(body)), httptest.NewRecorder()
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	request.RemoteAddr = cmp.Or(request.Header.Get("From"), "198.51.100.1") + ":4000"
	b.routes.ServeHTTP(recorder, request)
	r := reply{header: recorder.Header(), raw: recorder.Body.Bytes()}
	if err := json.Unmarshal(r.raw, &r); err != nil || r.Code != recorder.Code || r.UpdatedAt != stamp(time.Now()) || r.Cached || r.Stale ||
		(r.Code == http.StatusOK) != (r.Message == "ok") || (r.Code == http.StatusOK) == strings.Contains(string(r.raw), `"data":null`) {
		b.t.Fatalf("%s %s: %d with the envelope %.300s", method, target, recorder.Code, r.raw)
	}
	return r
}

func (b *bench) post(address, more string, header ...string) reply {
	b.t.Helper()
	return b.call(http.MethodPost, "/api/crawl", "url="+url.QueryEscape(address)+"&"+more, header...)
}

func (b *bench) read(id, more string) reply {
	b.t.Helper()
	return b.call(http.MethodGet, "/api/crawl/result?task_id="+id+"&"+more, "")
}

func (b *bench) await(created reply) result {
	b.t.Helper()
	b.expect(created, http.StatusOK, "ok")
	for b.read(created.Data.TaskID, "include_text=0").Data.Status == "running" {
		time.Sleep(time.Second)
	}
	return b.read(created.Data.TaskID, "limit=50").Data
}

func (b *bench) crawl(address, more string, header ...string) result {
	b.t.Helper()
	return b.await(b.post(address, more, header...))
}

func (b *bench) expect(r reply, code int, naming string) {
	b.t.Helper()
	if r.Code != code || !strings.Contains(r.Message, naming) {
		b.t.Fatalf("got %d %q, want %d naming %q", r.Code, r.Message, code, naming)
	}
}

func (b *bench) expectPages(r result, want ...string) {
	b.t.Helper()
	var got []string
	for _, p := range r.Pages {
		got = append(got, strings.TrimPrefix(p.URL, home))
	}
	if !slices.Equal(got, want) {
		b.t.Errorf("pages are %v, want %v", got, want)
	}
}

func (b *bench) newKey() string {
	b.t.Helper()
	_, secret, err := b.access.AddKey("")
	if err != nil {
		b.t.Fatal(err)
	}
	return secret
}

func text(s *string) string { return *cmp.Or(s, new("<null>")) }
