package importer

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"path"
	"strings"

	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/export/manifest"
	"sitekeep/backend/internal/parallel"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

// A backup is one site's rows of the catalog, and the stored files that they name.
type backup struct {
	*container
	header manifest.BackupHeader
	files  []*manifest.Record
}

func readBackup(c *container) (Source, error) {
	b := &backup{container: c}
	err := json.NewDecoder(bytes.NewReader(c.opening(manifest.BackupName, 1<<16))).Decode(&b.header)
	if err == nil && b.header.Catalog > catalog.Format() {
		return nil, reason.ImportTooNew.With("path", c.path)
	}
	if err == nil {
		b.header.StartURL, err = webAddress(b.header.StartURL)
	}
	if err != nil {
		return nil, reason.ImportListDamaged.Wrap(err, "path", c.path)
	}
	for _, m := range c.members {
		if err := c.spend(m.size); err != nil {
			return nil, err
		}
		name := strings.TrimPrefix(m.name, c.folder+"/")
		if hash, isText := strings.CutSuffix(path.Base(name), manifest.TextSuffix); path.Dir(name) == manifest.BackupFiles && hash != "" {
			b.files = append(b.files, &manifest.Record{Path: name, Size: m.size, SHA256: hash, Type: map[bool]string{true: "text/plain"}[isText]})
		}
	}
	if len(b.files) != b.header.Files {
		return nil, reason.ImportFileDamaged.With("path", c.path, "file", manifest.BackupFiles+"/")
	}
	return b, nil
}

func (b *backup) SiteID() string { return catalog.SiteID(b.header.StartURL) }
func (b *backup) IsDated() bool  { return true }

func (b *backup) LeastSize() (least int64) {
	for _, file := range b.files {
		if file.Type == "" {
			least += file.Size
		}
	}
	return least
}

// Unpack stores pages as they are, to keep their hashes. Every reader and export strips a page again.
func (b *backup) Unpack(ctx context.Context, _ *blob.Store, to *blob.Writer, progress func(done, total int)) error {
	done := 0
	err := parallel.InOrder(ctx, b.files, func(file *manifest.Record) (*manifest.Record, error) {
		from, err := b.openListed(file)
		if err != nil {
			return nil, err
		}
		defer from.Close()
		_, _, err = to.PutStream(from, file.Type)
		return file, err
	}, func(*manifest.Record) error {
		done++
		progress(done, len(b.files))
		return nil
	})
	if err != nil {
		return err
	}
	return to.Sync()
}

func (b *backup) Record(ctx context.Context, to *catalog.Catalog, _ *blob.Store) error {
	file, err := b.open(manifest.BackupName)
	if err != nil {
		return b.unreadable(err)
	}
	defer file.Close()
	lines, count := json.NewDecoder(bufio.NewReader(file)), 0
	lines.UseNumber()
	err = to.RestoreSite(ctx, b.header.StartURL, func(yield func(catalog.TableRow, error) bool) {
		err := lines.Decode(new(manifest.BackupHeader))
		for ; err == nil; count++ {
			var row catalog.TableRow
			if err = cmp.Or(ctx.Err(), lines.Decode(&row)); err == nil && !yield(row, keepChoices(row)) {
				return
			}
		}
		if !errors.Is(err, io.EOF) || count-1 != b.header.Rows {
			yield(catalog.TableRow{}, cmp.Or(ctx.Err(), io.ErrUnexpectedEOF))
		}
	})
	switch {
	case errors.Is(err, catalog.ErrUnknownColumn):
		return reason.ImportTooNew.With("path", b.path)
	case err != nil && ctx.Err() == nil && !catalog.IsFull(err):
		return reason.ImportListDamaged.Wrap(err, "path", b.path)
	}
	return err
}

// keepChoices takes the sender's pace, limits, identity and trust out of a site's options.
func keepChoices(row catalog.TableRow) error {
	if row.Table != "sites" {
		return nil
	}
	var options crawler.Options
	sent, _ := row.Values["options"].(string)
	if err := json.Unmarshal([]byte(sent), &options); err != nil {
		return err
	}
	kept, err := json.Marshal(manifest.ChoicesIn(options))
	row.Values["options"] = string(kept)
	return err
}
