package api

import (
	"cmp"
	"context"
	"path"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/contents"
	"sitekeep/backend/internal/library"
	"sitekeep/crawler/weburl"
)

// A ContentsTree is a site in its own order, as its EPUB has it.
type ContentsTree struct {
	Chapters []Chapter `json:"chapters" doc:"The start page and the content"`
	Others   []Chapter `json:"others" doc:"Listings and tools"`
	Files    []Chapter `json:"files"`
}

// A Chapter is an article or thread, or a heading for those below it.
type Chapter struct {
	Title string   `json:"title"`
	Level int      `json:"level" doc:"At most one more than that of the chapter before"`
	URLs  []string `json:"urls" doc:"Its pages in order; none for a heading"`
}

func (r *routes) contents() {
	var trees contents.Cache
	handleSite(r, "GET /api/sites/{site}/contents", "getContents", func(ctx context.Context, site *library.Site, _ *SitePath) (ContentsTree, error) {
		opened, err := bind.Open(ctx, r.Library.Catalog, r.Library.Blobs, site.ID)
		if err != nil {
			return ContentsTree{}, err
		}
		layout, err := opened.Pages(ctx)
		if err != nil {
			return ContentsTree{}, err
		}
		tree, err := trees.Tree(ctx, layout)
		if err != nil {
			return ContentsTree{}, err
		}
		view := ContentsTree{Chapters: each(tree.Chapters, chapterView), Others: []Chapter{}, Files: []Chapter{}}
		for _, other := range tree.Others {
			if layout.Start != nil && other.Pages[0].URL == layout.Start.URL {
				view.Chapters = append([]Chapter{chapterView(other)}, view.Chapters...)
			} else {
				view.Others = append(view.Others, chapterView(other))
			}
		}
		for _, file := range layout.Entries {
			if file.Role == bind.Linked {
				name := cmp.Or(file.Title, file.Filename, contents.Readable(path.Base(weburl.Path(file.URL))))
				view.Files = append(view.Files, Chapter{Title: name, URLs: []string{weburl.Blank(file.URL)}})
			}
		}
		return view, nil
	})
}

func chapterView(c *contents.Chapter) Chapter {
	return Chapter{c.Title, c.Level, each(c.Pages, func(page *bind.Entry) string { return weburl.Blank(page.URL) })}
}
