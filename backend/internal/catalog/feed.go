package catalog

import "context"

// A FeedItem tells the index of one change: a page's new content, its having none, or a site's purge.
type FeedItem struct {
	Change          int64
	Site            string
	Address         int64 // 0 for a site's purge
	URL, Type, Hash string
	Kind            string
	Size            int64
}

func (t *transaction) nextChange() int64 {
	return t.number("UPDATE library SET change = change + 1 RETURNING change")
}

// LastChange is the number of the newest change.
func (c *Catalog) LastChange(ctx context.Context) (change int64, err error) {
	err = c.reader.QueryRowContext(ctx, "SELECT change FROM library").Scan(&change)
	return change, err
}

// Feed lists changes after a number, oldest first. An address appears only with its newest.
func (c *Catalog) Feed(ctx context.Context, after int64, limit int) ([]FeedItem, error) {
	fields := func(i *FeedItem) []any {
		return []any{&i.Change, &i.Site, &i.Address, &i.URL, &i.Type, &i.Hash, &i.Size, &i.Kind}
	}
	return collect(ctx, c.reader, fields, `
		SELECT a.change, a.site, a.id, coalesce(c.url, ''), coalesce(c.type, ''), coalesce(c.hash, ''), coalesce(c.size, 0),
			coalesce(c.kind, '')
		FROM addresses a LEFT JOIN captures c ON c.id = a.capture AND a.same_as = '' WHERE a.change > ?1 AND a.change > 0
		UNION ALL SELECT change, site, address, '', '', '', 0, '' FROM purges WHERE change > ?1
		ORDER BY 1 LIMIT ?2`, after, limit)
}
