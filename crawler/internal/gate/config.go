package gate

import (
	"cmp"
	"context"
	"crypto/x509"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"runtime"
	"strings"
	"time"

	"sitekeep/crawler/reason"
)

// A Resolver looks names up. A *net.Resolver is one.
type Resolver interface {
	LookupNetIP(ctx context.Context, network, host string) ([]netip.Addr, error)
}

// A Dialer connects to an IP address that the policy has passed. A *net.Dialer is one.
type Dialer interface {
	DialContext(ctx context.Context, network, address string) (net.Conn, error)
}

// Auth is an HTTP Basic sign-in for one host, written as in an address: with its port, if it has one.
type Auth struct{ Host, Username, Password string }

// Config describes one job's use of the network.
type Config struct {
	Hosts *Hosts // shared between jobs; the gate's own by default
	Start string // the address that the person approved

	Scratch string // an existing folder for large bodies and the cache; the system's temporary one by default
	// Partials keeps unfinished downloads for later runs. Without it they carry on only within one request.
	Partials *Partials

	PublicOnly bool     // Start is not approved: only public addresses are reached
	AllowHosts []string // host:port pairs that may be private all the same

	Pace         Pace           // Normal by default
	Workers      int            // pages at once; set by Pace by default
	AssetWorkers int            // other requests at once; set by Pace by default
	CrawlDelay   *time.Duration // in place of the site's own
	NoRobots     bool

	UserAgent string                   // UserAgent("") by default
	AgentFor  func(host string) string // may name another for a host that asks for one
	Languages []string                 // the person's, best first

	// Certificate is the SHA-256, in hex, of one that the person has accepted for Start's site although it is
	// not trusted. Cookies and Auth are then left unused.
	Certificate string
	Roots       *x509.CertPool // the system's by default

	// Cookies each name their Domain: with a leading dot it includes subdomains.
	Cookies []*http.Cookie
	Auth    *Auth

	Resolver Resolver // the system's by default
	Dialer   Dialer   // the system's by default
	// Proxy names the proxy for an address, or nil. By default it follows the system's settings,
	// unless a Dialer is given.
	Proxy func(*url.URL) (*url.URL, error)

	// OnWait hears that a host has been left alone, why, and until when.
	OnWait func(why *reason.Reason, until time.Time)
}

func (c *Config) fillDefaults() {
	if c.Hosts == nil {
		c.Hosts = NewHosts()
	}
	if c.Resolver == nil {
		c.Resolver = net.DefaultResolver
	}
	if c.Certificate != "" {
		c.Cookies, c.Auth = nil, nil
	}
	c.UserAgent = cmp.Or(c.UserAgent, UserAgent(""))
}

// A Pace is how hard a host is pressed.
type Pace string

// Any other value is Normal.
const (
	Gentle Pace = "gentle"
	Normal Pace = "normal"
	Fast   Pace = "fast"
)

// manners are a pace in numbers, for one host.
type manners struct {
	pages, others, open int           // at once: pages, other requests, and both together
	pageGap             time.Duration // between page starts
	restGap             time.Duration // between any request's end and the next one's start
}

func (c *Config) manners() manners {
	m := manners{pages: 4, others: 8, open: 12, pageGap: 200 * time.Millisecond}
	switch c.Pace {
	case Gentle:
		m = manners{pages: 1, others: 1, open: 1, restGap: 500 * time.Millisecond}
	case Fast:
		m = manners{pages: 16, others: 16, open: 16}
	case Normal:
	}
	if c.Workers > 0 {
		m.pages = c.Workers
	}
	if c.AssetWorkers > 0 {
		m.others = c.AssetWorkers
	}
	m.open = max(m.open, m.pages, m.others)
	if c.Workers > 0 && c.AssetWorkers > 0 && c.Pace != Gentle {
		m.open = m.pages + m.others
	}
	return m
}

// UserAgent is the default identity: a browser's, ending in Sitekeep's name.
func UserAgent(version string) string { return BrowserAgent(version, "") }

// BrowserAgent is UserAgent with the major version of the browser that is installed.
func BrowserAgent(version, browser string) string {
	system := "X11; Linux x86_64"
	switch runtime.GOOS {
	case "windows":
		system = "Windows NT 10.0; Win64; x64"
	case "darwin":
		system = "Macintosh; Intel Mac OS X 10_15_7"
	}
	return "Mozilla/5.0 (" + system + ") AppleWebKit/537.36 (KHTML, like Gecko) Chrome/" + cmp.Or(browser, "150") +
		".0.0.0 Safari/537.36 Sitekeep/" + cmp.Or(version, "dev")
}

// homepage is where the project can be reached. A release's build sets it.
var homepage string

// PlainAgent is the identity for a site that asks programs not to look like browsers, and to say who answers for them.
func PlainAgent(version string) string {
	return "Sitekeep/" + cmp.Or(version, "dev") + " (" + strings.TrimPrefix(homepage+"; one person's offline copy)", "; ")
}
