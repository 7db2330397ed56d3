// Package bindtest builds small libraries for the tests of what reads them.
package bindtest

import (
	"cmp"
	"net/http"
	"path/filepath"
	"testing"
	"time"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/catalog"
	"sitekeep/crawler"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/weburl"
)

// A Library lasts as long as its test.
type Library struct {
	Catalog *catalog.Catalog
	Blobs   *blob.Store
	Dir     string
	t       testing.TB
}

// An Item is a page, linked file or resource. Its content is stored as given, not stripped.
type Item struct {
	URL       string // may be relative to the site's start
	Type      string // a page by default
	Content   string
	Filename  string
	Header    http.Header // the server's
	SameAs    string      // the address that it redirects to
	Rendering crawler.Rendering
	Resources []Item
}

// NewLibrary returns an empty library.
func NewLibrary(t testing.TB) *Library {
	t.Helper()
	l := &Library{Dir: t.TempDir(), t: t}
	var err error
	l.Catalog, err = catalog.Open(t.Context(), filepath.Join(l.Dir, "catalog"))
	l.must(err)
	t.Cleanup(func() { l.must(l.Catalog.Close()) })
	l.Blobs, err = blob.Open(filepath.Join(l.Dir, "files"))
	l.must(err)
	return l
}

// Into saves into a library that is open already.
func Into(t testing.TB, c *catalog.Catalog, blobs *blob.Store) *Library {
	return &Library{Catalog: c, Blobs: blobs, t: t}
}

func (l *Library) must(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatal(err)
	}
}

// Save adds items to the site at start, replacing any at the same addresses, and marks it done.
func (l *Library) Save(start string, items ...Item) *bind.Site {
	l.t.Helper()
	ctx, id := l.t.Context(), catalog.SiteID(start)
	if _, err := l.Catalog.Site(ctx, id); err != nil {
		_, err = l.Catalog.AddSite(ctx, start, crawler.Options{})
		l.must(err)
	}
	site, err := l.Catalog.Site(ctx, id)
	l.must(err)
	store := l.Catalog.NewStore(l.Blobs, site)
	defer store.Close()
	changes := make([]crawler.Change, len(items))
	for i, item := range items {
		changes[i] = l.change(store, site, item)
	}
	l.must(store.Commit(ctx, changes))
	if site.State != catalog.Done {
		_, err = l.Catalog.Transition(ctx, id, catalog.Finish, nil)
		l.must(err)
	}
	opened, err := bind.Open(ctx, l.Catalog, l.Blobs, id)
	l.must(err)
	return opened
}

func (l *Library) change(store *catalog.Store, site *catalog.Site, item Item) crawler.Change {
	absolute := func(ref string) string {
		address, err := weburl.Resolve(site.StartURL, ref)
		l.must(err)
		return address
	}
	put := func(item Item) crawler.Resource {
		if item.Type == "" {
			item.Type = bind.PageType
		}
		hash, err := store.Put([]byte(item.Content), item.Type)
		l.must(err)
		return crawler.Resource{URL: absolute(item.URL), Type: item.Type, Hash: hash, Size: int64(len(item.Content))}
	}
	address, when := absolute(item.URL), time.Date(2024, time.March, 5, 12, 0, 0, 0, time.UTC)
	visited := crawler.Address{
		Key: site.Key(address), URL: address, FinalURL: address, Outcome: crawler.Saved, Status: 200, FoundVia: "link",
		DiscoveredAt: when, ObservedAt: when,
	}
	if item.SameAs != "" {
		visited.SameAs, visited.FinalURL = site.Key(absolute(item.SameAs)), absolute(item.SameAs)
		return crawler.Change{Visited: []crawler.Address{visited}}
	}
	own := put(item)
	capture := &crawler.Capture{
		URL: address, Type: own.Type, Hash: own.Hash, Size: own.Size, Filename: item.Filename, OriginalHash: own.Hash, Header: item.Header,
		Rendering: cmp.Or(item.Rendering, crawler.NoScripts),
	}
	if own.Type == bind.PageType {
		document, err := markup.Parse([]byte(item.Content), own.Type)
		l.must(err)
		capture.Title = document.Facts(weburl.NewBase(address, "")).Title
	}
	for _, resource := range item.Resources {
		capture.Resources = append(capture.Resources, put(resource))
	}
	return crawler.Change{Visited: []crawler.Address{visited}, Capture: capture}
}
