package crawler_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

func TestCrawlKeepsToItsFolderAndRecordsWhy(t *testing.T) {
	other := serveSite(t, map[string]string{"/": "<p>Elsewhere", "/fees.pdf": "%PDF-1.4 fees"})
	s := serveSite(t, map[string]string{
		"/zoo/":        linksTo("owls", "owls#food", "owls?utm_source=x", "/zoo-shop/", "/map.pdf", "staff/rota", other.URL+"/", other.URL+"/fees.pdf"),
		"/zoo/owls":    "<title>Owls</title><p>They hunt at dusk.<a href=/zoo/logout>Sign out</a>",
		"/map.pdf":     "%PDF-1.4 map",
		"/sitemap.xml": "! 404",
	})
	s.crawl("/zoo/", crawler.Options{Exclude: []string{"/zoo/staff"}})

	s.wantText("/zoo/owls", "They hunt at dusk.")
	s.wantHits(1, "/zoo/", "/zoo/owls*", "/map.pdf")
	s.wantHits(0, "/zoo-shop/", "/zoo/staff/rota", "/zoo/logout")
	other.wantHits(0, "/")
	other.wantHits(1, "/fees.pdf")
	for route, rule := range map[string]string{
		"/zoo/": "start", "/zoo/owls": "in_scope", "/map.pdf": "linked_file",
		"/zoo-shop/": "out_of_scope", "/zoo/staff/rota": "exclude:/zoo/staff", "/zoo/logout": "sign_out",
	} {
		if got := s.row(route).Rule; got != rule {
			t.Errorf("%s has rule %q, want %q", route, got, rule)
		}
	}
	if _, recorded := s.store.rows[other.key("/")]; recorded {
		t.Error("a plain link to another site has a row")
	}
}

func TestCrawlFollowsEveryKindOfRedirectOnce(t *testing.T) {
	other := serveSite(t, map[string]string{"/": "<p>Elsewhere"})
	s := serveSite(t, map[string]string{
		"/robots.txt": "User-agent: *\nDisallow: /closed",
		"/":           linksTo("/a", "/b", "/tag", "/end", "/ping", "/pong", "/out", "/sly", "/lost", "/moved"),
		"/moved":      `<meta http-equiv=refresh content="3;url=` + other.URL + `"><p>We have moved`,
		"/a":          "-> /b", "/b": "-> /end", "/tag": `<meta http-equiv=refresh content="0;url=/b">`,
		"/end":  "<p>Arrived",
		"/ping": "-> /pong", "/pong": "-> /ping",
		"/out": "-> " + other.URL + "/", "/sly": "-> /closed", "/lost": "-> /nowhere",
	})
	s.crawl("/", crawler.Options{})

	for _, route := range []string{"/a", "/b", "/tag"} {
		s.wantText(route, "Arrived")
	}
	s.wantHits(1, "/a", "/b", "/tag", "/end", "/ping", "/pong")
	s.wantText("/moved", "We have moved")
	s.wantHits(0, "/closed")
	other.wantHits(0, "/")
	s.wantRow("/ping", crawler.Failed, reason.TooManyRedirects)
	s.wantRow("/pong", crawler.Failed, reason.TooManyRedirects)
	s.wantRow("/out", crawler.Skipped, reason.LeavesSite)
	s.wantRow("/sly", crawler.Skipped, reason.RobotsDisallowed)
	s.wantRow("/lost", crawler.Failed, reason.PageNotFound)
}

func TestCrawlGoesRoundOnceForACookie(t *testing.T) {
	s := serveSite(t, map[string]string{})
	s.fallback = func(w http.ResponseWriter, r *http.Request) {
		switch _, err := r.Cookie("seen"); {
		case r.URL.Path == "/stamp":
			http.SetCookie(w, &http.Cookie{Name: "seen", Value: "1"})
			http.Redirect(w, r, "/", http.StatusFound)
		case r.URL.Path != "/":
			http.NotFound(w, r)
		case err != nil:
			http.Redirect(w, r, "/stamp", http.StatusFound)
		default:
			fmt.Fprint(w, "<p>Welcome back")
		}
	}
	s.crawl("/", crawler.Options{})
	s.wantText("/", "Welcome back")
}

func TestScopeFollowsTheStartToAnotherHostOnResumeToo(t *testing.T) {
	moved := serveSite(t, map[string]string{
		"/new/":    "<p>Home" + linksTo("one", "/neighbour/"),
		"/new/one": "<p>First" + linksTo("two"), "/new/two": "<p>Second" + linksTo("/neighbour/x"),
	})
	s := serveSite(t, map[string]string{"/": "-> " + moved.URL + "/new/"})
	moved.store = s.store
	wantPause(t, s.run(s.job("/", crawler.Options{PauseAtPages: 1})), reason.PagesReached)
	s.crawl("/", crawler.Options{})

	moved.wantText("/new/two", "Second")
	moved.wantHits(0, "/neighbour/*")
	s.wantHits(1, "/")
}

func TestTwinsMergeOnlyWithTheSameContent(t *testing.T) {
	const canonical = `<link rel=canonical href="/story">`
	s := serveSite(t, map[string]string{
		"/":   linksTo("/a/index.html", "/a/", "/b/", "/b/index.html", "/story?from=list", "/story?part=2", "/story"),
		"/a/": "<p>Alike", "/a/index.html": "<p>Alike",
		"/b/": "<p>A list of files", "/b/index.html": "<p>An index of names",
		"/story": canonical + "<p>Once", "/story?from=list": canonical + "<p>Once", "/story?part=2": canonical + "<p>And then",
	})
	s.crawl("/", crawler.Options{})

	for route, want := range map[string]string{"/a/index.html": s.key("/a/"), "/story?from=list": s.key("/story"), "/b/index.html": "", "/story?part=2": ""} {
		if got := s.row(route); got.SameAs != want || got.Outcome != crawler.Saved {
			t.Errorf("%s is %s as %q, want saved as %q", route, got.Outcome, got.SameAs, want)
		}
	}
	if a, b := s.row("/a/index.html").Rule, s.row("/story?from=list").Rule; a != "folder_index" || b != "canonical" {
		t.Errorf("rules are %q and %q", a, b)
	}
}

func TestAFolderAndItsIndexMergeThoughOnlyOneWasRendered(t *testing.T) {
	front := "<p>Front<script>document.body.append('Built')</script>" + linksTo("/index.html")
	s := serveSite(t, map[string]string{"/": front, "/index.html": front})
	wantPause(t, s.run(s.job("/", crawler.Options{PauseAtPages: 1})), reason.PagesReached)
	s.crawl("/", crawler.Options{Render: crawler.RenderNever})
	if got := s.row("/index.html").SameAs; got != s.key("/") || !strings.Contains(s.content("/"), "Built") {
		t.Errorf("SameAs = %q, and the page is %s", got, s.content("/"))
	}
}

func TestTwinsMergeAcrossAResume(t *testing.T) {
	front := "<p>Front" + linksTo("/index.html")
	s := serveSite(t, map[string]string{"/": front, "/index.html": front})
	wantPause(t, s.run(s.job("/", crawler.Options{PauseAtPages: 1})), reason.PagesReached)
	s.crawl("/", crawler.Options{})
	if got := s.row("/index.html").SameAs; got != s.key("/") {
		t.Errorf("SameAs = %q", got)
	}
}

func TestManifestReachesThroughSheetsFramesAndDrawings(t *testing.T) {
	const page = `<link rel=stylesheet href=/a.css><img src=/art.svg><img src=/absent.png><img src=/apology><iframe src=/inner></iframe>`
	s := serveSite(t, map[string]string{
		"/": page + linksTo("/second"), "/second": page + "<p>Again",
		"/a.css": `@import "b.css";`, "/b.css": `@import "a.css"; p { background: url(dot.png) }`, "/dot.png": "\x89PNG\r\n\x1a\n dot",
		"/art.svg": `<svg xmlns="http://www.w3.org/2000/svg"><script>evil()</script><image href="in.png"/></svg>`, "/in.png": "\x89PNG\r\n\x1a\n in",
		"/inner": `<p>Framed<iframe src=/inner></iframe>` + linksTo("/behind"), "/behind": "<p>Behind the frame",
		"/apology": "<!doctype html><p>Not here",
	})
	s.crawl("/", crawler.Options{})

	var stored, missing []string
	for _, resource := range s.copyOf("/second").Resources {
		if resource.Missing != nil {
			missing = append(missing, weburl.Path(resource.URL))
			continue
		}
		stored = append(stored, weburl.Path(resource.URL))
		if strings.Contains(string(s.store.blobs[resource.Hash]), "evil") {
			t.Errorf("%s keeps its script", resource.URL)
		}
		if puts := s.store.puts[resource.Hash]; puts != 1 && resource.Type != "text/html" {
			t.Errorf("%s was stored %d times", resource.URL, puts)
		}
	}
	if slices.Sort(stored); !slices.Equal(stored, []string{"/a.css", "/art.svg", "/b.css", "/dot.png", "/in.png", "/inner"}) {
		t.Errorf("stored %v", stored)
	}
	if !slices.Equal(missing, []string{"/absent.png", "/apology"}) {
		t.Errorf("missing %v", missing)
	}
	s.wantHits(1, "/a.css", "/b.css", "/dot.png", "/inner", "/absent.png")
	s.wantText("/inner", "Framed")
	s.wantText("/behind", "Behind the frame")
}

func TestKindsOfFileCanBeLeftOut(t *testing.T) {
	s := serveSite(t, map[string]string{"/": "<img src=/a.png>" + linksTo("/talk.mp3", "/notes.pdf"), "/notes.pdf": "%PDF-1.4"})
	s.crawl("/", crawler.Options{LeaveOut: []string{"pictures", "media"}})
	s.wantHits(0, "/a.png", "/talk.mp3")
	s.wantRow("/talk.mp3", crawler.Skipped, reason.KindLeftOut)
	s.wantRow("/notes.pdf", crawler.Saved, "")
}

func TestALabelAloneDoesNotLoseAPage(t *testing.T) {
	s := serveSite(t, map[string]string{
		"/":                             `<a href=/item/7>Add to cart</a> <a href=/note/3 data-method=delete>Remove</a>` + linksTo("/list"),
		"/list":                         `<a href=/item/7>Blue teapot</a> <a href=/note/3>Show</a> <a href="/wiki?page=Tea&action=history">Past</a>`,
		"/item/7":                       "<p>Holds six cups",
		"/note/3":                       "<p>Warm the pot",
		"/wiki?page=Tea&action=history": "<p>Revisions",
	})
	s.crawl("/", crawler.Options{})
	s.wantText("/item/7", "six cups")
	s.wantText("/note/3", "Warm the pot")
	s.wantRow("/wiki?page=Tea&action=history", crawler.Skipped, reason.HistoryLink)

	s.crawl("/", crawler.Options{Follow: []string{"action=history"}})
	s.wantText("/wiki?page=Tea&action=history", "Revisions")
}

func TestAForcedAddressSkipsTheScopeButNotRobots(t *testing.T) {
	s := serveSite(t, map[string]string{
		"/robots.txt": "User-agent: *\nDisallow: /closed",
		"/docs/":      "<p>Docs", "/blog/post": "<p>A post" + linksTo("/blog/other", "/docs/unlinked"),
	})
	s.crawl("/docs/", crawler.Options{})
	for _, route := range []string{"/blog/post", "/closed"} {
		s.store.set(crawler.Address{Key: s.key(route), URL: s.URL + route, Depth: 1, Forced: true, Outcome: crawler.Queued})
	}
	s.crawl("/docs/", crawler.Options{})
	s.wantText("/blog/post", "A post")
	s.wantRow("/closed", crawler.Skipped, reason.RobotsDisallowed)
	s.wantHits(0, "/blog/other", "/docs/unlinked", "/closed")
}

func TestSitemapsAddPagesWithTheLatestFirst(t *testing.T) {
	s := serveSite(t, map[string]string{"/": "<p>Front", "/old": "<p>Old", "/new": "<p>New"})
	s.set("/sitemap.xml", strings.ReplaceAll(`<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
		<url><loc>@/old</loc><lastmod>2001-01-01</lastmod></url><url><loc>@/new</loc><lastmod>2020-01-01T10:00:00Z</lastmod></url>
		<url><loc>@/?action=logout</loc></url></urlset>`, "@", s.URL))
	job := s.job("/", crawler.Options{Workers: 1})
	job.Discover = true
	s.mustRun(job)
	if want := []string{s.key("/"), s.key("/new"), s.key("/old")}; !slices.Equal(s.store.captured, want) {
		t.Errorf("saved %v, want %v", s.store.captured, want)
	}
	s.wantRow("/?action=logout", crawler.Skipped, reason.ActionLink)
}

func TestPagesOnlyFetchesNothingElse(t *testing.T) {
	s := serveSite(t, map[string]string{"/": "<img src=/a.png><script>x()</script>" + linksTo("/b.pdf", "/feed.css", "/next"), "/feed.css": "p{}", "/next": "<p>Next"})
	job := s.job("/", crawler.Options{})
	job.Confinement.PagesOnly = true
	s.mustRun(job)
	s.wantHits(0, "/a.png", "/b.pdf")
	s.wantRow("/b.pdf", crawler.Skipped, reason.NotAPage)
	s.wantRow("/feed.css", crawler.Skipped, reason.NotAPage)
	s.wantText("/next", "Next")
}

func TestAScriptIsAskedForOnceThoughItIsReadAndRun(t *testing.T) {
	s := serveSite(t, map[string]string{"/": "<p>Cheese<script src=/app.js></script>", "/app.js": `document.body.append("Rind")`})
	s.crawl("/", crawler.Options{})
	s.wantText("/", "Rind")
	s.wantHits(1, "/app.js")
}
