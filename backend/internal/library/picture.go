package library

import (
	"context"
	"net/http"

	"sitekeep/backend/internal/catalog"
	"sitekeep/crawler/reason"
)

// Picture returns a thumbnail of a site's start page. The first time, it is taken of the saved copy,
// which pages serves at address: so saving a site that needs no browser starts none.
func (l *Library) Picture(ctx context.Context, site *Site, address string, pages http.Handler) ([]byte, error) {
	if content, err := l.Blobs.Get(site.Picture); err == nil {
		return content, nil
	}
	start, err := l.Catalog.Current(ctx, site.ID, site.Key(site.StartURL))
	if err != nil {
		return nil, err
	}
	if start == nil || start.Type != catalog.PageType {
		return nil, reason.NoSuchPage.With()
	}
	l.picturing.Lock()
	defer l.picturing.Unlock()
	content, err := l.Crawler.Picture(ctx, l.Settings().Browser, address, pages)
	if err != nil || l.ReadOnly != "" {
		return content, err
	}
	files := l.Blobs.NewWriter()
	defer files.Close()
	hash, err := files.Put(content, "image/jpeg")
	if err == nil {
		err = files.Sync()
	}
	if err != nil {
		return nil, err
	}
	return content, l.Catalog.EditSite(ctx, site.ID, func(s *catalog.Site) { s.Picture = hash })
}
