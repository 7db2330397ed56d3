package export

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/nlnwa/gowarc/v3"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/catalog"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

func membersOf(t *testing.T, content string) map[string]string {
	t.Helper()
	archive, err := zip.NewReader(strings.NewReader(content), int64(len(content)))
	must(t, err)
	members := map[string]string{}
	for _, member := range archive.File {
		from, err := member.Open()
		must(t, err)
		read, err := io.ReadAll(from)
		must(t, err)
		if members[member.Name] = string(read); member.NonUTF8 {
			t.Errorf("Windows would misread the name %s", member.Name)
		}
	}
	return members
}

// withAwkwardFiles adds to the nursery a file too large to pack in memory, an empty one, and a twin.
func withAwkwardFiles(t *testing.T) (site *bind.Site, film string) {
	library, _ := nursery(t)
	film = strings.Repeat("film", packAhead/3)
	return library.Save(start,
		item{URL: "/film.mp4", Type: "video/mp4", Content: film, Header: http.Header{"Server": {"test"}}},
		item{URL: "/empty.txt", Type: "text/plain"}, item{URL: "/twin.pdf", Type: "application/pdf", Content: "%PDF-prices"},
	), film
}

func TestAZipUnpacksToTheFolder(t *testing.T) {
	site, _ := withAwkwardFiles(t)
	folder, _, _ := exported(t, site, Request{})
	path, content, _ := exported(t, site, Request{Format: "zip"})
	unpacked := t.TempDir()
	checker(t, "env", "LC_ALL=C.UTF-8", "unzip", "-q", path, "-d", unpacked)
	if !maps.Equal(filesIn(t, folder), filesIn(t, unpacked)) || membersOf(t, content)["shop/梨.html"] == "" {
		t.Error("the zip differs from the folder")
	}
}

func TestAZipOfVeryManyFilesIsZIP64(t *testing.T) {
	const files = 1<<16 + 1
	var packed bytes.Buffer
	archive := newArchive(&packed, time.Now())
	for i := range files {
		must(t, archive.put(archive.pack(strconv.Itoa(i), nil, false)))
	}
	must(t, archive.close("ours"))
	dir := t.TempDir()
	put(t, dir, "many.zip", packed.String())
	wantAll(t, checker(t, "unzip", "-Zt", filepath.Join(dir, "many.zip")), fmt.Sprint(files, " files"))
}

func TestAZIMPassesItsCheckerAndOpensInKiwix(t *testing.T) {
	t.Parallel()
	site, film := withAwkwardFiles(t)
	path, _, _ := exported(t, site, Request{Format: "zim"})
	wantAll(t, checker(t, "zimcheck", "-A", path), "Overall Test Status: Pass")

	free, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	_, port, _ := net.SplitHostPort(free.Addr().String())
	must(t, free.Close())
	server := exec.Command("kiwix-serve", "--address=127.0.0.1", "--port="+port, path)
	must(t, server.Start())
	defer func() { _, _ = server.Process.Kill(), server.Wait() }()
	get := func(address string) string {
		for patience := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
			reply, err := http.Get("http://127.0.0.1:" + port + address)
			if err == nil {
				defer reply.Body.Close()
				content, _ := io.ReadAll(reply.Body)
				return string(content)
			}
			if time.Now().After(patience) {
				t.Fatal(err)
			}
		}
	}
	wantAll(t, get("/nursery/"), "<h1>Nursery</h1>")
	wantAll(t, get("/nursery/shop/%E6%A2%A8.html"), "秋天成熟")
	wantAll(t, get("/nursery/pear.png"), picture(t, 60))
	wantAll(t, get("/nursery/"+searchName), "style-src 'self' ")
	if get("/nursery/film.mp4") != film || get("/nursery/twin.pdf") != "%PDF-prices" {
		t.Error("the large file or the twin is not whole")
	}
	wantAll(t, get("/suggest?content=nursery&term=Gui"), "guide/index.html")
	wantAll(t, get("/catalog/v2/entries"), "<title>Nursery</title>", "<language>eng</language>", "illustration")
}

// epubcheck is the command to run: Debian's is a link to the jar, which only some kernels start by themselves.
func epubcheck(t *testing.T) []string {
	path, err := exec.LookPath("epubcheck")
	must(t, err)
	if jar, _ := filepath.EvalSymlinks(path); strings.HasSuffix(jar, ".jar") {
		return []string{"java", "-XX:TieredStopAtLevel=1", "-jar", jar}
	}
	return []string{path}
}

func TestAnEPUBPassesItsCheckerAndKeepsTheSitesOrder(t *testing.T) {
	t.Parallel()
	_, site := nursery(t)
	path, content, _ := exported(t, site, Request{Format: "epub"})
	checker(t, append(epubcheck(t), "--failonwarnings", path)...)
	book := membersOf(t, content)
	wantAll(t, book["book/page-1.xhtml"], `href="page-3.xhtml#care"`, `href="page-2.xhtml"`, "https://elsewhere.test/a%7Cb")
	wantAll(t, book["book/page-2.xhtml"], "<pre>dig(depth)\n  fill(", "<table>", "data:image/svg+xml")
	wantAll(t, book["book/page-3.xhtml"], `<img src="picture-`, "秋天成熟")
	wantAll(t, book["book/contents.xhtml"], ">Guide</a>", "梨 &#34;Pear&#34; &#60;b&#62;")
	wantNone(t, book["book/page-1.xhtml"]+book["book/page-4.xhtml"], "Menu home", "secret", "<script")
}

// recordsIn reads a WARC strictly with another project's reader, and gives each block by "type address".
func recordsIn(t *testing.T, path string) map[string]string {
	t.Helper()
	reader, err := gowarc.NewWarcFileReader(path, 0, gowarc.WithStrictValidation(), gowarc.WithFixDigest(false), gowarc.WithFixContentLength(false))
	must(t, err)
	defer reader.Close()
	file, err := os.ReadFile(path)
	must(t, err)
	blocks, ids := map[string]string{}, map[string]bool{}
	for record, err := range reader.Records() {
		must(t, err)
		r, header := record.WarcRecord, record.WarcRecord.WarcHeader()
		raw, err := r.Block().RawBytes()
		must(t, err)
		block, err := io.ReadAll(raw)
		must(t, err)
		id, refersTo := header.Get(gowarc.WarcRecordID), header.Get(gowarc.WarcRefersTo)
		if len(record.Validation) > 0 || r.Version() != gowarc.V1_1 || ids[id] || refersTo != "" && !ids[refersTo] {
			t.Errorf("%s: %v", header, record.Validation)
		}
		if !bytes.HasPrefix(file[record.Offset:], []byte{0x1f, 0x8b}) {
			t.Errorf("%s does not begin a gzip member", id)
		}
		ids[id], blocks[r.Type().String()+" "+header.Get(gowarc.WarcTargetURI)] = true, string(block)
		must(t, r.Close())
	}
	return blocks
}

func TestAWARCIsValidAndHoldsNoCredential(t *testing.T) {
	site, film := withAwkwardFiles(t)
	path, _, result := exported(t, site, Request{Format: "warc"})
	records := recordsIn(t, path)
	wantAll(t, records["response "+start], "HTTP/1.1 200 OK\r\n", "Content-Type: text/html", "<script>")
	wantAll(t, records["conversion "+start], `href="https://site.test/site.css"`, "script-src 'none'")
	wantNone(t, records["conversion "+start], "<script")
	wantAll(t, records["response "+start+"prices.pdf"], "Content-Length: 11\r\n", "\r\n\r\n%PDF-prices")
	wantAll(t, records["resource "+start+"pear.png"], picture(t, 60))
	wantAll(t, records["resource "+start+"shop/plum"], "Plum")
	wantAll(t, records["response "+start+"old"], "HTTP/1.1 302 Found\r\n", "Location: "+start+"guide/")
	if !strings.HasSuffix(records["response "+start+"film.mp4"], "\r\n\r\n"+film) {
		t.Error("the large file is not whole")
	}
	wantNone(t, fmt.Sprint(records), "secret", "Content-Encoding")
	if len(result.Notes) != 1 || result.Notes[0].Code != reason.ExportSessionPages {
		t.Errorf("notes: %v", result.Notes)
	}
}

func TestAWARCLeavesOutWhatWasSentWhileSignedIn(t *testing.T) {
	library, site := nursery(t)
	signedIn := func(is bool) {
		must(t, library.Catalog.EditSite(t.Context(), site.ID, func(s *catalog.Site) { s.SignedIn = is }))
	}
	signedIn(true)
	library.Save(start, item{URL: "/account", Content: `<p>Hello<script>token = "secret"</script>`, Header: http.Header{"Server": {"test"}}})
	signedIn(false)
	site, err := bind.Open(t.Context(), library.Catalog, library.Blobs, site.ID)
	must(t, err)
	path, _, result := exported(t, site, Request{Format: "warc"})
	records := recordsIn(t, path)
	wantAll(t, records["resource "+start+"account"], "Hello")
	if wantNone(t, fmt.Sprint(records), "secret"); result.Notes[0].Code != reason.ExportSignedIn {
		t.Errorf("notes: %v", result.Notes)
	}
}

func TestAPageThatScriptsBuiltIsWhatAWACZReplays(t *testing.T) {
	library, _ := nursery(t)
	site := library.Save(start, item{
		URL: "/app?b=1&a=2", Content: "<p>Built<script>build()</script>", Header: http.Header{"Server": {"test"}}, Rendering: crawler.InBrowser,
	})
	_, content, _ := exported(t, site, Request{Format: "wacz"})
	members := membersOf(t, content)
	archive := members[waczArchive]
	replayed := map[string]string{}
	for line := range strings.Lines(members["indexes/index.cdx"]) {
		key, rest, _ := strings.Cut(line, " ")
		var place struct {
			Offset int `json:",string"`
			Length int `json:",string"`
		}
		must(t, json.Unmarshal([]byte(rest[len("20240305120000 "):]), &place))
		unpacked, err := gzip.NewReader(strings.NewReader(archive[place.Offset:][:place.Length]))
		must(t, err)
		record, err := io.ReadAll(unpacked)
		must(t, err)
		replayed[key] += string(record)
	}
	wantAll(t, replayed["test,site)/app?a=2&b=1"], "WARC-Type: resource", "Built")
	wantNone(t, replayed["test,site)/app?a=2&b=1"], "build()")
	wantAll(t, replayed["test,site)/old"], "302 Found")
	wantAll(t, members["pages/pages.jsonl"], `"url":"https://site.test/app?b=1&a=2"`)
	wantAll(t, members["datapackage.json"], "sha256:"+blob.Hash([]byte(archive)))
	path := filepath.Join(t.TempDir(), "data.warc.gz")
	must(t, os.WriteFile(path, []byte(archive), 0o666))
	wantAll(t, recordsIn(t, path)["metadata "+start+"app?b=1&a=2"], "HTTP/1.1 200 OK", "build()")
}
