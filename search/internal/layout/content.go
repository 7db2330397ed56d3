package layout

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"
)

// Content is a page's own text: a box, less the clutter inside it.
type Content struct {
	Root     *Box
	Headline string // an article's, which is not part of its text

	clutter   map[*Box]bool
	isArticle bool
}

// Content finds the page's own text. An article is cut close, to its paragraphs. Any other page,
// such as a manual's or a listing, keeps its whole main region but for the site's furniture.
func (p *Page) Content() *Content {
	region := p.Landmark()
	if !p.isManual(region) {
		if article := p.article(); article != nil {
			return article
		}
	}
	return &Content{Root: region}
}

// Omits reports whether b, a box inside Root, is no part of the content.
func (c *Content) Omits(b *Box) bool {
	return b != c.Root && (b.Furniture || c.clutter[b])
}

// Text is the content as plain text. An article's leaves out the captions of its pictures.
func (c *Content) Text() string {
	return c.Root.PlainText(func(b *Box) bool {
		return c.Omits(b) || c.isArticle && b.isPictureLabel(c.Root)
	})
}

func (p *Page) declaresArticle() bool {
	if strings.EqualFold(p.Head.Meta["og:type"], "article") || p.Head.Meta["article:published_time"] != "" {
		return true
	}
	for _, data := range p.Head.LinkedData {
		if strings.Contains(data, `Article"`) || strings.Contains(data, `"BlogPosting"`) {
			return true
		}
	}
	declared := false
	p.Body.Walk(func(b *Box) bool {
		declared = declared || b.hint&articleBody != 0
		return b.holdsMain
	})
	return declared
}

// declaresProduct marks a page whose short lines, such as a price, matter as much as its prose.
func (p *Page) declaresProduct() bool {
	return strings.Contains(p.Head.Meta["og:type"], "product") ||
		slices.ContainsFunc(p.Head.LinkedData, func(data string) bool { return strings.Contains(data, `"Product"`) })
}

// isManual recognises reference text by the tool that made it, or by its code, definitions and linkable headings.
func (p *Page) isManual(region *Box) bool {
	generator := strings.ToLower(p.Head.Meta["generator"])
	for tool := range strings.FieldsSeq("docbook docutils sphinx mkdocs docusaurus asciidoc doxygen javadoc rustdoc texinfo makeinfo publican vitepress mediawiki antora") {
		if strings.Contains(generator, tool) {
			return true
		}
	}
	if p.declaresArticle() {
		return false
	}
	signs := 0
	region.Walk(func(b *Box) bool {
		if b.DataAtom == atom.Pre || b.DataAtom == atom.Dt && Attr(b.Node, "id") != "" || b.IsHeading() && b.isLinkable() {
			signs++
		}
		return !b.Furniture && b.hint&comments == 0
	})
	return signs >= 3
}

func (b *Box) isLinkable() bool {
	return Attr(b.Node, "id") != "" || b.Up.DataAtom == atom.Section && Attr(b.Up.Node, "id") != "" ||
		b.First != nil && b.First.DataAtom == atom.A && b.First.Text == 0 && Attr(b.First.Node, "href") == ""
}
