package library

import (
	"context"
	"errors"

	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/importer"
	"sitekeep/crawler/reason"
)

// Import adds the site in a Sitekeep folder or zip, whole or not at all.
func (l *Library) Import(ctx context.Context, path string, progress func(done, total int)) (siteID string, err error) {
	exported, err := importer.Open(path)
	if err != nil {
		return "", err
	}
	defer exported.Close()
	if err := l.checkVacant(ctx, exported.SiteID()); err != nil {
		return "", err
	}
	if err := exported.CheckRoom(l.Dir); err != nil {
		return "", err
	}
	files := l.Blobs.NewWriter()
	err = l.takeIn(ctx, exported, files, progress)
	if files.Close(); err != nil {
		_ = l.Storage.sweep(context.WithoutCancel(ctx)) // or else the next sweep takes its files
		return "", exported.Explain(err)
	}
	l.Storage.backups.refresh(ctx)
	return exported.SiteID(), nil
}

func (l *Library) takeIn(ctx context.Context, exported *importer.Copy, files *blob.Writer, progress func(done, total int)) error {
	if err := exported.Unpack(ctx, files, progress); err != nil {
		return err
	}
	l.editing.Lock()
	defer l.editing.Unlock()
	defer l.contentChanged()
	id := exported.SiteID()
	if err := l.checkVacant(ctx, id); err != nil {
		return err
	}
	if _, err := l.Catalog.Site(ctx, id); err == nil { // removed, and not yet purged
		if err := l.Storage.purge(ctx, id); err != nil {
			return err
		}
	}
	if err := exported.Record(ctx, l.Catalog, l.Blobs); err != nil {
		return errors.Join(err, l.Storage.purge(context.WithoutCancel(ctx), id))
	}
	return nil
}

func (l *Library) checkVacant(ctx context.Context, id string) error {
	site, err := l.Catalog.Site(ctx, id)
	switch {
	case reason.NoSuchSite.Is(err):
		return nil
	case err == nil && site.RemovedAt.IsZero():
		return reason.ImportSiteExists.With("site", site.Label())
	}
	return err
}
