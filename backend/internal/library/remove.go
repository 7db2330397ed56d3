package library

import (
	"context"
	"maps"
	"slices"
	"time"

	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/home"
	"sitekeep/backend/internal/jobs"
	"sitekeep/crawler/reason"
)

// undoWindow is how long a removed site can be restored.
const undoWindow = time.Minute

// Remove takes a site out of the library. With undo, its space is freed only when it can no longer be restored.
func (l *Library) Remove(ctx context.Context, id string, undo bool) error {
	l.Tasks.Cancel(func(t jobs.Task) bool { return t.Site == id })
	l.editing.Lock()
	defer l.editing.Unlock()
	l.Crawls.Stop(id, reason.PausedByPerson)
	if undo {
		return l.Edit(ctx, id, func(s *catalog.Site) { s.RemovedAt = time.Now() })
	}
	if err := l.purge(ctx, id); err != nil {
		return err
	}
	return l.Index.CatchUp(ctx)
}

// Restore undoes Remove.
func (l *Library) Restore(ctx context.Context, id string) error {
	l.editing.Lock()
	defer l.editing.Unlock()
	return l.Edit(ctx, id, func(s *catalog.Site) { s.RemovedAt = time.Time{} })
}

func (l *Library) purgeRemoved(ctx context.Context, before time.Time) error {
	l.editing.Lock()
	defer l.editing.Unlock()
	sites, err := l.Catalog.Sites(ctx)
	for _, site := range sites {
		if err == nil && !site.RemovedAt.IsZero() && site.RemovedAt.Before(before) {
			err = l.purge(ctx, site.ID)
		}
	}
	return err
}

// purge drops the references first and the files after, so a crash in between leaves only files for the next sweep.
func (l *Library) purge(ctx context.Context, id string) error {
	defer l.Changed.Notify()
	defer l.committed.Notify()
	if err := l.sessions.Forget(id); err != nil {
		return err
	}
	home.SpendReserve(l.Dir) // removing a site is how a person makes room
	if err := l.Catalog.Purge(ctx, id); err != nil {
		return err
	}
	return l.sweep(ctx)
}

// tidy drops a site's oldest versions. A first save has made no garbage worth a walk through every file.
func (l *Library) tidy(ctx context.Context, id string) error {
	site, err := l.Catalog.Site(ctx, id)
	if err != nil {
		return err
	}
	if site.Run == 1 {
		return l.Catalog.Recount(ctx, id)
	}
	if err := l.Catalog.Prune(ctx, id, l.Settings().Versions); err != nil {
		return err
	}
	return l.sweep(ctx)
}

// sweep deletes the files that no site needs.
func (l *Library) sweep(ctx context.Context) error {
	hashes, err := l.Blobs.List()
	if err != nil {
		return err
	}
	return l.Blobs.Sweep(func() ([]string, error) {
		unused := make(map[string]bool, len(hashes))
		for _, hash := range hashes {
			unused[hash] = true
		}
		for use, err := range l.Catalog.FileUses(ctx) {
			if err != nil {
				return nil, err
			}
			delete(unused, use.Hash)
		}
		return slices.Collect(maps.Keys(unused)), nil
	})
}
