package catalog

import (
	"context"
	"time"

	"sitekeep/crawler/reason"
)

// An Update is one finished update of a site.
type Update struct {
	Run        int
	FinishedAt time.Time
	Unchanged  int
	// Of the pages whose sitemap gave a lastmod, how many had it change exactly when they did.
	LastmodChecked, LastmodTrue int
}

// A Difference is what an update found at one address. Before and After are 0 where no such copy is kept.
type Difference struct {
	Kind, URL, Title string
	Before, After    int64
	HeldBackFor      *reason.Reason // while After is held back
}

// Updates lists a site's finished updates, newest first.
func (c *Catalog) Updates(ctx context.Context, site string) ([]Update, error) {
	fields := func(u *Update) []any {
		return []any{&u.Run, asTime{&u.FinishedAt}, &u.Unchanged, &u.LastmodChecked, &u.LastmodTrue}
	}
	return collect(ctx, c.reader, fields,
		"SELECT run, finished_at, unchanged, lastmod_checked, lastmod_true FROM updates WHERE site = ? ORDER BY run DESC", site)
}

// CountDifferences counts what one update found, by kind.
func (c *Catalog) CountDifferences(ctx context.Context, site string, run int) (counts map[string]int, err error) {
	err = c.reader.QueryRowContext(ctx, `SELECT json_group_object(kind, found) FROM (SELECT d.kind, count(*) AS found
		FROM addresses a JOIN differences d ON d.address = a.id AND d.run = ? WHERE a.site = ? GROUP BY d.kind)`, run, site).Scan(asJSON{&counts})
	return counts, err
}

// Differences lists what one update found.
func (c *Catalog) Differences(ctx context.Context, site string, run int) ([]Difference, error) {
	fields := func(d *Difference) []any {
		return []any{&d.Kind, &d.URL, &d.Title, &d.Before, &d.After, asJSON{&d.HeldBackFor}}
	}
	return collect(ctx, c.reader, fields, `
		SELECT d.kind, a.url, coalesce(iif(d.kind = 'heldBack', o.title, n.title), o.title, ''), coalesce(o.id, 0), coalesce(n.id, 0), n.held_back_for
		FROM addresses a JOIN differences d ON d.address = a.id AND d.run = ?
		LEFT JOIN captures o ON o.id = d.before LEFT JOIN captures n ON n.id = d.after
		WHERE a.site = ? ORDER BY a.id`, run, site)
}
