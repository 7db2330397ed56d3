package reader

import (
	"bytes"
	"context"
	"io"
	"mime"
	"net/http"
	"strings"
	"sync"
	"time"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/catalog"
)

const pdfType = "application/pdf"

// file serves a linked file itself. With ?download it is for saving, not showing.
func (v *visit) file() error {
	held, err := v.capture(v.request.PathValue("capture"))
	if held == nil {
		return v.notFound(err)
	}
	if v.request.URL.Query().Has("download") {
		return v.download(held)
	}
	return v.serve(fileOf(held), held.ID)
}

func (v *visit) download(held *catalog.Copy) error {
	v.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": FileName(held)}))
	return v.serve(fileOf(held), held.ID)
}

// part serves an entry of a capture's manifest, so an earlier capture has the styles of its own day.
func (v *visit) part() error {
	held, err := v.capture(v.request.PathValue("capture"))
	if held == nil {
		return v.notFound(err)
	}
	manifest, err := v.manifests.of(v.request.Context(), v.site, held.ID)
	if err != nil {
		return err
	}
	file := manifest(v.request.URL.Query().Get("url"))
	if file == nil {
		return v.notFound(nil)
	}
	if v.config.Guests != nil {
		v.w.Header().Set("Cache-Control", "private, max-age=3600") // going back a page should cost the room's network nothing
	}
	return v.serve(file, held.ID)
}

func (v *visit) notFound(err error) error {
	if err == nil {
		http.NotFound(v.w, v.request)
	}
	return err
}

func (v *visit) serve(file *bind.File, capture int64) error {
	var content io.ReadSeeker
	if file.HoldsAddresses() {
		bound, err := v.bound(file, capture)
		if err != nil {
			return err
		}
		content = bytes.NewReader(bound)
	} else {
		stored, err := v.site.Reader(file)
		if err != nil {
			return err
		}
		defer stored.Close()
		content = stored
	}
	if v.allow(""); file.Type == pdfType {
		// A browser's own viewer is made of scripts, which a stricter policy would stop.
		v.w.Header().Set("Content-Security-Policy", v.ancestors())
	}
	v.w.Header().Set("Content-Type", servedType(file))
	http.ServeContent(v.w, v.request, "", time.Time{}, content)
	return nil
}

func (v *visit) bound(file *bind.File, capture int64) ([]byte, error) {
	binder, err := v.binder(capture)
	if err != nil {
		return nil, err
	}
	stored, err := v.site.Read(file)
	if err != nil {
		return nil, err
	}
	if file.Type != bind.PageType {
		return binder.Asset(file, stored), nil
	}
	document, err := binder.Page(file, stored)
	if err != nil {
		return nil, err
	}
	openShadowRoots(document.Root)
	return document.Render(), nil
}

// servedType passes on only types that were stripped or can't run. The rest is text, which is never sniffed;
// browsers know pictures and fonts by their content whatever the type.
func servedType(file *bind.File) string {
	family, _, _ := strings.Cut(file.Type, "/")
	switch {
	case file.HoldsAddresses(), file.Type == "text/vtt":
		return file.Type + "; charset=utf-8"
	case strings.Contains(file.Type, "xml"), strings.Trim(file.Type, "abcdefghijklmnopqrstuvwxyz0123456789/.-") != "":
	case file.Type == pdfType, family == "image", family == "audio", family == "video", family == "font":
		return file.Type
	}
	return "text/plain; charset=utf-8"
}

// manifests remembers the last few, as each of a page's many pictures asks for the same one. A capture never changes.
type manifests struct {
	mu     sync.Mutex
	recent map[int64]func(string) *bind.File
}

func (m *manifests) of(ctx context.Context, site *bind.Site, capture int64) (func(string) *bind.File, error) {
	const most = 128 // a page for each guest in a room
	m.mu.Lock()
	manifest := m.recent[capture]
	m.mu.Unlock()
	if manifest != nil {
		return manifest, nil
	}
	manifest, err := site.ManifestOf(ctx, capture) // without the lock, or every guest would wait for each query
	if err != nil {
		return nil, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.recent == nil || len(m.recent) >= most {
		m.recent = map[int64]func(string) *bind.File{}
	}
	m.recent[capture] = manifest
	return manifest, nil
}
