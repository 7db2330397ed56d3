package crawler_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

// A headerLog is a one-page site that remembers what each address was sent.
type headerLog struct{ sync.Map }

func (l *headerLog) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	l.Store(r.RequestURI, r.Header)
	if r.URL.Path != "/" {
		http.NotFound(w, r)
		return
	}
	fmt.Fprint(w, "<p>Plums")
}

func (l *headerLog) sent(address, name string) string {
	stored, _ := l.Load(address)
	header, _ := stored.(http.Header)
	return header.Get(name)
}

func TestWhatAJobSaysOfItselfThroughItsProxy(t *testing.T) {
	log := &headerLog{}
	proxy := httptest.NewServer(log)
	defer proxy.Close()
	job := crawler.Job{Start: "http://site.invalid/", Store: newMemoryStore(), Proxy: proxy.URL, Options: crawler.Options{Language: "zh_CN.UTF-8"}}
	if runtime.GOOS != "windows" {
		job.Browser = filepath.Join(t.TempDir(), "browser")
		_ = os.WriteFile(job.Browser, []byte("#!/bin/sh\necho Chromium 177.0.1.2\n"), 0o700)
	}
	if err := crawler.New(crawler.Config{}).Run(t.Context(), job); err != nil {
		t.Fatal(err)
	}
	language, agent := log.sent(job.Start, "Accept-Language"), log.sent(job.Start, "User-Agent")
	if language != "zh-CN,zh;q=0.9" || job.Browser != "" && !strings.Contains(agent, "Chrome/177.0.0.0") {
		t.Errorf("it asked for %q as %q", language, agent)
	}

	job = crawler.Job{Start: "http://de.wikipedia.org/", Store: newMemoryStore(), Proxy: proxy.URL, Options: crawler.Options{Language: crawler.AnyLanguage}}
	if err := crawler.New(crawler.Config{Version: "9", Resolver: noNames{}}).Run(t.Context(), job); err != nil {
		t.Fatal(err)
	}
	if language, agent = log.sent(job.Start, "Accept-Language"), log.sent(job.Start, "User-Agent"); language != "" || !strings.HasPrefix(agent, "Sitekeep/9 (") {
		t.Errorf("it asked for %q as %q", language, agent)
	}
}

type noNames struct{}

func (noNames) LookupNetIP(context.Context, string, string) ([]netip.Addr, error) { return nil, nil }

func TestAnAcceptedCertificateSavesTheSiteWithoutItsSignIn(t *testing.T) {
	log := &headerLog{}
	server := httptest.NewTLSServer(log)
	defer server.Close()
	c, job := crawler.New(crawler.Config{}), crawler.Job{Start: server.URL + "/", Store: newMemoryStore(), Session: &crawler.Session{Username: "me"}}
	if err := c.Run(t.Context(), job); !reason.BadCertificate.Is(err) || strings.Contains(err.Error(), "x509") {
		t.Fatalf("unaccepted: %v", err)
	}
	job.Store, job.Options.Certificate = newMemoryStore(), c.UntrustedCertificate(t.Context(), job)
	if err := c.Run(t.Context(), job); err != nil || log.sent("/", "User-Agent") == "" || log.sent("/", "Authorization") != "" {
		t.Errorf("accepted: %v, with the sign-in %q", err, log.sent("/", "Authorization"))
	}
}
