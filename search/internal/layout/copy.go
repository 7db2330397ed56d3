package layout

import (
	"cmp"
	"mime"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Copy returns the content as a new tree under a div, with an article's headline put first.
// It keeps ids, classes and addresses as they are, and drops event handlers, and styles outside drawings.
func (c *Content) Copy() *html.Node {
	root := element(atom.Div)
	if c.Headline != "" {
		heading := element(atom.H1)
		heading.AppendChild(&html.Node{Type: html.TextNode, Data: c.Headline})
		root.AppendChild(heading)
	}
	if c.Root.isContainer() || c.Root.DataAtom == atom.Body || c.Root.DataAtom == atom.Td || c.Root.DataAtom == atom.Li {
		if id := Attr(c.Root.Node, "id"); id != "" {
			root.Attr = []html.Attribute{{Key: "id", Val: id}}
		}
		c.copyChildren(c.Root, root)
	} else if c.Root.isTabular() && c.Root.DataAtom != atom.Table {
		root.AppendChild(element(atom.Table))
		c.copyInto(c.Root, root.LastChild)
	} else {
		c.copyInto(c.Root, root)
	}
	return root
}

func (c *Content) copyChildren(b *Box, parent *html.Node) {
	for child := range b.Children() {
		c.copyInto(child, parent)
	}
}

func (c *Content) copyInto(b *Box, parent *html.Node) {
	if c.Omits(b) {
		return
	}
	if drawing := b.asPicture(); drawing != nil {
		parent.AppendChild(drawing)
		return
	}
	switch b.DataAtom {
	case atom.Template, atom.Form, atom.Button, atom.Label, atom.Object, atom.Embed:
		c.copyChildren(b, parent)
		return
	}
	n := &html.Node{Type: b.Type, DataAtom: b.DataAtom, Data: b.Data, Namespace: b.Namespace}
	n.Attr = slices.DeleteFunc(slices.Clone(b.Attr), func(a html.Attribute) bool {
		return a.Key == "style" && b.Namespace == "" || len(a.Key) > 2 && a.Key[:2] == "on"
	})
	parent.AppendChild(n)
	if b.Namespace == "svg" {
		copyStyles(b.Node, n)
	}
	c.copyChildren(b, n)
}

// copyStyles keeps a drawing's own style sheets, without which its shapes are all black.
func copyStyles(from, to *html.Node) {
	for child := range from.ChildNodes() {
		if child.Type == html.ElementNode && child.Data == "style" && child.FirstChild != nil {
			style := &html.Node{Type: html.ElementNode, DataAtom: atom.Style, Data: "style", Namespace: child.Namespace}
			style.AppendChild(&html.Node{Type: html.TextNode, Data: child.FirstChild.Data})
			to.AppendChild(style)
		}
	}
}

// asPicture returns an img for an object or embed that shows a picture, as manuals do for their diagrams, or else nil.
func (b *Box) asPicture() *html.Node {
	if b.DataAtom != atom.Object && b.DataAtom != atom.Embed {
		return nil
	}
	source := cmp.Or(Attr(b.Node, "data"), Attr(b.Node, "src"))
	file, _, _ := strings.Cut(strings.ReplaceAll(source, "#", "?"), "?")
	kind := cmp.Or(Attr(b.Node, "type"), mime.TypeByExtension(path.Ext(file)), strings.TrimPrefix(file, "data:"))
	if source == "" || !strings.HasPrefix(kind, "image/") {
		return nil
	}
	picture := element(atom.Img)
	words := cmp.Or(Attr(b.Node, "aria-label"), Attr(b.Node, "title"), b.PlainText(func(*Box) bool { return false }))
	picture.Attr = []html.Attribute{{Key: "src", Val: source}, {Key: "alt", Val: words}}
	return picture
}

func element(tag atom.Atom) *html.Node {
	return &html.Node{Type: html.ElementNode, DataAtom: tag, Data: tag.String()}
}
