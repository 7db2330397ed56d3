package layout

import (
	"strings"

	"golang.org/x/net/html/atom"
)

// shortestArticle is the least prose that is worth cutting a page down to.
const shortestArticle = 200

// article finds the box that holds the most prose for the least clutter, or nil if the page isn't an article.
func (p *Page) article() *Content {
	c := &Content{clutter: map[*Box]bool{}, isArticle: true}
	finder := articleFinder{content: c, body: p.Body}
	finder.weigh(p.Body)
	if finder.best == nil || finder.bestWeight < shortestArticle {
		return nil
	}
	c.Root = finder.narrow(finder.best)
	if !p.declaresArticle() && (!p.isCluttered(c) || p.declaresProduct() || c.Root.Prose*2 < c.Root.Linked*3) {
		return nil
	}
	c.Headline = p.Headline()
	c.trim()
	return c
}

// isCluttered reports whether the page has the trappings of a news site or blog around its prose.
func (p *Page) isCluttered(c *Content) bool {
	return len(c.clutter) >= 3 || c.Root.DataAtom == atom.Article && len(c.clutter) > 0 || p.Body.Linked > 1000 && c.Root.Prose*2 > p.Body.Prose
}

type articleFinder struct {
	content    *Content
	body       *Box
	best       *Box
	bestWeight int
	weights    map[*Box]int
}

// weigh counts prose for a box and the rest against it, and notes the clutter that it meets.
func (f *articleFinder) weigh(b *Box) int {
	if b.IsText() {
		return 0
	}
	if b.Furniture || f.isClutter(b) {
		if !b.Furniture && b.Text > 0 {
			f.content.clutter[b] = true
		}
		return -min(b.Text/4, 100)
	}
	weight := b.ownProse()
	if b.Block && weight == 0 {
		weight = b.ownLabelWeight()
	}
	if b.DataAtom == atom.Pre {
		return b.Text
	}
	for child := range b.Children() {
		weight += f.weigh(child)
	}
	if b.isPictureLabel(f.body) || b.isTeaser() {
		return min(weight, 0)
	}
	if weight > 0 {
		if f.weights == nil {
			f.weights = map[*Box]int{}
		}
		f.weights[b] = weight
	}
	if weight > f.bestWeight && b.DataAtom != atom.P {
		f.best, f.bestWeight = b, weight
	}
	return weight
}

// ownLabelWeight is the weight of text too short or too linked to be prose.
func (b *Box) ownLabelWeight() int {
	switch b.DataAtom {
	case atom.P, atom.Li, atom.Td, atom.Th, atom.Dd, atom.Dt, atom.H2, atom.H3, atom.H4:
		return (b.Own-b.OwnLinked)/2 - b.OwnLinked/2
	}
	return -b.Own / 2
}

func (f *articleFinder) isClutter(b *Box) bool {
	switch {
	case b.holdsMain || b == f.body:
		return false
	case b.hint&comments != 0:
		return !b.holdsH1 && f.body.Prose-b.Prose > shortestArticle
	case b.hint&(trimming|masthead) != 0:
		isWrapper := b.Prose*5 > f.body.Prose*2 || b.holdsH1 && b.Prose > 600
		isPartOfSentence := !b.Block && b.Up.Own > b.Own+shortestParagraph && b.Text < 40
		return !isWrapper && !isPartOfSentence && !b.IsHeading() && !b.embedsQuotation()
	}
	return false
}

// narrow goes down from b while one child has nearly all its weight: the rest is a standfirst, a notice or a teaser.
func (f *articleFinder) narrow(b *Box) *Box {
	whole := f.weights[b]
	best := b
	b.Walk(func(inner *Box) bool {
		weight := f.weights[inner]
		if inner.hint&articleBody != 0 && weight*2 > whole {
			best = inner
			whole = weight
		} else if weight*100 >= whole*85 && inner.isContainer() {
			best = inner
		}
		return weight*2 > whole
	})
	return best
}

func (b *Box) isContainer() bool {
	switch b.DataAtom {
	case atom.Div, atom.Article, atom.Section, atom.Main:
		return true
	}
	return false
}

// isTeaser recognises a card for another page: a linked heading and a few lines.
func (b *Box) isTeaser() bool {
	if b.Text > 600 || b.Linked == 0 || !b.Block || b.IsHeading() || b.holdsH1 {
		return false
	}
	found := false
	b.Walk(func(inner *Box) bool {
		found = found || inner.IsHeading() && inner.Text > 0 && inner.Linked*10 >= inner.Text*9
		return !found
	})
	return found
}

func (b *Box) isPictureLabel(root *Box) bool {
	if b.hint&pictureLabel != 0 {
		return b.Prose*2 <= root.Prose && !b.holdsMain
	}
	if b.DataAtom != atom.Figure {
		return false
	}
	holdsText := false
	b.Walk(func(inner *Box) bool {
		holdsText = holdsText || inner.DataAtom == atom.Table || inner.DataAtom == atom.Pre || inner.DataAtom == atom.Blockquote
		return !holdsText
	})
	return !holdsText
}

// Headline is the heading that the page's title repeats, or else its first h1. One in the furniture is a last resort.
func (p *Page) Headline() string {
	title := strings.ToLower(p.Head.Title + "\n" + p.Head.Meta["og:title"])
	best, bestRank := "", 0
	p.Body.Walk(func(b *Box) bool {
		if !b.IsHeading() {
			return true
		}
		line, rank := b.Line(), 0
		lower := strings.ToLower(line)
		isRepeated := len(line) > 10 && strings.Contains(title, lower) || strings.HasPrefix(title, lower+" ") || strings.HasPrefix(title, lower+"\n")
		if line == "" || !isRepeated && b.DataAtom != atom.H1 {
			return false
		}
		if isRepeated {
			rank += 2
		}
		if !b.isInFurniture() {
			rank += 3
		}
		if best == "" || rank > bestRank || rank == bestRank && isRepeated && len(line) > len(best) {
			best, bestRank = line, rank
		}
		return false
	})
	return best
}

// isInFurniture also counts a header of the whole site, which is furniture only if it is mostly links.
func (b *Box) isInFurniture() (inHeader bool) {
	for b = b.Up; b != nil; b = b.Up {
		if b.Furniture {
			return true
		}
		if b.DataAtom == atom.Article || b.hint&landmark != 0 {
			return false
		}
		inHeader = inHeader || b.hint&masthead != 0 && b.Linked > 0
	}
	return inHeader
}
