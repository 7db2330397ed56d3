package library

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"sitekeep/backend/internal/catalog"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

func refusing(path string) func(http.ResponseWriter, *http.Request) bool {
	return func(w http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == path {
			w.WriteHeader(http.StatusForbidden)
		}
		return r.URL.Path == path
	}
}

func TestAWiderChoiceReadsTheSitemap(t *testing.T) {
	t.Parallel()
	f, live := newFixture(t), newLiveSite(t, 2)
	live.files["/unlinked.html"] = titled("Unlinked", "<p>Only the sitemap knows of it.")
	live.files["/sitemap.xml"] = `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>` + live.URL + "/unlinked.html</loc></url></urlset>"
	request := quickly(live.URL)
	request.Options.Scope = crawler.ScopePage
	site := f.save(request)
	f.must(f.Saves.Choose(f.ctx, site, quickly("").Options))
	if site = f.ended(site.ID); site.Pages != 4 || stoppedFor(site) != "done" {
		t.Errorf("%d pages, %s", site.Pages, stoppedFor(site))
	}
}

func TestARetryLeavesACancelledSaveCancelled(t *testing.T) {
	t.Parallel()
	f, live := newFixture(t), newLiveSite(t, 6)
	live.intercept = refusing("/0.html")
	request := quickly(live.URL)
	request.Options.Workers, request.Options.PauseAtPages = 1, 3
	site := f.save(request)
	f.must(f.Saves.Cancel(f.ctx, site))
	f.must(f.Saves.Choose(f.ctx, f.ended(site.ID), quickly("").Options))

	live.change(func() { live.intercept = nil })
	f.must(f.Saves.Retry(f.ctx, f.ended(site.ID), reason.Forbidden))
	site = f.ended(site.ID)
	if stoppedFor(site) != "cancelled cancelled_by_person" || site.Pages != 4 || site.Lacks != (catalog.Lacks{Unreached: 3}) {
		t.Errorf("%s with %d pages, lacking %+v", stoppedFor(site), site.Pages, site.Lacks)
	}
}

func TestARetryThatFailsKeepsItsRows(t *testing.T) {
	t.Parallel()
	f, live := newFixture(t), newLiveSite(t, 2)
	live.intercept = refusing("/0.html")
	site := f.save(quickly(live.URL))
	live.Close()
	f.must(f.Saves.Retry(f.ctx, site, ""))
	site = f.ended(site.ID)
	shortfall, err := f.Catalog.Shortfall(f.ctx, &site.Site)
	if f.must(err); stoppedFor(site) != "done" || shortfall != nil || site.Lacks != (catalog.Lacks{Failed: 1}) {
		t.Errorf("%s, partial for %v, lacking %+v", stoppedFor(site), shortfall, site.Lacks)
	}
}

func TestAWrongPasswordIsNotCalledSigningOut(t *testing.T) {
	t.Parallel()
	f, live := newFixture(t), newLiveSite(t, 1)
	live.intercept = func(w http.ResponseWriter, _ *http.Request) bool {
		w.Header().Set("WWW-Authenticate", "Basic")
		w.WriteHeader(http.StatusUnauthorized)
		return true
	}
	if site := f.save(quickly(strings.Replace(live.URL, "//", "//ann:wrong@", 1))); stoppedFor(site) != "paused password_refused" {
		t.Error(stoppedFor(site))
	}
}

func TestARemovedSiteIsKeptForThirtyDays(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	site := f.save(quickly(newLiveSite(t, 1).URL))
	if err := f.Storage.Discard(f.ctx, site.ID); !reason.NoSuchSite.Is(err) {
		t.Fatalf("discarding a site that is in the library: %v", err)
	}
	f.must(f.Storage.Remove(f.ctx, site.ID, true))
	for _, step := range []struct{ day, kept int }{{29, 1}, {31, 0}} {
		f.must(f.Storage.purgeRemoved(f.ctx, time.Now().Add(time.Duration(step.day)*24*time.Hour-KeptFor)))
		removed, err := f.Storage.Removed(f.ctx)
		if f.must(err); len(removed) != step.kept {
			t.Errorf("%d are kept on day %d", len(removed), step.day)
		}
	}
}

func TestSavingARemovedSiteBringsItBackAndUpdatesIt(t *testing.T) {
	t.Parallel()
	f, live := newFixture(t), newLiveSite(t, 3)
	site := f.save(quickly(live.URL))
	live.change(func() {
		live.files["/0.html"] = strings.Replace(live.files["/0.html"], "orchida", "lupin", 1)
		delete(live.files, "/1.html")
	})
	f.must(f.Storage.Remove(f.ctx, site.ID, true))
	_, restored, err := f.Saves.Save(f.ctx, quickly(live.URL))
	f.must(err)
	site = f.ended(site.ID)
	if got := f.differences(site); !restored || !slices.Equal(got, []string{"changed /0.html", "gone /1.html"}) || f.found("orchidb") != 1 {
		t.Errorf("restored is %t, with %v", restored, got)
	}

	// An import that crashed leaves a site that counts as removed long ago.
	f.must(f.Edit(f.ctx, site.ID, func(site *catalog.Site) { site.RemovedAt = time.UnixMilli(1) }))
	_, restored, err = f.Saves.Save(f.ctx, quickly(live.URL))
	if f.must(err); restored || f.ended(site.ID).Pages != 3 {
		t.Error("a site that could not be put back has come back")
	}
}
