package bind

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"

	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/parallel"
	"sitekeep/crawler/reason"
)

// Snapshot is Layout for an export: the site as it is at one moment, whatever a save or an update does before release
// is called. Files that the library has lost are left out, and listed in Lost.
func (s *Site) Snapshot(ctx context.Context, section string) (l *Layout, release func(), err error) {
	l, release, err = s.snapshot(ctx, section)
	if err == nil && len(l.Lost) > 0 {
		// An update may have swept them away just before they were held.
		release()
		return s.snapshot(ctx, section)
	}
	return l, release, err
}

func (s *Site) snapshot(ctx context.Context, section string) (*Layout, func(), error) {
	rows, releaseRows, err := s.Catalog.Snapshot(ctx)
	if err != nil {
		return nil, nil, err
	}
	files := s.Blobs.NewWriter()
	release := func() {
		files.Close()
		releaseRows()
	}
	frozen := &Site{Site: s.Site, Catalog: rows, Blobs: s.Blobs}
	frozen.Title, frozen.Name = Printable(s.Title), Printable(s.Name)
	l, err := frozen.layout(ctx, section, func(l *Layout) error { return l.hold(ctx, files) })
	if err != nil {
		release()
		return nil, nil, err
	}
	return l, release, nil
}

// hold keeps the layout's files from a sweep, and drops the entries whose file is missing or damaged.
func (l *Layout) hold(ctx context.Context, files *blob.Writer) error {
	for _, entry := range l.Entries {
		if files.Hold(entry.Hash); entry.Provenance != nil {
			files.Hold(entry.OriginalHash)
		}
	}
	lost := map[*Entry]bool{}
	err := parallel.InOrder(ctx, l.Entries, func(entry *Entry) (*Entry, error) {
		if whole, err := l.Site.Holds(&entry.File); whole || err != nil {
			return nil, err
		}
		return entry, nil
	}, func(entry *Entry) error {
		if entry != nil {
			lost[entry], l.Lost = true, append(l.Lost, *entry)
		}
		return nil
	})
	if err != nil || len(lost) == 0 {
		return err
	}
	l.Entries = slices.DeleteFunc(l.Entries, func(entry *Entry) bool { return lost[entry] })
	if len(l.Entries) == 0 || l.Entries[0].Role == Resource {
		return Damaged(&l.Lost[0].File, fs.ErrNotExist)
	}
	maps.DeleteFunc(l.targets, func(_ string, entry *Entry) bool { return lost[entry] })
	maps.DeleteFunc(l.resources, func(_ string, entry *Entry) bool { return lost[entry] })
	for entry := range lost {
		entry.Hash = "" // as manifests have it for a resource that was never saved
	}
	if lost[l.Start] {
		l.Start = nil
	}
	if l.Shortfall == nil && l.Lost[0].Role != Resource {
		l.Shortfall = reason.ExportPartial.With()
	}
	return nil
}

// largestChecked spares an export of text from reading a site's videos to the end.
const largestChecked = 32 << 20

// Holds reports whether a file is in the library, and whole.
func (s *Site) Holds(file *File) (bool, error) {
	var err error
	if file.Size <= largestChecked {
		err = s.Blobs.Check(file.Hash)
	} else if content, failure := s.Blobs.Reader(file.Hash); failure != nil {
		err = failure
	} else {
		err = content.Close()
	}
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, blob.ErrDamaged) {
		return false, nil
	}
	return err == nil, Damaged(file, err)
}
