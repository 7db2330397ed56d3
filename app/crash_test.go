package main

import (
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"sitekeep/backend"
)

var kills = flag.Int("kills", 12, "hard kills in TestKilledAtRandomItEndsAsAnUnbrokenRunDoes")

// savedPages returns the paths that the report calls saved.
func (p *program) savedPages(site *treeSite) map[string]bool {
	p.t.Helper()
	var library backend.Sites
	var report backend.Report
	if p.ask(&library, "list"); len(library.Sites) > 0 {
		p.ask(&report, "report", site.URL)
	}
	saved := map[string]bool{}
	for _, page := range report.Pages {
		if page.Outcome == "saved" {
			saved[strings.TrimPrefix(page.URL, site.URL)] = true
		}
	}
	return saved
}

// contents is all that a library holds of a site: its outcomes, what search finds, and its stored files.
func (p *program) contents(site *treeSite) map[string]string {
	p.t.Helper()
	var report backend.Report
	var found backend.SearchResults
	p.ask(&report, "report", site.URL)
	p.ask(&found, "search", "branch")
	all := map[string]string{"summary": fmt.Sprint(report.Site.State, report.Site.Pages, report.Site.Bytes, report.Complete, found.Total)}
	for _, page := range report.Pages {
		all[page.URL] = fmt.Sprint(page.Outcome, page.Depth, *page.Status, len(page.Warnings))
	}
	_ = fs.WalkDir(os.DirFS(filepath.Join(p.library, "files")), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			all[name] = "a file"
		}
		return err
	})
	return all
}

func TestKilledAtRandomItEndsAsAnUnbrokenRunDoes(t *testing.T) {
	const killsPerSite, pages = 12, 600
	site := newTreeSite(t, pages, "")
	mirror := []string{"mirror", site.URL, "--pace", "fast", "--workers", "4"}
	unbroken := newProgram(t)
	unbroken.ask(&backend.Site{}, mirror...)
	want := unbroken.contents(site)

	random := rand.New(rand.NewPCG(8, 2))
	for killed := 0; killed < *kills; {
		p, saved := newProgram(t), map[string]bool{}
		for round := 0; round < killsPerSite && killed < *kills; round++ {
			if !p.killDuring(site, random, mirror) {
				break
			}
			killed++
			for path := range site.takeRequests() {
				if saved[path] {
					t.Errorf("kill %d: %s was saved, and fetched again", killed, path)
				}
			}
			now := p.savedPages(site)
			for path := range saved {
				if !now[path] {
					t.Errorf("kill %d: %s was lost", killed, path)
				}
			}
			saved = now
			p.ask(&backend.Verification{}, "verify")
		}
		site.beforeEachPage(nil)
		p.ask(&backend.Site{}, mirror...)
		if got := p.contents(site); !maps.Equal(got, want) {
			t.Fatalf("after kill %d: %d entries and %q, want %d and %q", killed, len(got), got["summary"], len(want), want["summary"])
		}
		t.Logf("%d kills; %d of %d pages were saved before the last, and none was lost", killed, len(saved), pages)
	}
}

// killDuring kills a command a random while after a random page is asked for, or just after its start. It reports false if it ended first.
func (p *program) killDuring(site *treeSite, random *rand.Rand, args []string) bool {
	var left atomic.Int32
	left.Store(max(0, random.Int32N(130)-20))
	delay, reached := time.Duration(random.IntN(40_000))*time.Microsecond, make(chan struct{})
	if left.Load() == 0 {
		close(reached)
	}
	site.beforeEachPage(func(*http.Request) {
		if left.Add(-1) == 0 {
			close(reached)
		}
		time.Sleep(5 * time.Millisecond)
	})
	site.takeRequests()
	process, wait := p.start(args...)
	ended := make(chan ending, 1)
	go func() { ended <- wait() }()
	select {
	case <-ended:
		return false
	case <-reached:
	}
	time.Sleep(delay)
	_ = process.Kill()
	return (<-ended).code == -1
}

func TestCtrlCStopsCleanlyAndTheSameCommandCarriesOn(t *testing.T) {
	p, site, reached := newProgram(t), newTreeSite(t, 20, ""), make(chan struct{})
	site.beforeEachPage(func(r *http.Request) {
		if r.URL.Path == "/9.html" {
			close(reached)
			<-r.Context().Done()
		}
	})
	process, wait := p.start("mirror", site.URL, "--pace", "fast")
	<-reached
	_ = process.Signal(os.Interrupt)
	var library backend.Sites
	got := wait()
	if p.ask(&library, "list"); got.code != 130 || library.Sites[0].State != "paused" || library.Sites[0].Pages == 0 {
		t.Fatalf("%+v\n%+v", got, library)
	}
	site.beforeEachPage(nil)
	if got := p.run("mirror", site.URL, "--pace", "fast"); got.code != 0 || !strings.Contains(got.out, "20 pages") || site.takeRequests()["/"] != 1 {
		t.Errorf("%+v", got)
	}
}
