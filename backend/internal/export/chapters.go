package export

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/contents"
	"sitekeep/backend/internal/export/dom"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/reason"
	"sitekeep/search/extract"
)

// chapters are a layout's content as a book has it.
type chapters struct {
	*contents.Tree
	layout  *bind.Layout
	written []*contents.Chapter // those that have pages
	byEntry map[*bind.Entry]*contents.Chapter
}

func newChapters(ctx context.Context, layout *bind.Layout, step func()) (*chapters, error) {
	tree, err := contents.Build(ctx, layout, contents.Everything, step)
	if err != nil {
		return nil, err
	}
	c := &chapters{Tree: tree, layout: layout, byEntry: map[*bind.Entry]*contents.Chapter{}}
	for _, chapter := range tree.Chapters {
		if len(chapter.Pages) > 0 {
			c.written = append(c.written, chapter)
		}
		for _, page := range chapter.Pages {
			c.byEntry[page] = chapter
		}
	}
	return c, nil
}

func (c *chapters) at(address string) *contents.Chapter {
	if !strings.HasPrefix(address, "http") {
		return nil
	}
	return c.byEntry[c.layout.Find(address)]
}

// result counts the pages that are in the chapters, and says how many are not.
func (c *chapters) result() Result {
	result := Result{Pages: len(c.byEntry)}
	if len(c.Others) > 0 {
		result.Notes = append(result.Notes, reason.ExportOnlyContent.With("count", strconv.Itoa(len(c.Others))))
	}
	return result
}

// read joins a chapter's pages: their texts, and then their posts, each once.
func (c *chapters) read(chapter *contents.Chapter, abridged bool) (*article, error) {
	var whole *article
	var pagesOfPosts [][]extract.Post
	seen := map[string]bool{}
	for _, page := range chapter.Pages {
		a, err := readArticle(c.layout, page, abridged && len(chapter.Pages) == 1)
		if err != nil {
			return nil, err
		}
		switch text := dom.Text(a.body); {
		case whole == nil:
			whole, seen[text] = a, true
		case !seen[text]:
			seen[text] = true
			whole.extend(a)
			fallthrough
		default:
			maps.Copy(whole.pictures, a.pictures)
		}
		posts := slices.DeleteFunc(a.posts, func(post extract.Post) bool {
			key := post.Author + "\n" + post.Published.String() + "\n" + post.Text + "\n" + dom.Attribute(post.Body.FirstChild, "id")
			defer func() { seen[key] = true }()
			return seen[key] && page != chapter.Pages[0]
		})
		if len(posts) > 0 {
			pagesOfPosts = append(pagesOfPosts, posts)
		}
	}
	// A blog shows its newest comments on the first page.
	if !slices.ContainsFunc(pagesOfPosts, func(posts []extract.Post) bool { return posts[0].Published.IsZero() }) {
		slices.SortStableFunc(pagesOfPosts, func(a, b []extract.Post) int { return a[len(a)-1].Published.Compare(b[len(b)-1].Published) })
	}
	whole.posts = slices.Concat(pagesOfPosts...)
	return whole, nil
}

// extend adds a further page, without the heading that it repeats. Its ids give way to those before it.
func (a *article) extend(next *article) {
	taken := map[string]bool{}
	for node := range a.body.Descendants() {
		taken[dom.Attribute(node, "id")] = true
	}
	suffix := "-" + shortDigest(next.URL)
	for node := range next.body.Descendants() {
		if id := dom.Attribute(node, "id"); id != "" && taken[id] {
			dom.SetAttribute(node, "id", id+suffix)
		}
		if id, within := strings.CutPrefix(dom.Attribute(node, "href"), "#"); within && id != "" && taken[id] {
			dom.SetAttribute(node, "href", "#"+id+suffix)
		}
	}
	if own, repeated := dom.Elements(a.body, "h1"), dom.Elements(next.body, "h1"); len(own) > 0 && len(repeated) > 0 &&
		strings.HasPrefix(dom.Text(repeated[0]), dom.Text(own[0])) {
		repeated[0].Parent.RemoveChild(repeated[0])
	}
	dom.MoveChildren(next.body, a.body)
}

// sign writes the byline under the heading, unless the text shows it already.
func (a *article) sign() {
	line, text := bylineText(a.byline.Author, a.byline.Published, a.byline.Tags), dom.Text(a.body)
	opensThread := len(a.posts) > 0 && a.posts[0].Author == a.byline.Author && a.posts[0].Published.Equal(a.byline.Published)
	if opensThread {
		line = bylineText("", time.Time{}, a.byline.Tags)
	}
	if line == "" || strings.Contains(text, line) {
		return
	}
	paragraph := dom.Wrap("p", dom.Wrap("em", dom.TextNode(line)))
	if headings := dom.Elements(a.body, "h1"); len(headings) > 0 {
		headings[0].Parent.InsertBefore(paragraph, headings[0].NextSibling)
	} else {
		a.body.InsertBefore(paragraph, a.body.FirstChild)
	}
}

func bylineText(author string, published time.Time, tags []string) string {
	parts := []string{author, "", strings.Join(tags, ", ")}
	if !published.IsZero() {
		parts[1] = published.Format(time.DateOnly)
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// addPosts writes each post after the text, under its author and date. An answer to another is set in as a quotation.
func (a *article) addPosts() {
	const deepest = 3
	for _, post := range a.posts {
		section := post.Body.FirstChild
		post.Body.RemoveChild(section)
		if line := bylineText(post.Author, post.Published, nil); line != "" {
			section.InsertBefore(dom.Wrap("p", dom.Wrap("strong", dom.TextNode(line))), section.FirstChild)
		}
		if post.Depth == 0 {
			a.body.AppendChild(markup.Element("hr"))
		}
		for range min(post.Depth, deepest) {
			section = dom.Wrap("blockquote", section)
		}
		a.body.AppendChild(section)
	}
}
