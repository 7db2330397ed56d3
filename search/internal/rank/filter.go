package rank

import (
	"cmp"
	"container/heap"
	"maps"
	"slices"
	"strings"

	"sitekeep/search/internal/outline"
	"sitekeep/search/internal/query"
	"sitekeep/search/internal/store"
)

// A filter applies a query's to pages, and then to the posts on them.
type filter struct {
	query.Filter
	view  *store.View
	names map[string]query.Name
}

func (f *filter) name(text string) query.Name {
	if f.names[text] == "" {
		f.names[text] = query.NameOf(text)
	}
	return f.names[text]
}

func (f *filter) admitsPage(number int, page *store.Page) bool {
	if page.IsExtra && (f.PicksPosts() || f.Tags != nil || f.UnwantedTags != nil) {
		return false // the bylines in it are other pages'
	}
	if f.Tags != nil || f.UnwantedTags != nil {
		tags := make([]query.Name, len(page.Tags))
		for i, tag := range page.Tags {
			tags[i] = f.name(tag)
		}
		if !f.AdmitsTags(tags) {
			return false
		}
	}
	if !f.PicksPosts() || page.Authors == nil && f.admits(outline.Credit{}) {
		return true
	}
	from, until := store.DayOf(f.From), cmp.Or(store.DayOf(f.Until), 1<<30)
	return slices.ContainsFunc(page.Authors, func(a store.Author) bool {
		switch {
		case !f.AdmitsAuthor(f.name(a.Name)):
			return false
		case !f.IsDated():
			return true
		case a.Last == 0 || a.Last < from || a.First >= until:
			return false
		case a.First >= from || a.Last < until:
			return true
		}
		// They wrote both before and after, so only the posts can tell.
		_, _, about := f.view.Load(number)
		return slices.ContainsFunc(about.Credits(), f.admits)
	})
}

func (f *filter) admits(credit outline.Credit) bool {
	return f.AdmitsTime(credit.Time) && f.AdmitsAuthor(f.name(credit.Author))
}

// browse answers a filter with no words: its pages, newest first.
func (s *search) browse() Answer {
	found, seen := queue{}, map[uint64]bool{}
	for n, page := range s.pages {
		if page != nil && !seen[page.Digest] {
			seen[page.Digest], found = true, append(found, candidate{number: n, id: page.ID, place: placeByDate(page, cmp.Or(s.Order, Newest))})
		}
	}
	found = s.withoutRepeatedArticles(found)
	answer := Answer{BySite: found.bySite(s)}
	answer.count(s, found)
	heap.Init(&found)
	for i := 0; i < s.Offset+s.Limit && found.Len() > 0; i++ {
		if n := found.next(); i >= s.Offset {
			answer.Hits = append(answer.Hits, s.opening(n))
		}
	}
	return answer
}

// withoutRepeatedArticles keeps the first that was found of the pages that open alike.
func (s *search) withoutRepeatedArticles(found queue) queue {
	first := map[uint64]int64{}
	for _, c := range found {
		opening := s.pages[c.number].Opening
		first[opening] = min(cmp.Or(first[opening], c.id), c.id)
	}
	return slices.DeleteFunc(found, func(c candidate) bool {
		page := s.pages[c.number]
		return page.Opening != store.NoOpening && first[page.Opening] != c.id
	})
}

// opening presents a page by the first paragraphs that the filter admits.
func (s *search) opening(number int) Hit {
	address, text, about := s.view.Load(number)
	hit := Hit{Page: s.pages[number], Address: address, About: about}
	var lines []string
	offset, section := 0, ""
	for role, line := range text.Lines() {
		switch credit := about.At(offset); {
		case role == outline.Title:
			hit.Title = line
		case role == outline.Section:
			section = line
		case role == outline.Paragraph && len(lines) < 5 && s.filter.admits(credit) && (lines == nil || credit == hit.Credit):
			if lines = append(lines, line); len(lines) == 1 {
				if hit.Credit = credit; credit != about.At(0) {
					hit.Fragment, _, _ = strings.Cut(section, " ")
				}
			}
		}
		offset += len(line) + 2
	}
	if lines == nil {
		hit.Credit = about.At(0)
	} else {
		hit.Text = excerpt(lines, 0)
	}
	return hit
}

// A Choice is an author or a tag, and how many of the matching pages have it.
type Choice struct {
	Name  string `json:"name"`
	Pages int    `json:"pages"`
}

// count notes what the candidates could be narrowed by.
func (a *Answer) count(s *search, candidates queue) {
	authors, tags := map[string]int{}, map[string]int{}
	for _, c := range candidates {
		page := s.pages[c.number]
		if page.IsExtra {
			continue
		}
		for _, author := range page.Authors {
			authors[author.Name]++
			a.Dated = a.Dated || author.Last != 0
		}
		for _, tag := range page.Tags {
			tags[tag]++
		}
	}
	delete(authors, "")
	a.Authors, a.Tags = commonest(authors), commonest(tags)
}

func commonest(counts map[string]int) []Choice {
	const most = 50
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	var choices []Choice
	for _, name := range names[:min(len(names), most)] {
		choices = append(choices, Choice{name, counts[name]})
	}
	return choices
}
