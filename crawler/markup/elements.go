package markup

import (
	"strings"

	"golang.org/x/net/html"

	"sitekeep/crawler/weburl"
)

// prepare applies an element's own rules while its attributes are still as written. It reports whether it may stay.
func (w *walker) prepare(node *html.Node, name string) bool {
	switch name {
	case "meta":
		metaName := keyword(node, "name")
		if equivalent, found := lookup(node, "http-equiv"); found {
			unset(node, "http-equiv")
			set(node, "name", "language")
			return strings.EqualFold(equivalent, "content-language")
		}
		return has(node, "content") && metaName != "referrer" && !strings.Contains(metaName, "csrf")
	case "base":
		return has(node, "target")
	case "input":
		w.input(node)
	case "iframe":
		removeChildren(node)
		if has(node, "srcdoc") {
			unset(node, "src")
		}
	case "object", "embed":
		// A file's own type decides how it is shown, never the page's claim.
		unset(node, "type")
	case "title", "textarea":
		if node.Namespace == "" {
			setText(node, ownText(node))
		}
	case "animate", "set", "animatemotion", "animatetransform":
		return w.animation(node)
	}
	return true
}

// finish applies an element's own rules once its addresses are known. It reports whether it may stay.
func (w *walker) finish(node *html.Node, name string) bool {
	switch name {
	case "style":
		setText(node, w.sheet(ownText(node), node))
	case "form":
		// Outside a dialog this method submits nothing; inside one it closes it.
		set(node, "method", "dialog")
	case "source":
		return has(node, "src") || has(node, "srcset")
	case "video":
		if decorative := has(node, "autoplay") && has(node, "muted") && has(node, "loop"); !decorative {
			set(node, "controls", "")
		}
	case "audio":
		if has(node, "src") || childNamed(node, "source") != nil {
			set(node, "controls", "")
		}
	}
	return true
}

// linkElement keeps style sheets, icons and a few statements about the page. Hints to fetch ahead go.
func (w *walker) linkElement(node *html.Node) bool {
	rel, written := attribute(node, "rel"), attribute(node, "href")
	unset(node, "href")
	w.attributes(node, "link")
	removeChildren(node)
	if strings.Trim(written, space) == "" {
		return false
	}
	var address string
	switch {
	case hasWord(rel, "stylesheet"):
		address = w.resource(Style, written, node)
		if set(node, "rel", "stylesheet"); hasWord(rel, "alternate") {
			set(node, "rel", "alternate stylesheet")
		}
	case hasWord(rel, "icon"):
		address = w.resource(Icon, written, node)
		set(node, "rel", "icon")
	case hasWord(rel, "canonical"):
		address = w.statement(written)
		set(node, "rel", "canonical")
	case hasWord(rel, "next"), hasWord(rel, "prev"), hasWord(rel, "up"):
		return w.neighbour(node, rel, written)
	case has(node, "itemprop") || has(node, "property"):
		address = w.statement(written)
		unset(node, "rel")
	}
	set(node, "href", address)
	return address != ""
}

// neighbour turns rel=next, prev or up into a meta element, as some browsers fetch the next page ahead.
func (w *walker) neighbour(node *html.Node, rel, written string) bool {
	address, err := w.base.Resolve(written)
	if err != nil || !isHTML(node.Parent, "head") {
		return false
	}
	w.resolve(Ref{Kind: Link, URL: address, Node: node})
	name := "sitekeep:prev"
	if hasWord(rel, "next") {
		name = "sitekeep:next"
	} else if hasWord(rel, "up") {
		name = "sitekeep:up"
	}
	rename(node, "meta")
	node.Attr = []html.Attribute{{Key: "name", Val: name}, {Key: "content", Val: weburl.Blank(address)}}
	return true
}

// animation refuses SMIL that would write an address or a handler.
func (w *walker) animation(node *html.Node) bool {
	for i := range node.Attr {
		switch a := &node.Attr[i]; lower(a.Key) {
		case "attributename":
			target := lower(strings.Trim(a.Val, space))
			if !isPlainName(target, false) || isActiveAttribute(target) || isAddressAttribute(target) || target == "style" {
				return false
			}
		case "values", "from", "to", "by":
			a.Val = w.declarations(a.Val, "fill", node)
		}
	}
	return true
}
