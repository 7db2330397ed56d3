package markup

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/text/encoding/htmlindex"
)

const (
	utf8Name    = "utf-8"
	westernName = "windows-1252"
)

// Decode turns a page or other text into UTF-8 as Chromium would, and names the encoding that it was in.
// It tries the byte-order mark, contentType, a meta tag, an XML declaration, valid UTF-8, and then a guess.
// The address is not used.
func Decode(body []byte, contentType, _ string) (text []byte, encoding string) {
	body, encoding = cutByteOrderMark(body)
	if encoding == "" {
		encoding = encodingNamed(charsetIn(contentType))
	}
	if mediaType := essence(contentType); encoding == "" && !isXML(mediaType) && mediaType != "text/plain" {
		encoding = metaEncoding(body)
	}
	if encoding == "" {
		encoding = xmlEncoding(body)
	}
	if encoding == "" && isXML(contentType) {
		encoding = utf8Name
	}
	if encoding == "" {
		encoding = guessEncoding(body)
	}
	return convert(body, encoding), encoding
}

// DecodeCSS turns a style sheet into UTF-8. pageEncoding is that of the page or sheet that loads it.
func DecodeCSS(body []byte, contentType, pageEncoding string) []byte {
	body, encoding := cutByteOrderMark(body)
	if encoding == "" {
		encoding = encodingNamed(charsetIn(contentType))
	}
	if rest, found := bytes.CutPrefix(body, []byte(`@charset "`)); found && encoding == "" {
		label, _, _ := bytes.Cut(rest[:min(len(rest), 64)], []byte(`";`))
		encoding = selfDeclared(string(label))
	}
	if encoding == "" && !utf8.Valid(body) {
		encoding = selfDeclared(pageEncoding)
	}
	return convert(body, encoding)
}

func cutByteOrderMark(body []byte) (rest []byte, encoding string) {
	for _, m := range [...][2]string{{byteOrderMark, utf8Name}, {"\xff\xfe", "utf-16le"}, {"\xfe\xff", "utf-16be"}} {
		if rest, found := bytes.CutPrefix(body, []byte(m[0])); found {
			return rest, m[1]
		}
	}
	return body, ""
}

func convert(body []byte, encoding string) []byte {
	if encoding == "" || encoding == utf8Name {
		if encoding = utf8Name; utf8.Valid(body) {
			return body
		}
	}
	if encoding == "gbk" {
		encoding = "gb18030" // browsers read both with the larger table
	}
	if charset, err := htmlindex.Get(encoding); err == nil {
		if text, err := charset.NewDecoder().Bytes(body); err == nil {
			return text
		}
	}
	return bytes.ToValidUTF8(body, []byte("\ufffd"))
}

// encodingNamed returns the standard name for a label, or "" if browsers don't know it.
func encodingNamed(label string) string {
	if label == "" {
		return ""
	}
	charset, err := htmlindex.Get(label)
	if err != nil {
		return ""
	}
	name, _ := htmlindex.Name(charset)
	return name
}

// selfDeclared is encodingNamed for a label read from the text itself, which proves that it isn't UTF-16.
func selfDeclared(label string) string {
	switch name := encodingNamed(label); name {
	case "utf-16le", "utf-16be":
		return utf8Name
	case "x-user-defined":
		return westernName
	default:
		return name
	}
}

func charsetIn(contentType string) string { return valueAfter(lower(contentType), "charset") }

// valueAfter finds name=value, quoted or not, in text.
func valueAfter(text, name string) string {
	for found := true; found; {
		_, text, found = strings.Cut(text, name)
		value, assigned := strings.CutPrefix(strings.TrimLeft(text, space), "=")
		if !assigned {
			continue
		}
		if value = strings.TrimLeft(value, space); strings.HasPrefix(value, `"`) || strings.HasPrefix(value, `'`) {
			if quoted, _, closed := strings.Cut(value[1:], value[:1]); closed {
				return quoted
			}
			return ""
		}
		if end := strings.IndexAny(value, space+";"); end >= 0 {
			return value[:end]
		}
		return value
	}
	return ""
}

// metaEncoding looks through the first 1,024 bytes, and on for as long as the head lasts.
func metaEncoding(body []byte) string {
	tokens := html.NewTokenizer(bytes.NewReader(body))
	for read, inHead := 0, true; inHead || read < 1024; {
		kind := tokens.Next()
		if kind == html.ErrorToken {
			break
		}
		read += len(tokens.Raw())
		if kind != html.StartTagToken && kind != html.SelfClosingTagToken && kind != html.EndTagToken {
			continue
		}
		switch token := tokens.Token(); token.Data {
		case "meta":
			node := &html.Node{Attr: token.Attr}
			label, found := lookup(node, "charset")
			if !found && lower(attribute(node, "http-equiv")) == "content-type" {
				label = charsetIn(attribute(node, "content"))
			}
			if encoding := selfDeclared(label); encoding != "" {
				return encoding
			}
		case "noscript":
			tokens.NextIsNotRawText()
		case "script", "style", "link", "object", "title", "base":
		case "html", "head":
			inHead = inHead && kind != html.EndTagToken
		default:
			inHead = false
		}
	}
	return ""
}

func xmlEncoding(body []byte) string {
	switch {
	case bytes.HasPrefix(body, []byte("<\x00?\x00x\x00")):
		return "utf-16le"
	case bytes.HasPrefix(body, []byte("\x00<\x00?\x00x")):
		return "utf-16be"
	case !bytes.HasPrefix(body, []byte("<?xml")):
		return ""
	}
	declaration, _, _ := bytes.Cut(body[:min(len(body), 256)], []byte(">"))
	return selfDeclared(valueAfter(string(declaration), "encoding"))
}
