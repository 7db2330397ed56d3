package export

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/bind/bindtest"
	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/export/manifest"
	"sitekeep/crawler/reason"
)

type item = bindtest.Item

const start = "https://site.test/"

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func orchard(t *testing.T) (*bindtest.Library, *bind.Site, string) {
	t.Helper()
	library := bindtest.NewLibrary(t)
	site := library.Save(start,
		item{URL: "/", Content: `<title>Orchard</title><link rel=stylesheet href=/css/site.css><a href=/trees/pear>Pears</a><iframe src=/map></iframe>`,
			Resources: []item{
				{URL: "/css/site.css", Type: "text/css", Content: "p{background:url(https://site.test/bark.png)}"},
				{URL: "/bark.png", Type: "image/png", Content: "bark"}, {URL: "/map", Content: "<p>Rows"},
			}},
		item{URL: "/trees/pear?PHPSESSID=secret", Content: `<title>&lt;b>Pear</title><form action=/s><input name=q></form><p>Ripens late`},
		item{URL: "/prices.pdf", Type: "application/pdf", Content: "%PDF-"},
	)
	return library, site, filepath.Join(t.TempDir(), "new", "copy")
}

func export(t testing.TB, site *bind.Site, request Request) Result {
	t.Helper()
	result, err := Write(t.Context(), site, request)
	must(t, err)
	return result
}

// filesIn gives each file's content, and "" for each folder.
func filesIn(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		content, _ := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(content)
		return err
	}))
	return files
}

func put(t *testing.T, dir, name, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
	must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
}

const pear = "trees/pear-PHPSESSID-.html"

func TestAFolder(t *testing.T) {
	_, site, dest := orchard(t)
	var progress [2]int
	result := export(t, site, Request{Dest: dest, Progress: func(done, total int) { progress = [2]int{done, total} }})
	if result.Pages != 2 || result.Path != dest || result.Bytes == 0 || len(result.Notes) != 0 || progress[0] != progress[1] || progress[0] == 0 {
		t.Errorf("got %+v, progress %v", result, progress)
	}
	files := filesIn(t, dest)
	for name, wants := range map[string][]string{
		"index.html":   {`href="css/site.css"`, `href="` + pear + `"`, `src="map.html"`, "script-src 'none'", `href="sitekeep-contents.html"`},
		pear:           {`action="../sitekeep-search.html"`, `href="../sitekeep-search.html"`},
		"map.html":     {"script-src 'none'", "<p>Rows</p></body>"},
		"css/site.css": {`url("../bark.png")`},
		"prices.pdf":   {"%PDF-"},
		contentsName:   {"&lt;b&gt;Pear", `href="prices.pdf"`, "2024-03-05"},
		searchName:     {"<script"},
	} {
		for _, want := range wants {
			if !strings.Contains(files[name], want) {
				t.Errorf("%s lacks %s: %s", name, want, files[name])
			}
		}
	}
	for name, content := range files {
		if strings.Contains(name+content, "secret") || strings.HasPrefix(name, staging) || name == pendingManifest {
			t.Errorf("%s should not be there, or holds a session id", name)
		}
	}
	addresses := map[string]string{}
	header, err := manifest.Read(strings.NewReader(files[manifest.Name]), func(r *manifest.Record) error {
		if addresses[r.Path] = r.URL; blob.Hash([]byte(files[r.Path])) != r.SHA256 {
			t.Errorf("the manifest is wrong about %s", r.Path)
		}
		return nil
	})
	if err != nil || header.StartURL != start || addresses["bark.png"] != start+"bark.png" {
		t.Errorf("manifest: %+v, %v, %v", header, addresses, err)
	}

	again := t.TempDir()
	if export(t, site, Request{Dest: again}); !maps.Equal(files, filesIn(t, again)) {
		t.Error("two exports of one site differ")
	}
}

func TestAPartialCopySaysSo(t *testing.T) {
	_, site, dest := orchard(t)
	site.State = catalog.Paused
	result := export(t, site, Request{Dest: dest, Language: "zh-CN"})
	if len(result.Notes) != 1 || !strings.Contains(filesIn(t, dest)[contentsName], wordsIn("zh").partial) {
		t.Errorf("notes: %v", result.Notes)
	}
}

func TestASiteOfOnlyFilesOpensOnItsContents(t *testing.T) {
	dest := t.TempDir()
	export(t, bindtest.NewLibrary(t).Save(start+"a.pdf", item{Type: "application/pdf"}), Request{Dest: dest})
	if index := filesIn(t, dest)["index.html"]; !strings.Contains(index, `href="a.pdf"`) {
		t.Errorf("got %s", index)
	}
}

func TestExportingAgainTouchesOnlyWhatChanged(t *testing.T) {
	library, site, dest := orchard(t)
	export(t, site, Request{Dest: dest})
	put(t, dest, "trees/notes.txt", "mine")
	put(t, dest, "map.html", "my edit of a file that goes")
	put(t, dest, "prices.pdf", "my edit of a file that stays")
	long := time.Unix(1e9, 0)
	must(t, os.Chtimes(filepath.Join(dest, pear), long, long))

	result := export(t, library.Save(start, item{URL: "/", Content: "Closed for winter"}), Request{Dest: dest})
	files := filesIn(t, dest)
	if info, err := os.Stat(filepath.Join(dest, pear)); err != nil || !info.ModTime().Equal(long) {
		t.Errorf("an unchanged page was written again: %v", err)
	}
	if _, stays := files["css"]; stays || !strings.Contains(files["index.html"], "winter") || files["prices.pdf"] != "%PDF-" {
		t.Error("the folder is out of date")
	}
	for _, mine := range []string{"mine", "my edit of a file that goes", "my edit of a file that stays"} {
		if !strings.Contains(fmt.Sprint(files), ":"+mine+" ") {
			t.Errorf("%q was lost", mine)
		}
	}
	if len(result.Notes) != 1 || result.Notes[0].Code != reason.ExportEditsKept {
		t.Errorf("notes: %v", result.Notes)
	}
}

func TestAFailureLeavesTheOldExportWhole(t *testing.T) {
	type setting struct {
		library *bindtest.Library
		dest    string
		cancel  func()
	}
	for name, c := range map[string]struct {
		arrange func(*testing.T, setting)
		want    reason.Code
	}{
		"cancelled":           {func(_ *testing.T, s setting) { s.cancel() }, ""},
		"a file in the way":   {func(t *testing.T, s setting) { put(t, s.dest, "zoo/new.html", "mine") }, reason.ExportFileInTheWay},
		"a file for a folder": {func(t *testing.T, s setting) { put(t, s.dest, "zoo", "mine") }, reason.ExportFileInTheWay},
		"a manifest that points outside": {func(t *testing.T, s setting) {
			put(t, s.dest, manifest.Name, filesIn(t, s.dest)[manifest.Name]+`{"path":"../outside"}`)
		}, reason.ExportListDamaged},
	} {
		t.Run(name, func(t *testing.T) {
			library, site, dest := orchard(t)
			export(t, site, Request{Dest: dest})
			site = library.Save(start, item{URL: "/", Content: "Changed"}, item{URL: "/zoo/new"})
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			cancelling := false
			c.arrange(t, setting{library, dest, func() { cancelling = true }})
			before := filesIn(t, dest)
			_, err := Write(ctx, site, Request{Dest: dest, Progress: func(done, _ int) {
				if cancelling && done == 2 {
					cancel()
				}
			}})
			if !c.want.Is(err) && (!cancelling || !errors.Is(err, context.Canceled)) {
				t.Errorf("got %v", err)
			}
			if !maps.Equal(before, filesIn(t, dest)) {
				t.Error("the folder changed")
			}
		})
	}
}

func TestACrashedExportIsFinishedByTheNext(t *testing.T) {
	_, site, dest := orchard(t)
	export(t, site, Request{Dest: dest})
	whole := filesIn(t, dest)
	must(t, os.Rename(filepath.Join(dest, manifest.Name), filepath.Join(dest, pendingManifest)))
	must(t, os.Remove(filepath.Join(dest, "index.html")))
	put(t, dest, stagedFiles+"/index.html", "half")
	if export(t, site, Request{Dest: dest}); !maps.Equal(whole, filesIn(t, dest)) {
		t.Error("the folder is not as a clean export leaves it")
	}
}

func TestRefusals(t *testing.T) {
	library, site, _ := orchard(t)
	dir := t.TempDir()
	put(t, dir, "taken/letter.txt", "mine")
	export(t, library.Save("https://other.test/", item{}), Request{Dest: filepath.Join(dir, "other")})
	before := filesIn(t, dir)
	for _, c := range []struct {
		Request
		want reason.Code
	}{
		{Request{}, reason.ExportNoDestination},
		{Request{Dest: dir, Format: "scroll"}, reason.ExportNoFormat},
		{Request{Dest: filepath.Join(dir, "taken")}, reason.ExportFolderTaken},
		{Request{Dest: filepath.Join(dir, "taken", "letter.txt", "copy")}, reason.ExportNotAFolder},
		{Request{Dest: filepath.Join(dir, "other")}, reason.ExportOfAnotherSite},
	} {
		if _, err := Write(t.Context(), site, c.Request); !c.want.Is(err) {
			t.Errorf("%s: got %v, want %s", c.Dest, err, c.want)
		}
	}
	layout, err := site.Layout(t.Context(), "")
	must(t, err)
	layout.Entries[0].Size = 1 << 60
	if _, err := writeFolder(t.Context(), layout, Request{Dest: filepath.Join(dir, "new", "huge")}); !reason.ExportNoRoom.Is(err) {
		t.Errorf("got %v", err)
	}
	if !maps.Equal(before, filesIn(t, dir)) {
		t.Error("a refusal left something behind")
	}
	if err := writeFailure(dir, &fs.PathError{Err: syscall.EROFS}); !reason.ExportReadOnly.Is(err) {
		t.Errorf("got %v", err)
	}
}

func TestTwoExportsDoNotShareAFolder(t *testing.T) {
	_, site, dest := orchard(t)
	var second error
	export(t, site, Request{Dest: dest, Progress: func(done, _ int) {
		if done == 1 {
			_, second = Write(t.Context(), site, Request{Dest: dest})
		}
	}})
	if !reason.ExportInProgress.Is(second) {
		t.Errorf("got %v", second)
	}
}

func TestSuggestName(t *testing.T) {
	for _, c := range [][3]string{{"A/B: c?", "zip", "A_B_ c_.zip"}, {" ", "folder", "site"}, {"CON", "warc", "_CON.warc.gz"}} {
		if got := SuggestName(c[0], c[1]); got != c[2] {
			t.Errorf("got %q, want %q", got, c[2])
		}
	}
}

func BenchmarkFolderOf50000Pages(b *testing.B) {
	library := bindtest.NewLibrary(b)
	var site *bind.Site
	for batch := range 50 {
		items := make([]item, 1000)
		for i := range items {
			n := batch*len(items) + i
			page := fmt.Sprintf(`<title>Page %d</title><link rel=stylesheet href=/site.css><h1>Entry %[1]d</h1>`, n)
			for k := range 30 {
				other := (n*31 + k*977) % 50000
				page += fmt.Sprintf(`<p>Notes on subject%d and topic%d, with <a href=/%d/%d>a link</a> to read next.`, other%9000, other%700, other/100, other)
			}
			items[i] = item{URL: fmt.Sprintf("/%d/%d", n/100, n), Content: page, Resources: []item{{URL: "/site.css", Type: "text/css"}}}
		}
		site = library.Save(start, items...)
	}
	var peak uint64
	for b.Loop() {
		export(b, site, Request{Dest: b.TempDir(), Progress: func(done, total int) {
			if done%500 == 0 || done == total {
				var memory runtime.MemStats
				runtime.ReadMemStats(&memory)
				peak = max(peak, memory.Sys-memory.HeapReleased)
			}
		}})
	}
	b.ReportMetric(float64(peak>>20), "peak-MiB")
}
