package library

import (
	"testing"
	"time"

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
