package crawler

import (
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"sitekeep/crawler/reason"
)

// An exportedCookie is a cookie as browser extensions and testing tools write it in JSON.
type exportedCookie struct {
	Name, Value, Domain, Path string
	HostOnly                  *bool
	Secure                    bool
	// One of these, in seconds, in milliseconds or as a date.
	ExpirationDate, Expires, Expiry any
}

func parseJSONCookies(text string) (*Session, error) {
	var file struct{ Cookies []exportedCookie }
	var into any = &file
	if text[0] == '[' {
		into = &file.Cookies
	}
	if err := json.Unmarshal([]byte(text), into); err != nil {
		return nil, reason.CookiesBadJSON.With()
	}
	if len(file.Cookies) == 0 {
		return nil, reason.CookiesMissing.With()
	}
	session := &Session{}
	for _, c := range file.Cookies {
		if c.Domain == "" {
			return nil, reason.CookiesBadJSON.With()
		}
		cookie := Cookie{Name: c.Name, Value: c.Value, Domain: strings.ToLower(c.Domain), Path: c.Path, Secure: c.Secure}
		if c.HostOnly != nil {
			if cookie.Domain = strings.TrimPrefix(cookie.Domain, "."); !*c.HostOnly {
				cookie.Domain = "." + cookie.Domain
			}
		}
		for _, when := range []any{c.ExpirationDate, c.Expires, c.Expiry} {
			switch when := when.(type) {
			case float64:
				cookie.Expires = expiryAt(when)
			case string:
				if seconds, err := strconv.ParseFloat(when, 64); err == nil {
					cookie.Expires = expiryAt(seconds)
				} else {
					cookie.Expires, _ = time.Parse(time.RFC3339, when) // any other word means no date
				}
			}
		}
		session.Cookies = append(session.Cookies, cookie)
	}
	return session, nil
}

// expiryAt reads Unix seconds or, where that would be past any calendar, milliseconds. It is zero for a cookie with no end.
func expiryAt(count float64) time.Time {
	const lastYearInJSON, year2001InMilliseconds = 253402300799, 1e12
	if count >= year2001InMilliseconds {
		count /= 1000
	}
	if count <= 0 || count >= lastYearInJSON {
		return time.Time{}
	}
	return time.Unix(int64(count), 0).UTC()
}
