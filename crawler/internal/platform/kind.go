package platform

import (
	"strings"

	"golang.org/x/net/html"

	"sitekeep/crawler/internal/recipe"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/weburl"
)

const (
	// littleText, in bytes, is no more than a form's own labels and help.
	littleText   = 400
	leastTeasers = 3
)

// A weight is the bytes of a page's text outside its furniture, by where they stand.
type weight struct {
	all, inLinks, inTeasers int
	teased                  map[string]bool // keys of the pages that teasers stand for
	hasForm                 bool
}

// guessKind is for a page of which no recipe says. Listings and tools are left out of books, so in doubt it is content.
func (p *Page) guessKind(root *html.Node) record.Kind {
	w := weight{teased: map[string]bool{}}
	p.weigh(root, &w, false, false)
	atListing := recipe.KindSigns().Listings.Match(strings.TrimPrefix(p.own, weburl.Origin(p.own)))
	switch rest := w.all - w.inTeasers; {
	case w.hasForm && w.all-w.inLinks < littleText:
		return record.KindTool
	case len(w.teased) >= leastTeasers && rest < littleText && rest < w.inTeasers/2,
		atListing && 2*max(w.inTeasers, w.inLinks) > w.all:
		return record.KindListing
	}
	return record.KindContent
}

func (p *Page) weigh(parent *html.Node, w *weight, inLink, inTeaser bool) {
	signs := recipe.KindSigns()
	for node := range parent.ChildNodes() {
		if node.Type == html.TextNode {
			size := len(strings.TrimSpace(node.Data))
			if w.all += size; inLink {
				w.inLinks += size
			}
			if inTeaser {
				w.inTeasers += size
			}
		}
		if node.Type != html.ElementNode || !inTeaser && signs.Furniture.Match(node) {
			continue
		}
		w.hasForm = w.hasForm || signs.Forms.Match(node)
		teaser := inTeaser
		if !inTeaser && signs.Teasers.Match(node) {
			if key := p.teasedBy(node); key != "" {
				teaser, w.teased[key] = true, true
			}
		}
		p.weigh(node, w, inLink || node.Data == "a", teaser)
	}
}

// teasedBy is the key of the other page to which a box's first headline links, or "".
func (p *Page) teasedBy(box *html.Node) string {
	headline := first(box, recipe.KindSigns().Headlines)
	if headline == nil {
		return ""
	}
	var link *html.Node
	for node := range headline.Descendants() {
		if node.Data == "a" && link == nil {
			link = node
		}
	}
	for node := headline; link == nil && node != box; node = node.Parent {
		if node.Data == "a" {
			link = node
		}
	}
	// A post's headline often links to the post itself, by a place in some other address of its thread.
	if link == nil || !p.leadsElsewhere(link) || strings.Contains(p.addressOf(link), "#") {
		return ""
	}
	return weburl.Key(p.addressOf(link))
}
