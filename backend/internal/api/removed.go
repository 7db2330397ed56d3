package api

import (
	"context"
	"time"

	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/library"
	"sitekeep/crawler"
	"sitekeep/crawler/weburl"
)

// A RemovedSite can still be restored.
type RemovedSite struct {
	ID        string    `json:"id"`
	StartURL  string    `json:"startUrl"`
	Title     string    `json:"title"`
	Pages     int       `json:"pages"`
	Bytes     int64     `json:"bytes"`
	KeptUntil time.Time `json:"keptUntil"`

	Options crawler.Options `json:"options"`
}

func (r *routes) removals() {
	handleSite(r, "DELETE /api/sites/{site}", "removeSite", func(ctx context.Context, site *library.Site, in *struct {
		SitePath
		Undo bool `query:"undo" doc:"Keep it restorable for 30 days"`
	},
	) (Site, error) {
		return siteView(ctx, *site), r.Library.Storage.Remove(ctx, site.ID, in.Undo)
	})

	handle(r, "POST /api/sites/{site}/restore", "restoreSite", func(ctx context.Context, in *SitePath) (Site, error) {
		return r.site(ctx, in.Site, r.Library.Storage.Restore(ctx, in.Site))
	})

	handle(r, "DELETE /api/removed/{site}", "discardSite", func(ctx context.Context, in *SitePath) (None, error) {
		return None{}, r.Library.Storage.Discard(ctx, in.Site)
	})
}

func (r *routes) removedSites(ctx context.Context) ([]RemovedSite, error) {
	sites, err := r.Library.Storage.Removed(ctx)
	return each(sites, func(s catalog.Site) RemovedSite {
		return RemovedSite{s.ID, weburl.Blank(s.StartURL), s.Label(), s.Pages, s.Bytes, s.RemovedAt.Add(library.KeptFor), s.Options}
	}), err
}
