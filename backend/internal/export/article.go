package export

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"golang.org/x/net/html"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/export/dom"
	"sitekeep/backend/internal/longtable"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/weburl"
	"sitekeep/search/extract"
)

// An article is a page's main content, stripped again, with absolute addresses that are safe to hand on.
type article struct {
	*bind.Entry
	body     *html.Node
	byline   extract.Byline
	posts    []extract.Post // each Body is a body that holds the post, stripped again
	rows     []takenRows    // if it was read abridged
	language string
	pictures map[string]*bind.File // by the address in body
}

// takenRows are rows of a long table, which are parsed only when their turn comes.
type takenRows struct {
	longtable.Run
	parse func() (*html.Node, error)
}

// absoluteBinder keeps addresses as they are on the web, for formats that name things their own way.
func absoluteBinder(layout *bind.Layout, entry *bind.Entry) *bind.Binder {
	binder := layout.Binder(entry)
	binder.FromDisk, binder.Link = false, weburl.Blank
	binder.Locate = func(file *bind.File) string { return weburl.Blank(file.URL) }
	return binder
}

func readArticle(layout *bind.Layout, entry *bind.Entry, abridged bool) (*article, error) {
	stored, err := layout.Site.Read(&entry.File)
	if err != nil {
		return nil, err
	}
	var runs []longtable.Run
	if abridged {
		stored, runs = longtable.Split(stored)
	}
	page := extract.Parse(stored, entry.URL)
	a := &article{Entry: entry, byline: page.Byline(), posts: page.Posts(), language: page.Language(), pictures: map[string]*bind.File{}}
	binder := absoluteBinder(layout, entry)
	binder.Locate = func(file *bind.File) string {
		address := weburl.Blank(file.URL)
		a.pictures[address] = file
		return address
	}
	for _, run := range runs {
		a.rows = append(a.rows, takenRows{run, func() (*html.Node, error) {
			table, err := binder.Page(&entry.File, run.Table())
			if err != nil {
				return nil, err
			}
			return table.Body(), nil
		}})
	}
	for i := range a.posts {
		if a.posts[i].Body, err = bindContent(binder, a.posts[i].Body, entry.URL); err != nil {
			return nil, err
		}
	}
	if a.body, err = bindContent(binder, page.Article(), entry.URL); err != nil || !isBlank(a.body) || len(a.posts) > 0 {
		return a, err
	}
	// A page with no main content, such as a list of links or a set of frames, is taken whole.
	document, err := binder.Page(&entry.File, stored)
	if err != nil {
		return nil, err
	}
	if document.Body() != nil {
		a.body = document.Body()
	}
	for _, frame := range dom.Elements(document.Root, "frame", "iframe") {
		address, _, _ := strings.Cut(dom.Attribute(frame, "src"), "#")
		if file := a.pictures[address]; file != nil && file.Type == bind.PageType {
			framed, err := layout.Site.Read(file)
			if err != nil {
				return nil, err
			}
			body, err := bindContent(binder, extract.Parse(framed, file.URL).Main(), file.URL)
			if err != nil {
				return nil, err
			}
			dom.MoveChildren(body, a.body)
		}
	}
	return a, nil
}

// bindContent returns a body that holds content.
func bindContent(binder *bind.Binder, content *html.Node, address string) (*html.Node, error) {
	document, err := markup.Parse(nil, bind.PageType)
	if err != nil {
		return nil, err
	}
	document.Body().AppendChild(content)
	binder.Rewrite(document, address)
	return document.Body(), nil
}

// picture returns the file that an img shows, or else the data: address that it has.
func (a *article) picture(img *html.Node) (file *bind.File, data string) {
	sources := []string{dom.Attribute(img, "src"), dom.Attribute(img, "srcset")}
	if img.Parent.Data == "picture" {
		for _, source := range dom.Elements(img.Parent, "source") {
			sources = append(sources, dom.Attribute(source, "srcset"))
		}
	}
	for address := range strings.FieldsSeq(strings.Join(sources, " ")) {
		address, _, _ = strings.Cut(address, "#")
		for _, address := range []string{address, strings.TrimSuffix(address, ",")} {
			if file := a.pictures[address]; file != nil {
				return file, ""
			}
		}
	}
	if strings.HasPrefix(sources[0], "data:image/") {
		return nil, sources[0]
	}
	return nil, ""
}

func isBlank(root *html.Node) bool {
	for node := range root.Descendants() {
		if node.Type == html.TextNode && strings.TrimSpace(node.Data) != "" || node.Type == html.ElementNode && node.Data == "img" {
			return false
		}
	}
	return true
}

// aboutCopy says in a sentence or two what a copy is of, and whether it is partial.
func aboutCopy(layout *bind.Layout, request Request) []string {
	w := wordsIn(request.Language)
	about := []string{w.summary(layout)}
	if layout.Shortfall != nil {
		about = append(about, w.partial)
	}
	return about
}

func shortDigest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:4])
}
