package bind_test

import (
	"encoding/base64"
	"slices"
	"strings"
	"testing"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/bind/bindtest"
	"sitekeep/crawler/reason"
)

type item = bindtest.Item

const start = "https://site.test/"

func layoutOf(t *testing.T, section string, items ...item) *bind.Layout {
	t.Helper()
	layout, err := bindtest.NewLibrary(t).Save(start, items...).Layout(t.Context(), section)
	if err != nil {
		t.Fatal(err)
	}
	return layout
}

func bound(t *testing.T, layout *bind.Layout, address string) string {
	t.Helper()
	entry := layout.Find(start + address)
	stored, err := layout.Site.Read(&entry.File)
	if err != nil {
		t.Fatal(err)
	}
	document, err := layout.Binder(entry).Page(&entry.File, stored)
	if err != nil {
		t.Fatal(err)
	}
	return string(document.Render())
}

func TestNamesSayWhatAFileIsAndNeverLetItRun(t *testing.T) {
	const binary, xhtml = "application/octet-stream", `<?xml version="1.0"?><a><s xmlns="http://www.w3.org/1999/xhtm&#108;"/></a>`
	cases := []struct {
		item
		want string
	}{
		{item{URL: "/"}, "index.html"},
		{item{URL: "/guide/"}, "guide/index.html"},
		{item{URL: "/茶/Talk:Tea"}, "茶/Talk_Tea.html"},
		{item{URL: "/view.php?t=7&PHPSESSID=secret"}, "view-t-7-PHPSESSID-.html"},
		{item{URL: "/pkg/left.js"}, "pkg/left.js.html"},
		{item{URL: "/#/routes/one"}, "routes/one.html"},
		{item{URL: "/sitekeep-search.html"}, "_sitekeep-search.html"},
		{item{URL: "/.git/config", Type: "text/plain"}, "_git/config.txt"},
		{item{URL: "//files.test:8080/a.JPEG", Type: "image/jpeg"}, "files.test_8080/a.JPEG"},
		{item{URL: "/fetch.aspx?id=2", Type: "application/pdf"}, "fetch-id-2.pdf"},
		{item{URL: "/d/9", Type: binary, Filename: `..\..\Plan.ods`}, "d/Plan.ods"},
		{item{URL: "/tool-1.2.tar.gz", Type: "application/gzip"}, "tool-1.2.tar.gz"},
		{item{URL: "/data.xml", Type: "text/xml", Content: `<?xml version="1.0"?><rows/>`}, "data.xml"},
		{item{URL: "/live.xml", Type: "text/xml", Content: xhtml}, "live.xml.txt"},
		{item{URL: "/styled", Type: "application/rss+xml", Content: `<?xml version="1.0"?><?xml-stylesheet href="a"?><a/>`}, "styled.xml.txt"},
		{item{URL: "/raw.html", Type: "text/plain"}, "raw.html.txt"},
		{item{URL: "/raw.svg", Type: binary}, "raw.svg.txt"},
		{item{URL: "/mail.MHT", Type: "multipart/related"}, "mail.mht.txt"},
		{item{URL: "/odd.thing", Type: binary, Content: "\ufeff <html><script>"}, "odd.thing.txt"},
		{item{URL: "/wide.thing", Type: binary, Content: "\xfe\xff\x00<\x00h"}, "wide.thing.txt"},
	}
	var items []item
	for _, c := range cases {
		items = append(items, c.item)
	}
	for i, entry := range layoutOf(t, "", items...).Entries {
		if entry.Path != cases[i].want {
			t.Errorf("%s is named %s, want %s", cases[i].URL, entry.Path, cases[i].want)
		}
	}
}

func TestBindingFailsClosed(t *testing.T) {
	const drawing = `<svg xmlns="http://www.w3.org/2000/svg"><g id="dot" onclick="evil()"/></svg>`
	page := bound(t, layoutOf(t, "",
		item{URL: "/"}, item{URL: "/old", SameAs: "/older"}, item{URL: "/older", SameAs: "/b c/"}, item{URL: "/b c/"},
		item{URL: "/a/page", Content: `<script>evil()</script><a href="http://www.site.test/old?utm_source=x#top"></a>` +
			`<a href="/unsaved;jsessionid=secret#end"></a><img src="/here.png"><img src="/absent.png"><link rel=stylesheet href="/notes">` +
			`<p style="mask:url(/d.svg)"><svg><use href="/d.svg#dot"/></svg>`,
			Resources: []item{{URL: "/here.png", Type: "image/png"}, {URL: "/notes", Type: "text/plain"}, {URL: "/d.svg", Type: bind.DrawingType, Content: drawing}},
		}), "a/page")
	for _, want := range []string{
		`href="../b%20c/index.html#top"`, `href="https://site.test/unsaved;jsessionid=#end"`, `src="../here.png"`, `src="data:,"`, `<g id="sitekeep-0-dot"/>`,
	} {
		if !strings.Contains(page, want) {
			t.Errorf("no %s in %s", want, page)
		}
	}
	_, mask, _ := strings.Cut(page, "data:image/svg+xml;base64,")
	mask, _, _ = strings.Cut(mask, "&")
	inlined, _ := base64.StdEncoding.DecodeString(mask)
	if !strings.HasSuffix(string(inlined), `<g id="dot"/></svg>`) {
		t.Errorf("the mask is %q", inlined)
	}
	for _, unwanted := range []string{"evil", "secret", "absent", "notes"} {
		if strings.Contains(page, unwanted) {
			t.Errorf("%s is in %s", unwanted, page)
		}
	}
}

func TestEachPageKeepsItsOwnVersionOfAResource(t *testing.T) {
	page := func(address, version string) item {
		return item{URL: address, Content: "<img src=/logo.png>", Resources: []item{{URL: "/logo.png", Type: "image/png", Content: version}}}
	}
	layout := layoutOf(t, "", page("/", "old"), page("/new", "new"))
	if len(layout.Entries) != 4 || bound(t, layout, "") == bound(t, layout, "new") {
		t.Errorf("%d files, and both pages are %s", len(layout.Entries), bound(t, layout, ""))
	}
}

func TestASectionHasItsPagesAndWhatTheyUse(t *testing.T) {
	items := []item{
		{URL: "/", Resources: []item{{URL: "/hero.png", Type: "image/png"}}},
		{URL: "/docs/deep/x"}, {URL: "/docs-old/"},
		{URL: "/docs/", Content: `<a href=/></a><a href=/a.pdf></a>`, Resources: []item{{URL: "/d.css", Type: "text/css"}}},
		{URL: "/a.pdf", Type: "application/pdf"}, {URL: "/b.pdf", Type: "application/pdf"},
	}
	for _, section := range []string{"docs", "/docs/", start + "docs"} {
		layout := layoutOf(t, section, items...)
		var paths []string
		for _, entry := range layout.Entries {
			paths = append(paths, entry.Path)
		}
		if !slices.Equal(paths, []string{"docs/deep/x.html", "index.html", "a.pdf", "d.css"}) || !strings.Contains(bound(t, layout, "docs/"), `"`+start+`"`) {
			t.Errorf("%s has %q", section, paths)
		}
	}
	if _, err := bindtest.NewLibrary(t).Save(start, items...).Layout(t.Context(), "/doc"); !reason.ExportNoSection.Is(err) {
		t.Errorf("got %v", err)
	}
}

func TestALinkThatRedirectsToAPostLeadsToIt(t *testing.T) {
	layout := layoutOf(t, "", item{Content: `<a href="/post/7">Seventh</a>`}, item{URL: "/thread", Content: `<p id=p7>`}, item{URL: "/post/7", SameAs: "/thread#p7"})
	if page := bound(t, layout, ""); !strings.Contains(page, `thread.html#p7"`) {
		t.Errorf("got %s", page)
	}
}

func TestAnExportHoldsSubtitlesInItsPage(t *testing.T) {
	const cues = "WEBVTT\n\n00:00.000 --> 00:01.000\nHello\n"
	layout := layoutOf(t, "", item{
		URL: "/", Content: `<video controls><track src="/en.vtt"></video>`, Resources: []item{{URL: "/en.vtt", Type: "text/vtt", Content: cues}},
	})
	if page := bound(t, layout, ""); !strings.Contains(page, `<track src="data:text/vtt;base64,`+base64.StdEncoding.EncodeToString([]byte(cues))) {
		t.Errorf("got %s", page)
	}
}
