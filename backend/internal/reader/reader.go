// Package reader serves saved pages to the app, from an origin of their own.
//
// Saved pages are untrusted. Each site lives under a path that can't be guessed, and each reply carries a policy
// that allows only that path and the reader's own helper script.
package reader

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/catalog"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// Config is what a Reader needs.
type Config struct {
	Catalog *catalog.Catalog
	Blobs   *blob.Store
	// Origin is the reader's own, such as "http://127.0.0.1:4001". A request for any other host is refused.
	Origin string
	// AppOrigin is the only one that may frame pages and talk to them.
	AppOrigin string
	// Language is that of the reader's own pages. With "system" it is the browser's; it is English if nil.
	Language func() string
	// Interface is the front end's files, which hold pdf.js.
	Interface fs.FS
	// Guests, if set, takes the place of Origin and AppOrigin.
	Guests *Guests
}

// A Reader is the handler for the second origin.
type Reader struct {
	config    Config
	secret    []byte
	routes    *http.ServeMux
	manifests manifests
}

// New returns a reader whose paths hold until the program ends.
func New(config Config) *Reader {
	if config.Language == nil {
		config.Language = func() string { return "en" }
	}
	r := &Reader{config: config, secret: []byte(rand.Text()), routes: http.NewServeMux()}
	r.routes.Handle("GET /{token}/page", r.route((*visit).page))
	r.routes.Handle("GET /{token}/file/{capture}", r.route((*visit).file))
	r.routes.Handle("GET /{token}/part/{capture}", r.route((*visit).part))
	r.routes.Handle("GET /{token}/"+pdfjsFolder+"/{file...}", r.route((*visit).pdfjs))
	return r
}

// Path is where an address of a site is shown: its current copy, or a given capture. It keeps the address's fragment, and
// always has a query. To that may be added "theme=dark" or "theme=light"; "view=clean", with "frame=ADDRESS" for the page that a
// frameset shows; or, to have a PDF drawn as a page, "view=pages". With "download", the file is for saving.
func (r *Reader) Path(siteID, address string, capture int64) string {
	return pagePath(r.Root(siteID), address, capture)
}

func pagePath(root, address string, capture int64) string {
	page, fragment := weburl.Split(weburl.WithoutCredentials(address))
	path := root + "/page?url=" + url.QueryEscape(page)
	if capture != 0 {
		path += "&capture=" + strconv.FormatInt(capture, 10)
	}
	if fragment != "" {
		path += "#" + fragment
	}
	return path
}

func (r *Reader) token(siteID string) string {
	signature := hmac.New(sha256.New, r.secret)
	signature.Write([]byte(siteID))
	return siteID + "-" + hex.EncodeToString(signature.Sum(nil)[:16])
}

// SiteOf returns the site that the first part of a path stands for, if it is one of this reader's.
func (r *Reader) SiteOf(token string) (siteID string, ok bool) {
	siteID = token[:max(strings.LastIndexByte(token, '-'), 0)]
	return siteID, hmac.Equal([]byte(token), []byte(r.token(siteID)))
}

func (r *Reader) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", "default-src 'none'")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("X-DNS-Prefetch-Control", "off")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cache-Control", "no-store")
	if _, host, _ := strings.Cut(r.config.Origin, "://"); r.config.Guests == nil && (host == "" || !strings.EqualFold(request.Host, host)) {
		http.Error(w, http.StatusText(http.StatusForbidden), http.StatusForbidden)
		return
	}
	r.routes.ServeHTTP(w, request)
}

// A visit is one request within one site.
type visit struct {
	*Reader
	w        http.ResponseWriter
	request  *http.Request
	site     *bind.Site
	root     string // the site's path, without a final slash
	drawsPDF bool   // the reply is a page of our own that runs pdf.js, or a part of that
}

func (r *Reader) route(serve func(*visit) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		token := request.PathValue("token")
		siteID, ok := r.SiteOf(token)
		if !ok {
			http.NotFound(w, request)
			return
		}
		v := &visit{Reader: r, w: w, request: request, root: "/" + token}
		var err error
		if v.site, err = bind.Open(request.Context(), r.config.Catalog, r.config.Blobs, siteID); err == nil {
			if !v.site.RemovedAt.IsZero() {
				err = reason.NoSuchSite.With("site", v.site.Label())
			} else {
				err = serve(v)
			}
		}
		if err != nil {
			v.explainFailure(err)
		}
	})
}

// allow sets the reply's policy. Only a script that carries nonce may run, and none if that is "".
func (v *visit) allow(nonce string) {
	own, script := v.origin()+v.root+"/ data:", "'none'"
	if nonce != "" {
		script = "'nonce-" + nonce + "'"
	}
	connect, worker := "'none'", "'none'"
	if v.drawsPDF {
		worker = v.origin() + v.root + "/" + pdfjsFolder + "/"
		script = strings.TrimPrefix(script, "'none'") + " 'wasm-unsafe-eval' " + worker
		own, connect = own+" blob:", own
	}
	v.w.Header().Set("Content-Security-Policy", "default-src "+own+"; style-src "+own+" 'unsafe-inline'; script-src "+script+
		"; connect-src "+connect+"; worker-src "+worker+"; form-action 'none'; base-uri 'none'; "+v.ancestors())
}

func (v *visit) ancestors() string { return "frame-ancestors 'self' " + v.config.AppOrigin }
