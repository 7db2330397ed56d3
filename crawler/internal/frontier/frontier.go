// Package frontier orders the work that is still to do: breadth first, with doubtful addresses last.
package frontier

import (
	"cmp"
	"container/heap"
)

// A Rank places an item in the queue.
type Rank struct {
	Doubtful bool
	Depth    int
	Listed   bool  // known from a sitemap alone: after the links of its depth
	Changed  int64 // when a sitemap says it last changed; the latest go first
}

// A Queue hands out items by rank, and in the order of their arrival within one. It is not safe for concurrent use.
type Queue[T any] struct {
	items   items[T]
	arrived int
}

// Push adds an item.
func (q *Queue[T]) Push(value T, rank Rank) {
	q.arrived++
	heap.Push(&q.items, item[T]{value, rank, q.arrived})
}

// Peek returns the item that Pop would remove.
func (q *Queue[T]) Peek() (value T, ok bool) {
	if len(q.items) == 0 {
		return value, false
	}
	return q.items[0].value, true
}

// Pop removes the first item of a queue that is not empty.
func (q *Queue[T]) Pop() { heap.Pop(&q.items) }

type item[T any] struct {
	value   T
	rank    Rank
	arrival int
}

type items[T any] []item[T]

func (s items[T]) Len() int      { return len(s) }
func (s items[T]) Swap(i, j int) { s[i], s[j] = s[j], s[i] }

func (s items[T]) Less(i, j int) bool {
	a, b := s[i].rank, s[j].rank
	return cmp.Or(
		falseFirst(a.Doubtful, b.Doubtful),
		cmp.Compare(a.Depth, b.Depth),
		falseFirst(a.Listed, b.Listed),
		cmp.Compare(b.Changed, a.Changed),
		cmp.Compare(s[i].arrival, s[j].arrival),
	) < 0
}

func (s *items[T]) Push(value any) {
	if added, ok := value.(item[T]); ok {
		*s = append(*s, added)
	}
}

func (s *items[T]) Pop() any {
	last := len(*s) - 1
	(*s)[last] = item[T]{}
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
