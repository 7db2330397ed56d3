package endless

import (
	"hash/maphash"
	"net/url"
	"strings"
	"sync"
	"unicode"
)

// Content is a page boiled down to digests of its phrases and pictures.
type Content struct {
	phrases []uint64
	// figures are the numbers that no calendar holds. A few new ones are a clock or a counter; many are a table.
	figures []uint64
}

const figuresOfATable = 6

var seed = sync.OnceValue(maphash.MakeSeed)

// Read digests a page's runs of text and the hashes of its pictures. It leaves out what a server can
// make up for any address: numbers, the names of days and months, and the address's own words.
func Read(address string, texts, pictures []string) Content {
	if decoded, err := url.QueryUnescape(address); err == nil {
		address = decoded
	}
	echoes := map[string]bool{}
	for word := range strings.FieldsFuncSeq(strings.ToLower(address), isGap) {
		echoes[word] = true
	}
	var content Content
	var phrase []byte
	for _, text := range texts {
		for clause := range strings.FieldsFuncSeq(strings.ToLower(text), endsPhrase) {
			phrase = phrase[:0]
			for word := range strings.FieldsFuncSeq(clause, isGap) {
				switch {
				case echoes[word], isDateWord(word):
				case !strings.ContainsAny(word, "0123456789"):
					phrase = append(phrase, word...)
				case strings.ContainsFunc(word, isUnspaced):
					phrase = append(phrase, strings.Map(dropDateSign, word)...)
				}
			}
			if len(phrase) > 0 {
				content.phrases = append(content.phrases, maphash.Bytes(seed(), phrase))
			}
		}
		if isFigure(strings.TrimSpace(text)) {
			content.figures = append(content.figures, maphash.String(seed(), text))
		}
	}
	for _, picture := range pictures {
		content.phrases = append(content.phrases, maphash.String(seed(), picture))
	}
	return content
}

func isGap(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func endsPhrase(r rune) bool {
	return r == ',' || r == ';' || r == '|' || r > unicode.MaxASCII && strings.ContainsRune("·•，、；。", r)
}

// isUnspaced is true for scripts that run numbers and words together.
func isUnspaced(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
}

func dropDateSign(r rune) rune {
	if !isUnspaced(r) || strings.ContainsRune("年月日号周週星期曜一二三四五六七八九十火水木金土년월일", r) {
		return -1
	}
	return r
}

// isFigure knows a table's cell such as "43.2" or "1,250", but not a day, a week, a year, a time or a date.
func isFigure(text string) bool {
	digits := strings.TrimLeft(text, "-+$€£¥")
	if digits == "" || strings.Trim(digits, "0123456789.,%") != "" {
		return false
	}
	if marks := strings.Count(digits, "."); marks > 0 {
		return marks == 1 && !strings.HasSuffix(digits, ".")
	}
	return len(digits) == 3 || len(digits) > 4
}

func isDateWord(word string) bool {
	if word != "" && word[0] >= 0xE0 {
		return strings.Map(dropDateSign, word) == "" && strings.ContainsFunc(word, isUnspaced)
	}
	return dateWords()[word]
}

var dateWords = sync.OnceValue(func() map[string]bool {
	const names = `january february march april may june july august september october november december sept
		monday tuesday wednesday thursday friday saturday sunday
		januar februar märz mai juni juli oktober dezember montag dienstag mittwoch donnerstag freitag samstag sonntag
		janvier février mars avril juin juillet août septembre octobre novembre décembre lundi mardi mercredi jeudi vendredi samedi dimanche
		enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre lunes martes miércoles jueves viernes sábado domingo
		janeiro fevereiro março maio junho julho setembro outubro novembro dezembro segunda terça quarta quinta sexta feira
		gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre lunedì martedì mercoledì giovedì venerdì sabato domenica
		januari februari maart mei augustus maandag dinsdag woensdag donderdag vrijdag zaterdag zondag
		январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь
		января февраля марта апреля мая июня июля августа сентября октября ноября декабря
		понедельник вторник среда четверг пятница суббота воскресенье`
	words := map[string]bool{}
	for name := range strings.FieldsSeq(names) {
		words[name] = true
		words[string([]rune(name)[:3])] = true
	}
	return words
})

// memory holds the digests met most lately, in two generations, so that its size is bounded.
type memory struct {
	young, old map[uint64]struct{}
}

const generation = 150_000

func (m *memory) learn(content Content) (fresh bool) {
	phrases, figures := m.add(content.phrases), m.add(content.figures)
	return phrases > 0 || figures >= figuresOfATable
}

func (m *memory) add(digests []uint64) (unseen int) {
	if m.young == nil || len(m.young) >= generation {
		m.young, m.old = map[uint64]struct{}{}, m.young
	}
	for _, digest := range digests {
		if _, known := m.young[digest]; known {
			continue
		}
		if _, known := m.old[digest]; !known {
			unseen++
		}
		m.young[digest] = struct{}{}
	}
	return unseen
}
