//go:build linux

package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// A server serves a site on loopback, late, and notes what it was asked.
type server struct {
	*httptest.Server
	mu       sync.Mutex
	requests int
	asked    map[string]bool
	firsts   []request // the first for each address, in order
}

type request struct {
	path string
	at   time.Time
}

func serve(site http.Handler, latency time.Duration) *server {
	s := &server{asked: map[string]bool{}}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.note(r)
		time.Sleep(latency)
		site.ServeHTTP(w, r)
	}))
	return s
}

func (s *server) note(r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests++
	if !s.asked[r.RequestURI] {
		s.asked[r.RequestURI] = true
		s.firsts = append(s.firsts, request{r.URL.Path, time.Now()})
	}
}

// folderSite is a plain static host. Unlike http.FileServer it neither redirects index.html nor lists folders.
type folderSite string

func (f folderSite) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := path.Clean("/" + r.URL.Path)
	if strings.HasSuffix(r.URL.Path, "/") {
		name = path.Join(name, "index.html")
	}
	file, err := os.Open(filepath.Join(string(f), name))
	if err != nil {
		http.NotFound(w, r)
		return
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	} else if info.IsDir() {
		http.Redirect(w, r, name+"/", http.StatusMovedPermanently)
	} else {
		http.ServeContent(w, r, name, info.ModTime(), file)
	}
}
