package markup

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

// A SpriteSheet is a parsed SVG file whose shapes pages may borrow. It is safe for concurrent use.
type SpriteSheet struct {
	byID   map[string]*html.Node
	styles []*html.Node
}

// ParseSpriteSheet reads an SVG file whose addresses are absolute.
func ParseSpriteSheet(svg []byte) (*SpriteSheet, error) {
	document, err := parseSVG(svg)
	if err != nil {
		return nil, err
	}
	sheet := &SpriteSheet{byID: map[string]*html.Node{"": document.Root.FirstChild}}
	for node := range elements(document.Root) {
		if id := attribute(node, "id"); sheet.byID[id] == nil {
			sheet.byID[id] = node
		}
		if node.Data == "style" {
			sheet.styles = append(sheet.styles, node)
		}
	}
	return sheet, nil
}

// borrowedShapes are the copies that one document or shadow root holds.
type borrowedShapes struct {
	holder *html.Node
	defs   *html.Node
	sheets []*SpriteSheet
	copied map[string]bool
}

func (w *walker) sprite(written string, node *html.Node) string {
	if place := w.withinDocument(written); place != "" {
		return place
	}
	address, err := w.base.Resolve(written)
	if w.document.Sprites == nil || err != nil {
		return w.resource(Sprite, written, node)
	}
	file, id, _ := strings.Cut(address, "#")
	if decoded, err := url.PathUnescape(id); err == nil {
		id = decoded
	}
	sheet := w.document.Sprites(file)
	if sheet == nil || sheet.byID[id] == nil {
		return ""
	}
	if w.shapes == nil {
		// Not display:none, under which gradients and masks don't work.
		holder := Element("svg", "aria-hidden", "true", "style", "position:absolute;width:0;height:0;overflow:hidden")
		defs := Element("defs")
		holder.Namespace, defs.Namespace = "svg", "svg"
		holder.AppendChild(defs)
		w.shapes = &borrowedShapes{holder: holder, defs: defs, copied: map[string]bool{}}
	}
	if !slices.Contains(w.shapes.sheets, sheet) {
		w.shapes.sheets = append(w.shapes.sheets, sheet)
		for _, style := range sheet.styles {
			w.shapes.defs.AppendChild(w.shapes.clone(sheet, style))
		}
	}
	return "#" + w.shapes.borrow(sheet, id)
}

func (b *borrowedShapes) localID(sheet *SpriteSheet, id string) string {
	return "sitekeep-" + strconv.Itoa(slices.Index(b.sheets, sheet)) + "-" + id
}

// borrow copies a shape and all that it refers to, and returns the copy's id.
func (b *borrowedShapes) borrow(sheet *SpriteSheet, id string) string {
	local := b.localID(sheet, id)
	if original := sheet.byID[id]; original != nil && !b.copied[local] {
		b.copied[local] = true
		shape := b.clone(sheet, original)
		set(shape, "id", local)
		b.defs.AppendChild(shape)
	}
	return local
}

func (b *borrowedShapes) clone(sheet *SpriteSheet, original *html.Node) *html.Node {
	node := &html.Node{
		Type: original.Type, Data: original.Data, DataAtom: original.DataAtom, Namespace: original.Namespace,
		Attr: slices.Clone(original.Attr),
	}
	if id := attribute(node, "id"); id != "" {
		b.copied[b.localID(sheet, id)] = true
		set(node, "id", b.localID(sheet, id))
	}
	for i := range node.Attr {
		if a := &node.Attr[i]; a.Key == "href" && strings.HasPrefix(a.Val, "#") {
			a.Val = "#" + b.borrow(sheet, a.Val[1:])
		} else {
			a.Val = b.borrowNamed(sheet, a.Val)
		}
	}
	if node.Data == "style" && node.Type == html.ElementNode {
		setText(node, b.borrowNamed(sheet, ownText(original)))
		return node
	}
	for child := range original.ChildNodes() {
		node.AppendChild(b.clone(sheet, child))
	}
	return node
}

// borrowNamed borrows what CSS names as url("#id"), the one spelling that stripping leaves.
func (b *borrowedShapes) borrowNamed(sheet *SpriteSheet, css string) string {
	const opening = `url("#`
	pieces := strings.Split(css, opening)
	for i, piece := range pieces[1:] {
		if id, rest, found := strings.Cut(piece, `"`); found {
			pieces[i+1] = b.borrow(sheet, id) + `"` + rest
		}
	}
	return strings.Join(pieces, opening)
}
