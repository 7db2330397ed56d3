// Package weburl resolves web addresses as a browser does, and says when two name the same page.
// Addresses are strings. Functions that take an address expect one that Typed or Resolve returned.
package weburl

import (
	"strconv"
	"strings"
	"sync"

	whatwg "github.com/nlnwa/whatwg-url/url"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"sitekeep/crawler/reason"
)

// A Base resolves the references of one document. It is safe for concurrent use.
type Base struct {
	address  string // normalised, without a fragment; empty if it is no web address
	given    string
	encoding string
	charset  encoding.Encoding // nil for UTF-8
	parsed   func() (*whatwg.Url, error)
}

// NewBase returns the base of a document at address. Queries are written in the named encoding; "" is UTF-8.
func NewBase(address, encodingName string) *Base {
	b := &Base{given: address, encoding: encodingName}
	if normal, err := absolute(address); err == nil {
		b.given = normal
		b.address, _, _ = strings.Cut(normal, "#")
	}
	b.parsed = sync.OnceValues(func() (*whatwg.Url, error) { return whatwg.Parse(b.address) })
	if charset, err := htmlindex.Get(encodingName); err == nil {
		if name, _ := htmlindex.Name(charset); !strings.HasPrefix(name, "utf-") && name != "replacement" {
			b.charset = charset
		}
	}
	return b
}

// Address is the document's own address, with its fragment.
func (b *Base) Address() string { return b.given }

// Encoding is the name that NewBase was given.
func (b *Base) Encoding() string { return b.encoding }

// Resolve is NewBase(base, "").Resolve(ref).
func Resolve(base, ref string) (string, error) {
	if isPlainAbsolute(ref) {
		return ref, nil
	}
	return NewBase(base, "").Resolve(ref)
}

// Resolve returns the absolute, normalised form of ref, with its fragment and any credentials.
// The error is reason.AddressMalformed, or reason.AddressNotWeb for a scheme other than http and https.
func (b *Base) Resolve(ref string) (string, error) {
	if address, ok := b.resolvePlain(ref); ok {
		return address, nil
	}
	return b.resolveFully(ref)
}

func (b *Base) resolveFully(ref string) (string, error) {
	if scheme := Scheme(ref); scheme != "" && scheme != "http" && scheme != "https" {
		return "", reason.AddressNotWeb.With("address", shorten(ref))
	}
	ref = b.encodeQuery(ref)
	if b.address == "" {
		parsed, err := whatwg.Parse(ref)
		return serialise(parsed, err, ref)
	}
	base, err := b.parsed()
	if err != nil {
		return serialise(nil, err, b.address)
	}
	parsed, err := base.Clone().Parse(ref)
	return serialise(parsed, err, ref)
}

func absolute(address string) (string, error) {
	return (&Base{}).Resolve(address)
}

func serialise(parsed *whatwg.Url, err error, ref string) (string, error) {
	if err != nil || parsed.Hostname() == "" {
		return "", reason.AddressMalformed.With("address", shorten(ref))
	}
	return parsed.Href(false), nil
}

// encodeQuery percent-encodes the query's non-ASCII letters in the document's own encoding.
func (b *Base) encodeQuery(ref string) string {
	if b.charset == nil {
		return ref
	}
	rest, fragment := cutBefore(ref, '#')
	path, query := cutBefore(rest, '?')
	var out strings.Builder
	out.WriteString(path)
	for _, letter := range query {
		if letter < 0x80 {
			out.WriteByte(byte(letter))
			continue
		}
		encoded, err := b.charset.NewEncoder().String(string(letter))
		if err != nil {
			encoded = "&#" + strconv.Itoa(int(letter)) + ";"
		}
		for i := range len(encoded) {
			if c := encoded[i]; isUnreserved(c) {
				out.WriteByte(c)
			} else {
				writeEscaped(&out, c)
			}
		}
	}
	return out.String() + fragment
}

// Scheme returns the lower-case scheme that a browser would read in ref, or "" if ref is relative.
func Scheme(ref string) string {
	var buffer [16]byte
	scheme := buffer[:0]
	for i := range len(ref) {
		switch c := ref[i]; {
		case c == '\t' || c == '\n' || c == '\r' || c <= ' ' && len(scheme) == 0:
		case isLetter(c):
			scheme = append(scheme, c|0x20)
		case len(scheme) > 0 && (isDigit(c) || c == '+' || c == '-' || c == '.'):
			scheme = append(scheme, c)
		case c == ':':
			return string(scheme)
		default:
			return ""
		}
	}
	return ""
}

func shorten(text string) string {
	const most = 200
	if len(text) > most {
		text = text[:most] + "…"
	}
	return strings.ToValidUTF8(text, "")
}
