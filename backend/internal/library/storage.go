package library

import (
	"context"
	"maps"
	"slices"
	"time"

	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/home"
	"sitekeep/backend/internal/indexer"
	"sitekeep/backend/internal/jobs"
	"sitekeep/backend/internal/secrets"
	"sitekeep/crawler/reason"
)

// Storage frees the space of removed sites and old versions.
type Storage struct {
	*registry
	settings func() Settings
	index    *indexer.Indexer
	tasks    *jobs.Tasks
	sessions *secrets.Store
	backups  *backups
}

// Remove takes a site out of the library. With undo, its space is freed only when it can no longer be restored.
func (s *Storage) Remove(ctx context.Context, id string, undo bool) error {
	s.tasks.Cancel(func(t jobs.Task) bool { return t.Site == id })
	s.editing.Lock()
	defer s.editing.Unlock()
	// It is marked first, so that whoever waits for its crawl learns that it was removed, and not that it was paused.
	err := s.Edit(ctx, id, func(site *catalog.Site) { site.RemovedAt = time.Now() })
	if s.Crawls.Stop(id, reason.PausedByPerson); undo {
		return err
	}
	// The purge goes ahead even if the disk was too full for the mark.
	ctx = context.WithoutCancel(ctx)
	if err := s.purge(ctx, id); err != nil {
		return err
	}
	return s.index.CatchUp(ctx)
}

// purge drops the references first and the files after, so a crash in between leaves only files for the next sweep.
func (s *Storage) purge(ctx context.Context, id string) error {
	defer s.contentChanged()
	if err := s.sessions.Forget(id); err != nil {
		return err
	}
	home.SpendReserve(s.Dir) // removing a site is how a person makes room
	if err := s.Catalog.Purge(ctx, id); err != nil {
		return err
	}
	defer s.backups.refresh(ctx) // after the sweep, which makes room for it
	return s.sweep(ctx)
}

// tidy drops a site's oldest versions. A first save has made no garbage worth a walk through every file.
func (s *Storage) tidy(ctx context.Context, id string) error {
	site, err := s.Catalog.Site(ctx, id)
	if err != nil {
		return err
	}
	if site.Run == 1 {
		return s.Catalog.Recount(ctx, id)
	}
	return s.prune(ctx, id)
}

func (s *Storage) prune(ctx context.Context, id string) error {
	if err := s.Catalog.Prune(ctx, id, s.settings().Versions); err != nil {
		return err
	}
	return s.sweep(ctx)
}

// sweep deletes the files that no site needs, but for those that were there before this catalog.
func (s *Storage) sweep(ctx context.Context) error {
	if dangling, err := s.Catalog.HasLostCaptures(ctx); dangling || err != nil {
		return err // the files may be all that a restored catalog has to go by
	}
	hashes, err := s.Blobs.List()
	if err != nil {
		return err
	}
	return s.Blobs.Sweep(func() ([]string, error) {
		unused := make(map[string]bool, len(hashes))
		for _, hash := range hashes {
			unused[hash] = true
		}
		strays, err := s.Catalog.Strays(ctx)
		if err != nil {
			return nil, err
		}
		for _, hash := range strays {
			delete(unused, hash)
		}
		for use, err := range s.Catalog.FileUses(ctx) {
			if err != nil {
				return nil, err
			}
			delete(unused, use.Hash)
		}
		return slices.Collect(maps.Keys(unused)), nil
	})
}
