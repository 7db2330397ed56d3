package markup

import (
	"strings"

	"golang.org/x/net/html"

	"sitekeep/crawler/weburl"
)

// RewriteCSS is Rewrite for a UTF-8 style sheet at base. All but its addresses stays as written.
func RewriteCSS(css []byte, base *weburl.Base, resolve Resolver) []byte {
	return []byte((&walker{base: base, resolve: resolve}).sheet(strings.TrimLeft(string(css), byteOrderMark), nil))
}

func (w *walker) sheet(css string, node *html.Node) string {
	for strings.HasPrefix(css, `@charset "`) {
		_, css, _ = strings.Cut(css, ";")
	}
	return (&cssRewriter{walker: w, node: node, css: css, isSheet: true}).run()
}

// declarations rewrites a style attribute, or the value of one property.
func (w *walker) declarations(css, property string, node *html.Node) string {
	if !strings.Contains(css, "(") {
		return css
	}
	return (&cssRewriter{walker: w, node: node, css: css, property: property, fixed: property != ""}).run()
}

// A cssRewriter finds addresses by CSS Syntax's own token rules. General lexers are not used, as they miss
// escaped function names such as \75rl(, and a missed address is a request.
type cssRewriter struct {
	*walker
	node    *html.Node
	css     string
	isSheet bool
	fixed   bool // property was given, and no declaration starts here

	out       strings.Builder
	done      int      // how much of css is in out
	property  string   // of the declaration being read
	atRule    string   // whose prelude is being read
	lastName  string   // the latest identifier
	blocks    int      // open braces
	functions []string // open parentheses, by function name
}

func (r *cssRewriter) run() string {
	for i := 0; i < len(r.css); {
		switch c := r.css[i]; {
		case c == '/' && strings.HasPrefix(r.css[i:], "/*"):
			i = r.comment(i)
		case c == '"' || c == '\'':
			i = r.quoted(i)
		case c == '<' && strings.HasPrefix(r.css[i:], "<!--"):
			i = r.replace(i, i+len("<!--"), "--> ")
		case isNameByte(c) || c == '#' || c == '@' || startsEscape(r.css, i):
			i = r.word(i)
		default:
			r.punctuation(c)
			i++
		}
	}
	if r.done == 0 {
		return r.css
	}
	r.out.WriteString(r.css[r.done:])
	return r.out.String()
}

func (r *cssRewriter) replace(start, end int, text string) int {
	r.out.WriteString(r.css[r.done:start])
	r.out.WriteString(text)
	r.done = end
	return end
}

func (r *cssRewriter) punctuation(c byte) {
	switch c {
	case '(':
		r.functions = append(r.functions, "")
	case ')':
		r.functions = r.functions[:max(len(r.functions)-1, 0)]
	case ':':
		if r.property == "" {
			r.property = r.lastName
		}
	case '{', '}', ';':
		if c == '{' {
			r.blocks++
		} else if c == '}' && r.blocks > 0 {
			r.blocks--
		}
		if r.atRule = ""; !r.fixed {
			r.property = ""
		}
	}
}

func (r *cssRewriter) comment(start int) int {
	end := endOfComment(r.css, start)
	if strings.Contains(r.css[start:end], "sourceMappingURL") {
		return r.replace(start, end, "/**/")
	}
	return end
}

func (r *cssRewriter) word(start int) int {
	end := endOfName(r.css, start)
	name := lower(unescapeCSS(r.css[start:end]))
	if r.css[start] == '@' {
		r.atRule = name
		return end
	}
	if name == "defined" && r.isSheet && start > 0 && r.css[start-1] == ':' {
		// No custom element is defined without scripts, and pages hide those that aren't. This always matches.
		return r.replace(start, end, "nth-child(n)")
	}
	if r.lastName = name; end == len(r.css) || r.css[end] != '(' {
		return end
	}
	inside := skipSpace(r.css, end+1)
	if name == "url" && (inside == len(r.css) || r.css[inside] != '"' && r.css[inside] != '\'') {
		written, end, valid := unquotedURL(r.css, inside)
		if !valid {
			return r.replace(start, end, "url(not valid)")
		}
		return r.replace(start, end, "url("+quoteCSS(r.address(written))+")")
	}
	r.functions = append(r.functions, name)
	if name == "expression" {
		r.replace(start, end, "invalid")
	}
	return end + 1
}

func (r *cssRewriter) quoted(start int) int {
	end, content, valid := endOfString(r.css, start)
	isAddress := r.atRule == "@import"
	if len(r.functions) > 0 {
		switch r.functions[len(r.functions)-1] {
		case "url", "src", "image", "image-set", "-webkit-image-set":
			isAddress = true
		}
	}
	if !isAddress || !valid {
		return end
	}
	return r.replace(start, end, quoteCSS(r.address(unescapeCSS(content))))
}

func (r *cssRewriter) address(written string) string {
	kind := kindOfProperty(r.property)
	switch atRule := r.atRule; {
	case atRule == "@namespace" && r.isSheet && r.blocks == 0 && r.property == "":
		return written
	case atRule == "@import":
		kind, r.atRule = Style, ""
	case r.property == "behavior" || r.property == "-ms-behavior" || r.property == "-moz-binding":
		return nothing
	default:
		if place := r.withinDocument(written); place != "" {
			return place
		}
	}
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
