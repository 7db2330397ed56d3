package library

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/jobs"
	"sitekeep/crawler/reason"
)

// leavingAt makes the whole site fail from the first request for a path, until the result is cleared.
func (s *liveSite) leavingAt(path string) *atomic.Bool {
	var away, once atomic.Bool
	s.change(func() {
		s.intercept = func(w http.ResponseWriter, r *http.Request) bool {
			if r.URL.Path == path && !once.Swap(true) {
				away.Store(true)
			}
			if !away.Load() {
				return false
			}
			w.WriteHeader(http.StatusBadGateway)
			return true
		}
	})
	return &away
}

func TestASiteThatIsAwayIsWaitedForAWhile(t *testing.T) {
	for _, patience := range []time.Duration{time.Hour, time.Nanosecond} {
		t.Run(patience.String(), func(t *testing.T) {
			t.Parallel()
			live, f := newLiveSite(t, 8), newFixture(t)
			f.Crawls.Patience = jobs.Patience{First: 20 * time.Millisecond, Longest: 20 * time.Millisecond, ForSite: patience}
			away := live.leavingAt("/3.html")
			id, _, err := f.Saves.Save(f.ctx, quickly(live.URL))
			if f.must(err); patience < time.Hour {
				if site := f.ended(id); stoppedFor(site) != "paused site_away" {
					t.Errorf("it is %s", stoppedFor(site))
				}
				return
			}
			var first time.Time // the second wait follows a try that found nothing at all
			f.until(id, func(s *Site) bool {
				if first.IsZero() {
					first = s.Job.RetryAt
				}
				return s.Job.RetryAt.After(first)
			})
			away.Store(false)
			if site := f.ended(id); stoppedFor(site) != "done" || site.Pages != 9 {
				t.Errorf("it is %s with %d pages", stoppedFor(site), site.Pages)
			}
		})
	}
}

func TestAScheduleSurvivesAPausedUpdate(t *testing.T) {
	live, f := newBlog(t, 3), newFixture(t)
	site := f.save(quickly(live.URL))
	f.must(f.Edit(f.ctx, site.ID, func(s *catalog.Site) { s.EveryDays = 1 }))
	f.must(f.Catalog.BeginUpdate(f.ctx, site.ID, catalog.Updating))
	for _, event := range []catalog.Event{catalog.Enqueue, catalog.Pause} {
		_, err := f.Catalog.Transition(f.ctx, site.ID, event, reason.SiteBlocks.With())
		f.must(err)
	}
	live.set("/1.html", article("Chapter 1", words("rewritten", 150), ""))
	f.must(f.Saves.updateDue(f.ctx, time.Now().AddDate(0, 0, 2)))
	if site = f.ended(site.ID); stoppedFor(site) != "done" || f.found("rewrittenaa") != 1 {
		t.Errorf("it is %s", stoppedFor(site))
	}
}

func TestAPictureIsTriedAgainWithoutItsPages(t *testing.T) {
	for name, again := range map[string]func(fixture, *Site) error{
		"saved again": func(f fixture, site *Site) error {
			_, _, err := f.Saves.Save(f.ctx, quickly(site.StartURL))
			return err
		},
		"tried again": func(f fixture, site *Site) error { return f.Saves.Retry(f.ctx, site, reason.Forbidden) },
	} {
		live, f := newBlog(t, 4), newFixture(t)
		live.files["/0.html"] = strings.Replace(live.files["/0.html"], "</main>", "<img src=/rose.svg></main>", 1)
		live.files["/rose.svg"] = `<svg xmlns="http://www.w3.org/2000/svg"/>`
		live.intercept = func(w http.ResponseWriter, r *http.Request) bool {
			if r.URL.Path == "/rose.svg" {
				w.WriteHeader(http.StatusForbidden)
			}
			return r.URL.Path == "/rose.svg"
		}
		site := f.save(quickly(live.URL))
		live.change(func() { delete(live.files, "/0.html") })
		site = f.update(site, false)
		live.change(func() {
			live.intercept = nil
			live.files["/0.html"] = titled("For sale", "Buy this domain")
			clear(live.bodies)
		})
		f.must(again(f, site))
		site = f.ended(site.ID)
		missing, _ := f.Catalog.MissingResources(f.ctx, site.ID)
		if page := f.page(site, "/0.html"); len(missing) != 0 || len(live.bodies) != 1 || page.Address.Outcome != "gone" || len(f.versions(site, "/0.html")) != 1 {
			t.Errorf("%s: %v is missing after fetching %v, and the page is %s", name, missing, live.bodies, page.Address.Outcome)
		}
	}
}

func TestRepairRemakesAnEarlierVersionFromTheServersBytes(t *testing.T) {
	live, f := newBlog(t, 3), newFixture(t)
	site := f.save(quickly(live.URL))
	live.set("/0.html", article("Chapter 0", words("rewritten", 150), ""))
	site = f.update(site, false)
	f.spoil(f.versions(site, "/0.html")[1].Hash)
	result := f.verify(true)
	content, _ := f.Blobs.Get(f.versions(site, "/0.html")[1].Hash)
	if result.Repaired != 1 || len(result.Faults) != 0 || !strings.Contains(string(content), "firstaaa") || f.found("rewrittenaa") != 1 {
		t.Errorf("got %+v", result)
	}
}
