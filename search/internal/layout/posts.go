package layout

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A Post is a comment, a reply, or one message of a thread.
type Post struct {
	Byline
	Box   *Box
	Depth int // 0 unless it answers another

	isComment            bool // it stands among an article's comments
	authorNode, dateNode *html.Node
}

// Posts are those that the site's recipe marked, or else the blocks that are named or repeated as posts are and have an author.
// They are in the page's order.
func (p *Page) Posts() []*Post {
	if p.posts == nil {
		finder := postFinder{found: map[*Box]*Post{}, isMarked: p.Body.holdsPost}
		finder.search(p.Body, false)
		p.posts = finder.list(p.Body)
	}
	return p.posts
}

type postFinder struct {
	found    map[*Box]*Post
	isMarked bool
}

// search goes to the innermost first, so that a reply has claimed its author before the comment around it is read.
func (f postFinder) search(b *Box, inComments bool) {
	if f.isMarked && !b.holdsPost || !f.isMarked && (!b.holdsAuthor || b.Furniture || b.hint&passing != 0 && b.Linked*2 > b.Text) {
		return
	}
	inComments = inComments || b.hint&(comments|markedPost) == comments && !b.holdsH1
	var alike []*Post
	for child := range b.Children() {
		f.search(child, inComments)
		if !f.isMarked && child.Block && child.holdsAuthor && !child.isPost && !child.Furniture && child.isRepeated() {
			if post := readPost(child, inComments); post.isSigned() && !post.Published.IsZero() && child.Linked*2 < child.Text {
				alike = append(alike, post)
			}
		}
	}
	if len(alike) >= 2 && slices.ContainsFunc(alike, func(post *Post) bool { return post.Box.Prose > 0 }) {
		for _, post := range alike {
			f.add(post)
		}
	}
	if b.hint&markedPost != 0 {
		f.add(readPost(b, inComments))
	} else if !f.isMarked && b.Block && b.isNamedAsPost() {
		if post := readPost(b, inComments); post.isSigned() && (inComments || b.Linked*10 < b.Text*8) {
			f.add(post)
		}
	}
}

func (f postFinder) add(post *Post) { post.Box.isPost, f.found[post.Box] = true, post }

// list drops a lone post that is no comment: that is the page's article.
func (f postFinder) list(body *Box) []*Post {
	posts, others := []*Post{}, 0
	for _, post := range f.found {
		if !post.isComment {
			others++
		}
	}
	threads := map[*Box]bool{}
	body.Walk(func(b *Box) bool {
		post := f.found[b]
		if post != nil && !post.isComment && others == 1 && !f.isMarked {
			b.isPost = false
		} else if post != nil {
			for up := b.Up; up != nil; up = up.Up {
				if threads[up] {
					post.Depth++
				}
			}
			if posts, threads[b] = append(posts, post), true; b.DataAtom != atom.Li && b.Up.DataAtom == atom.Li {
				threads[b], threads[b.Up] = false, true
			}
		}
		return b.holdsAuthor || b.holdsPost
	})
	return posts
}

func readPost(b *Box, inComments bool) *Post {
	r := newBylineReader(unlikely).read(b.Nodes(func(inner *Box) bool {
		return inner.isPost || inner.DataAtom == atom.Blockquote || inner.DataAtom == atom.Pre
	}))
	return &Post{Byline: r.Byline, Box: b, isComment: inComments, authorNode: r.authorNode, dateNode: r.dateNode}
}

// isSigned also rules out the page's own article, and a listing's teaser for another.
func (p *Post) isSigned() bool {
	b := p.Box
	return p.Author != "" && b.Text > len(textIn(p.authorNode)) && !b.holdsMain && (p.isComment || !b.holdsH1 && !b.pointsAway())
}

// pointsAway reports whether b's first heading is a link to the top of some page.
func (b *Box) pointsAway() (away bool) {
	seen := false
	b.Walk(func(inner *Box) bool {
		if !seen && inner.IsHeading() && inner.Text > 0 {
			seen = true
			for n := range inner.Descendants() {
				href := Attr(n, "href")
				away = away || href != "" && !strings.Contains(href, "#") && authorSureness(n) == unlikely && inner.Linked*10 >= inner.Text*9
			}
		}
		return !seen
	})
	return away
}

func (b *Box) isNamedAsPost() bool {
	if b.DataAtom == atom.Article || containsAny(Attr(b.Node, "itemtype"), "/Comment", "/Answer", "/Question", "Posting") {
		return true
	}
	id := strings.ToLower(Attr(b.Node, "id"))
	names := strings.Fields(strings.ToLower(Attr(b.Node, "class") + " " + Attr(b.Node, "itemprop")))
	if stem := strings.TrimRight(id, "0123456789"); stem != id {
		names = append(names, strings.TrimRight(stem, "-_"))
	}
	return slices.ContainsFunc(names, func(name string) bool {
		return name == "p" || name == "h-cite" ||
			slices.Contains([]string{"comment", "post", "message", "msg", "reply", "answer", "review", "response"}, lastWord(name))
	})
}

// isRepeated reports whether a neighbour has b's tag and first class.
func (b *Box) isRepeated() bool {
	next := b.Next
	for next != nil && next.Text == 0 {
		next = next.Next
	}
	firstClass := func(b *Box) string {
		class, _, _ := strings.Cut(strings.TrimSpace(Attr(b.Node, "class")), " ")
		return class
	}
	isAlike := func(other *Box) bool {
		return other != nil && other.Data == b.Data && firstClass(other) == firstClass(b)
	}
	return isAlike(b.previous) || isAlike(next)
}

// Anchor is the id that a link to the post would name, or "".
func (p *Post) Anchor() string {
	if id := Attr(p.Box.Up.Node, "id"); id != "" && p.Box.Up.DataAtom == atom.Li && p.Box.previous == nil {
		return id
	}
	return Attr(p.Box.Node, "id")
}

// Content is what the post says, without its byline, its buttons and the replies to it.
func (p *Post) Content() *Content {
	c := &Content{Root: p.Box, clutter: map[*Box]bool{}}
	signs := map[*html.Node]bool{}
	for _, n := range []*html.Node{p.authorNode, p.dateNode} {
		for ; n != nil && n != p.Box.Node; n = n.Parent {
			signs[n] = true
		}
	}
	body := p.namedBody(signs)
	around := map[*Box]bool{}
	for b := body; b != nil; b = b.Up {
		around[b] = true
	}
	p.Box.Walk(func(b *Box) bool {
		if b == p.Box || !b.isPost {
			return b.holdsAuthor || b.holdsPost
		}
		// The list that holds the replies goes with them.
		c.clutter[b] = true
		for up := b.Up; up != p.Box && !around[up] && (up.DataAtom == atom.Li || up.DataAtom == atom.Ol || up.DataAtom == atom.Ul); up = up.Up {
			c.clutter[up] = true
		}
		return false
	})
	p.Box.Walk(func(b *Box) bool {
		switch class := strings.ToLower(Attr(b.Node, "class")); {
		case b == p.Box || around[b] || c.clutter[b]:
		case b.Node == p.authorNode || b.Node == p.dateNode || strings.Contains(class, "avatar"):
			c.clutter[b] = true
		case b.Block && strings.HasSuffix(class, "hidden"): // the post's source, kept for its editor
			c.clutter[b] = true
		case body != nil && b != body && !b.isInside(body, p.Box):
			c.clutter[b] = !strings.Contains(class, "attach") && (b.Prose == 0 || signs[b.Node] || strings.Contains(class, "signature"))
			return false
		case signs[b.Node]:
			c.clutter[b] = b.Block && b.Text <= len(p.Author)+shortestParagraph && b.Text*2 < p.Box.Text+len(p.Author) && b.Own == b.Text
		case body == nil:
			c.clutter[b] = b.hint&(trimming|masthead) != 0 && b.Prose == 0 && b.Block || strings.Contains(class, "reply") && b.Linked == b.Text
		}
		return !c.clutter[b]
	})
	return c
}

// namedBody is the largest box of a post that is named as its text and holds no part of its byline, or nil.
func (p *Post) namedBody(signs map[*html.Node]bool) (body *Box) {
	p.Box.Walk(func(b *Box) bool {
		if b == p.Box || signs[b.Node] {
			return true
		}
		if b.IsText() || b.isPost || b.Furniture {
			return false
		}
		names := strings.Fields(strings.ToLower(Attr(b.Node, "class") + " " + Attr(b.Node, "itemprop")))
		isBody := slices.ContainsFunc(names, func(name string) bool {
			return slices.ContainsFunc([]string{"content", "body", "text", "message"}, func(end string) bool { return strings.HasSuffix(name, end) })
		})
		if isBody && b.Block && (body == nil || b.Text > body.Text) {
			body = b
		}
		return !isBody
	})
	return body
}

func (b *Box) isInside(outer, limit *Box) bool {
	for ; b != nil && b != limit; b = b.Up {
		if b == outer {
			return true
		}
	}
	return false
}

// IsThread reports whether the page is its posts, with no article that they answer.
func (p *Page) IsThread() bool {
	posts, region, prose := p.Posts(), p.Landmark(), 0
	if len(posts) == 0 || region.hint&markedMain != 0 && !region.holdsPost {
		return false
	}
	followsText, metPost := false, false
	region.Walk(func(b *Box) bool {
		if metPost = metPost || b.isPost; b.isPost || b.Furniture || b.IsText() {
			return false
		}
		prose += b.ownProse()
		isText := b.ownProse() > longestNotice || b.DataAtom == atom.P && b.Own > b.OwnLinked || b.DataAtom == atom.Article ||
			containsAny(Attr(b.Node, "class"), "entry-content", "hentry", "h-entry")
		followsText = followsText || isText && !metPost
		return true
	})
	if posts[0].isComment { // as every post of an issue tracker's thread is named
		return !followsText && metPost
	}
	return prose < shortestArticle
}
