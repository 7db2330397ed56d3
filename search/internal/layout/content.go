package layout

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"
)

// Content is a page's own text: a box, less the clutter inside it.
type Content struct {
	Root     *Box
	Headline string // an article's, which is not part of its text

	clutter   map[*Box]bool
	isArticle bool
}

// Content finds the page's own text. An article is cut close, to its paragraphs. Any other page,
// such as a manual's or a listing, keeps its whole main region but for the site's furniture.
func (p *Page) Content() *Content {
	region := p.Landmark()
	c := &Content{Root: region, clutter: map[*Box]bool{}}
	if p.IsThread() {
		return c
	}
	if region.hint&markedMain == 0 && !p.isManual(region) {
		if article := p.article(); article != nil {
			c = article
		}
	} else if region.hint&markedMain != 0 && !region.holdsH1 {
		c.Headline = p.Headline()
	}
	for _, post := range p.Posts() {
		if post.isComment || post.Box.hint&markedPost != 0 {
			c.omit(post)
		}
	}
	return c
}

// Landmark is the region that the site's recipe marked or the page declares as its main one, or else the body.
func (p *Page) Landmark() *Box {
	if p.landmark != nil {
		return p.landmark
	}
	best, prose := p.Body, p.Body.Prose
	p.Body.Walk(func(b *Box) bool {
		if b.Furniture {
			prose -= b.Prose
		}
		return b.Prose > 0 && !b.Furniture
	})
	var marked []*Box
	p.Body.Walk(func(b *Box) bool {
		if b.hint&markedMain != 0 && b.Text > 0 {
			marked = append(marked, b)
			return false
		}
		if b.hint&landmark != 0 && b.Text > 0 && (b.Prose*5 >= prose || b.Text*2 > p.Body.Text) && (best == p.Body || b.Text > best.Text) {
			best = b
		}
		return b.holdsMain
	})
	if len(marked) > 0 {
		for best = marked[0]; !marked[len(marked)-1].isInside(best, nil); {
			best = best.Up
		}
	}
	p.landmark = best
	return best
}

// WithoutPosts is c less every post.
func (p *Page) WithoutPosts(c *Content) *Content {
	rest := *c
	rest.clutter = map[*Box]bool{}
	maps.Copy(rest.clutter, c.clutter)
	for _, post := range p.Posts() {
		rest.omit(post)
	}
	if p.IsThread() {
		rest.Headline = p.Headline()
		rest.Root.Walk(func(b *Box) bool { // only a notice or a poll is worth keeping
			isOwn := b == rest.Root || b.Prose > 0 && !rest.clutter[b]
			rest.clutter[b] = !isOwn
			return isOwn && b.ownProse() == 0
		})
	}
	return &rest
}

// omit leaves out a post, and the section of comments that it stands in.
func (c *Content) omit(post *Post) {
	c.clutter[post.Box] = true
	for up := post.Box.Up; up != nil; up = up.Up {
		if up.hint&comments != 0 && !up.holdsMain && !up.holdsH1 {
			c.clutter[up] = true
		}
	}
}

// Omits reports whether b, a box inside Root, is no part of the content.
func (c *Content) Omits(b *Box) bool {
	return b != c.Root && (b.Furniture || c.clutter[b])
}

// Text is the content as plain text. An article's leaves out the captions of its pictures.
func (c *Content) Text() string {
	return c.Root.PlainText(func(b *Box) bool {
		return c.Omits(b) || c.isArticle && b.isPictureLabel(c.Root)
	})
}

func (p *Page) declaresArticle() bool {
	if strings.EqualFold(p.Head.Meta["og:type"], "article") || p.Head.Meta["article:published_time"] != "" {
		return true
	}
	for _, data := range p.Head.LinkedData {
		if strings.Contains(data, `Article"`) || strings.Contains(data, `"BlogPosting"`) {
			return true
		}
	}
	declared := false
	p.Body.Walk(func(b *Box) bool {
		declared = declared || b.hint&articleBody != 0
		return b.holdsMain
	})
	return declared
}

// declaresProduct marks a page whose short lines, such as a price, matter as much as its prose.
func (p *Page) declaresProduct() bool {
	return strings.Contains(p.Head.Meta["og:type"], "product") ||
		slices.ContainsFunc(p.Head.LinkedData, func(data string) bool { return strings.Contains(data, `"Product"`) })
}

// isManual recognises reference text by the tool that made it, or by its code, definitions and linkable headings.
func (p *Page) isManual(region *Box) bool {
	generator := strings.ToLower(p.Head.Meta["generator"])
	for tool := range strings.FieldsSeq("docbook docutils sphinx mkdocs docusaurus asciidoc doxygen javadoc rustdoc texinfo makeinfo publican vitepress mediawiki antora") {
		if strings.Contains(generator, tool) {
			return true
		}
	}
	if p.declaresArticle() {
		return false
	}
	signs := 0
	region.Walk(func(b *Box) bool {
		if b.DataAtom == atom.Pre || b.DataAtom == atom.Dt && Attr(b.Node, "id") != "" || b.IsHeading() && b.isLinkable() {
			signs++
		}
		return !b.Furniture && b.hint&comments == 0
	})
	return signs >= 3
}

func (b *Box) isLinkable() bool {
	return Attr(b.Node, "id") != "" || b.Up.DataAtom == atom.Section && Attr(b.Up.Node, "id") != "" ||
		b.First != nil && b.First.DataAtom == atom.A && b.First.Text == 0 && Attr(b.First.Node, "href") == ""
}
