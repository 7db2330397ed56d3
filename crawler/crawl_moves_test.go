package crawler_test

import (
	"testing"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

func TestARedirectToAWorseCopyLeavesTheHeldOne(t *testing.T) {
	page, document := article("Hedges", prose(1, 300)), "%PDF-1.4 "+prose(1, 300)
	for name, c := range map[string]struct {
		from, held, to, next string
		worse                bool
	}{
		"maintenance":      {"/a", page, "/a/", "<title>Maintenance</title>We will be back soon.", true},
		"a teaser":         {"/a", page, "/new/a", article("Hedges", prose(1, 200)+"</p><p>Subscribe to read on."), true},
		"a stub of a file": {"/a.pdf", document, "/removed.pdf", "%PDF-1.4 removed", true},
		"the same page":    {"/a", page, "/new/a", page, false},
		"a rewrite":        {"/a", page, "/a/", article("Hedges", prose(2, 280)), false},
		"the same file":    {"/a.pdf", document, "/b.pdf", document, false},
	} {
		t.Run(name, func(t *testing.T) {
			for _, linked := range []string{c.from, c.to} {
				s := serveSite(t, map[string]string{"/": linksTo(c.from), c.from: c.held, "/look.css": "p{top:0}"})
				s.crawl("/", crawler.Options{})
				before := s.copyOf(c.from)
				s.set("/", linksTo(linked))
				s.set(c.from, "-> "+c.to)
				s.set(c.to, c.next)
				for range 2 { // the second time, the other end is held too
					s.store.requeue()
					s.crawl("/", crawler.Options{})
					want := s.copyOf(c.to)
					if c.worse {
						want = before
						s.wantRow(c.from, crawler.Gone, reason.PageLeadsAway)
					} else {
						s.wantRow(c.from, crawler.Saved, "")
					}
					if s.copyOf(c.from) != want {
						t.Fatalf("%s reads as %s", c.from, s.content(c.from))
					}
				}
			}
		})
	}
}

func TestAFrontPageThatNowLeadsToAnotherHeldPageKeepsItsCopy(t *testing.T) {
	s := serveSite(t, map[string]string{
		"/": article("Hedges", prose(1, 300)+linksTo("/notice")), "/notice": article("Notice", prose(2, 40)), "/look.css": "p{top:0}",
	})
	s.crawl("/", crawler.Options{})
	before := s.copyOf("/")
	s.set("/", "-> /notice")
	s.store.requeue()
	s.crawl("/", crawler.Options{})
	if s.wantRow("/", crawler.Gone, reason.PageLeadsAway); s.copyOf("/") != before {
		t.Errorf("it reads as %s", s.content("/"))
	}
}

func TestPagesThatDifferOnlyInALinkToAnotherSiteAreBothKept(t *testing.T) {
	page := func(link string) string { return article("Download", prose(1, 300)+`<a href="`+link+`">Get it</a>`) }
	s := serveSite(t, map[string]string{
		"/": linksTo("/one", "/two", "/three", "/four"), "/look.css": "p{top:0}",
		"/one": page("https://files.test/d/one"), "/two": page("https://files.test/d/two"),
		"/three": page("https://share.test/?u=http%3A%2F%2F127.0.0.1%2Fthree"), "/four": page("https://share.test/?u=http%3A%2F%2F127.0.0.1%2Ffour"),
	})
	s.crawl("/", crawler.Options{})
	if s.copyOf("/one") == s.copyOf("/two") || s.copyOf("/three") != s.copyOf("/four") {
		t.Errorf("the copies are %v, %v, %v and %v", s.copyOf("/one"), s.copyOf("/two"), s.copyOf("/three"), s.copyOf("/four"))
	}
}

func TestATwinKeepsItsTextWhenItsHolderChanges(t *testing.T) {
	same := article("Hedges", prose(1, 200))
	for name, now := range map[string]string{"rewritten": article("Ditches", prose(2, 200)), "moved": "-> /a/", "unchanged": same + " "} {
		t.Run(name, func(t *testing.T) {
			for _, order := range [][]string{{"/a", "/b"}, {"/b", "/a"}} {
				s := serveSite(t, map[string]string{"/": linksTo("/a", "/b"), "/a": same, "/b": same, "/look.css": "p{top:0}"})
				s.crawl("/", crawler.Options{Workers: 1})
				if s.row("/b").SameAs != s.key("/a") {
					t.Fatalf("/b is no alias: %+v", s.row("/b"))
				}
				s.set("/a", now)
				s.set("/a/", article("Ditches", prose(2, 200)))
				s.store.order = []string{s.key("/"), s.key(order[0]), s.key(order[1])}
				s.store.requeue()
				s.crawl("/", crawler.Options{Workers: 1})
				s.wantText("/b", prose(1, 200))
				if isAlias := s.row("/b").SameAs != ""; isAlias != (name == "unchanged") {
					t.Errorf("in the order %v, /b is an alias: %v", order, isAlias)
				}
			}
		})
	}
}
