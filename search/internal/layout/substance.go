package layout

import (
	"iter"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Substance is all that the page itself says, comments included. Unlike Content it cuts nothing that
// may be the page's own, since two pages with equal substance are taken for one.
func (p *Page) Substance() iter.Seq[*html.Node] {
	regions, size := p.regions(), 0
	for _, region := range regions {
		size += region.Text
	}
	return func(yield func(*html.Node) bool) {
		for _, region := range regions {
			if !yieldSubstance(region.Node, region, size, yield) {
				return
			}
		}
	}
}

// yieldSubstance also goes into what doesn't show and so has no box, such as a closed tab or a video.
func yieldSubstance(n *html.Node, b *Box, size int, yield func(*html.Node) bool) bool {
	if !yield(n) {
		return false
	}
	for child, box := range b.childNodes(n) {
		var omitted bool
		switch {
		case child.Type != html.ElementNode:
			omitted = child.Type != html.TextNode
		case box != nil:
			omitted = box.Furniture || box.isPassing(size)
		default:
			omitted = isCodeOrInput(child.DataAtom) || hintOf(child)&(chrome|namedChrome|markedChrome|passing) != 0
		}
		if !omitted && !yieldSubstance(child, box, size, yield) {
			return false
		}
	}
	return true
}

func isCodeOrInput(tag atom.Atom) bool {
	return tag == atom.Script || tag == atom.Style || tag == atom.Noscript || tag == atom.Input || tag == atom.Meta || tag == atom.Link
}

// isReplyForm recognises the box in which a visitor would write a comment.
func (b *Box) isReplyForm() bool {
	const longest = 700
	if b.Text > longest || b.holdsMain || b.holdsH1 || b.holdsPost || b.DataAtom != atom.Form && (b.hint&comments == 0 || !namesReplyForm(b.Node)) {
		return false
	}
	if b.DataAtom != atom.Form {
		return true
	}
	for n := range b.Descendants() {
		if n.DataAtom == atom.Textarea {
			return true
		}
	}
	return false
}

func namesReplyForm(n *html.Node) bool {
	names := strings.ToLower(Attr(n, "id") + " " + Attr(n, "class"))
	return strings.Contains(names, "respond") || strings.Contains(names, "comment-form") || strings.Contains(names, "commentform")
}

// regions are the parts that the recipe marked, or else the main landmark and any comments outside it.
func (p *Page) regions() (found []*Box) {
	isMarked := false
	p.Body.Walk(func(b *Box) bool {
		if b.hint&(markedMain|markedPost) == 0 {
			return b.hint&markedChrome == 0 || b.holdsMain
		}
		found, isMarked = append(found, b), isMarked || b.Text > 0
		return false
	})
	if isMarked {
		return found
	}
	found = nil
	main := p.Landmark()
	p.Body.Walk(func(b *Box) bool {
		isRegion := b == main || b.hint&comments != 0 && b.hint&passing == 0 && !b.Furniture && !b.holdsMain
		if isRegion {
			found = append(found, b)
		}
		return !isRegion && !b.Furniture
	})
	return found
}

// longestNotice is the most text that a counter or a time stamp has.
const longestNotice = 120

// isPassing recognises a small part that changes by itself, in a page whose regions hold size bytes of text.
func (b *Box) isPassing(size int) bool {
	switch {
	case b.Text == 0 || b.Text*2 > size || b.holdsMain || b.holdsH1 || b.IsHeading() || b.isTabular():
		return false
	case b.DataAtom == atom.Time || b.Data == "relative-time":
		return mentions(b, " ago", "just now", "yesterday", "前", "昨天")
	case b.hint&passing != 0:
		return b.Text <= longestNotice || b.Linked*4 > b.Text
	case !b.Block:
		return false
	case b.Text <= longestNotice && b.Own == b.Text && b.DataAtom != atom.Pre:
		return b.hasDigit() && mentions(b, "viewed ", " views", "views:", "visitor number", "visitors:", "users online",
			"page generated", "generated at", "generated on", "generated in", "rendered in", "次浏览", "浏览量", "阅读量", "访问量")
	}
	return b.Linked*2 > b.Text && b.opensWith("recent", "latest", "popular", "related", "most read", "最新", "最近", "热门", "相关")
}

func (b *Box) hasDigit() (found bool) {
	b.Walk(func(inner *Box) bool {
		found = found || inner.IsText() && strings.ContainsAny(inner.Data, "0123456789")
		return !found
	})
	return found
}

func mentions(b *Box, phrases ...string) bool {
	line := strings.ToLower(b.Line())
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(line, phrase) })
}

// opensWith reports whether b starts with, or directly follows, a heading that starts with one of words.
func (b *Box) opensWith(words ...string) bool {
	heading := b.First
	for heading != nil && heading.Text == 0 {
		heading = heading.Next
	}
	if b.DataAtom == atom.Ul || b.DataAtom == atom.Ol {
		heading = b.previous
	}
	if heading == nil || !heading.IsHeading() || heading.DataAtom == atom.H1 {
		return false
	}
	line := strings.ToLower(heading.Line())
	return slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(line, word) })
}
