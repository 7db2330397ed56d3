package reader

import (
	"html"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"sitekeep/backend/internal/bind/bindtest"
)

type item = bindtest.Item

const (
	start  = "https://site.test/"
	origin = "http://127.0.0.1:4001"
)

func newReader(library *bindtest.Library) *Reader {
	return New(Config{Catalog: library.Catalog, Blobs: library.Blobs, Origin: origin, AppOrigin: "http://127.0.0.1:4000"})
}

func get(r *Reader, path string, header ...string) *httptest.ResponseRecorder {
	path, _, _ = strings.Cut(path, "#")
	request, reply := httptest.NewRequest(http.MethodGet, origin+path, nil), httptest.NewRecorder()
	if len(header) > 0 {
		request.Header.Set(header[0], header[1])
	}
	r.ServeHTTP(reply, request)
	return reply
}

// addressIn returns the first href or src of an element.
func addressIn(t *testing.T, reply *httptest.ResponseRecorder, name string) string {
	t.Helper()
	match := regexp.MustCompile(`<` + name + ` [^>]*(?:href|src)="([^"]*)"`).FindStringSubmatch(reply.Body.String())
	if match == nil {
		t.Fatalf("no %s in %s", name, reply.Body)
	}
	return html.UnescapeString(match[1])
}

func styled(text, colour string) item {
	return item{Content: "<link rel=stylesheet href=/s.css><p>" + text, Resources: []item{{URL: "/s.css", Type: "text/css", Content: colour}}}
}

func TestAForeignHostIsRefused(t *testing.T) {
	library := bindtest.NewLibrary(t)
	r := newReader(library)
	path := r.Path(library.Save(start, item{}).ID, start, 0)
	reply := httptest.NewRecorder()
	r.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "http://rebound.test:4001"+path, nil))
	if reply.Code != http.StatusForbidden || get(r, path).Code != http.StatusOK {
		t.Errorf("got %d", reply.Code)
	}
}

func TestOneSitesPathOpensNoOtherSitesFiles(t *testing.T) {
	library := bindtest.NewLibrary(t)
	r := newReader(library)
	mine, theirs := library.Save(start, styled("mine", "red")), library.Save("https://other.test/", styled("private", "private"))
	page := r.Path(theirs.ID, theirs.StartURL, 0)
	style := addressIn(t, get(r, page), "link")
	if get(r, style).Body.String() != "private" {
		t.Fatal("the style sheet is not served even under its own path")
	}
	held, _ := library.Catalog.Current(t.Context(), theirs.ID, theirs.Key(theirs.StartURL))
	for _, path := range []string{page, style, r.Path(theirs.ID, start, held.ID), "/" + r.token(theirs.ID) + "/file/" + strconv.FormatInt(held.ID, 10)} {
		for _, token := range []string{r.token(mine.ID), theirs.ID, strings.Replace(r.token(mine.ID), mine.ID, theirs.ID, 1), newReader(library).token(theirs.ID)} {
			if reply := get(r, strings.Replace(path, r.token(theirs.ID), token, 1)); reply.Code != http.StatusNotFound || strings.Contains(reply.Body.String(), "private") {
				t.Errorf("%s under %s: %d", path, token, reply.Code)
			}
		}
	}
}

func TestAnEarlierCaptureHasItsOwnStyles(t *testing.T) {
	library := bindtest.NewLibrary(t)
	r, site := newReader(library), library.Save(start, styled("spring", "green"))
	earlier, _ := library.Catalog.Current(t.Context(), site.ID, site.Key(start))
	library.Save(start, styled("autumn", "brown"))
	for capture, want := range map[int64][2]string{earlier.ID: {"spring", "green"}, 0: {"autumn", "brown"}} {
		page := get(r, r.Path(site.ID, start, capture))
		if style := get(r, addressIn(t, page, "link")).Body.String(); !strings.Contains(page.Body.String(), want[0]) || style != want[1] {
			t.Errorf("capture %d has the style %q", capture, style)
		}
	}
}

func TestFiles(t *testing.T) {
	library := bindtest.NewLibrary(t)
	r, site := newReader(library), library.Save(start,
		item{URL: "/a.pdf", Type: "application/pdf", Content: "%PDF-"},
		item{URL: "/b.webm", Type: "video/webm", Content: "0123456789"},
		item{URL: "/c.xml", Type: "application/xml", Content: "<script>evil()</script>"},
		item{URL: "/d.svg", Type: "image/svg+xml", Content: `<svg onload="evil()"><g/></svg>`},
	)
	open := func(name string) *httptest.ResponseRecorder { return get(r, r.Path(site.ID, start+name, 0)) }
	if pdf := open("a.pdf"); pdf.Header().Get("Content-Type") != "application/pdf" || pdf.Header().Get("X-Content-Type-Options") != "nosniff" {
		t.Errorf("got %v", pdf.Header())
	}
	if part := get(r, addressIn(t, open("b.webm"), "video"), "Range", "bytes=2-4"); part.Code != http.StatusPartialContent || part.Body.String() != "234" {
		t.Errorf("got %d %q", part.Code, part.Body)
	}
	text := open("c.xml")
	raw := get(r, addressIn(t, text, "a")).Header()
	if !strings.Contains(text.Body.String(), "&lt;script&gt;evil") || !strings.HasPrefix(raw.Get("Content-Type"), "text/plain") ||
		raw.Get("Content-Disposition") != "attachment; filename=c.xml" {
		t.Errorf("got %v", raw)
	}
	if drawing := get(r, addressIn(t, open("d.svg"), "img")).Body.String(); !strings.Contains(drawing, "<g/>") || strings.Contains(drawing, "evil") {
		t.Errorf("got %s", drawing)
	}
}

func TestAnUnsavedAddressIsExplainedAsText(t *testing.T) {
	library := bindtest.NewLibrary(t)
	r, site := newReader(library), library.Save(start, item{Content: `<a href="https://elsewhere.test/?a&amp;lt;b#c">`})
	r.config.Language = func() string { return "zh-CN" }
	link := addressIn(t, get(r, r.Path(site.ID, start, 0)), "a")
	reply := get(r, link)
	if body := reply.Body.String(); reply.Code != http.StatusNotFound || !strings.HasSuffix(link, "#c") || !strings.Contains(body, "副本中没有此页面") ||
		!strings.Contains(body, ">https://elsewhere.test/?a&amp;lt;b<") {
		t.Errorf("%s gave %d", link, reply.Code)
	}
}

func TestTheCleanViewIsTheArticleAlone(t *testing.T) {
	library := bindtest.NewLibrary(t)
	page := styled("", "loud")
	page.Content += `<nav><a href=/shop>Gift shop</a></nav><article><h1>Tides</h1><p>` + strings.Repeat("The sea rises twice a day. ", 40) +
		`<img src=/moon.png onerror=evil()></article>`
	page.Resources = append(page.Resources, item{URL: "/moon.png", Type: "image/png", Content: "moon"})
	r := newReader(library)
	reply := get(r, r.Path(library.Save(start, page).ID, start, 0)+"&view=clean&theme=dark")
	body := reply.Body.String()
	if !strings.Contains(body, "rises twice") || !strings.Contains(body, `data-theme="dark">`) || get(r, addressIn(t, reply, "img")).Body.String() != "moon" {
		t.Errorf("got %s", body)
	}
	for _, unwanted := range []string{"Gift shop", "s.css", "evil"} {
		if strings.Contains(body, unwanted) {
			t.Errorf("%s is in the clean view", unwanted)
		}
	}
}

func TestAnAddressThatRedirectedToAPostOpensAtIt(t *testing.T) {
	library := bindtest.NewLibrary(t)
	r, site := newReader(library), library.Save(start, item{Content: "<p>Front"}, item{URL: "/thread", Content: "<p id=p7>Seventh"}, item{URL: "/post/7", SameAs: "/thread#p7"})
	to := get(r, r.Path(site.ID, start+"post/7", 0)).Header().Get("Location")
	if !strings.HasSuffix(to, "#p7") || !strings.Contains(get(r, to).Body.String(), "Seventh") {
		t.Errorf("it leads to %q", to)
	}
}
