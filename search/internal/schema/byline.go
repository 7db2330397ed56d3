package schema

import (
	"cmp"
	"strings"

	"sitekeep/search/internal/layout"
)

// Byline says who wrote a page and when. Each part is taken from the first that has it of: the marks of the site's recipe,
// JSON-LD, microdata or Open Graph, what the page shows, its meta elements, and the post that opens a thread.
func Byline(page *layout.Page) layout.Byline {
	posts := page.Posts()
	shown := page.ShownByline()
	sources := []layout.Byline{page.MarkedByline(), {Tags: shown.Tags}, declaredByline(page), shown, metaByline(page.Head)}
	if page.IsThread() {
		sources = append(sources[:3:3], posts[0].Byline)
	}
	var byline layout.Byline
	for _, source := range sources {
		if byline.Author = cmp.Or(byline.Author, source.Author); byline.Published.IsZero() {
			byline.Published = source.Published
		}
		if byline.Tags == nil {
			byline.Tags = source.Tags
		}
	}
	return byline
}

func declaredByline(page *layout.Page) (byline layout.Byline) {
	kind, fields := Read(page, "")
	if kind == "Comment" || prominence(kind) < prominence("WebPage") {
		return byline
	}
	var names []string
	for _, author := range texts(fields["author"]) {
		if name := layout.CleanName(author); name != "" {
			names = append(names, name)
		}
	}
	byline.Author = strings.Join(names, layout.AuthorSeparator)
	for _, date := range append(texts(fields["dateCreated"]), texts(fields["datePublished"])...) {
		byline.Published = layout.ParseDate(date)
	}
	for _, list := range append(texts(fields["keywords"]), page.Head.Tags...) {
		for tag := range strings.SplitSeq(list, ",") {
			byline.AddTag(tag)
		}
	}
	return byline
}

func metaByline(head layout.Head) layout.Byline {
	meta := head.Meta
	byline := layout.Byline{
		Author:    layout.CleanName(cmp.Or(meta["author"], meta["dc.creator"], meta["citation_author"])),
		Published: layout.ParseDate(cmp.Or(meta["article:published_time"], meta["dcterms.created"], meta["dc.date"], meta["citation_date"], meta["pubdate"])),
	}
	for _, tag := range head.Tags {
		byline.AddTag(tag)
	}
	return byline
}

func texts(field any) (found []string) {
	list, isList := field.([]any)
	if !isList {
		list = []any{field}
	}
	for _, value := range list {
		if text, ok := value.(string); ok {
			found = append(found, text)
		}
	}
	return found
}
