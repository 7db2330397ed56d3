package gate

import (
	"net"
	"net/url"
	"strings"

	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

const longestAddress = 8 << 10

// A target is an address in the one spelling that is checked, sent and cached.
type target struct {
	address    string // without its fragment
	origin     string
	name, port string // the host without brackets, and the port even if it is the scheme's own
	resource   string // path and query
	url        *url.URL
}

func parseTarget(address string) (*target, error) {
	address, _, _ = strings.Cut(address, "#")
	if len(address) > longestAddress {
		return nil, reason.OverlongAddress.With()
	}
	address, err := weburl.Resolve(address, address)
	scheme, rest, _ := strings.Cut(address, "://")
	slash := strings.IndexByte(rest, '/')
	if err != nil || scheme != "http" && scheme != "https" || slash <= 0 {
		return nil, reason.NotFetchable.With()
	}
	authority, resource := rest[:slash], rest[slash:]
	if strings.Contains(authority, "@") {
		return nil, reason.CredentialsRefused.With()
	}
	path, query, hasQuery := strings.Cut(resource, "?")
	u := &url.URL{Scheme: scheme, Host: authority, Path: path, RawPath: path, RawQuery: query, ForceQuery: hasQuery}
	if decoded, err := url.PathUnescape(path); err == nil {
		u.Path = decoded
	}
	t := &target{address: address, origin: scheme + "://" + authority, name: u.Hostname(), port: u.Port(), resource: resource, url: u}
	if t.port == "" {
		t.port = "80"
		if scheme == "https" {
			t.port = "443"
		}
	}
	return t, nil
}

// site names the host for pacing: www. and the bare name, http and https, are one.
func (t *target) site() string {
	name := strings.TrimPrefix(strings.TrimSuffix(t.name, "."), "www.")
	if t.port == "80" || t.port == "443" {
		return name
	}
	return net.JoinHostPort(name, t.port)
}

// onWire keeps the path as a browser sends it, where net/url would escape it further.
func (t *target) onWire(proxied bool) *url.URL {
	u := *t.url
	if u.EscapedPath() != u.RawPath {
		u.Opaque = u.RawPath
		if proxied && u.Scheme == "http" || strings.HasPrefix(u.RawPath, "//") {
			u.Opaque = "//" + u.Host + u.RawPath
		}
	}
	return &u
}
