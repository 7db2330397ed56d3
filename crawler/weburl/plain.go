package weburl

import "strings"

// resolvePlain resolves references that need no escaping or repair, which nearly all are,
// many times faster than the full parser does.
func (b *Base) resolvePlain(ref string) (string, bool) {
	if isPlainAbsolute(ref) {
		return ref, true
	}
	if b.address == "" || !isPlainText(ref) {
		return "", false
	}
	if ref == "" || ref[0] == '#' {
		return b.address + ref, true
	}
	page, _ := cutBefore(b.address, '?')
	if ref[0] == '?' {
		return page + ref, true
	}
	if strings.HasPrefix(ref, "//") || Scheme(ref) != "" {
		return "", false
	}
	root := pathStart(page)
	if ref[0] == '/' {
		return page[:root] + ref, !hasDotSegment(ref)
	}
	folder := page[:strings.LastIndexByte(page, '/')+1]
	for {
		if rest, found := strings.CutPrefix(ref, "./"); found {
			ref = rest
		} else if rest, found := strings.CutPrefix(ref, "../"); found {
			ref = rest
			if len(folder) > root+1 {
				folder = folder[:strings.LastIndexByte(folder[:len(folder)-1], '/')+1]
			}
		} else {
			return folder + ref, !hasDotSegment(ref)
		}
	}
}

// isPlainAbsolute reports whether the full parser would return address unchanged. It may miss some.
func isPlainAbsolute(address string) bool {
	rest, found := strings.CutPrefix(address, "https://")
	if !found {
		if rest, found = strings.CutPrefix(address, "http://"); !found {
			return false
		}
	}
	authority, path := cutBefore(rest, '/')
	host, port, hasPort := strings.Cut(authority, ":")
	if hasPort && (!isPlainNumber(port, 65535) || port == "80" || port == "443") {
		return false
	}
	return path != "" && isPlainHost(host) && isPlainText(path) && !hasDotSegment(path)
}

func isPlainHost(host string) bool {
	labels, numbers, last := 0, 0, ""
	for label := range strings.SplitSeq(host, ".") {
		if label == "" || strings.HasPrefix(label, "xn--") {
			return false
		}
		for i := range len(label) {
			if c := label[i]; (c < 'a' || c > 'z') && !isDigit(c) && c != '-' {
				return false
			}
		}
		if labels, last = labels+1, label; isPlainNumber(label, 255) {
			numbers++
		}
	}
	return !isDigit(last[0]) || labels == 4 && numbers == 4
}

func isPlainNumber(text string, most int) bool {
	if text == "" || len(text) > 5 || len(text) > 1 && text[0] == '0' {
		return false
	}
	value := 0
	for i := range len(text) {
		if !isDigit(text[i]) {
			return false
		}
		value = value*10 + int(text[i]-'0')
	}
	return value <= most
}

func isPlainText(text string) bool {
	for i := range len(text) {
		switch c := text[i]; c {
		case '"', '\'', '<', '>', '\\', '^', '`', '{', '|', '}':
			return false
		default:
			if c <= ' ' || c >= 0x7f {
				return false
			}
		}
	}
	return true
}

// hasDotSegment reports whether a segment of the path may be "." or "..", however spelt.
func hasDotSegment(ref string) bool {
	atStart := true
	for i := range len(ref) {
		c := ref[i]
		if c == '?' || c == '#' {
			break
		}
		if atStart && (c == '.' || c == '%' && i+2 < len(ref) && ref[i+1] == '2' && ref[i+2]|0x20 == 'e') {
			return true
		}
		atStart = c == '/'
	}
	return false
}

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isHex(c byte) bool { return isDigit(c) || c|0x20 >= 'a' && c|0x20 <= 'f' }

func isUnreserved(c byte) bool {
	return isLetter(c) || isDigit(c) || c == '-' || c == '.' || c == '_' || c == '~'
}

func writeEscaped(out *strings.Builder, c byte) {
	const digits = "0123456789ABCDEF"
	out.WriteByte('%')
	out.WriteByte(digits[c>>4])
	out.WriteByte(digits[c&15])
}

// cutBefore splits text so that the second part starts with the first mark, or is empty.
func cutBefore(text string, mark byte) (before, rest string) {
	if i := strings.IndexByte(text, mark); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}
