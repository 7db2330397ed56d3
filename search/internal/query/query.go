// Package query reads what a person typed. Anything is a query: there are no syntax errors.
package query

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/idna"
	"golang.org/x/text/width"

	"sitekeep/search/internal/words"
)

const (
	longestText = 2000
	// MostWords is how many words of a query count, wanted and unwanted each.
	MostWords = 64
)

// A Word is one term of a query.
type Word struct {
	Term       string
	Start, End int  // in the query's text
	Quoted     bool // it must be found as typed
	Unspaced   bool // a character of a script without spaces
	Joined     bool // it must directly follow the word before, as in a phrase or a run of Chinese
}

// A Query is the words that a page must have, and what rules a page out.
type Query struct {
	Text     string
	Words    []Word
	Unwanted []Word
	Open     bool // nothing follows the last word, so it may be unfinished

	Filter Filter

	hosts, unwantedHosts []string
}

// Parse reads words, "phrases", -words, -"phrases", site:host, -site:host and the operators of a Filter.
func Parse(text string) Query {
	text = strings.ToValidUTF8(text[:min(len(text), longestText)], " ")
	q := Query{Text: strings.NewReplacer("\u00ad", "", "\u200b", "").Replace(text)}
	for i := 0; i < len(q.Text); {
		r, size := utf8.DecodeRuneInString(q.Text[i:])
		if unicode.IsSpace(r) {
			i += size
			continue
		}
		// "--force" is an option being looked up, and "-1" a number.
		next, _ := utf8.DecodeRuneInString(q.Text[i+size:])
		unwanted := (r == '-' || r == '－') && (unicode.IsLetter(next) || isQuote(next)) && !q.followsQuote(i)
		if unwanted {
			i += size
		}
		i = q.readItem(i, unwanted)
	}
	// With nothing to take it from, "-v" is a thing to find.
	if len(q.Words) == 0 && len(q.Unwanted) == 1 && len(q.Unwanted[0].Term) == 1 {
		q.Words, q.Unwanted = q.Unwanted, nil
	}
	if n := len(q.Words); n > 0 {
		last := q.Words[n-1]
		q.Open = last.End == len(q.Text) && !last.Unspaced
	}
	return q
}

func (q *Query) followsQuote(i int) bool {
	r, _ := utf8.DecodeLastRuneInString(q.Text[:i])
	return isQuote(r)
}

// readItem reads a phrase or a run of text up to a space, and returns where it ends.
func (q *Query) readItem(start int, unwanted bool) int {
	r, size := utf8.DecodeRuneInString(q.Text[start:])
	if isQuote(r) {
		end := q.until(start+size, isQuote)
		q.addWords(start+size, end, true, unwanted)
		_, size = utf8.DecodeRuneInString(q.Text[end:])
		return end + size
	}
	end := q.until(start, func(r rune) bool { return unicode.IsSpace(r) || isQuote(r) })
	if past, isFilter := q.readFilter(start, end, unwanted); isFilter {
		return past
	}
	if host, found := strings.CutPrefix(strings.ToLower(width.Fold.String(q.Text[start:end])), "site:"); !found {
		q.addWords(start, end, false, unwanted)
	} else if host = cleanHost(host); host != "" && unwanted {
		q.unwantedHosts = append(q.unwantedHosts, host)
	} else if host != "" {
		q.hosts = append(q.hosts, host)
	}
	return end
}

func (q *Query) until(start int, stop func(rune) bool) int {
	if n := strings.IndexFunc(q.Text[start:], stop); n >= 0 {
		return start + n
	}
	return len(q.Text)
}

func (q *Query) addWords(start, end int, quoted, unwanted bool) {
	list := &q.Words
	if unwanted {
		list = &q.Unwanted
	}
	var s words.Scanner
	var previous *Word
	for s.Reset(q.Text[start:end]); len(*list) < MostWords && s.Next(); {
		word := Word{Term: string(s.Term), Start: start + s.Start, End: start + s.End, Quoted: quoted, Unspaced: s.Unspaced}
		if previous != nil {
			word.Joined = quoted || unwanted || word.Unspaced && previous.Unspaced && previous.End == word.Start
		}
		*list, previous = append(*list, word), &word
	}
}

func isQuote(r rune) bool { return strings.ContainsRune(`"“”„＂«»「」`, r) }

func cleanHost(typed string) string {
	if _, rest, found := strings.Cut(typed, "://"); found {
		typed = rest
	}
	host, _, _ := strings.Cut(typed, "/")
	if ascii, err := idna.Punycode.ToASCII(host); err == nil {
		host = ascii
	}
	return strings.TrimPrefix(strings.Trim(host, "*."), "www.")
}

// AdmitsHost reports whether pages of a host, which may have a port, can match. site: takes in subdomains.
func (q *Query) AdmitsHost(host string) bool {
	return (len(q.hosts) == 0 || isAmong(host, q.hosts)) && !isAmong(host, q.unwantedHosts)
}

func isAmong(host string, list []string) bool {
	name := host
	if i := strings.LastIndexByte(host, ':'); i > strings.LastIndexByte(host, ']') {
		name = host[:i]
	}
	for _, wanted := range list {
		if strings.HasSuffix("."+name, "."+wanted) || strings.HasSuffix("."+host, "."+wanted) {
			return true
		}
	}
	return false
}
