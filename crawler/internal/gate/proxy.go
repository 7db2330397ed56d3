package gate

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	socks "golang.org/x/net/proxy"

	"sitekeep/crawler/internal/http1"
	"sitekeep/crawler/reason"
)

// proxies picks the proxy for a target, and connects through it.
type proxies struct {
	choose  func(*url.URL) (*url.URL, error)
	script  func() string // the system's proxy script, which is not run
	policy  *policy
	dialer  Dialer
	checked *memo[struct{}]
}

// errBeyondProxy is a working proxy's word that it could not reach the target.
var errBeyondProxy = errors.New("the proxy could not reach it")

// A proxyFailure is a fault of the proxy itself.
type proxyFailure struct {
	proxy *url.URL
	cause error
}

func (f *proxyFailure) Error() string { return f.cause.Error() }

func (f *proxyFailure) reason() *reason.Reason {
	cause := f.cause
	if operation, ok := errors.AsType[*net.OpError](cause); ok {
		cause = operation.Err
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](cause); ok {
		cause = errors.New("its certificate is not trusted")
	} else if errors.Is(f.cause, context.Canceled) {
		cause = errors.New("no answer in time")
	}
	return reason.ProxyFailed.Wrap(printable{cause}, "proxy", f.proxy.Host)
}

func proxyRefusal(proxy *url.URL, status int) error {
	why := reason.ProxyFailed.Wrap(errors.New(http.StatusText(status)), "proxy", proxy.Host)
	if status == http.StatusProxyAuthRequired {
		why.Args["variant"] = "password"
	}
	return why
}

// forTarget names the proxy for a target, if any. The proxy is exempt from the policy, so the target is checked here.
func (p *proxies) forTarget(ctx context.Context, t *target) (*url.URL, error) {
	proxy, err := p.choose(t.url)
	if err != nil {
		return nil, reason.ProxyFailed.Wrap(err, "proxy", "")
	}
	if proxy == nil {
		return nil, nil
	}
	_, err = p.checked.get(ctx, t.origin, func(ctx context.Context) (struct{}, time.Duration, error) {
		return struct{}{}, 30 * time.Second, p.check(ctx, t)
	})
	return proxy, err
}

func (p *proxies) check(ctx context.Context, t *target) error {
	ctx, cancel := withAwakeTimeout(ctx, 5*time.Second)
	defer cancel()
	ips, err := p.policy.lookUp(ctx, t.name)
	if literal(t.name) == nil && !p.policy.publicOnly {
		ips = slices.DeleteFunc(slices.Clone(ips), isForged) // the proxy looks the name up for itself
	}
	if p.policy.start != nil && t.name == p.policy.start.name {
		p.policy.approve(ips)
	}
	if err != nil && p.policy.publicOnly { // otherwise no matter: on many networks only the proxy can look outside names up
		return &net.DNSError{Err: err.Error(), Name: t.name}
	}
	// The proxy picks among the addresses, so all must pass.
	if passed, _ := p.policy.filter(t, ips); len(passed) < len(ips) {
		return reason.AddressRefused.With("host", t.url.Host)
	}
	return nil
}

// dial connects to a route's proxy and, unless that relays requests, through it to the target.
func (p *proxies) dial(ctx context.Context, r route) (net.Conn, error) {
	port := cmp.Or(r.proxy.Port(), map[string]string{"http": "80", "https": "443"}[r.proxy.Scheme], "1080")
	raw, err := p.dialer.DialContext(ctx, "tcp", net.JoinHostPort(r.proxy.Hostname(), port))
	if err != nil {
		return nil, &proxyFailure{r.proxy, err}
	}
	defer context.AfterFunc(ctx, func() { _ = raw.Close() })()
	conn, hostport := raw, net.JoinHostPort(r.target.name, r.target.port)
	if r.proxy.Scheme == "https" {
		secure := tls.Client(raw, &tls.Config{ServerName: r.proxy.Hostname(), MinVersion: tls.VersionTLS12})
		conn, err = struct{ net.Conn }{secure}, secure.HandshakeContext(ctx)
	}
	switch {
	case err != nil, r.relayed():
	case strings.HasPrefix(r.proxy.Scheme, "http"):
		err = connectTunnel(conn, r.proxy, hostport)
	default:
		err = socksTunnel(conn, r.proxy, hostport)
	}
	if err == nil {
		return conn, nil
	}
	_ = raw.Close()
	if errors.Is(err, errBeyondProxy) || reason.ProxyFailed.Is(err) || ctx.Err() != nil {
		return nil, err
	}
	return nil, &proxyFailure{r.proxy, err}
}

func connectTunnel(conn net.Conn, proxy *url.URL, hostport string) error {
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: hostport}, Host: hostport, Header: http.Header{}}
	if proxy.User != nil {
		password, _ := proxy.User.Password()
		request.Header.Set("Proxy-Authorization", basic(proxy.User.Username(), password))
	}
	if err := request.Write(conn); err != nil {
		return err
	}
	// In HTTP and TLS the client speaks first, so nothing of the tunnel's is left in this buffer.
	reply, err := http.ReadResponse(bufio.NewReader(io.LimitReader(conn, http1.LongestHead)), request) //nolint:bodyclose // the body is the tunnel
	switch {
	case err != nil:
		return err
	case reply.StatusCode >= http.StatusInternalServerError:
		return fmt.Errorf("%w: HTTP %d", errBeyondProxy, reply.StatusCode)
	case reply.StatusCode != http.StatusOK:
		return proxyRefusal(proxy, reply.StatusCode)
	}
	return nil
}

func socksTunnel(conn net.Conn, proxy *url.URL, hostport string) error {
	dialer, err := socks.FromURL(proxy, dialled{conn})
	if err == nil {
		_, err = dialer.Dial("tcp", hostport)
	}
	// The library words every failure that the proxy reports of the target in this way.
	if err != nil && strings.Contains(err.Error(), "unknown error") && !strings.Contains(err.Error(), "ruleset") {
		return errBeyondProxy
	}
	return err
}

// dialled hands the SOCKS library a connection that is already made.
type dialled struct{ conn net.Conn }

func (d dialled) Dial(_, _ string) (net.Conn, error) { return d.conn, nil }

func basic(username, password string) string {
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(username+":"+password))
}
