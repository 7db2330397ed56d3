package rank

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"sitekeep/search/internal/outline"
	"sitekeep/search/internal/query"
	"sitekeep/search/internal/words"
)

// mostRespelt bounds the work spent on a query of nonsense.
const mostRespelt = 3

// respell corrects the words that no page has, or failing those the rarest word.
func (s *search) respell(q query.Query) string {
	p := s.plan(q, q.Open && s.Typing)
	var suspects []int
	rarest := -1
	for i, w := range p.wanted {
		typed := q.Words[i]
		switch mayChange := !typed.Quoted && !typed.Unspaced; {
		case w.pages == 0 && !mayChange:
			return ""
		case w.pages == 0:
			suspects = append(suspects, i)
		case mayChange && w.pages <= 2 && (rarest < 0 || w.pages < p.wanted[rarest].pages):
			rarest = i
		}
	}
	if len(suspects) == 0 && rarest >= 0 && len(q.Words) > 1 && len(q.Unwanted) == 0 {
		suspects = []int{rarest}
	}
	if len(suspects) > mostRespelt {
		return ""
	}
	text := q.Text
	for _, i := range slices.Backward(suspects) {
		typed := q.Words[i]
		spelling := s.bestSpelling(p, i)
		if spelling == "" {
			spelling = s.knownParts(text[typed.Start:typed.End])
		}
		if spelling != "" {
			text = text[:typed.Start] + inCaseOf(text[typed.Start:typed.End], spelling) + text[typed.End:]
		}
	}
	return text
}

// bestSpelling picks, of the terms near word i, the one that goes best with the query's other words.
func (s *search) bestSpelling(p *plan, i int) (best string) {
	bestWorth := 0.0
	for _, term := range nearTerms(s.view, p.wanted[i].term) {
		sum, most := 0.0, 0.0
		for n, use := range s.view.Uses(term) {
			if s.pages[n] != nil {
				worth := p.worthInPlace(i, n, term, use)
				sum, most = sum+worth, max(most, worth)
			}
		}
		if worth := most * math.Log(2+sum) * likelihood(p.wanted[i].term, term); worth > bestWorth {
			best, bestWorth = term, worth
		}
	}
	return best
}

// worthInPlace is how well page n would match if word i were term.
func (p *plan) worthInPlace(i, n int, term string, use outline.Use) float64 {
	worth, everywhere := 1.0, use
	for j, w := range p.wanted {
		switch {
		case j == i || w.pages == 0:
			continue
		case w.uses[n] == 0:
			return 0
		case j == i-1 && w.uses[n]&outline.Before([]byte(term)) != 0, j == i+1 && use&outline.Before([]byte(w.term)) != 0:
			worth += 0.5
		}
		everywhere &= w.uses[n]
	}
	return worth + placeWorth(everywhere)
}

// knownParts spells an unknown identifier as its parts, if each is known.
func (s *search) knownParts(typed string) string {
	var scanner words.Scanner
	var parts []string
	if scanner.Reset(typed); scanner.Next() {
		for part := range scanner.Parts {
			if !s.view.Has(string(part)) {
				return ""
			}
			parts = append(parts, string(part))
		}
	}
	if len(parts) < 2 {
		return ""
	}
	return strings.Join(parts, " ")
}

func inCaseOf(typed, spelling string) string {
	if typed == strings.ToUpper(typed) {
		return strings.ToUpper(spelling)
	}
	// What is unchanged at the start keeps its capitals.
	same := 0
	for same < min(len(typed), len(spelling)) && typed[same] < utf8.RuneSelf && strings.EqualFold(typed[same:same+1], spelling[same:same+1]) {
		same++
	}
	return typed[:same] + spelling[same:]
}

// splitRuns puts spaces into a run of Chinese or Japanese that no page has whole, where the best page breaks it.
func (s *search) splitRuns(q query.Query) string {
	const fewestCharacters, pagesTried = 4, 10
	var joined set
	for i, w := range q.Words {
		if w.Quoted {
			return ""
		} else if w.Joined {
			joined |= 1 << i
		}
	}
	if joined.size() < fewestCharacters-1 {
		return ""
	}
	p := s.plan(q, false)
	p.scattered = true
	var kept set
	reader, queue := newReader(s, p), s.candidates(p)
	for range min(pagesTried, queue.Len()) {
		if page := reader.read(queue.next()); page != nil && (page.pairs&joined).size() > kept.size() {
			kept = page.pairs & joined
		}
	}
	if kept.size()*5 < joined.size()*3 {
		return ""
	}
	text := q.Text
	for _, i := range slices.Backward(slices.Collect((joined &^ kept).each)) {
		text = text[:q.Words[i].Start] + " " + text[q.Words[i].Start:]
	}
	return text
}

// dropWord leaves out one of several words that are all known, but are on no page together.
func (s *search) dropWord(q query.Query) string {
	const fewestWords, mostWords = 3, 12
	p := s.plan(q, q.Open && s.Typing)
	if len(q.Words) < fewestWords || len(q.Words) > mostWords || p.needsReading() || len(q.Unwanted) > 0 ||
		slices.ContainsFunc(p.wanted, func(w *word) bool { return w.pages == 0 }) {
		return ""
	}
	best, bestScore := "", 0.0
	for i, typed := range q.Words {
		text := strings.Join(strings.Fields(q.Text[:typed.Start]+" "+q.Text[typed.End:]), " ")
		rest := &plan{wanted: slices.Delete(slices.Clone(p.wanted), i, i+1)}
		rest.query.Words = q.Words[1:]
		if queue := *s.candidates(rest); len(queue) > 0 && queue[0].score/p.wanted[i].weight > bestScore {
			best, bestScore = text, queue[0].score/p.wanted[i].weight
		}
	}
	return best
}
