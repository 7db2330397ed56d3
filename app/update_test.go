package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
)

func TestAnUpdateSaysWhatRobotsTxtHasNewlyClosed(t *testing.T) {
	var later atomic.Bool
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path != "/robots.txt":
			_, _ = fmt.Fprintf(w, "<!doctype html><title>%d</title><a href=/diary>a</a><a href=/secrets>b</a>", len(r.URL.Path))
		case later.Load():
			_, _ = fmt.Fprint(w, "User-agent: *\nDisallow: /secrets\nDisallow: /diary")
		default:
			_, _ = fmt.Fprint(w, "User-agent: *\nDisallow: /secrets")
		}
	}))
	defer site.Close()
	p := newProgram(t)
	p.ask(new(any), "mirror", site.URL, "--pace", "fast", "--no-sitemap")
	later.Store(true)
	want := "closed  " + site.URL + "/diary\n0 added, 0 changed, 0 gone, 0 failed, 1 closed by robots.txt, 1 unchanged.\n"
	if got := p.run("update", site.URL); got.out != want {
		t.Errorf("got %+v", got)
	}
	if got := p.run("update", site.URL); got.code != 0 || strings.Contains(got.out, "closed") {
		t.Errorf("the next update: %+v", got)
	}
}
