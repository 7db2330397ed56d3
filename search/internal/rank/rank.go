// Package rank answers a query in two steps. The index gives a rough order of the pages that have
// every word; then the best of them are read, to check phrases, weigh each section and cut a snippet.
package rank

import (
	"cmp"
	"context"
	"slices"

	"sitekeep/search/internal/outline"
	"sitekeep/search/internal/query"
	"sitekeep/search/internal/store"
	"sitekeep/search/internal/words"
)

// A Request is a query and the part of its answer that is wanted.
type Request struct {
	Text          string
	Sites         []string // nil is every site
	Offset, Limit int
	Typing        bool
	Order         Order
}

// An Answer is the wanted hits, and counts of all.
type Answer struct {
	Hits      []Hit
	BySite    map[string]int
	Estimated bool
	Corrected string

	Authors, Tags []Choice
	Dated         bool
}

// A Hit is the best section of a page.
type Hit struct {
	Page                              *store.Page
	Address, Fragment, Title, Section string
	Snippet
	Credit outline.Credit // of the section; of the page when hits are sorted by date
	About  *outline.About
}

// A search holds what the attempts at one request share.
type search struct {
	Request
	ctx      context.Context
	view     *store.View
	pages    []*store.Page // by number; nil for those that may not be found
	count    int
	length   float64 // of the average page
	stemmers []words.Stemmer
	looked   map[lookup]*word
	filter   filter
}

// Search answers a request. If nothing matches, it tries what may have been meant, and says so.
func Search(ctx context.Context, view *store.View, request Request) Answer {
	q := query.Parse(request.Text)
	if len(q.Words) == 0 && !q.Filter.Wants() {
		return Answer{}
	}
	s := &search{Request: request, ctx: ctx, view: view, looked: map[lookup]*word{}}
	s.filter = filter{Filter: q.Filter, view: view, names: map[string]query.Name{}}
	if s.admitPages(q); len(q.Words) == 0 {
		return s.browse()
	}
	answer := s.asTyped(q)
	for _, reword := range []func(query.Query) string{s.respell, s.splitRuns, s.dropWord} {
		if len(answer.BySite) > 0 || ctx.Err() != nil {
			break
		}
		if text := reword(q); text != "" && text != q.Text {
			if answer = s.asTyped(query.Parse(text)); len(answer.BySite) > 0 {
				answer.Corrected = text
			}
		}
	}
	return answer
}

func (s *search) admitPages(q query.Query) {
	s.pages = make([]*store.Page, s.view.Size)
	var site, host string
	admitted, first := false, true
	for n, page := range s.view.Pages() {
		if first || page.Site != site || page.Host != host {
			site, host, first = page.Site, page.Host, false
			admitted = (s.Sites == nil || slices.Contains(s.Sites, site)) && q.AdmitsHost(host)
		}
		if admitted && s.filter.admitsPage(n, page) {
			s.pages[n] = page
			s.count++
			s.length += float64(page.Length)
			if !slices.Contains(s.stemmers, page.Stemmer) {
				s.stemmers = append(s.stemmers, page.Stemmer)
			}
		}
	}
	s.length /= float64(max(s.count, 1))
}

// asTyped looks for the words in pages' content, then with the last word unfinished, then in menus and footers.
func (s *search) asTyped(q query.Query) Answer {
	last := q.Words[len(q.Words)-1]
	mayComplete := q.Open && !last.Quoted && len(last.Term) >= 3 && last.Term[len(last.Term)-1] > '9'
	complete := q.Open && s.Typing || mayComplete && s.looksUnfinished(last)
	answer := s.answer(s.plan(q, complete))
	if len(answer.BySite) == 0 && mayComplete && !complete {
		answer = s.answer(s.plan(q, true))
	}
	if len(answer.BySite) == 0 {
		p := s.plan(q, complete)
		p.inFurniture = true
		answer = s.answer(p)
	}
	return answer
}

const (
	// window is how many pages are put in their final order together. It is fixed, so that pages of results don't overlap.
	window = 40
	// countingBudget is how much more text is read to count the pages with a phrase, before the rest is estimated.
	countingBudget = 1 << 20
)

func (s *search) answer(p *plan) Answer {
	answer := Answer{BySite: map[string]int{}}
	queue := s.candidates(p)
	answer.count(s, *queue)
	reader := newReader(s, p)
	reader.repeats = newRepeats(s, *queue)
	needsReading := p.needsReading() || s.filter.PicksPosts() || reader.repeats != nil
	found, tried := 0, 0
	for found < s.Offset+s.Limit && queue.Len() > 0 && s.ctx.Err() == nil {
		var batch []*reading
		for len(batch) < window && queue.Len() > 0 && s.ctx.Err() == nil {
			tried++
			if r := reader.read(queue.next()); r != nil {
				batch = append(batch, r)
			}
		}
		batch = reader.repeats.drop(batch)
		demoteSiteWide(batch)
		slices.SortStableFunc(batch, func(a, b *reading) int {
			return cmp.Or(cmp.Compare(placeByDate(a.page, s.Order), placeByDate(b.page, s.Order)), cmp.Compare(b.score, a.score))
		})
		for _, r := range batch {
			if found >= s.Offset && len(answer.Hits) < s.Limit {
				answer.Hits = append(answer.Hits, reader.hit(r))
			}
			answer.BySite[r.page.Site]++
			found++
		}
	}
	for budget := countingBudget + reader.bytesRead; needsReading && queue.Len() > 0 && reader.bytesRead < budget; tried++ {
		if r := reader.read(queue.next()); r != nil && len(reader.repeats.drop([]*reading{r})) > 0 {
			answer.BySite[r.page.Site]++
			found++
		}
	}
	for site, count := range queue.bySite(s) {
		if needsReading {
			count, answer.Estimated = count*found/max(tried, 1), true
		}
		if count > 0 {
			answer.BySite[site] += count
		}
	}
	return answer
}

// demoteSiteWide finds the furniture that no markup gave away: when several pages of a site match
// in the very same lines and nowhere else, the words are about the site and not about those pages.
func demoteSiteWide(batch []*reading) {
	const fewestRepeats, penalty = 4, 100
	type match struct {
		site  string
		lines uint64
	}
	repeats := map[match]int{}
	for _, r := range batch {
		repeats[match{r.page.Site, r.matchedLines}]++
	}
	for _, r := range batch {
		if repeats[match{r.page.Site, r.matchedLines}] >= fewestRepeats {
			r.score -= penalty
		}
	}
}
