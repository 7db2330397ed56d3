package export

import (
	"context"
	"io"
	"path"
	"strconv"

	"golang.org/x/net/html"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/export/dom"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// A browser holds the whole file in memory.
const (
	mostHTMLPages = 1000
	largestHTML   = 100_000_000
	largestMail   = 18_000_000 // which is 25 MB once encoded
)

// inlinePolicy lets a page load only what is inside it.
const inlinePolicy = "default-src data: blob:; style-src data: 'unsafe-inline'; connect-src 'none'; form-action 'none'; base-uri 'none'"

func tooBigForHTML() error {
	return reason.ExportTooBigForHTML.With("pages", strconv.Itoa(mostHTMLPages), "size", megabytes(largestHTML))
}

// writeHTML writes one page as itself, with no script, and several with a viewer.
func writeHTML(ctx context.Context, layout *bind.Layout, request Request) (Result, error) {
	pages, err := pagesOf(layout)
	if err != nil {
		return Result{}, err
	}
	least := packedSize(layout) * 4 / 3
	if len(pages) > mostHTMLPages || least > largestHTML {
		return Result{}, tooBigForHTML()
	}
	ending := "<!-- " + signature(layout, request) + " -->\n"
	result, err := oneFile{least: least, isOurs: endsWith(ending), write: func(out *output) (Result, error) {
		write := writeViewer
		if len(pages) == 1 {
			write = writeLonePage
		}
		err := write(ctx, layout, request, &bounded{out, largestHTML})
		if err == nil {
			_, err = out.WriteString(ending)
		}
		return Result{}, err
	}}.save(ctx, layout, request)
	if result.Bytes > largestMail {
		result.Notes = append(result.Notes, reason.ExportHeavyForMail.With("size", megabytes(uint64(result.Bytes))))
	}
	return result, err
}

type bounded struct {
	to   io.Writer
	room int
}

func (b *bounded) Write(data []byte) (int, error) {
	if b.room -= len(data); b.room < 0 {
		return 0, tooBigForHTML()
	}
	return b.to.Write(data)
}

// An inliner puts the files that a page needs inside it, as data: addresses.
type inliner struct {
	layout *bind.Layout
	page   *bind.Entry
	open   map[string]bool // files being inlined, which may not name themselves
	room   int
	err    error
}

func writeLonePage(_ context.Context, layout *bind.Layout, request Request, to io.Writer) error {
	pages, _ := pagesOf(layout)
	step := counter(request, 1)
	// A file inside a style sheet or frame is counted again with it.
	in := &inliner{layout: layout, page: pages[0], open: map[string]bool{}, room: 3 * largestHTML}
	content := in.content(&in.page.File, func(document *markup.Document) {
		if body := document.Body(); body != nil && layout.Shortfall != nil {
			note := markup.Element("p", "role", "note", "dir", "auto", "style", "all:initial;display:block;padding:8px;font:13px system-ui;color:#333;background:#fdf1d3")
			note.AppendChild(&html.Node{Type: html.TextNode, Data: wordsIn(request.Language).partial})
			body.AppendChild(note)
		}
	})
	if step(); in.err != nil {
		return in.err
	}
	_, err := to.Write(content)
	return err
}

func (in *inliner) content(file *bind.File, finish func(*markup.Document)) []byte {
	stored, err := in.layout.Site.Read(file)
	if err != nil {
		in.err = err
		return nil
	}
	binder := in.layout.Binder(in.page)
	binder.Locate, binder.Link = in.address, func(address string) string { return in.link(file, address) }
	if file.Type != bind.PageType {
		return binder.Asset(file, stored)
	}
	document, err := binder.Page(file, stored)
	if err != nil {
		in.err = err
		return nil
	}
	for _, link := range dom.Elements(document.Root, "a") {
		if address := dom.Attribute(link, "href"); weburl.Scheme(address) == "http" || weburl.Scheme(address) == "https" {
			in.attach(link, in.layout.Find(address))
		}
	}
	protect(document, inlinePolicy+"; script-src 'none'")
	finish(document)
	return document.Render()
}

func (in *inliner) link(from *bind.File, address string) string {
	if _, fragment := weburl.Split(address); from == &in.page.File && in.layout.Find(address) == in.page {
		return "#" + fragment
	}
	return weburl.Blank(address)
}

// attach makes a link to a saved file download it, under the name that it has in a folder.
func (in *inliner) attach(link *html.Node, target *bind.Entry) {
	if target == nil || target.Role != bind.Linked {
		return
	}
	dom.SetAttribute(link, "href", in.spend(dataAddress(binaryType, in.content(&target.File, nil))))
	dom.SetAttribute(link, "download", path.Base(target.Path))
}

func (in *inliner) address(file *bind.File) string {
	if in.open[file.URL] || in.err != nil {
		return ""
	}
	in.open[file.URL] = true
	defer delete(in.open, file.URL)
	mediaType := shownType(file.Type)
	if file.HoldsAddresses() {
		mediaType += ";charset=utf-8"
	}
	return in.spend(dataAddress(mediaType, in.content(file, func(*markup.Document) {})))
}

func (in *inliner) spend(address string) string {
	if in.room -= len(address); in.room < 0 {
		in.err = tooBigForHTML()
		return ""
	}
	return address
}

// shownType is the type to give a browser: one that it shows and never runs, or else none in particular.
func shownType(mediaType string) string {
	if bind.IsKnownType(mediaType) || mediaType == "text/plain" {
		return mediaType
	}
	return binaryType
}
