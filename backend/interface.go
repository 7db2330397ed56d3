package backend

import (
	"io/fs"
	"net/http"
	"path"
)

// interfaceFiles states the interface's types itself. Go would ask the Windows registry,
// where other programs often leave scripts as text/plain, and the window would stay blank.
func interfaceFiles(files fs.FS) http.Handler {
	server := http.FileServerFS(files)
	types := map[string]string{
		".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8",
		".svg": "image/svg+xml", ".png": "image/png", ".woff2": "font/woff2", ".json": "application/json",
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		extension := path.Ext(r.URL.Path)
		if r.URL.Path == "/" {
			extension = ".html"
		}
		if known := types[extension]; known != "" {
			w.Header().Set("Content-Type", known)
		}
		server.ServeHTTP(w, r)
	})
}
