package crawler

import (
	"context"
	"net"
	"net/netip"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/scope"
)

// Config is what all of a Crawler's jobs share.
type Config struct {
	Version string // ends the User-Agent

	// Resolver and Dialer stand in for the system's.
	Resolver interface {
		LookupNetIP(ctx context.Context, network, host string) ([]netip.Addr, error)
	}
	Dialer interface {
		DialContext(ctx context.Context, network, address string) (net.Conn, error)
	}
}

// A Crawler runs jobs. One serves a whole process, so that its jobs share each host's pace.
type Crawler struct {
	config Config
	hosts  *gate.Hosts
}

// New makes a Crawler. It starts nothing until it is given work.
func New(config Config) *Crawler {
	return &Crawler{config: config, hosts: gate.NewHosts()}
}

func newScope(start string, options Options, signedIn bool) *scope.Scope {
	return scope.New(scope.Config{
		Start:      start,
		WholeSite:  options.Scope == ScopeSite,
		OnePage:    options.Scope == ScopePage,
		Prefix:     options.ScopePrefix,
		Subdomains: options.Subdomains,
		Include:    options.Include,
		Exclude:    options.Exclude,
		Follow:     options.Follow,
		SignedIn:   signedIn,
	})
}

// Close is the end of a Crawler's use. Each run has already ended its own browser and connections.
func (c *Crawler) Close() {}
