package backend

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"sitekeep/backend/internal/api"
	"sitekeep/backend/internal/guard"
	"sitekeep/backend/internal/home"
	"sitekeep/backend/internal/library"
	"sitekeep/backend/internal/reader"
	"sitekeep/backend/internal/share"
	"sitekeep/backend/internal/textapi"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

const yieldPath = "/api/yield"

// An owner has a library's lock, and serves it on two origins: the interface with its API, and the saved pages.
type owner struct {
	config  Config
	lock    *home.Lock
	library *library.Library
	contact home.Contact
	reader  *reader.Reader
	routes  api.Config
	servers []*http.Server

	life    context.Context
	end     context.CancelFunc
	close   func() error
	yielded atomic.Bool
}

// own serves a library at the app's front or, for a command, at one of its own.
func own(ctx context.Context, config Config, lock *home.Lock, at *front) (_ *owner, err error) {
	o := &owner{config: config, lock: lock, contact: home.Contact{App: at != nil}}
	o.life, o.end = context.WithCancel(context.WithoutCancel(ctx))
	o.close = sync.OnceValue(o.shutDown)
	defer func() {
		if err != nil {
			_ = o.close() // the first error is the one to tell
		}
	}()
	if crawling := (crawler.Config{Version: config.Version}); lock.StandsFor() != "" {
		o.library, err = library.OpenReadOnly(ctx, lock.StandsFor(), lock.Dir(), crawling)
	} else {
		o.library, err = library.Open(ctx, lock.Dir(), crawling)
	}
	if err != nil {
		return nil, err
	}
	if at == nil {
		if at, err = openFront(ctx, config.Interface, ""); err != nil {
			return nil, err
		}
		o.servers = append(o.servers, at.server)
	}
	o.contact.Origin, o.contact.Secret = at.origin, at.secret
	pages, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(at.host, "0"))
	if err != nil {
		return nil, reason.CannotListen.Wrap(err, "address", at.host)
	}
	o.wire(at, originOf(pages))
	o.servers = append(o.servers, serveOn(pages, o.pagesHandler()))
	at.show(o.apiHandler(), originOf(pages))
	if err := lock.Publish(o.contact); err != nil {
		slog.Error("other commands will have to wait for this one", "error", err) // a full disk must not close the library
	}
	return o, nil
}

func (o *owner) wire(at *front, readerOrigin string) {
	l := o.library
	o.reader = reader.New(reader.Config{
		Catalog: l.Catalog, Blobs: l.Blobs, Origin: readerOrigin, AppOrigin: o.contact.Origin,
		Language: func() string { return l.Settings().Language }, Interface: o.config.Interface,
	})
	readerURL := func(site, address string, capture int64) string {
		return readerOrigin + o.reader.Path(site, address, capture)
	}
	scratch := filepath.Join(l.Dir, home.Scratch)
	_ = os.RemoveAll(scratch) // what a crash left
	o.routes = api.Config{
		Version: o.config.Version, Library: l, ReaderURL: readerURL, LogFile: filepath.Join(l.Dir, home.Log),
		Downloads: &api.Downloads{Dir: scratch, Origin: readerOrigin}, Commands: &at.commands, Standalone: o.config.Standalone,
		Share: &share.Switch{Library: l, Scratch: scratch},
		Text:  &api.TextSwitch{Config: textapi.Config{Access: textapi.OpenAccess(l.Dir), Crawler: l.Crawler}},
		Picture: func(ctx context.Context, site *library.Site) ([]byte, error) {
			return l.Picture(ctx, site, readerURL(site.ID, site.StartURL, 0), o.reader)
		},
		Desktop: at.desktop,
	}
	if o.config.Library == "" {
		o.routes.Location = home.DefaultLocation
	}
}

func (o *owner) apiHandler() http.Handler {
	all := api.New(o.routes)
	switch {
	case o.config.Standalone:
		all = api.OnlyReading(all)
	case o.library.ReadOnly != "":
		all = api.ReadOnly(all, o.library.ReadOnly)
	}
	routes := http.NewServeMux()
	routes.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithCancel(r.Context()) // the app's front outlives an owner, and its event streams must not
		defer cancel()
		defer context.AfterFunc(o.life, cancel)()
		all.ServeHTTP(w, r.WithContext(ctx))
	})
	if !o.contact.App {
		routes.HandleFunc("POST "+yieldPath, func(http.ResponseWriter, *http.Request) {
			o.yielded.Store(true)
			go o.close() //nolint:errcheck // the command's own Close returns it
		})
	}
	return routes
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

// shutDown stops answering first, so that a guest finds the owner gone rather than its own crawl interrupted.
func (o *owner) shutDown() (err error) {
	o.lock.Withdraw()
	for _, server := range o.servers {
		err = errors.Join(err, server.Close())
	}
	o.end()
	if o.routes.Text != nil {
		err = errors.Join(err, o.routes.Text.Set(context.Background(), false), o.routes.Share.Stop())
	}
	if o.library != nil {
		err = errors.Join(err, o.library.Close(), os.RemoveAll(filepath.Join(o.library.Dir, home.Scratch)))
	}
	return errors.Join(err, o.lock.Release())
}
