package catalog

import (
	"context"
	"time"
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
}

// Updates lists a site's finished updates, newest first.
func (c *Catalog) Updates(ctx context.Context, site string) ([]Update, error) {
	fields := func(u *Update) []any {
		return []any{&u.Run, asTime{&u.FinishedAt}, &u.Unchanged, &u.LastmodChecked, &u.LastmodTrue}
	}
	return collect(ctx, c.reader, fields,
		"SELECT run, finished_at, unchanged, lastmod_checked, lastmod_true FROM updates WHERE site = ? ORDER BY run DESC", site)
}

// Differences lists what one update found.
func (c *Catalog) Differences(ctx context.Context, site string, run int) ([]Difference, error) {
	return collect(ctx, c.reader, func(d *Difference) []any { return []any{&d.Kind, &d.URL, &d.Title, &d.Before, &d.After} }, `
		SELECT d.kind, a.url, coalesce(n.title, o.title, ''), coalesce(o.id, 0), coalesce(n.id, 0)
		FROM addresses a JOIN differences d ON d.address = a.id AND d.run = ?
		LEFT JOIN captures o ON o.id = d.before LEFT JOIN captures n ON n.id = d.after
		WHERE a.site = ? ORDER BY a.id`, run, site)
}

// Prune keeps each address's current copy and at most so many earlier ones, and forgets resources that none of them uses.
func (c *Catalog) Prune(ctx context.Context, site string, earlier int) error {
	return c.write(ctx, func(t *transaction) {
		t.exec(`DELETE FROM captures WHERE id IN (SELECT id FROM (
			SELECT c.id, row_number() OVER (PARTITION BY a.id ORDER BY c.id DESC) AS age`+fromCopies+`
			WHERE a.site = ? AND c.id NOT IN (a.capture, a.next_capture)) WHERE age > ?)`, site, earlier)
		t.exec(`DELETE FROM resources WHERE site = ?1 AND id NOT IN (
			SELECT m.value`+fromCopies+`, json_each(c.manifest) m WHERE a.site = ?1)`, site)
		t.recount(site)
	})
}
