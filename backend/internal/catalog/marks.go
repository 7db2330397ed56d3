package catalog

import (
	"cmp"
	"context"
	"time"
)

// An Anchor names a passage by its words and those around it, so it is found again in another layout or a later version.
type Anchor struct {
	Text   string       `json:"text" maxLength:"100000"`
	Before string       `json:"before" maxLength:"500"`
	After  string       `json:"after" maxLength:"500"`
	Depth  *float64     `json:"depth,omitempty" doc:"How far through the page's text it stood, from 0 to 1: it decides between equal passages"`
	Height *float64     `json:"height,omitempty" doc:"How far down the window it stood, from 0 to 1"`
	Frames []FramedPage `json:"frames,omitempty" maxItems:"50" doc:"The pages that links had opened in frames, the largest first"`
}

// A FramedPage is what one frame of a frameset shows.
type FramedPage struct {
	Frame int    `json:"frame" doc:"Its number among the page's frames"`
	URL   string `json:"url"`
}

// A MarkKind says what a mark is for.
type MarkKind string

// A bookmark keeps a place, and a highlight a passage.
const (
	BookmarkKind  MarkKind = "bookmark"
	HighlightKind MarkKind = "highlight"
)

// An Annotation is a bookmark or a highlight.
type Annotation struct {
	ID        int64     `json:"id"`
	Kind      MarkKind  `json:"kind" enum:"bookmark,highlight"`
	URL       string    `json:"url"`
	Title     string    `json:"title"`
	Anchor    *Anchor   `json:"anchor,omitempty"`
	Scroll    float64   `json:"scroll" doc:"How far down the page it is, for when its text is gone"`
	Note      string    `json:"note"`
	CreatedAt time.Time `json:"createdAt"`
}

func (m *Annotation) fields() []any {
	return []any{&m.ID, &m.Kind, &m.URL, &m.Title, asJSON{&m.Anchor}, &m.Scroll, &m.Note, asTime{&m.CreatedAt}}
}

// Marks lists a site's bookmarks and highlights, newest first.
func (c *Catalog) Marks(ctx context.Context, site string) ([]Annotation, error) {
	return collect(ctx, c.reader, (*Annotation).fields,
		"SELECT id, kind, url, title, anchor, scroll, note, created_at FROM marks WHERE site = ? ORDER BY created_at DESC, id DESC", site)
}

// AddMark keeps a mark under a new id, in place of one of its kind at the very same place. It is dated now unless it has a date.
func (c *Catalog) AddMark(ctx context.Context, site string, m Annotation) (id int64, err error) {
	err = c.write(ctx, func(t *transaction) {
		var note string
		t.scan([]any{&note}, "DELETE FROM marks WHERE (site, kind, url, anchor, scroll) = (?, ?, ?, ?, ?) RETURNING note",
			site, m.Kind, m.URL, asJSON{m.Anchor}, m.Scroll)
		id = t.number("INSERT INTO marks (site, kind, url, title, anchor, scroll, note, created_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
			site, m.Kind, m.URL, m.Title, asJSON{m.Anchor}, m.Scroll, cmp.Or(m.Note, note), cmp.Or(millis(m.CreatedAt), now()))
	})
	return id, err
}

// SetNote replaces a mark's note, and reports whether the site has that mark.
func (c *Catalog) SetNote(ctx context.Context, site string, id int64, note string) (found bool, err error) {
	err = c.write(ctx, func(t *transaction) {
		found = t.number("UPDATE marks SET note = ? WHERE site = ? AND id = ? RETURNING id", note, site, id) != 0
	})
	return found, err
}

// RemoveMark forgets a mark.
func (c *Catalog) RemoveMark(ctx context.Context, site string, id int64) error {
	return c.exec(ctx, "DELETE FROM marks WHERE site = ? AND id = ?", site, id)
}
