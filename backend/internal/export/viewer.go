package export

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/net/html"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/contents"
	"sitekeep/backend/internal/export/dom"
	"sitekeep/backend/internal/parallel"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/weburl"
)

//go:embed all:script/dist
var viewerFiles embed.FS

//go:embed viewer.css
var viewerStyle string

const (
	// viewerLink opens an address that the viewer's script follows.
	viewerLink = "#sitekeep-link:"
	// plainPages bounds the stored size of the pages whose text is also there for a preview that runs no script.
	plainPages = 6 << 20
)

// A viewer is a site in one HTML file. Each file is there once, as data, and a script shows one page at a time.
type viewer struct {
	layout  *bind.Layout
	list    []listed // every page, in the site's order
	mark    string   // stands before a file's number where another names it
	numbers map[*bind.File]int
	plain   map[*bind.Entry]string // the id of each page's text
}

type listed struct {
	*bind.Entry
	title string
}

func writeViewer(ctx context.Context, layout *bind.Layout, request Request, to io.Writer) error {
	script, err := viewerFiles.ReadFile("script/dist/main.js")
	if err != nil {
		return errors.New("this program was built without the viewer's script: run `go run ./build scripts` and build it again")
	}
	pages, err := pagesOf(layout)
	if err != nil {
		return err
	}
	v := &viewer{layout: layout, numbers: map[*bind.File]int{}, plain: map[*bind.Entry]string{}}
	// No page can hold a digest of itself, so none can hold the mark.
	hashes := sha256.New()
	for number, entry := range layout.Entries {
		v.numbers[&entry.File] = number
		hashes.Write([]byte(entry.Hash))
	}
	v.mark = fmt.Sprintf("sitekeep-%x-", hashes.Sum(nil)[:8])
	step := counter(request, len(pages)+len(layout.Entries))
	order, err := contents.Build(ctx, layout, contents.Everything, step)
	if err != nil {
		return err
	}
	for _, chapter := range slices.Concat(order.Chapters, order.Others) {
		for i, page := range chapter.Pages {
			title := chapter.Title
			if i > 0 {
				title += " (" + strconv.Itoa(i+1) + ")"
			}
			v.list = append(v.list, listed{page, title})
		}
	}
	// The viewer opens at the first.
	if at := slices.IndexFunc(v.list, func(page listed) bool { return page.Entry == layout.Start }); at > 0 {
		v.list = slices.Concat(v.list[at:at+1], v.list[:at], v.list[at+1:])
	}
	emit := func(content []byte) error {
		_, err := to.Write(content)
		return err
	}
	if err := emit(v.head(request, script)); err != nil {
		return err
	}
	if err := v.writePlain(ctx, request, emit); err != nil {
		return err
	}
	err = parallel.InOrder(ctx, layout.Entries, v.pack, func(content []byte) error {
		step()
		return emit(content)
	})
	return cmp.Or(err, emit(fmt.Appendf(nil, "<script>%s</script></body></html>\n", script)))
}

func (v *viewer) head(request Request, script []byte) []byte {
	w, sum := wordsIn(request.Language), sha256.Sum256(script)
	policy := inlinePolicy + "; script-src 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	head := fmt.Appendf(nil, `<!DOCTYPE html><html lang="%s" data-mark="%s"><head><meta charset="utf-8">`+
		`<meta http-equiv="Content-Security-Policy" content="%s"><meta http-equiv="x-dns-prefetch-control" content="off">`+
		`<meta name="referrer" content="no-referrer"><meta name="viewport" content="width=device-width, initial-scale=1">`+
		"<title>%s</title><style>\n%s</style></head><body>\n<header dir=\"%s\"><p>%s</p><select aria-label=\"%s\">\n",
		w.language, v.mark, policy, html.EscapeString(v.layout.Site.Label()), viewerStyle, w.direction,
		html.EscapeString(strings.Join(aboutCopy(v.layout, request), " ")), w.allPages)
	for _, page := range v.list {
		head = fmt.Appendf(head, "<option dir=\"auto\" value=\"%s\">%s</option>\n", html.EscapeString(bind.Escape(page.Path)), html.EscapeString(page.title))
	}
	return append(head, "</select></header>\n"...)
}

func (v *viewer) pack(entry *bind.Entry) ([]byte, error) {
	content, err := v.layout.Site.Read(&entry.File)
	if err != nil {
		return nil, err
	}
	binder := v.layout.Binder(entry)
	binder.Locate = func(file *bind.File) string {
		number, found := v.numbers[file]
		if !found { // it is a linked file too
			number = v.numbers[&v.layout.Find(file.URL).File]
		}
		return v.mark + strconv.Itoa(number) + "."
	}
	binder.Link = func(address string) string {
		target := v.layout.Find(address)
		if target == nil {
			return weburl.Blank(address)
		}
		_, fragment := weburl.Split(address)
		return strings.TrimSuffix(viewerLink+bind.Escape(target.Path)+"#"+fragment, "#")
	}
	packing := ""
	if needsBinding(entry) {
		if content, err = v.bound(binder, entry, content); err != nil {
			return nil, err
		}
		packing = " data-gzip"
	}
	element := fmt.Appendf(nil, `<script type="application/octet-stream" data-path="%s" data-type="%s"%s>`,
		html.EscapeString(bind.Escape(entry.Path)), shownType(entry.Type), packing)
	return append(base64.StdEncoding.AppendEncode(element, content), "</script>\n"...), nil
}

func (v *viewer) bound(binder *bind.Binder, entry *bind.Entry, stored []byte) ([]byte, error) {
	content := binder.Asset(&entry.File, stored)
	if entry.Type == bind.PageType {
		document, err := binder.Page(&entry.File, stored)
		if err != nil {
			return nil, err
		}
		v.leaveFramesToScript(document)
		protect(document, inlinePolicy+"; script-src 'none'")
		content = document.Render()
	}
	var packed bytes.Buffer // which never fails
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write(content)
	err := packer.Close()
	return packed.Bytes(), err
}

// leaveFramesToScript names the page that a frame shows, in place of its source.
func (v *viewer) leaveFramesToScript(document *markup.Document) {
	for _, frame := range dom.Elements(document.Root, "iframe", "frame") {
		marked, isOurs := strings.CutPrefix(dom.Attribute(frame, "src"), v.mark)
		digits, fragment, _ := strings.Cut(marked, ".")
		if number, err := strconv.Atoi(digits); isOurs && err == nil && v.layout.Entries[number].Type == bind.PageType {
			frame.Attr = slices.DeleteFunc(frame.Attr, func(a html.Attribute) bool { return a.Key == "src" || a.Key == "sandbox" })
			dom.SetAttribute(frame, "data-sitekeep-page", bind.Escape(v.layout.Entries[number].Path)+fragment)
		}
	}
}

// writePlain writes the first pages' main text, linked to each other, for where no script runs.
func (v *viewer) writePlain(ctx context.Context, request Request, emit func([]byte) error) error {
	list, size := []byte("<noscript><nav><p dir=\"auto\">"+wordsIn(request.Language).textOnly+"</p><ol>\n"), int64(0)
	var pages []listed
	for _, page := range v.list {
		if size += page.Size; size > plainPages && len(pages) > 0 {
			break
		}
		pages, v.plain[page.Entry] = append(pages, page), "page-"+strconv.Itoa(len(pages)+1)
		list = fmt.Appendf(list, "<li><a href=\"#%s\">%s</a></li>\n", v.plain[page.Entry], html.EscapeString(page.title))
	}
	if err := emit(append(list, "</ol></nav>\n"...)); err != nil {
		return err
	}
	return cmp.Or(parallel.InOrder(ctx, pages, v.text, emit), emit([]byte("</noscript>\n")))
}

func (v *viewer) text(page listed) ([]byte, error) {
	a, err := readArticle(v.layout, page.Entry, false)
	if err != nil {
		return nil, err
	}
	a.addPosts()
	id := v.plain[page.Entry]
	for _, node := range dom.Elements(a.body, "img", "picture", "svg", "video", "audio", "iframe", "object", "embed", "style", "link", "noscript", "template") {
		node.Parent.InsertBefore(&html.Node{Type: html.TextNode, Data: dom.Attribute(node, "alt")}, node)
		node.Parent.RemoveChild(node)
	}
	for node := range a.body.Descendants() {
		address, place := dom.Attribute(node, "href"), cmp.Or(dom.Attribute(node, "id"), dom.Attribute(node, "name"))
		node.Attr = slices.DeleteFunc(node.Attr, func(a html.Attribute) bool { return a.Key != "colspan" && a.Key != "rowspan" })
		if place != "" {
			dom.SetAttribute(node, "id", id+"-"+place)
		}
		if address != "" && node.Data == "a" {
			dom.SetAttribute(node, "href", v.plainLink(id, address))
		}
	}
	a.body.Data, a.body.DataAtom, a.body.Attr = "article", 0, []html.Attribute{{Key: "id", Val: id}, {Key: "dir", Val: "auto"}}
	return append((&markup.Document{Root: a.body}).Render(), '\n'), nil
}

// plainLink leads to the top of another page, since a place in it may not be in its main text.
func (v *viewer) plainLink(from, address string) string {
	if fragment, within := strings.CutPrefix(address, "#"); within {
		return strings.TrimSuffix("#"+from+"-"+fragment, "-")
	}
	if id := v.plain[v.layout.Find(address)]; id != "" {
		return "#" + id
	}
	return address
}
