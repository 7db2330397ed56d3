package catalog

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"sitekeep/crawler/reason"
)

// A Mark tells one library's catalog from another's, and an earlier state of it from a later.
type Mark struct {
	ID     string
	Change int64
	Sites  int
}

// Mark returns the catalog's.
func (c *Catalog) Mark(ctx context.Context) (mark Mark, err error) {
	err = c.reader.QueryRowContext(ctx, "SELECT id, change, (SELECT count(*) FROM sites) FROM library").Scan(&mark.ID, &mark.Change, &mark.Sites)
	if errors.Is(err, sql.ErrNoRows) || hasCode(err, sqlite3.SQLITE_ERROR) { // as when a table has gone
		return mark, reason.CatalogDamaged.Wrap(err, "path", c.path)
	}
	return mark, explain(err, c.path)
}

// MarkOf returns the mark of a backup.
func MarkOf(ctx context.Context, backup string) (mark Mark, err error) {
	err = peek(backup, func(c *Catalog) (err error) {
		mark, err = c.Mark(ctx)
		return err
	})
	return mark, err
}

// CheckBackup returns nil if a backup can be trusted.
func CheckBackup(ctx context.Context, backup string) error {
	return peek(backup, func(c *Catalog) error {
		faults, err := c.Faults(ctx)
		if len(faults) > 0 {
			return reason.CatalogInconsistent.With("detail", faults[0])
		}
		return err
	})
}

// IsBlank reports whether there is no catalog at path, or one that was never given its tables.
func IsBlank(ctx context.Context, path string) bool {
	// SQLite would throw away the log beside an empty file.
	if info, err := os.Stat(path); err != nil || info.Size() == 0 {
		return err == nil || errors.Is(err, os.ErrNotExist)
	}
	db, format := connect(path, "_pragma=query_only(on)"), 0
	defer db.Close()
	return db.QueryRowContext(ctx, "PRAGMA user_version").Scan(&format) == nil && format == 0
}

func peek(path string, read func(*Catalog) error) error {
	if _, err := os.Stat(path); err != nil {
		return err
	}
	db := connect(path, "mode=ro&immutable=1")
	defer db.Close()
	return read(&Catalog{path: path, reader: db})
}

// BackUp replaces the file at path with a copy of the catalog, once that copy has proved sound.
func (c *Catalog) BackUp(ctx context.Context, path string) error {
	draft := path + ".new"
	_ = os.Remove(draft) // left by a crash
	defer os.Remove(draft)
	db := connect(c.path, "mode=rw") // of its own, so that writes go on meanwhile
	defer db.Close()
	if _, err := db.ExecContext(ctx, "VACUUM INTO ?", draft); err != nil {
		return err
	}
	if err := CheckBackup(ctx, draft); err != nil {
		return err
	}
	file, err := os.OpenFile(draft, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

// Restore replaces all that the catalog holds with a backup, which may be of an earlier format.
func (c *Catalog) Restore(ctx context.Context, backup string) error {
	connection, err := c.writer.Conn(ctx)
	if err != nil {
		return err
	}
	err = connection.Raw(func(driver any) error {
		restorer, ok := driver.(interface {
			NewRestore(source string) (*sqlite.Backup, error)
		})
		if !ok {
			return fmt.Errorf("%T cannot restore a database", driver)
		}
		copying, err := restorer.NewRestore(fileURI(backup) + "?mode=ro&immutable=1")
		if err != nil {
			return err
		}
		_, err = copying.Step(-1)
		return errors.Join(err, copying.Finish())
	})
	if err = errors.Join(err, connection.Close()); err != nil {
		return err
	}
	return c.migrate(ctx, c.path, migrations())
}

// AdoptStrays notes those of the files that no row names, so that no sweep takes them.
func (c *Catalog) AdoptStrays(ctx context.Context, hashes []string) error {
	return c.exec(ctx, "INSERT OR IGNORE INTO strays SELECT value FROM json_each(?) WHERE value NOT IN (SELECT hash FROM ("+selectFileUses+"))",
		asJSON{append([]string{}, hashes...)})
}

// Strays lists the files that AdoptStrays noted.
func (c *Catalog) Strays(ctx context.Context) ([]string, error) {
	return collect(ctx, c.reader, itself[string], "SELECT hash FROM strays")
}

// UnusedStrays counts those of them that no row has come to name.
func (c *Catalog) UnusedStrays(ctx context.Context) (count int, err error) {
	err = c.reader.QueryRowContext(ctx, "SELECT count(*) FROM strays WHERE hash NOT IN (SELECT hash FROM ("+selectFileUses+"))").Scan(&count)
	return count, err
}
