// Package catalog is the library's SQLite database: sites, their addresses and the copies made of them.
package catalog

import (
	"context"
	"database/sql"
	_ "embed" // the schema
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"sitekeep/crawler/reason"
)

//go:embed format1.sql
var format1 string

//go:embed format2.sql
var format2 string

// migrations lists the step to each format, from an empty file on. A released step is never edited.
func migrations() []string { return []string{format1, format2} }

// A Catalog is safe for concurrent use. Reads never wait for a write.
type Catalog struct {
	path   string
	writer *sql.DB
	pool   *sql.DB // of readers
	reader reading // the pool, or a snapshot
}

// Open creates or migrates the database at path. One from a newer version is refused untouched.
func Open(ctx context.Context, path string) (*Catalog, error) { return open(ctx, path, migrations()) }

func open(ctx context.Context, path string, steps []string) (*Catalog, error) {
	c := &Catalog{
		path:   path,
		writer: connect(path, "_txlock=immediate&_pragma=synchronous(full)&_pragma=foreign_keys(on)"),
		pool:   connect(path, "mode=rw&_pragma=query_only(on)"), // if the file goes, no reader makes an empty one
	}
	c.writer.SetMaxOpenConns(1)
	c.pool.SetMaxIdleConns(8)
	c.reader = c.pool
	if err := c.migrate(ctx, path, steps); err != nil {
		return nil, errors.Join(explain(err, path), c.Close())
	}
	return c, nil
}

// explain gives an error of the database at path its reason, if it is one of damage or of a full disk.
func explain(err error, path string) error {
	switch {
	case isDamage(err):
		return reason.CatalogDamaged.Wrap(err, "path", path)
	case IsFull(err):
		return reason.LibraryFull.Wrap(err)
	}
	return err
}

func isDamage(err error) bool {
	return hasCode(err, sqlite3.SQLITE_CORRUPT) || hasCode(err, sqlite3.SQLITE_NOTADB)
}

func connect(path, options string) *sql.DB {
	db, _ := sql.Open("sqlite", fileURI(path)+"?_pragma=busy_timeout(10000)&"+options) // only an unknown driver fails
	return db
}

func fileURI(path string) string {
	name := url.URL{Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	return "file:" + name.EscapedPath()
}

func (c *Catalog) migrate(ctx context.Context, path string, steps []string) error {
	var format int
	if err := c.writer.QueryRowContext(ctx, "PRAGMA user_version").Scan(&format); err != nil {
		return err
	}
	switch {
	case format > len(steps):
		return reason.LibraryTooNew.With("format", strconv.Itoa(format))
	case format == len(steps):
		return nil
	case format == 0:
		if _, err := c.writer.ExecContext(ctx, "PRAGMA auto_vacuum = incremental; PRAGMA journal_mode = wal"); err != nil {
			return err
		}
	default:
		backup := fmt.Sprintf("%s.format-%d", path, format)
		_ = os.Remove(backup) // left by a migration that failed, which changed nothing
		if _, err := c.writer.ExecContext(ctx, "VACUUM INTO ?", backup); err != nil {
			return err
		}
	}
	return c.write(ctx, func(t *transaction) {
		for _, step := range steps[format:] {
			t.script(step)
		}
		t.script(fmt.Sprintf("PRAGMA user_version = %d", len(steps)))
	})
}

// Close closes the database.
func (c *Catalog) Close() error { return errors.Join(c.pool.Close(), c.writer.Close()) }

// IsFull reports whether err is the database finding no room on its disk.
func IsFull(err error) bool {
	failure, ok := errors.AsType[*sqlite.Error](err)
	return ok && (failure.Code() == sqlite3.SQLITE_FULL || failure.Code() == sqlite3.SQLITE_IOERR_SHMSIZE)
}

func hasCode(err error, code int) bool {
	failure, ok := errors.AsType[*sqlite.Error](err)
	return ok && failure.Code()&0xff == code
}
