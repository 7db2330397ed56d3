package catalog

import "context"

// A Bookmark is a page that the person marked.
type Bookmark struct {
	URL   string `json:"url"`
	Title string `json:"title"`
}

// Bookmarks lists a site's bookmarks, newest first.
func (c *Catalog) Bookmarks(ctx context.Context, site string) ([]Bookmark, error) {
	return collect(ctx, c.reader, func(b *Bookmark) []any { return []any{&b.URL, &b.Title} },
		"SELECT url, title FROM bookmarks WHERE site = ? ORDER BY created_at DESC, rowid DESC", site)
}

// AddBookmark marks a page.
func (c *Catalog) AddBookmark(ctx context.Context, site string, b Bookmark) error {
	return c.exec(ctx, "INSERT OR REPLACE INTO bookmarks VALUES (?, ?, ?, ?)", site, b.URL, b.Title, now())
}

// RemoveBookmark unmarks a page.
func (c *Catalog) RemoveBookmark(ctx context.Context, site, address string) error {
	return c.exec(ctx, "DELETE FROM bookmarks WHERE site = ? AND url = ?", site, address)
}

// LoadSettings overlays settings with those that were saved.
func (c *Catalog) LoadSettings(ctx context.Context, settings any) error {
	return c.reader.QueryRowContext(ctx, "SELECT settings FROM library").Scan(asJSON{settings})
}

// SaveSettings keeps settings as JSON.
func (c *Catalog) SaveSettings(ctx context.Context, settings any) error {
	return c.exec(ctx, "UPDATE library SET settings = ?", asJSON{settings})
}
