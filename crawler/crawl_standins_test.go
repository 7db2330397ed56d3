package crawler_test

import (
	"fmt"
	"strings"
	"testing"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

func (s *testSite) again() {
	s.store.requeue()
	s.crawl("/", crawler.Options{})
}

func withAnswers(answers string) string {
	return strings.Replace(article("Question", prose(1, 150)), "</main>", "</main><div id=answers>"+answers+"</div>", 1)
}

func TestTextBesideTheMainContentIsThePagesOwn(t *testing.T) {
	s := serveSite(t, map[string]string{"/": linksTo("/q", "/q?page=2"), "/q": withAnswers(prose(2, 400)), "/q?page=2": withAnswers(prose(3, 400))})
	s.crawl("/", crawler.Options{})
	s.wantText("/q", word(2001))
	s.wantText("/q?page=2", word(3001))
	s.set("/q", withAnswers(""))
	s.again()
	s.wantHeldBack("/q", reason.HeldBackText)
}

func TestAnErrorPageIsNoFirstCopy(t *testing.T) {
	whole := "<html><head></head><body><div>" + prose(1, 100) + "</div></body></html>"
	s := serveSite(t, map[string]string{
		"/": linksTo("/down", "/empty", "/cut", "/about"), "/down": "<h1>Error establishing a database connection</h1>", "/empty": "", "/cut": whole[:200],
		"/about": article("Fatal error", prose(2, 100)),
	})
	s.crawl("/", crawler.Options{})
	s.wantRow("/down", crawler.Failed, reason.ErrorInItsPlace)
	s.wantRow("/empty", crawler.Failed, reason.ErrorInItsPlace)
	s.wantText("/about", word(2001))
	if warnings := s.copyOf("/cut").Warnings; len(warnings) != 1 || !reason.BreaksOff.Is(warnings[0]) {
		t.Errorf("the page that breaks off has the warnings %v", warnings)
	}
}

func TestOnePageOrPictureDoesNotReplaceMany(t *testing.T) {
	front := article("Home", prose(9, 300)+linksTo("/0", "/1", "/2", "/3"))
	s := serveSite(t, map[string]string{"/": front})
	for n := range 4 {
		s.set(fmt.Sprint("/", n), article(fmt.Sprint("Post ", n), prose(n, 300)+fmt.Sprintf("<img src=/%d.png>", n)))
		s.set(fmt.Sprintf("/%d.png", n), png+prose(n, 3000))
	}
	s.crawl("/", crawler.Options{})
	s.set("/0", front)
	for n := range 4 {
		s.set(fmt.Sprintf("/%d.png", n), png+"No hotlinking")
	}
	s.again()
	s.wantHeldBack("/0", reason.HeldBackUnlike)
	if len(s.store.heldBack) != 3 { // the first such picture passes for an edit, and leaves a version
		t.Errorf("held back %v", s.store.heldBack)
	}
}

func TestAFrameOrASheetThatCollapsesIsHeldBack(t *testing.T) {
	s := serveSite(t, map[string]string{
		"/": linksTo("/framed", "/styled"), "/framed": "<p>Below<iframe src=/inner></iframe>", "/inner": "<p>" + prose(1, 400),
		"/styled": article("Styled", prose(2, 100)), "/look.css": strings.Repeat("p{color:green}", 1000),
	})
	s.crawl("/", crawler.Options{})
	s.set("/inner", "<p>Oops")
	s.set("/look.css", `body::before{content:"Undefined variable"}`)
	s.again()
	s.wantHeldBack("/framed", reason.HeldBackText)
	s.wantHeldBack("/styled", reason.HeldBackStyles)
}

func TestARedirectToAnErrorPageLeavesTheHeldCopy(t *testing.T) {
	s := serveSite(t, map[string]string{"/": linksTo("/a"), "/a": "<p>" + prose(1, 300), "/a/": "<h1>Down for maintenance</h1>"})
	s.crawl("/", crawler.Options{})
	s.set("/a", "-> /a/")
	for range 2 {
		s.again()
		s.wantText("/a", word(1001))
	}
}
