package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestASiteKeepsItsLanguageAndIsReachedThroughAProxy(t *testing.T) {
	asked := make(chan string, 16)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Method == http.MethodConnect:
			w.WriteHeader(http.StatusBadGateway)
		case r.URL.Path != "/":
			http.NotFound(w, r)
		default:
			asked <- r.Header.Get("Accept-Language")
			fmt.Fprint(w, "<p>Plums")
		}
	}))
	defer proxy.Close()
	p := newProgram(t)
	if got := p.run("mirror", "site.invalid", "--proxy", proxy.URL, "--language", "de_AT"); got.code != 0 || !strings.Contains(got.log, "plain http") {
		t.Fatalf("%+v", got)
	}
	if got := p.run("update", "site.invalid", "--proxy", proxy.URL); got.code != 0 || len(asked) < 2 {
		t.Fatalf("%+v", got)
	}
	for len(asked) > 0 {
		if got := <-asked; got != "de-AT,de;q=0.9" {
			t.Errorf("it asked for %q", got)
		}
	}
	for flag, want := range map[string]string{"--proxy": "not a proxy's address", "--language": "not a language tag"} {
		if got := p.run("mirror", "site.invalid", flag, "no such thing"); got.code == 0 || !strings.Contains(got.log, want) {
			t.Errorf("%s: %+v", flag, got)
		}
	}
}

func TestAnUntrustedCertificateIsAcceptedOnlyWhenAskedAndThenKept(t *testing.T) {
	site := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<p>Plums") }))
	defer site.Close()
	p := newProgram(t)
	if got := p.run("mirror", site.URL); got.code == 0 || !strings.Contains(got.log, "--accept-certificate") {
		t.Errorf("unasked: %+v", got)
	}
	if got := p.run("mirror", site.URL, "--accept-certificate"); got.code != 0 || !strings.Contains(got.log, "no sign-in is sent") {
		t.Errorf("asked: %+v", got)
	}
	if got := p.run("update", site.URL); got.code != 0 {
		t.Errorf("later: %+v", got)
	}
}
