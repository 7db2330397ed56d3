// Package dom asks the small questions of an HTML tree that the export formats share.
package dom

import (
	"slices"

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
