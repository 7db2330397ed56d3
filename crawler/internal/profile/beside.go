package profile

import (
	"strings"

	"golang.org/x/net/html"
)

// shortestProse is the length, in bytes, below which a run of text may be a label, a date or a counter.
const shortestProse = 40

// readBeside finds what may be the page's own though the extractor left it out: answers, a recipe's box, a table of prices.
// Sidebars come along, so it is never a reason to call two pages the same, only to call them different.
func (p *Page) readBeside(node *html.Node, inMain map[*html.Node]bool) {
	for child := range node.ChildNodes() {
		switch {
		case child.Type == html.ElementNode && !holdsFurniture(child):
			p.readBeside(child, inMain)
		case child.Type == html.TextNode && !inMain[child] && isSubstantial(child):
			p.beside = append(p.beside, strings.TrimSpace(child.Data))
		}
	}
}

func isSubstantial(text *html.Node) bool {
	size := len(strings.TrimSpace(text.Data))
	return size >= shortestProse || size > 0 && (text.Parent.Data == "td" || text.Parent.Data == "dd")
}

func holdsFurniture(element *html.Node) bool {
	switch element.Data {
	case "head", "a", "nav", "header", "footer", "select", "textarea", "label", "button", "dialog", "style", "noscript", "noframes", "iframe", "template", "svg":
		return true
	}
	role := attribute(element, "role")
	return role == "navigation" || role == "banner" || role == "contentinfo" || attribute(element, "data-sitekeep-part") != ""
}
