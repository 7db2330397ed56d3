package library

import (
	"context"
	"slices"
	"time"

	"sitekeep/backend/internal/catalog"
	"sitekeep/crawler/reason"
)

// KeptFor is how long a removed site can be restored.
const KeptFor = 30 * 24 * time.Hour

func isRestorable(site *catalog.Site) bool { return time.Since(site.RemovedAt) <= KeptFor }

// Removed lists the sites that can be restored, the latest first.
func (s *Storage) Removed(ctx context.Context) ([]catalog.Site, error) {
	sites, err := s.Catalog.Sites(ctx)
	sites = slices.DeleteFunc(sites, func(site catalog.Site) bool { return !isRestorable(&site) })
	slices.SortFunc(sites, func(a, b catalog.Site) int { return b.RemovedAt.Compare(a.RemovedAt) })
	return sites, err
}

// Restore undoes Remove.
func (s *Storage) Restore(ctx context.Context, id string) error {
	s.editing.Lock()
	defer s.editing.Unlock()
	return s.Edit(ctx, id, func(site *catalog.Site) { site.RemovedAt = time.Time{} })
}

// bringBack restores a removed site that is being saved again, and begins an update unless it has a job to carry on with.
func (s *Saves) bringBack(ctx context.Context, id string) (restored bool, _ error) {
	site, err := s.Catalog.Site(ctx, id)
	switch {
	case reason.NoSuchSite.Is(err):
		return false, nil
	case err != nil || site.RemovedAt.IsZero():
		return false, err
	case !isRestorable(site):
		return false, s.storage.purge(ctx, id)
	}
	err = s.Edit(ctx, id, func(site *catalog.Site) { site.RemovedAt = time.Time{} })
	if err == nil && site.Mode == catalog.Saving && site.State == catalog.Done {
		err = s.Catalog.BeginUpdate(ctx, id, catalog.Updating)
	}
	return true, err
}

// Discard frees the space of a removed site. It leaves alone one that has been restored meanwhile.
func (s *Storage) Discard(ctx context.Context, id string) error {
	s.editing.Lock()
	defer s.editing.Unlock()
	site, err := s.Catalog.Site(ctx, id)
	if err != nil {
		return err
	}
	if site.RemovedAt.IsZero() {
		return reason.NoSuchSite.With("site", id)
	}
	return s.purge(context.WithoutCancel(ctx), id)
}

func (s *Storage) purgeRemoved(ctx context.Context, before time.Time) error {
	s.editing.Lock()
	defer s.editing.Unlock()
	sites, err := s.Catalog.Sites(ctx)
	for _, site := range sites {
		if err == nil && !site.RemovedAt.IsZero() && site.RemovedAt.Before(before) {
			err = s.purge(ctx, site.ID)
		}
	}
	return err
}
