// Package guard holds the checks that keep other programs and web pages away from a loopback listener.
package guard

import (
	"crypto/subtle"
	"net"
	"net/http"
	"net/netip"
	"net/url"
)

// SecretHeader carries the per-launch secret. A header, unlike a cookie, is never sent on another page's behalf.
const SecretHeader = "X-Sitekeep-Secret" //nolint:gosec // the name of a header

// Secret refuses requests without the secret.
func Secret(secret string, next http.Handler) http.Handler {
	return check(next, http.StatusUnauthorized, "Open the address that Sitekeep printed, with its secret.", func(r *http.Request) bool {
		return subtle.ConstantTimeCompare([]byte(r.Header.Get(SecretHeader)), []byte(secret)) == 1
	})
}

// Host refuses requests made to a name, other than localhost: a web page can point a name of its own at this computer.
func Host(next http.Handler) http.Handler {
	return check(next, http.StatusForbidden, "Sitekeep does not answer to that host name.", func(r *http.Request) bool {
		host := (&url.URL{Host: r.Host}).Hostname() // clients leave out port 80
		if host == "localhost" {
			return true
		}
		named, err := netip.ParseAddr(host)
		if err != nil {
			return false
		}
		local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
		return named.IsLoopback() || local != nil && local.AddrPort().Addr().Unmap() == named
	})
}

// Origin refuses requests that a page of another origin made, the reader's included.
func Origin(next http.Handler) http.Handler {
	return check(next, http.StatusForbidden, "Sitekeep does not answer other pages.", func(r *http.Request) bool {
		origin := r.Header.Get("Origin")
		return origin == "" || origin == "http://"+r.Host
	})
}

// Headers lets the interface load only itself and frame only the reader, and lets nothing frame it.
func Headers(readerOrigin string, next http.Handler) http.Handler {
	policy := "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob: data:; font-src 'self' data:; " +
		"style-src 'self' 'unsafe-inline'; worker-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'none'; " +
		"frame-ancestors 'none'; frame-src " + readerOrigin
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

func check(next http.Handler, status int, refusal string, passes func(*http.Request) bool) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !passes(r) {
			http.Error(w, refusal, status)
			return
		}
		next.ServeHTTP(w, r)
	})
}
