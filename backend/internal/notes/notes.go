// Package notes searches a person's highlights, and writes them out.
package notes

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/export/markdown"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/weburl"
	"sitekeep/search"
)

func isNoHighlight(mark catalog.Annotation) bool {
	return mark.Kind != catalog.HighlightKind || mark.Anchor == nil
}

// Matching returns the highlights that have every word of a query in their text or note.
func Matching(marks []catalog.Annotation, query string) []catalog.Annotation {
	words := strings.FieldsFunc(search.Fold(query), func(r rune) bool { return strings.ContainsRune(` "“”`, r) })
	return slices.DeleteFunc(slices.Clone(marks), func(mark catalog.Annotation) bool {
		if isNoHighlight(mark) {
			return true
		}
		text := search.Fold(mark.Anchor.Text + " " + mark.Note)
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	})
}

// Markdown writes the highlights under their pages: the pages in the order first marked, and each one's from its top down.
func Markdown(title string, newestFirst []catalog.Annotation) ([]byte, error) {
	byPage := map[string][]catalog.Annotation{}
	var pages []string
	for _, mark := range slices.Backward(newestFirst) {
		if isNoHighlight(mark) {
			continue
		}
		page, _ := weburl.Split(mark.URL)
		if byPage[page] == nil {
			pages = append(pages, page)
		}
		byPage[page] = append(byPage[page], mark)
	}
	document := markup.Element("div")
	add(document, "h1", title)
	for _, page := range pages {
		marks := byPage[page]
		add(add(document, "h2", ""), "a", cmp.Or(marks[0].Title, page), "href", page)
		slices.SortStableFunc(marks, func(a, b catalog.Annotation) int { return cmp.Compare(depthOf(a), depthOf(b)) })
		for _, mark := range marks {
			addParagraphs(add(document, "blockquote", ""), mark.Anchor.Text)
			addParagraphs(document, mark.Note)
		}
	}
	return markdown.From(document)
}

func depthOf(mark catalog.Annotation) float64 { return *cmp.Or(mark.Anchor.Depth, &mark.Scroll) }

func add(parent *html.Node, name, text string, attributes ...string) *html.Node {
	node := markup.Element(name, attributes...)
	node.AppendChild(&html.Node{Type: html.TextNode, Data: text})
	parent.AppendChild(node)
	return node
}

func addParagraphs(parent *html.Node, text string) {
	for line := range strings.Lines(text) {
		add(parent, "p", line)
	}
}
