package export

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/export/dom"
	"sitekeep/crawler/markup"
)

// A chapter is a page, with what it says about the order to read the site in.
type chapter struct {
	*bind.Entry
	next, previous *chapter
	content, menus []*chapter // what it links to, in its main content and anywhere
	children       []*chapter

	title string
	level int // in the table of contents
}

// chapters are a layout's pages.
type chapters struct {
	layout  *bind.Layout
	list    []*chapter
	byEntry map[*bind.Entry]*chapter
}

func newChapters(layout *bind.Layout) (*chapters, error) {
	pages, err := pagesOf(layout)
	c := &chapters{layout: layout, byEntry: make(map[*bind.Entry]*chapter, len(pages))}
	for _, page := range pages {
		c.byEntry[page] = &chapter{Entry: page}
		c.list = append(c.list, c.byEntry[page])
	}
	return c, err
}

func (c *chapters) at(address string) *chapter {
	if !strings.HasPrefix(address, "http") {
		return nil
	}
	return c.byEntry[c.layout.Find(address)]
}

func (c *chapters) read(page *chapter) (*article, error) {
	stored, err := c.layout.Site.Read(&page.File)
	if err != nil {
		return nil, err
	}
	return readArticle(c.layout, page.Entry, stored)
}

// study reads a page and notes its links. It may run for several pages at once.
func (c *chapters) study(page *chapter) (*article, error) {
	stored, err := c.layout.Site.Read(&page.File)
	if err != nil {
		return nil, err
	}
	a, err := readArticle(c.layout, page.Entry, stored)
	if err != nil {
		return nil, err
	}
	document, err := markup.Parse(stored, bind.PageType)
	if err != nil {
		return nil, err
	}
	seen, seenAddress := map[*chapter]bool{page: true}, map[string]bool{}
	links := func(root *html.Node) (targets []*chapter) {
		for _, link := range dom.Elements(root, "a") {
			if address := dom.Attribute(link, "href"); !seenAddress[address] {
				seenAddress[address] = true
				if target := c.at(address); target != nil && !seen[target] {
					seen[target], targets = true, append(targets, target)
				}
			}
		}
		return targets
	}
	page.content = links(a.body)
	page.menus = links(document.Root)
	for _, node := range dom.Elements(document.Root, "meta", "a") {
		if page.next == nil && dom.Attribute(node, "name") == "sitekeep:next" {
			page.next = c.at(dom.Attribute(node, "content"))
		} else if page.next == nil && isNextLink(node) {
			page.next = c.at(dom.Attribute(node, "href"))
		}
	}
	return a, nil
}

func isNextLink(node *html.Node) bool {
	marks := strings.Fields(strings.ToLower(dom.Attribute(node, "rel") + " " + dom.Attribute(node, "class")))
	return slices.Contains(marks, "next") || strings.EqualFold(dom.Attribute(node, "accesskey"), "n")
}

// sort puts studied pages in the site's own order. Pages that name the next one stay in that sequence,
// and otherwise each follows the page nearest the start that links to it, as in a table of contents.
func (c *chapters) sort() {
	start := cmp.Or(c.byEntry[c.layout.Start], c.list[0])
	c.adopt(start)
	for _, page := range c.list {
		if page.next != nil && page.next != page && page.next.previous == nil {
			page.next.previous = page
		}
	}
	order, placed := []*chapter{}, map[*chapter]bool{}
	waiting := append([]*chapter{start}, c.list...) // a stack, with the pages that nothing links to at the bottom
	for slices.Reverse(waiting); len(waiting) > 0; {
		page := waiting[len(waiting)-1]
		if waiting = waiting[:len(waiting)-1]; placed[page] {
			continue
		}
		for first := page; page != start && page.previous != nil && !placed[page.previous] && page.previous != first; {
			page = page.previous
		}
		from := len(order)
		for ; page != nil && !placed[page]; page = page.next {
			order, placed[page] = append(order, page), true
		}
		for _, parent := range slices.Backward(order[from:]) {
			for _, child := range slices.Backward(parent.children) {
				waiting = append(waiting, child)
			}
		}
	}
	c.list = order
	c.entitle()
}

// adopt gives each page the first page to link to it, breadth first, and by main content before menus.
func (c *chapters) adopt(start *chapter) {
	reached, adopted := []*chapter{start}, map[*chapter]bool{start: true}
	for content, menus := 0, 0; menus < len(reached); {
		var parent *chapter
		var links []*chapter
		if content < len(reached) {
			parent, links = reached[content], reached[content].content
			content++
		} else {
			parent, links = reached[menus], reached[menus].menus
			menus++
		}
		for _, child := range links {
			if !adopted[child] {
				adopted[child], parent.children, reached = true, append(parent.children, child), append(reached, child)
			}
		}
	}
}

// entitle drops the site's name from the titles, and nests the pages that follow their folder's front page.
func (c *chapters) entitle() {
	endings := map[string]int{}
	for _, page := range c.list {
		endings[titleEnding(page.Title)]++
	}
	var open []string
	for _, page := range c.list {
		page.title = page.Title
		if ending := titleEnding(page.Title); endings[ending] > max(len(c.list)/2, 1) {
			page.title = strings.TrimSuffix(page.Title, ending)
		}
		page.title = cmp.Or(strings.Join(strings.Fields(page.title), " "), page.Path)
		for len(open) > 0 && !strings.HasPrefix(page.Path, open[len(open)-1]) {
			open = open[:len(open)-1]
		}
		page.level = len(open)
		if folder, name := path.Split(page.Path); name != bind.IndexName {
			open = append(open, strings.TrimSuffix(page.Path, path.Ext(name))+"/")
		} else if folder != "" {
			open = append(open, folder)
		}
	}
}

func titleEnding(title string) string {
	at := 0
	for _, separator := range []string{" — ", " – ", " - ", " | ", " · ", " :: ", "｜"} {
		at = max(at, strings.LastIndex(title, separator))
	}
	if at == 0 {
		return ""
	}
	return title[at:]
}
