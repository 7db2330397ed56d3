// Package frontend holds the built interface.
package frontend

import (
	"embed"
	"io/fs"
)

//go:embed all:dist
var built embed.FS

// Files returns the interface, with index.html at the top.
// It has no index.html until `go run ./build binary` has built one.
func Files() fs.FS {
	files, _ := fs.Sub(built, "dist") // fails only for an invalid name
	return files
}
