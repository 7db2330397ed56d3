// Package words cuts text into the terms that are indexed and searched for.
// The exported search page does the same in portable/script/words.ts, and a test holds the two together.
package words

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// longestTerm is the number of characters past which a word is cut short.
const longestTerm = 64

// A Scanner yields the words of a text. A word is a run of letters, digits and underscores, with the
// signs of C++ or C#; in scripts that are written without spaces, each character is a word.
type Scanner struct {
	Term       []byte // the word, folded; valid until the next call of Next
	Start, End int    // where it is in the text
	Unspaced   bool   // a character of a script without spaces
	Compound   bool   // it may have Parts

	text string
	part []byte
}

// Reset starts on a new text.
func (s *Scanner) Reset(text string) { s.text, s.Start, s.End = text, 0, 0 }

// Next moves to the next word, and reports whether there is one.
func (s *Scanner) Next() bool {
	for i := s.End; i < len(s.text); {
		if c := s.text[i]; c < utf8.RuneSelf {
			if !isASCIIWord(c) {
				i++
				continue
			}
			s.scanWord(i)
		} else if r, size := utf8.DecodeRuneInString(s.text[i:]); isUnspaced(r) {
			s.scanCharacter(i, r, size)
		} else if isWordRune(r) {
			s.scanWord(i)
		} else {
			i += size
			continue
		}
		for _, c := range s.Term {
			if c != '_' {
				return true
			}
		}
		i = s.End
	}
	return false
}

func (s *Scanner) scanWord(start int) {
	text, term, i := s.text, s.Term[:0], start
	compound, ascii := false, true
	for i < len(text) {
		c := text[i]
		if c-'a' < 26 || c-'0' < 10 {
			term = append(term, c)
		} else if c-'A' < 26 {
			term = append(term, c|0x20)
			compound = compound || i > start
		} else if c == '_' {
			term = append(term, c)
			compound = true
		} else if c < utf8.RuneSelf {
			break
		} else if r, size := utf8.DecodeRuneInString(text[i:]); isWordRune(r) && !isUnspaced(r) {
			ascii = false
			i += size - 1
		} else {
			break
		}
		i++
	}
	if i < len(text) && (text[i] == '+' || text[i] == '#' || text[i] == 0xef) {
		if n := signsAfter(text[start:i], text[i:]); n > 0 {
			i, compound, ascii = i+n, true, false
		}
	}
	if !ascii {
		term = appendFolded(term[:0], text[start:i])
	}
	if len(term) > longestTerm && utf8.RuneCount(term) > longestTerm {
		term = []byte(string([]rune(string(term))[:longestTerm]))
	}
	s.Term, s.Start, s.End, s.Unspaced, s.Compound = term, start, i, false, compound
}

// signsAfter measures the "++" that ends a word, or the "#" that ends a single letter.
func signsAfter(word, rest string) int {
	for _, signs := range [...]string{"++", "＋＋", "#", "＃"} {
		after, found := strings.CutPrefix(rest, signs)
		isSharp := signs == "#" || signs == "＃"
		if found && (!isSharp || utf8.RuneCountInString(word) == 1) && (after == "" || after[0]|0x20-'a' >= 26) {
			return len(signs)
		}
	}
	return 0
}

func (s *Scanner) scanCharacter(start int, first rune, size int) {
	end := start + size
	for end < len(s.text) && s.text[end] >= utf8.RuneSelf {
		r, n := utf8.DecodeRuneInString(s.text[end:])
		if isPlainCJK(r) || r != 'ﾞ' && r != 'ﾟ' && !unicode.IsMark(r) {
			break
		}
		end += n
	}
	if end == start+size && isPlainCJK(first) {
		s.Term = utf8.AppendRune(s.Term[:0], simplified(first))
	} else {
		s.Term = appendFolded(s.Term[:0], s.text[start:end])
	}
	s.Start, s.End, s.Unspaced, s.Compound = start, end, true, false
}

func isASCIIWord(c byte) bool { return c|0x20-'a' < 26 || c-'0' < 10 || c == '_' }

func isWordRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) && (r < 0xfe00 || r > 0xfe0f) || r == '＿'
}

// isPlainCJK covers the common characters that normalising would leave as they are.
func isPlainCJK(r rune) bool {
	return r >= 0x4e00 && r <= 0x9fff || r >= 0x3041 && r <= 0x3096 || r >= 0x30a1 && r <= 0x30fa || r >= 0xac00 && r <= 0xd7a3
}

func isUnspaced(r rune) bool {
	switch {
	case r < 0xe00:
		return false
	case isPlainCJK(r):
		return true
	case r <= 0xeff, r >= 0x1000 && r <= 0x109f, r >= 0x1780 && r <= 0x17ff, // Thai, Lao, Burmese, Khmer
		r >= 0x3005 && r <= 0x9fff, r >= 0xf900 && r <= 0xfaff, r >= 0xff66 && r <= 0xff9f, r >= 0x20000 && r <= 0x3ffff:
		return unicode.IsLetter(r) || r == '〇'
	}
	return false
}

// Parts yields the folded parts of the current word, if it is an identifier such as pg_dump, getElementById or C++.
func (s *Scanner) Parts(yield func(part []byte) bool) {
	word := s.text[s.Start:s.End]
	if !s.Compound || len(word) > 2*longestTerm {
		return
	}
	start := 0
	for i := 0; i <= len(word); i++ {
		isSign := i == len(word) || word[i] == '_' || word[i] == '+' || word[i] == '#'
		if !isSign && !startsHump(word, i) {
			continue
		}
		if i > start && i-start < len(word) {
			if s.part = appendFolded(s.part[:0], word[start:i]); !yield(s.part) {
				return
			}
		}
		if start = i; isSign {
			start++
		}
	}
}

// startsHump finds the capitals that begin a part: those of "toString", and the second "S" of "HTTPSServer".
func startsHump(word string, i int) bool {
	if i == 0 || word[i]-'A' >= 26 {
		return false
	}
	return word[i-1]-'a' < 26 || word[i-1]-'A' < 26 && i+2 < len(word) && word[i+1]-'a' < 26 && word[i+2]-'a' < 26
}
