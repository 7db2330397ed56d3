package main

import (
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func TestAWARCKeepsTheStatusOfEachRedirect(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/")
		switch status, _ := strconv.Atoi(name); {
		case status == http.StatusPermanentRedirect:
			http.Redirect(w, r, "/307", status)
		case status != 0:
			http.Redirect(w, r, "/tides", status)
		case name == "":
			_, _ = fmt.Fprint(w, "<!doctype html><title>Home</title><a href=/301>a</a><a href=/303>b</a><a href=/308>c</a>")
		case name == "tides":
			_, _ = fmt.Fprint(w, "<!doctype html><title>Tides</title><p>High water at noon.")
		default:
			http.NotFound(w, r)
		}
	}))
	defer site.Close()
	p, path := newProgram(t), filepath.Join(t.TempDir(), "site.warc.gz")
	p.ask(new(any), "mirror", site.URL, "--pace", "fast", "--no-sitemap")
	p.ask(new(any), "update", site.URL)
	p.ask(new(any), "export", site.URL, path, "--format", "warc")
	records := unpacked(t, path)
	for _, status := range []string{"301", "303", "307", "308"} {
		found := regexp.MustCompile(`(?s)WARC-Target-URI: ` + site.URL + "/" + status + `\r.*?HTTP/1.1 (\d+)`).FindStringSubmatch(records)
		if found == nil || found[1] != status {
			t.Errorf("/%s is recorded as %q", status, found)
		}
	}
}

func unpacked(t *testing.T, path string) string {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	packed, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(packed)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
