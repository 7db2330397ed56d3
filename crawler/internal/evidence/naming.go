package evidence

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// sources are all the code that a page runs.
type sources []*source

func (all sources) mention(word string) bool {
	return slices.ContainsFunc(all, func(s *source) bool {
		_, found := s.names[word]
		return found
	})
}

// mayBuild reports whether a script may find a class without naming it: by its beginning, as in "language-",
// by its end or a piece of it, or by putting its words together.
func (all sources) mayBuild(class string) bool {
	words, named := strings.FieldsFunc(class, isSeparator), 0
	for _, word := range words {
		if all.mention(word) {
			named++
		}
	}
	for i, c := range class {
		if isSeparator(c) && i > 0 && (all.mention(class[:i+1]) || all.mention(class[i:])) {
			return true
		}
	}
	return named == len(words) || all.mention(class+"-") || all.mention(class+"_") || slices.ContainsFunc(all, func(s *source) bool {
		return slices.ContainsFunc(s.pieces, func(piece string) bool { return strings.Contains(class, piece) })
	})
}

func isSeparator(c rune) bool { return c == '-' || c == '_' }

// onlyMarksText knows the elements that have no behaviour, and that capture itself leaves alone.
func onlyMarksText(name string) bool {
	switch name {
	case "abbr", "b", "bdi", "blockquote", "br", "caption", "cite", "code", "col", "colgroup", "dd", "del", "dfn", "dl", "dt", "em",
		"figcaption", "figure", "h4", "h5", "h6", "hr", "i", "ins", "kbd", "mark", "ol", "q", "rp", "rt", "ruby", "s", "samp",
		"small", "strong", "sub", "sup", "tfoot", "thead", "u", "var", "wbr":
		return true
	}
	return false
}

// onlyLaysOut knows the attributes of which the same holds.
func onlyLaysOut(key string) bool {
	switch key {
	case "align", "cite", "colspan", "dir", "lang", "reversed", "rowspan", "scope", "start", "valign":
		return true
	}
	return false
}

// holdsOnlyContent is false for a box that waits to be filled, and for a control, which scripts may reach without a name.
func holdsOnlyContent(node *html.Node) bool {
	switch node.Data {
	case "div", "span", "p", "pre", "section", "aside", "ul", "li", "table", "tr", "td", "th":
		return node.FirstChild != nil && !isEmptyBox(node)
	}
	return onlyMarksText(node.Data) && node.FirstChild != nil
}
