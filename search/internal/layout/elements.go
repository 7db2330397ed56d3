package layout

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

func isBlock(tag atom.Atom) bool {
	switch tag {
	case atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Body, atom.Caption, atom.Center,
		atom.Dd, atom.Details, atom.Dialog, atom.Div, atom.Dl, atom.Dt, atom.Fieldset, atom.Figcaption,
		atom.Figure, atom.Footer, atom.Form, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6,
		atom.Header, atom.Hgroup, atom.Hr, atom.Legend, atom.Li, atom.Main, atom.Menu, atom.Nav, atom.Ol,
		atom.P, atom.Pre, atom.Section, atom.Summary, atom.Table, atom.Tbody, atom.Td, atom.Tfoot,
		atom.Th, atom.Thead, atom.Tr, atom.Ul:
		return true
	}
	return false
}

func isVisible(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Script, atom.Style, atom.Noscript, atom.Iframe, atom.Noframes, atom.Noembed, atom.Title,
		atom.Meta, atom.Link, atom.Select, atom.Datalist, atom.Textarea, atom.Input, atom.Canvas,
		atom.Audio, atom.Video, atom.Annotation, atom.AnnotationXml, atom.Rp, atom.Rt, atom.Desc:
		return false
	case atom.Template:
		return Attr(n, "shadowrootmode") != ""
	case atom.A:
		if isPermalinkSign(n) {
			return false
		}
	}
	for _, a := range n.Attr {
		if a.Key == "hidden" && a.Val != "until-found" || a.Key == "style" && hidesByStyle(a.Val) {
			return false
		}
	}
	return true
}

func hidesByStyle(style string) bool {
	for declaration := range strings.SplitSeq(strings.ToLower(style), ";") {
		property, value, _ := strings.Cut(declaration, ":")
		property, value = strings.TrimSpace(property), strings.TrimSpace(value)
		if property == "display" && strings.HasPrefix(value, "none") || property == "visibility" && strings.HasPrefix(value, "hidden") {
			return true
		}
	}
	return false
}

// isPermalinkSign recognises the sign that manuals show beside a heading under the pointer.
func isPermalinkSign(n *html.Node) bool {
	if n.FirstChild == nil || n.FirstChild != n.LastChild || Attr(n, "id") != "" {
		return false
	}
	switch strings.TrimSpace(n.FirstChild.Data) {
	case "¶", "#", "§", "🔗", "\uf0c1":
		return strings.Contains(Attr(n, "href"), "#")
	}
	return false
}

// closeEmptyElements rewrites XHTML's <a id="x"/> and <script/>, which in HTML would swallow what follows.
func closeEmptyElements(content []byte) []byte {
	if !bytes.HasPrefix(content, []byte("<?xml")) {
		return content
	}
	out := make([]byte, 0, len(content)+len(content)/16)
	for tokens := html.NewTokenizer(bytes.NewReader(content)); ; {
		kind := tokens.Next()
		if kind == html.ErrorToken {
			return out
		}
		out = append(out, tokens.Raw()...)
		if kind == html.SelfClosingTagToken {
			tokens.NextIsNotRawText()
			if name, _ := tokens.TagName(); string(name) != "br" {
				out = append(append(append(out, "</"...), name...), '>')
			}
		}
	}
}

// flatten reads markup that nests too deeply for the parser as a list of paragraphs.
func flatten(content []byte) *html.Node {
	var flat bytes.Buffer
	for tokens := html.NewTokenizer(bytes.NewReader(content)); tokens.Next() != html.ErrorToken; {
		switch token := tokens.Token(); {
		case token.Type == html.TextToken:
			flat.WriteString(html.EscapeString(token.Data))
		case isBlock(token.DataAtom) || token.DataAtom == atom.Br:
			flat.WriteString("<p>")
		case token.DataAtom == atom.Title || token.DataAtom == atom.Script || token.DataAtom == atom.Style || token.DataAtom == atom.Html:
			flat.WriteString(token.String())
		}
	}
	root, err := html.Parse(&flat)
	if err != nil {
		return &html.Node{Type: html.DocumentNode}
	}
	return root
}
