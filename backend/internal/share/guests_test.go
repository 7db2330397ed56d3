package share

import (
	"net/http"
	"testing"

	"sitekeep/backend/internal/bind/bindtest"
	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/library"
	"sitekeep/crawler"
)

func TestASiteThatBecomesPrivateIsHiddenUntilThePersonIsWarned(t *testing.T) {
	const start = "https://site.test/"
	ctx := t.Context()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	l, err := library.Open(ctx, t.TempDir(), crawler.Config{})
	must(err)
	defer l.Close()
	pages := bindtest.Into(t, l.Catalog, l.Blobs)
	id := pages.Save(start, bindtest.Item{URL: "/"}).ID
	s := &Switch{Library: l, Scratch: t.TempDir()}
	must(s.Set(ctx, Request{Listen: "127.0.0.1:0", SignedIn: true})) // with nothing to warn of yet
	defer func() { must(s.Stop()) }()
	expect := func(when string, want bool) {
		t.Helper()
		if shown := s.current.guests.site(ctx, id) != nil; shown != want {
			t.Errorf("%s, shown: %t", when, shown)
		}
	}
	expect("at first", true)
	must(l.Catalog.EditSite(ctx, id, func(site *catalog.Site) { site.SignedIn = true }))
	expect("signed in", false)
	pages.Save(start, bindtest.Item{URL: "/members", Header: http.Header{"Etag": {"1"}}})
	must(l.Catalog.EditSite(ctx, id, func(site *catalog.Site) { site.SignedIn = false }))
	expect("with the sign-in forgotten", false)
	must(s.Set(ctx, Request{SignedIn: true}))
	expect("once warned", true)
}
