package gate

import (
	"cmp"
	"net/http"
	"strings"

	"golang.org/x/net/http/httpguts"

	"sitekeep/crawler/weburl"
)

const acceptPages = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"

// headerFor builds one hop's header. What the caller gave in confidence stays with the origin that it asked.
func (g *Gate) headerFor(request *Request, t *target, address string) http.Header {
	header := make(http.Header, len(request.Header)+6)
	for name, values := range request.Header {
		if name = http.CanonicalHeaderKey(name); passesOn(name) {
			header[name] = values
		}
	}
	if address != request.URL && weburl.Origin(request.URL) != t.origin {
		header.Del("Authorization")
		header.Del("Cookie")
	}
	if request.Body == nil && request.repeatable() {
		header.Del("Content-Type")
	}
	set := func(name, value string) {
		if header.Del(name); value != "" && httpguts.ValidHeaderFieldValue(value) {
			header.Set(name, value)
		}
	}
	accept, encodings := "*/*", "gzip, deflate, br, zstd"
	if request.Purpose == Page {
		accept = acceptPages
	}
	if header.Get("Range") != "" {
		encodings = "identity"
	}
	header.Set("User-Agent", g.config.UserAgent)
	set("Accept", cmp.Or(header.Get("Accept"), accept))
	set("Accept-Encoding", encodings)
	set("Referer", refererFor(cmp.Or(request.Referer, header.Get("Referer")), t))
	set("Cookie", g.jar.header(t, header.Get("Cookie")))
	if address == request.ValidFor || request.ValidFor == "*" {
		set("If-None-Match", request.ETag)
		set("If-Modified-Since", request.LastModified)
	}
	if header.Get("Authorization") == "" && g.signsInTo(t) {
		set("Authorization", basic(g.config.Auth.Username, g.config.Auth.Password))
	}
	return header
}

func passesOn(name string) bool {
	switch name {
	case "Host", "Connection", "Keep-Alive", "Content-Length", "Transfer-Encoding", "Te", "Trailer", "Upgrade", "Expect",
		"Proxy-Authorization", "Proxy-Connection", "If-None-Match", "If-Modified-Since":
		return false
	}
	// Client hints would tell of a different program on the browser's requests than on the rest.
	return httpguts.ValidHeaderFieldName(name) && !strings.HasPrefix(name, "Sec-Ch-Ua")
}

// signsInTo reports that the target is the password's own host, and no less secure than the start.
func (g *Gate) signsInTo(t *target) bool {
	if g.config.Auth == nil || t.url.Scheme == "http" && strings.HasPrefix(g.config.Start, "https:") {
		return false
	}
	address := g.config.Start
	if g.config.Auth.Host != "" {
		address = t.url.Scheme + "://" + g.config.Auth.Host + "/"
	}
	own, err := parseTarget(address)
	return err == nil && own.site() == t.site()
}

// refererFor follows the browsers' default, strict-origin-when-cross-origin.
func refererFor(page string, t *target) string {
	if page == "" {
		return ""
	}
	from, err := parseTarget(page)
	switch {
	case err != nil, from.url.Scheme == "https" && t.url.Scheme == "http":
		return ""
	case from.origin != t.origin:
		return from.origin + "/"
	}
	return from.address
}
