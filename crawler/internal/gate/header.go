package gate

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/http/httpguts"

	"sitekeep/crawler/weburl"
)

const acceptPages = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"

// An identity is what requests say of who is asking.
type identity struct {
	config    *Config
	jar       *jar
	languages string
}

func newIdentity(config *Config) *identity {
	return &identity{config: config, jar: newJar(config.Cookies), languages: acceptLanguage(config.Languages)}
}

// acceptLanguage writes languages as a browser does: each region's followed by its plain form, with falling weights.
func acceptLanguage(languages []string) string {
	var tags []string
	for i, tag := range languages {
		base, _, _ := strings.Cut(tag, "-")
		if i+1 < len(languages) && strings.HasPrefix(languages[i+1], base+"-") {
			base = tag
		}
		for _, one := range []string{tag, base} {
			if !slices.Contains(tags, one) {
				tags = append(tags, one)
			}
		}
	}
	for i := 1; i < len(tags); i++ {
		tags[i] += ";q=0." + strconv.Itoa(max(10-i, 1))
	}
	return strings.Join(tags, ",")
}

func (id *identity) agentFor(t *target) string {
	if id.config.AgentFor == nil {
		return id.config.UserAgent
	}
	return cmp.Or(id.config.AgentFor(t.name), id.config.UserAgent)
}

// headerFor builds one hop's header. What the caller gave in confidence stays with the origin that it asked.
func (id *identity) headerFor(request *Request, t *target, address string) http.Header {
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
	header.Set("User-Agent", id.agentFor(t))
	set("Accept-Language", cmp.Or(id.languages, header.Get("Accept-Language")))
	set("Accept", cmp.Or(header.Get("Accept"), accept))
	set("Accept-Encoding", encodings)
	set("Referer", refererFor(cmp.Or(request.Referer, header.Get("Referer")), request.ReferrerPolicy, t))
	if !request.NoCookies {
		set("Cookie", id.jar.header(t, header.Get("Cookie")))
	}
	if address == request.ValidFor || request.ValidFor == "*" {
		set("If-None-Match", request.ETag)
		set("If-Modified-Since", request.LastModified)
	}
	if header.Get("Authorization") == "" && id.signsInTo(t) {
		set("Authorization", basic(id.config.Auth.Username, id.config.Auth.Password))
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
func (id *identity) signsInTo(t *target) bool {
	if id.config.Auth == nil || t.url.Scheme == "http" && strings.HasPrefix(id.config.Start, "https:") {
		return false
	}
	address := id.config.Start
	if id.config.Auth.Host != "" {
		address = t.url.Scheme + "://" + id.config.Auth.Host + "/"
	}
	own, err := parseTarget(address)
	return err == nil && own.site() == t.site()
}
