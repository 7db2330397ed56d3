package gate

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"sitekeep/crawler/reason"
)

func TestEachAddressIsFetchedOnce(t *testing.T) {
	style := func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(time.Second)
		labelled("Cache-Control", "no-store", "p{}")(w, r)
	}
	inWorld(t, routes{"/style": style, "/old": redirect("/style"), "/broken": status(500), "/silent": hang}.serve, func(w *world) {
		g := w.gate(Config{})
		for range 2 {
			var all sync.WaitGroup
			for _, path := range []string{"/style", "/style#a", "/./style", "/old"} {
				all.Go(func() {
					if got := w.fetch(g, Request{URL: home + path, Purpose: Resource}).Body; string(got) != "p{}" {
						t.Errorf("%s gave %q", path, got)
					}
				})
			}
			all.Wait()
			w.fetch(g, Request{URL: home + "/broken"})
			_ = w.expectRefusal(g, Request{URL: home + "/silent"}, reason.NoAnswer)
		}
		for path, want := range map[string]int{"/style": 1, "/old": 1, "/broken": 3, "/silent": 3} {
			w.expectCount(path, want)
		}
	})
}

func TestWhatMayDifferIsFetchedAgain(t *testing.T) {
	site := routes{"/varies": status(200, "Vary", "accept, Accept-Encoding"), "/door": status(302, "Location", "/in", "Set-Cookie", "a=1")}
	inWorld(t, site.serve, func(w *world) {
		g := w.gate(Config{})
		for range 2 {
			w.fetch(g, Request{URL: home + "/varies", Header: http.Header{"Accept": {"image/avif"}}})
			w.fetch(g, Request{URL: home + "/varies"})
			w.fetch(g, Request{URL: home + "/post", Method: http.MethodPost})
			w.fetch(g, Request{URL: home + "/range", Header: http.Header{"Range": {"bytes=0-"}}})
			w.fetch(g, Request{URL: home + "/door"})
			w.fetch(g, Request{URL: home + "/once", NoCache: true})
		}
		for _, path := range []string{"/varies", "/post", "/range", "/door", "/once"} {
			w.expectCount(path, 2)
		}
	})
}

func TestANotModifiedAnswersOnlyThoseWhoHoldTheCopy(t *testing.T) {
	page := func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Etag", `"1"`)
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader("text"))
	}
	inWorld(t, routes{"/page": page, "/old": redirect("/page")}.serve, func(w *world) {
		g := w.gate(Config{})
		if got := w.fetch(g, Request{URL: home + "/old", ETag: `"1"`, ValidFor: home + "/page"}).Status; got != http.StatusNotModified {
			t.Errorf("a conditional request gave %d", got)
		}
		if got := w.fetch(g, Request{URL: home + "/page", Header: http.Header{"If-None-Match": {`"1"`}}}).Body; string(got) != "text" {
			t.Errorf("a plain request gave %q", got)
		}
		if got := w.visitsTo("/old")[0].header.Get("If-None-Match"); got != "" {
			t.Errorf("another address was sent %s", got)
		}
	})
}

func TestAResourceOutlivesTheTabThatAskedButNotForLong(t *testing.T) {
	inWorld(t, routes{"/picture": after(8 * time.Second), "/silent": hang}.serve, func(w *world) {
		g := w.gate(Config{})
		giveUp := func(path string) {
			ctx, cancel := context.WithTimeout(w.t.Context(), 7*time.Second)
			defer cancel()
			if _, err := g.Fetch(ctx, Request{URL: home + path, Purpose: Resource}); err == nil {
				t.Errorf("%s came too soon", path)
			}
		}
		giveUp("/picture")
		w.fetch(g, Request{URL: home + "/picture", Purpose: Resource})
		w.expectCount("/picture", 1)

		giveUp("/silent")
		time.Sleep(3 * time.Second)
		if w.mu.Lock(); w.open != 0 {
			t.Error("a request that nobody wants is still open")
		}
		w.mu.Unlock()
		_ = w.expectRefusal(g, Request{URL: home + "/silent", Purpose: Resource}, reason.NoAnswer)
		w.expectCount("/silent", 3)
	})
}

func TestTheSpoolKeepsWhatIsStillAskedFor(t *testing.T) {
	s := newSpool(t.TempDir(), 40, 100)
	defer s.close()
	put := func(key string) { s.put(key, outcome{reply: &Response{Body: []byte(strings.Repeat(key, 10))}}) }
	holds := func(key string) bool {
		o, found := s.get(key, func(*outcome) bool { return true })
		return found && string(o.reply.Body) == strings.Repeat(key, 10)
	}
	put("*")
	for _, key := range "abcdefghijkl" {
		if put(string(key)); !holds("*") {
			t.Fatalf("the shared file was lost at %c", key)
		}
	}
	if holds("a") || !holds("l") {
		t.Error("the spool does not drop the oldest")
	}
}

func TestCookiesFollowTheirDomains(t *testing.T) {
	set := status(200, "Set-Cookie", `prefs={"a":1}; Path=/`, "Set-Cookie", "wide=1; Domain=shop.co.uk", "Set-Cookie", "suffix=1; Domain=co.uk",
		"Set-Cookie", "secret=1; Secure")
	inWorld(t, routes{"/set": set}.serve, func(w *world) {
		g := w.gate(Config{NoRobots: true, Cookies: []*http.Cookie{
			{Name: "mine", Value: "1", Domain: "shop.co.uk", Path: "/"}, {Name: "ours", Value: "1", Domain: ".shop.co.uk", Path: "/"},
		}})
		w.fetch(g, Request{URL: "http://shop.co.uk/set"})
		for host, want := range map[string]string{
			"shop.co.uk": `mine=1; ours=1; prefs={"a":1}; wide=1`, "img.shop.co.uk": "ours=1; wide=1", "rival.co.uk": "",
		} {
			w.fetch(g, Request{URL: "http://" + host + "/get"})
			if got := w.visits[len(w.visits)-1].header.Get("Cookie"); got != want {
				t.Errorf("%s got %q, want %q", host, got, want)
			}
		}
	})
}

func TestTheNewerOfTheBrowsersAndTheJarsCookieWins(t *testing.T) {
	inWorld(t, routes{"/set": status(200, "Set-Cookie", "id=new; Path=/")}.serve, func(w *world) {
		g := w.gate(Config{})
		g.SetCookies(home, []*http.Cookie{{Name: "id", Value: "old", Path: "/"}, {Name: "theme", Value: "light", Path: "/"}})
		w.fetch(g, Request{URL: home + "/set"})
		g.SetCookies(home, []*http.Cookie{{Name: "id", Value: "old", Path: "/"}})
		w.fetch(g, Request{URL: home + "/get", Header: http.Header{"Cookie": {"id=old; theme=dark; seen=1"}}})
		if got := w.visitsTo("/get")[0].header.Get("Cookie"); got != "id=new; theme=dark; seen=1" {
			t.Errorf("got %q", got)
		}
	})
}

func TestSecretsStayWithTheirOwnHost(t *testing.T) {
	inWorld(t, routes{"/away": redirect("http://site.test:81/landing")}.serve, func(w *world) {
		g := w.gate(Config{Auth: &Auth{Host: "site.test", Username: "me", Password: "pw"}})
		w.fetch(g, Request{URL: home + "/away", Referer: home + "/private?token=1", Header: http.Header{"Cookie": {"a=1"}, "User-Agent": {"other"}}})
		own, other := w.visitsTo("/away")[0].header, w.visitsTo("/landing")[0].header
		if own.Get("Authorization") != basic("me", "pw") || own.Get("Referer") != home+"/private?token=1" || !strings.HasSuffix(own.Get("User-Agent"), " Sitekeep/dev") {
			t.Errorf("its own host got %v", own)
		}
		if other.Get("Authorization")+other.Get("Cookie") != "" || other.Get("Referer") != home+"/" {
			t.Errorf("another host got %v", other)
		}
		w.fetch(w.gate(Config{Start: "https://site.test/", Auth: &Auth{Username: "me"}}), Request{URL: home + "/unencrypted"})
		if got := w.visitsTo("/unencrypted")[0].header.Get("Authorization"); got != "" {
			t.Errorf("a password for https went out in the clear: %s", got)
		}
	})
}
