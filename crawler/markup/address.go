package markup

import (
	"cmp"
	"net/url"
	"strings"

	"golang.org/x/net/html"

	"sitekeep/crawler/weburl"
)

const (
	// nothing is an address that fails to load without a request.
	nothing = "data:,"
	// nowhere keeps a dead link looking like a link. No element has this id, so a click doesn't scroll.
	nowhere = "#sitekeep-nowhere"
	// madeMark is on a link to a file that a script made. That has no address to crawl, and is held with its page.
	madeMark = "data-sitekeep-made"
)

func (w *walker) addressAttribute(node *html.Node, name, key, written string) (address string, keep bool) {
	kind, known := addressKind(name, key)
	switch {
	case !known:
		// Gradients, text paths and animations may point within their own drawing.
		address = w.withinDocument(written)
		return address, key == "href" && node.Namespace == "svg" && address != ""
	case kind == Link && has(node, madeMark):
		address = cmp.Or(w.resource(Media, written, node), nowhere)
	case kind == Link:
		return w.link(written, node), true
	case key == "srcset":
		address = w.sourceSet(written, node)
	case kind == Sprite:
		address = w.sprite(written, node)
	default:
		address = w.resource(kind, written, node)
	}
	if address == "" && name == "img" && key == "src" && strings.Trim(written, space) != "" {
		return nothing, true
	}
	return address, address != ""
}

func (w *walker) link(written string, node *html.Node) string {
	written = strings.Trim(written, space)
	if fragment, found := strings.CutPrefix(written, "#"); found && w.isPlaceInPage(fragment) {
		return written
	}
	switch scheme := weburl.Scheme(written); {
	case isHandOffScheme(scheme):
		return written
	case scheme == "data" && isPassiveType(dataType(written)):
		return written
	}
	address, err := w.base.Resolve(written)
	if err != nil {
		return nowhere
	}
	if local := w.resolve(Ref{Kind: Link, URL: w.sectionOfRoute(address), Label: label(node), Node: node}); local != "" {
		return local
	}
	return nowhere
}

func (w *walker) isPlaceInPage(fragment string) bool {
	if strings.HasPrefix(fragment, "/") || strings.HasPrefix(fragment, "!/") {
		return w.hasID(fragment)
	}
	if base, _, _ := strings.Cut(w.base.Address(), "#"); base == w.own {
		return true
	}
	return fragment == "" || "#"+fragment == nowhere || w.hasID(fragment)
}

// sectionOfRoute reads "#/guide?id=setup" as a place in "#/guide" when this page has that id,
// which is how routers that own the fragment link to headings.
func (w *walker) sectionOfRoute(address string) string {
	page, route, _ := strings.Cut(address, "#")
	route, id, found := strings.Cut(route, "?id=")
	if !found || !strings.HasPrefix(route, "/") || strings.Trim(id, "0123456789") == "" || !w.hasID(id) {
		return address
	}
	return page + "#" + route + "#" + id
}

func (w *walker) hasID(fragment string) bool {
	if w.ids == nil {
		w.ids = map[string]bool{}
		for node := range elements(w.document.Root) {
			w.ids[attribute(node, "id")] = true
			if node.Data == "a" {
				w.ids[attribute(node, "name")] = true
			}
		}
	}
	decoded, err := url.PathUnescape(fragment)
	return w.ids[fragment] || err == nil && w.ids[decoded]
}

// withinDocument returns "#id" if written names an element of this document, and otherwise "".
func (w *walker) withinDocument(written string) string {
	written = strings.Trim(written, space)
	if strings.HasPrefix(written, "#") {
		return written
	}
	if w.own == "" || !strings.Contains(written, "#") {
		return ""
	}
	address, _ := w.base.Resolve(written)
	if page, fragment, _ := strings.Cut(address, "#"); page == w.own {
		return "#" + fragment
	}
	return ""
}

// resource returns the address to write for something that the page loads, or "" if it is missing.
func (w *walker) resource(kind Kind, written string, node *html.Node) string {
	written = strings.Trim(written, space)
	if written == "" || written[0] == '#' {
		if node != nil && lower(node.Data) == "feimage" {
			return written
		}
		return ""
	}
	if weburl.Scheme(written) == "data" {
		return w.dataAddress(kind, written)
	}
	address, err := w.base.Resolve(written)
	if err != nil {
		return ""
	}
	return w.resolve(Ref{Kind: kind, URL: address, Node: node, Needs: w.needs})
}

// statement returns the absolute form of an address that is recorded and never loaded.
func (w *walker) statement(written string) string {
	address, err := w.base.Resolve(written)
	if err != nil {
		return ""
	}
	return weburl.Blank(address)
}
