package endless

import (
	"iter"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"sitekeep/crawler/internal/recipe"
	"sitekeep/crawler/weburl"
)

// Content is a page's main content boiled down to digests.
type Content struct {
	// exact are its runs of text as they stand, but for what a search echoes and for made-up ids.
	exact []uint64
	// phrases leave out what a server can make up for any address: numbers, days and months, and the address's own words.
	phrases []phrase
	// figures are the numbers that no calendar holds, and rows are runs of them, by which tables of small numbers differ.
	figures, rows []uint64

	dated, isView, isRevision bool // by its address
}

// A phrase is new only if it is both with the address's words and without them.
type phrase struct{ whole, withoutEchoes uint64 }

// A Text is a run of a page's main text.
type Text struct {
	Words  string
	InLink bool
}

const figuresInARow = 8

// Read digests a page's title, its runs of main text and the hashes of its pictures.
func Read(address, title string, texts []Text, pictures []string) Content {
	r := reading{Content: Content{dated: IsDated(address), isView: IsView(address), isRevision: namesRevision(address)}}
	r.echoes, r.searched = wordsOf(strings.TrimPrefix(address, weburl.Origin(address))), searchedFor(address)
	// A page with a name of its own is its text's home, although a list may have shown that text in full.
	if !r.isView {
		r.addRun(inTitle, title)
	}
	// Links count apart, since a list is worth having although it only names what other pages say.
	for _, text := range texts {
		if text.InLink {
			r.addRun(inLink, text.Words)
		} else if hasFigures := r.addRun(inProse, text.Words); hasFigures {
			r.addFigures(text.Words)
		}
	}
	// The counts and dates beside a list's entries make new rows whenever it is sorted.
	if 2*len(r.figures) < len(texts) {
		r.rows = nil
	}
	for _, picture := range pictures {
		digest := hashOf(picture)
		r.exact, r.phrases = append(r.exact, digest), append(r.phrases, phrase{digest, digest})
	}
	return r.Content
}

// Where a run of text stands.
const (
	inProse uint64 = iota + 1
	inLink
	inTitle
)

type reading struct {
	Content
	echoes, searched []uint64 // hashes of words
	row              uint64
}

// addRun reports whether the text has digits, and no id that they may be part of.
func (r *reading) addRun(role uint64, text string) (hasFigures bool) {
	hasID := false
	exact, current := role, phrase{}
	endPhrase := func() {
		if current.withoutEchoes != 0 {
			r.phrases = append(r.phrases, current)
		}
		current = phrase{}
	}
	for w := range scan(text) {
		if w.beginsPhrase {
			endPhrase()
		}
		if hasFigures = hasFigures || w.hasDigit; w.hasDigit && isID(w.text) {
			hasID = true
			continue
		}
		if !slices.Contains(r.searched, w.hash) && (role != inTitle || !isDigit(w.text[0])) {
			exact = join(exact, w.hash)
		}
		if w.isUnspaced {
			rest := strings.Map(dropDateSign, w.text)
			if rest == "" {
				continue
			}
			if w.hasDigit {
				w.hash = hashOf(rest)
			}
		} else if isDigit(w.text[0]) || dateHashes()[w.hash] {
			continue
		}
		if current.whole = join(current.whole, w.hash); !slices.Contains(r.echoes, w.hash) {
			current.withoutEchoes = join(current.withoutEchoes, w.hash)
		}
	}
	endPhrase()
	r.exact = append(r.exact, exact)
	return hasFigures && !hasID
}

func (r *reading) addFigures(text string) {
	for figure := range strings.FieldsFuncSeq(text, func(c rune) bool { return !strings.ContainsRune("0123456789.,:", c) }) {
		figure = strings.Trim(figure, ".,:")
		ofCalendar := isYear(figure) || strings.Count(figure, ".") > 1 || r.dated && len(figure) <= 2
		if figure == "" || ofCalendar || len(figure) > 1 && slices.Contains(r.echoes, hashOf(figure)) {
			continue
		}
		digest := hashOf(figure)
		if r.figures, r.row = append(r.figures, digest), join(r.row, digest); len(r.figures)%figuresInARow == 0 {
			r.rows, r.row = append(r.rows, r.row), 0
		}
	}
}

func words(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func wordsOf(address string) (hashes []uint64) {
	const most = 64
	if decoded, err := url.QueryUnescape(address); err == nil {
		address = decoded
	}
	for w := range scan(address) {
		hashes = append(hashes, w.hash)
	}
	return hashes[:min(len(hashes), most)]
}

// searchedFor is the words of a search, or of several filters at once.
func searchedFor(address string) []uint64 {
	filters := len(parameterNames(address)) > 1
	var terms []string
	for name, value := range parameters(address) {
		if filters && !hasDigit(value) || recipe.Generic().Parameters.Searches.Matches(name) {
			terms = append(terms, value)
		}
	}
	return wordsOf(strings.Join(terms, " "))
}

// isID knows a hexadecimal name, as of a revision.
func isID(word string) bool {
	return len(word) >= 7 && hasDigit(word) && strings.Trim(word, "0123456789abcdef") == "" && strings.ContainsAny(word, "abcdef")
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func dropDigit(r rune) rune {
	if unicode.IsDigit(r) {
		return -1
	}
	return r
}

// IsDated reports whether an address names a year, as each page of a calendar does.
func IsDated(address string) bool {
	for word := range words(weburl.Path(address) + "?" + weburl.Query(address)) {
		if len(word) <= len("20060102") && isYear(word[:min(len(word), 4)]) && len(word)%2 == 0 && strings.Map(dropDigit, word) == "" {
			return true
		}
	}
	return false
}
