package gate

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"runtime"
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

	PublicOnly bool     // Start is not approved: only public addresses are reached
	AllowHosts []string // host:port pairs that may be private all the same

	Pace         Pace           // Normal by default
	Workers      int            // pages at once; set by Pace by default
	AssetWorkers int            // other requests at once; set by Pace by default
	CrawlDelay   *time.Duration // in place of the site's own
	NoRobots     bool
	UserAgent    string // UserAgent("") by default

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

// A Pace is how hard a host is pressed.
type Pace string

// Any other value is Normal.
const (
	Gentle Pace = "gentle"
	Normal Pace = "normal"
	Fast   Pace = "fast"
)

// manners are a pace in numbers.
type manners struct {
	pages, open    int           // at once, on one host
	pageGap, every time.Duration // between page starts; between any two requests
}

func (c *Config) manners() manners {
	pages, others := 4, 8
	var m manners
	switch c.Pace {
	case Gentle:
		pages, others, m.every = 1, 0, 500*time.Millisecond
	case Fast:
		pages, others = 16, 0
	default:
		m.pageGap = 200 * time.Millisecond
	}
	m.pages = cmp.Or(max(c.Workers, 0), pages)
	m.open = m.pages + cmp.Or(max(c.AssetWorkers, 0), others)
	if c.Pace == Fast && c.AssetWorkers <= 0 {
		m.open = max(m.open, pages)
	}
	return m
}

// UserAgent is the default identity: a browser's, ending in Sitekeep's name.
func UserAgent(version string) string {
	system := "X11; Linux x86_64"
	switch runtime.GOOS {
	case "windows":
		system = "Windows NT 10.0; Win64; x64"
	case "darwin":
		system = "Macintosh; Intel Mac OS X 10_15_7"
	}
	return "Mozilla/5.0 (" + system + ") AppleWebKit/537.36 (KHTML, like Gecko) Chrome/150.0.0.0 Safari/537.36 Sitekeep/" +
		cmp.Or(version, "dev")
}
