package catalog

import "context"

// A Bookmark is the page of an Annotation, without its place there.
type Bookmark struct {
	URL   string `json:"url"`
	Title string `json:"title"`
}

// Bookmarks lists a site's bookmarked addresses, newest first.
func (c *Catalog) Bookmarks(ctx context.Context, site string) ([]Bookmark, error) {
	return collect(ctx, c.reader, func(b *Bookmark) []any { return []any{&b.URL, &b.Title} },
		"SELECT url, title FROM (SELECT url, title, max(id) AS id FROM marks WHERE site = ? AND kind = ? GROUP BY url) ORDER BY id DESC", site, BookmarkKind)
}

// AddBookmark marks a page.
func (c *Catalog) AddBookmark(ctx context.Context, site string, b Bookmark) error {
	_, err := c.AddMark(ctx, site, Annotation{Kind: BookmarkKind, URL: b.URL, Title: b.Title})
	return err
}

// RemoveBookmark forgets every bookmark at an address.
func (c *Catalog) RemoveBookmark(ctx context.Context, site, address string) error {
	return c.exec(ctx, "DELETE FROM marks WHERE site = ? AND kind = ? AND url = ?", site, BookmarkKind, address)
}

// LoadSettings overlays settings with those that were saved.
func (c *Catalog) LoadSettings(ctx context.Context, settings any) error {
	return c.reader.QueryRowContext(ctx, "SELECT settings FROM library").Scan(asJSON{settings})
}

// SaveSettings keeps settings as JSON.
func (c *Catalog) SaveSettings(ctx context.Context, settings any) error {
	return c.exec(ctx, "UPDATE library SET settings = ?", asJSON{settings})
}
