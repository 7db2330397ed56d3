package api

import (
	"context"

	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/groups"
	"sitekeep/backend/internal/library"
	"sitekeep/crawler/weburl"
)

// An AddressGroup is the addresses that one pattern matches.
type AddressGroup struct {
	Pattern string `json:"pattern"`
	Count   int    `json:"count"`
	Example string `json:"example"`
}

// AddressGroups are a site's largest, the largest first.
type AddressGroups struct {
	Groups []AddressGroup `json:"groups"`
}

// A PruneRequest leaves a pattern out of a site from now on.
type PruneRequest struct {
	Pattern   string `json:"pattern" minLength:"1" maxLength:"2000"`
	KeepSaved bool   `json:"keepSaved,omitempty" doc:"Only skip what is not saved yet. A crawl in hand carries on"`
	DryRun    bool   `json:"dryRun,omitempty" doc:"Only count"`
}

// Pruned is what a pattern matched.
type Pruned struct {
	Pattern string `json:"pattern"`
	Removed int    `json:"removed" doc:"Saved pages and files"`
	Skipped int    `json:"skipped" doc:"Addresses that were waiting"`
	Site    Site   `json:"site"`
}

func (r *routes) addressGroups() {
	handleSite(r, "GET /api/sites/{site}/groups", "listGroups", func(ctx context.Context, site *library.Site, in *struct {
		SitePath
		Of string `query:"of" enum:"queued,saved" default:"saved"`
	},
	) (AddressGroups, error) {
		largest, err := r.Library.Saves.Groups(ctx, site, in.Of == "queued")
		return AddressGroups{each(largest, func(g groups.Group) AddressGroup {
			return AddressGroup{g.Pattern, g.Count, weburl.Blank(g.Example)}
		})}, err
	})

	handleSite(r, "POST /api/sites/{site}/pruned", "prune", func(ctx context.Context, site *library.Site, in *struct {
		SitePath
		Body PruneRequest
	},
	) (Pruned, error) {
		return r.prune(ctx, site, in.Body)
	})

	handleSite(r, "DELETE /api/sites/{site}/pruned", "readmit", func(ctx context.Context, site *library.Site, in *struct {
		SitePath
		Pattern string `query:"pattern" required:"true"`
	},
	) (Site, error) {
		return r.site(ctx, site.ID, r.Library.Saves.Readmit(ctx, site, in.Pattern))
	})
}

func (r *routes) prune(ctx context.Context, site *library.Site, request PruneRequest) (pruned Pruned, err error) {
	var matched *catalog.Exclusion
	switch {
	case request.DryRun:
		matched, err = r.Library.Catalog.Match(ctx, &site.Site, request.Pattern)
	case request.KeepSaved:
		matched, err = r.Library.Saves.Skip(ctx, site, request.Pattern)
	default:
		matched, err = r.Library.Storage.Prune(ctx, site, request.Pattern)
	}
	if err != nil {
		return pruned, err
	}
	if pruned.Pattern, pruned.Skipped = matched.Pattern, matched.Queued; !request.KeepSaved {
		pruned.Removed = matched.Held
	}
	pruned.Site, err = r.site(ctx, site.ID, nil)
	return pruned, err
}
