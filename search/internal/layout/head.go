package layout

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Head is what a page declares about itself, wherever in the markup it does so.
type Head struct {
	Title                  string
	Language               string
	Meta                   map[string]string // the first content for each name or property, in lower case
	Tags                   []string          // of Open Graph
	HasMarks, HasMicrodata bool
	LinkedData             []string // JSON-LD texts
}

// read fills h and returns the body element.
func (h *Head) read(root *html.Node) (body *html.Node) {
	h.Meta = map[string]string{}
	for n := range root.Descendants() {
		if n.Type != html.ElementNode || n.Namespace != "" {
			continue
		}
		for _, a := range n.Attr {
			h.HasMarks, h.HasMicrodata = h.HasMarks || a.Key == PartAttribute, h.HasMicrodata || a.Key == "itemscope"
		}
		switch n.DataAtom {
		case atom.Html:
			h.Language = firstOf(Attr(n, "lang"), Attr(n, "xml:lang"))
		case atom.Body:
			body = n
		case atom.Title:
			if h.Title == "" && n.FirstChild != nil {
				h.Title = Squeeze(n.FirstChild.Data)
			}
		case atom.Script:
			if n.FirstChild != nil && strings.Contains(strings.ToLower(Attr(n, "type")), "ld+json") {
				h.LinkedData = append(h.LinkedData, n.FirstChild.Data)
			}
		case atom.Meta:
			h.readMeta(n)
		}
	}
	h.Language = firstOf(h.Language, h.Meta["content-language"])
	return body
}

func (h *Head) readMeta(n *html.Node) {
	name := strings.ToLower(firstOf(Attr(n, "property"), Attr(n, "name"), Attr(n, "http-equiv")))
	content := strings.TrimSpace(Attr(n, "content"))
	// A stored page has no script element, so it keeps its JSON-LD in a meta element.
	if name == "sitekeep:ld+json" {
		h.LinkedData = append(h.LinkedData, content)
	} else if name == "article:tag" {
		h.Tags = append(h.Tags, content)
	} else if name != "" && h.Meta[name] == "" {
		h.Meta[name] = content
	}
}

// Title is the page's title element, or failing that its declared title or first heading.
func (p *Page) Title() string {
	title := firstOf(p.Head.Title, Squeeze(p.Head.Meta["og:title"]))
	p.Body.Walk(func(b *Box) bool {
		if title == "" && b.IsHeading() {
			title = b.Line()
		}
		return title == "" && !b.Furniture
	})
	return title
}

func firstOf(values ...string) string {
	for _, value := range values {
		if value = strings.TrimSpace(value); value != "" {
			return value
		}
	}
	return ""
}
