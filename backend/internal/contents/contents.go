// Package contents puts a site's pages in the site's own order, as one tree for the reader and for every export.
package contents

import (
	"cmp"
	"context"
	"slices"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/longtable"
	"sitekeep/backend/internal/parallel"
	"sitekeep/search/extract"
)

// How many bytes of pages Build reads. Those nearest the start go first, and the rest are placed by their addresses.
const (
	Everything = 1 << 62
	Quickly    = 96 << 20
)

const leastCost = 16 << 10 // of a small page

// A Tree holds every page of a layout once.
type Tree struct {
	// Chapters are the content in reading order. Each one's Level is at most one more than that of the one before.
	Chapters []*Chapter
	// Others are the listings and tools, with a page each.
	Others []*Chapter
}

// A Chapter is an article or thread, with all of its pages. One with no pages is a heading for those below it.
type Chapter struct {
	Title string
	Level int
	Pages []*bind.Entry
}

// Build reads a layout's pages, up to a budget of bytes, and calls step after each one that it reads.
func Build(ctx context.Context, layout *bind.Layout, budget int64, step func()) (*Tree, error) {
	b := NewBuilder(layout)
	nearest := slices.Clone(b.site.pages)
	slices.SortStableFunc(nearest[min(len(nearest), 1):], func(a, b *page) int { return cmp.Compare(a.Depth, b.Depth) })
	for i, p := range nearest {
		if budget -= max(p.Size, leastCost); budget < 0 {
			nearest = nearest[:i]
			break
		}
	}
	err := parallel.InOrder(ctx, nearest, func(p *page) (Study, error) {
		stored, _ := layout.Site.Read(&p.File) // a page that can't be read says nothing
		stored, _ = longtable.Split(stored)
		return b.Study(p.Entry, extract.Parse(stored, p.URL)), nil
	}, func(study Study) error {
		b.Add(study)
		step()
		return nil
	})
	if err != nil {
		return nil, err
	}
	return b.Tree(), nil
}

// A Builder is Build for someone who has the pages parsed anyway.
type Builder struct{ site *site }

// NewBuilder places the pages that it is never shown by their addresses.
func NewBuilder(layout *bind.Layout) Builder { return Builder{newSite(layout)} }

// Study may run for several pages at once, and beside Add.
func (b Builder) Study(entry *bind.Entry, parsed *extract.Page) Study {
	return b.site.study(b.site.byEntry[entry], parsed)
}

// Add takes studies one at a time, those nearest the start first.
func (b Builder) Add(study Study) { b.site.menus.add(b.site, study) }

// Tree ends the building.
func (b Builder) Tree() *Tree {
	s := b.site
	if len(s.pages) == 0 {
		return &Tree{}
	}
	if !slices.ContainsFunc(s.pages, func(p *page) bool { return p.isContent }) {
		for _, p := range s.pages {
			p.isContent = true
		}
	}
	join(s.pages)
	entitle(slices.DeleteFunc(slices.Clone(s.pages), func(p *page) bool { return p.first != nil }))
	rank(s)
	tree := &Tree{}
	tree.list(nest(s), 0)
	for _, p := range s.pages {
		if !p.isContent {
			tree.Others = append(tree.Others, &Chapter{Title: p.title, Pages: []*bind.Entry{p.Entry}})
		}
	}
	return tree
}

func (t *Tree) list(parent *page, level int) {
	for _, p := range parent.children {
		chapter := &Chapter{Title: p.title, Level: level}
		for _, part := range p.parts {
			chapter.Pages = append(chapter.Pages, part.Entry)
		}
		t.Chapters = append(t.Chapters, chapter)
		t.list(p, level+1)
	}
}
