package capture

import (
	"context"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"time"
)

// A Dial connects to a host and port, if the address policy allows it.
type Dial func(ctx context.Context, hostport string) (net.Conn, error)

// A proxy carries a visible browser's traffic, so that the address policy holds for it too.
type proxy struct {
	address string
	close   func()
}

func startProxy(ctx context.Context, dial Dial) (*proxy, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	open, end := context.WithCancel(context.WithoutCancel(ctx))
	transport := &http.Transport{
		DialContext:        func(ctx context.Context, _, hostport string) (net.Conn, error) { return dial(ctx, hostport) },
		DisableCompression: true,
	}
	quiet := log.New(io.Discard, "", 0)
	plain := &httputil.ReverseProxy{
		Rewrite:       func(r *httputil.ProxyRequest) { r.Out.URL.RawQuery = r.In.URL.RawQuery },
		Transport:     transport,
		FlushInterval: -1,
		ErrorLog:      quiet,
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) {
			http.Error(w, err.Error(), http.StatusBadGateway)
		},
	}
	server := &http.Server{
		ReadHeaderTimeout: time.Minute,
		ErrorLog:          quiet,
		BaseContext:       func(net.Listener) context.Context { return open },
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch {
			case r.Method == http.MethodConnect:
				tunnel(open, w, r.Host, dial)
			case r.URL.Scheme == "http":
				plain.ServeHTTP(w, r)
			default:
				http.Error(w, "This is a proxy, not a site.", http.StatusBadRequest)
			}
		}),
	}
	go func() { _ = server.Serve(listener) }()
	return &proxy{address: listener.Addr().String(), close: func() {
		end()
		_ = server.Close()
		transport.CloseIdleConnections()
	}}, nil
}

func tunnel(ctx context.Context, w http.ResponseWriter, hostport string, dial Dial) {
	far, err := dial(ctx, hostport)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	near, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		_ = far.Close()
		return
	}
	hangUp := func() { _, _ = near.Close(), far.Close() }
	defer hangUp()
	defer context.AfterFunc(ctx, hangUp)()
	if _, err := io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n"); err != nil {
		return
	}
	go func() {
		defer hangUp()
		_, _ = io.Copy(far, buffered)
	}()
	_, _ = io.Copy(near, far)
}
