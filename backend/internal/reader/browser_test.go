package reader

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"testing"
	"time"

	"sitekeep/backend/internal/bind/bindtest"
	"sitekeep/crawler"
)

func openInBrowser(t *testing.T, address string) {
	t.Helper()
	program, err := crawler.FindBrowser("")
	if err != nil {
		t.Fatal(err)
	}
	// The browser's other processes may still be writing here when the test ends, which t.TempDir would fail on.
	profile, err := os.MkdirTemp("", "sitekeep-reader-")
	if err != nil {
		t.Fatal(err)
	}
	browser := exec.Command(program, "--headless", "--no-sandbox", "--disable-gpu", "--no-first-run", "--disable-dev-shm-usage",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server", "--user-data-dir="+profile, address)
	if err := browser.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if browser.Process.Signal(os.Interrupt) != nil {
			_ = browser.Process.Kill()
		}
		stuck := time.AfterFunc(10*time.Second, func() { _ = browser.Process.Kill() })
		defer stuck.Stop()
		_, _ = browser.Wait(), os.RemoveAll(profile)
	})
}

func TestASavedPageInABrowser(t *testing.T) {
	outside := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("a saved page reached the network: %s", r.URL)
	}))
	defer outside.Close()
	app := httptest.NewServer(http.FileServer(http.Dir("testdata")))
	defer app.Close()
	routes := http.NewServeMux()
	server := httptest.NewServer(routes)
	defer server.Close()

	library := bindtest.NewLibrary(t)
	other := library.Save("https://other.test/", item{Content: "private"})
	site := library.Save(start, item{
		Content: `<!doctype html><title>Shore &lt;/script></title><link rel=stylesheet href=/s.css><script>fetch("` + outside.URL + `")</script>
			<h1>Rock pools</h1><img src="` + outside.URL + `/unsaved.png"><form><input id=box type=search></form>
			<a id=inner href="/crabs#claws" target=_blank></a><a id=away href="https://away.test/"></a><a id=mail href="mailto:a@b.test"></a>
			<a id=down href="#low"></a><p id=card><template shadowrootmode=closed><a href=/shells>marée haute</a></template></p>
			<p>La <b>Marée</b>
			haute</p><p hidden>marée haute</p><p>marée</p><p>haute</p><iframe id=frame src=/chart></iframe>
			<h2 id=low style="margin-top: 3000px">Low water</h2><p>A limpet, and no superlimpet.`,
		Resources: []item{
			{URL: "/s.css", Type: "text/css", Content: `@import "` + outside.URL + `"; body { color: rgb(1, 2, 3) }`},
			{URL: "/chart", Content: `<a href=/tides target=_top>Marée haute</a>`},
		},
	})
	r := New(Config{Catalog: library.Catalog, Blobs: library.Blobs, Origin: server.URL, AppOrigin: app.URL})
	report := make(chan map[string]string, 1)
	routes.Handle("/", r)
	routes.Handle("/driver.html", http.FileServer(http.Dir("testdata")))
	routes.HandleFunc("/seen", func(_ http.ResponseWriter, r *http.Request) {
		var seen map[string]string
		if err := json.NewDecoder(r.Body).Decode(&seen); err != nil {
			t.Error(err)
		}
		report <- seen
	})
	openInBrowser(t, app.URL+"/app.html?"+url.Values{
		"page": {server.URL + r.Path(site.ID, start, 0)}, "driver": {server.URL + "/driver.html"},
		"outside": {outside.URL}, "other": {server.URL + r.Path(other.ID, other.StartURL, 0)},
	}.Encode())

	want := map[string]string{
		"loaded":    start + " Shore </script> 1Rock pools,2Low water",
		"style":     "rgb(1, 2, 3)",
		"navigate":  start + "crabs#claws https://away.test/ " + start + "shells " + start + "tides",
		"outside":   "mailto:a@b.test",
		"search":    "kelp",
		"key":       "k",
		"find":      "1/3 2/3 1/3 3/3 0/0",
		"jumped":    start + "#low",
		"highlight": "1 true",
		"fallback":  "1",
		"zoom":      ">1.5",
		"blocked":   "connect-src,frame-src,img-src,img-src,script-src-elem,style-src-elem Shore </script>",
	}
	select {
	case seen := <-report:
		if !maps.Equal(seen, want) {
			t.Errorf("got  %q\nwant %q", seen, want)
		}
	case <-time.After(2 * time.Minute):
		t.Fatal("the browser never reported")
	}
}
