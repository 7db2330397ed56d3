package export

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/evanw/esbuild/pkg/api"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

func TestOnePageIsItselfWithNoScript(t *testing.T) {
	_, site := nursery(t)
	_, page, _ := exported(t, site, Request{Format: "html", Section: "/shop/梨"})
	wantAll(t, page, `src="`+dataAddress("image/png", []byte(picture(t, 60))), `href="data:text/css;charset=utf-8;base64,`,
		`href="#care"`, `href="https://site.test/guide/#missing"`, "script-src 'none'")
	wantNone(t, page, "<script", "site.test/site.css")

	library, _, _ := orchard(t)
	library.Save(start, item{URL: "/list", Content: `<a href="https://site.test/prices.pdf">Prices</a>`})
	_, page, _ = exported(t, library.Save(start), Request{Format: "html", Section: "/list"})
	wantAll(t, page, `href="`+dataAddress(binaryType, []byte("%PDF-"))+`" download="prices.pdf"`)
}

func TestASiteInOneFileHasItsTextWhereNoScriptRuns(t *testing.T) {
	_, site := nursery(t)
	_, file, _ := exported(t, site, Request{Format: "html"})
	wantAll(t, file, `<article id="page-3"`, "秋天成熟", `href="#page-3">our pears`, `href="#page-3-care"`, `id="page-3-care"`, "&lt;script")
	wantNone(t, file, "secret", "<b></option>")
}

func TestTooManyPagesAreRefusedForHTML(t *testing.T) {
	library, _, dest := orchard(t)
	pages := make([]item, mostHTMLPages)
	for i := range pages {
		pages[i] = item{URL: "/" + strconv.Itoa(i), Content: "<p>Row"}
	}
	if _, err := Write(t.Context(), library.Save(start, pages...), Request{Format: "html", Dest: dest}); !reason.ExportTooBigForHTML.Is(err) {
		t.Error(err)
	}
}

// A launcher gives a browser's command, with every request for another computer sent to proxy.
type launcher func(t *testing.T, profile, proxy string) []string

func chromium(t *testing.T, profile, proxy string) []string {
	program, err := crawler.FindBrowser("")
	must(t, err)
	return []string{
		program, "--headless", "--no-sandbox", "--no-first-run", "--disable-gpu", "--disable-background-networking",
		"--remote-debugging-port=0", "--proxy-server=" + proxy, "--user-data-dir=" + profile,
	}
}

func firefox(t *testing.T, profile, proxy string) []string {
	host, port, _ := net.SplitHostPort(proxy)
	settings := ""
	for name, value := range map[string]string{
		"proxy.type": "1", "proxy.failover_direct": "false", "proxy.allow_bypass": "false", "dns.disabled": "true", "trr.mode": "5",
		"proxy.http": `"` + host + `"`, "proxy.http_port": port, "proxy.ssl": `"` + host + `"`, "proxy.ssl_port": port,
		"connectivity-service.enabled": "false", "manage-offline-status": "false",
	} {
		settings += `user_pref("network.` + name + `", ` + value + ");\n"
	}
	put(t, profile, "user.js", settings)
	program, err := exec.LookPath("firefox-esr")
	if err != nil {
		program = "firefox"
	}
	return []string{program, "--headless", "--no-remote", "--profile", profile}
}

func TestASiteInOneFileWorksFromDisk(t *testing.T) {
	_, site := nursery(t)
	for name, launch := range map[string]launcher{"Chromium": chromium, "Firefox": firefox} {
		t.Run(name, func(t *testing.T) {
			path, _, _ := exported(t, site, Request{Format: "html"})
			const want = `Nursery | rgb(1, 2, 3) | url("data:image/png | 60 | #/shop/%E6%A2%A8.html#care | Guide`
			if got := probe(t, launch, path); got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		})
	}
}

// probe adds script/probe/probe.ts to a file, opens it, and returns its report.
func probe(t *testing.T, launch launcher, path string) string {
	reports := make(chan string, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if text, _ := url.PathUnescape(r.URL.RawQuery); r.URL.Path == "/report" && len(reports) == 0 {
			reports <- text
		} else if strings.Contains(r.Host, ".test") {
			t.Errorf("the file reached the network: %s", r.Host)
		}
		w.WriteHeader(http.StatusNoContent)
	}))
	defer server.Close()
	built := api.Build(api.BuildOptions{
		EntryPoints: []string{"script/probe/probe.ts"}, Bundle: true, Define: map[string]string{"report": strconv.Quote(server.URL + "/report")},
	})
	file, err := os.ReadFile(path)
	if err != nil || len(built.Errors) > 0 {
		t.Fatal(err, built.Errors)
	}
	script := built.OutputFiles[0].Contents
	sum := sha256.Sum256(script)
	allowed := strings.Replace(string(file), "script-src ", "script-src 'sha256-"+base64.StdEncoding.EncodeToString(sum[:])+"' ", 1)
	must(t, os.WriteFile(path, []byte(allowed+"<script>"+string(script)+"</script>"), 0o666))

	// A browser's helpers may still be writing as it ends, which t.TempDir would count as a failure.
	profile, err := os.MkdirTemp("", "sitekeep-profile-")
	must(t, err)
	defer os.RemoveAll(profile)
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	arguments := append(launch(t, profile, server.Listener.Addr().String()), address.String())
	ctx, stop := context.WithTimeout(t.Context(), 3*time.Minute)
	defer stop()
	command := exec.CommandContext(ctx, arguments[0], arguments[1:]...)
	command.Cancel, command.WaitDelay = func() error { return command.Process.Signal(os.Interrupt) }, 3*time.Second
	must(t, command.Start())
	defer func() { stop(); _ = command.Wait() }()
	select {
	case report := <-reports:
		return report
	case <-ctx.Done():
		return "no report"
	}
}
