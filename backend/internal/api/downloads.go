package api

import (
	"archive/zip"
	"crypto/rand"
	"log/slog"
	"mime"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// DownloadsPath is where Downloads is served, on the reader's origin.
const DownloadsPath = "/download/"

// Downloads hands finished exports to a browser, which can't add the secret to a download. Each has an unguessable address instead.
type Downloads struct {
	Dir    string // scratch space, cleared by its owner
	Origin string

	offered sync.Map
}

func (d *Downloads) folder() (string, error) {
	if err := os.MkdirAll(d.Dir, 0o700); err != nil {
		return "", err
	}
	return os.MkdirTemp(d.Dir, "")
}

func (d *Downloads) offer(path string) string {
	token := rand.Text()
	d.offered.Store(token, path)
	return d.Origin + DownloadsPath + token
}

func (d *Downloads) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	offered, _ := d.offered.Load(strings.TrimPrefix(r.URL.Path, DownloadsPath))
	path, _ := offered.(string)
	info, err := os.Stat(path)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	name := info.Name()
	if info.IsDir() {
		name += ".zip"
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	if !info.IsDir() {
		http.ServeFile(w, r, filepath.Clean(path))
		return
	}
	archive := zip.NewWriter(w)
	if err = archive.AddFS(os.DirFS(path)); err == nil {
		err = archive.Close()
	}
	if err != nil {
		slog.Warn("a download broke off", "error", err)
		panic(http.ErrAbortHandler) // so that the browser doesn't take half for the whole
	}
}
