package markup

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"golang.org/x/net/html"
)

const (
	htmlNamespace  = "http://www.w3.org/1999/xhtml"
	svgNamespace   = "http://www.w3.org/2000/svg"
	mathNamespace  = "http://www.w3.org/1998/Math/MathML"
	xlinkNamespace = "http://www.w3.org/1999/xlink"
	xmlNamespace   = "http://www.w3.org/XML/1998/namespace"

	// otherNamespace marks an element of a vocabulary that browsers don't draw.
	otherNamespace = "other"
	maxXMLDepth    = 440
)

func parseXHTML(text []byte) *Document {
	document, err := parseXML(text, "")
	if err != nil || !isHTML(document.Root.FirstChild, "html") {
		return nil
	}
	top := document.Root.FirstChild
	if document.Head() == nil {
		top.InsertBefore(Element("head"), top.FirstChild)
	}
	// XHTML is always laid out by the standard rules.
	document.Root.InsertBefore(&html.Node{Type: html.DoctypeNode, Data: "html"}, top)
	return document
}

// parseXML reads UTF-8 text as far as the end of its first element. Elements in no namespace get the one given.
func parseXML(text []byte, namespace string) (*Document, error) {
	text = bytes.TrimLeft(text, space)
	if bytes.HasPrefix(text, []byte("<?xml")) {
		_, text, _ = bytes.Cut(text, []byte("?>"))
	}
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.Strict = false
	decoder.Entity = entitiesOf(text)
	document := &Document{Root: &html.Node{Type: html.DocumentNode}}
	open := []*html.Node{document.Root}
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
		if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			node := fromXML(token, namespace)
			open[min(len(open)-1, maxXMLDepth)].AppendChild(node)
			open = append(open, node)
			document.Flattened = document.Flattened || len(open) > maxXMLDepth+2
		case xml.EndElement:
			if open = open[:len(open)-1]; len(open) == 1 {
				return document, nil
			}
		case xml.CharData:
			if len(open) > 1 {
				open[len(open)-1].AppendChild(&html.Node{Type: html.TextNode, Data: string(token)})
			}
		}
	}
}

func fromXML(token xml.StartElement, namespace string) *html.Node {
	switch token.Name.Space {
	case "":
	case htmlNamespace:
		namespace = ""
	case svgNamespace:
		namespace = "svg"
	case mathNamespace:
		namespace = "math"
	default:
		namespace = otherNamespace
	}
	node := &html.Node{Type: html.ElementNode, Namespace: namespace}
	fold := func(name string) string { return name }
	if namespace == "" {
		fold = strings.ToLower
	}
	rename(node, fold(token.Name.Local))
	seen := map[html.Attribute]bool{}
	for _, a := range token.Attr {
		converted := html.Attribute{Key: fold(a.Name.Local)}
		switch a.Name.Space {
		case "":
		case xlinkNamespace, "xlink":
			converted.Namespace = "xlink"
		case xmlNamespace:
			converted.Namespace = "xml"
			if namespace == "" && converted.Key == "lang" {
				converted.Namespace = ""
			}
		default:
			continue
		}
		if !seen[converted] && !strings.Contains(converted.Key, ":") {
			seen[converted] = true
			converted.Val = a.Value
			node.Attr = append(node.Attr, converted)
		}
	}
	return node
}

// entitiesOf gives a value to each entity that text uses: HTML's own, and those declared in its doctype, as drawing
// programs do. Values are never expanded again or fetched, and add at most a few megabytes in all.
func entitiesOf(text []byte) map[string]string {
	uses := map[string]int{}
	for piece := range bytes.SplitSeq(text, []byte("&")) {
		if end := bytes.IndexByte(piece[:min(len(piece), 40)], ';'); end > 0 && piece[0] != '#' {
			uses[string(piece[:end])]++
		}
	}
	entities := map[string]string{}
	for name := range uses {
		if value := html.UnescapeString("&" + name + ";"); !strings.HasSuffix(value, ";") {
			entities[name] = value
		}
	}
	budget := 4 << 20
	for _, declaration := range bytes.Split(text, []byte("<!ENTITY"))[1:] {
		start := bytes.IndexAny(declaration, `"'`)
		if start < 0 {
			continue
		}
		name := string(bytes.Trim(declaration[:start], space))
		value, _, _ := bytes.Cut(declaration[start+1:], declaration[start:start+1])
		if cost := uses[name] * len(value); cost > 0 && cost <= budget {
			budget -= cost
			entities[name] = string(value)
		}
	}
	return entities
}
