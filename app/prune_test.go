package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"sitekeep/backend"
)

// newBlog has two posts, a third that its list names and that has been deleted, and five pages of tags.
func newBlog(t *testing.T, robots string) *httptest.Server {
	page := func(class, body string) string {
		return `<link rel="https://api.w.org/" href="/wp-json/"><body class=` + class + `>` + body
	}
	routes := map[string]string{
		"/robots.txt": robots, "/wp-json/wp/v2/types": `[{"slug":"post","rest_base":"posts"}]`,
		"/wp-json/wp/v2/posts": `[{"link":"/bees/"},{"link":"/hens/"},{"link":"/lost/"}]`,
		"/":                    page("blog", `Home <a href=/bees/>x</a> <a href=/feed/>x</a> <a href=/tag/twin/>x</a>`),
		"/bees/":               page("single", `Bees <a href=/z/>x</a>`), "/hens/": page("single", "Hens"),
		"/tag/twin/": page("archive", "Only here: quince"), "/z/": page("archive", "Only here: quince"),
	}
	for n := range 4 {
		routes["/"] += fmt.Sprintf("<a href=/tag/%s/>x</a>", spelt(n))
		routes["/tag/"+spelt(n)+"/"] = page("archive", "Heron "+spelt(n))
	}
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, found := routes[r.URL.Path]; found {
			w.Header().Set("Content-Type", "text/html")
			fmt.Fprint(w, body)
		} else {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(site.Close)
	return site
}

func TestTheReportCountsAgainstThePlatformsList(t *testing.T) {
	p, site := newProgram(t), newBlog(t, "")
	p.run("mirror", site.URL, "--pace", "fast")
	var report backend.Report
	p.ask(&report, "report", site.URL)
	if c := report.Census; *report.Platform != "WordPress" || c == nil || c.Saved != 2 || c.Expected != 3 || report.Complete || *report.Pages[0].Kind != "listing" {
		t.Fatalf("%+v, with %+v", report, c)
	}
	summary, all := p.run("report", site.URL).out, p.run("report", site.URL, "--all").out
	lost, tool := strings.Index(summary, "/lost/"), strings.Index(summary, "/feed/")
	if !strings.Contains(summary, "2 of 3 articles saved") || lost < 0 || lost > tool || strings.Contains(summary, "/hens/") || !strings.Contains(all, "/hens/") {
		t.Errorf("the summary is\n%s\nand all is\n%s", summary, all)
	}
}

func TestListedPagesThatAllLeadToTheFrontPageAreNotCountedAsSaved(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/sitemap.xml":
			fmt.Fprint(w, `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`)
			for _, path := range []string{"/", "/bees/", "/old-bees", "/lost", "/also/lost/"} {
				fmt.Fprintf(w, "<url><loc>http://%s%s</loc></url>", r.Host, path)
			}
			fmt.Fprint(w, "</urlset>")
		case "/", "/bees/":
			fmt.Fprint(w, "<html><p>This is ", r.URL.Path)
		case "/old-bees":
			http.Redirect(w, r, "/bees/", http.StatusMovedPermanently)
		case "/lost", "/also/lost/":
			http.Redirect(w, r, "/", http.StatusMovedPermanently)
		default:
			http.NotFound(w, r)
		}
	}))
	defer site.Close()
	p := newProgram(t)
	p.run("mirror", site.URL, "--pace", "fast")
	var report backend.Report
	if p.ask(&report, "report", site.URL); report.Census == nil || report.Census.Saved != 3 || report.Census.Expected != 5 {
		t.Errorf("got %+v", report.Census)
	}
}

func TestTheReportSaysWhenThereIsNothingToCountAgainst(t *testing.T) {
	p, site := newProgram(t), newBlog(t, "User-agent: *\nDisallow: /wp-json/")
	p.run("mirror", site.URL, "--pace", "fast")
	if got := p.run("report", site.URL).out; !strings.Contains(got, "asks programs not to read WordPress's list") {
		t.Error(got)
	}
	if got := p.run("report", site.URL, "--json").out; !strings.Contains(strings.ReplaceAll(got, " ", ""), `"census":null`) {
		t.Error(got)
	}
}

func TestPrunedPagesStayOutUntilTheyAreReadmitted(t *testing.T) {
	p, site := newProgram(t), newBlog(t, "")
	p.run("mirror", site.URL, "--pace", "fast", "--workers", "1")
	hits := func(words string) int {
		var found struct{ Total int }
		p.ask(&found, "search", words)
		return found.Total
	}
	for pattern, want := range map[string]string{"/tags": "None of this site's addresses", "/": "whole site"} {
		if got := p.run("prune", site.URL, pattern); got.code != 1 || !strings.Contains(got.log, want) {
			t.Errorf("%s: %+v", pattern, got)
		}
	}
	var pruned backend.Pruned
	if p.ask(&pruned, "prune", site.URL, "/tag", "--dry-run"); pruned.Removed != 5 || hits("heron") != 4 {
		t.Fatalf("a dry run: %+v", pruned)
	}
	// The page that /z/ shares with a pruned address stays.
	if p.ask(&pruned, "prune", site.URL, "/tag"); pruned.Site.Pages != 4 || hits("heron") != 0 || hits("quince") != 1 {
		t.Fatalf("after pruning: %+v", pruned)
	}
	p.run("mirror", site.URL, "--exclude", "/other")
	if p.run("update", site.URL); hits("heron") != 0 || p.run("verify").code != 0 {
		t.Error("the pages came back, or the library is damaged")
	}
	p.ask(&backend.Site{}, "prune", site.URL, "/tag", "--readmit")
	if p.run("update", site.URL); hits("heron") != 4 {
		t.Error("the pages stayed out")
	}
}
