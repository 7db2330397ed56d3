package markup

import (
	"iter"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

const (
	space         = " \t\n\r\f"
	byteOrderMark = "\xef\xbb\xbf"
)

// Element makes an HTML element from its name and alternating attribute names and values.
func Element(name string, attributes ...string) *html.Node {
	node := &html.Node{Type: html.ElementNode, Data: name, DataAtom: atom.Lookup([]byte(name))}
	for pair := range slices.Chunk(attributes, 2) {
		node.Attr = append(node.Attr, html.Attribute{Key: pair[0], Val: pair[1]})
	}
	return node
}

func rename(node *html.Node, name string) {
	node.Data, node.DataAtom = name, atom.Lookup([]byte(name))
}

func isHTML(node *html.Node, name string) bool {
	return node != nil && node.Type == html.ElementNode && node.Data == name && node.Namespace == ""
}

func childNamed(parent *html.Node, name string) *html.Node {
	if parent == nil {
		return nil
	}
	for child := parent.FirstChild; child != nil; child = child.NextSibling {
		if isHTML(child, name) {
			return child
		}
	}
	return nil
}

func ancestorNamed(node *html.Node, name string) *html.Node {
	for node = node.Parent; node != nil && !isHTML(node, name); {
		node = node.Parent
	}
	return node
}

// elements yields the elements below root, in document order.
func elements(root *html.Node) iter.Seq[*html.Node] {
	return func(yield func(*html.Node) bool) {
		for node := root.FirstChild; node != nil; {
			if node.Type == html.ElementNode && !yield(node) {
				return
			}
			if node.FirstChild != nil {
				node = node.FirstChild
				continue
			}
			for node.NextSibling == nil {
				if node = node.Parent; node == root {
					return
				}
			}
			node = node.NextSibling
		}
	}
}

func lookup(node *html.Node, key string) (string, bool) {
	for i := range node.Attr {
		if a := &node.Attr[i]; a.Key == key && a.Namespace == "" {
			return a.Val, true
		}
	}
	return "", false
}

func attribute(node *html.Node, key string) string {
	value, _ := lookup(node, key)
	return value
}

// keyword is the value of an attribute whose case and surrounding space do not count.
func keyword(node *html.Node, key string) string {
	return strings.ToLower(strings.Trim(attribute(node, key), space))
}

func has(node *html.Node, key string) bool {
	_, found := lookup(node, key)
	return found
}

func hasWord(list, word string) bool {
	for field := range strings.FieldsSeq(list) {
		if strings.EqualFold(field, word) {
			return true
		}
	}
	return false
}

func set(node *html.Node, key, value string) {
	for i := range node.Attr {
		if a := &node.Attr[i]; a.Key == key && a.Namespace == "" {
			a.Val = value
			return
		}
	}
	node.Attr = append(node.Attr, html.Attribute{Key: key, Val: value})
}

func unset(node *html.Node, key string) {
	node.Attr = slices.DeleteFunc(node.Attr, func(a html.Attribute) bool { return a.Key == key })
}

func removeChildren(node *html.Node) {
	for node.FirstChild != nil {
		node.RemoveChild(node.FirstChild)
	}
}

// ownText joins the text directly inside node.
func ownText(node *html.Node) string {
	if only := node.FirstChild; only != nil && only == node.LastChild && only.Type == html.TextNode {
		return only.Data
	}
	var text strings.Builder
	for child := range node.ChildNodes() {
		if child.Type == html.TextNode {
			text.WriteString(child.Data)
		}
	}
	return text.String()
}

func setText(node *html.Node, text string) {
	removeChildren(node)
	if text != "" {
		node.AppendChild(&html.Node{Type: html.TextNode, Data: text})
	}
}

func collapseSpace(text string) string {
	text = strings.Trim(text, space)
	if !strings.ContainsAny(text, space[1:]) && !strings.Contains(text, "  ") {
		return text
	}
	return strings.Join(strings.Fields(text), " ")
}

// label is what a person would call a link.
func label(link *html.Node) string {
	const enough = 200
	text := ""
	for node := range link.Descendants() {
		if node.Type == html.TextNode && node.Parent.Data != "style" && node.Parent.Data != "script" {
			text += node.Data
		} else if node.DataAtom == atom.Img {
			text += " " + attribute(node, "alt") + " "
		}
		if len(text) > enough {
			if text = collapseSpace(text); len(text) > enough {
				return strings.ToValidUTF8(text[:enough], "")
			}
		}
	}
	text = collapseSpace(text)
	for _, key := range [...]string{"aria-label", "title", "alt"} {
		if text == "" {
			text = collapseSpace(attribute(link, key))
		}
	}
	return text
}
