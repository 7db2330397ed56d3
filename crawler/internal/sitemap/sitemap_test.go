package sitemap

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/reason"
)

const home = "http://site.test"

// A web is files by address, all served by one local server under public-looking names.
// A file that begins with "-> " redirects, "!500" fails, "!hang" never answers, and "!cut " breaks off the first time.
type web struct {
	files  map[string]string
	server *httptest.Server

	mu    sync.Mutex
	asked []string
}

func (w *web) LookupNetIP(context.Context, string, string) ([]netip.Addr, error) {
	return []netip.Addr{netip.MustParseAddr("203.0.113.7")}, nil
}

func (w *web) DialContext(ctx context.Context, network, _ string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, network, w.server.Listener.Addr().String())
}

func (w *web) ServeHTTP(reply http.ResponseWriter, r *http.Request) {
	address := strings.TrimPrefix("http://"+r.Host+r.RequestURI, home)
	w.mu.Lock()
	first := !slices.Contains(w.asked, address)
	w.asked = append(w.asked, address)
	w.mu.Unlock()
	file, found := w.files[address]
	file, cut := strings.CutPrefix(file, "!cut ")
	switch to, moved := strings.CutPrefix(file, "-> "); {
	case !found:
		http.NotFound(reply, r)
	case moved:
		http.Redirect(reply, r, to, http.StatusMovedPermanently)
	case file == "!500":
		reply.WriteHeader(http.StatusInternalServerError)
	case file == "!hang":
		<-r.Context().Done()
	case cut && first:
		reply.Header().Set("Content-Length", "9999")
		_, _ = io.WriteString(reply, file[:len(file)-20])
	default:
		_, _ = io.WriteString(reply, file)
	}
}

type result struct {
	Report
	entries []Entry
	asked   []string
	err     error
}

func discover(t *testing.T, files map[string]string, adjust func(*Config)) result {
	t.Helper()
	w := &web{files: files}
	w.server = httptest.NewServer(w)
	defer w.server.Close()
	g := gate.New(gate.Config{Start: home, Pace: gate.Fast, Resolver: w, Dialer: w})
	defer g.Close()
	var r result
	config := Config{
		Gate: g, Scope: scope.New(scope.Config{Start: home + "/docs/", Exclude: []string{"/docs/search"}}),
		Budgets: Budgets{Documents: 50, Entries: 1000, Bytes: 1 << 20, Nesting: 3, Time: time.Minute},
		Emit:    func(batch []Entry) error { r.entries = append(r.entries, batch...); return nil },
	}
	if adjust != nil {
		adjust(&config)
	}
	r.Report, r.err = Discover(t.Context(), config)
	w.mu.Lock()
	defer w.mu.Unlock()
	r.asked = slices.Clone(w.asked)
	return r
}

func (r result) expectDocuments(t *testing.T, want ...string) {
	t.Helper()
	var got []string
	for _, d := range r.Documents {
		got = append(got, strings.TrimPrefix(d.URL, home)+" "+string(d.Outcome))
	}
	if !slices.Equal(got, want) {
		t.Errorf("documents:\n got %q\nwant %q", got, want)
	}
}

func TestAdmission(t *testing.T) {
	cases := []struct {
		loc     string
		outcome Outcome
		rule    string
	}{
		{home + "/docs/a", Accepted, scope.InScope},
		{"HTTP://WWW.site.test/docs/./a?utm_source=x#top", Duplicate, alreadyListed},
		{home + "/docs/../shop", OutOfScope, scope.OutOfScope},
		{home + "/docs/search?q=1", OutOfScope, "exclude:/docs/search"},
		{home + "/docs/drafts/1", RobotsDisallowed, "Disallow: /docs/drafts/"},
		{"http://site.test.evil.test/docs/a", HostNotAllowed, scope.OtherHost},
		{home + ":8080/docs/a", HostNotAllowed, scope.OtherHost},
		{"http://0x7f.1/docs/a", AddressRefused, "address_refused"},
		{"http://[::ffff:169.254.169.254]/", AddressRefused, "address_refused"},
		{"http://me:pw@site.test/docs/b", AddressRefused, "credentials_refused"},
		{"file:///etc/hosts", InvalidURL, "not_an_http_address"},
		{"/docs/relative", InvalidURL, "not_an_http_address"},
		{home + "/docs/a&#10;b", InvalidURL, "control_characters"},
		{home + "/docs/a\x01b", InvalidURL, "control_characters"},
		{home + "/docs/" + strings.Repeat("a", 9000), InvalidURL, "overlong_address"},
		{home + "/docs/c</loc><loc>" + home + "/docs/d", InvalidURL, "several_locs"},
		{"", InvalidURL, "no_loc"},
	}
	var locs []string
	for _, c := range cases {
		locs = append(locs, c.loc)
	}
	r := discover(t, map[string]string{"/robots.txt": "User-agent: *\nDisallow: /docs/drafts/", "/sitemap.xml": urlset(locs...)}, nil)
	if len(r.entries) != len(cases) {
		t.Fatalf("%d entries, %+v", len(r.entries), r.Report)
	}
	for i, c := range cases {
		if e := r.entries[i]; e.Outcome != c.outcome || e.Rule != c.rule || e.FoundIn != home+"/sitemap.xml" || e.DiscoveredAt.IsZero() {
			t.Errorf("%.60s: %s by %s, want %s by %s", c.loc, e.Outcome, e.Rule, c.outcome, c.rule)
		}
	}
	if r.entries[1].Raw != cases[1].loc || r.Counts[InvalidURL] != 7 || r.Rules["exclude:/docs/search"] != 1 || !r.Complete {
		t.Errorf("%+v, %+v", r.entries[1], r.Report)
	}
	if slices.ContainsFunc(r.asked, func(address string) bool { return strings.Contains(address, "/docs/") }) {
		t.Errorf("a page was fetched: %v", r.asked)
	}
}

func TestTheReportSaysWhatWasExamined(t *testing.T) {
	r := discover(t, map[string]string{
		"/robots.txt":               "Sitemap: /index.xml\nSitemap: http://cdn.test/named.txt",
		"/sitemap.xml":              "-> /index.xml",
		"http://cdn.test/named.txt": home + "/docs/named",
		"/index.xml": strings.Replace(index(home+"/old.xml", home+"/index.xml", "http://cdn.test/unnamed.xml", home+"/gone.xml", home+"/away.xml",
			home+"/page.xml", home+"/cut.xml"), "</loc>", "</loc><lastmod>2020-01-01</lastmod>", 1),
		"/old.xml":  "-> /new.xml",
		"/new.xml":  "<urlset><url><loc>" + home + "/docs/a</loc></url><url><lastmod> soon </lastmod><loc>" + home + "/docs/b</loc></url></urlset>",
		"/away.xml": "-> http://cdn.test/unnamed.xml",
		"/page.xml": "<html>\x1b[2J",
		"/cut.xml":  "!cut " + urlset(home+"/docs/c", home+"/docs/d"),
	}, nil)
	r.expectDocuments(t, "/index.xml read", "http://cdn.test/named.txt read", "/sitemap.xml read", "/old.xml read",
		"/gone.xml not_found", "/away.xml fetch_failed", "/page.xml unparsable", "/cut.xml read")
	if d := r.Documents[3]; d.FinalURL != home+"/new.xml" || d.LastmodRaw != "2020-01-01" || d.RetrievedAt.IsZero() || !strings.Contains(d.Detail, "namespace") {
		t.Errorf("%+v", d)
	}
	var pages []string
	for _, e := range r.entries {
		if !e.IsSitemap {
			pages = append(pages, fmt.Sprintf("%s %s %q", strings.TrimPrefix(e.URL, home+"/docs/"), e.Outcome, e.LastmodRaw))
		}
	}
	if want := []string{`named accepted ""`, `a accepted ""`, `b accepted "soon"`, `c accepted ""`, `d accepted ""`}; !slices.Equal(pages, want) {
		t.Errorf("pages: %q", pages)
	}
	if r.Complete || !reason.SitemapUnread.Is(r.Stopped) || slices.Contains(r.asked, "http://cdn.test/unnamed.xml") {
		t.Errorf("complete %v, stopped by %v, asked for %v", r.Complete, r.Stopped, r.asked)
	}
}

func TestAWrongGuessIsNoFailure(t *testing.T) {
	for _, files := range []map[string]string{{}, {"/sitemap.xml": "<!DOCTYPE html><p>Not here"}} {
		if r := discover(t, files, nil); !r.Complete || len(r.Documents) != 1 {
			t.Errorf("%+v", r.Report)
		}
	}
}

func TestNothingIsReadWithoutRobotsTxt(t *testing.T) {
	r := discover(t, map[string]string{"/robots.txt": "!500", "/sitemap.xml": urlset()}, nil)
	if r.Complete || !reason.RobotsUnreadable.Is(r.Stopped) || slices.Contains(r.asked, "/sitemap.xml") {
		t.Errorf("%+v after %v", r.Report, r.asked)
	}
}

func TestBudgets(t *testing.T) {
	files := map[string]string{
		"/sitemap.xml": index(home+"/a.xml", home+"/b.xml"),
		"/a.xml":       packed(urlset(home+"/docs/1", home+"/docs/2", home+"/docs/3"+strings.Repeat(" ", 100_000))),
		"/b.xml":       index(home + "/c.xml"),
		"/c.xml":       urlset(home + "/docs/4"),
	}
	for budget, c := range map[string]struct {
		limit func(*Budgets)
		want  []string
	}{
		"max-documents": {func(b *Budgets) { b.Documents = 2 }, []string{"/a.xml read", "/b.xml over_budget"}},
		"max-nesting":   {func(b *Budgets) { b.Nesting = 1 }, []string{"/a.xml read", "/b.xml read", "/c.xml over_budget"}},
		"max-entries":   {func(b *Budgets) { b.Entries = 1 }, []string{"/a.xml over_budget", "/b.xml over_budget"}},
		"max-bytes":     {func(b *Budgets) { b.Bytes = 50_000 }, []string{"/a.xml over_budget", "/b.xml over_budget"}},
	} {
		r := discover(t, files, func(config *Config) { c.limit(&config.Budgets) })
		r.expectDocuments(t, append([]string{"/sitemap.xml read"}, c.want...)...)
		if r.Complete || r.Stopped == nil || r.Stopped.Args["budget"] != budget {
			t.Errorf("%s: stopped by %v", budget, r.Stopped)
		}
	}
	if r := discover(t, files, func(c *Config) { c.Budgets.Entries, c.Budgets.Documents, c.Budgets.Nesting = 4, 4, 2 }); !r.Complete {
		t.Errorf("budgets that are just enough: %v", r.Stopped)
	}
	files["/a.xml"] = "!hang"
	if r := discover(t, files, func(c *Config) { c.Budgets.Time = 300 * time.Millisecond }); r.err != nil || r.Stopped == nil || r.Stopped.Args["budget"] != "max-time" {
		t.Errorf("out of time: %v, %v", r.Stopped, r.err)
	}
}

func TestACheckpointFollowsItsEntries(t *testing.T) {
	full, checkpoints := errors.New("disk full"), 0
	r := discover(t, map[string]string{"/sitemap.xml": index(home + "/a.xml"), "/a.xml": urlset(home + "/docs/1")}, func(c *Config) {
		c.Checkpoint = func(Report) error { checkpoints++; return nil }
		c.Emit = func(batch []Entry) error {
			if !batch[0].IsSitemap {
				return full
			}
			return nil
		}
	})
	if !errors.Is(r.err, full) || checkpoints != 1 || r.Complete {
		t.Errorf("%d checkpoints, %v", checkpoints, r.err)
	}
}
