package crawler_test

import (
	"io"
	"iter"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

const png = "\x89PNG\r\n\x1a\n"

// runOnly queues addresses with an intent, as the library does, and visits those alone.
func (s *testSite) runOnly(intent crawler.Intent, options crawler.Options, routes ...string) {
	s.t.Helper()
	for _, route := range routes {
		row := s.row(route)
		row.Key, row.URL, row.Outcome, row.Reason, row.Intent = s.key(route), s.URL+route, crawler.Queued, nil, intent
		s.store.set(row)
	}
	s.forget()
	job := s.job("/", options)
	job.Only = intent
	s.mustRun(job)
}

func TestSavingAnywayAnAddressThatRedirectsToAQueuedOneSavesIt(t *testing.T) {
	s := serveSite(t, map[string]string{
		"/": linksTo("/first", "/later", "/other", "/old/x"), "/first": "<p>First", "/later": "<p>Later words", "/other": "<p>Other", "/old/x": "-> /later",
	})
	options := crawler.Options{MaxPages: 2, Exclude: []string{"/old"}}
	s.crawl("/", options)
	s.wantRow("/later", crawler.Queued, "")

	s.runOnly(crawler.IntentAsked, options, "/old/x")
	s.wantText("/old/x", "Later words")
	s.wantRow("/later", crawler.Saved, "")
	s.wantRow("/other", crawler.Queued, "")
	if slices.ContainsFunc(s.store.all(), func(row crawler.Address) bool { return row.Intent != "" }) {
		t.Errorf("an intent outlives its visit: %+v", s.store.all())
	}
}

func TestAPageSavedAnywayListsItsLinksAndFollowsNone(t *testing.T) {
	s := serveSite(t, map[string]string{"/": linksTo("/old/x"), "/old/x": "<p>Old" + linksTo("/old/y", "/new"), "/new": "<p>New"})
	options := crawler.Options{Exclude: []string{"/old"}}
	s.crawl("/", options)
	s.runOnly(crawler.IntentAsked, options, "/old/x")
	s.wantText("/old/x", "Old")
	s.wantRow("/old/y", crawler.Skipped, reason.Excluded)
	s.wantRow("/new", crawler.Skipped, reason.BeyondAsked)
}

func TestARepairFetchesWhatIsLackingAndLeavesThePageAlone(t *testing.T) {
	s := serveSite(t, map[string]string{
		"/":      "<link rel=stylesheet href=/a.css><p>Harbour<img src=/lost.png><img src=/late.png><img src=/fine.png>",
		"/a.css": "p{background:url(sea.png)}", "/sea.png": png + "0", "/lost.png": png + "1", "/late.png": "! 502", "/fine.png": png + "3",
	})
	s.crawl("/", crawler.Options{})
	before := *s.copyOf("/")
	delete(s.store.blobs, before.Resources[0].Hash)
	delete(s.store.blobs, before.Resources[1].Hash)
	s.set("/", "<p>This domain is for sale")
	s.set("/late.png", png+"2")

	s.runOnly(crawler.IntentRepair, crawler.Options{}, "/")
	s.wantHits(0, "/", "/fine.png", "/sea.png")
	after := s.copyOf("/")
	if after.Hash != before.Hash || len(after.Resources) != 5 || after.Revision != crawler.RevisionFurniture ||
		slices.ContainsFunc(after.Resources, func(r crawler.Resource) bool { return s.store.blobs[r.Hash] == nil }) {
		t.Errorf("the copy is now %+v", after)
	}
}

func TestALostPageIsMadeAgainFromTheServersBytes(t *testing.T) {
	s := serveSite(t, map[string]string{"/": "<title>Tides</title><p onclick=x()>High water"})
	options := crawler.Options{Render: crawler.RenderNever}
	s.crawl("/", options)
	lost := *s.copyOf("/")
	delete(s.store.blobs, lost.Hash)
	s.set("/", "<title>For sale</title><p>Make an offer")
	s.runOnly(crawler.IntentRepair, options, "/")
	s.wantHits(0, "/")
	s.wantText("/", "High water")

	delete(s.store.blobs, lost.Hash)
	delete(s.store.blobs, lost.OriginalHash)
	s.runOnly(crawler.IntentRepair, options, "/")
	s.wantHeldBack("/", reason.HeldBackUnlike)
}

type brittleExtractor struct{}

func (brittleExtractor) MainContent(root *html.Node) iter.Seq[*html.Node] {
	for node := range root.Descendants() {
		if node.Data == "blink" {
			panic("no blinking")
		}
	}
	return root.Descendants()
}

func TestAPanicFailsOneAddress(t *testing.T) {
	s := serveSite(t, map[string]string{"/": linksTo("/odd", "/plain"), "/odd": "<blink>Look</blink>", "/plain": "<p>Plain"})
	if err := crawler.New(crawler.Config{Extractor: brittleExtractor{}}).Run(t.Context(), s.job("/", crawler.Options{})); err != nil {
		t.Fatal(err)
	}
	s.wantRow("/odd", crawler.Failed, reason.VisitCrashed)
	s.wantText("/plain", "Plain")
}

// streamingStore notes the sizes that came as streams.
type streamingStore struct {
	*memoryStore
	streamed chan int
}

func (s streamingStore) PutStream(content io.Reader, mediaType string) (string, int64, error) {
	whole, _ := io.ReadAll(content)
	s.streamed <- len(whole)
	hash, err := s.Put(whole, mediaType)
	return hash, int64(len(whole)), err
}

func (s streamingStore) Open(hash string) (io.ReadCloser, error) {
	content, err := s.Get(hash)
	return io.NopCloser(strings.NewReader(string(content))), err
}

func TestLargeFilesStreamToAStoreThatTakesStreamsAndReachAnyOtherWhole(t *testing.T) {
	large := strings.Repeat("\x00\x01large", 1<<19)
	for _, streams := range []bool{true, false} {
		s := serveSite(t, map[string]string{"/": "<img src=/a.png>" + linksTo("/b.zip"), "/a.png": png + large, "/b.zip": large})
		job, store := s.job("/", crawler.Options{}), streamingStore{s.store, make(chan int, 9)}
		if streams {
			job.Store = store
		}
		s.mustRun(job)
		if s.content("/b.zip") != large || string(s.store.blobs[s.copyOf("/").Resources[0].Hash]) != png+large || streams != (len(store.streamed) == 2) {
			t.Errorf("with streams %v, %d files came as streams, or one is not whole", streams, len(store.streamed))
		}
	}
}
