package epub

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"sitekeep/backend/internal/export/dom"
)

// A Page is content to make a chapter from.
type Page struct {
	Title, Language string
	Body            *html.Node
	// Link returns what to write for a link's address, or "" to keep only its text.
	Link func(address string) string
	// Picture returns the source for an img or svg element, or "" to keep only its description.
	Picture func(*html.Node) string
}

// Written is a chapter's document.
type Written struct {
	Content []byte
	IDs     map[string]bool
	HasMath bool
}

// Write rebuilds a page from the few elements that e-readers agree on, each where XHTML allows it.
func (p Page) Write() Written {
	w := &writer{Page: p, ids: map[string]bool{}}
	w.begin(p.Title, p.Language)
	w.children(p.Body, place{})
	w.WriteString("\n</body></html>\n")
	return Written{Content: w.Bytes(), IDs: w.ids, HasMath: w.hasMath}
}

// ID returns the id that a chapter has in place of one of its page's.
func ID(original string) string {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
	if original != "" && strings.Trim(original, letters+"0123456789.-") == "" && strings.Contains(letters, original[:1]) {
		return original
	}
	sum := sha256.Sum256([]byte(original))
	return "id-" + hex.EncodeToString(sum[:6])
}

// WebAddress returns an address in the strict syntax that a book needs, or "" if it has no such form.
func WebAddress(address string) string {
	var strict strings.Builder
	for i := range len(address) {
		c := address[i]
		_, badEscape := url.PathUnescape(address[i:min(i+3, len(address))])
		inHost := strings.Count(address[:i], "/") == 2
		if c <= ' ' || c >= 0x7f || strings.IndexByte("\"<>\\^`{|}", c) >= 0 || (c == '[' || c == ']') && !inHost ||
			c == '%' && badEscape != nil || c == '#' && strings.Contains(address[:i], "#") {
			fmt.Fprintf(&strict, "%%%02X", c)
		} else {
			strict.WriteByte(c)
		}
	}
	parsed, err := url.Parse(strict.String())
	if err != nil || parsed.Host == "" && parsed.Opaque == "" || !slices.Contains([]string{"http", "https", "ftp", "mailto", "tel"}, parsed.Scheme) {
		return ""
	}
	return strict.String()
}

type writer struct {
	Page
	text
	ids     map[string]bool
	hasMath bool
}

// A place is what the open elements allow.
type place struct{ inLine, inLink, inHeader bool }

func (w *writer) children(parent *html.Node, at place) {
	for node := range parent.ChildNodes() {
		w.node(node, at)
	}
}

func (w *writer) node(node *html.Node, at place) {
	if node.Type == html.TextNode {
		w.WriteString(escape(node.Data))
	}
	if node.Type != html.ElementNode {
		return
	}
	switch name := node.Data; name {
	case "style", "template", "title", "input", "select", "textarea", "iframe", "audio", "video", "source", "meta", "link", "rp":
	case "br":
		w.WriteString("<br/>")
	case "img", "svg":
		w.picture(node)
	case "math":
		w.math(node)
	case "a":
		w.link(node, at)
	case "em", "strong", "b", "i", "u", "s", "code", "kbd", "samp", "var", "sub", "sup", "small", "cite", "q", "mark", "abbr":
		w.phrase(node, name, at)
	case "tt":
		w.phrase(node, "code", at)
	case "del", "strike":
		w.phrase(node, "s", at)
	case "dfn":
		w.phrase(node, "i", at)
	default:
		if !isBlock(name) {
			w.phrase(node, "span", at)
		} else if at.inLine {
			w.wrap(node, "span", at, "class", "block")
		} else {
			w.block(node, at)
		}
	}
}

func (w *writer) block(node *html.Node, at place) {
	switch name := node.Data; name {
	case "h1", "h2", "h3", "h4", "h5", "h6":
		if at.inLine = true; at.inHeader {
			name = "p"
		}
		w.wrap(node, name, at)
	case "p", "pre":
		if at.inLine = name == "pre" || !holdsBlock(node); !at.inLine {
			name = "div"
		}
		w.wrap(node, name, at)
	case "hr":
		w.WriteString("<hr/>")
	case "blockquote":
		w.wrap(node, name, at)
	case "ul", "ol":
		w.list(node, at)
	case "table":
		w.table(node, at)
	case "dt", "dd", "figcaption":
		w.wrap(node, "div", at, "class", name)
	default:
		w.wrap(node, "div", at)
	}
}

func (w *writer) phrase(node *html.Node, name string, at place) {
	switch {
	case name == "span" && dom.Attribute(node, "id") == "" && dom.Attribute(node, "dir") == "":
		w.children(node, at)
	case !at.inLine && holdsBlock(node):
		w.wrap(node, "div", at)
	default:
		at.inLine = true
		w.wrap(node, name, at)
	}
}

func (w *writer) link(node *html.Node, at place) {
	if name := dom.Attribute(node, "name"); name != "" && name != dom.Attribute(node, "id") && w.claim(name) {
		w.print(`<span id="%s"></span>`, ID(name))
	}
	address := dom.Attribute(node, "href")
	if address != "" {
		address = w.Link(address)
	}
	if address == "" || at.inLink {
		w.phrase(node, "span", at)
		return
	}
	at.inLink = true
	w.wrap(node, "a", at, "href", address)
}

func (w *writer) picture(node *html.Node) {
	description := dom.Attribute(node, "alt") + dom.Attribute(node, "aria-label")
	if source := w.Picture(node); source != "" {
		w.open(node, "img", "src", source, "alt", description)
		w.WriteString("</img>")
	} else {
		w.WriteString(escape(description))
	}
}

func (w *writer) list(node *html.Node, at place) {
	if start, err := strconv.Atoi(dom.Attribute(node, "start")); err == nil && node.Data == "ol" {
		w.open(node, "ol", "start", strconv.Itoa(start))
	} else {
		w.open(node, node.Data)
	}
	inItem := false
	for child := range node.ChildNodes() {
		switch {
		case child.Type == html.ElementNode && child.Data == "li":
			if inItem {
				w.WriteString("</li>")
			}
			w.open(child, "li")
			w.children(child, at)
			inItem = true
		case child.Type != html.ElementNode && strings.TrimSpace(child.Data) == "":
		default: // it joins the item before it, as a nested list is often written
			if !inItem {
				w.WriteString("<li>")
			}
			w.node(child, at)
			inItem = true
		}
	}
	if inItem {
		w.WriteString("</li>")
	}
	w.print("</%s>", node.Data)
}

func (w *writer) wrap(node *html.Node, name string, at place, attributes ...string) {
	w.open(node, name, attributes...)
	w.children(node, at)
	w.WriteString("</" + name + ">")
}

func (w *writer) open(node *html.Node, name string, attributes ...string) {
	if id := dom.Attribute(node, "id"); id != "" && w.claim(id) {
		attributes = append(attributes, "id", ID(id))
	}
	if direction := dom.Attribute(node, "dir"); direction == "rtl" || direction == "ltr" {
		attributes = append(attributes, "dir", direction)
	}
	w.WriteString("<" + name)
	for pair := range slices.Chunk(attributes, 2) {
		w.WriteString(" " + pair[0] + `="` + escape(pair[1]) + `"`)
	}
	w.WriteByte('>')
}

func (w *writer) claim(id string) bool {
	taken := w.ids[ID(id)]
	w.ids[ID(id)] = true
	return !taken
}
