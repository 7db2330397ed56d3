package backend

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"sitekeep/backend/internal/api"
	"sitekeep/backend/internal/guard"
	"sitekeep/crawler"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	os.Exit(m.Run())
}

func newConfig(t *testing.T) Config {
	return Config{Library: t.TempDir(), Interface: fstest.MapFS{"index.html": {Data: []byte("the interface")}}}
}

func serve(t *testing.T, config Config) *Server {
	t.Helper()
	server, err := Serve(t.Context(), config, "")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Close() })
	return server
}

// slowSite has two pages. The second waits for release, after telling asked.
func slowSite(t *testing.T) (request SaveRequest, asked <-chan struct{}, release func()) {
	requests, released := make(chan struct{}, 100), make(chan struct{})
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/":
			_, _ = io.WriteString(w, `<!doctype html><title>Tides &lt;b&gt;</title><a href="/neap?PHPSESSID=0123456789abcdef0123456789abcdef">Neap</a><a href=/lost>x</a>`)
		case "/neap":
			requests <- struct{}{}
			select {
			case <-released:
				_, _ = io.WriteString(w, "<!doctype html><title>Neap</title><p>The smallest range")
			case <-r.Context().Done():
			}
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(site.Close)
	return SaveRequest{Address: site.URL, Options: crawler.Options{Pace: crawler.PaceFast}}, requests, sync.OnceFunc(func() { close(released) })
}

func saveInBackground(ctx context.Context, config Config, request SaveRequest) <-chan error {
	ended := make(chan error, 1)
	go func() {
		client := NewClient(config)
		site, err := client.Save(ctx, request, func(Site) {})
		if err == nil && (site.State != "done" || site.Pages != 2) {
			err = fmt.Errorf("it is %s with %d pages", site.State, site.Pages)
		}
		ended <- errors.Join(err, client.Close())
	}()
	return ended
}

func get(t *testing.T, address string, header ...string) (int, string) {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	for i := 0; i < len(header); i += 2 {
		if request.Header.Set(header[i], header[i+1]); header[i] == "Host" {
			request.Host = header[i+1]
		}
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(body)
}

func TestTheAPIRefusesStrangers(t *testing.T) {
	o := serve(t, newConfig(t)).keeper.owner
	origin, secret, port := o.contact.Origin, o.contact.Secret, o.contact.Origin[strings.LastIndex(o.contact.Origin, ":"):]
	for name, c := range map[string]struct {
		path   string
		header []string
		want   int
	}{
		"the secret":             {"/api/sites", []string{guard.SecretHeader, secret, "Origin", origin}, 200},
		"localhost":              {"/api/sites", []string{guard.SecretHeader, secret, "Host", "localhost" + port}, 200},
		"the interface":          {"/", nil, 200},
		"no secret":              {"/api/sites", nil, 401},
		"no secret, events":      {"/api/events", nil, 401},
		"no secret, no route":    {"/api/nothing", nil, 401},
		"a wrong secret":         {"/api/sites", []string{guard.SecretHeader, secret[1:]}, 401},
		"the secret in a query":  {"/api/sites?secret=" + secret, nil, 401},
		"a foreign Host":         {"/api/sites", []string{guard.SecretHeader, secret, "Host", "rebound.example" + port}, 403},
		"a foreign Host, a file": {"/", []string{"Host", "rebound.example" + port}, 403},
		"a foreign Origin":       {"/api/sites", []string{guard.SecretHeader, secret, "Origin", "https://elsewhere.example"}, 403},
		"a sandbox's Origin":     {"/api/sites", []string{guard.SecretHeader, secret, "Origin", "null"}, 403},
		"the reader's Origin":    {"/api/sites", []string{guard.SecretHeader, secret, "Origin", o.routes.Downloads.Origin}, 403},
	} {
		if status, _ := get(t, origin+c.path, c.header...); status != c.want {
			t.Errorf("%s: got %d, want %d", name, status, c.want)
		}
	}
	if status, _ := get(t, o.routes.Downloads.Origin+"/api/sites", guard.SecretHeader, secret); status != http.StatusNotFound {
		t.Errorf("the reader's origin answers the API with %d", status)
	}
}

func TestACommandWorksThroughTheOpenApp(t *testing.T) {
	config := newConfig(t)
	server := serve(t, config)
	request, _, release := slowSite(t)
	release()
	if err := <-saveInBackground(t.Context(), config, request); err != nil {
		t.Fatal(err)
	}
	client := NewClient(config)
	defer client.Close()
	err := client.CatchUp(t.Context(), func(int, int) {})
	if results, _ := client.Search(t.Context(), "", "smallest", 5); err != nil || client.owner != nil || results.Total != 1 {
		t.Errorf("got %+v, %v", results, err)
	}

	_, err = Serve(t.Context(), config, "")
	if open, ok := errors.AsType[*AlreadyOpen](err); !ok || open.Address != server.Address() {
		t.Errorf("a second app gave %v", err)
	}
}

func TestACommandGivesWayToTheAppAndCarriesOn(t *testing.T) {
	config := newConfig(t)
	request, asked, release := slowSite(t)
	ended := saveInBackground(t.Context(), config, request)
	<-asked
	server := serve(t, config)
	<-asked
	if !server.Busy() {
		t.Error("the app did not take over the crawl")
	}
	release()
	if err := <-ended; err != nil {
		t.Error(err)
	}
}

func TestACommandCarriesOnWhenTheAppCloses(t *testing.T) {
	config := newConfig(t)
	server := serve(t, config)
	request, asked, release := slowSite(t)
	ended := saveInBackground(t.Context(), config, request)
	<-asked
	_ = server.Close()
	release()
	if err := <-ended; err != nil {
		t.Error(err)
	}
}

func TestCommandsRunSideBySide(t *testing.T) {
	config := newConfig(t)
	var endings []<-chan error
	for range 6 {
		request, _, release := slowSite(t)
		release()
		endings = append(endings, saveInBackground(t.Context(), config, request))
	}
	for _, ended := range endings {
		if err := <-ended; err != nil {
			t.Error(err)
		}
	}
}

func TestTheReportExplainsInThePersonsLanguageWithNoSessionID(t *testing.T) {
	config := newConfig(t)
	o := serve(t, config).keeper.owner
	request, _, release := slowSite(t)
	release()
	if err := <-saveInBackground(t.Context(), config, request); err != nil {
		t.Fatal(err)
	}
	client := NewClient(config)
	defer client.Close()
	report, err := client.Report(t.Context(), request.Address)
	if err != nil || !report.Complete || report.Site.Title != "Tides <b>" || report.Counts != (api.Counts{Saved: 2, Failed: 1}) {
		t.Fatalf("got %+v, %v", report, err)
	}
	if lost := report.Pages[2]; *lost.Status != 404 || *lost.FoundIn != request.Address+"/" || !strings.Contains(*lost.Reason, "404") {
		t.Errorf("got %+v", lost)
	}
	for _, route := range []string{"/report", "/account", "/gaps?kind=failed&code=page_not_found"} {
		_, body := get(t, o.contact.Origin+sitePath(report.Site.ID)+route, guard.SecretHeader, o.contact.Secret, "Accept-Language", "zh-CN")
		if strings.Contains(body, "0123456789abcdef") || !strings.Contains(body, "找不到") {
			t.Errorf("%s: %s", route, body)
		}
	}
}

func TestTheAccountTellsMissingFilesFromMissingPages(t *testing.T) {
	site := httptest.NewServer(http.FileServerFS(fstest.MapFS{
		"index.html": {Data: []byte("<!doctype html><a href=lost>a</a><a href=chart.pdf>b</a><a href=tables.zip>c</a>")},
	}))
	defer site.Close()
	client := NewClient(newConfig(t))
	defer client.Close()
	saved, err := client.Save(t.Context(), SaveRequest{Address: site.URL, Options: crawler.Options{Pace: crawler.PaceFast}}, func(Site) {})
	if err != nil {
		t.Fatal(err)
	}
	account, err := client.Account(t.Context(), saved.ID)
	if err != nil || len(account.Groups) != 1 || account.Groups[0].Count != 3 || account.Groups[0].Files != 2 {
		t.Errorf("got %+v, %v", account, err)
	}
}

func TestASwitchInSettingsRunsTheTextAPIFromThenOn(t *testing.T) {
	config := newConfig(t)
	server := serve(t, config)
	var state api.TextAPI
	call := func(method, path string, body any) {
		t.Helper()
		if err := newConnection(server.keeper.owner.contact).call(t.Context(), method, path, body, &state); err != nil {
			t.Fatal(err)
		}
	}
	if call(http.MethodGet, "/api/text-api", nil); state.Address != "" {
		t.Errorf("it runs unasked at %s", state.Address)
	}
	settings := server.keeper.owner.library.Settings()
	settings.TextAPI = true
	call(http.MethodPut, "/api/settings", settings)
	_ = server.Close()

	server = serve(t, config)
	call(http.MethodPost, "/api/text-api/keys", api.KeyRequest{Name: "notebook"})
	for key, want := range map[string]int{state.Secret: http.StatusNotFound, "made-up": http.StatusUnauthorized} {
		if status, body := get(t, state.Address+"/api/crawl/result?task_id=6ba7b810-9dad-41d1-80b4-00c04fd430c8", "X-API-Key", key); status != want {
			t.Errorf("key %q: %d %s", key, status, body)
		}
	}
}
