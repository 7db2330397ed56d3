package backend

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"sitekeep/backend/internal/api"
	"sitekeep/backend/internal/guard"
	"sitekeep/backend/internal/home"
	"sitekeep/backend/internal/library"
	"sitekeep/backend/internal/reader"
	"sitekeep/backend/internal/textapi"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

const (
	anyLoopbackPort = "127.0.0.1:0"
	yieldPath       = "/api/yield"
)

// An owner has a library's lock, and serves it on two origins: the interface with its API, and the saved pages.
type owner struct {
	config  Config
	lock    *home.Lock
	library *library.Library
	contact home.Contact
	reader  *reader.Reader
	routes  api.Config
	desktop atomic.Pointer[Desktop]
	servers []*http.Server

	close   func() error
	yielded atomic.Bool
}

func own(ctx context.Context, config Config, lock *home.Lock, listen string, app bool) (_ *owner, err error) {
	o := &owner{config: config, lock: lock, contact: home.Contact{Secret: rand.Text(), App: app}}
	o.close = sync.OnceValue(o.shutDown)
	defer func() {
		if err != nil {
			_ = o.close() // the first error is the one to tell
		}
	}()
	if o.library, err = library.Open(ctx, config.Dir(), crawler.Config{Version: config.Version}); err != nil {
		return nil, err
	}
	front, err := new(net.ListenConfig).Listen(ctx, "tcp", cmp.Or(listen, anyLoopbackPort))
	if err != nil {
		return nil, reason.CannotListen.Wrap(err, "address", listen)
	}
	o.contact.Origin = originOf(front)
	host, _, _ := net.SplitHostPort(front.Addr().String())
	pages, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(host, "0"))
	if err != nil {
		return nil, errors.Join(reason.CannotListen.Wrap(err, "address", host), front.Close())
	}
	o.wire(originOf(pages))
	o.serve(front, o.frontHandler())
	o.serve(pages, o.pagesHandler())
	if err := lock.Publish(o.contact); err != nil {
		slog.Error("other commands will have to wait for this one", "error", err) // a full disk must not close the library
	}
	return o, nil
}

func (o *owner) wire(readerOrigin string) {
	l := o.library
	o.reader = reader.New(reader.Config{
		Catalog: l.Catalog, Blobs: l.Blobs, Origin: readerOrigin, AppOrigin: o.contact.Origin,
		Language: func() string { return l.Settings().Language },
	})
	readerURL := func(site, address string, capture int64) string {
		return readerOrigin + o.reader.Path(site, address, capture)
	}
	scratch := filepath.Join(l.Dir, home.Scratch)
	_ = os.RemoveAll(scratch) // what a crash left
	o.routes = api.Config{
		Version: o.config.Version, Library: l, ReaderURL: readerURL, LogFile: filepath.Join(l.Dir, home.Log),
		Downloads: &api.Downloads{Dir: scratch, Origin: readerOrigin}, Commands: &api.Commands{}, Standalone: o.config.Standalone,
		Text: &api.TextSwitch{Config: textapi.Config{Access: textapi.OpenAccess(l.Dir), Crawler: l.Crawler}},
		Picture: func(ctx context.Context, site *library.Site) ([]byte, error) {
			return l.Picture(ctx, site, readerURL(site.ID, site.StartURL, 0), o.reader)
		},
		Desktop: func() Desktop { return *cmp.Or(o.desktop.Load(), new(Desktop)) },
		Move: func(dir string) error {
			if o.config.Library != "" {
				return reason.LibraryFixed.With()
			}
			return home.DefaultLocation().PlanMove(dir)
		},
	}
}

// frontHandler is the one place where the guards are put together.
func (o *owner) frontHandler() http.Handler {
	routes := http.NewServeMux()
	all := api.New(o.routes)
	if o.config.Standalone {
		all = api.OnlyReading(all)
	}
	routes.Handle("/", all)
	if !o.contact.App {
		routes.HandleFunc("POST "+yieldPath, func(http.ResponseWriter, *http.Request) {
			o.yielded.Store(true)
			go o.close() //nolint:errcheck // the command's own Close returns it
		})
	}
	mux := http.NewServeMux()
	mux.Handle("/api/", guard.Secret(o.contact.Secret, routes))
	if o.config.Interface != nil {
		mux.Handle("/", http.FileServerFS(o.config.Interface))
	}
	return guard.Host(guard.Origin(guard.Headers(o.routes.Downloads.Origin, mux)))
}

func (o *owner) pagesHandler() http.Handler {
	// Not a ServeMux, which would tidy the saved addresses within the reader's paths.
	return guard.Host(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, api.DownloadsPath) {
			o.routes.Downloads.ServeHTTP(w, r)
			return
		}
		o.reader.ServeHTTP(w, r)
	}))
}

func (o *owner) serve(listener net.Listener, handler http.Handler) {
	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}
	o.servers = append(o.servers, server)
	go server.Serve(listener) //nolint:errcheck // it ends when closed
}

// shutDown stops answering first, so that a guest finds the owner gone rather than its own crawl interrupted.
func (o *owner) shutDown() (err error) {
	o.lock.Withdraw()
	for _, server := range o.servers {
		err = errors.Join(err, server.Close())
	}
	if o.routes.Text != nil {
		err = errors.Join(err, o.routes.Text.Set(context.Background(), false))
	}
	if o.library != nil {
		err = errors.Join(err, o.library.Close(), os.RemoveAll(filepath.Join(o.library.Dir, home.Scratch)))
	}
	return errors.Join(err, o.lock.Release())
}

func originOf(listener net.Listener) string {
	address, _ := listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		return "http://127.0.0.1:" + strconv.Itoa(address.Port)
	}
	return "http://" + address.String()
}
