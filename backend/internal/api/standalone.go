package api

import (
	"encoding/json"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"sitekeep/crawler/reason"
)

// OnlyReading leaves an exported app the routes that read, and those that keep a reader's own place and choices.
func OnlyReading(routes http.Handler) http.Handler {
	refuse := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/problem+json")
		w.WriteHeader(http.StatusBadRequest)
		why := reason.AppOnlyReads.With()
		problem := huma.ErrorModel{Status: http.StatusBadRequest, Title: string(why.Code), Detail: why.Text(r.Header.Get("Accept-Language"))}
		_ = json.NewEncoder(w).Encode(problem) // the caller has gone
	})
	mux := http.NewServeMux()
	mux.Handle("/", refuse)
	mux.Handle("GET /api/preview", refuse) // it goes to the network
	for _, route := range []string{
		"GET /", "PUT /api/settings", "PATCH /api/sites/{site}", "POST /api/sites/{site}/bookmarks", "DELETE /api/sites/{site}/bookmarks",
		"POST /api/index/catch-up", "POST /api/desktop/open", "POST /api/desktop/raise",
	} {
		mux.Handle(route, routes)
	}
	return mux
}
