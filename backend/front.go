package backend

import (
	"cmp"
	"context"
	"crypto/rand"
	"io/fs"
	"net"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"sitekeep/backend/internal/api"
	"sitekeep/backend/internal/guard"
	"sitekeep/crawler/reason"
)

const anyLoopbackPort = "127.0.0.1:0"

// A front is the origin of the interface and the API. An app's stays the same while its library comes and goes.
type front struct {
	origin, host, secret string
	files                fs.FS
	server               *http.Server
	begin                func()
	handler              atomic.Pointer[http.Handler]
	window               atomic.Pointer[Desktop]
	commands             api.Commands
}

// openFront listens, and answers from the first call of show.
func openFront(ctx context.Context, files fs.FS, listen string) (*front, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", cmp.Or(listen, anyLoopbackPort))
	if err != nil {
		return nil, reason.CannotListen.Wrap(err, "address", listen)
	}
	f := &front{origin: originOf(listener), secret: rand.Text(), files: files}
	f.host, _, _ = net.SplitHostPort(listener.Addr().String())
	shown := make(chan struct{})
	f.begin = func() { close(shown) }
	f.server = serveOn(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-shown:
			(*f.handler.Load()).ServeHTTP(w, r)
		case <-r.Context().Done():
		}
	}))
	return f, nil
}

// show serves routes from now on. It is the one place where the guards are put together.
func (f *front) show(routes http.Handler, readerOrigin string) {
	mux := http.NewServeMux()
	mux.Handle("/api/", guard.Secret(f.secret, routes))
	if f.files != nil {
		mux.Handle("/", interfaceFiles(f.files))
	}
	if f.handler.Swap(new(guard.Host(guard.Origin(guard.Headers(readerOrigin, mux))))) == nil {
		f.begin()
	}
}

func (f *front) desktop() Desktop { return *cmp.Or(f.window.Load(), new(Desktop)) }

func serveOn(listener net.Listener, handler http.Handler) *http.Server {
	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}
	go server.Serve(listener) //nolint:errcheck // it ends when closed
	return server
}

func originOf(listener net.Listener) string {
	address, _ := listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		return "http://127.0.0.1:" + strconv.Itoa(address.Port)
	}
	return "http://" + address.String()
}
