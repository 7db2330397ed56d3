package markup

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gogs/chardet"
)

// escape switches alphabets in ISO-2022, which is all ASCII.
const escape = 0x1b

// guessEncoding names the likeliest encoding of text that declares none.
func guessEncoding(body []byte) string {
	sample := sampleOf(body)
	if len(sample) == 0 {
		return westernName
	}
	if utf8.Valid(body) && !bytes.Contains(sample, []byte{escape, '$'}) {
		return utf8Name
	}
	best, err := chardet.NewTextDetector().DetectBest(sample)
	if err != nil {
		return westernName
	}
	return cmp.Or(encodingNamed(strings.Replace(best.Charset, "GB-", "GB", 1)), westernName)
}

// sampleOf joins the runs of text that hold a byte outside ASCII. The detector reads only its first
// 8 KB, which in a page may be all scripts and styles.
func sampleOf(body []byte) []byte {
	const enough = 8 << 10
	var sample []byte
	for run := range bytes.FieldsFuncSeq(body, func(r rune) bool { return r == '<' || r == '>' || r == '\n' }) {
		if first := slices.IndexFunc(run, func(c byte) bool { return c >= utf8.RuneSelf || c == escape }); first >= 0 {
			run = run[max(first-200, 0):]
			sample = append(append(sample, run[:min(len(run), enough)]...), ' ')
		}
		if len(sample) >= enough {
			break
		}
	}
	return sample
}
