package library

import (
	"net"
	"strings"
	"time"

	"golang.org/x/net/publicsuffix"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// CheckCookies says why a file of cookies can't sign in at a typed address, or returns nil.
func CheckCookies(typed, text string) error {
	address, err := weburl.Typed(typed)
	if err == nil {
		_, err = cookiesFor(address, text, time.Now())
	}
	return err
}

// cookiesFor reads a file of cookies, and refuses one that would leave a save signed out with nothing to show it.
func cookiesFor(address, text string, now time.Time) (*crawler.Session, error) {
	session, err := crawler.ParseCookies(text)
	if err != nil {
		return nil, err
	}
	host := weburl.Host(address)
	var lastExpired time.Time
	for _, cookie := range session.Cookies {
		switch {
		case registeredName(cookie.Domain) != registeredName(host): // the site may lead on to www, or to a host for members
		case cookie.Expires.IsZero() || cookie.Expires.After(now):
			return session, nil
		case cookie.Expires.After(lastExpired):
			lastExpired = cookie.Expires
		}
	}
	if lastExpired.IsZero() {
		return nil, reason.CookiesElsewhere.With("host", host, "other", strings.TrimPrefix(session.Cookies[0].Domain, "."))
	}
	return nil, reason.CookiesExpired.With("host", host, "date", lastExpired.Format(time.DateOnly))
}

func registeredName(host string) string {
	if bare, _, err := net.SplitHostPort(host); err == nil {
		host = bare
	}
	host = strings.Trim(host, ".[]")
	if name, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil && net.ParseIP(host) == nil {
		return name
	}
	return host
}
