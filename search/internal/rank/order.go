package rank

import (
	"cmp"
	"hash/maphash"
	"math"
	"slices"

	"sitekeep/search/internal/outline"
	"sitekeep/search/internal/store"
)

// An Order is how hits are sorted. By default the best come first.
type Order string

// The orders by a page's date. Pages with none come last.
const (
	Newest Order = "newest"
	Oldest Order = "oldest"
)

// placeByDate comes before any score: content first, and then by date if that is asked for.
func placeByDate(page *store.Page, order Order) int64 {
	switch {
	case page.IsExtra:
		return math.MaxInt64
	case order != Newest && order != Oldest:
		return 0
	case page.Time == 0:
		return math.MaxInt64 - 1
	case order == Newest:
		return -page.Time
	}
	return page.Time
}

// repeats tells when a page matches only in text that an earlier hit has: a listing's excerpt,
// or the article above a second page of comments.
type repeats struct {
	openings map[uint64]int // how many candidates have each
	hasExtra bool
	seen     map[uint64]bool
}

// newRepeats returns nil if no candidate can be a repeat.
func newRepeats(s *search, candidates queue) *repeats {
	r, isNeeded := &repeats{openings: map[uint64]int{}, seen: map[uint64]bool{}}, false
	for _, c := range candidates {
		page := s.pages[c.number]
		if r.hasExtra = r.hasExtra || page.IsExtra; page.Opening != store.NoOpening && page.Authors != nil {
			r.openings[page.Opening]++
			isNeeded = isNeeded || r.openings[page.Opening] > 1
		}
	}
	if !isNeeded && !r.hasExtra {
		return nil
	}
	return r
}

// A surrounding is digests of the text just before and just after a match. An excerpt may cut or join either.
type surrounding [2]uint64

func (r *reader) noteSurroundings(page *reading, role outline.Role, line string, matches []match) {
	const reach, most = 24, 200
	if r.repeats == nil || role == outline.Address || role == outline.Links || role == outline.Name || role == outline.Stressed {
		return
	}
	site := maphash.String(r.seed, page.page.Site)
	for _, m := range matches[:min(len(matches), max(most-len(page.surroundings), 0))] {
		before, after := line[max(m.start-reach, 0):m.end], line[m.start:min(m.end+reach, len(line))]
		if len(before) < reach/2 {
			before = after
		} else if len(after) < reach/2 {
			after = before
		}
		page.surroundings = append(page.surroundings, surrounding{site + maphash.String(r.seed, before), site + maphash.String(r.seed, after)})
	}
}

// drop takes the repeats out of a batch. Of pages with the same text, the one that was found first stays.
func (r *repeats) drop(batch []*reading) []*reading {
	if r == nil {
		return batch
	}
	dropped := map[*reading]bool{}
	for _, page := range slices.SortedFunc(slices.Values(batch), func(a, b *reading) int {
		return cmp.Or(cmp.Compare(placeByDate(a.page, ""), placeByDate(b.page, "")), cmp.Compare(a.page.ID, b.page.ID))
	}) {
		// A listing may repeat any page, and other pages only their own article.
		var scope uint64
		if !page.page.IsExtra {
			scope = page.page.Opening
		}
		isNew := func(s surrounding) bool { return !r.seen[s[0]+scope] && !r.seen[s[1]+scope] }
		mayRepeat := page.page.IsExtra && len(r.seen) > 0 || r.openings[scope] > 1 && r.seen[scope]
		dropped[page] = mayRepeat && !slices.ContainsFunc(page.surroundings, isNew)
		r.seen[scope] = true
		for _, s := range page.surroundings {
			r.seen[s[0]], r.seen[s[1]], r.seen[s[0]+scope], r.seen[s[1]+scope] = true, true, true, true
		}
	}
	return slices.DeleteFunc(batch, func(page *reading) bool { return dropped[page] })
}
