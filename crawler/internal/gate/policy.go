package gate

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"

	"sitekeep/crawler/reason"
)

// A policy says which IP addresses a job may connect to.
type policy struct {
	resolver   Resolver
	publicOnly bool
	allowed    []*target
	start      *target // nil if nothing is approved

	mu       sync.Mutex
	fixed    bool         // the start has been looked up, and no later answer widens what it approved
	ceiling  zone         // the most private zone that may be reached
	approved []netip.Addr // the start's first answer
}

func newPolicy(config *Config) *policy {
	p := &policy{resolver: config.Resolver, publicOnly: config.PublicOnly, fixed: true}
	for _, hostport := range config.AllowHosts {
		if t, err := parseTarget("http://" + hostport + "/"); err == nil {
			p.allowed = append(p.allowed, t)
		}
	}
	if start, err := parseTarget(config.Start); err == nil && !config.PublicOnly {
		p.start, p.fixed = start, false
		if ips := literal(start.name); ips != nil {
			p.approve(ips)
		}
	}
	return p
}

// literal gives the addresses of a host that needs no look-up.
func literal(name string) []netip.Addr {
	if ip, err := netip.ParseAddr(name); err == nil {
		return []netip.Addr{ip}
	}
	if hasSuffix(name, "localhost") {
		return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1}), netip.IPv6Loopback()}
	}
	return nil
}

func hasSuffix(name, domain string) bool {
	name = strings.TrimSuffix(name, ".")
	return name == domain || strings.HasSuffix(name, "."+domain)
}

func (p *policy) lookUp(ctx context.Context, name string) ([]netip.Addr, error) {
	if ips := literal(name); ips != nil {
		return ips, nil
	}
	if !hasSuffix(name, "invalid") {
		if ips, err := p.resolver.LookupNetIP(ctx, "ip", name); err != nil || len(ips) > 0 {
			return ips, err
		}
	}
	return nil, &net.DNSError{Err: "no such host", Name: name, IsNotFound: true}
}

// approve takes the least private of the start's addresses, so that a public name gains nothing by adding a private one.
func (p *policy) approve(ips []netip.Addr) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.fixed {
		return
	}
	p.fixed, p.approved, p.ceiling = true, ips, forbidden
	for _, ip := range ips {
		p.ceiling = min(p.ceiling, p.zoneFor(p.start, ip))
	}
	if p.ceiling == forbidden {
		p.ceiling = public
	}
}

func (p *policy) zoneFor(t *target, ip netip.Addr) zone {
	if isFakeIP(ip) && !p.publicOnly && literal(t.name) == nil {
		return public
	}
	return zoneOf(ip)
}

// reach is the ceiling, and whether it is final.
func (p *policy) reach() (zone, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.ceiling, p.fixed
}

// addresses looks a host up and returns those of its addresses that may be dialled.
func (p *policy) addresses(ctx context.Context, t *target) ([]netip.Addr, error) {
	ips, err := p.lookUp(ctx, t.name)
	if err != nil {
		return nil, err
	}
	if _, fixed := p.reach(); !fixed {
		if t.name == p.start.name {
			p.approve(ips)
		} else if own, err := p.lookUp(ctx, p.start.name); err == nil {
			p.approve(own)
		}
	}
	return p.filter(t, ips)
}

func (p *policy) filter(t *target, ips []netip.Addr) ([]netip.Addr, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	ceiling := p.ceiling
	if p.lists(t) {
		ceiling = loopback
	}
	isStart := p.start != nil && t.name == p.start.name && t.site() == p.start.site()
	var passed []netip.Addr
	for _, ip := range ips {
		if z := p.zoneFor(t, ip); z <= ceiling || z != forbidden && isStart && slices.Contains(p.approved, ip) {
			passed = append(passed, ip.Unmap())
		}
	}
	if len(passed) == 0 {
		return nil, reason.AddressRefused.With("host", t.url.Host)
	}
	return passed, nil
}

func (p *policy) lists(t *target) bool {
	return slices.ContainsFunc(p.allowed, func(a *target) bool { return a.name == t.name && a.port == t.port })
}

// check refuses what can be refused without a look-up.
func (p *policy) check(t *target) error {
	ips := literal(t.name)
	if _, fixed := p.reach(); ips == nil || !fixed && zoneOf(ips[0]) != forbidden {
		return nil
	}
	_, err := p.filter(t, ips)
	return err
}
