package catalog

import (
	"context"
	"iter"

	sqlite3 "modernc.org/sqlite/lib"
)

// A FileUse is one row's need of a stored file.
type FileUse struct {
	Hash, Site, URL string
	Role            string // content, original, resource or picture
	ID              int64  // of the capture or resource
}

const selectFileUses = `
	SELECT c.hash, a.site, c.url, 'content', c.id` + fromCopies + `
	UNION ALL SELECT c.original_hash, a.site, c.url, 'original', c.id` + fromCopies + `WHERE c.original_hash NOT IN ('', c.hash)
	UNION ALL SELECT hash, site, url, 'resource', id FROM resources WHERE shown AND hash != ''
	UNION ALL SELECT picture, id, start_url, 'picture', 0 FROM sites WHERE picture != ''`

// FileUses lists every need of a file, in all sites and versions.
func (c *Catalog) FileUses(ctx context.Context) iter.Seq2[FileUse, error] {
	return stream(ctx, c.reader, func(u *FileUse) []any { return []any{&u.Hash, &u.Site, &u.URL, &u.Role, &u.ID} }, selectFileUses)
}

// Faults lists what is wrong within the database itself.
func (c *Catalog) Faults(ctx context.Context) ([]string, error) {
	faults, err := collect(ctx, c.reader, itself[string], `
		SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check != 'ok'
		UNION ALL SELECT 'a row of ' || "table" || ' belongs to nothing in ' || parent FROM pragma_foreign_key_check
		UNION ALL SELECT 'the copy of ' || url || ' has no row' FROM addresses WHERE capture > 0 AND capture NOT IN (SELECT id FROM captures)
		UNION ALL SELECT DISTINCT 'a resource of ' || c.url || ' has no row' FROM captures c, json_each(c.manifest) m
			WHERE m.value NOT IN (SELECT id FROM resources)`)
	if isDamage(err) || hasCode(err, sqlite3.SQLITE_ERROR) { // a table has gone, or a column is no JSON
		return []string{err.Error()}, nil
	}
	return faults, err
}

// HasLostCaptures is a quick part of Faults: whether some address names a capture that has no row.
func (c *Catalog) HasLostCaptures(ctx context.Context) (lost bool, err error) {
	err = c.reader.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1 FROM addresses WHERE capture > 0 AND capture NOT IN (SELECT id FROM captures))").Scan(&lost)
	return lost, err
}

// ReplaceContent points a capture at a page that was made again from its original.
func (c *Catalog) ReplaceContent(ctx context.Context, capture int64, hash string, size int64) error {
	return c.write(ctx, func(t *transaction) {
		t.exec("UPDATE captures SET hash = ?, size = ? WHERE id = ?", hash, size, capture)
		t.exec("UPDATE addresses SET change = ? WHERE id = (SELECT address FROM captures WHERE id = ?2) AND capture = ?2", t.nextChange(), capture)
	})
}

// RepairUsers marks for repair the addresses whose current copy needs one of the files.
// Captures that are no version, and need one, are given up.
func (c *Catalog) RepairUsers(ctx context.Context, site string, hashes []string) error {
	const lost, needsOne = "WITH lost AS (SELECT value FROM json_each(?2)) ", ` AND (c.hash IN lost OR c.original_hash IN lost OR
		EXISTS (SELECT 1 FROM json_each(c.manifest) m CROSS JOIN resources r ON r.id = m.value WHERE r.shown AND r.hash IN lost))`
	return c.write(ctx, func(t *transaction) {
		t.exec(lost+"UPDATE addresses SET intent = 'repair' WHERE id IN (SELECT a.id"+fromCurrent+needsOne+")", site, asJSON{hashes})
		spare, err := collect(t.ctx, t.tx, func(ids *[2]int64) []any { return []any{&ids[0], &ids[1]} },
			lost+"SELECT c.id, c.refreshed_by"+fromCopies+"WHERE a.site = ?1 AND c.refreshed_by != 0"+needsOne, site, asJSON{hashes})
		t.fail(err)
		for _, ids := range spare {
			t.merge(ids[0], ids[1])
		}
	})
}
