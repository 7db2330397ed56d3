package sitemap

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
)

const (
	deepestElement = 128
	mostAttributes = 256
	longestToken   = 2 << 20
)

var (
	errWebPage   = errors.New("it is a web page")
	errDTD       = errors.New("it has a DTD, which is never read")
	errLongToken = errors.New("one tag or text in it is longer than 2 MB")
)

// guarded is an XML decoder that holds little at once, and knows no entity but XML's own five.
type guarded struct {
	decoder *xml.Decoder
	source  *tokenSource
	depth   int
}

func guard(text *bufio.Reader, wide bool) *guarded {
	g := &guarded{source: &tokenSource{text: text}}
	g.decoder = xml.NewDecoder(g.source)
	g.decoder.CharsetReader = func(label string, _ io.Reader) (io.Reader, error) {
		// A file that was saved again keeps its old declaration, and what could be read this far isn't wide.
		if wide || strings.HasPrefix(strings.ToLower(label), "utf") {
			return g.source, nil
		}
		encoding, err := htmlindex.Get(label)
		if err != nil {
			return nil, errors.New("unknown encoding")
		}
		wide = true // a second declaration changes nothing
		g.source.text = bufio.NewReader(encoding.NewDecoder().Reader(g.source.text))
		return g.source, nil
	}
	return g
}

func (g *guarded) next() (xml.Token, error) {
	g.source.taken = 0
	token, err := g.decoder.Token()
	switch token := token.(type) {
	case xml.Directive:
		if bytes.HasPrefix(bytes.ToLower(token), []byte("doctype html")) {
			return nil, errWebPage
		}
		return nil, errDTD
	case xml.StartElement:
		if g.depth++; g.depth > deepestElement {
			return nil, fmt.Errorf("its elements nest more than %d deep", deepestElement)
		}
		if len(token.Attr) > mostAttributes {
			return nil, fmt.Errorf("an element has more than %d attributes", mostAttributes)
		}
	case xml.EndElement:
		g.depth--
	}
	return token, err
}

// children calls visit for each child of the element just opened, and passes over whatever visit leaves unread.
func (g *guarded) children(visit func(xml.StartElement) error) error {
	for parent := g.depth; g.depth >= parent; {
		token, err := g.next()
		if child, ok := token.(xml.StartElement); ok && g.depth == parent+1 {
			err = visit(child)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// text is the trimmed text of the element just opened.
func (g *guarded) text() (string, error) {
	var text strings.Builder
	for own := g.depth; g.depth >= own; {
		token, err := g.next()
		if err != nil {
			return "", err
		}
		if data, ok := token.(xml.CharData); ok && text.Len() < longestToken {
			text.Write(data)
		}
	}
	return trim(text.String()), nil
}

type tokenSource struct {
	text  *bufio.Reader
	taken int // for the token being read
}

func (s *tokenSource) ReadByte() (byte, error) {
	if s.taken++; s.taken > longestToken {
		return 0, errLongToken
	}
	c, err := s.text.ReadByte()
	if c < ' ' && c != '\t' && c != '\n' && c != '\r' {
		c = 0x7f // a control character that XML allows, so that it spoils one entry and not the rest
	}
	return c, err
}

func (s *tokenSource) Read(p []byte) (n int, err error) {
	if len(p) > 0 {
		if p[0], err = s.ReadByte(); err == nil {
			n = 1
		}
	}
	return n, err
}
