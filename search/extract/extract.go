// Package extract gives a page's text, its main content and its structured data.
package extract

import (
	"iter"

	"golang.org/x/net/html"

	"sitekeep/search/internal/layout"
	"sitekeep/search/internal/pdftext"
	"sitekeep/search/internal/schema"
	"sitekeep/search/internal/words"
)

// Version changes whenever the same page could give other text or data.
const Version = "3"

// A Mode says how much of a page's text is wanted.
type Mode string

// The modes of Page.Text.
const (
	Main Mode = "main" // the page's own text, without menus, footers and adverts
	All  Mode = "all"  // everything that shows
)

// A Page is a parsed HTML document. It is not safe for concurrent use.
type Page struct {
	Title string

	address string
	layout  *layout.Page
	content *layout.Content
}

// Parse reads UTF-8 HTML that came from address. Any input gives a page, if only an empty one.
func Parse(content []byte, address string) *Page {
	page := layout.Parse(content)
	return &Page{Title: page.Title(), address: address, layout: page}
}

// Read is Parse for a document that is parsed already. The page keeps root, and doesn't change it.
func Read(root *html.Node, address string) *Page {
	page := layout.Read(root)
	return &Page{Title: page.Title(), address: address, layout: page}
}

// MainContent yields, in order, the elements and text by which two captures are the same page or not: the article with its
// comments or posts, without menus, footers, counters, trails and lists of recent posts. In doubt it keeps a part. root is not changed.
func MainContent(root *html.Node) iter.Seq[*html.Node] { return layout.Read(root).Substance() }

// Language is the declared language tag, or else a guess from the text, or "" in doubt.
func (p *Page) Language() string { return p.layout.Language(words.GuessLanguage) }

// Text is plain text, with blank lines between paragraphs, tabs between cells, and code as written.
func (p *Page) Text(mode Mode) string {
	if mode != All {
		if text := p.mainContent().Text(); text != "" {
			return text
		}
	}
	return p.layout.Body.PlainText(func(*layout.Box) bool { return false })
}

// Main returns a new div that holds the main content, with its headline, pictures and captions.
// Addresses are as the page wrote them: it is tidied for reading, not made safe.
func (p *Page) Main() *html.Node { return p.mainContent().Copy() }

func (p *Page) mainContent() *layout.Content {
	if p.content == nil {
		p.content = p.layout.Content()
	}
	return p.content
}

// Data returns what the page says it is about: a schema.org type such as "Product", and its fields.
// JSON-LD is preferred to microdata, and that to Open Graph; the later ones fill gaps.
// A field is a string, a json.Number, a bool or a list of those. A nested thing is reduced to its name or
// address, but an offer gives price, priceCurrency and availability, and a rating ratingValue and reviewCount.
// A page that declares nothing gives "" and nil.
func (p *Page) Data() (kind string, fields map[string]any) {
	return schema.Read(p.layout, p.address)
}

// PDF returns as much of a PDF's text as can be read: none from a damaged, locked or scanned one.
func PDF(content []byte) string { return pdftext.Read(content).Text() }
