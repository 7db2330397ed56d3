package main

import (
	"bufio"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"sitekeep/backend"
)

func TestSaveSearchExportAndRemove(t *testing.T) {
	p, site, out := newProgram(t), newTreeSite(t, 5, `<script>document.body.append(["made", "by", "script"].join(" "))</script>`), t.TempDir()
	if got := p.run("mirror", " "+strings.TrimPrefix(site.URL, "http://")+" ", "--pace", "fast", "--export", out); got.code != 0 || !strings.Contains(got.out, "5 pages") {
		t.Fatalf("%+v", got)
	}
	if page, _ := os.ReadFile(filepath.Join(out, "index.html")); !strings.Contains(string(page), "made by script") || strings.Contains(string(page), "<script") {
		t.Errorf("the first page is %s", page)
	}
	if got := p.run("export", site.URL, filepath.Join(t.TempDir(), "site.ZIP")); got.code != 0 || !strings.Contains(got.log, "--format zip") {
		t.Errorf("a folder named like a zip: %+v", got)
	}
	var found backend.SearchResults
	if p.ask(&found, "search", "--site", "127.0.0.1", spelt(4), "branch"); found.Total == 0 || found.Hits[0].URL != site.URL+"/4.html" {
		t.Errorf("found %+v", found)
	}
	var changes backend.Changes
	if p.ask(&changes, "update", site.URL); changes.Unchanged != 5 || changes.Added == nil {
		t.Errorf("the update found %+v", changes)
	}
	var library backend.Sites
	if p.ask(&library, "list"); len(library.Sites) != 1 || library.Sites[0].State != "done" || library.Sites[0].Title != "Leaf twiga" {
		t.Fatalf("the library is %+v", library)
	}
	p.ask(&backend.Site{}, "remove", library.Sites[0].ID)
	if got := p.run("list", "--json"); got.out != "{\"sites\":[]}\n" {
		t.Errorf("%+v", got)
	}
}

func TestBadInputIsNamedAndOverwritesNothing(t *testing.T) {
	p, site, taken := newProgram(t), newTreeSite(t, 1, ""), t.TempDir()
	precious := filepath.Join(taken, "index.html")
	if err := os.WriteFile(precious, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	silent := httptest.NewServer(nil)
	silent.Close()
	untrusted := httptest.NewUnstartedServer(nil)
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer untrusted.Close()
	p.ask(&backend.Site{}, "mirror", site.URL)

	for _, c := range []struct {
		code int
		says string
		args []string
	}{
		{2, "URL is missing", []string{"mirror"}},
		{2, "unknown command", []string{"mirrror"}},
		{2, "gentle, normal, fast", []string{"mirror", site.URL, "--pace", "hasty"}},
		{2, "0 or more", []string{"mirror", site.URL, "-p", "-3"}},
		{2, "500ms", []string{"mirror", site.URL, "--crawl-delay", "NaN"}},
		{2, "2GB", []string{"mirror", site.URL, "--max-size", "big"}},
		{1, "ftp", []string{"mirror", "ftp://127.0.0.1/"}},
		{1, "address", []string{"mirror", "two words"}},
		{1, "refused", []string{"mirror", silent.URL}},
		{1, "certificate", []string{"mirror", untrusted.URL}},
		{1, "cookies", []string{"mirror", site.URL, "--cookies", precious}},
		{1, taken, []string{"mirror", site.URL, "--export", taken}},
		{1, taken, []string{"export", site.URL, taken}},
		{1, precious, []string{"export", site.URL, filepath.Join(precious, "below")}},
		{1, "can't write", []string{"list", "--library", filepath.Join(precious, "below")}},
		{1, "no site called elsewhere", []string{"report", "elsewhere"}},
		{1, "no site called", []string{"remove", ".."}},
	} {
		if got := p.run(c.args...); got.code != c.code || !strings.Contains(got.log, c.says) {
			t.Errorf("%v: %+v", c.args, got)
		}
	}
	if entries, _ := os.ReadDir(taken); len(entries) != 1 {
		t.Errorf("the folder now holds %v", entries)
	}
	if content, _ := os.ReadFile(precious); string(content) != "mine" {
		t.Errorf("the file now holds %q", content)
	}
}

func TestWithNoBrowserPagesAreSavedAndMarked(t *testing.T) {
	p, site := newProgram(t), newTreeSite(t, 2, "<script>1</script>")
	got := p.run("mirror", site.URL, "--chrome", filepath.Join(t.TempDir(), "none"))
	var report backend.Report
	p.ask(&report, "report", site.URL)
	if got.code != 0 || !strings.Contains(got.log, "Chrom") || report.Site.Pages != 2 || *report.Pages[1].Rendering != "browser_failed" || report.Pages[1].Reason == nil {
		t.Errorf("%+v\n%+v", got, report)
	}
}

func TestPausingAtASizeExitsWithThree(t *testing.T) {
	p, site := newProgram(t), newTreeSite(t, 200, "")
	if got := p.run("mirror", site.URL, "--pace", "fast", "--max-size", "1kB"); got.code != 3 || !strings.Contains(got.log, "partial") {
		t.Errorf("%+v", got)
	}
	if got := p.run("mirror", site.URL); got.code != 0 || !strings.Contains(got.out, "200 pages") {
		t.Errorf("%+v", got)
	}
}

func TestAnUpdateThatNeedsANewPasswordSaysHowToCarryOn(t *testing.T) {
	var edition atomic.Value // the password too
	edition.Store("spring")
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != edition.Load() {
			w.Header().Set("WWW-Authenticate", "Basic")
			w.WriteHeader(http.StatusUnauthorized)
		} else if r.URL.Path == "/" {
			_, _ = io.WriteString(w, "<!doctype html><title>"+edition.Load().(string)+"</title><p>Tides")
		}
	}))
	defer site.Close()
	p, signed := newProgram(t), strings.Replace(site.URL, "//", "//ann:autumn@", 1)
	p.ask(&backend.Site{}, "mirror", strings.Replace(signed, "autumn", "spring", 1))
	if got := p.run("update", site.URL); got.code != 0 {
		t.Errorf("with the password that was kept: %+v", got)
	}
	edition.Store("autumn")
	if got := p.run("update", site.URL); got.code != 3 || !strings.Contains(got.log, "name:password@") {
		t.Errorf("%+v", got)
	}
	var updated backend.Site
	if p.ask(&updated, "mirror", signed); updated.State != "done" || p.run("search", "autumn").out == p.run("search", "zzz").out {
		t.Errorf("the update was not finished: %+v", updated)
	}
}

func TestASitesTextCannotSteerTheTerminal(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "<!doctype html><title>Plain\x1b[2J\u009b title</title><p>Plain\x1b]0;x\a words")
	}))
	defer site.Close()
	p := newProgram(t)
	p.run("mirror", site.URL)
	for _, args := range [][]string{{"list"}, {"search", "plain"}, {"report", site.URL}} {
		if got := p.run(args...); !strings.Contains(got.out, "Plain") || strings.ContainsAny(got.out, "\x1b\u009b\a") {
			t.Errorf("%v: %q", args, got.out)
		}
	}
}

func TestServePrintsItsAddressFirst(t *testing.T) {
	cmd, wait := newProgram(t).command("serve", "--no-open")
	cmd.Stdout = nil
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	line, _ := bufio.NewReader(out).ReadString('\n')
	origin, _, _ := strings.Cut(line, "/#secret=")
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, origin+"/api/sites", nil)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	_ = response.Body.Close()
	_ = cmd.Process.Signal(os.Interrupt)
	if got := wait(); response.StatusCode != http.StatusUnauthorized || got.code != 0 {
		t.Errorf("%d, %+v", response.StatusCode, got)
	}
}
