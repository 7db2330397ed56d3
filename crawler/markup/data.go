package markup

import (
	"encoding/base64"
	"strconv"
	"strings"
)

// dataAddress strips the document inside a data: address. It returns "" if the content may not be used.
func (w *walker) dataAddress(kind Kind, written string) string {
	mediaType := dataType(written)
	showsDocument := kind == Frame || kind == Embed
	inner := w.inner()
	switch {
	case inner == nil:
		return ""
	case kind == Style:
		content, contentType, _ := decodeData(written)
		return encodeData("text/css;charset=utf-8", inner.sheet(string(DecodeCSS(content, contentType, "")), nil))
	case mediaType == "image/svg+xml":
		content, _, fragment := decodeData(written)
		// A drawing with no address of its own can load nothing but other data: addresses.
		inner.resolve = func(Ref) string { return "" }
		stripped, err := inner.drawing(content, w.base)
		if err != nil {
			return ""
		}
		return encodeData(mediaType, string(stripped)) + fragment
	case mediaType == "text/html" && showsDocument:
		return encodeData("text/html;charset=utf-8", w.embeddedPage(pageOfData(written)))
	case isPassiveType(mediaType), !showsDocument && !isXML(mediaType) && mediaType != "text/html":
		return written
	}
	return ""
}

// isPassiveType reports types that a browser shows or saves, and never runs.
func isPassiveType(mediaType string) bool {
	family, _, _ := strings.Cut(mediaType, "/")
	switch mediaType {
	case "text/plain", "text/csv", "text/calendar", "text/vtt", "application/json", "application/pdf", "application/zip",
		"application/octet-stream":
		return true
	}
	return (family == "image" || family == "audio" || family == "video") && !isXML(mediaType) &&
		isPlainName(strings.Replace(mediaType, "/", "", 1), false)
}

func dataType(address string) string {
	_, rest, _ := strings.Cut(address, ":")
	header, _, _ := strings.Cut(rest, ",")
	return essence(withoutLineBreaks(header))
}

func withoutLineBreaks(text string) string {
	if !strings.ContainsAny(text, "\t\n\r") {
		return text
	}
	return strings.NewReplacer("\t", "", "\n", "", "\r", "").Replace(text)
}

func isPageData(address string) bool {
	address = strings.TrimLeft(address, space)
	return len(address) > 5 && strings.EqualFold(address[:5], "data:") && dataType(address) == "text/html"
}

func pageOfData(address string) []byte {
	content, contentType, _ := decodeData(address)
	text, _ := Decode(content, contentType, "")
	return text
}

// decodeData returns the content of a data: address, its type, and its fragment with the "#".
func decodeData(address string) (content []byte, contentType, fragment string) {
	address = withoutLineBreaks(address)
	if i := strings.IndexByte(address, '#'); i >= 0 {
		address, fragment = address[:i], address[i:]
	}
	_, rest, _ := strings.Cut(address, ":")
	contentType, body, _ := strings.Cut(rest, ",")
	content = make([]byte, 0, len(body))
	for i := 0; i < len(body); i++ {
		c := body[i]
		if c == '%' && i+2 < len(body) {
			if value, err := strconv.ParseUint(body[i+1:i+3], 16, 8); err == nil {
				c, i = byte(value), i+2
			}
		}
		content = append(content, c)
	}
	if strings.HasSuffix(lower(strings.ReplaceAll(contentType, " ", "")), ";base64") {
		packed := strings.TrimRight(strings.Join(strings.Fields(string(content)), ""), "=")
		content, _ = base64.RawStdEncoding.DecodeString(packed)
	}
	return content, contentType, fragment
}

// encodeData writes an address that is safe in an attribute, a srcset and a CSS string.
func encodeData(contentType, content string) string {
	const digits = "0123456789ABCDEF"
	out := make([]byte, 0, len(content)*3/2+len(contentType)+8)
	out = append(out, "data:"+contentType+","...)
	for i := range len(content) {
		if c := content[i]; c <= ' ' || c >= 0x7f || strings.IndexByte(`"#%&',<>\`, c) >= 0 {
			out = append(out, '%', digits[c>>4], digits[c&15])
		} else {
			out = append(out, c)
		}
	}
	return string(out)
}
