package epub

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"sitekeep/backend/internal/export/dom"
)

func (w *writer) table(node *html.Node, at place) {
	var rows []*html.Node
	for part := range node.ChildNodes() {
		switch {
		case dom.Is(part, "tr"):
			rows = append(rows, part)
		case dom.Is(part, "thead", "tbody", "tfoot"):
			rows = append(rows, childrenNamed(part, "tr")...)
		case dom.Is(part, "caption"):
			w.wrap(part, "div", at, "class", "figcaption")
		default:
			w.node(part, at)
		}
	}
	w.open(node, "table")
	for _, row := range rows {
		w.open(row, "tr")
		for _, cell := range childrenNamed(row, "td", "th") {
			var spans []string
			for _, key := range []string{"colspan", "rowspan"} {
				if span, _ := strconv.Atoi(dom.Attribute(cell, key)); span > 1 {
					spans = append(spans, key, strconv.Itoa(min(span, 1000)))
				}
			}
			w.wrap(cell, cell.Data, place{inLink: at.inLink, inHeader: at.inHeader || cell.Data == "th"}, spans...)
		}
		w.WriteString("</tr>\n")
	}
	w.WriteString("</table>")
}

func (w *writer) math(node *html.Node) {
	w.hasMath = true
	if w.WriteString(`<math xmlns="http://www.w3.org/1998/Math/MathML"`); dom.Attribute(node, "display") == "block" {
		w.WriteString(` display="block"`)
	}
	w.WriteByte('>')
	for child := range node.ChildNodes() {
		w.formula(child)
	}
	w.WriteString("</math>")
}

// formula writes one presentation element of MathML. What is unknown, or has the wrong number of parts, is a plain row.
func (w *writer) formula(node *html.Node) {
	if node.Type != html.ElementNode {
		if node.Type == html.TextNode && strings.TrimSpace(node.Data) != "" {
			w.print("<mtext>%s</mtext>", node.Data)
		}
		return
	}
	parts := slices.DeleteFunc(slices.Collect(node.ChildNodes()), func(part *html.Node) bool {
		return part.Type != html.ElementNode && strings.TrimSpace(part.Data) == "" || dom.Is(part, "annotation", "annotation-xml")
	})
	name := "mrow"
	switch {
	case dom.Is(node, "mi", "mn", "mo", "ms", "mtext"):
		w.print("<%s>%s</%[1]s>", node.Data, textOf(node))
		return
	case dom.Is(node, "mtable"):
		w.WriteString("<mtable>")
		for _, row := range childrenNamed(node, "mtr", "mlabeledtr") {
			w.WriteString("<mtr>")
			for _, cell := range childrenNamed(row, "mtd") {
				w.WriteString("<mtd>")
				w.formula(cell)
				w.WriteString("</mtd>")
			}
			w.WriteString("</mtr>")
		}
		w.WriteString("</mtable>")
		return
	case dom.Is(node, "msqrt", "mphantom"),
		dom.Is(node, "mfrac", "mroot", "msub", "msup", "munder", "mover") && len(parts) == 2,
		dom.Is(node, "msubsup", "munderover") && len(parts) == 3:
		name = node.Data
	}
	w.print("<%s>", name)
	for _, part := range parts {
		w.formula(part)
	}
	w.print("</%s>", name)
}

func isBlock(name string) bool {
	switch name {
	case "p", "pre", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "blockquote", "ul", "ol", "li", "dl", "dt", "dd", "table", "caption", "tr",
		"div", "section", "article", "main", "header", "footer", "aside", "nav", "figure", "figcaption", "details", "summary",
		"address", "center", "fieldset", "legend", "form", "hgroup", "menu":
		return true
	}
	return false
}

func holdsBlock(root *html.Node) bool {
	for node := range root.Descendants() {
		if node.Type == html.ElementNode && isBlock(node.Data) {
			return true
		}
	}
	return false
}

func childrenNamed(parent *html.Node, names ...string) []*html.Node {
	return slices.DeleteFunc(slices.Collect(parent.ChildNodes()), func(node *html.Node) bool { return !dom.Is(node, names...) })
}

func textOf(root *html.Node) string {
	var all strings.Builder
	for node := range root.Descendants() {
		if node.Type == html.TextNode {
			all.WriteString(node.Data)
		}
	}
	return all.String()
}
