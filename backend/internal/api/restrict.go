package api

import (
	"encoding/json"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"sitekeep/crawler/reason"
)

// OnlyReading leaves an exported app the routes that read, and those that keep a reader's own place and choices.
func OnlyReading(routes http.Handler) http.Handler {
	return reading(routes, reason.AppOnlyReads.With(), "POST /api/sites/{site}/bookmarks", "DELETE /api/sites/{site}/bookmarks",
		"POST /api/sites/{site}/marks", "PATCH /api/sites/{site}/marks/{mark}", "DELETE /api/sites/{site}/marks/{mark}", "POST /api/desktop/save", "POST /api/desktop/show")
}

// ReadOnly leaves a library that can't be written the routes that read, export and check.
func ReadOnly(routes http.Handler, folder string) http.Handler {
	return reading(routes, reason.LibraryReadOnly.With("path", folder),
		"POST /api/sites/{site}/export", "POST /api/verify", "DELETE /api/tasks/{task}", "POST /api/desktop/", "PUT /api/share", "DELETE /api/share")
}

func reading(routes http.Handler, why *reason.Reason, more ...string) http.Handler {
	refuse := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { refuseWith(w, r, http.StatusBadRequest, why) })
	mux := only(routes, refuse, append(more, "GET /api/", "PUT /api/settings", "PATCH /api/sites/{site}",
		"POST /api/index/catch-up", "POST /api/desktop/open", "POST /api/desktop/raise")...)
	mux.Handle("GET /api/preview", refuse) // it goes to the network
	return mux
}

func only(routes, others http.Handler, patterns ...string) *http.ServeMux {
	mux := http.NewServeMux()
	mux.Handle("/", others)
	for _, pattern := range patterns {
		mux.Handle(pattern, routes)
	}
	return mux
}

func refuseWith(w http.ResponseWriter, r *http.Request, status int, why *reason.Reason) {
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(status)
	problem := huma.ErrorModel{Status: status, Title: string(why.Code), Detail: why.Text(r.Header.Get("Accept-Language"))}
	_ = json.NewEncoder(w).Encode(problem) // the caller has gone
}
