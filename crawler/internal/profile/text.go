package profile

import (
	"hash/fnv"
	"maps"
	"slices"
	"unicode"
	"unicode/utf8"

	"sitekeep/crawler/internal/record"
)

// phrases counts a text's runs of three words. Unlike words, few of them are shared by chance.
type phrases map[uint64]int

func phrasesOf(texts []string) phrases {
	const offset, prime = 14695981039346656037, 1099511628211 // FNV-1a
	found := phrases{}
	var before, last uint64
	word := uint64(offset)
	endWord := func() {
		if word != offset {
			found[(before*prime^last)*prime^word]++
			before, last, word = last, word, offset
		}
	}
	for _, text := range texts {
		for _, r := range text {
			if !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r) {
				endWord()
				continue
			}
			if word = (word ^ uint64(unicode.ToLower(r))) * prime; isUnspaced(r) {
				endWord()
			}
		}
		endWord()
	}
	return found
}

// setOf takes each text as a whole, and once.
func setOf(texts []string) phrases {
	set := phrases{}
	for _, text := range texts {
		sum := fnv.New64a()
		_, _ = sum.Write([]byte(text))
		set[sum.Sum64()] = 1
	}
	return set
}

func isUnspaced(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

// shareIn is how much of this text another holds too, from 0 to 1. All of an empty text is held.
func (p phrases) shareIn(other phrases) float64 {
	total, shared := 0, 0
	for phrase, count := range p {
		total, shared = total+count, shared+min(count, other[phrase])
	}
	if total == 0 {
		return 1
	}
	return float64(shared) / float64(total)
}

// Length is a text's size in bytes, spacing aside.
func Length(texts []string) (total int) {
	for _, text := range texts {
		for i := range len(text) {
			if text[i] > ' ' {
				total++
			}
		}
	}
	return total
}

// letters is the size in bytes of a text's words alone, so that a row of question marks is worth nothing.
func letters(texts []string) (total int) {
	for _, text := range texts {
		for _, r := range text {
			if unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) {
				total += utf8.RuneLen(r)
			}
		}
	}
	return total
}

// digestOf is equal for texts that differ only in spacing and in where elements divide them, unless that parts two numbers.
func digestOf(texts ...string) string {
	packed := make([]byte, 0, 4096)
	isDigit := func(c byte) bool { return '0' <= c && c <= '9' }
	for _, text := range texts {
		parted := true
		for i := range len(text) {
			c := text[i]
			if parted && isDigit(c) && len(packed) > 0 && isDigit(packed[len(packed)-1]) {
				packed = append(packed, ' ')
			}
			if parted = c <= ' '; !parted {
				packed = append(packed, c)
			}
		}
	}
	return record.Digest(packed)[:32]
}

// A Sketch is a small sample of a page's main text, by which it is known again at another address.
type Sketch []uint64

const sketchSize = 24

// Sketch samples the same phrases of any two pages that share them: those with the lowest numbers.
func (p *Page) Sketch() Sketch {
	all := slices.Sorted(maps.Keys(p.mainPhrases()))
	return slices.Clone(all[:min(len(all), sketchSize)])
}

// Resembles reports whether two texts have a good part in common.
func (s Sketch) Resembles(other Sketch) bool {
	both := slices.Concat(s, other)
	slices.Sort(both)
	sample := slices.Compact(both)
	sample = sample[:min(len(sample), sketchSize)]
	shared := 0
	for _, phrase := range sample {
		if slices.Contains(s, phrase) && slices.Contains(other, phrase) {
			shared++
		}
	}
	return shared > 0 && 3*shared >= len(sample)
}
