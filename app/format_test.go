package main

import (
	"archive/zip"
	"flag"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

var newFormat = flag.String("write-library", "", "first store the sample site in this new zip `file` under testdata")

func TestALibraryOfEveryFormatOpensWhole(t *testing.T) {
	if *newFormat != "" {
		writeSampleLibrary(t, filepath.Join("testdata", *newFormat))
	}
	samples, _ := filepath.Glob("testdata/format*.zip")
	if len(samples) == 0 {
		t.Fatal("no sample library")
	}
	for _, sample := range samples {
		t.Run(sample, func(t *testing.T) {
			p := newProgram(t)
			archive, err := zip.OpenReader(sample)
			must(t, err)
			defer archive.Close()
			must(t, os.CopyFS(p.library, archive))
			checkSampleLibrary(t, p)
		})
	}
}

func checkSampleLibrary(t *testing.T, p *program) {
	var verified struct {
		OK    bool
		Files int
	}
	// Four pages, one in two versions, each as sent and as stripped; a sheet and a picture.
	if p.ask(&verified, "verify"); !verified.OK || verified.Files != 12 {
		t.Errorf("verify: %+v", verified)
	}
	var report struct {
		Site  struct{ Title, State string }
		Pages []struct{ Outcome string }
	}
	p.ask(&report, "report", "127.0.0.1")
	outcomes := map[string]int{}
	for _, page := range report.Pages {
		outcomes[page.Outcome]++
	}
	if report.Site.Title != "Tides" || report.Site.State != "done" || outcomes["saved"] != 3 || outcomes["gone"] != 1 || outcomes["failed"] != 1 {
		t.Errorf("report: %+v", report)
	}
	for query, want := range map[string]int{"evening": 1, "morning": 0, "潮汐": 1, "sandbank": 1} {
		var found struct{ Total int }
		if p.ask(&found, "search", query); found.Total != want {
			t.Errorf("%q is on %d pages, not %d", query, found.Total, want)
		}
	}
	folder := filepath.Join(t.TempDir(), "copy")
	p.ask(new(struct{}), "export", "127.0.0.1", folder)
	for name, want := range map[string]string{"times.html": "evening", "zh.html": "潮汐", "bank.html": "sandbank", "look.css": "wave.svg", "wave.svg": "<circle"} {
		if content, err := os.ReadFile(filepath.Join(folder, name)); !strings.Contains(string(content), want) {
			t.Errorf("%s lacks %q: %v", name, want, err)
		}
	}
	var found struct{ Total int }
	p.ask(new(struct{}), "undo", "127.0.0.1")
	if p.ask(&found, "search", "morning"); found.Total != 1 {
		t.Error("its update can't be undone")
	}
}

// writeSampleLibrary saves a site, and updates it after one page has changed and one has gone.
func writeSampleLibrary(t *testing.T, path string) {
	var later atomic.Bool
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		routes := map[string]string{
			"/":         `<title>Tides</title><link rel=stylesheet href=look.css><a href=times>Times</a><a href=zh>中文</a><a href=bank>Bank</a><a href=lost>Lost</a>`,
			"/times":    "<title>Times</title><p>High water is in the morning",
			"/zh":       "<html lang=zh><title>月亮</title><p>潮汐随月亮变化",
			"/bank":     "<title>Bank</title><p>Keep clear of the sandbank",
			"/look.css": "body { background: url(wave.svg) }",
			"/wave.svg": `<svg xmlns="http://www.w3.org/2000/svg"><circle r="4"/></svg>`,
		}
		if later.Load() {
			routes["/times"] = "<title>Times</title><p>High water is in the evening"
			delete(routes, "/bank")
		}
		w.Header().Set("Content-Type", map[string]string{"": "text/html", ".css": "text/css", ".svg": "image/svg+xml"}[filepath.Ext(r.URL.Path)])
		if routes[r.URL.Path] == "" {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = io.WriteString(w, routes[r.URL.Path])
	}))
	defer site.Close()
	p := newProgram(t)
	p.ask(new(struct{}), "mirror", site.URL)
	later.Store(true)
	p.ask(new(struct{}), "update", site.URL)
	for _, passing := range []string{"reserve", "lock", "sitekeep.log", "scratch"} {
		must(t, os.RemoveAll(filepath.Join(p.library, passing)))
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	must(t, err)
	archive := zip.NewWriter(file)
	must(t, archive.AddFS(os.DirFS(p.library)))
	must(t, archive.Close())
	must(t, file.Close())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
