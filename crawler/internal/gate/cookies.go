package gate

import (
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/publicsuffix"
)

const (
	longestCookie     = 4096
	rememberedCookies = 1024
)

type jar struct {
	cookies  *cookiejar.Jar
	renewals renewals

	mu sync.Mutex
	// held is every name=value that the jar has had. A browser that sends one of these may be behind the times;
	// any other value was set by a script, and is newer.
	held map[string]bool
}

func newJar(cookies []*http.Cookie) *jar {
	inner, _ := cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List}) // it never fails
	j := &jar{cookies: inner, held: map[string]bool{}}
	for _, cookie := range cookies {
		j.restore(cookie, &url.URL{Scheme: "https", Host: strings.TrimPrefix(cookie.Domain, "."), Path: "/"})
	}
	for _, cookie := range cookies {
		if domain := strings.TrimPrefix(cookie.Domain, "."); !slices.Contains(j.renewals.domains, domain) {
			j.renewals.domains = append(j.renewals.domains, domain)
		}
	}
	return j
}

// SetCookies takes the cookies that a browser holds for an address. A Domain with a leading dot includes subdomains.
func (g *Gate) SetCookies(address string, cookies []*http.Cookie) {
	t, err := parseTarget(address)
	if err != nil {
		return
	}
	for _, cookie := range cookies {
		from := t.url
		if cookie.Domain != "" {
			from = &url.URL{Scheme: "https", Host: strings.TrimPrefix(cookie.Domain, "."), Path: "/"}
		}
		g.identity.jar.mu.Lock()
		known := g.identity.jar.held[cookie.Name+"="+cookie.Value]
		g.identity.jar.mu.Unlock()
		if !known || !slices.ContainsFunc(g.identity.jar.cookies.Cookies(t.url), func(c *http.Cookie) bool { return c.Name == cookie.Name }) {
			g.identity.jar.restore(cookie, from)
		}
	}
}

// Cookies gives the names and values that a request for an address would carry.
func (g *Gate) Cookies(address string) []*http.Cookie {
	t, err := parseTarget(address)
	if err != nil {
		return nil
	}
	return g.identity.jar.cookies.Cookies(t.url)
}

func (j *jar) restore(cookie *http.Cookie, from *url.URL) {
	own := *cookie
	if !strings.HasPrefix(own.Domain, ".") {
		own.Domain = ""
	}
	j.set(from, &own)
}

func (j *jar) set(from *url.URL, cookie *http.Cookie) {
	pair := cookie.Name + "=" + cookie.Value
	if len(pair) > longestCookie || strings.ContainsFunc(pair, func(r rune) bool { return r < ' ' || r == ';' || r == 0x7f }) {
		return
	}
	j.cookies.SetCookies(from, []*http.Cookie{cookie})
	j.renewals.note(j.cookies, from, *cookie)
	j.mu.Lock()
	defer j.mu.Unlock()
	if len(j.held) >= rememberedCookies {
		clear(j.held)
	}
	j.held[pair] = true
}

// receive keeps a reply's cookies. Browsers allow quotes and more in a name or value than net/http does,
// so only the attributes go through its parser.
func (j *jar) receive(t *target, header http.Header) {
	for _, line := range header.Values("Set-Cookie") {
		pair, attributes, _ := strings.Cut(line, ";")
		name, value, named := strings.Cut(pair, "=")
		if cookie, err := http.ParseSetCookie("n=v;" + attributes); err == nil && named {
			cookie.Name, cookie.Value = strings.TrimSpace(name), strings.TrimSpace(value)
			j.set(t.url, cookie)
		}
	}
}

// header merges the jar's cookies for a target with those that a browser sent.
func (j *jar) header(t *target, fromBrowser string) string {
	var pairs []string
	for _, cookie := range j.cookies.Cookies(t.url) {
		pairs = append(pairs, cookie.Name+"="+cookie.Value)
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	for pair := range strings.SplitSeq(fromBrowser, "; ") {
		name, _, _ := strings.Cut(pair, "=")
		at := slices.IndexFunc(pairs, func(own string) bool { return strings.HasPrefix(own, name+"=") })
		switch {
		case pair == "":
		case at < 0:
			pairs = append(pairs, pair)
		case !j.held[pair]:
			pairs[at] = pair
		}
	}
	return strings.Join(pairs, "; ")
}
