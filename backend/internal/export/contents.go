package export

import (
	"bytes"
	"cmp"
	_ "embed" // the page's style
	"fmt"
	"html"
	"maps"
	"path"
	"slices"
	"time"

	"sitekeep/backend/internal/bind"
	"sitekeep/crawler/weburl"
)

//go:embed contents.css
var contentsStyle string

// contents lists every page by folder, and then the linked files. It needs no script.
func (t tree) contents() []byte {
	folders := map[string][]*bind.Entry{}
	var files []*bind.Entry
	var saved time.Time
	for _, entry := range t.layout.Entries {
		switch entry.Role {
		case bind.Page:
			folder := path.Clean("/" + path.Dir(entry.Path))
			folders[folder] = append(folders[folder], entry)
		case bind.Linked:
			files = append(files, entry)
		default:
			continue
		}
		if entry.ObservedAt.After(saved) {
			saved = entry.ObservedAt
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
	list := func(heading string, entries []*bind.Entry) {
		write(`<section><h2>%s</h2><ul>`, heading)
		for _, entry := range entries {
			name := path.Base(entry.Path)
			write(`<li><a href="%s" dir="auto">%s</a> <small>%s</small>`, bind.Escape(entry.Path), cmp.Or(entry.Title, name), name)
		}
		write(`</ul></section>`)
	}

	site, w := t.layout.Site, t.words
	write(`<!DOCTYPE html><html lang="%s"><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="%s">`, w.language, pagePolicy)
	write(`<meta name="viewport" content="width=device-width, initial-scale=1"><title>%s · %s</title>`, w.allPages, site.Label())
	page.WriteString("<style>\n" + contentsStyle + "</style>\n")
	write(`<main><h1 dir="auto">%s</h1><p>%s</p>`, site.Label(),
		fmt.Sprintf(w.summary, weburl.Blank(site.StartURL), saved.Format(time.DateOnly), countPages(t.layout)))
	if t.layout.Shortfall != nil {
		write(`<p class="partial" role="note">%s</p>`, w.partial)
	}
	write(`<form action="%s" role="search"><input type="search" name="q" aria-label="%s" placeholder="%[2]s"><button>%s</button></form>`,
		searchName, w.searchCopy, w.search)
	if t.layout.Start != nil {
		write(`<p><a href="%s">%s</a></p>`, bind.IndexName, w.startPage)
	}
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		list(folder, folders[folder])
	}
	if len(files) > 0 {
		list(w.files, files)
	}
	write(`</main></html>`)
	return page.Bytes()
}
