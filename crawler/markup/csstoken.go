package markup

import (
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
	"golang.org/x/net/html"
)

type token struct {
	kind css.TokenType
	text string
}

// cssTokens reads CSS as a browser does. The lexer leaves two things to its caller, and a missed address is a request:
// CSS Syntax's treatment of line ends and NUL, and "url(" spelt with escapes, as in \75rl(.
func cssTokens(text string) iter.Seq[token] {
	text = normaliseCSS(text)
	return func(yield func(token) bool) {
		input := parse.NewInputString(text)
		lexer := css.NewLexer(input)
		for start := 0; start < len(text); start = input.Offset() {
			kind, read := lexer.Next()
			if kind == css.FunctionToken && cssName(text[start:input.Offset()]) == "url(" {
				copy(read[len(read)-len("url("):], "url(")
				input.Move(-len("url("))
				input.Skip()
				kind, _ = lexer.Next()
			}
			if !yield(token{kind, text[start:input.Offset()]}) {
				return
			}
		}
	}
}

func normaliseCSS(text string) string {
	for _, change := range [...][2]string{{"\r\n", "\n"}, {"\r", "\n"}, {"\x00", "\ufffd"}} {
		text = strings.ReplaceAll(text, change[0], change[1])
	}
	return text
}

func cssName(written string) string { return lower(unescapeCSS(written)) }

// content is what a string or a url() holds. The end of the text may have closed either.
func (t token) content() string {
	text := t.text
	if t.kind == css.URLToken {
		_, text, _ = strings.Cut(text, "(")
		text = strings.Trim(strings.TrimSuffix(text, ")"), space)
	}
	if strings.HasPrefix(text, `"`) || strings.HasPrefix(text, `'`) {
		text = strings.TrimSuffix(text[1:], text[:1])
	}
	return unescapeCSS(text)
}

func isNewline(c byte) bool { return c == '\n' || c == '\r' || c == '\f' }

func isSpace(c byte) bool { return c == ' ' || c == '\t' || isNewline(c) }

func isHexDigit(c byte) bool { return c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'f' }

// endOfEscape returns where the escape, or escaped line break, at start ends.
func endOfEscape(text string, start int) int {
	i := start + 1
	for i < len(text) && i <= start+6 && isHexDigit(text[i]) {
		i++
	}
	if i < len(text) && (i == start+1 || isSpace(text[i])) {
		return i + 1
	}
	return i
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
func embeddable(text string) string {
	if !strings.ContainsAny(text, "<&") {
		return text
	}
	text = normaliseCSS(text)
	var out strings.Builder
	i := 0
	for t := range cssTokens(text) {
		for end := i + len(t.text); i < end; i++ {
			switch c := text[i]; {
			case c == '\\' && t.kind != css.CommentToken && i+1 < end:
				if i++; readsAsMarkup(text, i) {
					out.WriteString(hexEscape(text[i]))
				} else {
					out.WriteString(text[i-1 : i+1])
				}
			case !readsAsMarkup(text, i):
				out.WriteByte(c)
			case t.kind == css.StringToken, t.kind == css.URLToken, t.kind == css.BadStringToken:
				out.WriteString(hexEscape(c))
			case c == '&' && t.kind != css.CommentToken:
				out.WriteString("&/**/")
			default:
				out.WriteString(string(c) + " ")
			}
		}
	}
	return out.String()
}

func readsAsMarkup(text string, i int) bool {
	if i+1 == len(text) {
		return false
	}
	switch next := text[i+1]; text[i] {
	case '<':
		return next|0x20 >= 'a' && next|0x20 <= 'z' || next == '/' || next == '!' || next == '?'
	case '&':
		name, _, _ := strings.Cut(text[i+1:min(i+40, len(text))], "&")
		return next == '#' || html.UnescapeString("&"+name) != "&"+name
	}
	return false
}
