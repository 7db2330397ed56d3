package crawler

import (
	"context"
	"iter"
	"net"
	"net/netip"
	"slices"
	"sync"

	"golang.org/x/net/html"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/scope"
)

// Config is what all of a Crawler's jobs share.
type Config struct {
	Version string // ends the User-Agent

	// Extractor yields the nodes of a stripped page's main content, in order, without changing the page.
	// Changes, losses and duplicates are judged by them. By default all of a page counts.
	Extractor interface {
		MainContent(root *html.Node) iter.Seq[*html.Node]
	}
	// Scratch is a folder for large downloads in progress. It is the system's temporary one by default.
	Scratch string
	// Partial is a folder in which large downloads wait for a later run to carry them on. By default none does.
	Partial string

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
	config          Config
	hosts           *gate.Hosts
	partials        *gate.Partials
	browserVersions *sync.Map // by path
}

// New makes a Crawler. It starts nothing until it is given work.
func New(config Config) *Crawler {
	return &Crawler{config: config, hosts: gate.NewHosts(), partials: gate.NewPartials(config.Partial), browserVersions: &sync.Map{}}
}

func newScope(start string, options Options, signedIn bool) *scope.Scope {
	return scope.New(scope.Config{
		Start:      start,
		WholeSite:  options.Scope == ScopeSite,
		OnePage:    options.Scope == ScopePage,
		Prefix:     options.ScopePrefix,
		Subdomains: options.Subdomains,
		Include:    options.Include,
		Exclude:    slices.Concat(options.Exclude, options.Pruned),
		Follow:     options.Follow,
		Sections:   options.Sections,
		SignedIn:   signedIn,
	})
}

// Close is the end of a Crawler's use. Each run has already ended its own browser and connections.
func (c *Crawler) Close() {}
