// Package importer brings a copy of a site into a library: one of Sitekeep's exports or backups, a folder that another
// tool or a person made, or a web archive. No copy is trusted, and no name in one is ever written to.
package importer

import (
	"context"
	"errors"
	"os"
	"slices"

	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/disk"
	"sitekeep/backend/internal/export/manifest"
	"sitekeep/crawler/reason"
)

// A Source is a copy on its way in: first Unpack, and then Record. It must be closed.
type Source interface {
	// LeastSize is how much room it will surely take.
	LeastSize() int64
	// Unpack checks every file and stores it under its hash.
	Unpack(ctx context.Context, blobs *blob.Store, to *blob.Writer, progress func(done, total int)) error
	// SiteID is the id that the site will have. It is known after Unpack.
	SiteID() string
	// Record adds the site to a catalog that doesn't have it.
	Record(ctx context.Context, to *catalog.Catalog, blobs *blob.Store) error
	// IsDated reports whether it knows when each page was fetched. A file's own date may only say when it was copied.
	IsDated() bool
	Close()
}

// Open tells what is at path by its content, whatever its name.
func Open(ctx context.Context, path string) (Source, error) {
	c := &container{path: path}
	source, err := c.source(ctx)
	if err != nil {
		c.Close()
		return nil, err
	}
	return source, nil
}

func (c *container) source(ctx context.Context) (Source, error) {
	info, err := os.Stat(c.path)
	switch {
	case err != nil:
		return nil, c.unreadable(err)
	case info.IsDir():
		err = c.openFolder(ctx)
	case !info.Mode().IsRegular():
		return nil, c.unknown()
	case isWARC(c.path):
		c.openFile(info)
		return newArchive(c, c.members), nil
	default:
		err = c.openZip(info.Size())
	}
	switch {
	case err != nil:
		return nil, err
	case c.enter(manifest.Name):
		return readExport(c)
	case c.enter(manifest.BackupName):
		return readBackup(c)
	case c.has("mimetype"): // an EPUB
		return nil, c.unknown()
	}
	// HTTrack and wget may leave an archive beside their pages.
	pages := slices.ContainsFunc(c.members, func(m member) bool { return isPageName(m.name) })
	if archives := slices.DeleteFunc(slices.Clone(c.members), func(m member) bool { return !isWARCName(m.name) }); len(archives) > 0 && !pages {
		return newArchive(c, archives), nil
	}
	return readFolder(ctx, c)
}

// CheckRoom refuses a copy that surely won't fit in a library's folder.
func CheckRoom(source Source, path, library string) error {
	if free, known := disk.Free(library); known && free < uint64(source.LeastSize()) {
		return reason.ImportNoRoom.With("path", path)
	}
	return nil
}

// Explain gives the reason for an error of Unpack, Record or Update.
func Explain(err error, path string) error {
	if _, isReason := errors.AsType[*reason.Reason](err); !isReason && (blob.DiskIsFull(err) || catalog.IsFull(err)) {
		return reason.ImportNoRoom.Wrap(err, "path", path)
	}
	return err
}
