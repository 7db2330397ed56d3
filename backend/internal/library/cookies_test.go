package library

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

func TestAFileOfCookiesIsReadOrItsFaultIsNamed(t *testing.T) {
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	for text, want := range map[string]reason.Code{
		".example.org\tTRUE\t/\tFALSE\t0\tsid\tv":                                                      "",
		"\ufeff" + `[{"domain": "example.org", "hostOnly": false, "name": "sid", "value": "v"}]`:       "",
		`{"cookies": [{"domain": "www.example.org", "name": "sid", "value": "v", "expires": -1}]}`:     "",
		`[{"domain": ".example.org", "name": "sid", "value": "v", "expirationDate": 1993456000.25}]`:   "",
		`[{"domain": ".example.org", "name": "sid", "value": "v", "expiry": 1600000000000}]`:           reason.CookiesExpired,
		`[{"domain": ".example.org", "name": "sid", "value": "v", "expires": "2020-01-01T00:00:00Z"}]`: reason.CookiesExpired,
		"example.org\tFALSE\t/\tFALSE\t1600000000\tsid\tv\nother.net\tFALSE\t/\tFALSE\t0\ta\tb":        reason.CookiesExpired,
		"notexample.org\tFALSE\t/\tFALSE\t0\tsid\tv":                                                   reason.CookiesElsewhere,
		"[]":                 reason.CookiesMissing,
		"# nothing here\n":   reason.CookiesMissing,
		`[{"name": "sid"}]`:  reason.CookiesBadJSON,
		`[{"domain": "examp`: reason.CookiesBadJSON,
	} {
		session, err := cookiesFor("https://www.example.org:8443/", text, now)
		if want != "" && !want.Is(err) || want == "" && (err != nil || session.Cookies[0].Value != "v") {
			t.Errorf("%s gave %v", text, err)
		}
	}
}

func TestRenewedCookiesAndABasicPasswordOutliveTheProgram(t *testing.T) {
	live, f := newLiveSite(t, 2), newFixture(t)
	day := 0
	live.intercept = func(w http.ResponseWriter, r *http.Request) (refused bool) {
		live.change(func() {
			_, password, _ := r.BasicAuth()
			cookies := r.CookiesNamed("visit")
			refused = r.URL.Path != "/robots.txt" && (password != "tulip" || len(cookies) != 1 || cookies[0].Value < fmt.Sprint(day))
			if refused {
				w.Header().Set("WWW-Authenticate", "Basic")
				w.WriteHeader(http.StatusUnauthorized)
			} else if r.URL.Path == "/" {
				w.Header().Add("Set-Cookie", fmt.Sprintf("visit=%d; Max-Age=9999", day+1))
				w.Header().Add("Set-Cookie", "visit=planted; Domain=example.org")
			}
		})
		return refused
	}
	request := quickly(live.URL)
	request.Credentials = Credentials{Cookies: "127.0.0.1\tFALSE\t/\tFALSE\t0\tvisit\t0\nexample.org\tFALSE\t/\tFALSE\t0\tvisit\tkept", Username: "ann", Password: "tulip"}
	site := f.save(request)
	for range 2 {
		f.must(f.Close())
		f = openFixture(t, f.Dir, crawler.Config{})
		live.change(func() { day++ })
		if site = f.update(site, false); stoppedFor(site) != "done" || len(f.differences(site)) != 0 {
			t.Fatalf("on day %d it is %s, with %v", day, stoppedFor(site), f.differences(site))
		}
	}
	if cookies := f.SignIns.sessions.Load(site.ID).Cookies; len(cookies) != 2 || cookies[0].Value != "kept" || cookies[1].Expires.IsZero() {
		t.Errorf("the session holds %+v", cookies)
	}
}
