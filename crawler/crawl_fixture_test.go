package crawler_test

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"iter"
	"mime"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// memoryStore is the Store contract at its plainest.
type memoryStore struct {
	mu       sync.Mutex
	order    []string
	rows     map[string]crawler.Address
	captures map[string]*crawler.Capture
	heldBack map[string]*crawler.HeldBack
	blobs    map[string][]byte
	puts     map[string]int
	captured []string // keys, once for each capture committed

	// beforeCommit may fail a commit, and afterChange sees every state that a crash could leave.
	beforeCommit func([]crawler.Change) error
	afterChange  func()
}

func newMemoryStore() *memoryStore {
	return &memoryStore{
		rows: map[string]crawler.Address{}, captures: map[string]*crawler.Capture{}, blobs: map[string][]byte{}, puts: map[string]int{},
		heldBack: map[string]*crawler.HeldBack{},
	}
}

func (m *memoryStore) Known(context.Context) iter.Seq2[crawler.Address, error] {
	return func(yield func(crawler.Address, error) bool) {
		for _, row := range m.all() {
			if !yield(row, nil) {
				return
			}
		}
	}
}

func (m *memoryStore) all() []crawler.Address {
	m.mu.Lock()
	defer m.mu.Unlock()
	var rows []crawler.Address
	for _, key := range m.order {
		row := m.rows[key]
		if row.Held, row.HeldBytes = false, 0; m.captures[key] != nil {
			row.Held, row.HeldBytes = true, m.captures[key].Size
		}
		rows = append(rows, row)
	}
	return rows
}

func (m *memoryStore) Previous(_ context.Context, key string) (*crawler.Capture, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.captures[key], nil
}

func (m *memoryStore) Put(content []byte, _ string) (string, error) {
	sum := sha256.Sum256(content)
	hash := hex.EncodeToString(sum[:])
	m.mu.Lock()
	defer m.mu.Unlock()
	m.blobs[hash] = slices.Clone(content)
	m.puts[hash]++
	return hash, nil
}

func (m *memoryStore) Get(hash string) ([]byte, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if content, ok := m.blobs[hash]; ok {
		return content, nil
	}
	return nil, errors.New("no such content")
}

func (m *memoryStore) Commit(_ context.Context, changes []crawler.Change) error {
	if m.beforeCommit != nil {
		if err := m.beforeCommit(changes); err != nil {
			return err
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, change := range changes {
		for _, found := range change.Found {
			if row, known := m.rows[found.Key]; known {
				row.LastmodRaw = found.LastmodRaw
				found = row
			}
			m.set(found)
		}
		for _, visited := range change.Visited {
			m.set(visited)
		}
		if change.Capture != nil {
			key := change.Visited[len(change.Visited)-1].Key
			m.captures[key], m.captured = change.Capture, append(m.captured, key)
		}
		if change.HeldBack != nil {
			m.heldBack[change.Visited[len(change.Visited)-1].Key] = change.HeldBack
		}
		if m.afterChange != nil {
			m.afterChange()
		}
	}
	return nil
}

func (m *memoryStore) set(row crawler.Address) {
	if _, known := m.rows[row.Key]; !known {
		m.order = append(m.order, row.Key)
	}
	m.rows[row.Key] = row
}

// requeue begins an update as the library does.
func (m *memoryStore) requeue() {
	for key, row := range m.rows {
		if row.Outcome != crawler.Skipped {
			row.Outcome, row.Reason = crawler.Queued, nil
			m.rows[key] = row
		}
	}
	m.captured = nil
}

func (m *memoryStore) count(outcome crawler.Outcome) (n int) {
	for _, row := range m.all() {
		if row.Outcome == outcome {
			n++
		}
	}
	return n
}

// A testSite serves routes by path and query, with ETags. A route is a body, "-> address", or "! status".
type testSite struct {
	*httptest.Server
	t     testing.TB
	store *memoryStore

	mu       sync.Mutex
	routes   map[string]string
	fallback http.HandlerFunc
	asked    []string
	bodies   []string // the requests that were answered with one
}

func serveSite(t testing.TB, routes map[string]string) *testSite {
	s := &testSite{t: t, routes: routes, store: newMemoryStore(), fallback: http.NotFound}
	s.Server = httptest.NewServer(s)
	t.Cleanup(s.Close)
	return s
}

func (s *testSite) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	target := r.URL.RequestURI()
	s.asked = append(s.asked, target)
	body, found := s.routes[target]
	tag := fmt.Sprintf(`"%x"`, sha256.Sum256([]byte(body)))
	if found && r.Header.Get("If-None-Match") != tag && !strings.HasPrefix(body, "-> ") {
		s.bodies = append(s.bodies, target)
	}
	fallback := s.fallback
	s.mu.Unlock()

	var status int
	if to, moved := strings.CutPrefix(body, "-> "); moved {
		http.Redirect(w, r, to, http.StatusFound)
	} else if _, err := fmt.Sscanf(body, "! %d", &status); err == nil {
		http.Error(w, "<p>An apology", status)
	} else if !found {
		fallback(w, r)
	} else if w.Header().Set("Etag", tag); r.Header.Get("If-None-Match") == tag {
		w.WriteHeader(http.StatusNotModified)
	} else {
		contentType := mime.TypeByExtension(path.Ext(r.URL.Path))
		if contentType == "" || strings.Contains(contentType, "php") {
			contentType = "text/html; charset=utf-8"
		}
		w.Header().Set("Content-Type", contentType)
		fmt.Fprint(w, body)
	}
}

func (s *testSite) set(route, body string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.routes[route] = body
}

// forget starts the counts of requests afresh.
func (s *testSite) forget() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.asked, s.bodies = nil, nil
}

// hits counts requests for a route, or for all that begin with it if it ends in "*".
func (s *testSite) hits(route string) (n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	prefix, open := strings.CutSuffix(route, "*")
	for _, target := range s.asked {
		if target == route || open && strings.HasPrefix(target, prefix) {
			n++
		}
	}
	return n
}

func (s *testSite) job(start string, options crawler.Options) crawler.Job {
	options.Pace = crawler.PaceFast
	return crawler.Job{Start: s.URL + start, Options: options, Store: s.store, Confinement: crawler.Confinement{Tries: 1}}
}

func (s *testSite) run(job crawler.Job) error {
	return crawler.New(crawler.Config{}).Run(s.t.Context(), job)
}

func (s *testSite) crawl(start string, options crawler.Options) {
	s.t.Helper()
	s.mustRun(s.job(start, options))
}

func (s *testSite) mustRun(job crawler.Job) {
	s.t.Helper()
	if err := s.run(job); err != nil {
		s.t.Fatalf("Run: %v", err)
	}
}

func (s *testSite) key(route string) string { return weburl.Key(s.URL + route) }

func (s *testSite) row(route string) crawler.Address { return s.store.rows[s.key(route)] }

// copyOf follows aliases, as a reader does.
func (s *testSite) copyOf(route string) *crawler.Capture {
	s.t.Helper()
	key := s.key(route)
	for range 10 {
		if next := s.store.rows[key].SameAs; next != "" {
			key = next
		}
	}
	if s.store.captures[key] == nil {
		s.t.Fatalf("%s has no copy: %+v", route, s.row(route))
	}
	return s.store.captures[key]
}

func (s *testSite) content(route string) string {
	s.t.Helper()
	return string(s.store.blobs[s.copyOf(route).Hash])
}

func (s *testSite) wantText(route, text string) {
	s.t.Helper()
	if content := s.content(route); !strings.Contains(content, text) {
		s.t.Errorf("%s lacks %q:\n%s", route, text, content)
	}
}

func (s *testSite) wantRow(route string, outcome crawler.Outcome, code reason.Code) {
	s.t.Helper()
	row := s.row(route)
	var got reason.Code
	if row.Reason != nil {
		got = row.Reason.Code
	}
	if row.Outcome != outcome || got != code {
		s.t.Errorf("%s is %q (%s), want %q (%s)", route, row.Outcome, got, outcome, code)
	}
}

func (s *testSite) wantHeldBack(route string, code reason.Code) {
	s.t.Helper()
	var got reason.Code
	if held := s.store.heldBack[s.key(route)]; held != nil {
		got = held.Reason.Code
	}
	if got != code {
		s.t.Errorf("%s is held back for %q, want %q", route, got, code)
	}
}

func (s *testSite) wantHits(want int, routes ...string) {
	s.t.Helper()
	for _, route := range routes {
		if got := s.hits(route); got != want {
			s.t.Errorf("%s was asked for %d times, want %d", route, got, want)
		}
	}
}

func wantPause(t *testing.T, err error, code reason.Code) {
	t.Helper()
	if paused, ok := errors.AsType[*crawler.Paused](err); !ok || paused.Reason.Code != code {
		t.Fatalf("Run returned %v, want a pause for %s", err, code)
	}
}

func linksTo(routes ...string) string {
	var page strings.Builder
	for _, route := range routes {
		fmt.Fprintf(&page, `<a href="%s">see</a> `, route)
	}
	return page.String()
}

// word spells a number in letters, so that pages differ by more than a counter.
func word(n int) string {
	return "qu" + strings.Map(func(digit rune) rune { return digit - '0' + 'k' }, fmt.Sprint(n))
}

// manyPages is a front page that links to /p/0 and so on, each made by page.
func manyPages(count int, page func(n int) string) map[string]string {
	routes := map[string]string{}
	var all []string
	for n := range count {
		all = append(all, fmt.Sprint("/p/", n))
		routes[all[n]] = page(n)
	}
	routes["/"] = "<p>Contents" + linksTo(all...)
	return routes
}

func plainPage(n int) string { return "<p>About " + word(n) }
