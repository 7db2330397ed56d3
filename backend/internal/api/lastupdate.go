package api

import (
	"context"
	"time"

	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/library"
)

// An UpdateResult counts what an update found. It is all zero before the first.
type UpdateResult struct {
	FinishedAt time.Time `json:"finishedAt,omitzero" required:"false"`
	Added      int       `json:"added"`
	Changed    int       `json:"changed"`
	Gone       int       `json:"gone"`
	Failed     int       `json:"failed"`
	HeldBack   int       `json:"heldBack"`
	Closed     int       `json:"closed" doc:"Saved earlier, and now forbidden by robots.txt"`
	Unchanged  int       `json:"unchanged"`
}

func (r *routes) lastUpdate(ctx context.Context, site *library.Site, _ *SitePath) (UpdateResult, error) {
	updates, err := r.Library.Catalog.Updates(ctx, site.ID)
	if len(updates) == 0 {
		return UpdateResult{}, err
	}
	last := updates[0]
	counts, err := r.Library.Catalog.CountDifferences(ctx, site.ID, last.Run)
	return UpdateResult{
		FinishedAt: last.FinishedAt, Added: counts[catalog.Added], Changed: counts[catalog.Changed], Gone: counts[catalog.Gone],
		Failed: counts[catalog.Unanswered], HeldBack: counts[catalog.Withheld], Closed: counts[catalog.Closed], Unchanged: last.Unchanged,
	}, err
}
