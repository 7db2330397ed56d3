package markup

import (
	"strings"

	"golang.org/x/net/html"

	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// maxEmbedding is how deep documents may lie inside one another through srcdoc and data: addresses.
const maxEmbedding = 6

type walker struct {
	document *Document
	own      string       // the document's address, without a fragment
	base     *weburl.Base // own, or what its base element names
	resolve  Resolver
	xml      bool
	depth    int // of embedding
	foreign  int // SVG and MathML elements open
	ids      map[string]bool
	shapes   *borrowedShapes
	data     []string // JSON-LD
	needs    string   // of the style rule being read
}

// Rewrite strips the document of all that could run or make a request, and replaces each address with what
// resolve returns. base is the document's own address; a base element is applied and removed.
// JSON-LD is kept as <meta name="sitekeep:ld+json">, and rel=next and prev as "sitekeep:next" and "sitekeep:prev".
func (d *Document) Rewrite(base *weburl.Base, resolve Resolver) {
	(&walker{resolve: resolve}).page(d, base)
}

// RewriteSVG is Rewrite for an SVG file in any encoding. The result is UTF-8.
func RewriteSVG(svg []byte, base *weburl.Base, resolve Resolver) ([]byte, error) {
	return (&walker{resolve: resolve}).drawing(svg, base)
}

func (w *walker) page(d *Document, base *weburl.Base) {
	w.document, w.base = d, declaredBase(d.Root, base)
	w.own, _, _ = strings.Cut(base.Address(), "#")
	d.searchBoxes = nil
	w.scope(d.Root, d.Body())
	head := d.Head()
	if head == nil {
		return
	}
	head.InsertBefore(Element("meta", "charset", "utf-8"), head.FirstChild)
	for _, data := range w.data {
		head.AppendChild(Element("meta", "name", "sitekeep:ld+json", "content", data))
	}
}

func (w *walker) drawing(svg []byte, base *weburl.Base) ([]byte, error) {
	document, err := parseSVG(svg)
	if err != nil {
		return nil, err
	}
	w.document, w.base, w.xml = document, base, true
	w.own, _, _ = strings.Cut(base.Address(), "#")
	w.children(document.Root)
	out := &printer{xml: true}
	out.node(document.Root)
	return out.Bytes(), nil
}

func parseSVG(svg []byte) (*Document, error) {
	text, _ := Decode(svg, "image/svg+xml", "")
	document, err := parseXML(text, "svg")
	if err != nil {
		return nil, reason.DrawingUnreadable.Wrap(err)
	}
	if top := document.Root.FirstChild; top.Data != "svg" || top.Namespace != "svg" {
		return nil, reason.DrawingUnreadable.With("cause", "<"+top.Data+">")
	}
	return document, nil
}

func declaredBase(root *html.Node, own *weburl.Base) *weburl.Base {
	for node := range elements(root) {
		if !isHTML(node, "base") || !has(node, "href") || ancestorNamed(node, "template") != nil {
			continue
		}
		if address, err := own.Resolve(attribute(node, "href")); err == nil {
			return weburl.NewBase(address, own.Encoding())
		}
		break
	}
	return own
}

// scope walks a document or a shadow root, each of which has ids of its own. Borrowed shapes go at the end of home.
func (w *walker) scope(root, home *html.Node) {
	outer := w.shapes
	w.shapes = nil
	w.children(root)
	if w.shapes != nil && home != nil {
		home.AppendChild(w.shapes.holder)
		w.element(w.shapes.holder)
	}
	w.shapes = outer
}

func (w *walker) children(parent *html.Node) {
	for node := parent.FirstChild; node != nil; {
		next := node.NextSibling
		switch node.Type {
		case html.TextNode, html.DoctypeNode:
		case html.ElementNode:
			if !w.element(node) {
				w.remove(node)
			}
		default:
			parent.RemoveChild(node)
		}
		node = next
	}
}

// remove leaves an empty template among the page's content, so that :first-child and "+" select what they did.
func (w *walker) remove(node *html.Node) {
	parent := node.Parent
	if w.foreign == 0 && node.Namespace == "" && parent.Type == html.ElementNode && node.Data != "meta" {
		switch parent.Data {
		case "html", "head", "frameset":
		default:
			parent.InsertBefore(Element("template"), node)
		}
	}
	parent.RemoveChild(node)
}

// element strips node and what is in it, and reports whether it may stay.
func (w *walker) element(node *html.Node) bool {
	name, allowed := w.admit(node)
	if !allowed {
		return false
	}
	if name == "link" {
		return w.linkElement(node)
	}
	if !w.prepare(node, name) {
		return false
	}
	w.attributes(node, name)
	if !w.finish(node, name) {
		return false
	}
	if node.Namespace != "" {
		w.foreign++
	}
	if name == "template" && has(node, "shadowrootmode") {
		w.scope(node, node)
	} else {
		w.children(node)
	}
	if node.Namespace != "" {
		w.foreign--
	}
	return true
}

// admit checks an element's name, and gives a harmless one to an element whose content should still show.
func (w *walker) admit(node *html.Node) (name string, allowed bool) {
	name = lower(node.Data)
	if roleOf(name) == forbidden {
		if name == "script" && essence(attribute(node, "type")) == "application/ld+json" {
			w.data = append(w.data, strings.Trim(ownText(node), space))
		}
		return "", false
	}
	replacement := name
	switch node.Namespace {
	case "svg":
		return name, isSVGElement(name)
	case "math":
		if !isMathElement(name) {
			replacement = "mrow"
		}
	case otherNamespace:
		if node.Parent.Namespace != "" {
			return "", false
		}
		node.Namespace, replacement = "", "span"
	default:
		switch {
		case name == "xmp" || name == "plaintext":
			replacement = "pre"
		case name == "applet":
			replacement = "object"
		case name == "image":
			replacement = "img"
		case !isPlainName(name, !w.xml) || name[0] == '_' || name == disguisedTemplate:
			replacement = "span"
		}
	}
	if replacement != node.Data {
		rename(node, replacement)
	}
	return replacement, true
}

func (w *walker) attributes(node *html.Node, name string) {
	strict := roleOf(name) == loader
	kept := node.Attr[:0]
	var embedded string
	for _, a := range node.Attr {
		key := lower(a.Key)
		keep := true
		switch {
		case a.Namespace == "xml":
			keep = a.Key == "lang" || a.Key == "space"
		case a.Namespace != "" && (a.Namespace != "xlink" || a.Key != "href" && a.Key != "title"):
			keep = false
		case key == "style":
			a.Val = w.declarations(a.Val, "", node)
		case key == "srcdoc" && name == "iframe":
			a.Val = w.embeddedPage([]byte(a.Val))
		case key == "src" && name == "iframe" && isPageData(a.Val):
			embedded, keep = w.embeddedPage(pageOfData(a.Val)), false
		case isAddressAttribute(key):
			a.Val, keep = w.addressAttribute(node, name, key, a.Val)
		case isPaintAttribute(key):
			a.Val = w.declarations(a.Val, key, node)
		default:
			keep = isPlainName(key, !w.xml) && !isActiveAttribute(key) && (!strict || isLoaderAttribute(key)) &&
				!holdsScriptAddress(key, a.Val)
		}
		if keep {
			kept = append(kept, a)
		}
	}
	node.Attr = kept
	if embedded != "" && !has(node, "srcdoc") {
		// Unlike a data: frame, a srcdoc may load the files beside the page.
		set(node, "srcdoc", embedded)
	}
}

// holdsScriptAddress finds attributes such as data-href that carry code for a script to run.
func holdsScriptAddress(key, value string) bool {
	for _, suffix := range [...]string{"href", "src", "action", "data", "url"} {
		if strings.HasSuffix(key, suffix) {
			return weburl.Scheme(value) == "javascript"
		}
	}
	return false
}

// inner returns a walker for a document inside this one, or nil if it lies too deep.
func (w *walker) inner() *walker {
	if w.depth >= maxEmbedding {
		return nil
	}
	return &walker{resolve: w.resolve, depth: w.depth + 1, base: w.base}
}

func (w *walker) embeddedPage(text []byte) string {
	inner := w.inner()
	if inner == nil {
		return ""
	}
	document, err := Parse(text, "text/html")
	if err != nil {
		return ""
	}
	if w.document != nil {
		document.Sprites = w.document.Sprites
	}
	inner.page(document, w.base)
	return string(document.Render())
}
