package schema

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"sitekeep/search/internal/layout"
)

// longestProperty bounds a value taken from an element's text, which may be a whole page.
const longestProperty = 4000

// microdataItems returns the page's top-level items.
func microdataItems(root *html.Node) (items []item) {
	var visit func(n *html.Node, owner item)
	visit = func(n *html.Node, owner item) {
		names := strings.Fields(layout.Attr(n, "itemprop"))
		inner := owner
		var value any
		if slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == "itemscope" }) {
			kind, _, _ := strings.Cut(strings.TrimSpace(layout.Attr(n, "itemtype")), " ")
			inner = item{"@type": kind}
			value = inner
			if owner == nil || len(names) == 0 || names[0] == "mainEntity" {
				items = append(items, inner)
			}
		} else if owner != nil && len(names) > 0 {
			value = propertyValue(n)
		}
		if owner != nil {
			for _, name := range names {
				addProperty(owner, name, value)
			}
		}
		for child := range n.ChildNodes() {
			visit(child, inner)
		}
	}
	visit(root, nil)
	return items
}

func addProperty(owner item, name string, value any) {
	switch earlier := owner[name].(type) {
	case nil:
		owner[name] = value
	case []any:
		owner[name] = append(earlier, value)
	default:
		if text, ok := value.(string); !ok || earlier != text {
			owner[name] = []any{earlier, value}
		}
	}
}

func propertyValue(n *html.Node) string {
	attribute := "content"
	switch n.DataAtom {
	case atom.A, atom.Link, atom.Area:
		if property := layout.Attr(n, "itemprop"); property != "name" && property != "author" {
			attribute = "href"
		}
	case atom.Img, atom.Audio, atom.Video, atom.Source:
		attribute = "src"
	case atom.Time:
		attribute = "datetime"
	case atom.Data, atom.Meter:
		attribute = "value"
	}
	for _, name := range []string{"content", attribute} {
		if value := layout.Attr(n, name); value != "" {
			return value
		}
	}
	var text []byte
	for inner := range n.Descendants() {
		if inner.Type == html.TextNode && len(text) < longestProperty && inner.Parent.DataAtom != atom.Script && inner.Parent.DataAtom != atom.Style {
			text = layout.AppendSqueezed(text, inner.Data)
		}
	}
	return strings.TrimSpace(string(text))
}

// openGraphItem restates a page's Open Graph properties in schema.org's words, or returns nil.
func openGraphItem(meta map[string]string) item {
	if meta["og:type"] == "" && meta["og:title"] == "" {
		return nil
	}
	it := item{"@source": "opengraph", "@type": "WebPage"}
	switch kind, _, _ := strings.Cut(strings.TrimPrefix(strings.ToLower(meta["og:type"]), "og:"), "."); kind {
	case "article":
		it["@type"], it["headline"], it["author"] = "Article", meta["og:title"], meta["author"]
	case "product":
		it["@type"] = "Product"
	case "book":
		it["@type"] = "Book"
	case "profile":
		it["@type"] = "Person"
	case "video":
		it["@type"] = "VideoObject"
	}
	for _, pair := range [][2]string{
		{"og:title", "name"}, {"og:description", "description"}, {"og:image", "image"}, {"og:url", "url"},
		{"article:author", "author"}, {"article:published_time", "datePublished"}, {"article:modified_time", "dateModified"},
		{"og:price:amount", "price"}, {"og:price:currency", "priceCurrency"}, {"product:brand", "brand"},
		{"product:price:amount", "price"}, {"product:price:currency", "priceCurrency"}, {"product:availability", "availability"},
	} {
		if value := meta[pair[0]]; value != "" {
			it[pair[1]] = value
		}
	}
	return it
}
