package crawler_test

import (
	"slices"
	"testing"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

func savedSite(t *testing.T) *testSite {
	front := "<p>Front" + linksTo("/index.html", "/styled", "/plain", "/moved", "/terms.pdf")
	s := serveSite(t, map[string]string{
		"/": front, "/index.html": front, "/moved": "-> /plain", "/plain": "<p>Plain words", "/terms.pdf": "%PDF-1.4",
		"/styled": "<link rel=stylesheet href=/a.css><p>Styled", "/a.css": "@import 'b.css';", "/b.css": "p{background:url(c.png)}", "/c.png": "\x89PNG\r\n\x1a\n1",
	})
	s.crawl("/", crawler.Options{})
	s.store.requeue()
	s.forget()
	return s
}

func TestAnUnchangedSiteTransfersNoBody(t *testing.T) {
	s := savedSite(t)
	s.crawl("/", crawler.Options{})
	if len(s.bodies) > 0 || len(s.store.captured) > 0 || s.store.count(crawler.Saved) != len(s.store.rows) {
		t.Errorf("transferred %v, captured %v, rows %+v", s.bodies, s.store.captured, s.store.rows)
	}
	s.wantHits(1, "/styled", "/plain", "/b.css", "/c.png", "/terms.pdf")
	s.wantText("/index.html", "Front")
	s.wantText("/moved", "Plain words")
}

func TestRefreshSendsNoConditions(t *testing.T) {
	s := savedSite(t)
	job := s.job("/", crawler.Options{})
	job.Refresh = true
	s.mustRun(job)
	if !slices.Contains(s.bodies, "/plain") || !slices.Contains(s.bodies, "/c.png") {
		t.Errorf("transferred only %v", s.bodies)
	}
}

func TestAChangedResourceRemakesItsPageFromTheBytesHeld(t *testing.T) {
	s := savedSite(t)
	s.set("/c.png", "\x89PNG\r\n\x1a\n2")
	s.crawl("/", crawler.Options{})
	if !slices.Equal(s.bodies, []string{"/c.png"}) || !slices.Equal(s.store.captured, []string{s.key("/styled")}) {
		t.Errorf("transferred %v, captured %v", s.bodies, s.store.captured)
	}
	if resources := s.copyOf("/styled").Resources; len(resources) != 3 || string(s.store.blobs[resources[2].Hash]) != s.routes["/c.png"] {
		t.Errorf("resources are %+v", resources)
	}
}

func TestAnUpdateNeverTakesACopyAway(t *testing.T) {
	s := savedSite(t)
	s.set("/plain", "<p>Members only<input type=password>")
	s.set("/terms.pdf", "! 410")
	s.set("/b.css", "! 404")
	s.set("/styled", s.routes["/styled"]+" anew"+linksTo("/added"))
	s.set("/added", "! 500")
	s.crawl("/", crawler.Options{})

	s.wantHeldBack("/plain", reason.HeldBackNotice)
	s.wantText("/plain", "Plain words")
	s.wantRow("/terms.pdf", crawler.Gone, reason.PageGone)
	s.wantRow("/added", crawler.Failed, reason.ServerError)
	s.wantText("/styled", "anew")
	resources := s.copyOf("/styled").Resources
	if len(resources) != 3 || slices.ContainsFunc(resources, func(r crawler.Resource) bool { return r.Hash == "" }) {
		t.Errorf("resources are %+v", resources)
	}
}

func TestAPostThatOnlyGrowsOlderHasNotChanged(t *testing.T) {
	for _, c := range []struct {
		before, after string
		want          crawler.Revision
	}{
		{"Ann, 5 minutes ago", "Ann, about an hour ago", crawler.RevisionFurniture},
		{"yesterday", "2 weeks, 3 days ago", crawler.RevisionFurniture},
		{"发表于 3 小时前", "发表于 2 天前", crawler.RevisionFurniture},
		{"Ann, 5 minutes ago", "Bram, 6 minutes ago", crawler.RevisionEdit},
		{"Built 200 years ago", "Built 300 years ago", crawler.RevisionEdit},
		{prose(2, 20) + " 5 years ago", prose(2, 20) + " 6 years ago", crawler.RevisionEdit},
	} {
		post := func(byline string) string {
			return "<meta charset=utf-8><title>Nets</title><main><p>" + prose(1, 99) + "<p>" + byline + "<p>" + prose(3, 99) + "</main>"
		}
		s := serveSite(t, map[string]string{"/": post(c.before)})
		s.crawl("/", crawler.Options{})
		s.set("/", post(c.after))
		s.store.requeue()
		s.crawl("/", crawler.Options{})
		if got := s.copyOf("/").Revision; got != c.want {
			t.Errorf("%q to %q is %q", c.before, c.after, got)
		}
	}
}
