package importer

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/catalog"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

// An Update makes a source an update of a site that the library has: pages that are new or newer arrive, the ones that
// they replace are kept as versions, a worse one is held back, and the whole can be undone. What the source lacks stays.
type Update struct {
	Catalog *catalog.Catalog
	Blobs   *blob.Store
	Scratch string
	// Crawler judges each page as it would one that it had fetched.
	Crawler *crawler.Crawler
}

// Apply takes an unpacked source. It refuses one that brings nothing.
func (u Update) Apply(ctx context.Context, source Source, site *catalog.Site) error {
	return u.rehearse(ctx, source, func(incoming *catalog.Catalog) error { return u.apply(ctx, source, incoming, site) })
}

// Check reports whether an unpacked source can be recorded, and changes nothing.
func (u Update) Check(ctx context.Context, source Source) error {
	return u.rehearse(ctx, source, func(*catalog.Catalog) error { return nil })
}

// rehearse records a source in a catalog that lasts as long as use.
func (u Update) rehearse(ctx context.Context, source Source, use func(*catalog.Catalog) error) (err error) {
	if err := os.MkdirAll(u.Scratch, 0o700); err != nil {
		return err
	}
	dir, err := os.MkdirTemp(u.Scratch, "import-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	incoming, err := catalog.Open(ctx, filepath.Join(dir, "catalog.db"))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, incoming.Close()) }()
	if err := source.Record(ctx, incoming, u.Blobs); err != nil {
		return err
	}
	return use(incoming)
}

func (u Update) apply(ctx context.Context, source Source, incoming *catalog.Catalog, site *catalog.Site) error {
	changes, err := u.changes(ctx, incoming, site, source.IsDated())
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(changes, func(c crawler.Change) bool { return c.Capture != nil || c.HeldBack != nil }) {
		return reason.ImportSiteExists.With("site", site.Label())
	}
	if err := u.commit(ctx, site.ID, changes); err != nil {
		return errors.Join(err, u.Catalog.DiscardUpdate(context.WithoutCancel(ctx), site.ID))
	}
	return nil
}

func (u Update) changes(ctx context.Context, incoming *catalog.Catalog, site *catalog.Site, isDated bool) (changes []crawler.Change, err error) {
	from, to := incoming.NewStore(u.Blobs, site), u.Catalog.NewStore(u.Blobs, site)
	defer from.Close()
	defer to.Close()
	var aliases []crawler.Change
	for row, err := range incoming.Addresses(ctx, site.ID) {
		if err != nil {
			return nil, err
		}
		a := row.Address
		a.Key = site.Key(a.URL)
		held, err := u.Catalog.Current(ctx, site.ID, a.Key)
		if err != nil {
			return nil, err
		}
		if a.SameAs != "" && held == nil {
			aliases = append(aliases, crawler.Change{Visited: []crawler.Address{a}})
		}
		if a.SameAs != "" || row.Capture == 0 {
			continue
		}
		next, err := incoming.Copy(ctx, site.ID, row.Capture)
		if err != nil {
			return nil, err
		}
		if next == nil || held != nil && (held.Address.Key != a.Key || !isNewer(next, held, isDated)) {
			continue
		}
		a.Outcome, a.Reason, a.ObservedAt = crawler.Saved, nil, next.CapturedAt
		change := crawler.Change{Visited: []crawler.Address{a}}
		if change.Capture, err = from.Previous(ctx, row.Key); err != nil {
			return nil, err
		}
		if change.Capture.Revision = ""; held != nil {
			if err := u.judge(ctx, to, &change); err != nil {
				return nil, err
			}
		}
		changes = append(changes, change)
	}
	return append(changes, aliases...), nil
}

// isNewer lets a copy with no true dates replace only what was imported too.
func isNewer(next, held *catalog.Copy, isDated bool) bool {
	return next.CapturedAt.After(held.CapturedAt) && (isDated || held.OriginalHash == "" || held.Header == nil) &&
		(isDated || next.Hash != held.Hash)
}

func (u Update) judge(ctx context.Context, store *catalog.Store, change *crawler.Change) error {
	held, err := store.Previous(ctx, change.Visited[0].Key)
	if err != nil {
		return err
	}
	if loss := u.Crawler.Judge(store, held, change.Capture); loss != nil {
		change.Capture, change.HeldBack = nil, &crawler.HeldBack{Capture: change.Capture, Reason: loss}
	}
	return nil
}

func (u Update) commit(ctx context.Context, id string, changes []crawler.Change) error {
	if err := u.Catalog.BeginImport(ctx, id); err != nil {
		return err
	}
	site, err := u.Catalog.Site(ctx, id)
	if err != nil {
		return err
	}
	store := u.Catalog.NewStore(u.Blobs, site)
	defer store.Close()
	for some := range slices.Chunk(changes, batch) {
		if err := cmp.Or(ctx.Err(), store.Commit(ctx, some)); err != nil {
			return err
		}
	}
	return u.Catalog.FinishUpdate(ctx, site, false)
}
