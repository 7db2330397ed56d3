package gate

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
)

const mostRenewed = 256

// renewals are the cookies that were set, since a jar was made, for the domains that it began with.
// A jar gives back only names and values, so their scope and expiry are noted as they come.
type renewals struct {
	domains []string

	mu      sync.Mutex
	cookies []*http.Cookie
}

// RenewedCookies lists them in the form that Config.Cookies takes.
func (g *Gate) RenewedCookies() []*http.Cookie {
	r := &g.identity.jar.renewals
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.cookies)
}

// note is for a cookie that has been offered to the jar, which may have refused it.
func (r *renewals) note(jar http.CookieJar, from *url.URL, cookie http.Cookie) {
	host := strings.ToLower(strings.TrimPrefix(cmp.Or(cookie.Domain, from.Hostname()), "."))
	within := func(host, domain string) bool { return host == domain || strings.HasSuffix(host, "."+domain) }
	if !within(from.Hostname(), host) || !slices.ContainsFunc(r.domains, func(own string) bool { return within(host, own) || within(own, host) }) {
		return
	}
	if cookie.Domain != "" {
		cookie.Domain = "."
	}
	if cookie.Domain += host; !strings.HasPrefix(cookie.Path, "/") {
		cookie.Path = cmp.Or(from.Path[:max(0, strings.LastIndex(from.Path, "/"))], "/")
	}
	if cookie.MaxAge > 0 {
		const longest = 400 * 24 * 60 * 60 // as browsers have it
		cookie.Expires = time.Now().Add(time.Duration(min(cookie.MaxAge, longest)) * time.Second).UTC().Truncate(time.Second)
	}
	held := jar.Cookies(&url.URL{Scheme: "https", Host: host, Path: cookie.Path})
	if !slices.ContainsFunc(held, func(c *http.Cookie) bool { return c.Name == cookie.Name && c.Value == cookie.Value }) {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cookies = slices.DeleteFunc(r.cookies, func(c *http.Cookie) bool {
		return c.Name == cookie.Name && c.Domain == cookie.Domain && c.Path == cookie.Path
	})
	if len(r.cookies) < mostRenewed {
		r.cookies = append(r.cookies, &cookie)
	}
}
