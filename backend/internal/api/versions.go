package api

import (
	"context"

	"sitekeep/backend/internal/library"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// A TakeRequest names held-back captures. If it is empty, it names all.
type TakeRequest struct {
	Addresses []string `json:"addresses,omitempty"`
	Code      string   `json:"code,omitempty" doc:"Only those held back for this reason"`
}

// Taken are the addresses whose held-back captures are now in front.
type Taken struct {
	Taken []string `json:"taken"`
}

func (r *routes) versions() {
	handleSite(r, "POST /api/sites/{site}/undo", "undoUpdate", func(ctx context.Context, site *library.Site, _ *SitePath) (Site, error) {
		return r.site(ctx, site.ID, r.Library.History.Undo(ctx, site.ID))
	})

	handleSite(r, "POST /api/sites/{site}/front", "putInFront", func(ctx context.Context, site *library.Site, in *struct {
		SitePath
		Capture int64 `query:"capture" required:"true" doc:"An earlier version of a page, or one that was held back"`
	},
	) (Site, error) {
		return r.site(ctx, site.ID, r.Library.History.PutInFront(ctx, site.ID, in.Capture))
	})

	handleSite(r, "POST /api/sites/{site}/held-back/take", "takeHeldBack", func(ctx context.Context, site *library.Site, in *struct {
		SitePath
		Body TakeRequest
	},
	) (Taken, error) {
		taken, err := r.Library.History.TakeHeldBack(ctx, site.ID, in.Body.Addresses, reason.Code(in.Body.Code))
		return Taken{each(taken, weburl.Blank)}, err
	})
}
