package library

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/export"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

// awkwardSite has a script, a redirect, a query, a folder, an old encoding and a picture that only a style sheet names.
func awkwardSite(t *testing.T) *liveSite {
	live := newLiveSite(t, 2)
	live.change(func() {
		live.files["/"] += `<script>run()</script><a href="/old.html">Old</a><a href="/list?n=2">List</a><a href="/a/">A</a>` +
			`<a href="/notes.txt">Notes</a><a href="/absent.html">Absent</a>`
		live.files["/list"], live.files["/notes.txt"] = titled("List", "<p>tulips"), "mulch"
		live.files["/a/"] = `<!doctype html><meta charset=windows-1252><title>Caf` + "\xe9" + `</title><img src=../leaf.svg><a href="/1.html#top">One</a>`
		live.files["/site.css"], live.files["/leaf.svg"] = "p { background: url(bark.svg) }", `<svg xmlns="http://www.w3.org/2000/svg"/>`
		live.files["/bark.svg"] = `<svg xmlns="http://www.w3.org/2000/svg" onload="run()"/>`
		live.intercept = func(w http.ResponseWriter, r *http.Request) bool {
			switch r.URL.Path {
			case "/old.html":
				http.Redirect(w, r, "/0.html", http.StatusMovedPermanently)
				return true
			case "/a/":
				w.Header().Set("Content-Type", "text/html")
			}
			return false
		}
	})
	return live
}

func copiedBy(t *testing.T, command ...string) string {
	t.Helper()
	tool := exec.CommandContext(t.Context(), command[0], command[1:]...)
	tool.Dir = t.TempDir()
	if said, err := tool.CombinedOutput(); tool.ProcessState == nil {
		t.Fatalf("%s: %v\n%s", command[0], err, said)
	}
	return tool.Dir
}

func TestAnotherToolsCopyGetsItsAddressesBack(t *testing.T) {
	t.Parallel()
	live := awkwardSite(t)
	wget := copiedBy(t, "wget", "--no-proxy", "-m", "-k", "-E", "-p", "--warc-file=site", live.URL+"/")
	from := newFixture(t)
	saved := from.save(quickly(live.URL))
	for name, path := range map[string]string{
		"wget":                 wget,
		"wget, the host alone": filepath.Join(wget, strings.TrimPrefix(live.URL, "http://")),
		"wget, as it was sent": copiedBy(t, "wget", "--no-proxy", "-m", live.URL+"/"),
		"wget, zipped":         from.zipped("old/", from.filesOf(wget)),
		"wget's WARC":          filepath.Join(wget, "site.warc.gz"),
		"HTTrack":              copiedBy(t, "httrack", live.URL+"/", "-q", "-s0", "--disable-security-limits", "-A0", "-%c100"),
		"our WARC":             from.exported(saved, export.Request{Format: "warc"}),
		"our WACZ":             from.exported(saved, export.Request{Format: "wacz"}),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t)
			site := f.imported(path)
			if site.StartURL != live.URL+"/" || site.Label() != "Garden" || site.State != catalog.Done {
				t.Fatalf("got %+v", site)
			}
			if front := f.text(site, "/"); strings.Contains(front, "run()") || !strings.Contains(front, `href="`+live.URL+`/list?n=2"`) {
				t.Errorf("the front page is %s", front)
			}
			if page := f.text(site, "/a/"); !strings.Contains(page, "Café") || !strings.Contains(page, live.URL+"/1.html#top") {
				t.Errorf("the folder's page is %s", page)
			}
			if f.found("tulips") != 1 || f.found("mulch") != 1 || f.found("orchidb") != 1 || len(f.verify(false).Faults) > 0 {
				t.Error("it is not whole and searchable")
			}
			again := f.filesOf(f.exported(site, export.Request{}))
			if !strings.Contains(again["site.css"], "bark.svg") || !strings.Contains(again["bark.svg"], "<svg") || strings.Contains(again["bark.svg"], "run()") {
				t.Errorf("its style came out as %q with %q", again["site.css"], again["bark.svg"])
			}
			f.must(f.Catalog.EditSite(f.ctx, site.ID, func(s *catalog.Site) { s.Options.Pace, s.Options.Render = crawler.PaceFast, crawler.RenderNever }))
			if site = f.update(f.ended(site.ID), false); site.State != catalog.Done || !strings.Contains(f.text(site, "/old.html"), "orchida") {
				t.Errorf("an update ended %s", stoppedFor(site))
			}
		})
	}
}

func TestAnUpdateFetchesWhatAnImportedCopyLacked(t *testing.T) {
	live, f := newLiveSite(t, 1), newFixture(t)
	site := f.imported(f.zipped("", map[string]string{"index.html": "<!-- Mirrored from " + live.URL + "/ by HTTrack -->" + live.files["/"]}))
	if row, err := f.Catalog.Address(f.ctx, site.ID, site.Key(live.URL+"/0.html")); err != nil || !reason.NotInImport.Is(row.Reason) {
		t.Errorf("got %+v, %v", row, err)
	}
	if f.update(site, false); f.found("orchida") != 1 {
		t.Error("it is still lacking")
	}
}

func TestAFolderOfPagesIsImportedWithWhatAddressesItRecords(t *testing.T) {
	f := newFixture(t)
	const picture = `<svg xmlns="http://www.w3.org/2000/svg"/>`
	kage := f.imported(f.zipped("", map[string]string{
		"index.html":                 `<!-- cloned by kage from http://site.test/ --><title>Home</title><a href="about/index.html">About</a>`,
		"about/index.html":           `<!-- cloned by kage from http://site.test/about --><img src="../_kage/cdn.test/a.svg"><img src="../_kage/site.test/b.svg">`,
		"_kage/cdn.test/a.svg":       picture,
		"_kage/site.test/b.svg":      picture,
		"_kage/state.json":           "{}",
		"_kage/site.test/unused.svg": picture,
	}))
	if about := f.text(kage, "/about"); kage.StartURL != "http://site.test/" || !strings.Contains(about, `"https://cdn.test/a.svg"`) ||
		!strings.Contains(about, `"http://site.test/b.svg"`) {
		t.Errorf("%s has %s", kage.StartURL, about)
	}
	built := f.imported(f.zipped("public/", map[string]string{
		"index.html":   `<link rel=canonical href="https://docs.test/v2/"><a href="/v2/b/">B</a>`,
		"b/index.html": `<link rel=canonical href="https://docs.test/v2/b/">Bee`,
	}))
	if built.StartURL != "https://docs.test/v2/" || !strings.Contains(f.text(built, "/"), `"https://docs.test/v2/b/"`) {
		t.Errorf("%s has %s", built.StartURL, f.text(built, "/"))
	}
	plain := f.imported(f.zipped("notes/", map[string]string{"Week 1.htm": `<a href="w/2.htm">On</a><img src=lost.png>`, "w/2.htm": "marrows", ".git/x.html": "x"}))
	lacking, err := f.Catalog.MissingResources(f.ctx, plain.ID)
	if f.must(err); plain.Pages != 2 || !strings.HasSuffix(plain.StartURL, ".invalid/Week%201.htm") || f.found("marrows") != 1 || len(lacking) != 1 {
		t.Errorf("got %+v, which lacks %v", plain, lacking)
	}
}

func TestAnArchiveIsDecodedAndADamagedOneRefused(t *testing.T) {
	f := newFixture(t)
	record := func(kind, path, fields, block string) string {
		return fmt.Sprintf("WARC/1.0\r\nWARC-Type: %s\r\nWARC-Target-URI: <http://site.test%s>\r\nWARC-Date: 2020-01-02T03:04:05Z\r\n%s"+
			"Content-Type: application/http; msgtype=response\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n", kind, path, fields, len(block), block)
	}
	packed := func(text string) string {
		var out bytes.Buffer
		packer := gzip.NewWriter(&out)
		_, _ = packer.Write([]byte(text))
		f.must(packer.Close())
		return out.String()
	}
	written := func(content string) string {
		path := filepath.Join(t.TempDir(), "upload.zip")
		f.must(os.WriteFile(path, []byte(content), 0o666))
		return path
	}
	const ok, digest = "HTTP/2 200\r\nContent-Type: text/html\r\nSet-Cookie: a=secret\r\n", "WARC-Payload-Digest: sha1:X\r\n"
	body := packed("<title>Home</title>parsnips")
	whole := record("response", "/", digest, ok+fmt.Sprintf("Content-Encoding: gzip\r\nTransfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n", len(body), body)) +
		record("revisit", "/again", digest, ok+"\r\n") + record("response", "/undone", "", ok+"Content-Encoding: gzip\r\n\r\nswedes") +
		record("response", "/bad", "", ok+"Content-Encoding: gzip\r\n\r\n\x1f\x8bjunk") + record("response", "/gone", "", "HTTP/1.1 404 Not Found\r\n\r\n")
	bomb := packed(record("response", "/", "", "HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n\r\n"+packed(strings.Repeat("\x00", 80<<20))))
	for want, content := range map[reason.Code]string{reason.ImportArchiveDamaged: whole[:len(whole)-12], reason.ImportTooLarge: bomb} {
		if _, err := f.Import(f.ctx, written(content), func(int, int) {}); !want.Is(err) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	site := f.imported(written(whole))
	if site.Pages != 2 || !strings.Contains(f.text(site, "/again"), "parsnips") || f.found("swedes") != 1 || f.page(site, "/").Header.Get("Set-Cookie") != "" {
		t.Errorf("got %+v", site)
	}
}
