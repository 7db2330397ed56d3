package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
)

func TestAnUpdateIsAcceptedSetBackAndUndoneByCommands(t *testing.T) {
	var later atomic.Bool
	essay := func(first, count int) (text string) {
		for n := range count {
			text += spelt(first+n) + " "
		}
		return text
	}
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		bodies := map[string]string{"/": "Welcome", "/edited": essay(1000, 200) + "monday", "/teaser": essay(2000, 200) + "ending", "/same": essay(3000, 200)}
		if later.Load() {
			bodies["/edited"], bodies["/teaser"] = essay(1000, 200)+"tuesday", essay(2000, 10)+"subscribe"
		}
		if bodies[r.URL.Path] == "" {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = fmt.Fprintf(w, "<!doctype html><title>%s</title><nav><a href=/edited>a</a><a href=/teaser>b</a><a href=/same>c</a></nav><main><p>%s</main>", r.URL.Path, bodies[r.URL.Path])
	}))
	defer site.Close()
	p := newProgram(t)
	inFront := func(want string, args ...string) {
		t.Helper()
		if got := p.run(args...); got.code != 0 {
			t.Fatalf("%v: %+v", args, got)
		}
		for word := range strings.FieldsSeq(want) {
			var found struct{ Total int }
			if p.ask(&found, "search", `"`+word+`"`); found.Total != 1 {
				t.Errorf("after %v, %q is on %d pages", args, word, found.Total)
			}
		}
	}
	inFront("", "mirror", site.URL, "--pace", "fast")
	later.Store(true)
	var update struct{ Changed, HeldBack []string }
	var report struct {
		HeldBack []struct{ URL, Reason string }
	}
	p.ask(&update, "update", site.URL)
	if p.ask(&report, "report", site.URL); fmt.Sprint(update) != fmt.Sprintf("{[%[1]s/edited] [%[1]s/teaser]}", site.URL) || len(report.HeldBack) != 1 {
		t.Fatalf("got %+v and %+v", update, report)
	}
	inFront("subscribe tuesday", "accept", site.URL)
	inFront("monday", "undo", site.URL, "--page", "/edited")
	var kept struct{ Versions []struct{ Capture int } }
	p.ask(&kept, "versions", site.URL, site.URL+"/edited")
	inFront("tuesday", "undo", site.URL, "--page", "/edited", "--to", fmt.Sprint(kept.Versions[1].Capture))
	inFront("monday ending", "undo", site.URL)
	if got := p.run("undo", site.URL); got.code != exitFailed || !strings.Contains(got.log, "no update") {
		t.Errorf("one undo too many: %+v", got)
	}
}
