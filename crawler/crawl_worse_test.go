package crawler_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

// prose is count words that no other seed's share.
func prose(seed, count int) string {
	var words []string
	for n := range count {
		words = append(words, word(1000*seed+n))
	}
	return strings.Join(words, " ")
}

func article(title, body string) string {
	return "<!doctype html><html><title>" + title + "</title><link rel=stylesheet href=/look.css><body><main><h1>" + title + "</h1><p>" + body +
		"</p></main></body></html>"
}

func TestAWorseCaptureIsHeldBackAndAnHonestOneArrives(t *testing.T) {
	const pictures = "<img src=/a.png><img src=/b.png><img src=/c.png>"
	text := prose(1, 300)
	good := article("Hedges", text+pictures)
	changed := func(old, now string) string { return strings.ReplaceAll(good, old, now) }
	for name, c := range map[string]struct {
		page     string
		heldBack reason.Code
		revision crawler.Revision
	}{
		"a blank reply":           {" ", reason.HeldBackCutShort, crawler.RevisionUnlike},
		"an error":                {"<title>Oops</title><h1>Database error</h1>", reason.HeldBackNotice, crawler.RevisionUnlike},
		"maintenance, in Chinese": {article("Hedges", "系统维护中，请稍后再试。"), reason.HeldBackNotice, crawler.RevisionRewrite},
		"a sign-in form":          {article("Hedges", "<input name=u><input type=password>"), reason.HeldBackNotice, crawler.RevisionRewrite},
		"a teaser":                {article("Hedges", prose(1, 40)+pictures), reason.HeldBackText, crawler.RevisionRewrite},
		"a long teaser":           {article("Hedges", prose(1, 180)+"</p><p>Subscribe to read on."+pictures), reason.HeldBackNotice, crawler.RevisionRewrite},
		"a reply that ends early": {good[:len(good)*8/10], reason.HeldBackCutShort, crawler.RevisionEdit},
		"a failed style sheet":    {changed("look.css", "broken.css"), reason.HeldBackStyles, crawler.RevisionFurniture},
		"failed pictures":         {changed(".png", "-2.png"), reason.HeldBackPictures, crawler.RevisionEdit},
		"one picture for all":     {changed(".png", ".png?stolen"), reason.HeldBackPictures, crawler.RevisionEdit},

		"a stack trace":  {"<title>OperationalError</title><h2>Traceback (most recent call last)</h2><pre>" + prose(3, 400) + "</pre>", reason.HeldBackNotice, crawler.RevisionUnlike},
		"question marks": {article("Hedges", strings.Repeat("?????? ", 300)+pictures), reason.HeldBackText, crawler.RevisionRewrite},

		"a new theme":       {changed("look.css", "new.css"), "", crawler.RevisionFurniture},
		"a cut paragraph":   {article("Hedges", prose(1, 260)+pictures), "", crawler.RevisionEdit},
		"a cut chapter":     {article("Hedges", prose(1, 160)+pictures), "", crawler.RevisionRewrite},
		"a picture less":    {changed("<img src=/b.png>", ""), "", crawler.RevisionEdit},
		"a new title":       {changed("<title>Hedges", "<title>Hedging"), "", crawler.RevisionEdit},
		"a rewrite":         {article("Hedges", prose(2, 280)), "", crawler.RevisionRewrite},
		"a shorter rewrite": {article("Hedges", prose(2, 120)+pictures), "", crawler.RevisionRewrite},
		"another article":   {article("Ditches", prose(2, 280)), "", crawler.RevisionUnlike},
	} {
		t.Run(name, func(t *testing.T) {
			s := serveSite(t, map[string]string{
				"/": linksTo("/hedges"), "/hedges": good, "/look.css": "p{color:green}", "/new.css": "p{top:0}", "/broken.css": "! 500",
				"/a.png": png + "a", "/b.png": png + "b", "/c.png": png + "c",
				"/a.png?stolen": png, "/b.png?stolen": png, "/c.png?stolen": png,
			})
			s.crawl("/", crawler.Options{})
			before := s.copyOf("/hedges")
			s.set("/hedges", c.page)
			s.store.requeue()
			s.crawl("/", crawler.Options{})

			s.wantHeldBack("/hedges", c.heldBack)
			next := s.copyOf("/hedges")
			if (next == before) != (c.heldBack != "") {
				t.Fatalf("the held copy stays in front: %v", next == before)
			}
			if held := s.store.heldBack[s.key("/hedges")]; held != nil {
				next = held.Capture
			}
			if next.Revision != c.revision {
				t.Errorf("its revision is %q, want %q", next.Revision, c.revision)
			}
		})
	}
}

func TestABadReplyForAFileOrAResourceLeavesTheHeldOne(t *testing.T) {
	document := "%PDF-1.4 " + prose(1, 200)
	for name, bad := range map[string]func(good string) string{
		"empty":         func(string) string { return "" },
		"cut short":     func(good string) string { return good[:len(good)*3/4] },
		"an error":      func(string) string { return "Backend down" },
		"an error page": func(string) string { return "<html><body>" + prose(4, 150) },
	} {
		t.Run(name, func(t *testing.T) {
			routes := map[string]string{"/terms.pdf": document, "/look.css": "p{color:green}h1{color:red}", "/a.png": png + "pixels and pixels"}
			s := serveSite(t, map[string]string{"/": article("Home", "<img src=/a.png>"+linksTo("/terms.pdf"))})
			for route, good := range routes {
				s.set(route, good)
			}
			s.crawl("/", crawler.Options{})
			for route, good := range routes {
				s.set(route, bad(good))
			}
			s.store.requeue()
			s.crawl("/", crawler.Options{})
			if len(s.store.captured) > 0 || s.store.heldBack[s.key("/terms.pdf")] == nil {
				t.Errorf("replaced %v, and held back %v", s.store.captured, s.store.heldBack)
			}
		})
	}
}

func TestAPageWhoseScriptsFailKeepsItsCopy(t *testing.T) {
	shell := func(script string) string {
		return `<title>Board</title><p>Notices<body><script src="` + script + `"></script>`
	}
	s := serveSite(t, map[string]string{
		"/": linksTo("/data", "/code"), "/data": shell("/app.js"), "/code": shell("/app.js") + " ", "/news.txt": prose(1, 50),
		"/app.js": `fetch("/news.txt").then((r) => r.ok ? r.text() : "").then((text) => document.body.append(location.pathname, " ", text))`,
	})
	s.crawl("/", crawler.Options{})
	s.set("/data", shell("/app.js")+"<!-- 2 -->")
	s.set("/code", shell("/missing.js"))
	s.set("/news.txt", "! 500")
	s.store.requeue()
	s.crawl("/", crawler.Options{})
	for _, route := range []string{"/data", "/code"} {
		s.wantHeldBack(route, reason.HeldBackUnbuilt)
		s.wantText(route, word(1049))
	}
}

func TestAPageThatItsScriptsNowEmptyKeepsItsCopy(t *testing.T) {
	page := `<title>Board</title><div id="app"><p>` + prose(1, 50) + `</div><script>app.title = "Ready"</script>`
	s := serveSite(t, map[string]string{"/": page})
	s.crawl("/", crawler.Options{})
	s.set("/", page+`<script>app.textContent = ""</script>`)
	s.store.requeue()
	s.crawl("/", crawler.Options{})
	s.wantHeldBack("/", reason.HeldBackUnbuilt)
}

func TestABlankCopyGivesWayToTextThatWasPutBack(t *testing.T) {
	const page = `<title>Board</title><h1>Board</h1><div id="app">%s</div><script>app.textContent = ""</script>`
	s := serveSite(t, map[string]string{"/": fmt.Sprintf(page, "")})
	s.crawl("/", crawler.Options{})
	s.set("/", fmt.Sprintf(page, "<p>"+prose(1, 80)))
	s.store.requeue()
	s.crawl("/", crawler.Options{})
	if !strings.Contains(s.content("/"), word(1001)) {
		t.Error("the blank copy stays in front")
	}
}

func TestARedirectIsAMoveOnlyIfThePageLivesOnThere(t *testing.T) {
	s := serveSite(t, map[string]string{
		"/": article("Home", linksTo("/moved", "/dropped", "/sold", "/other")), "/look.css": "p{}", "/moved": article("Moved", prose(1, 99)),
		"/dropped": article("Dropped", prose(2, 99)), "/sold": article("Sold", prose(3, 99)), "/other": article("Other", prose(4, 99)),
	})
	s.crawl("/", crawler.Options{})
	s.set("/new", article("Moved here", prose(1, 110)))
	s.set("/moved", "-> /new")
	s.set("/dropped", "-> /")
	s.set("/sold", "-> /other")
	s.store.requeue()
	s.crawl("/", crawler.Options{})

	s.wantRow("/moved", crawler.Saved, "")
	s.wantText("/moved", "Moved here")
	for route, seed := range map[string]int{"/dropped": 2, "/sold": 3} {
		s.wantRow(route, crawler.Gone, reason.PageLeadsAway)
		s.wantText(route, prose(seed, 99))
	}
}

func TestASiteThatIsAwayPausesTheRunAndCostsNothing(t *testing.T) {
	routes := tree(12)
	s := serveSite(t, map[string]string{})
	var served atomic.Int32
	s.fallback = func(w http.ResponseWriter, r *http.Request) {
		if n := served.Add(1); n > 6 && n < 1000 {
			http.Error(w, "Bad gateway", http.StatusBadGateway)
		} else if page, found := routes[r.URL.Path]; found {
			fmt.Fprint(w, "<!doctype html>", page)
		} else {
			http.NotFound(w, r)
		}
	}
	wantPause(t, s.run(s.job("/", crawler.Options{})), reason.SiteAway)
	served.Store(1000)
	s.crawl("/", crawler.Options{})
	if saved := s.store.count(crawler.Saved); saved != 13 {
		t.Errorf("saved %d of 13 pages", saved)
	}
}

func TestWhatFailsForAWhileGetsALastTry(t *testing.T) {
	routes := manyPages(8, plainPage)
	routes["/"] = "<img src=/slow.png><img src=/shy.png>" + linksTo("/flaky") + routes["/"]
	s := serveSite(t, routes)
	s.fallback = func(w http.ResponseWriter, r *http.Request) {
		status, known := map[string]int{"/flaky": 500, "/slow.png": 502, "/shy.png": 403}[r.URL.Path]
		switch {
		case !known:
			http.NotFound(w, r)
		case s.hits("/p/7") == 0:
			w.WriteHeader(status)
		case r.URL.Path == "/flaky":
			fmt.Fprint(w, "<p>Steady now")
		default:
			fmt.Fprint(w, png)
		}
	}
	job := s.job("/", crawler.Options{Workers: 1})
	job.Confinement.Tries = 0
	s.mustRun(job)
	s.wantText("/flaky", "Steady now")
	if resources := s.copyOf("/").Resources; len(resources) != 2 || resources[0].Hash == "" || resources[1].Hash == "" {
		t.Errorf("resources are %+v", resources)
	}
}
