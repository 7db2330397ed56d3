// Package backend is the library of saved sites and all that serves it.
//
// One process owns a library. Serve makes this process the owner for as long as the app is open.
// A Client is for commands: it goes through the owner's API, and becomes the owner if there is none.
package backend

import (
	"io/fs"
	"path/filepath"

	"sitekeep/backend/internal/api"
	"sitekeep/backend/internal/home"
	"sitekeep/backend/internal/library"
	"sitekeep/search"
)

// Config names a library and the program that opens it.
type Config struct {
	Library    string // a folder; the person's own library by default
	Version    string
	Proxy      string // for a Client's saves, updates and sign-ins, in place of the setting
	Interface  fs.FS  // the front end's files
	Standalone bool   // the library is an exported app's, to be read only
}

// The API's requests and replies. Their JSON is what the commands print.
type (
	Site          = api.Site
	Sites         = api.Sites
	Report        = api.Report
	Exported      = api.Exported
	Verification  = api.Verification
	ExportRequest = api.ExportRequest
	SaveRequest   = library.SaveRequest
	SearchResults = search.Results
	Desktop       = api.Desktop
)

// OpenAPI returns the document that describes the app's API.
func OpenAPI() ([]byte, error) { return api.Document() }

// Dir is the library's folder.
func (c Config) Dir() string {
	if c.Library == "" {
		return home.DefaultLocation().Library
	}
	if absolute, err := filepath.Abs(c.Library); err == nil {
		return absolute
	}
	return c.Library
}
