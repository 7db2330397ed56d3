package gate

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"net"
	"net/http"
	"net/url"
	"time"

	socks "golang.org/x/net/proxy"

	"sitekeep/crawler/reason"
)

type proxyKey struct{}

func proxyOf(request *http.Request) (*url.URL, error) {
	proxy, _ := request.Context().Value(proxyKey{}).(*url.URL)
	return proxy, nil
}

// proxyFor names the proxy for a target, if any. The proxy is exempt from the policy, so the target is checked here.
func (g *Gate) proxyFor(ctx context.Context, t *target) (*url.URL, error) {
	proxy, err := g.config.Proxy(t.url)
	if err != nil {
		return nil, reason.ProxyFailed.Wrap(err, "proxy", "")
	}
	if proxy == nil {
		return nil, nil
	}
	_, err = g.proxied.get(ctx, t.origin, func(ctx context.Context) (struct{}, time.Duration, error) {
		return struct{}{}, 30 * time.Second, g.checkBehindProxy(ctx, t)
	})
	return proxy, err
}

func (g *Gate) checkBehindProxy(ctx context.Context, t *target) error {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	ips, err := g.policy.lookUp(ctx, t.name)
	if g.policy.start != nil && t.name == g.policy.start.name {
		g.policy.approve(ips)
	}
	if err != nil {
		if g.config.PublicOnly {
			return g.explain(err, t, nil)
		}
		return nil // on many networks only the proxy can look outside names up
	}
	// The proxy picks among the addresses, so all must pass.
	if passed, _ := g.policy.filter(t, ips); len(passed) < len(ips) {
		return reason.AddressRefused.With("host", t.url.Host)
	}
	return nil
}

func refuseFailedTunnel(_ context.Context, proxy *url.URL, _ *http.Request, reply *http.Response) error {
	if reply.StatusCode != http.StatusOK {
		return reason.ProxyFailed.Wrap(errors.New(http.StatusText(reply.StatusCode)), "proxy", proxy.Host)
	}
	return nil
}

// tunnel opens a raw connection to hostport through a proxy.
func (g *Gate) tunnel(ctx context.Context, proxy *url.URL, hostport string) (net.Conn, error) {
	if proxy.Scheme != "http" && proxy.Scheme != "https" {
		dialer, err := socks.FromURL(proxy, socksForward{g.config.Dialer})
		if err != nil {
			return nil, err
		}
		if dialer, ok := dialer.(socks.ContextDialer); ok {
			return dialer.DialContext(ctx, "tcp", hostport)
		}
		return dialer.Dial("tcp", hostport)
	}
	port := cmp.Or(proxy.Port(), map[string]string{"http": "80", "https": "443"}[proxy.Scheme])
	raw, err := g.config.Dialer.DialContext(ctx, "tcp", net.JoinHostPort(proxy.Hostname(), port))
	if err != nil {
		return nil, &net.OpError{Op: "proxyconnect", Net: "tcp", Err: err}
	}
	defer context.AfterFunc(ctx, func() { _ = raw.Close() })()
	conn := raw
	if proxy.Scheme == "https" {
		conn = tls.Client(raw, &tls.Config{ServerName: proxy.Hostname(), MinVersion: tls.VersionTLS12})
	}
	if err := connect(ctx, conn, proxy, hostport); err != nil {
		_ = conn.Close()
		return nil, err
	}
	return conn, nil
}

func connect(ctx context.Context, conn net.Conn, proxy *url.URL, hostport string) error {
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: hostport}, Host: hostport, Header: http.Header{}}
	if proxy.User != nil {
		password, _ := proxy.User.Password()
		request.Header.Set("Proxy-Authorization", basic(proxy.User.Username(), password))
	}
	if err := request.Write(conn); err != nil {
		return err
	}
	// In HTTP and TLS the client speaks first, so nothing of the tunnel's is left in this buffer.
	reply, err := http.ReadResponse(bufio.NewReader(conn), request) //nolint:bodyclose // the body is the tunnel
	if err != nil {
		return err
	}
	return refuseFailedTunnel(ctx, proxy, request, reply)
}

func basic(username, password string) string {
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(username+":"+password))
}

type socksForward struct{ Dialer }

func (f socksForward) Dial(network, address string) (net.Conn, error) {
	return f.DialContext(context.Background(), network, address)
}
