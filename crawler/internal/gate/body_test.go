package gate

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"

	"sitekeep/crawler/reason"
)

func pack(how, content string) string {
	var packed bytes.Buffer
	var writer io.WriteCloser
	switch how {
	case "gzip":
		writer = gzip.NewWriter(&packed)
	case "zlib":
		writer = zlib.NewWriter(&packed)
	case "flate":
		writer, _ = flate.NewWriter(&packed, flate.BestSpeed)
	case "br":
		writer = brotli.NewWriter(&packed)
	default:
		writer, _ = zstd.NewWriter(&packed)
	}
	_, _ = io.WriteString(writer, content)
	_ = writer.Close()
	return packed.String()
}

func labelled(name, value, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set(name, value)
		say(body)(w, r)
	}
}

func TestBodiesAreUnpacked(t *testing.T) {
	const text = "Plums ripen in August."
	archive := pack("gzip", text)
	for _, c := range []struct{ path, encoding, sent, want string }{
		{"/a", "gzip", archive, text},
		{"/a", "deflate", pack("zlib", text), text},
		{"/a", "deflate", pack("flate", text), text},
		{"/a", "br", pack("br", text), text},
		{"/a", "zstd", pack("zstd", text), text},
		{"/a", "GZIP, br", pack("br", archive), text},
		{"/a", "gzip", text, text},
		{"/a", "utf-8", text, text},
		{"/a", "br", "", ""},
		{"/a.tar.gz", "gzip", archive, archive},
		{"/a.tar.gz", "gzip", pack("gzip", archive), archive},
	} {
		inWorld(t, labelled("Content-Encoding", c.encoding, c.sent), func(w *world) {
			reply := w.fetch(w.gate(Config{NoRobots: true}), Request{URL: home + c.path})
			if string(reply.Body) != c.want || reply.Header.Get("Content-Encoding") != "" {
				t.Errorf("%s as %s: got %q", c.path, c.encoding, reply.Body)
			}
		})
	}
}

func TestSizesAreEnforcedWhileReading(t *testing.T) {
	endless := func(w http.ResponseWriter, _ *http.Request) {
		for err := error(nil); err == nil; {
			_, err = w.Write(make([]byte, 4096))
		}
	}
	site := routes{
		"/endless":  endless,
		"/bomb":     labelled("Content-Encoding", "gzip", pack("gzip", strings.Repeat("0", 4<<20))),
		"/declared": status(200, "Content-Length", "9000000000"),
		"/page":     labelled("Content-Type", "text/html", strings.Repeat("x", 2000)),
		"/exact":    say(strings.Repeat("x", 1<<20)),
	}
	inWorld(t, site.serve, func(w *world) {
		g := w.gate(Config{})
		for _, path := range []string{"/endless", "/bomb", "/declared"} {
			if err := w.expectRefusal(g, Request{URL: home + path, Limit: 1 << 20}, reason.TooLarge); !strings.Contains(err.Error(), "1 MB") {
				t.Errorf("%v does not name the limit", err)
			}
			w.expectCount(path, 1)
		}
		_ = w.expectRefusal(g, Request{URL: home + "/page", Limit: 1 << 20, PageLimit: 1000}, reason.TooLarge)
		w.fetch(g, Request{URL: home + "/page"})
		w.fetch(g, Request{URL: home + "/exact", Limit: 1 << 20})
		_ = w.expectRefusal(g, Request{URL: home + "/exact", Limit: 1000}, reason.TooLarge)
		no := errors.New("not this kind")
		if _, err := g.Fetch(w.t.Context(), Request{URL: home + "/endless", Accept: func(string) error { return no }}); !errors.Is(err, no) {
			t.Errorf("a refused type gave %v", err)
		}
	})
}

func trickle(size int, every time.Duration, times int) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		for i := 0; i < times && r.Context().Err() == nil; i++ {
			_, _ = w.Write(make([]byte, size))
			_ = http.NewResponseController(w).Flush()
			time.Sleep(every)
		}
	}
}

func TestAStalledReplyEndsAndAMovingOneDoesNot(t *testing.T) {
	site := routes{"/silent": hang, "/stalled": trickle(9000, time.Hour, 2), "/slow": trickle(9000, 10*time.Second, 100)}
	inWorld(t, site.serve, func(w *world) {
		g := w.gate(Config{})
		for _, path := range []string{"/silent", "/stalled"} {
			began := time.Now()
			_ = w.expectRefusal(g, Request{URL: home + path, Purpose: Resource}, reason.NoAnswer)
			if w.expectCount(path, 3); time.Since(began) > 65*time.Second {
				t.Errorf("%s took %v", path, time.Since(began))
			}
		}
		if got := len(w.fetch(g, Request{URL: home + "/slow", Purpose: File}).Body); got != 900_000 {
			t.Errorf("got %d bytes of the slow file", got)
		}
		began := time.Now()
		_ = w.expectRefusal(g, Request{URL: home + "/slow?again", Purpose: Resource, Timeout: 12500 * time.Millisecond, Tries: 1}, reason.NoAnswer)
		if took := time.Since(began); took != 12500*time.Millisecond {
			t.Errorf("the time-out came after %v", took)
		}
	})
}

func TestOnlyPassingFailuresAreTriedAgain(t *testing.T) {
	cut := labelled("Content-Length", "100", "half")
	site := routes{
		"/recovers": inTurn(status(502), cut, say("whole")), "/cut": cut, "/broken": status(500), "/missing": status(404),
		"/post": status(500), "/check": status(503, "Cf-Mitigated", "challenge"),
		"/half-packed": labelled("Content-Encoding", "gzip", pack("gzip", "never whole")[:20]),
	}
	inWorld(t, site.serve, func(w *world) {
		g := w.gate(Config{})
		if got := w.fetch(g, Request{URL: home + "/recovers"}).Body; string(got) != "whole" {
			t.Errorf("got %q", got)
		}
		_ = w.expectRefusal(g, Request{URL: home + "/cut"}, reason.ConnectionCut)
		_ = w.expectRefusal(g, Request{URL: home + "/half-packed"}, reason.ConnectionCut)
		w.fetch(g, Request{URL: home + "/post", Method: http.MethodPost})
		for _, path := range []string{"/broken", "/missing", "/check"} {
			w.fetch(g, Request{URL: home + path})
		}
		for path, want := range map[string]int{"/cut": 3, "/broken": 3, "/missing": 1, "/post": 1, "/check": 1} {
			w.expectCount(path, want)
		}
	})
}

func TestCertificatesAreChecked(t *testing.T) {
	secure, plain := httptest.NewTLSServer(say("")), httptest.NewServer(say(""))
	defer secure.Close()
	defer plain.Close()
	for address, want := range map[string]reason.Code{secure.URL: reason.BadCertificate, "https" + plain.URL[len("http"):]: reason.NoHTTPS} {
		g := New(Config{Start: address})
		if _, err := g.Fetch(t.Context(), Request{URL: address}); !want.Is(err) {
			t.Errorf("got %v, want %s", err, want)
		}
		g.Close()
	}
}

// BenchmarkFastPace fetches 30 KB pages sixteen at a time. The server's work is in the figures too.
func BenchmarkFastPace(b *testing.B) {
	server := httptest.NewServer(labelled("Content-Type", "text/html", strings.Repeat("x", 30<<10)))
	defer server.Close()
	g := New(Config{Start: server.URL, Pace: Fast})
	defer g.Close()
	var next atomic.Int64
	var workers sync.WaitGroup
	b.ReportAllocs()
	for range 16 {
		workers.Go(func() {
			for n := next.Add(1); n <= int64(b.N); n = next.Add(1) {
				if _, err := g.Fetch(b.Context(), Request{URL: server.URL + "/" + strconv.FormatInt(n, 10)}); err != nil {
					b.Error(err)
				}
			}
		})
	}
	workers.Wait()
}
