package crawler_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sitekeep/crawler"
)

// chain has pages that each lead to the next, so that they are met in order.
func chain(t *testing.T, pages int, script string, extra func(n int) string) *testSite {
	routes := map[string]string{"/site.js": script}
	for n := range pages {
		routes[fmt.Sprint("/", n)] = fmt.Sprintf(`<title>Step</title><p>About %s</p>%s<a href="/%d">On</a><script src="/site.js"></script>`, word(n), extra(n), min(n+1, pages-1))
	}
	s := serveSite(t, routes)
	s.crawl("/0", crawler.Options{})
	return s
}

func TestScriptsThatAddNothingAreSkippedButNewMarkupIsRendered(t *testing.T) {
	s := chain(t, 8, `document.querySelector(".price")?.append("Nine " + "pounds")`, func(n int) string {
		return map[int]string{6: `<p class="price"></p>`}[n]
	})
	var skipped []int
	for n := range 8 {
		if s.copyOf(fmt.Sprint("/", n)).Rendering == crawler.BrowserSkipped {
			skipped = append(skipped, n)
		}
	}
	if !slices.Equal(skipped, []int{3, 4, 5, 7}) {
		t.Errorf("skipped %v", skipped)
	}
	s.wantText("/6", "Nine pounds")
}

func TestASampleThatDisagreesSendsSkippedPagesToTheBrowser(t *testing.T) {
	s := chain(t, 13, `if (location.pathname.slice(1) > 4) document.body.append("Late " + "news")`, func(int) string { return "" })
	for n := 5; n < 13; n++ {
		s.wantText(fmt.Sprint("/", n), "Late news")
		s.wantHits(1, fmt.Sprint("/", n))
	}
}

func TestAnUpdateChecksAPageByWhatItLoaded(t *testing.T) {
	s := serveSite(t, map[string]string{
		"/":         `<title>Board</title><body><script>fetch("/news.txt").then((reply) => reply.text()).then((text) => document.body.append(text))</script>`,
		"/news.txt": "The ferry runs",
	})
	s.crawl("/", crawler.Options{})
	s.wantText("/", "The ferry runs")
	s.set("/news.txt", "The ferry is late")
	s.store.requeue()
	s.crawl("/", crawler.Options{})
	if content := s.content("/"); !strings.Contains(content, "The ferry is late") {
		t.Errorf("the update left %s", content)
	}
}

func TestAPageThatSetsACookieAndReloadsIsSavedAsItThenIs(t *testing.T) {
	s := serveSite(t, map[string]string{
		"/": `<body><script>if (document.cookie) document.body.append("Second " + "time"); else document.cookie = "seen=1", location.reload()</script>`,
	})
	s.crawl("/", crawler.Options{})
	s.wantText("/", "Second time")
}
