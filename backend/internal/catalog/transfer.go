package catalog

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// ErrUnknownColumn says that a row is from a catalog with a table or column that this one lacks.
var ErrUnknownColumn = errors.New("an unknown table or column")

// Format is that of the catalogs that this version writes.
func Format() int { return len(migrations()) }

// A TableRow is a row of any table that belongs to a site, by the names of its columns.
type TableRow struct {
	Table  string         `json:"table"`
	Values map[string]any `json:"values"`
}

// A siteTable is one whose foreign keys lead to sites, so a new table is in backups with no more said.
type siteTable struct {
	name    string
	where   string            // selects the rows of site ?1
	columns map[string]string // to the table whose id each holds, or ""
}

// siteTables lists parents before their children.
func siteTables(ctx context.Context, db querier) ([]siteTable, error) {
	type column struct{ table, name, kind, parent, parentKey string }
	columns, err := collect(ctx, db, func(c *column) []any { return []any{&c.table, &c.name, &c.kind, &c.parent, &c.parentKey} }, `
		SELECT m.name, c.name, c.type, coalesce(k."table", iif(c.name = 'id' AND c.type = 'INTEGER', m.name, '')), coalesce(k."to", 'id')
		FROM sqlite_schema m JOIN pragma_table_info(m.name) c LEFT JOIN pragma_foreign_key_list(m.name) k ON k."from" = c.name
		WHERE m.type = 'table' ORDER BY m.rowid, c.cid`)
	tables := []siteTable{{name: "sites", where: "id = ?1"}}
	for i := 0; i < len(tables); i++ {
		tables[i].columns = map[string]string{}
		for _, c := range columns {
			if c.table == tables[i].name {
				tables[i].columns[c.name] = cmp.Or(c.parent, looseParent(c.name, c.kind))
			}
			if c.parent == tables[i].name && !slices.ContainsFunc(tables, func(t siteTable) bool { return t.name == c.table }) {
				where := fmt.Sprintf("%q IN (SELECT %q FROM %q WHERE %s)", c.name, c.parentKey, c.parent, tables[i].where)
				tables = append(tables, siteTable{name: c.table, where: where})
			}
		}
	}
	return tables, err
}

// looseParent knows the columns that hold ids with no foreign key, since they may be 0 or outlast their row.
func looseParent(column, kind string) string {
	switch {
	case column == "manifest":
		return "resources"
	case kind != "INTEGER":
	case strings.HasSuffix(column, "capture") || slices.Contains([]string{"before", "after", "held_back", "next_held_back", "refreshed_by"}, column):
		return "captures"
	}
	return ""
}

// SiteRows lists every row that belongs to a site.
func (c *Catalog) SiteRows(ctx context.Context, id string) iter.Seq2[TableRow, error] {
	return func(yield func(TableRow, error) bool) {
		tables, err := siteTables(ctx, c.reader)
		if err != nil {
			yield(TableRow{}, err)
			return
		}
		for _, table := range tables {
			names := slices.Sorted(maps.Keys(table.columns))
			fields := func(values *[]any) (pointers []any) {
				*values = make([]any, len(names))
				for i := range names {
					pointers = append(pointers, &(*values)[i])
				}
				return pointers
			}
			query := fmt.Sprintf(`SELECT "%s" FROM %q WHERE %s`, strings.Join(names, `", "`), table.name, table.where)
			for values, err := range stream(ctx, c.reader, fields, query, id) {
				row := TableRow{table.name, make(map[string]any, len(names))}
				for i, value := range values {
					row.Values[names[i]] = value
				}
				if !yield(row, err) || err != nil {
					return
				}
			}
		}
	}
}

// RestoreSite adds the site that starts at an address from rows that SiteRows listed and nobody vouches for, all or none.
// Their numbers are json.Number. The site arrives signed out, paused if a job was at work on it, and starts nothing by itself.
func (c *Catalog) RestoreSite(ctx context.Context, startURL string, rows iter.Seq2[TableRow, error]) error {
	return c.write(ctx, func(t *transaction) {
		tables, err := siteTables(t.ctx, t.tx)
		t.fail(err)
		r := restorer{transaction: t, site: SiteID(startURL), tables: map[string]siteTable{}, offsets: map[string]int64{}, highest: map[string]int64{}}
		for _, table := range tables {
			if r.tables[table.name] = table; table.columns["id"] == table.name {
				r.offsets[table.name] = t.number(fmt.Sprintf(`SELECT max(coalesce(max(id), 0),
					coalesce((SELECT seq FROM sqlite_sequence WHERE name = ?), 0)) FROM %q`, table.name), table.name)
			}
		}
		t.script("PRAGMA defer_foreign_keys = on")
		for row, err := range rows {
			if t.fail(err); t.err != nil {
				return
			}
			r.insert(row)
		}
		r.finish(startURL)
	})
}

// A restorer moves each id past those in use, which keeps their order.
type restorer struct {
	*transaction
	site             string
	tables           map[string]siteTable
	offsets, highest map[string]int64
}

func (r *restorer) insert(row TableRow) {
	table, names := r.tables[row.Table], slices.Sorted(maps.Keys(row.Values))
	values := make([]any, len(names))
	for i, name := range names {
		parent, known := table.columns[name]
		if !known {
			r.fail(ErrUnknownColumn)
			return
		}
		values[i] = r.value(row.Values[name], parent)
		text, isText := values[i].(string)
		switch scheme := weburl.Scheme(text); {
		case parent == "sites" || row.Table == "sites" && name == "id":
			values[i] = r.site
		case isText && strings.HasSuffix(name, "url") && scheme != "" && scheme != "http" && scheme != "https":
			values[i] = ""
		}
	}
	if len(names) == 0 {
		r.fail(errors.New("an empty row"))
	}
	r.exec(fmt.Sprintf(`INSERT INTO %q ("%s") VALUES (?%s)`, row.Table, strings.Join(names, `", "`), strings.Repeat(", ?", max(len(names)-1, 0))), values...)
}

func (r *restorer) value(value any, parent string) any {
	_, isID := r.offsets[parent]
	switch value := value.(type) {
	case json.Number:
		whole, err := value.Int64()
		if isID {
			r.fail(err)
			return r.moved(whole, parent)
		} else if err == nil {
			return whole
		}
		return value.String()
	case string:
		var ids []int64
		if isID && parent == "resources" {
			r.fail(json.Unmarshal([]byte(value), &ids))
			for i := range ids {
				ids[i] = r.moved(ids[i], parent)
			}
			return asJSON{append([]int64{}, ids...)}
		}
		if _, err := strconv.ParseFloat(strings.TrimSpace(value), 64); isID && err == nil { // SQLite would take it for the number
			r.fail(errors.New("an id in quotes"))
		}
	case bool:
		r.fail(errors.New("a value that no column holds"))
	}
	return value
}

func (r *restorer) moved(id int64, table string) int64 {
	if id < 0 || id > 1<<40 {
		r.fail(fmt.Errorf("the id %d", id))
	}
	if id == 0 {
		return 0
	}
	r.highest[table] = max(r.highest[table], id+r.offsets[table])
	return id + r.offsets[table]
}

// finish keeps ids that were named from ever being another site's, tells the index, and reads back what the library will have to.
func (r *restorer) finish(startURL string) {
	for table, highest := range r.highest {
		r.exec("INSERT INTO sqlite_sequence SELECT ?1, 0 WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = ?1)", table)
		r.exec("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?", highest, table)
	}
	r.exec(`UPDATE sites SET start_url = ?, signed_in = 0, every_days = 0, removed_at = 0, state = iif(state IN (?, ?, ?), state, ?) WHERE id = ?`,
		startURL, Done, Failed, Cancelled, Paused, r.site)
	r.exec(`UPDATE addresses SET change = (SELECT change FROM library) + numbered.n
		FROM (SELECT id, row_number() OVER (ORDER BY id) AS n FROM addresses WHERE site = ?) numbered WHERE addresses.id = numbered.id`, r.site)
	r.exec("UPDATE library SET change = change + (SELECT count(*) FROM addresses WHERE site = ?)", r.site)
	site := r.readSite(r.site)
	if !slices.Contains([]Mode{Saving, Updating, Refreshing}, site.Mode) {
		r.fail(fmt.Errorf("the mode %q", site.Mode))
	}
	if site.ResumesByItself() {
		r.exec("UPDATE sites SET stopped = ? WHERE id = ?", asJSON{reason.PausedByPerson.With()}, r.site)
	}
	r.fail(readAll(stream(r.ctx, r.tx, (*Address).fields, "SELECT "+addressColumns+" FROM addresses a WHERE site = ?", r.site)))
	r.fail(readAll(stream(r.ctx, r.tx, (*Copy).fields, "SELECT "+copyColumns+fromCopies+"WHERE a.site = ?", r.site)))
	r.fail(readAll(stream(r.ctx, r.tx, (*Resource).fields, "SELECT "+resourceColumns+" FROM resources r WHERE site = ?", r.site)))
}

// ResumesByItself reports whether the site waits only for the app's next start.
func (s *Site) ResumesByItself() bool {
	return s.State == Paused && s.Stopped != nil && slices.Contains([]reason.Code{reason.Interrupted, reason.NetworkDown, reason.SiteAway}, s.Stopped.Code)
}

func readAll[T any](rows iter.Seq2[T, error]) error {
	for _, err := range rows {
		if err != nil {
			return err
		}
	}
	return nil
}
