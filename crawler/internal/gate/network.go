package gate

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"sitekeep/crawler/internal/http1"
	"sitekeep/crawler/internal/sysproxy"
)

// A network makes connections under the address policy, and carries single requests over them.
type network struct {
	policy  *policy
	dialer  Dialer
	proxies *proxies
	trust   *trust

	transport, onlyHTTP1 *http.Transport
	reached              sync.Map // the names and the origins that have answered
	needHTTP1            sync.Map // the origins that have turned HTTP/2 down
}

// A route is the way to one target.
type route struct {
	target *target
	proxy  *url.URL // nil for none
	http1  bool     // HTTP/2 is not offered
}

type routeKey struct{}

func routeOf(ctx context.Context) route {
	r, _ := ctx.Value(routeKey{}).(route)
	return r
}

// relayed reports that the proxy is sent the request itself, with no tunnel.
func (r route) relayed() bool {
	return r.proxy != nil && r.target.url.Scheme == "http" && strings.HasPrefix(r.proxy.Scheme, "http")
}

func newNetwork(life context.Context, config *Config, policy *policy) *network {
	n := &network{policy: policy, dialer: config.Dialer}
	choose, script := config.Proxy, func() string { return "" }
	switch {
	case choose != nil:
	case config.Dialer != nil:
		choose = func(*url.URL) (*url.URL, error) { return nil, nil }
	default:
		system := sysproxy.New()
		choose, script = system.For, system.Script
	}
	if n.dialer == nil {
		n.dialer = &net.Dialer{}
	}
	n.proxies = &proxies{choose: choose, script: script, policy: policy, dialer: n.dialer, checked: newMemo[struct{}](life)}
	n.trust = newTrust(life, config, n)
	open := config.manners().open
	n.transport, n.onlyHTTP1 = n.newTransport(open), n.newTransport(open)
	return n
}

func (n *network) newTransport(open int) *http.Transport {
	connect := func(ctx context.Context, _, _ string) (net.Conn, error) { return n.connect(ctx, routeOf(ctx)) }
	return &http.Transport{
		DialContext:    connect,
		DialTLSContext: connect,
		Proxy: func(request *http.Request) (*url.URL, error) {
			if r := routeOf(request.Context()); r.relayed() {
				return r.proxy, nil
			}
			return nil, nil
		},
		ForceAttemptHTTP2:      true,
		HTTP2:                  &http.HTTP2Config{SendPingTimeout: 15 * time.Second},
		DisableCompression:     true,
		MaxIdleConns:           max(128, open),
		MaxIdleConnsPerHost:    open,
		IdleConnTimeout:        30 * time.Second,
		MaxResponseHeaderBytes: 2 * http1.LongestHead,
	}
}

func (n *network) close() {
	n.transport.CloseIdleConnections()
	n.onlyHTTP1.CloseIdleConnections()
}

func (n *network) routeTo(ctx context.Context, t *target) (route, error) {
	proxy, err := n.proxies.forTarget(ctx, t)
	if _, isLookUp := errors.AsType[*net.DNSError](err); isLookUp {
		err = n.explain(err, route{target: t})
	}
	_, needsHTTP1 := n.needHTTP1.Load(t.origin)
	return route{target: t, proxy: proxy, http1: needsHTTP1}, err
}

// roundTrip sends one request. The caller closes the reply's body.
func (n *network) roundTrip(ctx context.Context, r route, method string, header http.Header, body []byte) (*http.Response, error) {
	request := &http.Request{Method: method, URL: r.target.onWire(r.relayed()), Header: header, Close: method == http.MethodHead}
	setBody(request, body)
	transport := n.transport
	if r.http1 {
		transport = n.onlyHTTP1
	}
	reply, err := transport.RoundTrip(request.WithContext(context.WithValue(ctx, routeKey{}, r)))
	if err != nil {
		// net/http keeps the type of this error to itself.
		if !r.http1 && strings.Contains(err.Error(), "HTTP_1_1_REQUIRED") {
			n.needHTTP1.Store(r.target.origin, true)
			r.http1 = true
			return n.roundTrip(ctx, r, method, header, body)
		}
		return nil, err
	}
	n.reached.Store(r.target.name, true)
	n.reached.Store(r.target.origin, true)
	tidyHeader(reply.Header)
	return reply, nil
}

func (n *network) hasReached(nameOrOrigin string) bool {
	_, reached := n.reached.Load(nameOrOrigin)
	return reached
}
