package library

import (
	"bytes"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"sitekeep/backend/internal/catalog"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

func TestSavingAFinishedSiteTriesOnlyItsFailures(t *testing.T) {
	live, f := newLiveSite(t, 3), newFixture(t)
	late := live.files["/2.html"]
	delete(live.files, "/2.html")
	f.save(quickly(live.URL))
	live.change(func() {
		live.files["/2.html"] = late
		clear(live.bodies)
	})
	if site := f.save(quickly(live.URL)); site.Pages != 4 || live.bodies["/"]+live.bodies["/0.html"] != 0 {
		t.Errorf("%d pages, after fetching %v", site.Pages, live.bodies)
	}
}

func TestALimitMakesAPartialCopyAndLastsOneCommand(t *testing.T) {
	live, f := newLiveSite(t, 6), newFixture(t)
	request := quickly(live.URL)
	request.Options.MaxPages, request.Options.Exclude = 3, []string{"/5.html"}
	site := f.save(request)
	if shortfall, _ := f.Catalog.Shortfall(f.ctx, &site.Site); site.Pages != 3 || shortfall == nil {
		t.Errorf("%d pages, short by %v", site.Pages, shortfall)
	}
	site = f.save(quickly(live.URL))
	if shortfall, _ := f.Catalog.Shortfall(f.ctx, &site.Site); site.Pages != 6 || shortfall != nil || f.page(site, "/5.html") != nil {
		t.Errorf("%d pages, short by %v", site.Pages, shortfall)
	}
}

func TestALargeSitePausesToAskAndResumesPastIt(t *testing.T) {
	live, f := newLiveSite(t, 60), newFixture(t)
	request := quickly(live.URL)
	request.Options.PauseAtPages = 5
	site := f.save(request)
	if stoppedFor(site) != "paused pages_reached" {
		t.Fatalf("it is %s", stoppedFor(site))
	}
	f.must(f.Saves.Resume(f.ctx, site))
	if site = f.ended(site.ID); site.Pages != 61 {
		t.Errorf("%d pages", site.Pages)
	}
}

func TestSavingOnePageAnywayLeavesTheRestAlone(t *testing.T) {
	live, f := newLiveSite(t, 60), newFixture(t)
	request := quickly(live.URL)
	request.Options.PauseAtPages, request.Options.Exclude = 2, []string{"/59.html"}
	site := f.save(request)
	f.must(f.Saves.Cancel(f.ctx, site))
	site = f.ended(site.ID)
	f.must(f.Saves.SaveAnyway(f.ctx, site, live.URL+"/59.html#top"))
	if after := f.ended(site.ID); after.State != catalog.Cancelled || after.Pages != site.Pages+1 || f.page(site, "/59.html") == nil {
		t.Errorf("it went from %d pages to %d, and is %s", site.Pages, after.Pages, stoppedFor(after))
	}
}

func TestASiteIsFoundByIDAddressOrHost(t *testing.T) {
	live, f := newLiveSite(t, 1), newFixture(t)
	live.files["/a/"], live.files["/b/"] = titled("A", "a"), titled("B", "b")
	host := strings.TrimPrefix(live.URL, "http://")
	a := f.save(quickly(live.URL + "/a/"))
	for _, name := range []string{a.ID, live.URL + "/a/", " " + host + "/a/", host, "127.0.0.1"} {
		if got, err := f.Find(f.ctx, name); err != nil || got.ID != a.ID {
			t.Errorf("%q gave %v", name, err)
		}
	}
	f.save(quickly(live.URL + "/b/"))
	for name, want := range map[string]reason.Code{host: reason.SeveralSites, host + "/c/": reason.NoSuchSite, "127.0.0.1:1": reason.NoSuchSite, "%": reason.NoSuchSite} {
		if _, err := f.Find(f.ctx, name); !want.Is(err) {
			t.Errorf("%q gave %v", name, err)
		}
	}
}

func (f fixture) holds(secret string) (path string) {
	f.t.Helper()
	f.must(fs.WalkDir(os.DirFS(f.Dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if content, _ := fs.ReadFile(os.DirFS(f.Dir), name); bytes.Contains(content, []byte(secret)) {
			path = name
		}
		return err
	}))
	return path
}

func TestBasicAuthInTheAddressIsUsedAndNeverStored(t *testing.T) {
	live, f := newLiveSite(t, 2), newFixture(t)
	live.intercept = func(w http.ResponseWriter, r *http.Request) bool {
		if _, password, _ := r.BasicAuth(); password != "tulip/bulb" {
			w.Header().Set("WWW-Authenticate", "Basic")
			w.WriteHeader(http.StatusUnauthorized)
			return true
		}
		return false
	}
	site := f.save(quickly(strings.Replace(live.URL, "://", "://ann:tulip%2Fbulb@", 1)))
	if site.Pages != 3 || f.holds("tulip") != "" {
		t.Errorf("%d pages; the password is in %q", site.Pages, f.holds("tulip"))
	}
}

func TestAnExpiredSessionPausesAndSavesNoSignInPage(t *testing.T) {
	live, f := newLiveSite(t, 3), newFixture(t)
	var valid atomic.Value
	valid.Store("first-token")
	live.intercept = func(w http.ResponseWriter, r *http.Request) bool {
		if cookie, err := r.Cookie("visit"); err == nil && cookie.Value == valid.Load() || r.URL.Path == "/robots.txt" {
			return false
		}
		if r.URL.Path == "/login" {
			_, _ = io.WriteString(w, titled("Sign in", "<form method=post><input name=user><input type=password></form>"))
		} else {
			http.Redirect(w, r, "/login", http.StatusFound)
		}
		return true
	}
	cookies := func() string { return "127.0.0.1\tFALSE\t/\tFALSE\t0\tvisit\t" + valid.Load().(string) }
	request := quickly(live.URL)
	request.Cookies = cookies()
	site := f.save(request)
	if manifest, _ := f.Catalog.Manifest(f.ctx, f.page(site, "/0.html").ID); site.Pages != 4 || manifest[0].Missing != nil || f.holds("first-token") != "" {
		t.Fatalf("%d pages, with %+v; the session is in %q", site.Pages, manifest, f.holds("first-token"))
	}

	valid.Store("second-token")
	if site = f.update(site, false); stoppedFor(site) != "paused session_expired" || !strings.Contains(f.text(site, "/"), "Chapter 0") {
		t.Fatalf("it is %s", stoppedFor(site))
	}
	f.must(f.SignIns.SetCredentials(f.ctx, site, Credentials{Cookies: cookies()}))
	f.must(f.Saves.Resume(f.ctx, site))
	if site = f.ended(site.ID); stoppedFor(site) != "done" || len(f.differences(site)) != 0 {
		t.Errorf("it is %s, with %v", stoppedFor(site), f.differences(site))
	}
	f.must(f.SignIns.SignOut(f.ctx, site.ID))
	if f.ended(site.ID).SignedIn || len(f.SignIns.sessions.Load(site.ID).Cookies) != 0 {
		t.Error("the session was not forgotten")
	}
}

func TestAStartPageSavedAgainLosesItsOldPicture(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "<!doctype html><script>1</script>")
	}))
	defer server.Close()
	f, request := newFixture(t), quickly(server.URL)
	request.Options.Render, request.Browser = crawler.RenderAuto, filepath.Join(t.TempDir(), "none")
	site := f.save(request)
	f.must(f.Edit(f.ctx, site.ID, func(s *catalog.Site) { s.Picture = "blank" }))
	if site = f.save(request); site.Pages != 1 || site.Picture != "" {
		t.Errorf("%d pages, with the picture %q", site.Pages, site.Picture)
	}
}

func TestAnAddressSavedAnywayMayLeadToOneThatIsQueued(t *testing.T) {
	live, f := newLiveSite(t, 60), newFixture(t)
	live.intercept = func(w http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == "/short" {
			http.Redirect(w, r, "/59.html", http.StatusFound)
		}
		return r.URL.Path == "/short"
	}
	request := quickly(live.URL)
	request.Options.MaxPages = 2
	site := f.save(request)
	f.must(f.Saves.SaveAnyway(f.ctx, site, live.URL+"/short"))
	if after := f.ended(site.ID); after.Pages != site.Pages+1 || !strings.Contains(f.text(site, "/short"), "number 59") {
		t.Errorf("it went from %d pages to %d", site.Pages, after.Pages)
	}
}
