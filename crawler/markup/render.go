package markup

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"
)

// Render writes the document as UTF-8 HTML.
//
// After Rewrite, every "<" that could open a tag opens one of the tree's own: text and attributes are escaped,
// style sheets hold nothing that reads as a tag or an entity, and no other element is written raw. So a browser
// that builds a different tree from the output still meets only elements and attributes that were allowed.
func (d *Document) Render() []byte {
	out := &printer{}
	out.Grow(estimate(d.Root))
	out.node(d.Root)
	return out.Bytes()
}

func estimate(node *html.Node) int {
	size := len(node.Data) + len(node.Data)/16
	if node.Type == html.ElementNode {
		size += len(node.Data) + len("<></>")
	}
	for i := range node.Attr {
		size += len(node.Attr[i].Key) + len(node.Attr[i].Val) + len(` =""`) + 2
	}
	for child := node.FirstChild; child != nil; child = child.NextSibling {
		size += estimate(child)
	}
	return size
}

type printer struct {
	bytes.Buffer
	xml bool
}

func (p *printer) node(node *html.Node) {
	switch node.Type {
	case html.TextNode:
		p.escaped(node.Data, false)
	case html.DoctypeNode:
		p.WriteString("<!DOCTYPE " + strings.ReplaceAll(node.Data, ">", "") + ">")
	case html.ElementNode:
		p.element(node)
	case html.DocumentNode:
		p.children(node)
	default:
	}
}

func (p *printer) children(node *html.Node) {
	for child := node.FirstChild; child != nil; child = child.NextSibling {
		p.node(child)
	}
}

func (p *printer) element(node *html.Node) {
	p.WriteByte('<')
	p.WriteString(node.Data)
	if p.xml {
		p.declareNamespaces(node)
	}
	for i := range node.Attr {
		p.attribute(&node.Attr[i])
	}
	if node.FirstChild == nil && (p.xml || node.Namespace != "" && !holdsOnlyText(node.Data)) {
		p.WriteString("/>")
		return
	}
	p.WriteByte('>')
	switch {
	case p.xml:
		p.children(node)
	case node.Namespace == "" && isVoid(node.Data):
		p.children(node)
		return
	case node.Data == "style":
		p.WriteString(embeddable(ownText(node)))
	case (node.Data == "pre" || node.Data == "textarea" || node.Data == "listing") && startsWithNewline(node):
		p.WriteByte('\n') // the parser drops the first
		fallthrough
	default:
		p.children(node)
	}
	p.WriteString("</")
	p.WriteString(node.Data)
	p.WriteByte('>')
}

func startsWithNewline(node *html.Node) bool {
	first := node.FirstChild
	return first != nil && first.Type == html.TextNode && strings.HasPrefix(first.Data, "\n")
}

func (p *printer) declareNamespaces(node *html.Node) {
	switch {
	case node.Parent.Type == html.DocumentNode:
		p.WriteString(` xmlns="` + svgNamespace + `" xmlns:xlink="` + xlinkNamespace + `"`)
	case node.Namespace == node.Parent.Namespace:
	case node.Namespace == "svg":
		p.WriteString(` xmlns="` + svgNamespace + `"`)
	case node.Namespace == "math":
		p.WriteString(` xmlns="` + mathNamespace + `"`)
	default:
		p.WriteString(` xmlns="` + htmlNamespace + `"`)
	}
}

func (p *printer) attribute(a *html.Attribute) {
	p.WriteByte(' ')
	if a.Namespace != "" {
		p.WriteString(a.Namespace)
		p.WriteByte(':')
	}
	p.WriteString(a.Key)
	p.WriteString(`="`)
	p.escaped(a.Val, true)
	p.WriteByte('"')
}

func (p *printer) escaped(text string, inAttribute bool) {
	done := 0
	for i := range len(text) {
		c := text[i]
		if c > '>' {
			continue
		}
		var entity string
		switch {
		case c == '&':
			entity = "&amp;"
		case c == '<':
			entity = "&lt;"
		case c == '>':
			entity = "&gt;"
		case c == '\r':
			entity = "&#13;"
		case c == '"' && inAttribute:
			entity = "&quot;"
		default:
			continue
		}
		p.WriteString(text[done:i])
		p.WriteString(entity)
		done = i + 1
	}
	p.WriteString(text[done:])
}
