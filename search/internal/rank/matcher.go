package rank

import (
	"math/bits"
	"strings"

	"sitekeep/search/internal/query"
	"sitekeep/search/internal/words"
)

// A set has a bit for each word of a query.
type set uint64

// A match is a word in a line that stands for some words of the query.
type match struct {
	position   int // in words
	start, end int // in bytes
	any        set
	whole      set // those that are not just a part of it
	exact      set
}

// A matcher finds a query's words in lines of text.
type matcher struct {
	words   []*word
	stemmer words.Stemmer
	exact   map[string]set
	forms   map[string]set // for stemmer
	prefix  string
	initial [256]bool // the first bytes of all those terms

	joined   set // must follow the word before
	unspaced set // and with no punctuation between
	quoted   set

	sieve   sieve
	scanner words.Scanner
	matches []match
	length  int // the words in the last line, numbers aside
}

func newMatcher(typed []query.Word, looked []*word, scattered bool) *matcher {
	m := &matcher{words: looked, exact: map[string]set{}}
	for i, w := range typed {
		bit := set(1) << i
		m.exact[w.Term] |= bit
		m.initial[w.Term[0]] = true
		if looked[i].prefix {
			m.prefix = w.Term
		}
		if w.Quoted {
			m.quoted |= bit
		}
		if w.Joined && !scattered {
			m.joined |= bit
			if w.Unspaced && typed[i-1].Unspaced && typed[i-1].End == w.Start {
				m.unspaced |= bit
			}
		}
		m.sieve.add(looked[i], m.joined&bit != 0)
	}
	return m
}

// speak sets the language in which words are stemmed.
func (m *matcher) speak(stemmer words.Stemmer) {
	if stemmer == m.stemmer {
		return
	}
	m.stemmer, m.forms = stemmer, map[string]set{}
	for i, w := range m.words {
		for form, stemmers := range w.forms {
			if speaks(stemmers, stemmer) {
				m.forms[form] |= 1 << i
			}
		}
	}
}

// find returns the matches in a line, which are valid until the next call. A word of a phrase matches only in its phrase.
func (m *matcher) find(line string) []match {
	m.matches, m.length = m.matches[:0], 0
	if !m.sieve.passes(line) {
		return nil
	}
	s := &m.scanner
	s.Reset(line)
	for position := 0; s.Next(); position++ {
		if s.Term[0] > '9' {
			m.length++
		}
		var exact, whole, part set
		if m.initial[s.Term[0]] {
			exact, whole = m.wordsFor(s.Term)
		}
		if s.Compound {
			part = m.wordsForParts()
		}
		if whole|part != 0 {
			m.matches = append(m.matches, match{position, s.Start, s.End, whole | part, whole, exact})
		}
	}
	if m.joined != 0 {
		m.dropBrokenRuns(line)
	}
	return m.matches
}

func (m *matcher) wordsFor(term []byte) (exact, all set) {
	exact = m.exact[string(term)]
	all = exact | m.forms[string(term)]
	if m.prefix != "" && len(term) >= len(m.prefix) && string(term[:len(m.prefix)]) == m.prefix {
		all |= 1 << (len(m.words) - 1)
	}
	return exact, all
}

func (m *matcher) wordsForParts() (all set) {
	for part := range m.scanner.Parts {
		if len(part) > 0 && m.initial[part[0]] {
			_, found := m.wordsFor(part)
			all |= found
		}
	}
	return all &^ m.quoted
}

// dropBrokenRuns keeps a joined word only where the word before it precedes it, and the word after it follows.
func (m *matcher) dropBrokenRuns(line string) {
	list := m.matches
	for i := range list {
		var allowed set
		if i > 0 && list[i-1].position+1 == list[i].position {
			if allowed = list[i-1].any << 1; strings.Trim(line[list[i-1].end:list[i].start], " ") != "" {
				allowed &^= m.unspaced
			}
		}
		list[i].any &= allowed | ^m.joined
	}
	for i := len(list) - 1; i >= 0; i-- {
		var allowed set
		if i+1 < len(list) && list[i].position+1 == list[i+1].position {
			allowed = list[i+1].any >> 1
		}
		list[i].any &= allowed | ^(m.joined >> 1)
	}
	m.matches = list[:0]
	for _, found := range list {
		if found.any != 0 {
			found.whole, found.exact = found.whole&found.any, found.exact&found.any
			m.matches = append(m.matches, found)
		}
	}
}

// all is the set of every word.
func (m *matcher) all() set { return ^set(0) >> (64 - len(m.words)) }

// each yields the index of each word in s.
func (s set) each(yield func(int) bool) {
	for ; s != 0 && yield(bits.TrailingZeros64(uint64(s))); s &= s - 1 {
	}
}

func (s set) size() int { return bits.OnesCount64(uint64(s)) }
