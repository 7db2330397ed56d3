package crawler

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// A Session is what keeps a person signed in to a site. It is a secret.
type Session struct {
	Cookies []Cookie `json:"cookies,omitempty"`

	// Username and Password are for HTTP Basic, and go only to Host: a name, with its port if it has one.
	Username string `json:"username,omitempty"`
	Password string `json:"password,omitempty"`
	Host     string `json:"host,omitempty"`
}

// A Cookie is one of a session's cookies.
type Cookie struct {
	Name    string    `json:"name"`
	Value   string    `json:"value"`
	Domain  string    `json:"domain"` // with a leading dot, it includes subdomains
	Path    string    `json:"path"`
	Secure  bool      `json:"secure,omitempty"`
	Expires time.Time `json:"expires,omitzero"`
}

// ParseCookies reads a Netscape cookies.txt, as browser extensions and curl write it, or an extension's JSON.
func ParseCookies(text string) (*Session, error) {
	text, _, _ = transform.String(unicode.BOMOverride(transform.Nop), text)
	if trimmed := strings.TrimSpace(text); strings.HasPrefix(trimmed, "[") || strings.HasPrefix(trimmed, "{") {
		return parseJSONCookies(trimmed)
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	session := &Session{}
	for number, line := range strings.Split(text, "\n") {
		line = strings.TrimPrefix(strings.TrimLeft(line, " \t"), "#HttpOnly_")
		if line == "" || line[0] == '#' {
			continue
		}
		cookie, ok := parseCookieLine(line)
		if !ok {
			return nil, reason.CookiesUnreadable.With("line", strconv.Itoa(number+1))
		}
		session.Cookies = append(session.Cookies, cookie)
	}
	if len(session.Cookies) == 0 {
		return nil, reason.CookiesMissing.With()
	}
	return session, nil
}

func parseCookieLine(line string) (Cookie, bool) {
	fields := strings.SplitN(line, "\t", 7)
	if len(fields) < 6 {
		fields = strings.Fields(line) // an editor has turned the tabs into spaces
	}
	if len(fields) < 6 || fields[0] == "" {
		return Cookie{}, false
	}
	subdomains, badFlag := strconv.ParseBool(fields[1])
	secure, badSecure := strconv.ParseBool(fields[3])
	expires, badTime := strconv.ParseFloat(fields[4], 64)
	if badFlag != nil || badSecure != nil || badTime != nil && fields[4] != "" {
		return Cookie{}, false
	}
	cookie := Cookie{
		Name: fields[5], Value: strings.TrimSpace(strings.Join(fields[6:], " ")),
		Domain: strings.ToLower(strings.TrimPrefix(fields[0], ".")), Path: fields[2], Secure: secure,
	}
	if subdomains {
		cookie.Domain = "." + cookie.Domain
	}
	cookie.Expires = expiryAt(expires)
	return cookie, true
}

// sessionOf keeps a browser's cookies.
func sessionOf(cookies []*http.Cookie) *Session {
	session := &Session{}
	for _, c := range cookies {
		session.Cookies = append(session.Cookies,
			Cookie{Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path, Secure: c.Secure, Expires: c.Expires})
	}
	return session
}

// signIn gives a gate the session, which may be nil.
func (s *Session) signIn(config *gate.Config) {
	if s == nil {
		return
	}
	for _, c := range s.Cookies {
		config.Cookies = append(config.Cookies,
			&http.Cookie{Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path, Secure: c.Secure, Expires: c.Expires})
	}
	if s.Username != "" || s.Password != "" {
		config.Auth = &gate.Auth{Host: s.Host, Username: s.Username, Password: s.Password}
	}
}

// splitCredentials turns a user name and password typed into an address into a session.
func splitCredentials(address string) (string, *Session) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.User == nil {
		return address, nil
	}
	password, _ := parsed.User.Password()
	return weburl.WithoutCredentials(address), &Session{Username: parsed.User.Username(), Password: password, Host: parsed.Host}
}
