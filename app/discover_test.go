package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"testing"

	"sitekeep/crawler"
)

// sitemapSite lists the given number of pages in each of its sitemaps, and closes the first to robots.
func sitemapSite(tb testing.TB, sitemaps, pages int) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		out := bufio.NewWriter(w)
		defer out.Flush()
		switch r.URL.Path {
		case "/robots.txt":
			fmt.Fprint(out, "User-agent: *\nDisallow: /shelf/0/item-0$\nCrawl-delay: 1.5\n")
		case "/sitemap.xml":
			fmt.Fprint(out, "<sitemapindex>")
			for i := range sitemaps {
				fmt.Fprintf(out, "<sitemap><loc>http://%s/shelf/%d</loc></sitemap>", r.Host, i)
			}
			fmt.Fprint(out, "</sitemapindex>")
		default:
			fmt.Fprint(out, `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`)
			for i := range pages {
				fmt.Fprintf(out, "<url><loc>http://%s%s/item-%d</loc><lastmod>2024-05-06</lastmod></url>\n", r.Host, r.URL.Path, i)
			}
			fmt.Fprint(out, "</urlset>")
		}
	}))
	tb.Cleanup(server.Close)
	return server.URL
}

func askWithoutLibrary(t *testing.T, result any, args ...string) {
	t.Helper()
	var out, log bytes.Buffer
	if code := run(t.Context(), append(args, "--json", "--library", t.TempDir()), &env{out: &out, log: &log}); code != 0 {
		t.Fatalf("exit %d: %s", code, &log)
	}
	if err := json.Unmarshal(out.Bytes(), result); err != nil {
		t.Fatalf("%v in %s", err, &out)
	}
}

func TestDiscoverPrintsOneJSONObject(t *testing.T) {
	for _, c := range []struct {
		sitemaps, entries, accepted int
		flags                       []string
		complete                    bool
	}{
		{0, 0, 0, nil, true},
		{2, 8, 7, nil, true},
		{2, 8, 5, []string{"--exclude", "/shelf/*/item-1"}, true},
		{2, 5, 3, []string{"--max-entries", "2"}, false},
	} {
		var got struct {
			crawler.Discovery
			Entries []crawler.SitemapEntry
		}
		askWithoutLibrary(t, &got, append([]string{"discover", sitemapSite(t, c.sitemaps, 3)}, c.flags...)...)
		if len(got.Entries) != c.entries || got.Counts["accepted"] != c.accepted || got.Complete != c.complete || (got.StoppedBecause == nil) != c.complete {
			t.Errorf("%v: %d entries, %+v", c.flags, len(got.Entries), got.Discovery)
		}
	}
}

func TestRobotsNamesItsRule(t *testing.T) {
	var verdict crawler.RobotsVerdict
	askWithoutLibrary(t, &verdict, "robots", strings.TrimPrefix(sitemapSite(t, 0, 0), "http://")+"/shelf/0/item-0")
	if verdict.Allowed || *verdict.Rule != "Disallow: /shelf/0/item-0$" || *verdict.CrawlDelaySeconds != 1.5 {
		t.Errorf("from the site: %+v", verdict)
	}
	file := filepath.Join(t.TempDir(), "robots.txt")
	if err := os.WriteFile(file, []byte("User-agent: *\nDisallow: /\nUser-agent: friend\nAllow: /*?$"), 0o600); err != nil {
		t.Fatal(err)
	}
	askWithoutLibrary(t, &verdict, "robots", "site.invalid/a?", "--file", file, "--agent", "Friend")
	if !verdict.Allowed || *verdict.Rule != "Allow: /*?$" || verdict.CrawlDelaySeconds != nil {
		t.Errorf("from a file: %+v", verdict)
	}
}

// memoryGauge notes, at each write, all the memory that Go holds from the system.
type memoryGauge struct{ peak, lines uint64 }

func (g *memoryGauge) Write(p []byte) (int, error) {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	g.peak = max(g.peak, samples[0].Value.Uint64()-samples[1].Value.Uint64())
	g.lines += uint64(bytes.Count(p, []byte(`"outcome":"accepted"`)))
	return len(p), nil
}

func BenchmarkDiscoverAMillionEntries(b *testing.B) {
	site := sitemapSite(b, 20, 50_000)
	debug.FreeOSMemory()
	var gauge memoryGauge
	for b.Loop() {
		gauge.lines = 0
		code := run(b.Context(), []string{"discover", site, "--json", "--library", b.TempDir()}, &env{out: &gauge, log: io.Discard})
		if code != 0 || gauge.lines < 990_000 { // a write may end in the middle of an entry
			b.Fatalf("exit %d after %d entries", code, gauge.lines)
		}
	}
	b.ReportMetric(float64(gauge.peak)/(1<<20), "peak-MiB")
}
