package rank

import (
	"container/heap"
	"maps"
	"math"
	"slices"

	"sitekeep/search/internal/outline"
	"sitekeep/search/internal/query"
)

// A plan is one way of reading a query, with its words looked up.
type plan struct {
	query            query.Query
	wanted, unwanted []*word
	inFurniture      bool
	scattered        bool // a run of Chinese need not be found whole
}

func (s *search) plan(q query.Query, complete bool) *plan {
	p := &plan{query: q}
	for i, typed := range q.Words {
		l := lookupOf(typed)
		l.prefix = complete && i == len(q.Words)-1
		p.wanted = append(p.wanted, s.look(l))
	}
	for i, typed := range q.Unwanted {
		l := lookupOf(typed)
		l.stemmed = l.stemmed && !isInRun(q.Unwanted, i)
		p.unwanted = append(p.unwanted, s.look(l))
	}
	return p
}

func isInRun(list []query.Word, i int) bool {
	return list[i].Joined || i+1 < len(list) && list[i+1].Joined
}

// needsReading reports whether a candidate may still turn out not to match.
func (p *plan) needsReading() bool {
	needsText := func(w query.Word) bool { return w.Joined || w.Quoted }
	return p.inFurniture || slices.ContainsFunc(p.query.Words, needsText) || slices.ContainsFunc(p.query.Unwanted, needsText)
}

type candidate struct {
	number int
	id     int64
	place  int64 // counts before score
	score  float64
}

// candidates lists the pages that may match, one for each text.
func (s *search) candidates(p *plan) *queue {
	required := present | outline.InContent
	if p.inFurniture {
		required = present
	}
	// follows[i] is the bit that word i-1 has on a page where word i may follow it.
	follows := make([]outline.Use, len(p.wanted))
	for i, w := range p.wanted {
		if w.pages == 0 {
			return &queue{}
		}
		if i > 0 && !w.prefix {
			follows[i] = outline.Before([]byte(w.term))
		}
	}
	rarest := slices.MinFunc(p.wanted, func(a, b *word) int { return a.pages - b.pages })
	found, places := make(queue, 0, rarest.pages), make(map[uint64]int32, rarest.pages)
	for n, use := range rarest.uses {
		if use == 0 || !p.admits(n, required, follows) {
			continue
		}
		page := s.pages[n]
		c := candidate{n, page.ID, placeByDate(page, s.Order), s.roughScore(p, n, follows)}
		i, isCopy := places[page.Digest]
		if !isCopy {
			places[page.Digest], found = int32(len(found)), append(found, c)
		} else if c.isBefore(found[i]) {
			found[i] = c
		}
	}
	heap.Init(&found)
	return &found
}

func (p *plan) admits(n int, required outline.Use, follows []outline.Use) bool {
	for i, w := range p.wanted {
		if w.uses[n]&required != required {
			return false
		}
		if p.query.Words[i].Joined && !p.scattered && p.wanted[i-1].uses[n]&follows[i] != follows[i] {
			return false
		}
	}
	for i, w := range p.unwanted {
		if w.uses[n]&outline.InContent != 0 && !isInRun(p.query.Unwanted, i) {
			return false
		}
	}
	return true
}

// roughScore is BM25, with more for words in titles and headings and for words that may be side by side.
func (s *search) roughScore(p *plan, n int, follows []outline.Use) float64 {
	damping := s.damping(n)
	score, everywhere := 0.0, ^outline.Use(0)
	total := 0.0
	for i, w := range p.wanted {
		use := w.uses[n]
		count := float64(use.Count())
		worth := 1.5*count/(count+damping) + placeWorth(use)
		if use&asTyped != 0 {
			worth += 0.2
		}
		if i > 0 && p.wanted[i-1].uses[n]&follows[i] != 0 {
			worth += 0.3
		}
		score += w.weight * worth
		total += w.weight
		everywhere &= use
	}
	return score/total + placeWorth(everywhere)
}

// damping is the count at which a word is worth half of what it can be, on this page.
func (s *search) damping(n int) float64 {
	return 1.2 * (0.5 + 0.5*math.Sqrt(float64(s.pages[n].Length)/s.length))
}

func placeWorth(use outline.Use) float64 {
	switch {
	case use&outline.InTitle != 0:
		return 0.8
	case use&outline.InHeading != 0:
		return 0.5
	case use&outline.InTerm != 0:
		return 0.3
	}
	return 0
}

func (c candidate) isBefore(other candidate) bool {
	if c.place != other.place {
		return c.place < other.place
	}
	return c.score > other.score || c.score == other.score && c.id < other.id
}

// A queue gives candidates best first, without sorting the many that are never asked for.
type queue []candidate

func (q *queue) Len() int           { return len(*q) }
func (q *queue) Less(i, j int) bool { return (*q)[i].isBefore((*q)[j]) }
func (q *queue) Swap(i, j int)      { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }
func (q *queue) Push(any)           {}

func (q *queue) Pop() any {
	*q = (*q)[:len(*q)-1]
	return nil
}

func (q *queue) bySite(s *search) map[string]int {
	counts, site, run := map[string]int{}, "", 0
	for _, c := range *q {
		if other := s.pages[c.number].Site; other != site {
			counts[site] += run
			site, run = other, 0
		}
		run++
	}
	counts[site] += run
	maps.DeleteFunc(counts, func(_ string, count int) bool { return count == 0 })
	return counts
}

func (q *queue) next() int {
	number := (*q)[0].number
	heap.Pop(q)
	return number
}
