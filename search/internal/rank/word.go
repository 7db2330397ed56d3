package rank

import (
	"iter"
	"math"
	"strings"
	"unicode/utf8"

	"sitekeep/search/internal/outline"
	"sitekeep/search/internal/query"
	"sitekeep/search/internal/words"
)

// Two bits that outline.Use leaves free.
const (
	present outline.Use = 1 << 31
	asTyped outline.Use = 1 << 30
)

// mostTerms bounds the terms of each segment that one prefix or stem may stand for.
const mostTerms = 3000

// A lookup is a term and what else it stands for.
type lookup struct {
	term            string
	stemmed, prefix bool
}

// A word is the pages' uses of a lookup.
type word struct {
	lookup
	forms  map[string][]words.Stemmer // other terms with its stem, in which languages
	uses   []outline.Use              // by page
	pages  int                        // how many have it
	typed  int                        // how many have the very term
	weight float64                    // its inverse document frequency
}

func lookupOf(w query.Word) lookup { return lookup{term: w.Term, stemmed: !w.Quoted && !w.Unspaced} }

func (s *search) look(l lookup) *word {
	if w := s.looked[l]; w != nil {
		return w
	}
	w := &word{lookup: l, uses: make([]outline.Use, len(s.pages))}
	s.looked[l] = w
	w.typed = s.gather(w, s.view.Uses(l.term), asTyped, nil)
	if l.prefix && utf8.RuneCountInString(l.term) == 1 {
		s.gather(w, s.view.Uses(outline.Initial(l.term)), 0, nil)
	} else if l.prefix {
		s.gather(w, s.view.UsesOfPrefix(l.term, mostTerms), 0, nil)
	}
	if l.stemmed {
		w.forms = s.formsOf(l.term, l.prefix)
		for form, stemmers := range w.forms {
			s.gather(w, s.view.Uses(form), 0, stemmers)
		}
	}
	w.weight = math.Log(1.2 + (float64(s.count-w.pages)+0.5)/(float64(w.pages)+0.5))
	return w
}

// gather adds uses to w, for pages in the given languages or else all.
// It counts the pages that have the term as a word of its own.
func (s *search) gather(w *word, uses iter.Seq2[int, outline.Use], mark outline.Use, stemmers []words.Stemmer) (pages int) {
	anyLanguage := stemmers == nil || len(stemmers) == len(s.stemmers)
	for n, use := range uses {
		if page := s.pages[n]; page != nil && (anyLanguage || speaks(stemmers, page.Stemmer)) {
			if w.uses[n] == 0 {
				w.pages++
			}
			w.uses[n] = w.uses[n].With(use | present | mark)
			if use.IsWhole() {
				pages++
			}
		}
	}
	return pages
}

func speaks(stemmers []words.Stemmer, language words.Stemmer) bool {
	for _, stemmer := range stemmers {
		if stemmer == language {
			return true
		}
	}
	return false
}

// formsOf finds the indexed terms that share a stem with term. Stemming here rather than when
// indexing keeps the index to words as written, which phrases, prefixes and corrections need.
func (s *search) formsOf(term string, isPrefix bool) map[string][]words.Stemmer {
	const shortestRoot, longestEnding = 3, 12
	forms := map[string][]words.Stemmer{}
	if strings.ContainsAny(term, "_+#0123456789") {
		return forms
	}
	for _, stemmer := range s.stemmers {
		stem := stemmer.Stem(term)
		root := stem
		for !strings.HasPrefix(term, root) {
			root = root[:len(root)-1]
		}
		if len(root) > shortestRoot+1 || len(root) > shortestRoot && strings.ContainsAny(root[len(root)-1:], "eiy") {
			root = root[:len(root)-1] // as in make and making, copy and copies, cheval and chevaux
		}
		if len(root) < shortestRoot || isPrefix && root == term {
			continue
		}
		for form := range s.view.Terms(root, mostTerms) {
			isCovered := form == term || isPrefix && strings.HasPrefix(form, term)
			if !isCovered && len(form) <= len(stem)+longestEnding && stemmer.Stem(form) == stem {
				forms[form] = append(forms[form], stemmer)
			}
		}
	}
	return forms
}

// looksUnfinished reports whether a last word is far rarer than the words that it begins.
func (s *search) looksUnfinished(last query.Word) bool {
	const rare, ratio = 3, 5
	typed := s.look(lookupOf(last)).typed
	if typed == 0 || typed > rare {
		return typed == 0
	}
	return s.look(lookup{term: last.Term, stemmed: true, prefix: true}).pages > typed*ratio
}
