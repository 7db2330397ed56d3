package evidence

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
)

// Differ reports whether a reader would miss something in a part of a page as it was sent. Both trees are stripped.
//
// Everything counts but what is useless without scripts or invisible: added buttons and anchor marks,
// bare wrappers, attributes for assistive software, and small moves of a box that has content of its own.
func Differ(sent, rendered *html.Node) bool {
	a, b := lookAt(sent), lookAt(rendered)
	for control, count := range a.controls {
		if b.controls[control] < count {
			return true
		}
	}
	return a.rest.String() != b.rest.String()
}

// A look is a tree written out without what Differ overlooks.
type look struct {
	rest     strings.Builder
	controls map[string]int
}

func lookAt(root *html.Node) *look {
	l := &look{controls: map[string]int{}}
	walk(root, func(node *html.Node) bool {
		if !isControl(node) {
			return write(&l.rest, node)
		}
		var control strings.Builder
		walk(node, func(inner *html.Node) bool { return write(&control, inner) })
		l.controls[control.String()]++
		return false
	})
	return l
}

// write writes one node, and reports whether what is in it counts.
func write(out *strings.Builder, node *html.Node) bool {
	switch {
	case node.Type == html.TextNode:
		for word := range strings.FieldsSeq(node.Data) {
			out.WriteString(word)
		}
	case node.Type != html.ElementNode, isWrapper(node):
	case node.Data == "meta", node.Data == "noscript", node.Data == "template" && holdsNoText(node):
		return false
	default:
		out.WriteString("<" + node.Data)
		attributes := node.Attr
		if len(attributes) > 1 {
			attributes = slices.SortedFunc(slices.Values(attributes), func(a, b html.Attribute) int { return strings.Compare(a.Key, b.Key) })
		}
		for _, a := range attributes {
			if a.Key == "style" {
				a.Val = withoutNudges(node, a.Val)
			}
			if !isOverlooked(node, a) && (a.Key != "style" || a.Val != "") {
				out.WriteString(" " + a.Key + "=" + a.Val)
			}
		}
		out.WriteByte('>')
	}
	return true
}

// isOverlooked knows attributes for assistive software, and the number that a copy button gives its listing.
func isOverlooked(node *html.Node, a html.Attribute) bool {
	return a.Key == "tabindex" || a.Key == "title" || a.Key == "data-sitekeep-part" || strings.HasPrefix(a.Key, "aria-") || a.Key == "id" && node.Data == "pre"
}

// isWrapper knows a span that says nothing, and the box that lets a table scroll on a small screen.
func isWrapper(node *html.Node) bool {
	if node.Data == "span" {
		return len(node.Attr) == 0
	}
	child := node.FirstChild
	return node.Data == "div" && child != nil && child == node.LastChild && (child.Data == "table" || child.Data == "div" && isWrapper(child)) && attribute(node, "style") == ""
}

// isControl knows a small button that leads nowhere, and the mark that links to a heading.
func isControl(node *html.Node) bool {
	if node.Type != html.ElementNode {
		return false
	}
	if child := node.FirstChild; node.Data == "nav" && child != nil && child == node.LastChild {
		return isControl(child)
	}
	names := attribute(node, "class") + attribute(node, "id") + attribute(node, "role")
	isMark := node.Data == "a" && strings.HasPrefix(attribute(node, "href"), "#")
	if node.Data != "button" && !isMark && !strings.Contains(names, "button") && !strings.Contains(names, "btn") {
		return false
	}
	text := strings.Join(Texts(node), "")
	if !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		text = ""
	}
	if text != "" && (isMark || !isCopying(names+text)) {
		return false
	}
	plain := true
	walk(node, func(inner *html.Node) bool {
		plain = plain && inner.Data != "img" && inner.Data != "label" && (inner.Data != "a" || inner == node && isMark || inner.Type != html.ElementNode)
		return plain
	})
	return plain
}

func isCopying(words string) bool {
	words = strings.ToLower(words)
	return len(words) < 100 && (strings.Contains(words, "copy") || strings.Contains(words, "clipboard") || strings.Contains(words, "复制"))
}

// withoutNudges drops the declarations that only make room beside a box. On a box with nothing in it,
// such as a chart's bar, its size is its content.
func withoutNudges(node *html.Node, style string) string {
	var kept []string
	for declaration := range strings.SplitSeq(strings.ReplaceAll(style, " ", ""), ";") {
		property, _, _ := strings.Cut(declaration, ":")
		nudge := declaration == "position:relative" || property == "cursor" ||
			(property == "float" || property == "width" || strings.HasPrefix(property, "margin")) && isLayout(node)
		if declaration != "" && !nudge {
			kept = append(kept, declaration)
		}
	}
	return strings.Join(kept, ";")
}

func isLayout(node *html.Node) bool {
	class := attribute(node, "class")
	return strings.Contains(class, "wrapper") || strings.Contains(class, "container") || len(Texts(node)) > 2
}
