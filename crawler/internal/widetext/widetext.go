// Package widetext reads plain text that an editor may have saved as UTF-16 or UTF-32.
package widetext

import (
	"bufio"
	"bytes"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const mark = "\uFEFF"

// Narrow drops byte-order marks and turns UTF-16 and UTF-32 into UTF-8. Other text passes unchanged.
// Converted reports that the text was wide, whatever it goes on to say of itself.
func Narrow(source io.Reader) (text *bufio.Reader, converted bool) {
	text = bufio.NewReader(source)
	head, _ := text.Peek(4)
	wide := encodingOf(head)
	if wide != nil {
		text = bufio.NewReader(wide.NewDecoder().Reader(text))
	}
	for {
		if head, _ := text.Peek(len(mark)); string(head) != mark {
			return text, wide != nil
		}
		_, _ = text.Discard(len(mark))
	}
}

// encodingOf goes by the mark, or else by the zero bytes around a first ASCII character.
func encodingOf(head []byte) encoding.Encoding {
	switch {
	case len(head) < 4:
		return nil
	case string(head) == "\xff\xfe\x00\x00", head[0] != 0 && string(head[1:]) == "\x00\x00\x00":
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case string(head) == "\x00\x00\xfe\xff", string(head[:3]) == "\x00\x00\x00" && head[3] != 0:
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case bytes.HasPrefix(head, []byte("\xff\xfe")), head[0] != 0 && head[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(head, []byte("\xfe\xff")), head[0] == 0 && head[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}
