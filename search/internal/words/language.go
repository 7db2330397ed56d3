package words

import (
	"strings"
	"sync"
	"unicode"
)

// SampleSize is how many bytes of text GuessLanguage reads.
const SampleSize = 1500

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

// GuessLanguage names a text's language by its script or its commonest words, or returns "" in doubt.
func GuessLanguage(text string) string {
	text = text[:min(len(text), SampleSize)]
	if code := languageOfScript(text); code != "" {
		return code
	}
	votes, languagesOf := map[string]int{}, commonWords()
	var s Scanner
	for s.Reset(text); s.Next(); {
		for _, code := range languagesOf[string(s.Term)] {
			votes[code]++
		}
	}
	best, most, second := "", 0, 0
	for code, count := range votes {
		if count > most {
			best, most, second = code, count, most
		} else {
			second = max(second, count)
		}
	}
	if most < 2 || most == second {
		return ""
	}
	return best
}

func languageOfScript(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxLatin1 }) {
		return ""
	}
	scripts := []struct {
		code  string
		table *unicode.RangeTable
		share int // the least share of the text's bytes, in percent
	}{
		{"ja", unicode.Hiragana, 5}, {"ko", unicode.Hangul, 20}, {"zh", unicode.Han, 20},
		{"th", unicode.Thai, 30}, {"el", unicode.Greek, 30}, {"he", unicode.Hebrew, 30},
	}
	for _, script := range scripts {
		size := 0
		for _, r := range text {
			if r > unicode.MaxLatin1 && unicode.Is(script.table, r) {
				size += len(string(r))
			}
		}
		if size*100 > len(text)*script.share {
			return script.code
		}
	}
	return ""
}

var commonWords = sync.OnceValue(func() map[string][]string {
	languagesOf := map[string][]string{}
	for code, list := range map[string]string{
		"ar": "في من على إلى أن التي هذا عن",
		"da": "og at det er til af ikke som på med har blev også",
		"de": "der die das und ist nicht mit von den ein eine für auf sich werden",
		"en": "the of and to is that for with are this be by it in",
		"es": "el los las que del por una para con es se de la en y",
		"fi": "ja on ei että oli se kun mutta myös ovat tai",
		"fr": "le les des est une dans pour que qui du sur pas de la et",
		"hu": "az és hogy nem egy meg volt csak vagy már",
		"id": "yang dan dengan untuk dari ini tidak itu pada adalah",
		"it": "il di che della per non una sono con gli del la è",
		"nl": "het een van en dat niet zijn voor met op de is ook",
		"no": "og at det er til av ikke som på med har ble også",
		"pl": "się nie jest na że do oraz przez jak dla",
		"pt": "os que não uma para com do da em dos são de ao",
		"ro": "și în este cu pentru care din sunt pe mai",
		"ru": "и в не на что это как по для из или был",
		"sv": "och att det är som för inte med av på till har",
		"tr": "ve bir bu için ile olarak daha çok gibi olan",
		"uk": "і в не на що це як та для від або був",
		"vi": "và của các được trong không những một với là",
	} {
		var s Scanner
		for s.Reset(list); s.Next(); {
			if len(s.Term) > 1 {
				languagesOf[string(s.Term)] = append(languagesOf[string(s.Term)], code)
			}
		}
	}
	return languagesOf
})
