package gate

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"sitekeep/crawler/reason"
)

// A lecture is a large file whose server cuts each reply short, as often as it is told to.
type lecture struct {
	content, tag string
	cuts, cutAt  int
	deaf         string // a request header that the server ignores
	onCut        func()
	sent         int
}

func newLecture(version string) lecture {
	var content strings.Builder
	for i := 0; content.Len() < 3*largeBody; i++ {
		fmt.Fprint(&content, version, i, " ")
	}
	return lecture{content: content.String(), tag: `"` + version + `"`, cutAt: largeBody / 2}
}

type cutting struct {
	http.ResponseWriter
	lecture *lecture
	written int
}

func (c *cutting) Write(p []byte) (int, error) {
	if l := c.lecture; l.cuts > 0 && c.written >= l.cutAt {
		if l.cuts--; l.onCut != nil {
			l.onCut()
		}
		panic(http.ErrAbortHandler)
	}
	c.written, c.lecture.sent = c.written+len(p), c.lecture.sent+len(p)
	return c.ResponseWriter.Write(p)
}

func (l *lecture) serve(w http.ResponseWriter, r *http.Request) {
	r.Header.Del(l.deaf)
	w.Header().Set("Etag", l.tag)
	http.ServeContent(&cutting{ResponseWriter: w, lecture: l}, r, "talk.pdf", time.Time{}, strings.NewReader(l.content))
}

func (l *lecture) expectWhole(w *world, config Config) {
	w.t.Helper()
	g := w.gate(config)
	defer g.Close()
	reply := w.fetch(g, Request{URL: home + "/talk", Purpose: Resource, Spill: true})
	defer reply.Close()
	stored := sha256.New()
	_, _ = stored.Write(must(readAll(reply.Reader(), 0)))
	if want := fmt.Sprintf("%x", sha256.Sum256([]byte(l.content))); reply.Digest() != want || fmt.Sprintf("%x", stored.Sum(nil)) != want ||
		reply.Status != http.StatusOK || reply.MediaType() != "application/pdf" || reply.Header.Get("Content-Range") != "" {
		w.t.Errorf("got %d bytes of %d, as %d %v", reply.Size(), len(l.content), reply.Status, reply.Header)
	}
}

func must(content []byte, _ error) []byte { return content }

func TestACutFileCarriesOnForAsLongAsItGains(t *testing.T) {
	l := newLecture("a")
	l.cuts = 5
	inWorld(t, l.serve, func(w *world) {
		if l.expectWhole(w, Config{}); l.sent > len(l.content)*102/100 {
			t.Errorf("%d bytes were sent for %d", l.sent, len(l.content))
		}
	})
}

func TestAStoppedFileCarriesOnInTheNextRunUnlessItHasChanged(t *testing.T) {
	for _, c := range []struct{ version, deaf string }{{"a", ""}, {"b", ""}, {"b", "If-Range"}, {"a", "Range"}} {
		l, folder := newLecture("a"), t.TempDir()
		inWorld(t, l.serve, func(w *world) {
			ctx, pause := context.WithCancel(w.t.Context())
			l.cuts, l.onCut = 1, func() { pause(); time.Sleep(time.Minute) }
			first := w.gate(Config{Partials: NewPartials(folder)})
			if _, err := first.Fetch(ctx, Request{URL: home + "/talk", Purpose: Resource, Spill: true}); err == nil {
				t.Error("the pause came too late")
			}
			first.Close()
			time.Sleep(time.Hour)

			l = newLecture(c.version)
			l.deaf = c.deaf
			l.expectWhole(w, Config{Partials: NewPartials(folder)})
			if resumed := l.sent < len(l.content); resumed != (c.version == "a" && c.deaf == "") {
				t.Errorf("%+v: %d bytes were sent for %d", c, l.sent, len(l.content))
			}
			if left, _ := os.ReadDir(folder); len(left) > 0 {
				t.Errorf("%+v left %v", c, left)
			}
		})
	}
}

func TestAFileThatNeverGetsFurtherFails(t *testing.T) {
	for _, instead := range []string{"", "bytes=1-", "bytes=99999999-"} {
		l := newLecture("a")
		l.cuts = 99
		serve := func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Range") != "" {
				r.Header.Set("Range", instead)
			}
			l.serve(w, r)
		}
		inWorld(t, serve, func(w *world) {
			_ = w.expectRefusal(w.gate(Config{}), Request{URL: home + "/talk", Purpose: Resource, Spill: true}, reason.ConnectionCut)
			if tries := len(w.visitsTo("/talk")); tries > 7 {
				t.Errorf("answered with %q, it tried %d times", instead, tries)
			}
		})
	}
}
