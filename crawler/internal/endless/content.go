package endless

import (
	"hash/maphash"
	"iter"
	"net/url"
	"strings"
	"sync"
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

var seed = sync.OnceValue(maphash.MakeSeed)

// Read digests a page's title, its runs of main text and the hashes of its pictures.
func Read(address, title string, texts []Text, pictures []string) Content {
	r := reading{Content: Content{dated: IsDated(address), isView: IsView(address), isRevision: namesRevision(address)}, echoes: wordsOf(strings.TrimPrefix(address, weburl.Origin(address))), searched: searchedFor(address)}
	// A page with a name of its own is its text's home, although a list may have shown that text in full.
	if !r.isView {
		r.addExact("title", strings.Map(dropDigit, strings.ToLower(title)))
		r.addPhrases(strings.ToLower(title))
	}
	// Links count apart, since a list is worth having although it only names what other pages say.
	for _, text := range texts {
		lower := strings.ToLower(text.Words)
		if r.addPhrases(lower); text.InLink {
			r.addExact("link", lower)
		} else {
			r.addExact("text", lower)
			r.addFigures(lower)
		}
	}
	// The counts and dates beside a list's entries make new rows whenever it is sorted.
	if 2*len(r.figures) < len(texts) {
		r.rows = nil
	}
	for _, picture := range pictures {
		digest := maphash.String(seed(), picture)
		r.exact, r.phrases = append(r.exact, digest), append(r.phrases, phrase{digest, digest})
	}
	return r.Content
}

type reading struct {
	Content
	echoes, searched   map[string]bool
	buffer, whole, row []byte
}

func (r *reading) addExact(role, text string) {
	r.buffer = append(r.buffer[:0], role...)
	for word := range words(text) {
		if !r.searched[word] && !isID(word) {
			r.buffer = append(r.buffer, word...)
		}
	}
	r.exact = append(r.exact, maphash.Bytes(seed(), r.buffer))
}

func (r *reading) addPhrases(text string) {
	for clause := range strings.FieldsFuncSeq(text, endsPhrase) {
		r.buffer, r.whole = r.buffer[:0], r.whole[:0]
		for word := range words(clause) {
			if hasDigit(word) && strings.ContainsFunc(word, isUnspaced) {
				word = strings.Map(dropDateSign, word)
			} else if isDigit(word[0]) || isDateWord(word) || isID(word) {
				continue
			}
			if r.whole = append(r.whole, word...); !r.echoes[word] {
				r.buffer = append(r.buffer, word...)
			}
		}
		if len(r.buffer) > 0 {
			r.phrases = append(r.phrases, phrase{maphash.Bytes(seed(), r.whole), maphash.Bytes(seed(), r.buffer)})
		}
	}
}

func (r *reading) addFigures(text string) {
	if !hasDigit(text) {
		return
	}
	for figure := range strings.FieldsFuncSeq(text, func(c rune) bool { return !strings.ContainsRune("0123456789.,:", c) }) {
		figure = strings.Trim(figure, ".,:")
		ofCalendar := isYear(figure) || strings.Count(figure, ".") > 1 || r.dated && len(figure) <= 2
		if figure == "" || ofCalendar || len(figure) > 1 && r.echoes[figure] {
			continue
		}
		r.figures, r.row = append(r.figures, maphash.String(seed(), figure)), append(append(r.row, figure...), ' ')
		if len(r.figures)%figuresInARow == 0 {
			r.rows, r.row = append(r.rows, maphash.Bytes(seed(), r.row)), r.row[:0]
		}
	}
}

func words(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func wordsOf(address string) map[string]bool {
	if decoded, err := url.QueryUnescape(address); err == nil {
		address = decoded
	}
	found := map[string]bool{}
	for word := range words(strings.ToLower(address)) {
		found[word] = true
	}
	return found
}

func searchedFor(address string) map[string]bool {
	var terms []string
	for name, value := range parameters(address) {
		if recipe.Generic().Parameters.Searches.Matches(name) {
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

func endsPhrase(r rune) bool {
	return r == ',' || r == ';' || r == '|' || r > unicode.MaxASCII && strings.ContainsRune("·•，、；。", r)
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
