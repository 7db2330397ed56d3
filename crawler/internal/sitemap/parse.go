package sitemap

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/charmap"

	"sitekeep/crawler/internal/widetext"
	"sitekeep/crawler/reason"
)

// The protocol's own limits on one document.
const (
	documentBytes   = 52_428_800
	documentEntries = 50_000
)

// A Kind is what a document turned out to be.
type Kind string

// A document that is none of these has no kind.
const (
	URLSet Kind = "urlset"
	Index  Kind = "index"
	Feed   Kind = "feed"
	Text   Kind = "text"
)

// An item is one entry as its document has it. The parser judges nothing.
type item struct {
	loc, lastmod string
	flaw         string // the rule that its form breaks, if any
}

// A listing is what was read of one document, even if the reading then failed.
type listing struct {
	kind  Kind
	note  string
	items []item
}

type parser struct {
	listing
	// spend hears of every byte unpacked, and room of every entry. Either may end the reading.
	spend func(bytes int) error
	room  func(kind Kind, held int) error
}

func (p *parser) parse(body io.Reader) error {
	content, err := gunzip(body)
	if err != nil {
		return malformed(err)
	}
	text, wide := widetext.Narrow(&metered{source: content, spend: p.spend})
	first, err := skipBlanks(text)
	switch {
	case errors.Is(err, io.EOF):
		err = errors.New("it is empty")
	case err == nil && first == '<':
		err = p.parseXML(text, wide)
	case err == nil:
		err = p.parseText(text)
	}
	return malformed(err)
}

func (p *parser) add(it item) error {
	if len(p.items) == documentEntries {
		return reason.SitemapTooLong.With("limit", strconv.Itoa(documentEntries))
	}
	p.items = append(p.items, it)
	return p.room(p.kind, len(p.items))
}

// malformed makes a reason of a parser's error. What the network or a budget said is one already.
func malformed(err error) error {
	if known, ok := errors.AsType[*reason.Reason](err); ok {
		return known
	} else if err == nil {
		return nil
	}
	return reason.SitemapMalformed.Wrap(err)
}

// gunzip goes by the content, since names and types often lie. Some servers pack a packed file again.
func gunzip(body io.Reader) (io.Reader, error) {
	for range 2 {
		buffered := bufio.NewReader(&sticky{source: body})
		if magic, _ := buffered.Peek(2); string(magic) != "\x1f\x8b" {
			return buffered, nil
		}
		var err error
		if body, err = gzip.NewReader(buffered); err != nil {
			return nil, err
		}
	}
	return body, nil
}

// sticky repeats its first error, which a Peek would otherwise use up.
type sticky struct {
	source io.Reader
	err    error
}

func (s *sticky) Read(p []byte) (n int, _ error) {
	if s.err == nil {
		n, s.err = s.source.Read(p)
	}
	return n, s.err
}

type metered struct {
	source io.Reader
	spend  func(bytes int) error
	read   int
	err    error
}

func (m *metered) Read(p []byte) (n int, _ error) {
	if m.err != nil {
		return 0, m.err
	}
	n, m.err = m.source.Read(p)
	if m.read += n; m.read > documentBytes {
		n, m.err = n-(m.read-documentBytes), reason.TooLarge.With("limit", "50 MB")
	} else if err := m.spend(n); err != nil {
		n, m.err = 0, err
	}
	return n, m.err
}

func skipBlanks(text *bufio.Reader) (first rune, err error) {
	for {
		if first, _, err = text.ReadRune(); err != nil {
			return 0, err
		}
		if !isBlank(first) {
			return first, text.UnreadRune()
		}
	}
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B' }

func trim(text string) string { return strings.TrimFunc(text, isBlank) }

// parseText reads an address a line. Text with no address near its top is something else.
func (p *parser) parseText(text io.Reader) error {
	const longestHeading = 100
	source := &sticky{source: text}
	lines := bufio.NewScanner(source)
	lines.Split(func(data []byte, atEnd bool) (int, []byte, error) {
		if end := bytes.IndexAny(data, "\r\n"); end >= 0 {
			return end + 1, data[:end], nil
		}
		if atEnd && len(data) > 0 && errors.Is(source.err, io.EOF) { // half an address is a wrong one
			return len(data), data, nil
		}
		return 0, nil, nil
	})
	var waiting []item
	for len(waiting) < longestHeading && lines.Scan() {
		line := lines.Text()
		if !utf8.ValidString(line) {
			line, _ = charmap.Windows1252.NewDecoder().String(line)
		}
		if line = trim(strings.TrimSuffix(line, "\x1a")); line == "" {
			continue
		}
		if waiting = append(waiting, item{loc: line}); p.kind == "" && !isAbsolute(line) {
			continue
		}
		p.kind = Text
		for _, it := range waiting {
			if err := p.add(it); err != nil {
				return err
			}
		}
		waiting = waiting[:0]
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return errors.New("a line is longer than 64 KB")
	} else if lines.Err() == nil && p.kind == "" {
		return errors.New("it is neither XML nor a list of addresses")
	}
	return lines.Err()
}

func isAbsolute(loc string) bool {
	scheme, _, found := strings.Cut(loc, "://")
	return found && (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https"))
}
