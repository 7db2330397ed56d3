package textapi

import (
	"net/http"
	"slices"
	"strings"
	"testing"
)

func (b *bench) expectDialledOnly(addresses ...string) {
	b.t.Helper()
	if got := slices.Compact(slices.Sorted(slices.Values(b.dialled))); !slices.Equal(got, addresses) {
		b.t.Errorf("dialled %v, want %v", got, addresses)
	}
}

func TestALiteralPrivateAddressIsABadParameter(t *testing.T) {
	onBench(t, site{}, func(b *bench) {
		for host := range strings.FieldsSeq("127.0.0.1 127.1 2130706433 0x7f.1 0177.0.0.1 0 １０.０.０.１ 10.0.0.1:8080 172.16.0.1 192.168.1.1 100.64.0.1 198.18.0.1 " +
			"169.254.169.254 [::] [::1] [fd00::1] [fe80::1] [::ffff:127.0.0.1] [::ffff:a9fe:a9fe] [64:ff9b::a00:1] [2002:7f00:1::]") {
			b.expect(b.post("http://"+host+"/", ""), 400, "private")
		}
		b.expect(b.post("http://site.test@127.0.0.1/", ""), 400, "url")
		b.expect(b.post(`http://127.0.0.1\@site.test/`, ""), 400, "private")
		b.expectDialledOnly()
	})
}

func TestANameThatResolvesToAPrivateAddressFailsTheTask(t *testing.T) {
	onBench(t, site{}, func(b *bench) {
		for ip := range strings.FieldsSeq("127.0.0.1 10.0.0.1 169.254.169.254 198.18.0.1 ::1 fd00::1 ::ffff:192.168.0.1 64:ff9b::7f00:1") {
			b.names["site.test"] = []string{ip}
			if got := b.crawl(home, ""); got.Status != "failed" || !strings.Contains(text(got.Error), "private") || strings.Contains(*got.Error, ip) {
				t.Errorf("%s: %s, %s", ip, got.Status, text(got.Error))
			}
		}
		if got := b.crawl("http://localhost:8080/", ""); got.Status != "failed" {
			t.Errorf("localhost: %s", got.Status)
		}
		b.expectDialledOnly()
	})
}

func TestANameThatTurnsPrivateIsNotFollowedThere(t *testing.T) {
	closing := func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Connection", "close")
		linking("/next")(w, r)
	}
	onBench(t, site{"*": closing}, func(b *bench) {
		b.names["site.test"] = []string{"203.0.113.7", "127.0.0.1"}
		if got := b.crawl(home, ""); got.Progress.Success != 1 || got.Progress.Skipped != 1 {
			t.Errorf("%+v", got.Progress)
		}
		b.expectDialledOnly("203.0.113.7:80")
	})
}

func TestNoRedirectLeadsToAPrivateAddress(t *testing.T) {
	pages := site{"/": linking("/a", "/b", "/c"), "/a": redirect("http://169.254.169.254/"), "/b": redirect("http://www.site.test/inner"), "/c": redirect("http://[::ffff:7f00:1]/")}
	onBench(t, pages, func(b *bench) {
		b.names["www.site.test"] = []string{"10.0.0.1"}
		if got := b.crawl(home, ""); got.Progress.Crawled != 1 || got.Progress.Skipped != 3 {
			t.Errorf("%+v", got.Progress)
		}
		pages["/robots.txt"] = redirect("http://www.site.test/robots.txt")
		if got := b.crawl(home, ""); got.Status != "failed" {
			t.Errorf("with robots.txt sent inward: %s", got.Status)
		}
		b.expectDialledOnly("203.0.113.7:80")
	})
}

func TestAnAllowedHostOpensThatPortAlone(t *testing.T) {
	onBench(t, site{"/": linking("/side"), "/side": redirect("http://127.0.0.1:8001/")}, func(b *bench) {
		b.restart("127.0.0.1:8000")
		if got := b.crawl("http://127.0.0.1:8000/", ""); got.Progress.Success != 1 || got.Progress.Skipped != 1 {
			t.Errorf("%+v", got.Progress)
		}
		b.expect(b.post("http://127.0.0.1:8001/", ""), 400, "private")
		b.expectDialledOnly("127.0.0.1:8000")
	})
}
