package library

import (
	"context"
	"path/filepath"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/export"
	"sitekeep/backend/internal/home"
)

// Export writes out a site as it stands.
func (l *Library) Export(ctx context.Context, id string, request export.Request) (export.Result, error) {
	site, err := bind.Open(ctx, l.Catalog, l.Blobs, id)
	if err != nil {
		return export.Result{}, err
	}
	request.Scratch, request.Index = filepath.Join(l.Dir, home.Scratch), l.Index
	return export.Write(ctx, site, request)
}
