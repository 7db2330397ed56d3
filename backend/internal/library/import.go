package library

import (
	"context"
	"errors"
	"path/filepath"

	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/home"
	"sitekeep/backend/internal/importer"
	"sitekeep/crawler/reason"
)

// Import adds the site in a folder, zip or web archive, whole or not at all. A newer copy of one that is here becomes an update of it.
func (l *Library) Import(ctx context.Context, path string, progress func(done, total int)) (siteID string, err error) {
	source, err := importer.Open(ctx, path)
	if err != nil {
		return "", err
	}
	defer source.Close()
	if err := importer.CheckRoom(source, path, l.Dir); err != nil {
		return "", err
	}
	files := l.Blobs.NewWriter()
	if err = source.Unpack(ctx, l.Blobs, files, progress); err == nil {
		err = l.takeIn(ctx, source)
	}
	files.Close()
	_ = l.Storage.sweep(context.WithoutCancel(ctx)) // what it didn't need, or else the next sweep takes that
	if err != nil {
		return "", importer.Explain(err, path)
	}
	l.Storage.backups.refresh(ctx)
	return source.SiteID(), nil
}

func (l *Library) takeIn(ctx context.Context, source importer.Source) error {
	l.editing.Lock()
	defer l.editing.Unlock()
	defer l.contentChanged()
	id := source.SiteID()
	update := importer.Update{Catalog: l.Catalog, Blobs: l.Blobs, Scratch: filepath.Join(l.Dir, home.Scratch), Crawler: l.Crawler}
	switch site, err := l.Catalog.Site(ctx, id); {
	case reason.NoSuchSite.Is(err):
	case err != nil:
		return err
	case !site.RemovedAt.IsZero():
		// The removed site can still be put back, so it gives way only to one that will arrive.
		if err := update.Check(ctx, source); err != nil {
			return err
		}
		ctx = context.WithoutCancel(ctx)
		if err := l.Storage.purge(ctx, id); err != nil {
			return err
		}
	case site.Mode != catalog.Saving || site.State == catalog.Running || site.State == catalog.Queued:
		return reason.ImportSiteBusy.With("site", site.Label())
	default:
		return update.Apply(ctx, source, site)
	}
	if err := source.Record(ctx, l.Catalog, l.Blobs); err != nil {
		return errors.Join(err, l.Storage.purge(context.WithoutCancel(ctx), id))
	}
	return nil
}
