package evidence

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// Touches are the inline styles that scripts give a page's own boxes, such as a sidebar's width. Differ overlooks them,
// so a page that skips the browser is given those that its scripts gave every page before it. "" is a box left alone.
type Touches map[box]string

// A box is an element as it was sent, named so that it is known again on another page.
type box struct{ self, parent name }

type name struct{ tag, id, class string }

func boxOf(node *html.Node) box {
	nameOf := func(node *html.Node) name { return name{node.Data, attribute(node, "id"), attribute(node, "class")} }
	return box{nameOf(node), nameOf(node.Parent)}
}

// TouchesOf compares a page as it was sent with what the browser made of it. Only a box that is alone of its kind counts.
func TouchesOf(sent, rendered *html.Node) Touches {
	before, repeated := stylesOf(sent)
	after, _ := stylesOf(rendered)
	touches := Touches{}
	for box, style := range before {
		switch now := after[box]; {
		case repeated[box]:
		case now == style || withoutAnchoring(now) == withoutAnchoring(style):
			touches[box] = ""
		default:
			touches[box] = now
		}
	}
	return touches
}

// stylesOf gives the style of the first box of each kind.
func stylesOf(root *html.Node) (styles map[box]string, repeated map[box]bool) {
	styles, repeated = map[box]string{}, map[box]bool{}
	for node := range root.Descendants() {
		if node.Type != html.ElementNode {
			continue
		}
		box := boxOf(node)
		if _, seen := styles[box]; seen {
			repeated[box] = true
		} else {
			styles[box] = attribute(node, "style")
		}
	}
	return styles, repeated
}

// withoutAnchoring drops what only serves a button that the scripts added.
func withoutAnchoring(style string) string {
	return strings.Trim(strings.NewReplacer(" ", "", "position: relative", "").Replace(style), ";")
}

// adopt adds what a page showed, and reports false if that goes against earlier pages.
func (t Touches) adopt(seen Touches) bool {
	for box, style := range t {
		if now, present := seen[box]; present && now != style {
			return false
		}
	}
	for box, style := range seen {
		if style != "" {
			t[box] = style
		}
	}
	return true
}

// Touch gives a skipped page the styles that its scripts would have.
func (p *Page) Touch(root *html.Node) {
	for node := range root.Descendants() {
		if len(p.touches) == 0 {
			return
		}
		if node.Type != html.ElementNode {
			continue
		}
		if style, touched := p.touches[boxOf(node)]; touched {
			delete(p.touches, boxOf(node))
			others := slices.DeleteFunc(node.Attr, func(a html.Attribute) bool { return a.Key == "style" })
			node.Attr = append(others, html.Attribute{Key: "style", Val: style})
		}
	}
}
