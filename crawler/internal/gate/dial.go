package gate

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/netip"
	"os"
	"time"

	"sitekeep/crawler/internal/http1"
)

const (
	connectTimeout = 15 * time.Second
	// firstSecureTimeout is for an https origin that has never answered, where http may be the way in.
	firstSecureTimeout = 8 * time.Second
	// headStart is how long one address has before the next is tried beside it (RFC 8305).
	headStart = 300 * time.Millisecond
)

// Dial connects to host:port under the address policy, through the proxy if there is one.
func (g *Gate) Dial(ctx context.Context, hostport string) (net.Conn, error) {
	t, err := parseTarget("https://" + hostport + "/")
	if err != nil {
		return nil, err
	}
	r, err := g.network.routeTo(ctx, t)
	if err != nil {
		return nil, err
	}
	conn, err := g.network.dial(ctx, r, connectTimeout)
	if err != nil {
		return nil, g.network.explain(err, r)
	}
	return conn, nil
}

// connect makes a connection that is ready for a request.
func (n *network) connect(ctx context.Context, r route) (net.Conn, error) {
	rules := http1.Rules{Bare: r.target.port == "80" || r.target.port == "443", Secure: r.target.url.Scheme == "https"}
	if !rules.Secure {
		conn, err := n.dial(ctx, r, connectTimeout)
		if err != nil {
			return nil, err
		}
		return http1.Mend(conn, rules), nil
	}
	conn, err := n.handshake(ctx, r)
	if err != nil {
		return nil, secureFailure{err}
	}
	state := conn.ConnectionState()
	if err := n.trust.verify(ctx, r.target, state.PeerCertificates); err != nil {
		_ = conn.Close()
		return nil, err
	}
	if state.NegotiatedProtocol == "h2" {
		return conn, nil
	}
	return http1.Mend(conn, rules), nil
}

// A secureFailure came before there was a secure connection.
type secureFailure struct{ error }

func (f secureFailure) Unwrap() error { return f.error }

func (n *network) handshake(ctx context.Context, r route) (*tls.Conn, error) {
	limit := connectTimeout
	if !n.hasReached(r.target.origin) {
		limit = firstSecureTimeout
	}
	raw, err := n.dial(ctx, r, limit)
	if err != nil {
		return nil, err
	}
	ctx, cancel := withAwakeTimeout(ctx, limit)
	defer cancel()
	conn := tls.Client(raw, tlsConfig(r))
	if err := conn.HandshakeContext(ctx); err != nil {
		_ = raw.Close()
		return nil, orTimeout(ctx, err)
	}
	return conn, nil
}

// dial connects to the very addresses that it checked, so a name cannot change in between.
func (n *network) dial(ctx context.Context, r route, limit time.Duration) (conn net.Conn, err error) {
	var ips []netip.Addr
	if r.proxy == nil {
		if ips, err = n.policy.addresses(ctx, r.target); err != nil {
			return nil, err
		}
	}
	ctx, cancel := withAwakeTimeout(ctx, limit)
	defer cancel()
	if r.proxy != nil {
		conn, err = n.proxies.dial(ctx, r)
	} else {
		conn, err = n.race(ctx, alternate(ips), r.target.port)
	}
	return conn, orTimeout(ctx, err)
}

// orTimeout names a time-out as the cause of the failure that it brought about. A silent proxy stays the proxy's fault.
func orTimeout(ctx context.Context, err error) error {
	if _, ofProxy := errors.AsType[*proxyFailure](err); err != nil && !ofProxy && timedOut(ctx) {
		return os.ErrDeadlineExceeded
	}
	return err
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

func (n *network) race(ctx context.Context, ips []netip.Addr, port string) (net.Conn, error) {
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
				conn, err := n.dialer.DialContext(ctx, "tcp", address)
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
