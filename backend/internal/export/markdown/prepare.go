package markdown

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"sitekeep/backend/internal/export/dom"
)

// prepare rewrites what the converter would lose or run together.
func prepare(content *html.Node) {
	for _, node := range slices.Collect(content.Descendants()) {
		if node.Type != html.ElementNode {
			continue
		}
		switch node.Data {
		case "svg", "template", "select":
			node.Parent.RemoveChild(node)
		case "a":
			// A tooltip mostly repeats the link, at length.
			node.Attr = slices.DeleteFunc(node.Attr, func(a html.Attribute) bool { return a.Key == "title" })
		case "math":
			formula(node)
		case "img":
			if dom.Attribute(node, "src") == "" {
				*node = html.Node{
					Type: html.TextNode, Data: dom.Attribute(node, "alt"), Parent: node.Parent, PrevSibling: node.PrevSibling, NextSibling: node.NextSibling,
				}
			}
		case "dt", "dd", "summary", "figcaption":
			rename(node, "div")
		case "sup", "sub":
			if !dom.Holds(node, "a") && node.FirstChild != nil { // 2<sup>8</sup> is not 28
				node.InsertBefore(&html.Node{Type: html.TextNode, Data: map[string]string{"sup": "^", "sub": "_"}[node.Data]}, node.FirstChild)
			}
		case "pre":
			noteLanguage(node)
		case "table":
			fitTable(node)
		}
	}
}

// formula keeps the TeX that MathML often carries, as code, in place of both forms run together.
func formula(math *html.Node) {
	source := dom.Attribute(math, "alttext")
	for node := range math.Descendants() {
		if node.Data == "annotation" && node.FirstChild != nil && strings.Contains(dom.Attribute(node, "encoding"), "tex") {
			source = node.FirstChild.Data
		}
	}
	if source != "" {
		rename(math, "code")
		math.FirstChild, math.LastChild = nil, nil
		math.AppendChild(&html.Node{Type: html.TextNode, Data: source})
	}
}

// noteLanguage finds the language where highlighters write it: on the block, or on a wrapper or two.
func noteLanguage(pre *html.Node) {
	node := pre
	for range 3 {
		for class := range strings.FieldsSeq(dom.Attribute(node, "class")) {
			for _, prefix := range []string{"language-", "highlight-source-", "highlight-"} {
				if name, found := strings.CutPrefix(class, prefix); found && !slices.Contains([]string{"default", "none"}, name) {
					pre.Attr = []html.Attribute{{Key: "class", Val: "language-" + name}}
					return
				}
			}
		}
		if node = node.Parent; node == nil {
			return
		}
	}
}

// fitTable keeps a table of data a table, with each cell on one line. One that lays out a page, or numbers
// the lines of code, gives way to its content.
func fitTable(table *html.Node) {
	if dom.Holds(table, "table") || !dom.Holds(table, "th") && (dom.Holds(table, "pre", "h1", "h2", "h3") || holdsLongList(table)) {
		unwrap(table)
		return
	}
	for node := range table.Descendants() {
		if node.Type != html.ElementNode {
			if isCode(node) { // a bar ends a cell even there
				node.Data = strings.ReplaceAll(node.Data, "|", `\|`)
			}
			continue
		}
		switch node.Data {
		case "ul", "ol", "li", "blockquote", "hr", "h1", "h2", "h3", "h4", "h5", "h6":
			rename(node, "div")
		case "pre":
			rename(node, "code")
		case "td", "th":
			for i, a := range node.Attr {
				if span, _ := strconv.Atoi(a.Val); span > widestSpan && (a.Key == "colspan" || a.Key == "rowspan") {
					node.Attr[i].Val = strconv.Itoa(widestSpan)
				}
			}
		}
	}
}

func isCode(text *html.Node) bool {
	for node := range text.Ancestors() {
		if slices.Contains([]string{"code", "kbd", "samp", "var", "tt"}, node.Data) {
			return true
		}
	}
	return false
}

func holdsLongList(root *html.Node) bool {
	const long = 10
	items := 0
	for node := range root.Descendants() {
		if node.Data == "li" && node.Type == html.ElementNode {
			items++
		}
	}
	return items > long
}

// widestSpan bounds the empty cells that stand for one that spans.
const widestSpan = 50

func unwrap(part *html.Node) {
	isCell := part.Data == "td" || part.Data == "th" || part.Data == "caption"
	rename(part, "div")
	for child := range part.ChildNodes() {
		if !isCell && child.Type == html.ElementNode {
			unwrap(child)
		}
	}
}

func rename(node *html.Node, name string) {
	node.Data, node.DataAtom, node.Namespace = name, atom.Lookup([]byte(name)), ""
}
