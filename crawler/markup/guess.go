package markup

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gogs/chardet"

	"sitekeep/crawler/weburl"
)

// guessEncoding names the likeliest encoding of text that declares none.
func guessEncoding(body []byte, address string) string {
	sample := sampleOf(body)
	switch {
	case len(sample) == 0 && (bytes.Contains(body, []byte("\x1b$B")) || bytes.Contains(body, []byte("\x1b$@"))):
		return "iso-2022-jp"
	case len(sample) == 0:
		return westernName
	case isMostlyUTF8(sample):
		return utf8Name
	}
	// The detector knows each language's common letters, but on a short text it is often sure of nonsense.
	// So its confidence only adds to how much each reading looks like writing.
	confidence := map[string]float64{}
	results, _ := chardet.NewTextDetector().DetectAll(sample)
	for _, result := range results {
		name := encodingNamed(strings.Replace(result.Charset, "GB-18030", "gb18030", 1))
		name = strings.Replace(name, "gb18030", "gbk", 1)
		confidence[name] = max(confidence[name], float64(result.Confidence)/100)
	}
	hint := encodingOfCountry(weburl.Host(address))
	best, bestScore := westernName, -1e9
	for _, name := range []string{
		westernName, "gbk", "shift_jis", "euc-jp", "euc-kr", "big5", "windows-1251", "koi8-r", "windows-1250", "iso-8859-2",
		"windows-1254", "windows-1253", "windows-1255", "windows-1256", "windows-874", "iso-8859-5", "ibm866",
	} {
		score := plausibility(string(convert(sample, name))) + confidence[name]/2
		if name == hint {
			score += 0.2
		}
		if name == westernName {
			score += 0.05
		}
		if score > bestScore {
			best, bestScore = name, score
		}
	}
	return best
}

// sampleOf joins the runs of text that hold a byte outside ASCII.
func sampleOf(body []byte) []byte {
	const enough = 16 << 10
	var sample []byte
	for run := range bytes.FieldsFuncSeq(body, func(r rune) bool { return r == '<' || r == '>' || r == '\n' }) {
		if first := slices.IndexFunc(run, func(c byte) bool { return c >= 0x80 }); first >= 0 {
			run = run[max(first-200, 0):]
			sample = append(append(sample, run[:min(len(run), enough)]...), ' ')
		}
		if len(sample) >= enough {
			break
		}
	}
	return sample
}

// isMostlyUTF8 allows for the odd letter that a site has cut in half.
func isMostlyUTF8(sample []byte) bool {
	good, bad := 0, 0
	for _, r := range string(sample) {
		if r == utf8.RuneError {
			bad++
		} else if r >= 0x80 {
			good++
		}
	}
	return good >= bad*10 && good > 0 || utf8.Valid(sample)
}

// plausibility scores from -3 to 1 how much the letters outside ASCII look like someone's writing.
func plausibility(text string) float64 {
	total, count := 0.0, 0.0
	beforePrevious, previous := ' ', ' '
	for _, r := range text {
		if r >= 0x80 {
			total += letterScore(r, previous, beforePrevious)
			count++
		} else if unicode.IsLetter(r) && previous >= 0x370 && unicode.IsLetter(previous) {
			total-- // Latin letters seldom run on from another alphabet
		}
		beforePrevious, previous = previous, r
	}
	return max(total/max(count, 1), -3)
}

// frequentLetters make up over half of a text in Cyrillic, Greek, Hebrew, Arabic or Thai.
const frequentLetters = "оеаинтсрвл" + "αοειτνηςυρ" + "יוהלמארבתש" + "اليمونرتب" + "านรอกเงมดลว\u0e48\u0e49\u0e31\u0e34"

func letterScore(r, previous, beforePrevious rune) float64 {
	switch {
	case r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Co):
		return -3
	case unicode.In(r, unicode.Hiragana, unicode.Katakana) && r < 0xff00, r >= 0x3000 && r <= 0x3011, r >= 0xff01 && r <= 0xff1f:
		return 1
	case r >= 0xff61 && r <= 0xff9f: // half-width kana, which most bytes are in Shift_JIS
		return 0
	case unicode.Is(unicode.Han, r) && unicode.Is(unicode.Hangul, previous):
		return -2 // Korean endings follow Chinese characters, and never lead them
	case unicode.In(r, unicode.Han, unicode.Hangul):
		return ideographScore(r)
	case !unicode.IsLetter(r) && !unicode.IsMark(r):
		if strings.ContainsRune("\u00a0‘’“”„«»–—…•·€£©®°¿¡№،", r) {
			return 0.7
		}
		return 0
	case unicode.IsUpper(r) && unicode.IsLower(previous):
		return -1
	case unicode.Is(unicode.Latin, r):
		if previous >= 0x80 && beforePrevious >= 0x80 {
			return -0.5
		}
		return 0.8
	case previous < 0x80 && unicode.IsLetter(previous):
		return -1
	case unicode.IsUpper(r) && unicode.IsUpper(previous):
		return 0.3
	case strings.ContainsRune(frequentLetters, unicode.ToLower(r)):
		return 1.1
	}
	return 0.4
}

// ideographScore favours the few characters that make up much of any Chinese, Japanese or Korean text.
func ideographScore(r rune) float64 {
	const frequent = "的一是不了在人有我他这這个個们們中来來上大为為和国國地到以说說时時要就出会會可也你对對生能而子那得于着下自之年过過发發后後作里" +
		"用道行所然家种事成方多经經么去法学學如都同现現当没动動面起看定天分还還进進好小部其些主本日月新文网網页頁首" +
		"이다는의에을를하고가지한로서기은사도리자시대인수들어정일나그해아니습있것구요전"
	if strings.ContainsRune(frequent, r) {
		return 1.5
	}
	return 0.6
}

func encodingOfCountry(host string) string {
	switch host[strings.LastIndexByte(host, '.')+1:] {
	case "cn":
		return "gbk"
	case "tw", "hk":
		return "big5"
	case "jp":
		return "shift_jis"
	case "kr":
		return "euc-kr"
	case "ru", "ua", "by", "bg", "su":
		return "windows-1251"
	case "pl", "cz", "sk", "hu", "hr", "si", "ro":
		return "windows-1250"
	case "tr":
		return "windows-1254"
	case "gr":
		return "windows-1253"
	case "il":
		return "windows-1255"
	case "th":
		return "windows-874"
	}
	return ""
}
