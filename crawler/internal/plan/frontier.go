package plan

import (
	"cmp"
	"container/heap"
)

// A rank places a row in the frontier: breadth first, with doubtful addresses last.
type rank struct {
	doubtful bool
	depth    int
	listed   bool  // known from a sitemap alone: after the links of its depth
	changed  int64 // when a sitemap says it last changed; the latest go first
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
		falseFirst(a.doubtful, b.doubtful),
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
