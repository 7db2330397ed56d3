package markup

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
)

func isNameByte(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '-' || c == '_' || c >= 0x80 || c == 0
}

func isNewline(c byte) bool { return c == '\n' || c == '\r' || c == '\f' }

func isSpace(c byte) bool { return c == ' ' || c == '\t' || isNewline(c) }

func isHexDigit(c byte) bool { return c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'f' }

func skipSpace(css string, i int) int {
	for i < len(css) && isSpace(css[i]) {
		i++
	}
	return i
}

func startsEscape(css string, i int) bool {
	return css[i] == '\\' && i+1 < len(css) && !isNewline(css[i+1])
}

// endOfEscape returns where the escape, or escaped line break, at start ends.
func endOfEscape(css string, start int) int {
	i := start + 1
	for i < len(css) && i <= start+6 && isHexDigit(css[i]) {
		i++
	}
	switch {
	case strings.HasPrefix(css[i:], "\r\n"):
		return i + 2
	case i < len(css) && (i == start+1 || isSpace(css[i])):
		return i + 1
	}
	return i
}

func endOfName(css string, start int) int {
	i := start
	if css[i] == '#' || css[i] == '@' {
		i++
	}
	for i < len(css) {
		switch {
		case isNameByte(css[i]):
			i++
		case startsEscape(css, i):
			i = endOfEscape(css, i)
		default:
			return i
		}
	}
	return i
}

func endOfComment(css string, start int) int {
	if length := strings.Index(css[start+2:], "*/"); length >= 0 {
		return start + length + 4
	}
	return len(css)
}

// endOfString reads the string at start. One that a line break cuts off is not valid.
func endOfString(css string, start int) (end int, content string, valid bool) {
	for i := start + 1; i < len(css); {
		switch c := css[i]; {
		case c == css[start]:
			return i + 1, css[start+1 : i], true
		case isNewline(c):
			return i, "", false
		case c == '\\':
			i = endOfEscape(css, i)
		default:
			i++
		}
	}
	return len(css), css[start+1:], true
}

// unquotedURL reads from the start of url()'s content to just past its ")".
func unquotedURL(css string, start int) (address string, end int, valid bool) {
	valid = true
	i, last := start, start
	for i < len(css) && css[i] != ')' {
		c, next := css[i], i+1
		if startsEscape(css, i) {
			next = endOfEscape(css, i)
		} else if c == '"' || c == '\'' || c == '(' || c == '\\' || c < ' ' && !isSpace(c) {
			valid = false
		}
		if !isSpace(c) {
			valid = valid && last == i
			last = next
		}
		i = next
	}
	return unescapeCSS(css[start:last]), min(i+1, len(css)), valid
}

func unescapeCSS(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var out strings.Builder
	for i := 0; i < len(text); {
		if text[i] != '\\' {
			out.WriteByte(text[i])
			i++
			continue
		}
		end := endOfEscape(text, i)
		switch escaped := text[i+1 : end]; {
		case escaped == "" || isNewline(escaped[0]):
		case isHexDigit(escaped[0]):
			value, _ := strconv.ParseInt(strings.TrimRight(escaped, space), 16, 32)
			if value == 0 {
				value = utf8.RuneError
			}
			out.WriteRune(rune(value))
		default:
			out.WriteString(escaped)
		}
		i = end
	}
	return out.String()
}

func hexEscape(c byte) string { return `\` + strconv.FormatUint(uint64(c), 16) + " " }

func quoteCSS(text string) string {
	var out strings.Builder
	out.Grow(len(text) + 2)
	out.WriteByte('"')
	for i := range len(text) {
		if c := text[i]; c == '"' || c == '\\' || c < ' ' {
			out.WriteString(hexEscape(c))
		} else {
			out.WriteByte(c)
		}
	}
	out.WriteByte('"')
	return out.String()
}

// embeddable respells a style sheet so that no part of it reads as a tag or an entity.
// It then means the same in HTML's style element, which is raw text, and in SVG's, which is not.
func embeddable(css string) string {
	if !strings.ContainsAny(css, "<&") {
		return css
	}
	var out strings.Builder
	stringEnd, commentEnd := 0, 0
	for i := 0; i < len(css); i++ {
		c, inCode := css[i], i >= stringEnd && i >= commentEnd
		switch {
		case c == '\\' && i >= commentEnd && i+1 < len(css):
			if i++; readsAsMarkup(css, i) {
				out.WriteString(hexEscape(css[i]))
			} else {
				out.WriteString(css[i-1 : i+1])
			}
			continue
		case inCode && (c == '"' || c == '\''):
			stringEnd, _, _ = endOfString(css, i)
		case inCode && strings.HasPrefix(css[i:], "/*"):
			commentEnd = endOfComment(css, i)
		}
		switch {
		case !readsAsMarkup(css, i):
			out.WriteByte(c)
		case i < stringEnd:
			out.WriteString(hexEscape(c))
		case c == '&' && inCode:
			out.WriteString("&/**/")
		default:
			out.WriteString(string(c) + " ")
		}
	}
	return out.String()
}

func readsAsMarkup(css string, i int) bool {
	if i+1 == len(css) {
		return false
	}
	switch next := css[i+1]; css[i] {
	case '<':
		return next|0x20 >= 'a' && next|0x20 <= 'z' || next == '/' || next == '!' || next == '?'
	case '&':
		name, _, _ := strings.Cut(css[i+1:min(i+40, len(css))], "&")
		return next == '#' || html.UnescapeString("&"+name) != "&"+name
	}
	return false
}
