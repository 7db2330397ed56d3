package export

import (
	"bytes"
	"cmp"
	_ "embed" // the page's style
	"fmt"
	"html"
	"path"
	"strconv"
	"strings"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/contents"
)

//go:embed contents.css
var contentsStyle string

// contents lists the content in the site's order, then the other pages, and then the linked files. It needs no script.
func (t tree) contents() []byte {
	order := t.order.Tree()
	var files []*contents.Chapter
	for _, entry := range t.layout.Entries {
		if entry.Role == bind.Linked {
			files = append(files, &contents.Chapter{Title: cmp.Or(entry.Title, path.Base(entry.Path)), Pages: []*bind.Entry{entry}})
		}
	}
	var page bytes.Buffer
	write := func(format string, texts ...string) {
		escaped := make([]any, len(texts))
		for i, text := range texts {
			escaped[i] = html.EscapeString(text)
		}
		fmt.Fprintf(&page, format+"\n", escaped...)
	}
	list := func(heading string, chapters []*contents.Chapter) {
		if len(chapters) == 0 {
			return
		}
		write(`<section><h2>%s</h2>`, heading)
		level := -1
		for _, chapter := range chapters {
			page.WriteString(strings.Repeat("<ul>", max(chapter.Level-level, 0)) + strings.Repeat("</ul>", max(level-chapter.Level, 0)))
			if level = chapter.Level; len(chapter.Pages) == 0 {
				write(`<li><b dir="auto">%s</b>`, chapter.Title)
				continue
			}
			write(`<li><a href="%s" dir="auto">%s</a>`, bind.Escape(chapter.Pages[0].Path), chapter.Title)
			for i, further := range chapter.Pages[1:] {
				write(`<small><a href="%s">%s</a></small>`, bind.Escape(further.Path), strconv.Itoa(i+2))
			}
		}
		write(strings.Repeat("</ul>", level+1) + `</section>`)
	}

	site, w := t.layout.Site, t.words
	write(`<!DOCTYPE html><html lang="%s" dir="%s"><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="%s">`, w.language, w.direction, pagePolicy)
	write(`<meta name="viewport" content="width=device-width, initial-scale=1"><title>%s · %s</title>`, w.allPages, site.Label())
	page.WriteString("<style>\n" + contentsStyle + "</style>\n")
	write(`<main><h1 dir="auto">%s</h1><p>%s</p>`, site.Label(), w.summary(t.layout))
	if t.layout.Shortfall != nil {
		write(`<p class="partial" role="note">%s</p>`, w.partial)
	}
	write(`<form action="%s" role="search"><input type="search" name="q" dir="auto" aria-label="%s" placeholder="%[2]s"><button>%s</button></form>`,
		searchName, w.searchCopy, w.search)
	if t.layout.Start != nil {
		write(`<p><a href="%s">%s</a></p>`, bind.IndexName, w.startPage)
	}
	list(w.contents, order.Chapters)
	list(w.others, order.Others)
	list(w.files, files)
	write(`</main></html>`)
	return page.Bytes()
}
