package export

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/bind/bindtest"
	"sitekeep/backend/internal/export/manifest"
	"sitekeep/crawler/reason"
)

func storedFile(t *testing.T, library *bindtest.Library, site *bind.Site, address string) string {
	t.Helper()
	layout, err := site.Layout(t.Context(), "")
	must(t, err)
	hash := layout.Find(start + address).Hash
	names, _ := filepath.Glob(filepath.Join(library.Dir, "files", hash[:2], hash+"*"))
	return names[0]
}

func TestAnExportOutlastsAnUpdateThatSweepsItsFiles(t *testing.T) {
	eachFormat(t, func(t *testing.T, request Request, _ string) {
		library, site := nursery(t)
		swept := false
		request.Progress = func(int, int) {
			if !swept {
				swept = true
				must(t, library.Blobs.Sweep(library.Blobs.List))
				library.Save(start, item{URL: "/new", Content: "<p>New"})
			}
		}
		if result := export(t, site, request); result.Pages != 4 {
			t.Errorf("got %+v", result)
		}
	})
}

func TestWhatTheLibraryHasLostIsLeftOutAndNamed(t *testing.T) {
	eachFormat(t, func(t *testing.T, request Request, _ string) {
		library, site := nursery(t)
		must(t, os.Remove(storedFile(t, library, site, "")))
		must(t, os.WriteFile(storedFile(t, library, site, "pear.png"), []byte("torn"), 0o666))
		result := export(t, site, request)
		for _, note := range result.Notes {
			if note.Code == reason.ExportLostLeftOut && note.Args["addresses"] == start+", "+start+"pear.png" && result.Pages == 3 {
				return
			}
		}
		t.Errorf("got %+v", result)
	})
}

func TestAFolderKeepsItsCopyOfAPageThatTheLibraryHasLost(t *testing.T) {
	library, site := nursery(t)
	dest, _, _ := exported(t, site, Request{})
	must(t, os.Remove(storedFile(t, library, site, "shop/plum")))
	export(t, site, Request{Dest: dest})
	files := filesIn(t, dest)
	wantAll(t, files["shop/plum.html"], "<h1>Plum")
	wantAll(t, files[manifest.Name], `"path":"shop/plum.html"`)
}

func TestControlCodesReachNoExport(t *testing.T) {
	const codes = "\x1b[2J\x07\u009b\x7f"
	site := bindtest.NewLibrary(t).Save(start, item{URL: "/", Content: "<title>Red" + codes + "</title>" +
		`<meta name="sitekeep:ld+json" content='{"@type":"Product","name":"a\u009b\u001b","b\u001b":"c"}'><p>Text` + codes + "<pre>code" + codes + "</pre>"})
	for _, format := range []string{"folder", "markdown", "csv", "jsonl", "html"} {
		path, content, _ := exported(t, site, Request{Format: format})
		if content == "" {
			for _, file := range filesIn(t, path) {
				content += file
			}
		}
		wantAll(t, content, "Red[2J", "code[2J")
		if strings.ContainsAny(content, "\x1b\x07\u009b\x7f") || format == "jsonl" && strings.Contains(content, `\u001b`) {
			t.Errorf("%s holds a control code", format)
		}
	}
}
