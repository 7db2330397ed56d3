package library

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/catalog"
	"sitekeep/crawler"
	"sitekeep/search"
)

// A liveSite serves files that a test may change, with ETags, and counts the bodies that it sends.
type liveSite struct {
	*httptest.Server
	mu        sync.Mutex
	files     map[string]string
	bodies    map[string]int
	intercept func(http.ResponseWriter, *http.Request) bool
}

func titled(title, body string) string { return "<!doctype html><title>" + title + "</title>" + body }

// newLiveSite has a start page that links to so many chapters, which share a style sheet.
func newLiveSite(t *testing.T, chapters int) *liveSite {
	t.Helper()
	s := &liveSite{files: map[string]string{"/site.css": "p { color: teal }"}, bodies: map[string]int{}}
	var links strings.Builder
	for i := range chapters {
		fmt.Fprintf(&links, `<a href="/%d.html">Chapter %d</a>`, i, i)
		s.files[fmt.Sprintf("/%d.html", i)] = titled(fmt.Sprint("Chapter ", i),
			fmt.Sprintf(`<link rel=stylesheet href=/site.css><p>The %s number %d is worth a look.`, "orchid"+string(rune('a'+i%26)), i))
	}
	s.files["/"] = titled("Garden", links.String())
	s.Server = httptest.NewServer(s)
	t.Cleanup(s.Close)
	return s
}

func (s *liveSite) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	content, found := s.files[r.URL.Path]
	intercept, tag := s.intercept, `"`+blob.Hash([]byte(content))+`"`
	s.mu.Unlock()
	switch {
	case intercept != nil && intercept(w, r):
	case !found:
		http.NotFound(w, r)
	default:
		s.change(func() {
			if r.Header.Get("If-None-Match") != tag {
				s.bodies[r.URL.Path]++
			}
		})
		w.Header().Set("ETag", tag)
		http.ServeContent(w, r, r.URL.Path, time.Time{}, strings.NewReader(content))
	}
}

func (s *liveSite) change(edit func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	edit()
}

type fixture struct {
	*Library
	t   *testing.T
	ctx context.Context
}

func openFixture(t *testing.T, dir string, config crawler.Config) fixture {
	t.Helper()
	l, err := Open(t.Context(), dir, config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = l.Close() })
	return fixture{l, t, t.Context()}
}

func newFixture(t *testing.T) fixture { return openFixture(t, t.TempDir(), crawler.Config{}) }

func (f fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func quickly(address string) SaveRequest {
	return SaveRequest{Address: address, Options: crawler.Options{Pace: crawler.PaceFast, Render: crawler.RenderNever}}
}

func (f fixture) save(request SaveRequest) *Site {
	f.t.Helper()
	id, _, err := f.Saves.Save(f.ctx, request)
	f.must(err)
	return f.ended(id)
}

func (f fixture) ended(id string) *Site {
	f.t.Helper()
	<-f.Crawls.Ended(id)
	site, err := f.Find(f.ctx, id)
	f.must(err)
	return site
}

func (f fixture) update(site *Site, accept bool) *Site {
	f.t.Helper()
	f.must(f.Saves.Update(f.ctx, site, accept))
	return f.ended(site.ID)
}

// until waits for a site to be in some state.
func (f fixture) until(id string, holds func(*Site) bool) {
	f.t.Helper()
	for {
		changed := f.Changed.Next()
		site, err := f.Find(f.ctx, id)
		if f.must(err); holds(site) {
			return
		}
		select {
		case <-changed:
		case <-time.After(time.Minute):
			f.t.Fatalf("it stays %s: %v", site.State, site.Stopped)
		}
	}
}

func (f fixture) page(site *Site, path string) *catalog.Copy {
	f.t.Helper()
	page, err := f.Catalog.Current(f.ctx, site.ID, site.Key(strings.TrimSuffix(site.StartURL, "/")+path))
	f.must(err)
	return page
}

// text is the stored page at a path, or empty.
func (f fixture) text(site *Site, path string) string {
	f.t.Helper()
	page := f.page(site, path)
	if page == nil {
		return ""
	}
	content, err := f.Blobs.Get(page.Hash)
	f.must(err)
	return string(content)
}

func (f fixture) found(phrase string) int {
	f.t.Helper()
	f.must(f.Index.CatchUp(f.ctx))
	results, err := f.Index.Search(f.ctx, search.Query{Text: `"` + phrase + `"`})
	f.must(err)
	return results.Total
}

func (f fixture) verify(repair bool) Verification {
	f.t.Helper()
	result, err := f.Verifier.Verify(f.ctx, repair, func(int, int) {})
	f.must(err)
	return result
}

func stoppedFor(site *Site) string {
	if site.Stopped == nil {
		return string(site.State)
	}
	return string(site.State) + " " + string(site.Stopped.Code)
}
