package words

import (
	"cmp"
	"strings"
	"sync"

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
	return named(whatlanggo.Detect(text[:min(len(text), SampleSize)]))
}

// GuessStemmed is GuessLanguage among only the languages that have a stemmer, which takes a fifth of the time.
func GuessStemmed(text string) string {
	const sampleSize = 400
	return named(whatlanggo.DetectWithOptions(text[:min(len(text), sampleSize)], stemmed()))
}

var stemmed = sync.OnceValue(func() whatlanggo.Options {
	languages := map[whatlanggo.Lang]bool{}
	for lang := range whatlanggo.Langs {
		if lang == whatlanggo.Eng || StemmerFor(lang.Iso6391()) != "en" {
			languages[lang] = true
		}
	}
	return whatlanggo.Options{Whitelist: languages}
})

func named(guess whatlanggo.Info) string {
	if !guess.IsReliable() {
		return ""
	}
	return cmp.Or(guess.Lang.Iso6391(), language.Macro.Make(guess.Lang.Iso6393()).String())
}
