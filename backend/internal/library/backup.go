package library

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/home"
	"sitekeep/crawler/reason"
)

// backups keeps a sound copy of the catalog, without which the files are only numbers.
type backups struct {
	dir     string
	catalog *catalog.Catalog
	blobs   *blob.Store

	mu sync.Mutex
}

// openCatalog refuses to take a library whose catalog has gone for a new one.
func openCatalog(ctx context.Context, dir string, blobs *blob.Store) (*catalog.Catalog, error) {
	path := filepath.Join(dir, home.Catalog)
	if catalog.IsBlank(ctx, path) {
		hashes, _ := blobs.List()
		if backup, _ := catalog.MarkOf(ctx, filepath.Join(dir, home.Backup)); len(hashes) > 0 || backup.Sites > 0 {
			return nil, reason.CatalogLost.With("path", path)
		}
	}
	c, err := catalog.Open(ctx, path)
	if reason.LibraryFull.Is(err) && home.SpendReserve(dir) {
		return catalog.Open(ctx, path)
	}
	return c, err
}

// reconcile compares the catalog with its backup. One that is behind it is damaged, and another library's can't speak for these files.
func (b *backups) reconcile(ctx context.Context) error {
	mark, err := b.catalog.Mark(ctx)
	if err != nil {
		return err
	}
	backup, err := catalog.MarkOf(ctx, b.path())
	switch {
	case err == nil && backup.ID == mark.ID:
		if backup.Change > mark.Change || backup.Change == mark.Change && backup.Sites > mark.Sites {
			return reason.CatalogBehind.With("path", filepath.Join(b.dir, home.Catalog))
		}
		return nil
	case backup.Sites > 0 && mark.Sites == 0:
		return reason.CatalogLost.With("path", filepath.Join(b.dir, home.Catalog))
	case backup.Sites > 0:
		if err := os.Rename(b.path(), asideName(b.path())); err != nil {
			return err
		}
	}
	if err := b.adoptStrays(ctx); err != nil {
		return err
	}
	b.refresh(ctx)
	return nil
}

// refresh is called after each job. If it fails, the last backup stands.
func (b *backups) refresh(ctx context.Context) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if err := b.catalog.BackUp(context.WithoutCancel(ctx), b.path()); err != nil {
		slog.Error("backing up the catalog failed", "error", err)
	}
}

// restore puts the newest sound backup in the catalog's place, and says which. It returns nil if there is none.
func (b *backups) restore(ctx context.Context) (*reason.Reason, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	beforeMigration, _ := fs.Glob(os.DirFS(b.dir), home.Catalog+".format-?")
	for _, name := range append([]string{home.Backup}, beforeMigration...) {
		path := filepath.Join(b.dir, name)
		info, err := os.Stat(path)
		if err != nil || catalog.CheckBackup(ctx, path) != nil {
			continue
		}
		if err := b.catalog.Restore(ctx, path); err != nil {
			return nil, err
		}
		return reason.CatalogRestored.With("time", info.ModTime().Format("2006-01-02 15:04")), b.adoptStrays(ctx)
	}
	return nil, nil
}

func (b *backups) adoptStrays(ctx context.Context) error {
	hashes, err := b.blobs.List()
	if err != nil || len(hashes) == 0 {
		return err
	}
	return b.catalog.AdoptStrays(ctx, hashes)
}

func (b *backups) path() string { return filepath.Join(b.dir, home.Backup) }

func asideName(path string) string {
	return path + ".aside-" + time.Now().Format("20060102-150405.000")
}

// NeedsRestoring reports whether Open failed for something that RestoreCatalog mends.
func NeedsRestoring(err error) bool {
	return reason.CatalogLost.Is(err) || reason.CatalogBehind.Is(err) || reason.CatalogDamaged.Is(err)
}

// RestoreCatalog mends a library that can't be opened, and that the caller has locked. It deletes nothing but the index.
// The result is reason.CatalogRestored or, if there is no backup, reason.CatalogStartedAnew.
func RestoreCatalog(ctx context.Context, dir string) (*reason.Reason, error) {
	path := filepath.Join(dir, home.Catalog)
	aside := asideName(path)
	for _, suffix := range []string{"-wal", "-shm", ""} {
		if err := os.Rename(path+suffix, aside+suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	if err := os.RemoveAll(filepath.Join(dir, home.Index)); err != nil {
		return nil, err
	}
	b := &backups{dir: dir}
	var err error
	if b.blobs, err = blob.Open(filepath.Join(dir, home.Files)); err == nil {
		b.catalog, err = catalog.Open(ctx, path)
	}
	if err != nil {
		return nil, err
	}
	defer b.catalog.Close()
	result, err := b.restore(ctx)
	if result != nil || err != nil {
		return result, err
	}
	hashes, err := b.blobs.List()
	return reason.CatalogStartedAnew.With("count", strconv.Itoa(len(hashes))), errors.Join(err, b.adoptStrays(ctx))
}
