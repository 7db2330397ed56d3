// Package plainlink gives a plain link to what a page reaches only through a form, a viewer or a wait,
// so that the crawl finds it and the copy's reader can follow it.
package plainlink

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"sitekeep/crawler/internal/evidence"
	"sitekeep/crawler/internal/recipe"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/weburl"
)

const (
	// FileMark is on a link that is known to lead to a file, whatever its address looks like.
	FileMark = "data-sitekeep-file"
	// frameAddress is where the page scripts leave the address of a frame that they have frozen.
	frameAddress = "data-sitekeep-address"

	buttonStyle = "all:revert;display:block;width:fit-content;margin:4px 0;padding:4px 10px;border-radius:4px;" +
		"background:#222;color:#fff;font:14px/1.4 system-ui,sans-serif;overflow-wrap:anywhere;"
	overFrame = "position:absolute;left:8px;top:8px;z-index:2"
)

var awaitsDownload = recipe.Pattern("awaitsDownload")

// A Page is a document that has not been stripped yet.
type Page struct {
	*markup.Document
	Base *weburl.Base
}

// Add links to the documents in the page's viewers, to the pages that its lists lead to, and to a file that a
// refresh tag would send. It changes nothing the second time.
func (p Page) Add(refresh string) {
	var forms, frames []*html.Node
	for node := range p.Root.Descendants() {
		if node.Type != html.ElementNode {
			continue
		}
		switch node.Data {
		case "form":
			forms = append(forms, node)
		case "iframe", "embed", "object":
			frames = append(frames, node)
		case "base":
			if address, err := p.Base.Resolve(attribute(node, "href")); err == nil {
				p.Base = weburl.NewBase(address, p.Base.Encoding())
			}
		}
	}
	for _, form := range forms {
		p.linkChoices(form)
	}
	for _, frame := range frames {
		p.linkViewed(frame)
	}
	p.Onward(refresh)
}

// Onward links to where the page would have sent its reader after a wait, if that is a file.
func (p Page) Onward(address string) {
	if address != "" && (scope.KindOfAddress(address) != scope.NotAFile || p.AwaitsDownload()) {
		p.Loaded(address)
	}
}

// AwaitsDownload reports whether the page says that a download is about to begin.
func (p Page) AwaitsDownload() bool {
	return slices.ContainsFunc(evidence.Texts(p.Root), awaitsDownload)
}

// Loaded links to a file that the page's scripts fetched, unless the page has a link to it.
func (p Page) Loaded(address string) {
	body := p.Body()
	if body == nil || p.linksTo(address) {
		return
	}
	for node := range body.Descendants() {
		if node.Type == html.ElementNode && (node.Data == "iframe" || node.Data == "canvas") {
			node.Parent.InsertBefore(fileLink(address, ""), node)
			return
		}
	}
	body.InsertBefore(fileLink(address, ""), body.FirstChild)
}

func (p Page) linkViewed(frame *html.Node) {
	written := attribute(frame, frameAddress, "src", "data", "data-src")
	frame.Attr = slices.DeleteFunc(frame.Attr, func(a html.Attribute) bool { return a.Key == frameAddress })
	viewer, err := p.Base.Resolve(written)
	if err != nil || written == "" || scope.KindOfAddress(viewer) != scope.NotAFile {
		return
	}
	if file := viewedIn(viewer); file != "" && !p.linksTo(file) {
		// A viewer often fills a box of fixed shape, where the link has to lie on top of it.
		place := ""
		if strings.Contains(attribute(frame, "style"), "absolute") {
			place = overFrame
		}
		frame.Parent.InsertBefore(fileLink(file, place), frame.NextSibling)
	}
}

// viewedIn finds a document's address among a viewer's parameters.
func viewedIn(viewer string) string {
	start := strings.IndexAny(viewer, "?#")
	if start < 0 {
		return ""
	}
	for pair := range strings.FieldsFuncSeq(viewer[start:], func(r rune) bool { return r == '&' || r == '#' }) {
		name, value, _ := strings.Cut(strings.TrimPrefix(pair, "?"), "=")
		value, err := url.PathUnescape(value)
		// A bare name may be only what the viewer calls the document.
		if err != nil || !strings.Contains(value, "/") && name != "file" {
			continue
		}
		if file, err := weburl.NewBase(viewer, "").Resolve(value); err == nil && scope.KindOfAddress(file) == scope.Document {
			return file
		}
	}
	return ""
}

func (p Page) linksTo(address string) bool {
	for node := range p.Root.Descendants() {
		// A frame that shows the file itself needs no link.
		if node.Type != html.ElementNode || !slices.Contains([]string{"a", "iframe", "embed", "object"}, node.Data) || isHidden(node) {
			continue
		}
		if to, err := p.Base.Resolve(attribute(node, "href", "src", "data")); err == nil && to == address {
			if node.Data == "a" && !has(node, FileMark) {
				node.Attr = append(node.Attr, html.Attribute{Key: FileMark})
			}
			return true
		}
	}
	return false
}

func isHidden(node *html.Node) bool {
	style := strings.ReplaceAll(attribute(node, "style"), " ", "")
	return has(node, "hidden") || strings.Contains(style, "display:none") || attribute(node, "height") == "0" || attribute(node, "height") == "1"
}

// fileLink is labelled with the file's name, which needs no translation.
func fileLink(address, place string) *html.Node {
	name := path.Base(weburl.Path(address))
	if plain, err := url.PathUnescape(name); err == nil {
		name = strings.ToValidUTF8(plain, "")
	}
	if scope.KindOfAddress(address) == scope.NotAFile {
		name = weburl.Host(address) + weburl.Path(address)
	}
	return withText(markup.Element("a", "href", address, FileMark, "", "style", buttonStyle+place), "↓ "+name)
}

func withText(node *html.Node, text string) *html.Node {
	node.AppendChild(&html.Node{Type: html.TextNode, Data: text})
	return node
}

// attribute is the first of some that has a value.
func attribute(node *html.Node, keys ...string) string {
	for _, key := range keys {
		for _, a := range node.Attr {
			if a.Key == key && a.Val != "" {
				return a.Val
			}
		}
	}
	return ""
}
