package evidence

import (
	"slices"

	"golang.org/x/net/html"
)

// mostPlaces bounds the memory of a site whose furniture is never twice the same.
const mostPlaces = 100_000

// A stencil is what the browser does to every page of one template, learned from a few and laid over the rest.
type stencil struct {
	exact, bySort map[uint64]*rule
	// sets are the combinations of changes that have been seen together. A menu's parts work only as a whole.
	sets map[uint64]bool
}

// A rule is the outcome that a place has always had.
type rule struct {
	outcome
	varies bool // among places of its sort, in what is essential
	spared bool // some place of its sort was left as it was
}

func newStencil() *stencil {
	return &stencil{exact: map[uint64]*rule{}, bySort: map[uint64]*rule{}, sets: map[uint64]bool{}}
}

// agrees reports whether nothing that was done to a page goes against earlier ones.
func (s *stencil) agrees(edits Edits) bool {
	for _, seen := range edits.seen {
		if known := s.exact[seen.place.exact]; known != nil && !known.agrees(seen.outcome) {
			return false
		}
	}
	return true
}

// agrees lets a page lack a class or a style that others were given, since a script that waits for an idle moment may not get one.
func (r *rule) agrees(seen outcome) bool {
	return r.essential.signature == seen.essential.signature || seen.essential.signature == "" && r.essential.onlyAddsClasses() ||
		seen.essential.onlyLacksStylesOf(r.essential)
}

// adopt learns from edits that agree.
func (s *stencil) adopt(edits Edits) {
	set := changeSet{}
	for _, seen := range edits.seen {
		if known := s.exact[seen.place.exact]; known != nil && known.essential.signature != seen.outcome.essential.signature {
			seen.outcome = known.outcome
		}
		set.add(seen.place, seen.outcome)
		if len(s.exact) < mostPlaces || seen.outcome.essential.signature != "" {
			learn(s.exact, seen.place.exact, seen.outcome)
		}
		if !seen.outcome.untouched {
			learn(s.bySort, seen.place.sort, seen.outcome)
		}
	}
	s.sets[set.sum()] = true
}

func learn(rules map[uint64]*rule, key uint64, seen outcome) {
	known := rules[key]
	if known == nil {
		known = &rule{outcome: seen}
		rules[key] = known
	}
	switch known.spared = known.spared || seen.essential.signature == ""; {
	case known.essential.signature != seen.essential.signature:
		known.varies = true
	default:
		if known.whole.signature != seen.whole.signature {
			known.whole = known.essential
		}
		known.untouched = known.untouched && seen.untouched
	}
}

// A step is one change to make to a page.
type step struct {
	node   *html.Node
	change change
}

// fit returns what the browser would do to a stripped page, or false if that can't be told.
func (s *stencil) fit(page *Page) (steps []step, fits bool) {
	f := fitting{stencil: s, set: changeSet{}, unmet: slices.Clone(page.Alike)}
	fits = f.children(page.root, place{}, false, false) && len(f.unmet) == 0 && s.sets[f.set.sum()]
	return f.steps, fits
}

type fitting struct {
	*stencil
	set   changeSet
	steps []step
	unmet []*html.Node // boxes that scripts touch, until they are met at a place that is known
}

func (f *fitting) children(parent *html.Node, at place, inContent, inControl bool) bool {
	for node, where := range at.children(parent) {
		known := f.exact[where.exact]
		switch {
		case known == nil && inContent:
			continue
		case known == nil:
			if known = f.guess(node, where, inControl); known == nil {
				return false
			}
		case !known.inContent && !known.untouched:
			f.unmet = slices.DeleteFunc(f.unmet, func(box *html.Node) bool { return box == node })
		}
		if gone := known.essential.removed; gone != "" && gone != markupOf(node, true) {
			return false
		}
		f.set.add(where, known.outcome)
		if known.whole.signature != "" {
			f.steps = append(f.steps, step{node, known.whole})
		}
		wired := inControl || known.essential.isWired() && !isFrame(node)
		if !known.untouched && known.essential.removed == "" && !f.children(node, where, known.inContent, wired) {
			return false
		}
	}
	return true
}

// guess goes by others of its sort for a place that is new. It is nil if they leave a doubt.
func (s *stencil) guess(node *html.Node, where place, inControl bool) *rule {
	switch known := s.bySort[where.sort]; {
	case known == nil, known.varies && known.spared && !inControl:
		return &rule{}
	case known.essential.removed != "" && known.essential.removed != markupOf(node, true) && !inControl:
		return &rule{}
	case known.varies, known.essential.isWired():
		return nil
	default:
		return known
	}
}

// A changeSet holds each sort of place that is changed once, and each wired place by itself.
type changeSet map[uint64]struct{}

func (set changeSet) add(where place, seen outcome) {
	switch {
	case seen.essential.isWired():
		set[where.exact] = struct{}{}
	case seen.essential.signature != "":
		set[where.sort] = struct{}{}
	}
}

func (set changeSet) sum() (sum uint64) {
	for key := range set {
		sum += key
	}
	return sum
}
