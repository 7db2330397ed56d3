package layout

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Navigation is what a page says about its place in its site. Addresses are as it wrote them.
type Navigation struct {
	Next, Up string
	// Before and After are the neighbouring pages of the same article or thread, by the word of the site's recipe.
	Before, After string
	Trail         []string   // its breadcrumbs, outermost first
	Menus         []MenuItem // the entries of its menus, and of its own list if it is a table of contents
	Links         []string   // all that its main region links to
	IsContents    bool       // its main region is mostly links
}

// A MenuItem is an entry of a nested list. One with no Address is a heading for those below it.
type MenuItem struct {
	Address, Label string
	Depth          int
	InContent      bool
}

// Navigation reads closed menus too.
func (p *Page) Navigation() Navigation {
	region := p.Landmark()
	r := navigationReader{region: region}
	r.Next, r.Up = p.Head.Meta["sitekeep:next"], p.Head.Meta["sitekeep:up"]
	text, linked := 0, 0
	region.Walk(func(b *Box) bool {
		if b.IsText() {
			text, linked = text+b.Text, linked+b.Linked
		}
		return !b.Furniture
	})
	r.IsContents = linked*2 > text
	r.read(p.Body.Node, p.Body, place{})
	return r.Navigation
}

type navigationReader struct {
	Navigation
	region *Box
}

// A place is what the elements around a link make of it.
type place struct {
	inRegion, inMenu, inTrail, isPassing bool
	depth                                int
}

func (r *navigationReader) read(n *html.Node, b *Box, at place) {
	var h hint
	if b != nil {
		h = b.hint
	} else {
		h = hintOf(n)
	}
	at.inRegion = at.inRegion || b == r.region
	if b == r.region {
		at.inMenu = false
	}
	at.inMenu = at.inMenu || b != nil && b.Furniture || b == nil && h&(chrome|namedChrome|markedChrome) != 0
	at.isPassing = at.isPassing || h&(passing|comments) != 0 && b != nil && !b.holdsMain && !b.holdsH1
	at.inTrail = at.inTrail || len(r.Trail) == 0 && isTrail(n)
	switch n.DataAtom {
	case atom.A:
		r.readLink(n, at)
		return
	case atom.Pre, atom.Svg:
		return
	case atom.Li, atom.Dt:
		if isContent := at.inRegion && !at.inMenu; !at.inTrail && !at.isPassing && (!isContent || r.IsContents) {
			r.Menus = append(r.Menus, menuItem(n, at.depth, isContent))
		}
		at.depth++
	case atom.Dd:
		at.depth++
	}
	for child, box := range b.childNodes(n) {
		if child.Type == html.ElementNode {
			r.read(child, box, at)
		}
	}
}

func (r *navigationReader) readLink(n *html.Node, at place) {
	address := Attr(n, "href")
	if address == "" || address[0] == '#' {
		return
	}
	rel, key := Attr(n, "rel"), strings.ToLower(Attr(n, "accesskey"))
	isNext := func(name string) bool { return lastWord(name) == "next" }
	switch {
	case IsPart(n, "next"):
		r.After = firstOf(r.After, address)
	case IsPart(n, "previous"):
		r.Before = firstOf(r.Before, address)
	case HasWord(rel, "up") || key == "u":
		r.Up = firstOf(r.Up, address)
	case HasWord(rel, "next") || key == "n" || slices.ContainsFunc(strings.Fields(Attr(n, "class")), isNext):
		r.Next = firstOf(r.Next, address)
	case at.inTrail:
		r.Trail = append(r.Trail, address)
	case at.inRegion && !at.inMenu:
		r.Links = append(r.Links, address)
	}
}

// isTrail recognises breadcrumbs, but not a wiki's trace of the pages that were last visited.
func isTrail(n *html.Node) bool {
	if len(n.Attr) == 0 || n.DataAtom == atom.Body {
		return false
	}
	names := strings.ToLower(Attr(n, "class") + Attr(n, "id") + Attr(n, "aria-label") + Attr(n, "itemtype"))
	if !containsAny(names, "breadcrumb", "youarehere") || containsAny(names, "has-", "with-", "no-") {
		return false
	}
	for inner := range n.Descendants() {
		if HasWord(Attr(inner, "class"), "trace") || inner.DataAtom == atom.H1 {
			return false
		}
	}
	return n.DataAtom != atom.A && n.DataAtom != atom.Bdi
}

// menuItem takes the first link and text of an entry that come before any list within it.
func menuItem(entry *html.Node, depth int, inContent bool) MenuItem {
	item := MenuItem{Depth: depth, InContent: inContent}
	for n := range entry.Descendants() {
		switch {
		case n.DataAtom == atom.Ul || n.DataAtom == atom.Ol || n.DataAtom == atom.Dl:
			return item
		case n.DataAtom == atom.A && item.Address == "" && !strings.HasPrefix(Attr(n, "href"), "#"):
			item.Address = Attr(n, "href")
		case n.Type == html.TextNode && item.Label == "":
			item.Label = Squeeze(n.Data)
		}
	}
	return item
}

// The kinds of page, as the crawler names them.
const (
	KindContent = "content"
	KindListing = "listing"
	KindTool    = "tool"
)

// GuessKind says content in doubt.
func (p *Page) GuessKind() string {
	switch {
	case p.isSignIn():
		return KindTool
	case p.isListing():
		return KindListing
	}
	return KindContent
}

// isListing guesses whether the page is only teasers for other pages, as a blog's archive is.
func (p *Page) isListing() bool {
	region, teasers, teased, text := p.Landmark(), 0, 0, 0
	region.Walk(func(b *Box) bool {
		switch {
		case b.Furniture:
			return false
		case b.IsText():
			text += b.Text
		case b != region && b.Block && (b.isNamedAsPost() || b.DataAtom == atom.Li && b.Prose > 0) && b.pointsAway():
			teasers, teased = teasers+1, teased+b.Text
			return false
		}
		return true
	})
	hasOwnText := text > shortestArticle && text*4 > teased
	return teasers > 0 && !hasOwnText && len(p.Posts()) == 0 && (teasers > 1 || region.holdsH1 && text > 0 && !p.declaresArticle())
}

// isSignIn guesses whether the page is only a form that asks for a password.
func (p *Page) isSignIn() bool {
	region := p.Landmark()
	if region.Prose > 0 || region.Text > 600 {
		return false
	}
	for n := range region.Nodes(func(b *Box) bool { return b.Furniture }) {
		if n.DataAtom == atom.Input && strings.EqualFold(Attr(n, "type"), "password") {
			return true
		}
	}
	return false
}
