// Package api is the one HTTP API of a library, used by the interface and by commands alike.
package api

import (
	"context"
	"log/slog"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"sitekeep/backend/internal/home"
	"sitekeep/backend/internal/library"
	"sitekeep/backend/internal/share"
	"sitekeep/crawler/reason"
)

// Config is what the routes work with.
type Config struct {
	Version   string
	Library   *library.Library
	Desktop   func() Desktop // nil without a window
	Downloads *Downloads
	Text      *TextSwitch
	Share     *share.Switch
	// ReaderURL is where a site's address is read. Capture 0 is the current copy.
	ReaderURL func(site, address string, capture int64) string
	// Picture photographs a site's start page.
	Picture func(ctx context.Context, site *library.Site) ([]byte, error)
	// Location says where the person's own library is, and where it is to go. It is nil for a library named at the start.
	Location   func() *home.Location
	LogFile    string
	Standalone bool // the library is one exported site
	Commands   *Commands
}

type routes struct {
	Config
	huma huma.API
}

// New returns the handler of every /api/ route. It does no guarding of its own.
func New(config Config) http.Handler {
	mux := http.NewServeMux()
	register(mux, config)
	return withLanguage(mux)
}

func withLanguage(mux http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mux.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), languageKey{}, r.Header.Get("Accept-Language"))))
	})
}

// Document returns the OpenAPI document.
func Document() ([]byte, error) {
	r := register(http.NewServeMux(), Config{})
	r.rescue(nil)
	document := r.huma.OpenAPI()
	for _, schema := range document.Components.Schemas.Map() {
		for _, property := range schema.Properties {
			property.Nullable = property.Nullable && property.Type != huma.TypeArray // lists are empty, never null
		}
	}
	return document.MarshalJSON()
}

func newRoutes(mux *http.ServeMux, config Config) *routes {
	settings := huma.DefaultConfig("Sitekeep", "1")
	settings.OpenAPIPath, settings.DocsPath, settings.SchemasPath, settings.CreateHooks = "", "", "", nil
	return &routes{Config: config, huma: humago.New(mux, settings)}
}

func register(mux *http.ServeMux, config Config) *routes {
	r := newRoutes(mux, config)
	r.sites()
	r.saving()
	r.reports()
	r.reading()
	r.contents()
	r.history()
	r.versions()
	r.searching()
	r.tasks()
	r.settings()
	r.textAPI()
	r.sharing()
	r.desktop()
	r.events()
	return r
}

// None is the body of a reply that has nothing to say.
type None struct{}

type reply[T any] struct{ Body T }

// SitePath is embedded by the input of each route under /api/sites/{site}.
type SitePath struct {
	Site string `path:"site" doc:"A site's id, its start address, or its host if only one site has it"`
}

func (p SitePath) siteName() string { return p.Site }

const largestBody = 8 << 20 // a browser's whole cookies.txt

// handle adds a route, written as "METHOD /path".
func handle[I, O any](r *routes, route, id string, handler func(context.Context, *I) (O, error)) {
	method, path, _ := strings.Cut(route, " ")
	operation := huma.Operation{OperationID: id, Method: method, Path: path, MaxBodyBytes: largestBody}
	huma.Register(r.huma, operation, func(ctx context.Context, input *I) (*reply[O], error) {
		body, err := handler(ctx, input)
		if err != nil {
			return nil, refusal(ctx, id, err)
		}
		return &reply[O]{body}, nil
	})
}

// handleSite adds a route that names a site.
func handleSite[I interface{ siteName() string }, O any](r *routes, route, id string, handler func(context.Context, *library.Site, *I) (O, error)) {
	handle(r, route, id, func(ctx context.Context, input *I) (O, error) {
		site, err := r.Library.Find(ctx, (*input).siteName())
		if err != nil {
			var none O
			return none, err
		}
		return handler(ctx, site, input)
	})
}

// refusal puts the reason's code in the title, and its message for people in the detail.
func refusal(ctx context.Context, operation string, err error) error {
	why, status := reason.Of(err), http.StatusBadRequest
	switch why.Code {
	case reason.NoSuchSite, reason.NoSuchPage, reason.NoSuchTask:
		status = http.StatusNotFound
	case reason.Unexpected:
		status = http.StatusInternalServerError
		if ctx.Err() == nil {
			slog.Error("a request failed", "operation", operation, "error", err)
		}
	}
	return &huma.ErrorModel{Status: status, Title: string(why.Code), Detail: why.Text(language(ctx))}
}

type languageKey struct{}

func language(ctx context.Context) string {
	accepted, _ := ctx.Value(languageKey{}).(string)
	return accepted
}

// A Message is a reason in the language that the request asked for.
type Message struct {
	Code string `json:"code"`
	Text string `json:"text"`

	Certificate string `json:"certificate,omitempty" doc:"An untrusted one that the person may accept, as options.certificate"`
}

func message(ctx context.Context, why *reason.Reason) *Message {
	if why == nil {
		return nil
	}
	return &Message{Code: string(why.Code), Text: blanked(why).Text(language(ctx)), Certificate: why.Args[reason.Fingerprint]}
}
