// Package layout works out what a page's markup is for: what shows, what is the site's
// furniture (menus, footers, adverts), and what is the page's own text.
package layout

import (
	"bytes"
	"iter"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A Box is a visible element or run of text, with the measures that tell prose from clutter.
// Lengths are in bytes, which makes a Chinese character worth about three letters.
type Box struct {
	*html.Node
	Up, First, Next *Box

	Text      int // all the text inside
	Linked    int // the part of Text that is in links
	Own       int // the text that flows in this block rather than in a block within it
	OwnLinked int
	Prose     int // the text inside that is in paragraphs

	previous    *Box // the nearest box before this one, under the same parent, that has text
	hint        hint
	Block       bool
	Furniture   bool
	holdsMain   bool // it is or contains a main landmark or the declared body of an article
	holdsH1     bool
	holdsPost   bool // it is or contains a marked one
	holdsCredit bool
	holdsAuthor bool
	isPost      bool // known once Page.Posts has run
}

// A Page is a parsed document.
type Page struct {
	Root *html.Node
	Body *Box
	Head Head

	posts    []*Post
	landmark *Box
}

// Parse reads UTF-8 HTML. It never fails: what can't be parsed is read as plain paragraphs.
func Parse(content []byte) *Page {
	content = bytes.TrimPrefix(content, []byte("\ufeff"))
	root, err := html.Parse(bytes.NewReader(closeEmptyElements(content)))
	if err != nil {
		root = flatten(content)
	}
	return Read(root)
}

// Read measures a parsed document, and leaves it as it is.
func Read(root *html.Node) *Page {
	page := &Page{Root: root}
	body := page.Head.read(root)
	if body == nil {
		body = &html.Node{Type: html.ElementNode, DataAtom: atom.Body, Data: "body"}
	}
	page.Body = new(measurer).measure(body, nil, false)
	markFurniture(page.Body)
	return page
}

// Children yields the boxes directly inside b.
func (b *Box) Children() iter.Seq[*Box] {
	return func(yield func(*Box) bool) {
		for child := b.First; child != nil && yield(child); child = child.Next {
		}
	}
}

// Walk visits b and, wherever visit returns true, the boxes inside.
func (b *Box) Walk(visit func(*Box) bool) {
	if visit(b) {
		for child := b.First; child != nil; child = child.Next {
			child.Walk(visit)
		}
	}
}

// childNodes yields each child of n, whose box is b, with its own box. What doesn't show has none.
func (b *Box) childNodes(n *html.Node) iter.Seq2[*html.Node, *Box] {
	return func(yield func(*html.Node, *Box) bool) {
		var next *Box
		if b != nil {
			next = b.First
		}
		for child := n.FirstChild; child != nil; child = child.NextSibling {
			var box *Box
			if next != nil && next.Node == child {
				box, next = next, next.Next
			}
			if !yield(child, box) {
				return
			}
		}
	}
}

// Nodes yields the elements inside b, hidden ones too, but none of a box that skip refuses.
func (b *Box) Nodes(skip func(*Box) bool) iter.Seq2[*html.Node, *Box] {
	return func(yield func(*html.Node, *Box) bool) { b.yieldNodes(b.Node, skip, yield) }
}

func (b *Box) yieldNodes(n *html.Node, skip func(*Box) bool, yield func(*html.Node, *Box) bool) bool {
	for child, box := range b.childNodes(n) {
		if child.Type == html.ElementNode && (box == nil || !skip(box)) && (!yield(child, box) || !box.yieldNodes(child, skip, yield)) {
			return false
		}
	}
	return true
}

// IsText reports whether b is a run of text rather than an element.
func (b *Box) IsText() bool { return b.Type == html.TextNode }

// IsHeading reports whether b is one of h1 to h6, or plays that role.
func (b *Box) IsHeading() bool {
	switch b.DataAtom {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return true
	}
	return b.Block && Attr(b.Node, "role") == "heading"
}

// IsPopUp reports whether b stands inside a line, but shows apart from it, as a tooltip does.
func (b *Box) IsPopUp() bool { return b.hint&popUp != 0 && !b.Block && !b.Furniture }

// Attr returns an attribute's value, or "".
func Attr(n *html.Node, name string) string {
	for i := range n.Attr {
		if n.Attr[i].Key == name {
			return n.Attr[i].Val
		}
	}
	return ""
}

// A measurer allocates boxes in slabs, as a page has thousands.
type measurer struct {
	slab     []Box
	listings int // that are open
}

// isIndentation knows the spacing between a block's edges and the blocks in it, which is a third of most pages' nodes.
func (m *measurer) isIndentation(text *html.Node, in *Box, afterBlock bool) bool {
	next := text.NextSibling
	return in.Block && m.listings == 0 && in.DataAtom != atom.Form && (next == nil || afterBlock && isBlock(next.DataAtom)) &&
		strings.Trim(text.Data, " \t\r\n") == ""
}

func (m *measurer) measure(n *html.Node, up *Box, inLink bool) *Box {
	if len(m.slab) == 0 {
		m.slab = make([]Box, 128)
	}
	b := &m.slab[0]
	m.slab = m.slab[1:]
	b.Node, b.Up = n, up
	if b.IsText() {
		b.Text = len(strings.TrimSpace(n.Data))
		if inLink {
			b.Linked = b.Text
		}
		b.Own, b.OwnLinked = b.Text, b.Linked
		return b
	}
	b.Block = isBlock(n.DataAtom)
	b.hint = hintOf(n)
	b.holdsMain, b.holdsH1 = b.hint&(landmark|articleBody) != 0, n.DataAtom == atom.H1
	b.holdsPost, b.holdsCredit = b.hint&markedPost != 0, b.hint&credit != 0
	b.holdsAuthor = b.holdsCredit && authorSureness(n) > unlikely
	inLink = inLink || n.DataAtom == atom.A && Attr(n, "href") != ""
	tail := &b.First
	if n.DataAtom == atom.Pre {
		m.listings++
		defer func() { m.listings-- }()
	}
	var previous *Box
	for c, afterBlock := n.FirstChild, true; c != nil; c = c.NextSibling {
		if c.Type == html.TextNode && !m.isIndentation(c, b, afterBlock) || c.Type == html.ElementNode && isVisible(c) {
			*tail = m.measure(c, b, inLink)
			b.absorb(*tail)
			if (*tail).previous = previous; (*tail).Text > 0 {
				previous = *tail
			}
			afterBlock, tail = (*tail).Block, &(*tail).Next
		}
	}
	b.Prose += b.ownProse()
	return b
}

func (b *Box) absorb(child *Box) {
	b.Text += child.Text
	b.Linked += child.Linked
	b.Prose += child.Prose
	b.holdsMain = b.holdsMain || child.holdsMain
	b.holdsH1 = b.holdsH1 || child.holdsH1
	b.holdsPost = b.holdsPost || child.holdsPost
	b.holdsAuthor = b.holdsAuthor || child.holdsAuthor
	b.holdsCredit = b.holdsCredit || child.holdsCredit
	if !child.Block {
		b.Own += child.Own
		b.OwnLinked += child.OwnLinked
	}
}

// shortestParagraph is the least unlinked text that reads as prose rather than as a label.
const shortestParagraph = 50

func (b *Box) ownProse() int {
	if plain := b.Own - b.OwnLinked; b.Block && plain >= shortestParagraph && plain*2 > b.OwnLinked {
		return b.Own
	}
	return 0
}
