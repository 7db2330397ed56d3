package crawler_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

func TestHeadersThatABrowserObeysAreObeyed(t *testing.T) {
	s := serveSite(t, map[string]string{"/": linksTo("/old", "/list"), "/new": "<p>Moved here"})
	s.fallback = func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/old":
			w.Header().Set("Refresh", "0;url=/new")
			fmt.Fprint(w, "<html></html>")
		case "/list":
			w.Header().Set("Content-Type", "text/html")
			fmt.Fprint(w, "<meta charset=gbk>"+linksTo("/get"))
		case "/get":
			w.Header().Set("Content-Disposition", "attachment; filename=\xcd\xa8\xd6\xaa (1).pdf")
			fmt.Fprint(w, "%PDF-1.4")
		default:
			http.NotFound(w, r)
		}
	}
	s.crawl("/", crawler.Options{})
	s.wantText("/old", "Moved here")
	if got := s.copyOf("/get").Filename; got != "通知 (1).pdf" {
		t.Errorf("the download is called %q", got)
	}
}

func TestReferrerPoliciesAreKept(t *testing.T) {
	s := serveSite(t, map[string]string{
		"/": `<img src=/told.gif><picture><source srcset=/source.gif><img src=/own.gif referrerpolicy=no-referrer></picture>` +
			`<a rel=noreferrer href=/linked.gif>Picture</a>` + linksTo("/shy"),
		"/shy": `<meta name=referrer content=never><img src=/meta.gif>`,
	})
	var referers sync.Map
	s.fallback = func(w http.ResponseWriter, r *http.Request) {
		referers.Store(r.URL.Path, r.Referer())
		http.NotFound(w, r)
	}
	s.crawl("/", crawler.Options{})
	for path, want := range map[string]string{"/told.gif": s.URL + "/", "/source.gif": "", "/own.gif": "", "/linked.gif": "", "/meta.gif": ""} {
		if got, _ := referers.Load(path); got != want {
			t.Errorf("%s was sent %v", path, got)
		}
	}
}

// A scannedStore is one whose antivirus takes some files away.
type scannedStore struct{ crawler.Store }

func (s scannedStore) Put(content []byte, mediaType string) (string, error) {
	if strings.Contains(string(content), "infected") {
		return "", reason.Quarantined.With()
	}
	return s.Store.Put(content, mediaType)
}

func TestAQuarantinedFileFailsAlone(t *testing.T) {
	s := serveSite(t, map[string]string{"/": linksTo("/a.pdf", "/b") + "<img src=/c.gif>", "/a.pdf": "%PDF infected", "/c.gif": "GIF89a infected", "/b": "<p>Sound"})
	job := s.job("/", crawler.Options{})
	job.Store = scannedStore{job.Store}
	s.mustRun(job)
	s.wantRow("/a.pdf", crawler.Failed, reason.Quarantined)
	s.wantRow("/", crawler.Saved, "")
	s.wantText("/b", "Sound")
}
