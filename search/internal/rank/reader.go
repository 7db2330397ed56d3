package rank

import (
	"hash/maphash"
	"math"
	"strings"

	"sitekeep/search/internal/outline"
	"sitekeep/search/internal/store"
)

// A reader weighs the text of candidates.
type reader struct {
	*search
	*plan
	matcher, vetoes *matcher
	shares          []float64 // of each word in the query's weight
	literal         string    // the query from its first word to its last
	hasCapitals     bool
	seed            maphash.Seed
	seenFurniture   map[uint64]bool
	bytesRead       int
	repeats         *repeats
}

// A reading is what was learnt of a page that matches.
type reading struct {
	number         int
	page           *store.Page
	address, title string
	about          *outline.About
	surroundings   []surrounding
	score          float64
	signals        signals
	best           section
	matchedLines   uint64 // a digest of them
	offset         int    // of the line being read
	literals       int    // how often the query is there letter for letter
	pairs          set    // the words that were seen directly after the word before them

	inTitle, inProse, anywhere coverage
	counts                     []float64
}

// A section is the text under one heading or defined term.
type section struct {
	start         string // its Section line
	offset        int
	text          outline.Text
	score         float64
	signals       signals
	found, labels coverage
	counts        []float64
}

// A coverage is the words that some text has, in each degree of likeness.
type coverage struct{ any, whole, exact set }

func (c coverage) with(other coverage) coverage {
	return coverage{c.any | other.any, c.whole | other.whole, c.exact | other.exact}
}

func newReader(s *search, p *plan) *reader {
	typed := p.query.Words
	r := &reader{
		search: s, plan: p, matcher: newMatcher(typed, p.wanted, p.scattered), seed: maphash.MakeSeed(),
		literal: p.query.Text[typed[0].Start:typed[len(typed)-1].End], seenFurniture: map[uint64]bool{},
	}
	if vetoes := newMatcher(p.query.Unwanted, p.unwanted, false); vetoes.joined != 0 {
		r.vetoes = vetoes
	}
	r.hasCapitals = r.literal != strings.ToLower(r.literal)
	total := 0.0
	for _, w := range p.wanted {
		total += w.weight
	}
	for _, w := range p.wanted {
		r.shares = append(r.shares, w.weight/total)
	}
	return r
}

// read returns nil for a page that doesn't match after all.
func (r *reader) read(number int) *reading {
	address, text, about := r.view.Load(number)
	r.bytesRead += len(text)
	page := &reading{number: number, page: r.pages[number], address: address, about: about, counts: make([]float64, len(r.wanted))}
	page.best.score = math.Inf(-1)
	r.matcher.speak(page.page.Stemmer)
	if r.isVetoed(text, page.page) {
		return nil
	}
	current := section{counts: make([]float64, len(r.wanted))}
	start, end, linked, picksPosts := 0, 0, 0, r.filter.PicksPosts()
	for role, line := range text.Lines() {
		switch role {
		case outline.Section:
			r.endSection(page, &current, text[start:end])
			current.start, current.offset, start = line, end, end
		case outline.Title:
			page.title = line
		case outline.Links:
			linked += len(line)
		}
		page.offset, end = end, min(end+len(line)+2, len(text))
		if r.searches(role) && (!picksPosts || role == outline.Title || role == outline.Address || r.filter.admits(about.At(page.offset))) {
			r.readLine(page, &current, role, line)
		}
	}
	r.endSection(page, &current, text[start:])
	if page.anywhere.any != r.matcher.all() || r.inFurniture && r.seenFurniture[page.matchedLines] {
		return nil
	}
	r.seenFurniture[page.matchedLines] = true
	page.signals[linkShare] = float64(linked) / float64(len(text))
	r.endPage(page, number)
	return page
}

func (r *reader) searches(role outline.Role) bool {
	return role != outline.Section && (role != outline.Furniture || r.inFurniture)
}

func (r *reader) isVetoed(text outline.Text, page *store.Page) bool {
	if r.vetoes == nil {
		return false
	}
	r.vetoes.speak(page.Stemmer)
	for role, line := range text.Lines() {
		if role != outline.Section && role != outline.Furniture && len(r.vetoes.find(line)) > 0 {
			return true
		}
	}
	return false
}

func (r *reader) endSection(page *reading, s *section, text outline.Text) {
	const typicalSection = 1500 // bytes
	if s.found.any != 0 || page.best.text == "" && len(text) > 0 {
		s.signals[sectionCover] = square(r.cover(s.found.with(page.inTitle)))
		if s.labels.any != 0 {
			s.signals[labelInContext] = square(r.cover(s.labels.with(page.inTitle)))
		}
		if r.hasCapitals {
			s.signals[lineCapitals] = s.signals[lineLiteral]
		}
		s.signals[sectionFrequency] = r.frequency(s.counts, 0.6+0.6*float64(len(text))/typicalSection)
		if s.score = s.signals.score(); s.score > page.best.score {
			page.best, page.best.text = *s, text
		}
	}
	clear(s.counts)
	*s = section{counts: s.counts}
}

func (r *reader) endPage(page *reading, number int) {
	s := &page.signals
	s[pageFrequency] = r.frequency(page.counts, 2*r.damping(number))
	s[proseCover] = r.cover(page.inProse)
	s[exactCover] = r.share(page.anywhere.exact)
	s[pagePairs] = float64(page.pairs.size()) / float64(max(len(r.wanted)-1, 1))
	if r.hasCapitals {
		s[capitals] = math.Log1p(float64(page.literals))
	}
	s[pageLength] = math.Log1p(float64(page.page.Length) / r.length)
	if page.page.IsFile {
		s[isFile] = 1
	}
	page.score = s.score() + page.best.score
}

func (r *reader) frequency(counts []float64, damping float64) (sum float64) {
	for i, count := range counts {
		sum += r.shares[i] * count / (count + damping)
	}
	return sum
}

// cover counts a word in full if it is there as typed, for less if in another form, and for half if only as a part.
func (r *reader) cover(c coverage) float64 {
	return 0.5*r.share(c.any) + 0.4*r.share(c.whole) + 0.1*r.share(c.exact)
}

func (r *reader) share(found set) (sum float64) {
	for i := range found.each {
		sum += r.shares[i]
	}
	return sum
}

func square(x float64) float64 { return x * x }

// hit presents a reading.
func (r *reader) hit(page *reading) Hit {
	if r.filter.PicksPosts() && page.best.found.any == 0 { // only its title has the words
		return r.opening(page.number)
	}
	fragment, heading, _ := strings.Cut(page.best.start, " ")
	r.matcher.speak(page.page.Stemmer)
	hit := Hit{Page: page.page, Address: page.address, Fragment: fragment, Title: page.title, Section: heading, About: page.about}
	if hit.Snippet, hit.Credit = r.snippet(page.best.text), page.about.At(page.best.offset); r.Order != "" {
		hit.Credit = page.about.At(0)
	}
	return hit
}
