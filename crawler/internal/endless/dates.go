package endless

import (
	"strings"
	"sync"
	"unicode"

	"sitekeep/crawler/internal/recipe"
)

func isYear(number string) bool {
	return len(number) == 4 && "1800" <= number && number < "2300" && strings.Map(dropDigit, number) == ""
}

// isUnspaced is true for scripts that run numbers and words together.
func isUnspaced(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
}

func dropDateSign(r rune) rune {
	if !isUnspaced(r) || dateWords()[string(r)] {
		return -1
	}
	return r
}

func isDateWord(word string) bool {
	if strings.ContainsFunc(word, isUnspaced) {
		return strings.Map(dropDateSign, word) == ""
	}
	return dateWords()[word]
}

// dateWords also has each name cut to three letters.
var dateWords = sync.OnceValue(func() map[string]bool {
	known := map[string]bool{}
	for _, name := range recipe.Words().Dates {
		letters := []rune(name)
		known[name], known[string(letters[:min(len(letters), 3)])] = true, true
	}
	return known
})

var dateHashes = sync.OnceValue(func() map[uint64]bool {
	hashes := map[uint64]bool{}
	for name := range dateWords() {
		hashes[hashOf(name)] = true
	}
	return hashes
})
