package plan

import (
	"cmp"
	"container/heap"
	"strings"

	"sitekeep/crawler/internal/endless"
	"sitekeep/crawler/internal/recipe"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/weburl"
)

// A promise is what an address is likely to bring. The first address to bring a text is the one that holds it.
type promise int

const (
	likelyContent promise = iota
	likelyListing
	likelyView
	inDoubt
	afterPages
)

func promiseOf(r *row) promise {
	switch kind := scope.KindOfAddress(r.URL); {
	case r.Intent == record.IntentRepair, kind == scope.Media, kind == scope.OtherFile:
		return afterPages
	case r.doubtful:
		return inDoubt
	case r.Listed&record.InPlatformList != 0:
		return likelyContent
	case endless.IsView(r.URL):
		return likelyView
	case endless.TurnsPage(r.URL), recipe.KindSigns().Listings.Match(strings.TrimPrefix(r.URL, weburl.Origin(r.URL))):
		return likelyListing
	}
	return likelyContent
}

// A rank places a row in the frontier: by what it promises, and then breadth first.
type rank struct {
	promise promise
	depth   int
	listed  bool  // known from a sitemap alone: after the links of its depth
	changed int64 // when a sitemap says it last changed; the latest go first
}

// A frontier hands out rows by rank, and in the order of their arrival within one.
type frontier struct {
	items   items
	arrived int
}

func (f *frontier) push(r *row, at rank) {
	f.arrived++
	heap.Push(&f.items, item{r, at, f.arrived})
}

// first is the row that pop would remove, or nil.
func (f *frontier) first() *row {
	if len(f.items) == 0 {
		return nil
	}
	return f.items[0].row
}

func (f *frontier) pop() { heap.Pop(&f.items) }

type item struct {
	row     *row
	rank    rank
	arrival int
}

type items []item

func (s items) Len() int      { return len(s) }
func (s items) Swap(i, j int) { s[i], s[j] = s[j], s[i] }

func (s items) Less(i, j int) bool {
	a, b := s[i].rank, s[j].rank
	return cmp.Or(
		cmp.Compare(a.promise, b.promise),
		cmp.Compare(a.depth, b.depth),
		falseFirst(a.listed, b.listed),
		cmp.Compare(b.changed, a.changed),
		cmp.Compare(s[i].arrival, s[j].arrival),
	) < 0
}

func (s *items) Push(value any) {
	if added, ok := value.(item); ok {
		*s = append(*s, added)
	}
}

func (s *items) Pop() any {
	last := len(*s) - 1
	(*s)[last] = item{}
	*s = (*s)[:last]
	return nil
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
