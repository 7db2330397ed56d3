package catalog

import (
	"path/filepath"
	"slices"
	"testing"

	"sitekeep/crawler"
)

func TestAPageHoldsManyMarksAndIsOneBookmarkedAddress(t *testing.T) {
	ctx := t.Context()
	c, err := Open(ctx, filepath.Join(t.TempDir(), "catalog.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	const page = "https://site.test/"
	site, _ := c.AddSite(ctx, page, crawler.Options{})
	for _, mark := range []Annotation{
		{Kind: BookmarkKind, URL: page, Title: "Old", Anchor: &Anchor{Text: "ebb"}},
		{Kind: BookmarkKind, URL: page, Title: "New", Anchor: &Anchor{Text: "flood"}},
		{Kind: HighlightKind, URL: page, Anchor: &Anchor{Text: "flood"}, Note: "mine"},
		{Kind: HighlightKind, URL: page, Anchor: &Anchor{Text: "flood"}},
	} {
		if _, err := c.AddMark(ctx, site, mark); err != nil {
			t.Fatal(err)
		}
	}
	if marks, _ := c.Marks(ctx, site); len(marks) != 3 || marks[0].Note != "mine" || marks[2].Anchor.Text != "ebb" {
		t.Errorf("got %+v", marks)
	}
	if pages, err := c.Bookmarks(ctx, site); !slices.Equal(pages, []Bookmark{{page, "New"}}) {
		t.Errorf("got %v, %v", pages, err)
	}
	err = c.RemoveBookmark(ctx, site, page)
	if marks, _ := c.Marks(ctx, site); len(marks) != 1 || marks[0].Kind != HighlightKind {
		t.Errorf("removing the bookmarks left %+v, %v", marks, err)
	}
}
