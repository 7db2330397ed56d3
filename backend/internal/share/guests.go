package share

import (
	"context"
	"crypto/rand"
	"log/slog"
	"net/http"
	"net/netip"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/library"
	"sitekeep/backend/internal/reader"
	"sitekeep/crawler/reason"
)

// guests is the handler for the shared listener.
type guests struct {
	library   *library.Library
	door      *door
	reader    *reader.Reader
	onOffer   atomic.Pointer[offer]
	publicAt  sync.Map // by site, the library's last change at which it held nothing private
	contents  *madeOnce[[]chapter]
	downloads *downloads
	searches  chan struct{} // bounds those at work
	work      sync.WaitGroup
}

// An offer is the shared sites, and those of them that the person was warned are private.
type offer struct{ sites, warned []string }

func newGuests(life context.Context, l *library.Library, door *door, scratch string) *guests {
	const mostSearches = 4
	g := &guests{library: l, door: door, searches: make(chan struct{}, mostSearches)}
	g.onOffer.Store(&offer{})
	g.reader = reader.New(reader.Config{
		Catalog: l.Catalog, Blobs: l.Blobs, Language: func() string { return "system" },
		Guests: &reader.Guests{Bar: g.bar, Elsewhere: g.elsewhere},
	})
	g.contents = newMadeOnce[[]chapter](life, &g.work)
	g.downloads = &downloads{library: l, folder: filepath.Join(scratch, rand.Text()), made: newMadeOnce[string](life, &g.work)}
	return g
}

func (g *guests) offered() []string { return g.onOffer.Load().sites }

// shared lists the sites on offer, less any that has been removed or has become private since.
func (g *guests) shared(ctx context.Context) []*catalog.Site {
	var sites []*catalog.Site
	for _, id := range g.offered() {
		if site := g.site(ctx, id); site != nil {
			sites = append(sites, site)
		}
	}
	return sites
}

func (g *guests) site(ctx context.Context, id string) *catalog.Site {
	if !slices.Contains(g.offered(), id) {
		return nil
	}
	if site, err := g.library.Catalog.Site(ctx, id); err == nil && site.RemovedAt.IsZero() &&
		(slices.Contains(g.onOffer.Load().warned, id) || g.isPublic(ctx, site)) {
		return site
	}
	return nil
}

// isPublic is asked at every request, so it looks through a site's pages only when the library has changed.
func (g *guests) isPublic(ctx context.Context, site *catalog.Site) bool {
	change, err := g.library.Catalog.LastChange(ctx)
	if err != nil || hasSignIn(site) {
		return false
	}
	if checked, _ := g.publicAt.Load(site.ID); checked == change {
		return true
	}
	if private, err := g.library.Catalog.HoldsSignedIn(ctx, site.ID); private || err != nil {
		return false
	}
	g.publicAt.Store(site.ID, change)
	return true
}

func (g *guests) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cache-Control", "no-store")
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		header.Set("Allow", "GET, HEAD")
		http.Error(w, http.StatusText(http.StatusMethodNotAllowed), http.StatusMethodNotAllowed)
		return
	}
	v := &view{w: w, request: r, home: "/" + g.door.code}
	first, rest, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	if id, ok := g.reader.SiteOf(first); ok {
		g.serveSite(v, g.site(r.Context(), id), rest)
		return
	}
	switch {
	case first == "" && !r.URL.Query().Has("code"):
		v.askForCode(http.StatusOK, "")
	case first == "":
		g.admit(v, r.URL.Query().Get("code"))
	case rest == "" && !strings.Contains(first, "."): // a browser asks for icons by itself, and those are no guesses
		g.admit(v, first)
	default:
		v.askForCode(http.StatusNotFound, reason.ShareWrongCode)
	}
}

func (g *guests) admit(v *view, code string) {
	from, _ := netip.ParseAddrPort(v.request.RemoteAddr) // if it is unknown, all such guests count as one
	switch g.door.try(from.Addr(), code) {
	case mustWait:
		v.w.Header().Set("Retry-After", "3")
		v.askForCode(http.StatusTooManyRequests, reason.ShareWait)
	case wrongCode:
		v.askForCode(http.StatusNotFound, reason.ShareWrongCode)
	case admitted:
		g.showHome(v)
	}
}

func (g *guests) serveSite(v *view, site *catalog.Site, path string) {
	if site == nil {
		v.tell(http.StatusNotFound, reason.ShareWithdrawn)
		return
	}
	v.site, v.root = site, g.reader.Root(site.ID)
	var err error
	switch format, isDownload := strings.CutPrefix(path, "download/"); {
	case path == "":
		err = g.showSite(v)
	case path == "search":
		err = g.showResults(v)
	case isDownload:
		err = g.downloads.serve(v, format)
	default:
		g.reader.ServeHTTP(v.w, v.request)
	}
	if err != nil && v.request.Context().Err() == nil {
		slog.Error("a guest's request failed", "error", err) // its cause may name the owner's folders
		v.tell(http.StatusInternalServerError, reason.ShareFailed)
	}
}

// elsewhere finds an address in the shared sites, and in no other.
func (g *guests) elsewhere(ctx context.Context, address string) string {
	for _, site := range g.shared(ctx) {
		if held, _ := g.library.Catalog.Current(ctx, site.ID, site.Key(address)); held != nil {
			return g.reader.Path(site.ID, address, 0)
		}
	}
	return ""
}
