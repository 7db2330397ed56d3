package bind

import (
	"strings"
	"unicode"
)

// Printable drops control codes, which a terminal would obey, and keeps tabs and line breaks.
func Printable[Text string | []byte](text Text) Text {
	for i := range len(text) {
		c := text[i]
		if c < ' ' && c != '\n' && c != '\t' || c == 0x7f || c == 0xc2 && i+1 < len(text) && text[i+1] < 0xa0 {
			return Text(strings.Map(printable, string(text)))
		}
	}
	return text
}

func printable(r rune) rune {
	switch {
	case r == '\n' || r == '\t' || !unicode.IsControl(r):
		return r
	case unicode.IsSpace(r):
		return ' '
	}
	return -1
}
