package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"sitekeep/backend"
)

func childrenOf(parent int) (children []int) {
	stats, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range stats {
		stat, _ := os.ReadFile(path)
		if fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:])); len(fields) > 1 && fields[1] == strconv.Itoa(parent) {
			child, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
			children = append(children, child)
		}
	}
	return children
}

func TestABrowserKilledMidCrawlCostsNoPage(t *testing.T) {
	p, site := newProgram(t), newTreeSite(t, 14, `<script>document.body.append(["made", "here", location.pathname].join(" "))</script>`)
	started, killed := make(chan int, 1), 0
	site.beforeEachPage(func(r *http.Request) {
		if r.URL.Path == "/5.html" {
			for _, browser := range childrenOf(<-started) {
				if syscall.Kill(browser, syscall.SIGKILL) == nil {
					site.mu.Lock()
					killed++
					site.mu.Unlock()
				}
			}
		}
	})
	process, wait := p.start("mirror", site.URL, "--pace", "fast", "--render", "always")
	started <- process.Pid
	got := wait()
	site.beforeEachPage(nil)
	var report backend.Report
	if p.ask(&report, "report", site.URL); got.code != 0 || killed == 0 || report.Site.Pages != 14 {
		t.Fatalf("%d killed, %d pages: %+v", killed, report.Site.Pages, got)
	}
	for _, page := range report.Pages {
		if *page.Rendering != "browser" && len(page.Warnings) == 0 {
			t.Errorf("%s went without the browser in silence", page.URL)
		}
	}
	if last := report.Pages[13]; *last.Rendering != "browser" {
		t.Errorf("the browser was not restarted: %+v", last)
	}
}

func startXvfb(t *testing.T) (display string) {
	server := exec.CommandContext(t.Context(), "Xvfb", "-displayfd", "1", "-nolisten", "tcp")
	server.Cancel = func() error { return server.Process.Signal(syscall.SIGTERM) }
	out, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	number, _ := bufio.NewReader(out).ReadString('\n')
	return ":" + strings.TrimSpace(number)
}

func TestSigningInThroughAVisibleWindow(t *testing.T) {
	signedIn := make(chan struct{})
	tell := sync.OnceFunc(func() { close(signedIn) })
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		cookie, _ := r.Cookie("member")
		switch {
		case r.URL.Path == "/session" && r.PostFormValue("password") == "opensesame":
			http.SetCookie(w, &http.Cookie{Name: "member", Value: "ticket-4711", HttpOnly: true})
			http.Redirect(w, r, "/", http.StatusSeeOther)
		case r.URL.Path == "/robots.txt":
			http.NotFound(w, r)
		case cookie == nil:
			_, _ = io.WriteString(w, `<!doctype html><form method=post action=/session><input type=password name=password></form>
				<script>const [form] = document.forms; form.password.value = "open" + "sesame"; form.submit()</script>`)
		case r.URL.Path == "/badge.svg":
			w.Header().Set("Content-Type", "image/svg+xml")
			_, _ = io.WriteString(w, `<svg xmlns="http://www.w3.org/2000/svg"/>`)
			tell()
		default:
			_, _ = fmt.Fprint(w, "<!doctype html><title>Club</title><p>The members' minutes<img src=/badge.svg>")
		}
	}))
	defer site.Close()

	p, out := newProgram(t), t.TempDir()
	p.env = []string{"DISPLAY=" + startXvfb(t)}
	cmd, wait := p.command("mirror", site.URL, "--sign-in", "--export", out)
	keyboard, _ := cmd.StdinPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		<-signedIn
		_, _ = io.WriteString(keyboard, "\n")
	}()
	got := wait()
	var report backend.Report
	p.ask(&report, "report", site.URL)
	if page, _ := os.ReadFile(filepath.Join(out, "index.html")); got.code != 0 || !strings.Contains(string(page), "minutes") || len(report.Missing) != 0 {
		t.Fatalf("%+v\n%s\n%v", got, page, report.Missing)
	}
	holders, _ := exec.CommandContext(t.Context(), "grep", "-rl", "-e", "ticket-4711", "-e", "opensesame", p.library, out).Output()
	if want := filepath.Join(p.library, "sessions", report.Site.ID+".json") + "\n"; string(holders) != want {
		t.Errorf("secrets are in %s", holders)
	}
}

func TestABrowserWithNoSandboxSaysWhatToInstall(t *testing.T) {
	p, site, browser := newProgram(t), newTreeSite(t, 1, "<script>1</script>"), filepath.Join(t.TempDir(), "chromium")
	if err := os.WriteFile(browser, []byte("#!/bin/sh\necho 'FATAL: No usable sandbox!' >&2\nexit 1\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	if got := p.run("mirror", site.URL, "--chrome", browser); got.code != 0 || !strings.Contains(got.log, "chromium-sandbox") {
		t.Errorf("%+v", got)
	}
}
