package markup

import (
	"strings"

	"github.com/tdewolff/parse/v2/css"
	"golang.org/x/net/html"

	"sitekeep/crawler/weburl"
)

// RewriteCSS is Rewrite for a UTF-8 style sheet at base. All but its addresses and line ends stays as written.
func RewriteCSS(sheet []byte, base *weburl.Base, resolve Resolver) []byte {
	return []byte((&walker{base: base, resolve: resolve}).sheet(strings.TrimLeft(string(sheet), byteOrderMark), nil))
}

func (w *walker) sheet(text string, node *html.Node) string {
	for strings.HasPrefix(text, `@charset "`) {
		_, text, _ = strings.Cut(text, ";")
	}
	return (&cssRewriter{walker: w, node: node, isSheet: true}).run(text)
}

// declarations rewrites a style attribute, or the value of one property.
func (w *walker) declarations(text, property string, node *html.Node) string {
	if !strings.Contains(text, "(") {
		return text
	}
	return (&cssRewriter{walker: w, node: node, property: property, fixed: property != ""}).run(text)
}

// A cssRewriter finds the addresses among a style sheet's tokens.
type cssRewriter struct {
	*walker
	node    *html.Node
	isSheet bool
	fixed   bool // property was given, and no declaration starts here

	property  string // of the declaration being read
	atRule    string // whose prelude is being read
	rules     ruleReader
	last      token    // the token before this one
	lastName  string   // the latest identifier, as written
	functions []string // open parentheses, by function name
}

func (r *cssRewriter) run(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	for t := range cssTokens(text) {
		out.WriteString(r.rewrite(t))
		r.rules.read(t)
		r.last = t
	}
	return out.String()
}

func (r *cssRewriter) rewrite(t token) string {
	switch t.kind {
	case css.CommentToken:
		if strings.Contains(t.text, "sourceMappingURL") {
			return "/**/"
		}
	case css.CDOToken:
		return "--> "
	case css.AtKeywordToken:
		r.atRule = cssName(t.text)
	case css.IdentToken, css.CustomPropertyNameToken:
		if r.lastName = t.text; r.isSheet && r.last.kind == css.ColonToken && cssName(t.text) == "defined" {
			// No custom element is defined without scripts, and pages hide those that aren't. This always matches.
			return "nth-child(n)"
		}
	case css.FunctionToken:
		name := cssName(strings.TrimSuffix(t.text, "("))
		if r.functions = append(r.functions, name); name == "expression" || name == "paint" {
			// A script's paint worklet draws nothing now, so the page's styles for browsers without one must apply.
			return "invalid("
		}
	case css.URLToken:
		return "url(" + quoteCSS(r.address(t.content())) + ")"
	case css.BadURLToken:
		return "url(not valid)"
	case css.StringToken:
		if r.expectsAddress() {
			return quoteCSS(r.address(t.content()))
		}
	default:
		r.punctuation(t.kind)
	}
	return t.text
}

func (r *cssRewriter) punctuation(kind css.TokenType) {
	switch kind {
	case css.LeftParenthesisToken:
		r.functions = append(r.functions, "")
	case css.RightParenthesisToken:
		r.functions = r.functions[:max(len(r.functions)-1, 0)]
	case css.ColonToken:
		if r.property == "" {
			r.property = r.lastName
		}
	case css.LeftBraceToken, css.RightBraceToken, css.SemicolonToken:
		if r.atRule = ""; !r.fixed {
			r.property = ""
		}
	default:
	}
}

func (r *cssRewriter) expectsAddress() bool {
	if len(r.functions) > 0 {
		switch r.functions[len(r.functions)-1] {
		case "src", "image", "image-set", "-webkit-image-set":
			return true
		}
	}
	return r.atRule == "@import"
}

func (r *cssRewriter) address(written string) string {
	property := cssName(r.property)
	kind := kindOfProperty(property)
	switch atRule := r.atRule; {
	case atRule == "@namespace" && r.isSheet && len(r.rules.open) == 0 && r.property == "":
		return written
	case atRule == "@import":
		kind, r.atRule = Style, ""
	case property == "behavior" || property == "-ms-behavior" || property == "-moz-binding":
		return nothing
	default:
		if place := r.withinDocument(written); place != "" {
			return place
		}
	}
	r.needs = r.rules.needs()
	defer func() { r.needs = "" }()
	if address := r.resource(kind, written, r.node); address != "" {
		return address
	}
	if kind == Style {
		return "data:text/css;charset=utf-8,"
	}
	return nothing
}

func kindOfProperty(property string) Kind {
	switch property = strings.TrimPrefix(property, "-webkit-"); {
	case property == "src":
		return Font
	case property == "cursor":
		return Picture
	case strings.HasPrefix(property, "mask"), isPaintAttribute(property), property == "shape-outside",
		property == "backdrop-filter":
		return Mask
	case strings.HasPrefix(property, "--"):
		// It may end up in a mask, and a relative address would resolve against whichever sheet uses it.
		return Mask
	}
	return Picture
}
