package words

import (
	"cmp"
	"strings"

	"github.com/abadojack/whatlanggo"
	"golang.org/x/text/language"
)

// SampleSize is how many bytes of text GuessLanguage reads.
const SampleSize = 1000

// CleanTag returns the first language tag in a declaration, or "" if it holds none.
func CleanTag(declared string) string {
	tag, _, _ := strings.Cut(strings.ReplaceAll(declared, "_", "-"), ",")
	tag = strings.TrimSpace(tag)
	code, _, _ := strings.Cut(tag, "-")
	isStray := func(r rune) bool { return r > 'z' || r != '-' && !isASCIIWord(byte(r)) }
	if len(code) < 2 || len(code) > 3 || len(tag) > 35 || code == "und" || strings.ContainsFunc(tag, isStray) {
		return ""
	}
	return strings.ToLower(code) + tag[len(code):]
}

// GuessLanguage names a text's language, or returns "" in doubt.
func GuessLanguage(text string) string {
	guess := whatlanggo.Detect(text[:min(len(text), SampleSize)])
	if !guess.IsReliable() {
		return ""
	}
	return cmp.Or(guess.Lang.Iso6391(), language.Macro.Make(guess.Lang.Iso6393()).String())
}
