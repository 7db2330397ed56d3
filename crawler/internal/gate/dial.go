package gate

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"time"
)

const (
	connectTimeout = 15 * time.Second
	// headStart is how long one address has before the next is tried beside it (RFC 8305).
	headStart = 300 * time.Millisecond
)

// Dial connects to host:port under the address policy, through the system's proxy if there is one.
func (g *Gate) Dial(ctx context.Context, hostport string) (net.Conn, error) {
	t, err := parseTarget("https://" + hostport + "/")
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	proxy, err := g.proxyFor(ctx, t)
	if err != nil {
		return nil, err
	}
	var conn net.Conn
	if proxy != nil {
		conn, err = g.tunnel(ctx, proxy, net.JoinHostPort(t.name, t.port))
	} else {
		conn, err = g.dialChecked(ctx, "tcp", hostport)
	}
	if err != nil {
		return nil, g.explain(err, t, proxy)
	}
	return conn, nil
}

// dialChecked dials the very addresses that it checked, so a name cannot change in between.
func (g *Gate) dialChecked(ctx context.Context, _, hostport string) (net.Conn, error) {
	t, err := parseTarget("http://" + hostport + "/")
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	ips, err := g.policy.addresses(ctx, t)
	if err != nil {
		return nil, err
	}
	return g.race(ctx, alternate(ips), t.port)
}

// alternate mixes the two families, so that a broken one costs only a head start.
func alternate(ips []netip.Addr) []netip.Addr {
	var first, second, mixed []netip.Addr
	for _, ip := range ips {
		if ip.Is4() == ips[0].Is4() {
			first = append(first, ip)
		} else {
			second = append(second, ip)
		}
	}
	for i := range max(len(first), len(second)) {
		for _, family := range [][]netip.Addr{first, second} {
			if i < len(family) {
				mixed = append(mixed, family[i])
			}
		}
	}
	return mixed
}

func (g *Gate) race(ctx context.Context, ips []netip.Addr, port string) (net.Conn, error) {
	type result struct {
		conn net.Conn
		err  error
	}
	results, over := make(chan result), make(chan struct{})
	defer close(over)
	var failures []error
	for started := 0; len(failures) < len(ips); {
		var next <-chan time.Time
		if started < len(ips) {
			address := net.JoinHostPort(ips[started].String(), port)
			started, next = started+1, time.After(headStart)
			go func() {
				conn, err := g.config.Dialer.DialContext(ctx, "tcp", address)
				select {
				case results <- result{conn, err}:
				case <-over:
					if err == nil {
						_ = conn.Close()
					}
				}
			}()
		}
		select {
		case r := <-results:
			if r.err == nil {
				return r.conn, nil
			}
			failures = append(failures, r.err)
		case <-next:
		}
	}
	return nil, errors.Join(failures...)
}
