package textapi

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestEachKindOfPageIsCountedAndTold(t *testing.T) {
	pages := site{
		"/robots.txt": typed("text/plain", "User-agent: *\nDisallow: /shut"),
		"/": linking("/shut", "/photo.png", "/paper.pdf", "/data", "/away", "http://other.test/", "/old", "/missing", "/broken",
			"/silent", "/huge", "/hop/0", "/untitled", "/again"),
		"/data": typed("application/json", "{}"), "/away": redirect("http://other.test/"),
		"/old": redirect("/new"), "/again": redirect("/new"), "/new": linking("/deep"), "/deep": linking(),
		"/broken": failing(500), "/silent": hang, "/huge": typed("text/html", strings.Repeat("x", 2<<20+1)),
		"/untitled": typed("text/html; charset=gbk", "<img src=/photo2.png><script src=/a.js></script><p>\xc4\xe3\xba\xc3<p>two"),
	}
	for i := range 6 {
		pages["/hop/"+strconv.Itoa(i)] = redirect("/hop/" + strconv.Itoa(i+1))
	}
	onBench(t, pages, func(b *bench) {
		got := b.crawl(home, "")
		var rows []string
		for _, p := range got.Pages {
			status := "null"
			if p.Status != nil {
				status = strconv.Itoa(*p.Status)
			}
			rows = append(rows, fmt.Sprint(strings.TrimPrefix(p.URL, home), " ", p.Depth, " ", status, " ", text(p.Title), " ", p.Error != nil))
			if (p.Error != nil) != (*p.Text == "") {
				t.Errorf("%s has the text %q and the error %s", p.URL, *p.Text, text(p.Error))
			}
		}
		want := []string{
			"/ 0 200 At / false", "/new 1 200 At /new false", "/missing 1 404 <null> true", "/broken 1 500 <null> true", "/silent 1 null <null> true",
			"/huge 1 200 <null> true", "/hop/5 1 302 <null> true", "/untitled 1 200 <null> false", "/deep 2 200 At /deep false",
		}
		if !slices.Equal(rows, want) {
			t.Fatalf("pages:\n%s", strings.Join(rows, "\n"))
		}
		if p := got.Pages[7]; *p.Text != "你好\n\ntwo" || p.Length != 7 || p.Truncated {
			t.Errorf("%q, %d characters", *p.Text, p.Length)
		}
		if want := (progress{Crawled: 9, Success: 4, Failed: 5, Skipped: 5, MaxPages: 20}); got.Progress != want || got.Status != "done" || got.Error != nil || got.Note != nil {
			t.Errorf("%s, %+v, %s", got.Status, got.Progress, text(got.Note))
		}
		for _, never := range []string{"/shut", "/photo.png", "/photo2.png", "/paper.pdf", "/a.js", "/hop/6", "/sitemap.xml", "other.test/"} {
			if slices.Contains(b.asked, never) {
				t.Errorf("%s was asked for", never)
			}
		}
		if at := slices.Index(b.asked, "/silent"); b.askedAt[at+1].Sub(b.askedAt[at]).Round(time.Second/2) != 10*time.Second+time.Second/2 {
			t.Errorf("a silent page was given %v", b.askedAt[at+1].Sub(b.askedAt[at]))
		}
	})
}

func TestDepthScopeAndMaxPages(t *testing.T) {
	pages := site{
		"/docs/": linking("a.pdf", "gone", "a", "/shop", "http://www.site.test/docs/w", "http://sub.site.test/docs/"), "/docs/a": linking("b"), "/docs/b": linking("c"),
		"/docs/c": linking("d"), "/docs/gone": failing(404), "*": linking(),
	}
	const www = "http://www.site.test/docs/w"
	onBench(t, pages, func(b *bench) {
		b.expectPages(b.crawl(home+"/docs/", ""), "/docs/", "/docs/gone", "/docs/a", "/shop", www, "/docs/b", "/docs/c")
		b.expectPages(b.crawl(home+"/docs/", "scope=path&max_depth=1"), "/docs/", "/docs/gone", "/docs/a", www)
		alone, three := b.crawl(home+"/docs/", "max_depth=0"), b.crawl(home+"/docs/", "max_pages=3")
		b.expectPages(alone, "/docs/")
		b.expectPages(three, "/docs/", "/docs/gone", "/docs/a")
		if alone.Progress != (progress{1, 1, 0, 0, 0, 20}) || three.Progress != (progress{3, 2, 1, 1, 3, 3}) {
			t.Errorf("%+v and %+v", alone.Progress, three.Progress)
		}
	})
}

func TestModes(t *testing.T) {
	article := "<nav><a href=#a>Menu entry</a></nav><main><h1>Pears</h1><p>" + strings.Repeat("They ripen indoors, slowly. ", 30) + "</main><footer>Small print</footer>"
	onBench(t, site{"/": typed("text/html", article)}, func(b *bench) {
		main, all := *b.crawl(home, "").Pages[0].Text, *b.crawl(home, "mode=all").Pages[0].Text
		if !strings.Contains(main, "They ripen") || strings.Contains(main, "Menu entry") || !strings.Contains(all, "Menu entry") || !strings.Contains(all, "Small print") {
			t.Errorf("main: %.60q, all: %.60q", main, all)
		}
	})
}

func TestHowAStartCanGoWrong(t *testing.T) {
	for name, c := range map[string]struct {
		pages        site
		address      string
		status, says string
		counts       progress
	}{
		"forbidden by robots.txt": {site{"/robots.txt": typed("text/plain", "User-agent: *\nDisallow: /")}, "203.0.113.7", "done", "robots.txt", progress{Skipped: 1}},
		"robots.txt failing":      {site{"/robots.txt": failing(500)}, "203.0.113.7", "failed", "robots.txt", progress{}},
		"no such host":            {site{}, "", "failed", "could be found", progress{}},
		"missing":                 {site{}, "203.0.113.7", "done", "404", progress{Crawled: 1, Failed: 1}},
		"moved off the site":      {site{"/": redirect("http://other.test/")}, "203.0.113.7", "done", "other.test", progress{Skipped: 1}},
		"not a page":              {site{"/": typed("application/pdf", "%PDF")}, "203.0.113.7", "done", "", progress{Skipped: 1}},
	} {
		onBench(t, c.pages, func(b *bench) {
			b.names["site.test"] = []string{c.address}
			got := b.crawl(home, "")
			told, other := got.Note, got.Error
			if c.status == "failed" {
				told, other = other, told
			}
			c.counts.MaxPages = 20
			if got.Status != c.status || told == nil || !strings.Contains(*told, c.says) || other != nil || got.Progress != c.counts || got.Total != c.counts.Crawled {
				t.Errorf("%s: %s, error %s, note %s, %+v", name, got.Status, text(got.Error), text(got.Note), got.Progress)
			}
		})
	}
}

func TestTextIsCutAtThePageAndAtTheTotal(t *testing.T) {
	long := func(w http.ResponseWriter, r *http.Request) {
		typed("text/html", "<p>"+strings.Repeat("字", pageChars)+"</p>")(w, r)
		linking(numbered(51)...)(w, r)
	}
	onBench(t, site{"*": long}, func(b *bench) {
		got := b.crawl(home, "max_pages=50&mode=all", "X-API-Key", b.newKey())
		if p := got.Pages[0]; !p.Truncated || p.Length <= pageChars || *p.Text != strings.Repeat("字", pageChars) {
			t.Errorf("a page of %d characters keeps %d bytes", p.Length, len(*p.Text))
		}
		if !got.Truncated || got.TotalChars != totalChars || got.Status != "done" || !strings.Contains(text(got.Note), "5000000") {
			t.Errorf("%s with %d characters, note %s", got.Status, got.TotalChars, text(got.Note))
		}
	})
}

func TestATaskEndsAfterTenMinutesWithWhatItHas(t *testing.T) {
	onBench(t, site{"/robots.txt": typed("text/plain", "User-agent: *\nCrawl-delay: 250"), "*": linking(numbered(9)...)}, func(b *bench) {
		got := b.crawl(home, "")
		if got.Status != "done" || got.Total != 3 || text(got.FinishedAt) != "2000-01-01T00:10:00.000Z" || !strings.Contains(text(got.Note), "10 minutes") {
			t.Errorf("%s at %s with %d pages, note %s", got.Status, text(got.FinishedAt), got.Total, text(got.Note))
		}
	})
}

func TestAllTasksShareOneSitesPace(t *testing.T) {
	slow := func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(700 * time.Millisecond)
		linking(numbered(3)...)(w, r)
	}
	onBench(t, site{"*": slow}, func(b *bench) {
		for _, created := range []reply{b.post(home, ""), b.post("http://www.site.test/", "", "From", "198.51.100.2"), b.post(home+"/x", "", "From", "198.51.100.3")} {
			if got := b.await(created); got.Progress.Success != 4 {
				t.Errorf("%+v", got.Progress)
			}
		}
		for i := 1; i < len(b.askedAt); i++ {
			if gap := b.askedAt[i].Sub(b.askedAt[i-1]); gap < 500*time.Millisecond || b.mostOpen > 1 {
				t.Errorf("%s came after %v, with up to %d open", b.asked[i], gap, b.mostOpen)
			}
		}
	})
}
