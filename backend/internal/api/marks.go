package api

import (
	"context"
	"time"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/library"
	"sitekeep/backend/internal/notes"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// A Mark is a bookmark or a highlight.
type Mark struct {
	catalog.Annotation
	Site string `json:"site"`
	Page string `json:"page" doc:"The address of the copy that url leads to now"`
}

// Marks are listed newest first.
type Marks struct {
	Marks []Mark `json:"marks"`
	Added int64  `json:"added,omitempty"`
}

// A NewMark is a Mark to keep. One with a date is being put back.
type NewMark struct {
	Kind      catalog.MarkKind `json:"kind" enum:"bookmark,highlight"`
	URL       string           `json:"url"`
	Title     string           `json:"title"`
	Anchor    *catalog.Anchor  `json:"anchor,omitempty"`
	Scroll    float64          `json:"scroll,omitempty"`
	Note      string           `json:"note,omitempty" maxLength:"20000"`
	CreatedAt time.Time        `json:"createdAt,omitzero" required:"false"`
}

// Notes are a site's highlights, as a file.
type Notes struct {
	Name     string `json:"name"`
	Markdown string `json:"markdown"`
}

// MarkPath is embedded by the input of each route that names a mark.
type MarkPath struct {
	SitePath
	Mark int64 `path:"mark"`
}

func (r *routes) marks() {
	handleSite(r, "GET /api/sites/{site}/marks", "listMarks", func(ctx context.Context, site *library.Site, _ *SitePath) (Marks, error) {
		return r.marksOf(ctx, site, nil)
	})

	handleSite(r, "POST /api/sites/{site}/marks", "addMark", func(ctx context.Context, site *library.Site, in *struct {
		SitePath
		Body NewMark
	},
	) (Marks, error) {
		m := in.Body
		address, err := weburl.Resolve(site.StartURL, m.URL)
		if err != nil {
			return Marks{}, reason.BadRequest.With("detail", "url")
		}
		if m.Kind == catalog.HighlightKind && (m.Anchor == nil || m.Anchor.Text == "") {
			return Marks{}, reason.BadRequest.With("detail", "anchor")
		}
		id, err := r.Library.Catalog.AddMark(ctx, site.ID, catalog.Annotation{
			Kind: m.Kind, URL: weburl.Blank(address), Title: m.Title, Anchor: m.Anchor, Scroll: m.Scroll, Note: m.Note, CreatedAt: m.CreatedAt,
		})
		marks, err := r.marksOf(ctx, site, err)
		marks.Added = id
		return marks, err
	})

	handleSite(r, "PATCH /api/sites/{site}/marks/{mark}", "setNote", func(ctx context.Context, site *library.Site, in *struct {
		MarkPath
		Body struct {
			Note string `json:"note" maxLength:"20000"`
		}
	},
	) (Marks, error) {
		found, err := r.Library.Catalog.SetNote(ctx, site.ID, in.Mark, in.Body.Note)
		if err == nil && !found {
			err = reason.NoSuchMark.With()
		}
		return r.marksOf(ctx, site, err)
	})

	handleSite(r, "DELETE /api/sites/{site}/marks/{mark}", "removeMark", func(ctx context.Context, site *library.Site, in *MarkPath) (Marks, error) {
		return r.marksOf(ctx, site, r.Library.Catalog.RemoveMark(ctx, site.ID, in.Mark))
	})

	handle(r, "GET /api/highlights", "searchHighlights", r.searchHighlights)
	handleSite(r, "GET /api/sites/{site}/notes", "exportHighlights", r.exportHighlights)
}

// marksOf answers with a site's marks as they stand after an action, or with the action's error.
func (r *routes) marksOf(ctx context.Context, site *library.Site, err error) (Marks, error) {
	if err != nil {
		return Marks{}, err
	}
	marks, err := r.Library.Catalog.Marks(ctx, site.ID)
	if err != nil {
		return Marks{}, err
	}
	views, pages := make([]Mark, len(marks)), map[string]string{}
	for i, mark := range marks {
		key := site.Key(mark.URL)
		if pages[key] == "" {
			held, err := r.Library.Catalog.Current(ctx, site.ID, key)
			if err != nil {
				return Marks{}, err
			}
			if pages[key] = mark.URL; held != nil {
				pages[key] = weburl.Blank(held.URL)
			}
		}
		views[i] = Mark{mark, site.ID, pages[key]}
	}
	return Marks{Marks: views}, nil
}

func (r *routes) searchHighlights(ctx context.Context, in *struct {
	Query string `query:"q" doc:"Words that must all be in the passage or its note"`
	Site  string `query:"site" doc:"Every site if empty"`
},
) (Marks, error) {
	found := Marks{Marks: []Mark{}}
	sites, err := r.searched(ctx, in.Site)
	for _, site := range sites {
		marks, err := r.Library.Catalog.Marks(ctx, site)
		if err != nil {
			return found, err
		}
		for _, mark := range notes.Matching(marks, in.Query) {
			found.Marks = append(found.Marks, Mark{mark, site, mark.URL})
		}
	}
	return found, err
}

func (r *routes) exportHighlights(ctx context.Context, site *library.Site, _ *SitePath) (Notes, error) {
	marks, err := r.Library.Catalog.Marks(ctx, site.ID)
	if err != nil {
		return Notes{}, err
	}
	text, err := notes.Markdown(site.Label(), marks)
	return Notes{bind.FileName(site.Label()) + ".md", string(text)}, err
}
