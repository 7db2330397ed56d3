package gate

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"strings"
	"testing"
	"time"

	"sitekeep/crawler/reason"
)

func TestALargeBodyStaysOnDiskForThoseWhoAllowIt(t *testing.T) {
	film := strings.Repeat("frames", largeBody/2)
	sum := sha256.Sum256([]byte(film))
	site := routes{"/film": labelled("Content-Type", "video/mp4", film), "/style": labelled("Content-Type", "text/css", film)}
	inWorld(t, site.serve, func(w *world) {
		g := w.gate(Config{Scratch: t.TempDir()})
		var file *bodyFile
		for _, c := range []struct {
			path           string
			spill, spilled bool
		}{{"/film", true, true}, {"/film", true, true}, {"/film", false, false}, {"/style", true, false}} {
			reply := w.fetch(g, Request{URL: home + c.path, Spill: c.spill})
			whole, err := io.ReadAll(reply.Reader())
			if err != nil || string(whole) != film || reply.Size() != int64(len(film)) || reply.Digest() != hex.EncodeToString(sum[:]) {
				t.Errorf("%+v: read %d bytes, %v", c, len(whole), err)
			}
			if reply.Spilled() != c.spilled || (len(reply.Body) == headBytes) != c.spilled {
				t.Errorf("%+v: %d bytes are in memory", c, len(reply.Body))
			}
			if c.spilled {
				file = reply.spill
			}
			reply.Close()
			reply.Close()
		}
		w.expectCount("/film", 1)
		g.Close()
		if _, err := file.file.Stat(); err == nil {
			t.Error("the file outlives its last holder")
		}
	})
}

func TestLargePagesTakeTurnsInMemory(t *testing.T) {
	inWorld(t, labelled("Content-Type", "text/html", strings.Repeat("x", budgetShare/2+1)), func(w *world) {
		g := w.gate(Config{NoRobots: true, Pace: Fast})
		first := w.fetch(g, Request{URL: home + "/a", Spill: true})
		time.AfterFunc(5*time.Second, first.Close)
		w.fetch(g, Request{URL: home + "/a", Spill: true})
		if waited := time.Since(w.began); waited != 5*time.Second {
			t.Errorf("the second page came after %v", waited)
		}
	})
}

func TestFailuresCanBeForgotten(t *testing.T) {
	site := routes{"/busy": inTurn(status(500), say("well")), "/silent": inTurn(hang, say("well")), "/fine": say("well")}
	inWorld(t, site.serve, func(w *world) {
		g := w.gate(Config{})
		w.fetch(g, Request{URL: home + "/fine"})
		w.fetch(g, Request{URL: home + "/busy", Tries: 1})
		_ = w.expectRefusal(g, Request{URL: home + "/silent", Tries: 1}, reason.NoAnswer)
		g.ForgetFailures()
		for path := range site {
			if got := w.fetch(g, Request{URL: home + path}).Body; string(got) != "well" {
				t.Errorf("%s gave %q", path, got)
			}
		}
		w.expectCount("/fine", 1)
		w.fetch(g, Request{URL: home + "/fine", Fresh: true})
		w.fetch(g, Request{URL: home + "/fine"})
		w.expectCount("/fine", 2)
	})
}
