package gate

import (
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"testing"

	"sitekeep/crawler/reason"
)

func TestZones(t *testing.T) {
	for want, addresses := range map[zone]string{
		public:    "93.184.216.34 172.32.0.1 100.128.0.1 2606:2800:220:1::1 ::ffff:8.8.8.8 64:ff9b::808:808 2002:808:808::1",
		private:   "10.1.2.3 172.31.0.1 192.168.1.1 100.64.0.1 198.19.0.1 fd12::1 fec0::1 ::ffff:10.0.0.1 64:ff9b::a00:1 64:ff9b:1::808:808 2002:c0a8:101::1",
		loopback:  "127.0.0.1 127.9.9.9 0.0.0.0 ::1 :: ::ffff:127.0.0.1 64:ff9b::7f00:1 2002:7f00:1::",
		forbidden: "169.254.169.254 ::ffff:169.254.169.254 64:ff9b::a9fe:a9fe 2002:a9fe:a9fe:: fe80::1 fe80::1%eth0 fd00:ec2::254 100.100.100.200 168.63.129.16 192.0.0.192 0.1.2.3 224.0.0.1 255.255.255.255 ff02::1 ::7f00:1 ::ffff:0:7f00:1 2001::1",
	} {
		for address := range strings.FieldsSeq(addresses) {
			if got := zoneOf(netip.MustParseAddr(address)); got != want {
				t.Errorf("%s is in zone %d, want %d", address, got, want)
			}
		}
	}
}

func TestACrawlNeverMovesToAMorePrivateNetwork(t *testing.T) {
	ips := []string{"203.0.113.9", "192.168.1.9", "127.0.0.9", "169.254.169.254"}
	for from, start := range ips[:3] {
		for to, other := range ips {
			inWorld(t, routes{"/away": redirect("http://other.test/x")}.serve, func(w *world) {
				w.names["site.test"], w.names["other.test"] = []string{start}, []string{other}
				_, err := w.gate(Config{}).Fetch(w.t.Context(), Request{URL: home + "/away"})
				dialled := slices.Contains(w.dialled, other+":80")
				if allowed := to <= from; allowed != (err == nil) || allowed != dialled || !allowed && !reason.AddressRefused.Is(err) {
					t.Errorf("from %s to %s: error %v, dialled %v", start, other, err, w.dialled)
				}
			})
		}
	}
}

func TestOddSpellingsAreRefusedBeforeAnyConnection(t *testing.T) {
	inWorld(t, say(""), func(w *world) {
		for _, config := range []Config{{}, {PublicOnly: true}} {
			g := w.gate(config)
			for host := range strings.FieldsSeq("127.1 2130706433 0x7f.0.0.1 0177.0.0.1 0x7f000001 127.0.0.1. １２７。０。０。１ %31%32%37.0.0.1 0 " +
				"[::1] [::ffff:7f00:1] [0:0:0:0:0:ffff:10.0.0.1] [64:ff9b::a9fe:a9fe] LOCALHOST localhost. app.localhost 198.18.0.5 10.0.0.1:8080") {
				_ = w.expectRefusal(g, Request{URL: "http://" + host + "/", Purpose: Resource}, reason.AddressRefused)
				if _, err := g.Dial(w.t.Context(), host); !reason.AddressRefused.Is(err) {
					t.Errorf("dialling %s: %v", host, err)
				}
			}
			_ = w.expectRefusal(g, Request{URL: "file:///etc/hosts"}, reason.NotFetchable)
			_ = w.expectRefusal(g, Request{URL: "http://me:secret@site.test/"}, reason.CredentialsRefused)
			_ = w.expectRefusal(g, Request{URL: home + "/" + strings.Repeat("a", 8<<10)}, reason.OverlongAddress)
		}
		if len(w.dialled) > 0 {
			t.Errorf("dialled %v", w.dialled)
		}
	})
}

func TestANameThatChangesItsAddressIsCheckedAgain(t *testing.T) {
	for _, publicOnly := range []bool{false, true} {
		inWorld(t, status(200, "Connection", "close"), func(w *world) {
			w.names["site.test"] = []string{"203.0.113.7", "127.0.0.1"}
			_ = w.expectRefusal(w.gate(Config{PublicOnly: publicOnly}), Request{URL: home + "/"}, reason.AddressRefused)
			if !slices.Equal(w.dialled, []string{"203.0.113.7:80"}) {
				t.Errorf("dialled %v", w.dialled)
			}
		})
	}
}

func TestAPublicNameGainsNothingFromAPrivateAddressBesideIt(t *testing.T) {
	inWorld(t, say(""), func(w *world) {
		w.names["site.test"], w.names["mixed.test"] = []string{"203.0.113.7 127.0.0.1"}, []string{"10.0.0.1 203.0.113.8"}
		g := w.gate(Config{})
		w.fetch(g, Request{URL: home + "/"})
		w.fetch(g, Request{URL: "http://mixed.test/"})
		w.fetch(g, Request{URL: "http://site.test:81/"})
		_ = w.expectRefusal(g, Request{URL: "http://127.0.0.1/"}, reason.AddressRefused)
		if slices.ContainsFunc(w.dialled, func(address string) bool { return !strings.HasPrefix(address, "203.") }) {
			t.Errorf("dialled %v", w.dialled)
		}
	})
}

func TestFakeIPsArePublicForNamesAlone(t *testing.T) {
	inWorld(t, say(""), func(w *world) {
		w.names["site.test"], w.names["cdn.test"] = []string{"198.18.0.5"}, []string{"198.18.0.6"}
		g := w.gate(Config{})
		w.fetch(g, Request{URL: home + "/"})
		w.fetch(g, Request{URL: "http://cdn.test/"})
		_ = w.expectRefusal(g, Request{URL: "http://192.168.0.1/"}, reason.AddressRefused)
		_ = w.expectRefusal(w.gate(Config{PublicOnly: true}), Request{URL: home + "/"}, reason.AddressRefused)
	})
}

func TestPublicOnlyLetsThroughTheListedPortAlone(t *testing.T) {
	inWorld(t, say(""), func(w *world) {
		g := w.gate(Config{Start: "http://127.0.0.1:81/", PublicOnly: true, AllowHosts: []string{"127.0.0.1:8080", "169.254.169.254:80"}})
		w.fetch(g, Request{URL: "http://127.0.0.1:8080/"})
		_ = w.expectRefusal(g, Request{URL: "http://127.0.0.1:81/"}, reason.AddressRefused)
		_ = w.expectRefusal(g, Request{URL: "http://169.254.169.254/"}, reason.AddressRefused)
	})
}

func TestAProxyIsExemptAndItsTargetIsChecked(t *testing.T) {
	proxy := func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Header.Get("Proxy-Authorization") != basic("me", "pw"), r.Host == "closed.test:443":
			w.WriteHeader(http.StatusProxyAuthRequired)
		case r.Method == http.MethodConnect:
			conn, _, _ := http.NewResponseController(w).Hijack()
			_, _ = io.WriteString(conn, "HTTP/1.1 200 OK\r\n\r\n")
			_, _ = io.Copy(conn, conn)
			_ = conn.Close()
		}
	}
	inWorld(t, proxy, func(w *world) {
		w.names["inner.test"], w.names["mixed.test"], w.names["unknown.test"] = []string{"10.0.0.1"}, []string{"203.0.113.8 10.0.0.1"}, []string{""}
		config := Config{Proxy: func(*url.URL) (*url.URL, error) { return url.Parse("http://me:pw@127.0.0.1:3128") }}
		g := w.gate(config)
		w.fetch(g, Request{URL: home + "/a[1]"})
		w.expectCount("site.test/a[1]", 1)
		w.fetch(g, Request{URL: "http://unknown.test/"})
		for _, host := range []string{"inner.test", "mixed.test", "127.0.0.1:3128"} {
			_ = w.expectRefusal(g, Request{URL: "http://" + host + "/"}, reason.AddressRefused)
		}
		_ = w.expectRefusal(g, Request{URL: "https://closed.test/"}, reason.ProxyFailed)
		config.PublicOnly = true
		_ = w.expectRefusal(w.gate(config), Request{URL: "http://unknown.test/"}, reason.HostNotFound)

		conn, err := g.Dial(w.t.Context(), "site.test:443")
		if err != nil {
			w.t.Fatal(err)
		}
		defer conn.Close()
		echo := make([]byte, 2)
		_, _ = conn.Write([]byte("hi"))
		if _, _ = io.ReadFull(conn, echo); string(echo) != "hi" || slices.ContainsFunc(w.dialled, func(a string) bool { return a != "127.0.0.1:3128" }) {
			t.Errorf("the tunnel gave %q; dialled %v", echo, w.dialled)
		}
	})
}
