package export

import (
	_ "embed" // the footer's style
	"strings"
	"sync"

	"golang.org/x/net/html"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/contents"
	"sitekeep/backend/internal/export/manifest"
	"sitekeep/crawler/markup"
	"sitekeep/search/extract"
)

// pagePolicy lets a page load the files beside it, and nothing else. It backs up stripping.
const pagePolicy = "default-src 'self' file: data: blob:; style-src 'self' file: data: blob: 'unsafe-inline'; " +
	"script-src 'none'; connect-src 'none'; form-action 'self' file:; base-uri 'none'"

// archivedPolicy leaves loading to the program that replays an archive, which answers for the page's web addresses.
const archivedPolicy = "script-src 'none'; connect-src 'none'; form-action 'none'"

//go:embed footer.css
var footerSource string

// footerStyle is in every page, so it loses its comments and line breaks.
var footerStyle = sync.OnceValue(func() string {
	var style strings.Builder
	for line := range strings.Lines(footerSource) {
		if line = strings.TrimSpace(line); !strings.HasPrefix(line, "/*") {
			style.WriteString(line)
		}
	}
	return style.String()
})

// longPage is a stored size from which a page is taken to fill the first screen, where CSS can't tell.
const longPage = 30_000

func (t tree) page(entry *bind.Entry, stored []byte) (*treeFile, error) {
	document, err := markup.Parse(stored, bind.PageType)
	if err != nil {
		return nil, err
	}
	var study contents.Study
	if t.order != nil && entry.Role == bind.Page {
		study = t.order.Study(entry, extract.Read(document.Root, entry.URL))
	}
	t.layout.Binder(entry).Rewrite(document, entry.URL)
	document.LeadSearchTo(bind.Relative(entry.Path, searchName))
	protect(document, pagePolicy)
	if body := document.Body(); body != nil && entry.Role == bind.Page {
		body.AppendChild(t.footer(entry))
	}
	file := madeFile(entry.Path, document.Render())
	file.study = study
	return file, nil
}

// protect puts the policy first in the head, after the encoding.
func protect(document *markup.Document, policy string) {
	head := document.Head()
	rest := head.FirstChild.NextSibling
	head.InsertBefore(markup.Element("meta", "http-equiv", "Content-Security-Policy", "content", policy), rest)
	head.InsertBefore(markup.Element("meta", "http-equiv", "x-dns-prefetch-control", "content", "off"), rest)
	head.InsertBefore(markup.Element("meta", "name", "referrer", "content", "no-referrer"), rest)
}

func (t tree) footer(entry *bind.Entry) *html.Node {
	with := func(parent *html.Node, text string) *html.Node {
		parent.AppendChild(&html.Node{Type: html.TextNode, Data: text})
		return parent
	}
	bar := markup.Element("sitekeep-links", "role", "navigation", "aria-label", "Sitekeep", "lang", t.words.language, "dir", t.words.direction)
	if entry.Size < longPage {
		bar.Attr = append(bar.Attr, html.Attribute{Key: "data-short"})
	}
	bar.AppendChild(with(markup.Element("a", "href", bind.Relative(entry.Path, contentsName), "target", "_top"), t.words.allPages))
	bar.AppendChild(with(markup.Element("a", "href", bind.Relative(entry.Path, searchName), "target", "_top"), t.words.searchCopy))
	footer := markup.Element(manifest.FooterElement)
	footer.AppendChild(with(markup.Element("style"), footerStyle()))
	footer.AppendChild(markup.Element("sitekeep-end"))
	footer.AppendChild(bar)
	return footer
}
