package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
)

const actAsProgram = "SITEKEEP_TEST_ACT_AS_PROGRAM"

// TestMain lets the test binary stand in for the program, for tests that need a process to signal.
func TestMain(m *testing.M) {
	if os.Getenv(actAsProgram) != "" {
		main()
	}
	os.Exit(m.Run())
}

// A program runs commands on one library.
type program struct {
	t       *testing.T
	library string
	env     []string
}

type ending struct {
	code     int
	out, log string
}

func newProgram(t *testing.T) *program { return &program{t: t, library: t.TempDir()} }

func (p *program) command(args ...string) (*exec.Cmd, func() ending) {
	var out, log bytes.Buffer
	cmd := exec.CommandContext(p.t.Context(), os.Args[0], args...)
	cmd.Env = append(append(os.Environ(), actAsProgram+"=1", "SITEKEEP_LIBRARY="+p.library, "DBUS_SESSION_BUS_ADDRESS=unix:path=/nonexistent"), p.env...)
	cmd.Stdout, cmd.Stderr = &out, &log
	return cmd, func() ending {
		_ = cmd.Wait()
		return ending{cmd.ProcessState.ExitCode(), out.String(), log.String()}
	}
}

func (p *program) start(args ...string) (*os.Process, func() ending) {
	p.t.Helper()
	cmd, wait := p.command(args...)
	if err := cmd.Start(); err != nil {
		p.t.Fatal(err)
	}
	return cmd.Process, wait
}

func (p *program) run(args ...string) ending {
	p.t.Helper()
	_, wait := p.start(args...)
	return wait()
}

// ask runs a command that must succeed, and reads its JSON.
func (p *program) ask(result any, args ...string) {
	p.t.Helper()
	got := p.run(append(args, "--json")...)
	if err := json.Unmarshal([]byte(got.out), result); got.code != 0 || err != nil {
		p.t.Fatalf("%v: %+v", args, got)
	}
}

// A treeSite has pages that each link to three more and show a picture of their own.
type treeSite struct {
	*httptest.Server
	mu       sync.Mutex
	requests map[string]int
	onPage   func(r *http.Request) // called before each page is sent
}

func newTreeSite(t *testing.T, pages int, script string) *treeSite {
	s := &treeSite{requests: map[string]int{}}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.requests[r.URL.Path]++
		onPage := s.onPage
		s.mu.Unlock()
		n := 0
		if _, err := fmt.Sscanf(r.URL.Path, "/%d.", &n); err != nil && r.URL.Path != "/" {
			http.NotFound(w, r)
			return
		}
		if strings.HasSuffix(r.URL.Path, ".svg") {
			w.Header().Set("Content-Type", "image/svg+xml")
			_, _ = fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg"><circle r="%d"/></svg>`, n)
			return
		}
		if onPage != nil {
			onPage(r)
		}
		_, _ = fmt.Fprintf(w, "<!doctype html><title>Leaf %s</title><p>Of the %s branch<img src=/%d.svg>%s", spelt(n), spelt(n), n, script)
		for child := 3*n + 1; child <= 3*n+3 && child < pages; child++ {
			_, _ = fmt.Fprintf(w, "<a href=/%d.html>%s</a> ", child, spelt(child))
		}
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *treeSite) beforeEachPage(call func(*http.Request)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.onPage = call
}

// takeRequests returns the requests since the last call.
func (s *treeSite) takeRequests() (requests map[string]int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	requests, s.requests = s.requests, map[string]int{}
	return requests
}

func spelt(n int) string {
	return "twig" + strings.Map(func(digit rune) rune { return digit - '0' + 'a' }, fmt.Sprint(n))
}
