package api

import (
	"context"
	"time"

	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/library"
	"sitekeep/crawler/weburl"
)

// An Update is one finished update.
type Update struct {
	Run            int       `json:"run"`
	FinishedAt     time.Time `json:"finishedAt"`
	Unchanged      int       `json:"unchanged"`
	LastmodChecked int       `json:"lastmodChecked" doc:"Pages whose sitemap gave a lastmod"`
	LastmodTrue    int       `json:"lastmodTrue" doc:"Those of them whose lastmod changed exactly when they did"`
}

// Updates are a site's, newest first.
type Updates struct {
	Updates []Update `json:"updates"`
}

// Differences are what one update found.
type Differences struct {
	Differences []Difference `json:"differences"`
}

// A Difference is what an update found at one address.
type Difference struct {
	Kind     string   `json:"kind" enum:"added,changed,gone,failed,heldBack,closed"`
	URL      string   `json:"url"`
	Title    string   `json:"title"`
	Before   int64    `json:"before" doc:"The capture that it had; 0 if none is kept"`
	After    int64    `json:"after" doc:"The capture that it got; 0 if none is kept"`
	HeldBack *Message `json:"heldBack,omitempty" doc:"Why After is held back, while it is"`
}

func (r *routes) history() {
	handleSite(r, "GET /api/sites/{site}/last-update", "getLastUpdate", r.lastUpdate)

	handleSite(r, "GET /api/sites/{site}/updates", "listUpdates", func(ctx context.Context, site *library.Site, _ *SitePath) (Updates, error) {
		updates, err := r.Library.Catalog.Updates(ctx, site.ID)
		return Updates{each(updates, updateView)}, err
	})

	handleSite(r, "GET /api/sites/{site}/updates/{run}", "listDifferences", func(ctx context.Context, site *library.Site, in *struct {
		SitePath
		Run int `path:"run"`
	},
	) (Differences, error) {
		differences, err := r.Library.Catalog.Differences(ctx, site.ID, in.Run)
		return Differences{each(differences, func(d catalog.Difference) Difference {
			return Difference{d.Kind, weburl.Blank(d.URL), d.Title, d.Before, d.After, message(ctx, d.HeldBackFor)}
		})}, err
	})

	handleSite(r, "GET /api/sites/{site}/comparison", "compare", func(ctx context.Context, site *library.Site, in *struct {
		SitePath
		Before int64 `query:"before"`
		After  int64 `query:"after"`
	},
	) (library.Comparison, error) {
		return r.Library.History.Compare(ctx, site.ID, in.Before, in.After)
	})
}

func updateView(u catalog.Update) Update {
	return Update{u.Run, u.FinishedAt, u.Unchanged, u.LastmodChecked, u.LastmodTrue}
}
