package gate

import (
	"bytes"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/gzip"

	"sitekeep/crawler/reason"
)

func raw(reply string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		conn, _, _ := http.NewResponseController(w).Hijack()
		_, _ = io.WriteString(conn, reply)
		_ = conn.Close()
	}
}

func TestABodyWithASloppyEndIsWhole(t *testing.T) {
	const text, head = "<html>Plums ripen in August.</html>\n", "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n"
	packed, zlibbed := pack("gzip", text), pack("zlib", text)
	var flushed bytes.Buffer
	writer := gzip.NewWriter(&flushed)
	_, _ = io.WriteString(writer, text)
	_ = writer.Flush()
	as := func(encoding, body string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "text/plain")
			labelled("Content-Encoding", encoding, body)(w, r)
		}
	}
	for name, handler := range map[string]http.HandlerFunc{
		"bytes after gzip":     as("gzip", packed+"\n<!-- cached -->"),
		"no gzip trailer":      as("gzip", packed[:len(packed)-8]),
		"a wrong gzip trailer": as("gzip", packed[:len(packed)-8]+"12345678"),
		"two gzip members":     as("gzip", pack("gzip", text[:9])+pack("gzip", text[9:])),
		"gzip never closed":    as("gzip", flushed.String()),
		"no zlib checksum":     as("deflate", zlibbed[:len(zlibbed)-4]),
		"bytes after brotli":   as("br", pack("br", text)+"\n"),
		"the unpacked length":  raw(head + "Content-Encoding: gzip\r\nContent-Length: 999\r\n\r\n" + packed),
		"an overstated length": raw(head + "Content-Length: 999\r\n\r\n" + text),
		"no last chunk":        raw(head + "Transfer-Encoding: chunked\r\n\r\n24\r\n" + text + "\r\n"),
		"no colon":             raw(head + "Private\r\n\r\n" + text),
		"no head":              raw(text),
	} {
		inWorld(t, handler, func(w *world) {
			if got := w.fetch(w.gate(Config{NoRobots: true}), Request{URL: home + "/"}).Body; string(got) != text {
				t.Errorf("%s: got %q", name, got)
			}
		})
	}
}

func TestHeadersAreReadAsABrowserReadsThem(t *testing.T) {
	site := routes{"/go": redirect("/\xd0\xc2.html"), "/typed": status(200, "Content-Type", "text/plain", "Content-Type", "text/html; charset=gbk, text/html")}
	inWorld(t, site.serve, func(w *world) {
		g := w.gate(Config{Languages: []string{"zh-CN", "zh-TW", "en"}})
		if got := w.fetch(g, Request{URL: home + "/go"}).URL; got != home+"/%D0%C2.html" {
			t.Errorf("redirected to %s", got)
		}
		if got := w.fetch(g, Request{URL: home + "/typed"}).Header.Get("Content-Type"); got != "text/html; charset=gbk" {
			t.Errorf("the type is %s", got)
		}
		if got := w.visitsTo("/go")[0].header.Get("Accept-Language"); got != "zh-CN,zh-TW;q=0.9,zh;q=0.8,en;q=0.7" {
			t.Errorf("the languages are %s", got)
		}
	})
	for disposition, want := range map[string]string{
		"attachment; filename=Annual Report (2024).pdf; size=3": "Annual Report (2024).pdf",
		`attachment;filename="%E9%80%9A%E7%9F%A5.pdf"`:          "通知.pdf",
		"attachment; filename=\"\xcd\xa8\xd6\xaa.pdf\"":         "通知.pdf",
		"filename=%CD%A8%D6%AA.pdf":                             "通知.pdf",
		`inline; filename="=?gb2312?B?zajWqi5wZGY=?="`:          "通知.pdf",
		`attachment; filename=a; FILENAME*=iso-8859-1''%E9.pdf`: "é.pdf",
		`attachment; filename="a; \"b\" 100%.pdf"`:              `a; "b" 100%.pdf`,
		"attachment": "",
	} {
		reply := Response{Header: http.Header{"Content-Disposition": {disposition}}}
		if got := reply.FileName("gbk"); got != want {
			t.Errorf("%q names %q, want %q", disposition, got, want)
		}
	}
}

func TestAScriptNeverGetsThePagesReply(t *testing.T) {
	both := func(w http.ResponseWriter, r *http.Request) {
		labelled("Cache-Control", "no-store", "for "+r.Header.Get("X-Requested-With"))(w, r)
	}
	inWorld(t, both, func(w *world) {
		g := w.gate(Config{})
		script := Request{URL: home + "/table", Purpose: Resource, Header: http.Header{"X-Requested-With": {"script"}}}
		for range 2 {
			page, data := w.fetch(g, Request{URL: home + "/table"}), w.fetch(g, script)
			if string(page.Body) != "for " || string(data.Body) != "for script" {
				t.Errorf("the page is %q, and the data %q", page.Body, data.Body)
			}
		}
		w.expectCount("/table", 2)
	})
}

func TestTheReferrerPolicyIsKept(t *testing.T) {
	const page, origin = "https://site.test/a?b", "https://site.test/"
	for policy, want := range map[string][3]string{
		"": {page, origin, ""}, "Never": {}, "unsafe-url, nonsense": {page, page, page}, "same-origin": {page, "", ""},
		"origin": {origin, origin, origin}, "strict-origin": {origin, origin, ""},
		"no-referrer-when-downgrade": {page, page, ""}, "origin-when-cross-origin": {page, origin, origin},
	} {
		for i, address := range []string{origin, "https://other.test/", "http://other.test/"} {
			to, _ := parseTarget(address)
			if got := refererFor(page, ReferrerPolicy(policy), to); got != want[i] {
				t.Errorf("under %q, %s sees %q", policy, address, got)
			}
		}
	}
}

func TestAnEndlessReplyCostsSecondsOnce(t *testing.T) {
	sends := func(body http.HandlerFunc, header ...string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			status(200, header...)(w, r)
			body(w, r)
		}
	}
	forever := trickle(9000, time.Second, 9999)
	for name, c := range map[string]struct {
		handler http.HandlerFunc
		want    reason.Code
		seconds time.Duration
	}{
		"a webcam":       {sends(forever, "Content-Type", "multipart/x-mixed-replace; boundary=a"), reason.LiveStream, 0},
		"a radio":        {sends(forever, "Content-Type", "audio/mpeg"), reason.LiveStream, 10},
		"a log":          {sends(forever, "Content-Type", "text/plain"), reason.LiveStream, 30},
		"a drip":         {trickle(1, time.Second, 9999), reason.ReplyTooSlow, 20},
		"a quicker drip": {sends(trickle(300, time.Second, 9999), "Content-Length", "2000000"), reason.ReplyTooSlow, 30},
	} {
		inWorld(t, c.handler, func(w *world) {
			g := w.gate(Config{})
			for range 2 {
				_ = w.expectRefusal(g, Request{URL: home + "/a", Purpose: Resource}, c.want)
				g.ForgetFailures()
			}
			if took := time.Since(w.began); took > (c.seconds+5)*time.Second {
				t.Errorf("%s took %v", name, took)
			}
		})
	}
}

func TestAChallengeOnRobotsIsABotCheck(t *testing.T) {
	inWorld(t, status(503, "Cf-Mitigated", "challenge"), func(w *world) {
		_ = w.expectRefusal(w.gate(Config{}), Request{URL: home + "/"}, reason.BotCheck)
	})
}

func TestBehindAProxyOnlyTrulyPrivateAnswersCount(t *testing.T) {
	inWorld(t, say(""), func(w *world) {
		g := w.gate(Config{Proxy: func(*url.URL) (*url.URL, error) { return url.Parse("http://127.0.0.1:3128") }})
		for i, answer := range []string{"2001::1f0d:5f22 203.0.113.9", "243.185.187.39", "fc00::12 198.18.0.4", "fdfe:dcba:9876::7"} {
			name := strings.Repeat("a", i+1) + ".test"
			w.names[name] = []string{answer}
			w.fetch(g, Request{URL: "http://" + name + "/"})
		}
		w.names["inner.test"] = []string{"2001::1 fd12::1"}
		for _, host := range []string{"inner.test", "[2001::1]", "[fc00::12]"} {
			_ = w.expectRefusal(g, Request{URL: "http://" + host + "/"}, reason.AddressRefused)
		}
	})
}
