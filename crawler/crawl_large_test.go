package crawler_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

func TestLargeFilesComeLastAndOnlyByChoice(t *testing.T) {
	const size = 9 << 20
	s := serveSite(t, map[string]string{"/": linksTo("/a.zip", "/b.zip", "/one") + "<audio src=/c.mp3></audio>", "/one": linksTo("/two"), "/two": "<p>Deep"})
	s.fallback = func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/robots.txt" || strings.HasSuffix(r.URL.Path, ".xml") {
			http.NotFound(w, r)
			return
		}
		http.ServeContent(w, r, r.URL.Path, time.Unix(1e9, 0), strings.NewReader(r.URL.Path+strings.Repeat("\x00", size)))
	}
	job := s.job("/", crawler.Options{Workers: 1, MaxAssetMB: 1, AnySize: []string{s.URL + "/a.zip", s.URL + "/c.mp3"}})
	var shown, last *crawler.Download
	job.Progress = func(p crawler.Progress) {
		if last = p.Download; last != nil {
			shown = last
		}
	}
	s.mustRun(job)
	s.wantRow("/a.zip", crawler.Saved, "")
	s.wantRow("/b.zip", crawler.Failed, reason.TooLarge)
	if why := s.row("/b.zip").Reason.Error(); !strings.Contains(why, "9.4 MB") {
		t.Errorf("%q does not give its size", why)
	}
	if !slices.ContainsFunc(s.copyOf("/").Resources, func(r crawler.Resource) bool { return r.Size > size }) {
		t.Errorf("the page has %+v", s.copyOf("/").Resources)
	}
	if slices.Index(s.asked, "/a.zip") < slices.Index(s.asked, "/two") {
		t.Errorf("the order was %v", s.asked)
	}
	if shown == nil || shown.Total < size || last != nil {
		t.Errorf("progress showed %+v, and %+v at the end", shown, last)
	}
}

func TestAPodcastsEpisodesAreItsFiles(t *testing.T) {
	host := serveSite(t, map[string]string{"/1.mp3": "ID3 one", "/2.mp3": "ID3 two", "/3.mp3": "ID3 three", "/4.mp3": "ID3 four"})
	item := func(page string, n int) string {
		return fmt.Sprintf(`<item><title>Q&A</title><link>%s</link><enclosure url="%s/%d.mp3" type="audio/mpeg"/></item>`, page, host.URL, n)
	}
	s := serveSite(t, map[string]string{
		"/show/":         `<link rel=alternate type="application/rss+xml" href=/feed.xml>` + linksTo("/show/atom.xml"),
		"/feed.xml":      "<rss><channel>" + item("/show/1", 1) + item("/other/2", 2) + "</channel></rss>",
		"/show/atom.xml": `<feed xmlns="http://www.w3.org/2005/Atom"><entry><link rel="enclosure" href="` + host.URL + `/3.mp3"/></entry></feed>`,
	})
	s.crawl("/show/", crawler.Options{})
	host.wantHits(1, "/1.mp3", "/3.mp3")
	host.wantHits(0, "/2.mp3")

	var many strings.Builder // more than an endless space may cost
	for n := 5; n < 130; n++ {
		host.set(fmt.Sprintf("/%d.mp3", n), fmt.Sprint("ID3 ", n))
		many.WriteString(item("", n))
	}
	s.set("/feed.xml", "<rss><channel>"+many.String()+item("", 4)+"</channel></rss>")
	s.store.requeue()
	s.crawl("/show/", crawler.Options{})
	if got := s.store.rows[host.key("/4.mp3")].Outcome; got != crawler.Saved {
		t.Errorf("after an update, the new episode is %q", got)
	}
}

func TestAFeedThatIsDownIsReported(t *testing.T) {
	s := serveSite(t, map[string]string{
		"/":         `<link rel=alternate type="application/rss+xml" href=/feed.xml><link rel=alternate type="application/atom+xml" href=/none.xml><p>A show`,
		"/feed.xml": "! 500",
	})
	s.crawl("/", crawler.Options{})
	if down, none := s.row("/feed.xml").Outcome, s.row("/none.xml").Outcome; down != crawler.Failed || none != "" {
		t.Errorf("the feed that is down is %q, and the one that does not exist %q", down, none)
	}
}
