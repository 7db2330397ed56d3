package crawler_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"sitekeep/crawler"
)

func wikiPage(head, body string) string {
	return `<meta name=generator content="MediaWiki 1.39"><link rel=EditURI href="/w/api.php?action=rsd">` + head +
		`<body class="mediawiki action-view"><li id=n-randompage><a href="/wiki/Special:Random">Random</a></li><div id=mw-content-text>` + body + "</div>"
}

func serveWiki(t *testing.T) *testSite {
	const secondPage = "/w/index.php?title=Category:Teas&pagefrom=M"
	s := serveSite(t, map[string]string{
		"/wiki/Main_Page":     wikiPage("", "Welcome"+linksTo("/wiki/Cha", "/wiki/Category:Teas", "/w/index.php?title=Main_Page&printable=yes")),
		"/wiki/Cha":           wikiPage(`<link rel=canonical href="/wiki/Tea">`, "<span class=mw-redirectedfrom>From Cha</span> A drink"),
		"/wiki/Tea":           wikiPage("", "A drink"),
		"/wiki/Category:Teas": wikiPage("", "A to L"+linksTo(secondPage)),
		secondPage:            wikiPage("", "M to Z"+linksTo("/wiki/Oolong")),
		"/wiki/Oolong":        wikiPage("", "Half fermented"),
		"/wiki/Orphan":        wikiPage("", "Nothing links here"),
		"/wiki/Posts/4/edit":  wikiPage("", "An article with an odd name"),
	})
	s.fallback = func(w http.ResponseWriter, r *http.Request) {
		switch query := r.URL.Query(); {
		case query.Has("siprop"):
			fmt.Fprint(w, `{"query":{"namespaces":{"0":{"id":0}}}}`)
		case query.Has("gapnamespace"):
			fmt.Fprint(w, `{"query":{"pages":[{"fullurl":"/wiki/Tea"},{"fullurl":"/wiki/Orphan"},{"fullurl":"/wiki/Posts/4/edit"}]}}`)
		default:
			http.NotFound(w, r)
		}
	}
	return s
}

func (s *testSite) crawlWithLists(start string, options crawler.Options) error {
	job := s.job(start, options)
	job.Discover = true
	return s.run(job)
}

func TestAWikiIsSavedByItsListAndItsExtent(t *testing.T) {
	s := serveWiki(t)
	if err := s.crawlWithLists("/wiki/Main_Page", crawler.Options{}); err != nil {
		t.Fatal(err)
	}
	s.wantHits(1, "/wiki/Orphan", "/wiki/Oolong", "/wiki/Posts/4/edit")
	s.wantHits(0, "/w/index.php?title=Main_Page&printable=yes")
	if redirect := s.row("/wiki/Cha"); redirect.SameAs != s.key("/wiki/Tea") || strings.Contains(s.content("/wiki/Cha"), "From Cha") {
		t.Errorf("the redirect is %+v", redirect)
	}
	s.wantText("/wiki/Tea", `data-sitekeep-part="main"`)
	if kind := s.copyOf("/wiki/Tea").Kind; kind != crawler.KindContent {
		t.Errorf("an article is %q", kind)
	}
}

func TestAWikisExtentOutlastsAPause(t *testing.T) {
	s := serveWiki(t)
	for pages := 1; s.crawlWithLists("/wiki/Main_Page", crawler.Options{PauseAtPages: pages, Workers: 1, NoSitemap: true}) != nil; pages++ {
		if pages > 9 {
			t.Fatal("it never ends")
		}
	}
	s.wantHits(1, "/wiki/Main_Page", "/wiki/Oolong")
	s.wantHits(0, "/w/api.php*")
}

func TestAListThatRobotsTxtClosesIsNotRead(t *testing.T) {
	s := serveWiki(t)
	s.set("/robots.txt", "User-agent: *\nDisallow: /w/\nDisallow: /wiki/Special:")
	if err := s.crawlWithLists("/wiki/Main_Page", crawler.Options{}); err != nil {
		t.Fatal(err)
	}
	s.wantHits(0, "/w/*", "/wiki/Special:*", "/wiki/Orphan")
	s.wantText("/wiki/Tea", "A drink")
}

func TestThePreviewCountsAPlatformsArticles(t *testing.T) {
	var last crawler.Preview
	if err := crawler.New(crawler.Config{}).Preview(t.Context(), serveWiki(t).URL+"/wiki/Main_Page", func(p crawler.Preview) { last = p }); err != nil {
		t.Fatal(err)
	}
	if want := (crawler.PreviewPlatform{Name: "MediaWiki", Sort: "wiki", Count: 3, Whole: true}); last.Platform == nil || *last.Platform != want || !last.Listed {
		t.Errorf("got %+v", last.Platform)
	}
}

func TestAForumThatIsWholeWithoutScriptsSkipsTheBrowser(t *testing.T) {
	s := serveSite(t, map[string]string{"/t/tea/1": `<meta name=generator content="Discourse 3"><script src=/app.js></script><body><div id=d-splash>Loading</div>
		<noscript><div class=crawler-post><span class=creator>Ann</span> Steep it</div></noscript>`})
	s.crawl("/t/tea/1", crawler.Options{})
	s.wantText("/t/tea/1", `data-sitekeep-part="main post"`)
	if s.wantHits(0, "/app.js"); strings.Contains(s.content("/t/tea/1"), "Loading") {
		t.Error("the splash screen is left")
	}
}

func TestPicturesOfRulesThatCannotMatchAreNotFetched(t *testing.T) {
	const sheet = `<link rel=stylesheet href=/site.css>`
	s := serveSite(t, map[string]string{
		"/":      sheet + `<p class="Note w:2" id=top>Front</p><iframe src=/frame></iframe>` + linksTo("/other"),
		"/frame": sheet + `<p class=framed>Inside`,
		"/other": sheet + `<p class=later>Other`,
		"/site.css": `.note:hover::after{content:url(/1.png)} .absent,#top{background:url(/2.png)} p:not(.absent){background:url(/3.png)}
			@media print{.w\:2{mask:url(/4.png)}} .framed{background:url(/5.png)} .later{background:url(/6.png)} .absent,a[b=".c"]{background:url(/7.png)}
			@font-face{src:url(/8.woff)} .absent{background:url(/no1.png)} @media print{.note .absent,#none{background:url(/no2.png)}}`,
	})
	s.crawl("/", crawler.Options{})
	s.wantHits(1, "/1.png", "/2.png", "/3.png", "/4.png", "/5.png", "/6.png", "/7.png", "/8.woff")
	s.wantHits(0, "/no*")
}
