package portable

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/evanw/esbuild/pkg/api"
)

// A screen is what the page showed for one query.
type screen struct {
	Links, Marks, Titles []string
	Status               string
}

// A report is what script/probe/probe.ts saw.
type report struct {
	Error, Heading string
	Screens        []screen
	Terms          []string
}

// A browser gives the command that opens an address, with every request for another computer sent to proxy.
type browser func(t *testing.T, profile, proxy, address string) []string

func chromium(t *testing.T, profile, proxy, address string) []string {
	program := find(t, "chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
	return []string{
		program, "--headless", "--no-sandbox", "--no-first-run", "--disable-gpu", "--disable-background-networking",
		"--remote-debugging-port=0", "--proxy-server=" + proxy, "--user-data-dir=" + profile, address,
	}
}

func firefox(t *testing.T, profile, proxy, address string) []string {
	host, port, _ := strings.Cut(proxy, ":")
	settings := `user_pref("network.proxy.type", 1); user_pref("network.proxy.failover_direct", false);
		user_pref("network.proxy.allow_bypass", false); user_pref("network.dns.disabled", true); user_pref("network.trr.mode", 5);
		user_pref("network.connectivity-service.enabled", false); user_pref("network.manage-offline-status", false);`
	for _, scheme := range []string{"http", "ssl"} {
		settings += `user_pref("network.proxy.` + scheme + `", "` + host + `"); user_pref("network.proxy.` + scheme + `_port", ` + port + ");\n"
	}
	save(t, profile, "user.js", []byte(settings))
	return []string{find(t, "firefox-esr", "firefox"), "--headless", "--no-remote", "--profile", profile, address}
}

func find(t *testing.T, names ...string) string {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Fatalf("this test needs one of %q on PATH", names)
	return ""
}

// probe opens the search page in dir from disk with a query, asks for more, and then types the other queries.
func probe(t *testing.T, launch browser, dir, query string, typed, texts []string) report {
	t.Helper()
	reports := make(chan string, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if text, _ := url.PathUnescape(r.URL.RawQuery); r.URL.Path == "/report" && len(reports) == 0 {
			reports <- text
		}
		w.WriteHeader(http.StatusNoContent)
	}))
	defer server.Close()
	addProbe(t, dir, map[string]any{"report": server.URL + "/report", "typed": typed, "texts": texts})

	// A browser's helpers may still be writing as it ends, which t.TempDir would count as a failure.
	profile, err := os.MkdirTemp("", "sitekeep-profile-")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(profile) }()
	page := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(dir), "/") + "/" + PageName, RawQuery: "q=" + url.QueryEscape(query)}
	arguments := launch(t, profile, server.Listener.Addr().String(), page.String())
	ctx, stop := context.WithTimeout(t.Context(), 3*time.Minute)
	defer stop()
	command := exec.CommandContext(ctx, arguments[0], arguments[1:]...)
	command.Cancel, command.WaitDelay = func() error { return command.Process.Signal(os.Interrupt) }, 3*time.Second
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { stop(); _ = command.Wait() }()

	var got report
	select {
	case text := <-reports:
		if err := json.Unmarshal([]byte(text), &got); err != nil || got.Error != "" {
			t.Fatal(err, got.Error)
		}
	case <-ctx.Done():
		t.Fatal("the page never reported")
	}
	return got
}

func addProbe(t *testing.T, dir string, plan map[string]any) {
	encoded, _ := json.Marshal(plan)
	built := api.Build(api.BuildOptions{EntryPoints: []string{"script/probe/probe.ts"}, Bundle: true, Define: map[string]string{"plan": string(encoded)}})
	page, err := os.ReadFile(filepath.Join(dir, PageName))
	if err != nil || len(built.Errors) > 0 {
		t.Fatal(err, built.Errors)
	}
	save(t, dir, "probe.js", built.OutputFiles[0].Contents)
	save(t, dir, PageName, append(page, `<script src="probe.js"></script>`...))
}

func save(t testing.TB, dir, name string, content []byte) {
	path := filepath.Join(dir, filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
}
