package contents

import "slices"

// rank numbers the chapters in one sequence, which orders siblings in the tree. Pages that name the next one stay in that
// chain. Otherwise the menus' order holds, and then each page follows the one nearest the start that links to it.
func rank(s *site) {
	next, previous := map[*page]*page{}, map[*page]*page{}
	for _, p := range s.pages {
		if from, to := p.chapter(), p.next.chapter(); from != nil && to != nil && from != to && next[from] == nil && previous[to] == nil {
			next[from], previous[to] = to, from
		}
	}
	last, start := 0, s.pages[0].chapter()
	for _, p := range slices.Concat([]*page{start}, s.menus.order, byLinks(s.pages)) {
		if p = p.chapter(); p == nil || p.Entry == nil || p.rank > 0 {
			continue
		}
		for from := p; p != start && previous[p] != nil && previous[p].rank == 0 && previous[p] != from; {
			p = previous[p]
		}
		for ; p != nil && p.rank == 0; p = next[p] {
			last++
			p.rank, p.isChained = last, next[p] != nil || previous[p] != nil
		}
	}
}

// byLinks gives each page to the first that links to it, breadth first, and lists the result depth first.
// Pages that nothing links to come last.
func byLinks(pages []*page) []*page {
	reached, below, seen := []*page{pages[0]}, map[*page][]*page{}, map[*page]bool{pages[0]: true}
	roots := []*page{pages[0]}
	for i, spare := 0, 0; len(reached) < len(pages); i++ {
		for ; i == len(reached); spare++ {
			if p := pages[spare]; !seen[p] {
				seen[p], reached, roots = true, append(reached, p), append(roots, p)
			}
		}
		for _, p := range reached[i].links {
			if !seen[p] {
				seen[p], reached, below[reached[i]] = true, append(reached, p), append(below[reached[i]], p)
			}
		}
	}
	order := make([]*page, 0, len(pages))
	var list func([]*page)
	list = func(siblings []*page) {
		for _, p := range siblings {
			order = append(order, p)
			list(below[p])
		}
	}
	list(roots)
	return order
}
