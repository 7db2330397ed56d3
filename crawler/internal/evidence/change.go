package evidence

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// A change is what was done to one node. Two with the same signature are the same to a reader.
type change struct {
	set                        []html.Attribute
	unset                      []string
	addedClasses, takenClasses []string
	before, first, last        []*html.Node // inserted as earlier siblings, first children and last children
	removed                    string       // the node's markup, since other markup at that place may not go

	signature string
}

func (c *change) noteAttributes(sent, rendered *html.Node) {
	for _, a := range rendered.Attr {
		if !isIgnored(a.Key) && !slices.Contains(sent.Attr, a) {
			c.set = append(c.set, a)
		}
	}
	for _, a := range sent.Attr {
		if !isIgnored(a.Key) && !slices.ContainsFunc(rendered.Attr, func(b html.Attribute) bool { return b.Key == a.Key }) {
			c.unset = append(c.unset, a.Key)
		}
	}
	if had, has := attribute(sent, "class"), attribute(rendered, "class"); had != has {
		c.addedClasses, c.takenClasses = wordsBeyond(has, had), wordsBeyond(had, has)
	}
}

// isIgnored is true for what is compared apart, what only explains, and what a recipe marks on every page anyway.
func isIgnored(key string) bool {
	return key == "class" || key == "title" || key == "data-sitekeep-part"
}

func wordsBeyond(list, other string) []string {
	known := strings.Fields(other)
	return slices.DeleteFunc(strings.Fields(list), func(word string) bool { return slices.Contains(known, word) })
}

// detached copies what was inserted out of the rendered page, and signs the change.
func (c change) detached() change {
	c.before, c.first, c.last = copies(c.before), copies(c.first), copies(c.last)
	return c.signed()
}

// essential is the change without what no reader would miss: see Differ. Marks of how far the page was scrolled go too.
func (c change) essential(node *html.Node) change {
	if c.signature == "" {
		return c
	}
	toPlace := node.Data == "a" && strings.HasPrefix(attribute(node, "href"), "#")
	overlooked := func(a html.Attribute) bool {
		return isOverlooked(node, a) || toPlace && strings.HasPrefix(a.Key, "data-") && !strings.Contains(a.Key, "sitekeep")
	}
	c.set = slices.DeleteFunc(slices.Clone(c.set), func(a html.Attribute) bool {
		return overlooked(a) || a.Key == "style" && withoutAnchoring(a.Val) == withoutAnchoring(attribute(node, "style"))
	})
	c.unset = slices.DeleteFunc(slices.Clone(c.unset), func(key string) bool { return overlooked(html.Attribute{Key: key}) })
	if toPlace {
		c.addedClasses, c.takenClasses = nil, nil
	}
	needed := func(nodes []*html.Node) []*html.Node {
		return slices.DeleteFunc(slices.Clone(nodes), func(added *html.Node) bool { return isControl(added) || added.Data == "meta" })
	}
	c.before, c.first, c.last = needed(c.before), needed(c.first), needed(c.last)
	return c.signed()
}

// withoutAnchoring drops what only serves a button that the scripts added.
func withoutAnchoring(style string) string {
	return strings.Trim(strings.NewReplacer(" ", "", "position: relative", "").Replace(style), ";")
}

func (c change) signed() change {
	var text strings.Builder
	for _, a := range c.set {
		writeAttribute(&text, a)
	}
	for i, words := range [...][]string{c.unset, c.addedClasses, c.takenClasses} {
		for _, word := range words {
			text.WriteString(" " + "!+-"[i:i+1] + word)
		}
	}
	for i, nodes := range [...][]*html.Node{c.before, c.first, c.last} {
		for _, node := range nodes {
			text.WriteString("^[]"[i:i+1] + markupOf(node, false))
		}
	}
	c.signature = text.String() + c.removed
	return c
}

func (c change) addsText() bool {
	return slices.ContainsFunc(slices.Concat(c.before, c.first, c.last), func(node *html.Node) bool { return len(Texts(node)) > 0 })
}

func (c change) onlyAddsClasses() bool {
	return c.signature == change{addedClasses: c.addedClasses}.signed().signature
}

// isWired reports whether the change uses names that must be unique in their page.
func (c change) isWired() bool { return strings.Contains(c.signature, "sitekeep") }

func (c change) apply(node *html.Node) {
	if c.removed != "" {
		node.Parent.RemoveChild(node)
		return
	}
	for _, added := range copies(c.before) {
		node.Parent.InsertBefore(added, node)
	}
	oldest := node.FirstChild
	for _, added := range copies(c.first) {
		node.InsertBefore(added, oldest)
	}
	for _, added := range copies(c.last) {
		node.AppendChild(added)
	}
	set := c.set
	if len(c.addedClasses)+len(c.takenClasses) > 0 {
		classes := append(wordsBeyond(attribute(node, "class"), strings.Join(slices.Concat(c.takenClasses, c.addedClasses), " ")), c.addedClasses...)
		set = append(slices.Clone(set), html.Attribute{Key: "class", Val: strings.Join(classes, " ")})
	}
	node.Attr = append(slices.DeleteFunc(node.Attr, func(a html.Attribute) bool {
		return slices.Contains(c.unset, a.Key) || slices.ContainsFunc(set, func(b html.Attribute) bool { return b.Key == a.Key })
	}), set...)
}

// copies are free of their page: a copied menu no longer marks it as the present one.
func copies(nodes []*html.Node) []*html.Node {
	var made []*html.Node
	for _, node := range nodes {
		copied := &html.Node{Type: node.Type, DataAtom: node.DataAtom, Data: node.Data, Namespace: node.Namespace}
		for _, a := range node.Attr {
			if a.Key == "class" {
				a.Val = strings.Join(slices.DeleteFunc(strings.Fields(a.Val), marksPresentPage), " ")
			}
			if a.Key != "aria-current" {
				copied.Attr = append(copied.Attr, a)
			}
		}
		for _, child := range copies(slices.Collect(node.ChildNodes())) {
			copied.AppendChild(child)
		}
		made = append(made, copied)
	}
	return made
}

func marksPresentPage(class string) bool { return strings.HasPrefix(class, "current") }

// markupOf writes a node down to be compared. What was sent is compared without its classes, which may mark the present page.
func markupOf(root *html.Node, sent bool) string {
	var text strings.Builder
	walk(root, func(node *html.Node) bool {
		text.WriteString("<" + strings.TrimSpace(node.Data))
		for _, a := range node.Attr {
			if !sent || a.Key != "class" && !strings.HasPrefix(a.Key, "aria-") {
				writeAttribute(&text, a)
			}
		}
		return true
	})
	return text.String()
}

// writeAttribute leaves out a box's height and its distance from the top, which follow from the length of its page.
func writeAttribute(text *strings.Builder, a html.Attribute) {
	text.WriteString(" " + a.Key + "=")
	if a.Key != "style" {
		text.WriteString(a.Val)
		return
	}
	for declaration := range strings.SplitSeq(a.Val, ";") {
		property, value, _ := strings.Cut(declaration, ":")
		if property = strings.TrimSpace(property); (property == "top" || strings.HasSuffix(property, "height")) && strings.HasSuffix(value, "px") {
			declaration = property
		}
		text.WriteString(declaration + ";")
	}
}
