// Package dom asks the small questions of an HTML tree that the export formats share.
package dom

import (
	"slices"
	"strings"

	"sitekeep/crawler/markup"

	"golang.org/x/net/html"
)

// Is reports whether node is an element with one of the names.
func Is(node *html.Node, names ...string) bool {
	return node.Type == html.ElementNode && slices.Contains(names, node.Data)
}

// Holds reports whether an element with one of the names lies below root.
func Holds(root *html.Node, names ...string) bool {
	for node := range root.Descendants() {
		if Is(node, names...) {
			return true
		}
	}
	return false
}

// Attribute is empty if the node has none of that name.
func Attribute(node *html.Node, key string) string {
	for _, a := range node.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

// Elements lists those below root that have one of the names.
func Elements(root *html.Node, names ...string) (found []*html.Node) {
	for node := range root.Descendants() {
		if Is(node, names...) {
			found = append(found, node)
		}
	}
	return found
}

// SetAttribute adds an attribute or replaces it.
func SetAttribute(node *html.Node, key, value string) {
	node.Attr = append(slices.DeleteFunc(node.Attr, func(a html.Attribute) bool { return a.Key == key }), html.Attribute{Key: key, Val: value})
}

// Text is all the text below root, on one line.
func Text(root *html.Node) string {
	var text strings.Builder
	for node := range root.Descendants() {
		if node.Type == html.TextNode {
			text.WriteString(node.Data)
		}
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

// TextNode makes a node of text.
func TextNode(text string) *html.Node { return &html.Node{Type: html.TextNode, Data: text} }

// Wrap makes an element around a node that has no parent.
func Wrap(name string, inner *html.Node) *html.Node {
	outer := markup.Element(name)
	outer.AppendChild(inner)
	return outer
}

// MoveChildren puts all that one node holds at the end of another.
func MoveChildren(from, to *html.Node) {
	for child := from.FirstChild; child != nil; child = from.FirstChild {
		from.RemoveChild(child)
		to.AppendChild(child)
	}
}
