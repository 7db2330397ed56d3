package extract

import (
	"time"

	"golang.org/x/net/html"

	"sitekeep/search/internal/layout"
	"sitekeep/search/internal/schema"
)

// A Byline says who wrote a page, when, and under which tags. What is unknown is empty.
type Byline = layout.Byline

// Byline reads the marks of the site's recipe, the page's structured data, and then what it shows.
func (p *Page) Byline() Byline { return schema.Byline(p.layout) }

// A Post is a comment, a reply, or one message of a thread.
type Post struct {
	Author    string
	Published time.Time
	Depth     int        // 0 unless it answers another
	Text      string     // without its byline and buttons
	Body      *html.Node // the same as a new div, tidied as Main is, with the id that links to the post name
}

// Posts are in the page's order.
func (p *Page) Posts() []Post {
	var posts []Post
	for _, post := range p.layout.Posts() {
		content := post.Content()
		body := content.Copy()
		if body.Attr = nil; post.Anchor() != "" {
			body.Attr = []html.Attribute{{Key: "id", Val: post.Anchor()}}
		}
		posts = append(posts, Post{Author: post.Author, Published: post.Published, Depth: post.Depth, Text: content.Text(), Body: body})
	}
	return posts
}

// Article is Main without any of the Posts. Of a thread, little is left but its heading.
func (p *Page) Article() *html.Node { return p.layout.WithoutPosts(p.mainContent()).Copy() }
