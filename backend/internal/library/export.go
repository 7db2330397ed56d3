package library

import (
	"context"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/export"
)

// Export writes out a site as it stands.
func (l *Library) Export(ctx context.Context, id string, request export.Request) (export.Result, error) {
	site, err := bind.Open(ctx, l.Catalog, l.Blobs, id)
	if err != nil {
		return export.Result{}, err
	}
	return export.Write(ctx, site, request)
}
