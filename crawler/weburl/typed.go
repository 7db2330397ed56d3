package weburl

import (
	"net/netip"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"sitekeep/crawler/reason"
)

// MaxLength is the most bytes that an address may have.
const MaxLength = 8192

// Typed turns what a person typed or pasted into an absolute http or https address. With no scheme it is https,
// but http for localhost and IP addresses. Credentials are kept. Words and brackets around the address are dropped.
func Typed(text string) (string, error) {
	tidied, ambiguous := find(text)
	if ambiguous {
		return "", reason.AddressMalformed.With("variant", "several", "address", shorten(tidied))
	}
	if tidied == "" {
		return "", reason.AddressEmpty.With()
	}
	guessed := !hasScheme(tidied)
	if guessed {
		if strings.HasPrefix(tidied, ".") || strings.HasPrefix(tidied, "/") && !strings.HasPrefix(tidied, "//") {
			return "", reason.AddressMalformed.With("address", shorten(tidied))
		}
		tidied = strings.TrimPrefix(tidied, "//")
	}
	prefix := ""
	if guessed {
		prefix = "https://"
	}
	address, err := absolute(prefix + tidied)
	if err == nil && guessed && isLocalOrNumeric(Host(address)) && !strings.HasSuffix(hostAndPort(tidied), ":443") {
		address, err = absolute("http://" + tidied)
	}
	if err == nil && guessed && strings.HasSuffix(hostAndPort(address), ":80") {
		address, err = absolute("http://" + tidied)
	}
	switch {
	case reason.AddressNotWeb.Is(err):
		return "", err
	case err != nil || !isPlausibleHost(Host(address)):
		return "", reason.AddressMalformed.With("address", shorten(tidied))
	case len(address) > MaxLength:
		return "", reason.AddressOverlong.With()
	}
	return address, nil
}

// HasScheme reports whether a person's text names its scheme.
func HasScheme(text string) bool {
	address, _ := find(text)
	return hasScheme(address)
}

// hasScheme tells "mailto:x" from "localhost:8080" and "name:password@host".
func hasScheme(text string) bool {
	scheme := Scheme(text)
	_, rest, _ := strings.Cut(text, ":")
	switch scheme {
	case "":
		return false
	case "http", "https", "mailto", "tel", "javascript", "data", "about", "file":
		return true
	}
	if strings.HasPrefix(rest, "/") || strings.HasPrefix(rest, `\`) {
		return true
	}
	rest = rest[:pathStart(rest)]
	return strings.Trim(rest, "0123456789") != "" && !strings.Contains(rest, "@") && !strings.Contains(scheme, ".")
}

// tidy removes what surrounds a pasted address, and folds the full-width marks that an input method
// puts in its scheme and host. The path keeps its own, as they may be part of a name.
func tidy(text string) string {
	text = strings.TrimFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.In(r, unicode.Cf, unicode.Cc) || strings.ContainsRune("\"'`<>“”‘’„«»「」『』《》＂＇", r)
	})
	text = strings.TrimRight(text, "。，、；")
	var head strings.Builder
	previous := rune(0)
	for i, r := range text {
		folded := r
		if narrow := width.LookupRune(r).Folded(); narrow != 0 {
			folded = narrow
		}
		if folded == '。' {
			folded = '.'
		}
		startsPath := folded == '/' && i > 0 && previous != ':' && previous != '/' || folded == '?' || folded == '#'
		if startsPath && r != folded {
			return head.String() + strings.ReplaceAll(width.Fold.String(text[i:]), "。", ".")
		}
		if startsPath {
			return head.String() + text[i:]
		}
		head.WriteRune(folded)
		previous = folded
	}
	return head.String()
}

func isLocalOrNumeric(host string) bool {
	_, err := netip.ParseAddr(host)
	return err == nil || host == "localhost" || strings.HasSuffix(host, ".localhost")
}

// isPlausibleHost refuses names that the standard allows and no resolver would, such as "example,org".
func isPlausibleHost(host string) bool {
	if strings.Contains(host, ":") {
		return true
	}
	for label := range strings.SplitSeq(strings.TrimSuffix(host, "."), ".") {
		if label == "" || strings.Trim(label, "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" {
			return false
		}
	}
	return true
}
