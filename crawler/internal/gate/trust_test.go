package gate

import (
	"bufio"
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/http2"

	"sitekeep/crawler/reason"
)

const secureHome = "https://site.test/"

// An authority makes certificates, all with one key.
type authority struct {
	key   *rsa.PrivateKey
	root  *x509.Certificate
	roots *x509.CertPool
}

func newAuthority(t *testing.T) *authority {
	key, err := rsa.GenerateKey(rand.Reader, 1024)
	if err != nil {
		t.Fatal(err)
	}
	a := &authority{key: key, roots: x509.NewCertPool()}
	a.root = a.issue("root", nil, func(c *x509.Certificate) { c.IsCA = true })
	a.roots.AddCert(a.root)
	return a
}

func (a *authority) issue(name string, by *x509.Certificate, edits ...func(*x509.Certificate)) *x509.Certificate {
	c := &x509.Certificate{
		Subject: pkix.Name{CommonName: name}, DNSNames: []string{name}, BasicConstraintsValid: true,
		NotBefore: time.Unix(0, 0), NotAfter: time.Now().AddDate(1, 0, 0),
	}
	for _, edit := range edits {
		edit(c)
	}
	if by == nil {
		by = c
	}
	der, _ := x509.CreateCertificate(rand.Reader, c, by, &a.key.PublicKey, a.key)
	c, _ = x509.ParseCertificate(der)
	return c
}

// showing answers on port 443 with a certificate, and passes HTTP/1 requests on to the world.
func (a *authority) showing(w *world, leaf *x509.Certificate, config *tls.Config) func(net.Conn) {
	config.Certificates = []tls.Certificate{{Certificate: [][]byte{leaf.Raw}, PrivateKey: a.key}}
	return func(conn net.Conn) {
		secure := tls.Server(conn, config)
		if secure.Handshake() != nil {
			return
		}
		if secure.ConnectionState().NegotiatedProtocol == "h2" {
			turnDownHTTP2(secure)
		} else if request, err := http.ReadRequest(bufio.NewReader(secure)); err == nil {
			w.mu.Lock()
			w.visits = append(w.visits, visit{url: "secure" + request.RequestURI, header: request.Header})
			w.mu.Unlock()
			_, _ = io.WriteString(secure, "HTTP/1.1 200 OK\r\nno colon\r\nContent-Length: 2\r\n\r\nhi")
		}
	}
}

func turnDownHTTP2(conn net.Conn) {
	_, _ = io.CopyN(io.Discard, conn, int64(len(http2.ClientPreface)))
	framer := http2.NewFramer(conn, conn)
	for frame, err := framer.ReadFrame(); err == nil; frame, err = framer.ReadFrame() {
		if header := frame.Header(); header.Type == http2.FrameHeaders {
			go func() {
				_, _ = framer.WriteSettings(), framer.WriteRSTStream(header.StreamID, http2.ErrCodeHTTP11Required)
			}()
		}
	}
}

// securePort is a world in which port 443 has a server of its own.
type securePort struct {
	*world
	serve func(net.Conn)
}

func (s securePort) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	if !strings.HasSuffix(address, ":443") {
		return s.world.DialContext(ctx, network, address)
	}
	near, far := net.Pipe()
	go func() {
		defer far.Close()
		s.serve(far)
	}()
	return near, nil
}

func (w *world) secureGate(config Config, serve func(net.Conn)) *Gate {
	config.Start, config.Resolver, config.Dialer = secureHome, w, securePort{w, serve}
	g := New(config)
	w.t.Cleanup(g.Close)
	return g
}

func TestOldSecureServersAreReached(t *testing.T) {
	a := newAuthority(t)
	for name, config := range map[string]*tls.Config{
		"RSA key exchange":  {MaxVersion: tls.VersionTLS12, CipherSuites: []uint16{tls.TLS_RSA_WITH_AES_128_CBC_SHA}},
		"HTTP_1_1_REQUIRED": {NextProtos: []string{"h2", "http/1.1"}},
	} {
		inWorld(t, say(""), func(w *world) {
			g := w.secureGate(Config{Roots: a.roots}, a.showing(w, a.issue("site.test", a.root), config))
			if got := w.fetch(g, Request{URL: secureHome}).Body; string(got) != "hi" {
				t.Errorf("%s: got %q", name, got)
			}
		})
	}
}

func TestAMissingIssuerIsFetchedUnderThePolicy(t *testing.T) {
	a := newAuthority(t)
	middle := a.issue("middle", a.root, func(c *x509.Certificate) { c.IsCA = true })
	site := routes{"/middle": say(string(middle.Raw)), "/moved": redirect("/middle"), "/inward": redirect("http://inner.test/middle")}
	for address, trusted := range map[string]bool{
		home + "/middle": true, home + "/moved": true, home + "/inward": false, "http://inner.test/middle": false, "http://10.0.0.1/middle": false,
	} {
		inWorld(t, site.serve, func(w *world) {
			w.names["inner.test"] = []string{"10.0.0.1"}
			leaf := a.issue("site.test", middle, func(c *x509.Certificate) { c.IssuingCertificateURL = []string{address} })
			_, err := w.secureGate(Config{Roots: a.roots, Pace: Gentle}, a.showing(w, leaf, &tls.Config{})).Fetch(w.t.Context(), Request{URL: secureHome})
			if trusted != (err == nil) || !trusted && !reason.BadCertificate.Is(err) || slices.Contains(w.dialled, "10.0.0.1:80") {
				t.Errorf("from %s: %v; dialled %v", address, err, w.dialled)
			}
		})
	}
}

func TestAnAcceptedCertificateServesItsSiteAloneAndGetsNoSignIn(t *testing.T) {
	a := newAuthority(t)
	for variant, leaf := range map[string]*x509.Certificate{
		"self_signed": a.issue("localhost", nil),
		"expired":     a.issue("site.test", a.root, func(c *x509.Certificate) { c.NotAfter = time.Unix(9, 0) }),
		"other_site":  a.issue("hosting.test", a.root),
	} {
		inWorld(t, say(""), func(w *world) {
			config := Config{Roots: a.roots, Auth: &Auth{Username: "me"}, Cookies: []*http.Cookie{{Name: "id", Value: "1", Domain: "site.test"}}}
			server := a.showing(w, leaf, &tls.Config{})
			why := reason.Of(w.expectRefusal(w.secureGate(config, server), Request{URL: secureHome}, reason.BadCertificate))
			config.Certificate = why.Args[reason.Fingerprint]
			if why.Args["variant"] != variant || len(w.visits) > 0 || (config.Certificate == "") != (variant == "other_site") {
				t.Errorf("%s: %v, after %d requests", variant, why.Args, len(w.visits))
			}
			if config.Certificate == "" {
				return
			}
			g := w.secureGate(config, server)
			w.fetch(g, Request{URL: secureHome})
			if header := w.visits[1].header; header.Get("Cookie")+header.Get("Authorization") != "" {
				t.Errorf("it was sent %v", header)
			}
			_ = w.expectRefusal(g, Request{URL: "https://other.test/"}, reason.BadCertificate)
			_ = w.expectRefusal(w.secureGate(config, a.showing(w, a.issue("site.test", nil), &tls.Config{})), Request{URL: secureHome}, reason.BadCertificate)
		})
	}
}

func TestAHostWithoutWorkingHTTPSIsToldInSeconds(t *testing.T) {
	a := newAuthority(t)
	for _, variant := range []string{"silent", "hung_up", "outdated"} {
		inWorld(t, say(""), func(w *world) {
			server := map[string]func(net.Conn){
				"silent":   func(conn net.Conn) { _, _ = io.Copy(io.Discard, conn) },
				"hung_up":  func(net.Conn) {},
				"outdated": a.showing(w, a.root, &tls.Config{MinVersion: tls.VersionTLS10, MaxVersion: tls.VersionTLS10}),
			}[variant]
			why := reason.Of(w.expectRefusal(w.secureGate(Config{}, server), Request{URL: secureHome}, reason.NoHTTPS))
			if why.Args["variant"] != variant || time.Since(w.began) > firstSecureTimeout {
				t.Errorf("%s: %v after %v", variant, why, time.Since(w.began))
			}
		})
	}
}

func TestASOCKSProxyIsToldTheName(t *testing.T) {
	inWorld(t, say(""), func(w *world) {
		proxy := func(conn net.Conn) {
			asked := make([]byte, 64)
			_, _ = conn.Read(asked)
			_, _ = conn.Write([]byte{5, 0})
			n, _ := conn.Read(asked)
			_, _ = conn.Write([]byte{5, 0, 0, 1, 0, 0, 0, 0, 0, 0})
			_, _ = http.ReadRequest(bufio.NewReader(conn))
			_, _ = io.WriteString(conn, "HTTP/1.0 200 OK\r\n\r\n"+string(asked[5:n-2]))
		}
		g := w.secureGate(Config{Proxy: func(*url.URL) (*url.URL, error) { return url.Parse("socks5://127.0.0.1:443") }}, proxy)
		if got := w.fetch(g, Request{URL: home + "/"}).Body; string(got) != "site.test" {
			t.Errorf("it was told %q", got)
		}
	})
}
