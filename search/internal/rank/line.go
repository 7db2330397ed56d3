package rank

import (
	"hash/maphash"
	"math"
	"strings"

	"sitekeep/search/internal/outline"
)

// A lineMatch sums up the matches in one line.
type lineMatch struct {
	coverage
	pairs               set
	sequences, literals int
}

func (r *reader) readLine(page *reading, s *section, role outline.Role, line string) {
	matches := r.matcher.find(line)
	if len(matches) == 0 {
		return
	}
	m := r.sumUp(line, matches)
	r.noteSurroundings(page, role, line, matches)
	page.anywhere = page.anywhere.with(m.coverage)
	page.matchedLines += maphash.String(r.seed, line)
	if role == outline.Links {
		s.found.any |= m.any
		return
	}
	page.pairs |= m.pairs
	page.inProse = page.inProse.with(m.coverage)
	if role.IsProse() || role == outline.Furniture {
		r.readProse(page, s, matches, m)
		if m.any == r.matcher.all() {
			page.signals.raise(earliness, 1/math.Log2(2+float64(page.offset)/200))
		}
	}
	cover := square(r.cover(m.coverage))
	switch role {
	case outline.Title:
		page.inTitle = page.inTitle.with(m.coverage)
		page.signals.raise(titleCover, cover)
		page.signals.raise(titleFit, r.bestFit(line))
	case outline.Address:
		page.inTitle = page.inTitle.with(m.coverage)
		page.signals.raise(addressCover, cover)
		page.signals.raise(addressFit, r.fit(line[strings.LastIndexByte(strings.TrimSuffix(strings.TrimSuffix(line, "index"), "/"), '/')+1:]))
	case outline.Heading:
		s.signals.raise(labelCover, cover)
		s.label(m, headingFit, r.bestFit(line))
	case outline.Definition:
		s.signals.raise(labelCover, cover)
		s.label(m, definitionFit, r.fit(beforeArguments(line)))
	case outline.Key:
		s.label(m, keyFit, r.fit(beforeArguments(line)))
	case outline.Name:
		s.found = s.found.with(m.coverage)
		s.label(m, nameFit, r.fit(line))
	case outline.Stressed:
		s.signals.raise(stressedFit, r.fit(line))
	}
}

func (r *reader) sumUp(line string, matches []match) (m lineMatch) {
	var run set // the words that end a sequence from the query's first
	last := set(1) << (len(r.wanted) - 1)
	for i, found := range matches {
		m.coverage = m.with(coverage{found.any, found.whole, found.exact})
		if i > 0 && matches[i-1].position+1 == found.position {
			m.pairs |= matches[i-1].any << 1 & found.any
		} else {
			run = 0
		}
		if run = (run<<1 | 1) & found.whole; run&last != 0 {
			m.sequences++
			text := line[matches[i+1-len(r.wanted)].start:found.end]
			if text == r.literal || r.matcher.prefix != "" && strings.HasPrefix(text, r.literal) {
				m.literals++
			}
		}
	}
	return m
}

func (r *reader) readProse(page *reading, s *section, matches []match, m lineMatch) {
	for _, found := range matches {
		for i := range found.any.each {
			worth := 0.3
			if found.whole>>i&1 != 0 {
				worth = 1
			}
			s.counts[i] += worth
			page.counts[i] += worth
		}
	}
	page.literals += m.literals
	s.found = s.found.with(m.coverage)
	s.signals.raise(lineCover, square(r.cover(m.coverage)))
	s.signals.raise(lineSequence, float64(min(m.sequences, 1)))
	s.signals.raise(lineLiteral, float64(min(m.literals, 1)))
	if first, last := narrowest(matches, m.any); m.any.size() > 1 {
		span := matches[last].position - matches[first].position + 1
		s.signals.raise(nearness, square(r.share(m.any))*min(float64(m.any.size())/float64(span), 1))
	}
}

// narrowest finds the shortest stretch of matches that has all the wanted words.
func narrowest(matches []match, wanted set) (first, last int) {
	const longest = 100
	first, last = 0, len(matches)-1
	for i := range matches {
		var seen set
		for j := i; j < min(i+longest, len(matches)) && matches[j].position-matches[i].position < matches[last].position-matches[first].position; j++ {
			if seen |= matches[j].any; seen == wanted {
				first, last = i, j
			}
		}
	}
	return first, last
}

// label notes a line that names what the section is about.
func (s *section) label(m lineMatch, which signal, fit float64) {
	s.labels = s.labels.with(m.coverage)
	s.signals.raise(which, fit)
	s.signals.raise(labelLiteral, float64(min(m.literals, 1)))
}

// fit is 1 for a label that is the query, and falls as either has words that the other lacks.
func (r *reader) fit(label string) float64 {
	var found coverage
	matched := 0.0
	for _, m := range r.matcher.find(label) {
		if m.whole&^found.whole != 0 {
			matched++
		} else if m.any&^found.any != 0 {
			matched += 0.5
		}
		found = found.with(coverage{m.any, m.whole, m.exact})
	}
	return square(r.cover(found)) * min(matched/float64(max(r.matcher.length, 1)), 1)
}

// bestFit also tries each part of a label such as "Prices | Acme" or "json — JSON encoder and decoder".
func (r *reader) bestFit(label string) float64 {
	best := r.fit(label)
	for _, separator := range [...]string{" — ", " – ", " - ", "|", " · ", ": ", ". "} {
		if strings.Contains(label, separator) {
			for part := range strings.SplitSeq(label, separator) {
				best = max(best, 0.95*r.fit(part))
			}
		}
	}
	return best
}

func beforeArguments(definition string) string {
	if i := strings.IndexByte(definition, '('); i > 0 {
		return definition[:i]
	}
	return definition
}
