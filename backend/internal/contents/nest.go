package contents

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"sitekeep/crawler/weburl"
)

// deepest keeps a chain of pages that each list the next from becoming a staircase.
const deepest = 12

type nester struct {
	*site
	root, start *page
	byPlace     map[string]*page
}

// nest gives each chapter a parent, by the surest sign first, and returns the root. The start page stands beside what it holds.
func nest(s *site) *page {
	n := nester{site: s, root: &page{}, start: s.pages[0], byPlace: map[string]*page{}}
	var chapters []*page
	for _, p := range s.pages {
		if p.chapter() == p {
			chapters = append(chapters, p)
		}
		if weburl.Query(p.URL) == "" {
			n.byPlace[placeOf(p.URL)] = cmp.Or(n.byPlace[placeOf(p.URL)], p)
		}
	}
	if start := n.start.chapter(); start != nil {
		n.adopt(n.root, start)
	}
	for _, parentOf := range []func(*page) *page{
		func(p *page) *page { return n.node(p.up) }, n.byMenu, n.byTrail, n.byAddress, n.byContents,
	} {
		for _, p := range chapters {
			if p.parent == nil {
				n.adopt(parentOf(p), p)
			}
		}
	}
	n.gather(slices.DeleteFunc(chapters, func(p *page) bool { return p.parent != nil }))
	n.sort(n.root)
	return n.root
}

// node is what stands in the tree for a page that is named as a parent, or nil.
func (n *nester) node(p *page) *page {
	if p == n.start {
		return n.root
	}
	if p = p.chapter(); p != nil && p.Entry == nil && p.parent == nil {
		n.adopt(cmp.Or(n.byMenu(p), n.root), p)
	}
	return p
}

func (n *nester) adopt(parent, child *page) {
	depth := 0
	for up := parent; up != nil; up, depth = up.parent, depth+1 {
		if up == child || depth > deepest {
			return
		}
	}
	if parent != nil {
		child.parent, parent.children = parent, append(parent.children, child)
	}
}

func (n *nester) byMenu(p *page) *page { return n.node(n.menus.above[p]) }

func (n *nester) byTrail(p *page) *page {
	for _, step := range slices.Backward(p.trail) {
		if parent := n.node(step); parent != nil && parent != p && parent != n.root {
			return parent
		}
	}
	return nil
}

func (n *nester) byAddress(p *page) *page {
	for place := placeOf(p.URL); strings.Contains(place, "/"); {
		place = path.Dir(place)
		if parent := n.node(n.byPlace[place]); parent != nil && parent != n.root {
			return parent
		}
	}
	return nil
}

func (n *nester) byContents(p *page) *page {
	if !p.published.IsZero() {
		return nil
	}
	return n.node(n.menus.listedBy[p])
}

// goesByDate is true of a blog's posts and a forum's threads, which no menu or parent places.
func (n *nester) goesByDate(p *page) bool {
	return !p.published.IsZero() && p.up == nil && (!n.menus.listed[p] || n.menus.listedBy[p] != nil) && p != n.start
}

// gather places the chapters that are left: many dated ones by year, and those in no order by their folders.
func (n *nester) gather(left []*page) {
	const manyDated = 40
	groups, years, dated := map[*page][]string{}, map[int]bool{}, 0
	for _, p := range left {
		if n.goesByDate(p) {
			years[p.published.Year()], dated = true, dated+1
		}
	}
	sizes := map[string]int{}
	for _, p := range left {
		folders := strings.Split(placeOf(p.URL), "/")
		switch {
		case n.goesByDate(p) && dated >= manyDated && len(years) > 1:
			groups[p] = []string{strconv.Itoa(p.published.Year())}
		case !n.goesByDate(p) && !p.isChained && !n.menus.listed[p]:
			groups[p] = folders[:len(folders)-1]
		}
		for i := range groups[p] {
			sizes[path.Join(groups[p][:i+1]...)]++
		}
	}
	headings, home := map[string]*page{}, placeOf(n.start.URL)+"/"
	for _, p := range left {
		parent := n.root
		for i, name := range groups[p] {
			key := path.Join(groups[p][:i+1]...)
			if sizes[key] < 2 || strings.HasPrefix(home, key+"/") || i >= deepest {
				continue
			}
			if headings[key] == nil {
				headings[key] = &page{title: Readable(name)}
				if listing := n.byPlace[key]; listing != nil {
					headings[key].title = listing.title
				}
				n.adopt(parent, headings[key])
			}
			parent = headings[key]
		}
		n.adopt(parent, p)
	}
}

// sort puts dated chapters after the others, oldest first. A heading goes where its first chapter would, or nowhere if it has none.
func (n *nester) sort(parent *page) {
	for _, p := range parent.children {
		if n.sort(p); p.Entry == nil && len(p.children) > 0 {
			if p.rank = p.children[0].rank; n.goesByDate(p.children[0]) {
				p.published = p.children[0].published
			}
		}
	}
	parent.children = slices.DeleteFunc(parent.children, func(p *page) bool { return p.Entry == nil && len(p.children) == 0 })
	date := func(p *page) int64 {
		if n.goesByDate(p) {
			return p.published.Unix()
		}
		return -1 << 62
	}
	slices.SortStableFunc(parent.children, func(a, b *page) int { return cmp.Or(cmp.Compare(date(a), date(b)), cmp.Compare(a.rank, b.rank)) })
	n.sortByNumbers(parent.children)
}
