package api

import (
	"context"
	"encoding/base64"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/disk"
	"sitekeep/crawler/reason"
)

// A SaveFileRequest saves a file through the system's dialog, since a window's web view may have no downloads of its own.
type SaveFileRequest struct {
	Address string `json:"address" doc:"One of the reader's, or a data: address"`
	Name    string `json:"name"`
	Title   string `json:"title"`
}

func (r *routes) savingFiles() {
	handle(r, "POST /api/desktop/save", "saveFile", func(ctx context.Context, in *struct{ Body SaveFileRequest }) (saved Path, err error) {
		desktop := r.Desktop()
		if desktop == nil {
			return saved, reason.NeedsWindow.With()
		}
		content, err := openShown(ctx, in.Body.Address, r.Downloads.Origin)
		if err != nil {
			return saved, err
		}
		defer content.Close()
		if saved.Path, err = desktop.ChooseSaveAs(in.Body.Title, bind.FileName(in.Body.Name)); err != nil || saved.Path == "" {
			return saved, err
		}
		if err := writeWhole(saved.Path, content); err != nil {
			return saved, reason.FileNotSaved.Wrap(err, "path", saved.Path)
		}
		return saved, nil
	})
}

// openShown reads an address as the reader's frame would, and reaches nothing but the reader.
func openShown(ctx context.Context, address, readerOrigin string) (io.ReadCloser, error) {
	if rest, isData := strings.CutPrefix(address, "data:"); isData {
		kind, content, _ := strings.Cut(rest, ",")
		if unescaped, err := url.PathUnescape(content); err == nil {
			content = unescaped
		}
		if strings.HasSuffix(strings.ToLower(kind), ";base64") {
			content = strings.TrimRight(strings.Join(strings.Fields(content), ""), "=")
			return io.NopCloser(base64.NewDecoder(base64.RawStdEncoding, strings.NewReader(content))), nil
		}
		return io.NopCloser(strings.NewReader(content)), nil
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil || !strings.HasPrefix(address, readerOrigin+"/") {
		return nil, reason.NotFetchable.With()
	}
	reply, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if reply.StatusCode != http.StatusOK {
		_ = reply.Body.Close()
		return nil, reason.FileNotHeld.With()
	}
	return reply.Body, nil
}

// writeWhole leaves what is at a path as it was unless all of the content arrives.
func writeWhole(path string, content io.Reader) error {
	file, err := os.Create(path + ".sitekeep-part")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = io.Copy(file, content)
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	return disk.Rename(file.Name(), path)
}
