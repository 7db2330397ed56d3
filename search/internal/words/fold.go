package words

import (
	_ "embed"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// appendFolded appends word without its case, accents, width or Traditional forms.
// The marks that make another letter, as in kana, Cyrillic and Indian scripts, stay.
func appendFolded(out []byte, word string) []byte {
	start := len(out)
	for _, r := range word {
		if r >= utf8.RuneSelf && (r < 'А' || r > 'я') {
			return append(out[:start], foldSlowly(word)...)
		}
		out = utf8.AppendRune(out, unicode.ToLower(r))
	}
	return out
}

func foldSlowly(word string) string {
	var folded strings.Builder
	var base rune
	for _, r := range norm.NFKD.String(word) {
		if isAccent(r, base) || r == ' ' {
			continue
		}
		base = unicode.ToLower(r)
		if plain := plainLetters(base); plain != "" {
			folded.WriteString(plain)
		} else {
			folded.WriteRune(simplified(base))
		}
	}
	return norm.NFC.String(folded.String())
}

func isAccent(r, base rune) bool {
	switch {
	case r >= 0x300 && r <= 0x36f:
		return r != 0x306 || base != 'и'
	case r >= 0x591 && r <= 0x5c7, r >= 0x64b && r <= 0x65f, r == 0x640: // Hebrew and Arabic vowels, and the stretching stroke
		return true
	}
	return r >= 0xfe00 && r <= 0xfe0f || r >= 0xe0100 && r <= 0xe01ef // variation selectors
}

// plainLetters spells the letters that Unicode doesn't take apart.
func plainLetters(r rune) string {
	switch r {
	case 'ß':
		return "ss"
	case 'æ':
		return "ae"
	case 'œ':
		return "oe"
	case 'ø':
		return "o"
	case 'ł':
		return "l"
	case 'đ':
		return "d"
	case 'ı':
		return "i"
	case 'ς':
		return "σ"
	}
	return ""
}

//go:embed simplified.txt
var simplifiedFile string

// SimplifiedPairs lists each Traditional character followed by its Simplified form.
func SimplifiedPairs() string {
	var pairs strings.Builder
	for line := range strings.Lines(simplifiedFile) {
		if !strings.HasPrefix(line, "#") {
			pairs.WriteString(strings.TrimSpace(line))
		}
	}
	return pairs.String()
}

const firstHan, lastHan = 0x3400, 0x9fff

var simplifiedForms = sync.OnceValue(func() []rune {
	forms := make([]rune, lastHan-firstHan+1)
	pairs := []rune(SimplifiedPairs())
	for i := 0; i < len(pairs); i += 2 {
		forms[pairs[i]-firstHan] = pairs[i+1]
	}
	return forms
})

func simplified(r rune) rune {
	if r >= firstHan && r <= lastHan {
		if form := simplifiedForms()[r-firstHan]; form != 0 {
			return form
		}
	}
	return r
}
