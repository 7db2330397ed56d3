package contents

import (
	"slices"
	"strings"

	"sitekeep/search/extract"
)

// menus is what all of a site's menus and tables of contents say together. What is met first holds.
type menus struct {
	order    []*page
	listed   map[*page]bool
	above    map[*page]*page // in a menu
	listedBy map[*page]*page // in a page's own table of contents
	headings map[heading]*page
}

type heading struct {
	above *page
	label string
}

func newMenus() menus {
	return menus{listed: map[*page]bool{}, above: map[*page]*page{}, listedBy: map[*page]*page{}, headings: map[heading]*page{}}
}

func (m *menus) add(s *site, from Study) {
	// A page's own table of contents knows more than the bar above it.
	for _, inContent := range []bool{true, false} {
		var open []func() *page // by depth; a heading is made only once something stands below it
		for _, item := range from.menu {
			if item.InContent != inContent {
				continue
			}
			open = slices.Clip(open[:min(item.Depth, len(open))])
			above := func() *page { return nil }
			if len(open) > 0 {
				above = open[len(open)-1]
			}
			for len(open) < item.Depth {
				open = append(open, above)
			}
			open = append(open, m.entry(s, from.page, item, above))
		}
	}
}

// entry notes an item, and returns what gives the parent of those below it.
func (m *menus) entry(s *site, from *page, item extract.MenuItem, above func() *page) func() *page {
	p := s.at(item.Address)
	if item.Address == "" && item.Label != "" && item.Label == from.heading {
		p = from
	}
	if p == nil {
		return func() *page { return m.heading(item, above(), from) }
	}
	if _, fragment, _ := strings.Cut(item.Address, "#"); fragment == "" || fragment[0] == '/' || fragment[0] == '!' {
		m.place(p, above(), from, item.InContent)
	}
	return func() *page { return p }
}

func (m *menus) heading(item extract.MenuItem, above, from *page) *page {
	const longest = 120
	if item.Label == "" || len(item.Label) > longest || item.InContent {
		return above
	}
	key := heading{above, item.Label}
	if m.headings[key] == nil {
		m.headings[key] = &page{title: item.Label}
		m.place(m.headings[key], above, from, false)
	}
	return m.headings[key]
}

func (m *menus) place(p, above, from *page, inContent bool) {
	if inContent && p.Depth <= from.Depth && above == nil && from.Depth > 0 {
		return // a link back, or an index of the whole site
	}
	if !m.listed[p] {
		m.listed[p], m.order = true, append(m.order, p)
	}
	switch {
	case inContent && m.listedBy[p] == nil && above == nil:
		m.listedBy[p] = from
	case inContent && m.listedBy[p] == nil:
		m.listedBy[p] = above
	case !inContent && m.above[p] == nil && above != p:
		m.above[p] = above
	}
}
