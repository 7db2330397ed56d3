// Package markup decodes, strips and rewrites HTML, CSS and SVG. It does no input or output.
//
// One walker serves storing and binding alike: it removes whatever could run or make a request, and asks a Resolver
// what to write for each address that remains.
package markup

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"

	"sitekeep/crawler/reason"
)

// A Document is a parsed page.
type Document struct {
	Root *html.Node
	// Flattened reports that elements were nested past 512 levels, and the deepest now follow one another.
	Flattened bool
	// Sprites, if set, returns the SVG file at an address, or nil. Rewrite then copies into the page
	// the shapes that it uses from such files, which a page opened from disk may not load.
	Sprites func(address string) *SpriteSheet

	searchBoxes []*html.Node
}

// A Kind is what a reference is for.
type Kind int

// Every kind but Link is needed to show the page.
const (
	Link    Kind = iota // somewhere the reader may go
	Style               // a style sheet
	Picture             // img, srcset, poster, a background
	Font                // a font file
	Media               // audio, video or subtitles
	Frame               // iframe or frame
	Embed               // object or embed: a page, a drawing or a document
	Sprite              // an SVG file that lends shapes
	Mask                // a picture that a page on disk can use only inlined: a mask, a filter, a custom property's value
	Icon                // the page's icon
)

// A Ref is one address in a document.
type Ref struct {
	Kind  Kind
	URL   string     // absolute http or https, with its fragment
	Label string     // a link's text
	Node  *html.Node // nil in a style sheet of its own
	// Needs is set in a style rule that matches nothing without certain classes or ids. It has a line
	// for each selector, with names such as ".a #b" in lower case.
	Needs string
}

// A Resolver returns the address to write in place of a reference. "" means missing, and leaves a placeholder.
// Links within the page, data: addresses and other schemes never reach it.
type Resolver func(Ref) string

// Parse reads UTF-8 text as HTML, or as XHTML if contentType says so and it is well formed.
func Parse(text []byte, contentType string) (*Document, error) {
	text = bytes.TrimPrefix(text, []byte(byteOrderMark))
	if isXML(contentType) {
		if document := parseXHTML(text); document != nil {
			return document, nil
		}
	}
	root, flattened, err := parseHTML(text)
	if err != nil {
		return nil, reason.MarkupUnreadable.Wrap(err)
	}
	keepExactDoctype(root, text)
	return &Document{Root: root, Flattened: flattened}, nil
}

func isXML(contentType string) bool {
	mediaType := essence(contentType)
	return strings.HasSuffix(mediaType, "+xml") || strings.HasSuffix(mediaType, "/xml")
}

func essence(contentType string) string {
	mediaType, _, _ := strings.Cut(contentType, ";")
	return strings.ToLower(strings.TrimSpace(mediaType))
}

// keepExactDoctype keeps the doctype as it was written, since even its mistakes choose the layout rules.
func keepExactDoctype(root *html.Node, text []byte) {
	for node := range root.ChildNodes() {
		if node.Type != html.DoctypeNode {
			continue
		}
		tokens := html.NewTokenizer(bytes.NewReader(text))
		for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
			if kind == html.DoctypeToken {
				written := strings.TrimSuffix(string(tokens.Raw()[len("<!doctype"):]), ">")
				node.Data, node.Attr = strings.Trim(strings.ReplaceAll(written, "<", "?"), space), nil
				return
			}
		}
	}
}

// Head returns the head element.
func (d *Document) Head() *html.Node { return childNamed(childNamed(d.Root, "html"), "head") }

// Body returns the body element, or nil for a frameset.
func (d *Document) Body() *html.Node { return childNamed(childNamed(d.Root, "html"), "body") }
