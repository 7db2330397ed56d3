package crawler

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"

	"sitekeep/crawler/reason"
)

func serveFiles(t *testing.T, files map[string]string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if file, found := files[r.URL.Path]; !found {
			http.NotFound(w, r)
		} else if to, moved := strings.CutPrefix(file, "-> "); moved {
			http.Redirect(w, r, to, http.StatusFound)
		} else {
			_, _ = io.WriteString(w, strings.ReplaceAll(file, "~", "http://"+r.Host))
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func previewsOf(t *testing.T, address string) (first, last Preview) {
	t.Helper()
	var all []Preview
	if err := New(Config{}).Preview(t.Context(), address, func(p Preview) { all = append(all, p) }); err != nil {
		t.Fatal(err)
	}
	return all[0], all[len(all)-1]
}

func TestAPreviewTellsTheNameFirstAndThenTheSections(t *testing.T) {
	site := serveFiles(t, map[string]string{
		"/robots.txt":  "User-agent: *\nDisallow: /staff\nCrawl-delay: 0.4",
		"/guide":       "-> /guide/",
		"/guide/":      `<!doctype html><title>Bread</title><link rel=icon href=/not-a-picture><a href=rye>Rye</a><a href=/staff/1>Staff</a>`,
		"/favicon.ico": "GIF89a", "/not-a-picture": "<html>",
		"/sitemap.xml": "~/guide/rye\n~/guide/面/a\n~/guide/面/b\n~/guide/a.pdf\n~/shop/one\n~/staff/2",
	})
	first, last := previewsOf(t, site+"/guide")
	if first.Title != "Bread" || first.Done || first.Listed || first.FolderPages != 2 || first.Folder != "/guide/" || !first.Allowed {
		t.Errorf("first: %+v", first)
	}
	want := Section{"/", "", 5, []Section{{"/guide/", "guide", 4, []Section{{"/guide/%E9%9D%A2/", "面", 2, nil}}}}}
	if !reflect.DeepEqual(last.Site, want) || last.FolderPages != 4 || last.Disallowed != 1 || last.IconType != "image/gif" ||
		last.SecondsPerPage != 0.4 || !last.Done || !last.Listed || !last.Complete {
		t.Errorf("last: %+v", last)
	}
}

func TestAPreviewOfAClosedOrMissingPage(t *testing.T) {
	site := serveFiles(t, map[string]string{"/robots.txt": "User-agent: *\nDisallow: /shut", "/shut": "<title>Secret</title>"})
	if _, last := previewsOf(t, site+"/shut"); last.Allowed || last.Rule != "Disallow: /shut" || last.Title == "Secret" {
		t.Errorf("%+v", last)
	}
	if err := New(Config{}).Preview(t.Context(), site+"/missing", func(Preview) {}); !reason.PageNotFound.Is(err) {
		t.Errorf("a missing page: %v", err)
	}
}

func TestTypedCredentialsSignIn(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != "p@ss" {
			w.WriteHeader(http.StatusUnauthorized)
		}
	}))
	defer server.Close()
	if _, _, final, err := New(Config{}).FetchPage(t.Context(), strings.Replace(server.URL, "//", "//me:p%40ss@", 1)+"/"); err != nil || final != server.URL+"/" {
		t.Errorf("ended at %s, %v", final, err)
	}
	if _, _, _, err := New(Config{}).FetchPage(t.Context(), server.URL); !reason.SignInNeeded.Is(err) {
		t.Errorf("with no password: %v", err)
	}
}

func TestCookieFilesAsPeopleSaveThem(t *testing.T) {
	const file = "# Netscape HTTP Cookie File\n\n#HttpOnly_.Site.test\tTRUE\t/\tTRUE\t2000000000.5\tid\ta b\nsite.test\tFALSE\t/x\tfalse\t0\tempty\t\n"
	const want = `{"cookies":[{"name":"id","value":"a b","domain":".site.test","path":"/","secure":true,"expires":"2033-05-18T03:33:20Z"},` +
		`{"name":"empty","value":"","domain":"site.test","path":"/x"}]}`
	wide := "\xff\xfe" + strings.Join(strings.Split(file, ""), "\x00") + "\x00"
	for _, text := range []string{file, "\uFEFF" + strings.ReplaceAll(file, "\n", "\r\n"), strings.ReplaceAll(file, "\t", "    "), wide} {
		session, err := ParseCookies(text)
		if got, _ := json.Marshal(session); err != nil || string(got) != want {
			t.Errorf("%q gave %s, %v", text, got, err)
		}
	}
	if _, err := ParseCookies("# a\n[{\"name\": \"id\", \"value\": \"secret\"}]"); !reason.CookiesUnreadable.Is(err) || !strings.Contains(err.Error(), "Line 2") {
		t.Errorf("JSON: %v", err)
	}
	if _, err := ParseCookies("# nothing\n"); !reason.CookiesMissing.Is(err) {
		t.Errorf("no cookies: %v", err)
	}
}
