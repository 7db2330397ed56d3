package gate

import (
	"cmp"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
)

// tidyHeader leaves one reading of the fields that browsers read in a way of their own.
func tidyHeader(header http.Header) {
	for _, name := range []string{"Location", "Refresh"} {
		if value := header.Get(name); value != "" {
			header.Set(name, escapeHighBytes(value))
		}
	}
	if types := header.Values("Content-Type"); len(types) > 1 || len(types) == 1 && strings.Contains(types[0], ",") {
		header.Set("Content-Type", lastType(types))
	}
}

// escapeHighBytes keeps an address's bytes as they are, whatever their encoding.
func escapeHighBytes(address string) string {
	var escaped strings.Builder
	for _, c := range []byte(address) {
		if c < utf8.RuneSelf {
			escaped.WriteByte(c)
		} else {
			fmt.Fprintf(&escaped, "%%%02X", c)
		}
	}
	return escaped.String()
}

// lastType picks the last of several content types. A bare repeat keeps the earlier one's parameters.
func lastType(values []string) string {
	chosen := ""
	for value := range strings.SplitSeq(strings.Join(values, ","), ",") {
		kind := mediaType(value)
		if strings.Contains(kind, "/") && kind != "*/*" && (kind != mediaType(chosen) || strings.Contains(value, ";")) {
			chosen = strings.TrimSpace(value)
		}
	}
	return cmp.Or(chosen, values[0])
}

var dispositionParameter = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:^|[;\s])\s*(filename\*?)\s*=\s*(?:"((?:[^"\\]|\\.)*\\?)"|"?([^;]*))`)
})

// FileName is the name that Content-Disposition gives a download, or "". It is not safe as a path.
// A name that is not UTF-8 is read in the encoding of the page that links to the file.
func (r *Response) FileName(pageEncoding string) string {
	var plain string
	for _, match := range dispositionParameter().FindAllStringSubmatch(r.Header.Get("Content-Disposition"), -1) {
		value := strings.TrimSpace(match[2] + match[3])
		if !strings.HasSuffix(match[1], "*") {
			plain = cmp.Or(plain, value)
		} else if parts := strings.SplitN(value, "'", 3); len(parts) == 3 && parts[2] != "" {
			return decodeName(unescapeName(parts[2]), parts[0])
		}
	}
	words := mime.WordDecoder{CharsetReader: func(charset string, input io.Reader) (io.Reader, error) {
		encoding, err := htmlindex.Get(charset)
		if err != nil {
			return nil, err
		}
		return encoding.NewDecoder().Reader(input), nil
	}}
	if decoded, err := words.DecodeHeader(plain); err == nil && decoded != plain {
		return decoded
	}
	return strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(decodeName(unescapeName(plain), pageEncoding))
}

func unescapeName(name string) string {
	if unescaped, err := url.PathUnescape(name); err == nil {
		return unescaped
	}
	return name
}

func decodeName(name, encodingName string) string {
	if utf8.ValidString(name) && !onlySeemsUTF8(name, encodingName) {
		return name
	}
	encoding, err := htmlindex.Get(encodingName)
	if err != nil || strings.HasPrefix(strings.ToLower(encodingName), "utf") {
		encoding, _ = htmlindex.Get("windows-1252")
	}
	decoded, _ := encoding.NewDecoder().String(name)
	return decoded
}

// onlySeemsUTF8 knows a short East Asian name whose byte pairs happen to be UTF-8 for stray letters of other scripts.
func onlySeemsUTF8(name, encodingName string) bool {
	return slices.Contains([]string{"gbk", "gb18030", "big5", "euc-kr", "euc-jp"}, strings.ToLower(encodingName)) &&
		!strings.ContainsFunc(name, func(r rune) bool { return utf8.RuneLen(r) > 2 }) &&
		strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf && !unicode.Is(unicode.Latin, r) })
}
