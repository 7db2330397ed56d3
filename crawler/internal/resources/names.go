package resources

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"
)

// names are a document's classes and ids, as a selector writes them, in lower case. nil stands for any at all.
// A stripped document never gains one, so a rule that needs another can never show its picture.
type names map[string]bool

// A styled is a picture that only a style rule shows.
type styled struct {
	need
	needs string // as in markup.Ref
}

// namesOf reads the document when it is first asked.
func namesOf(root *html.Node) func() names {
	return sync.OnceValue(func() names {
		found := names{}
		for node := range root.Descendants() {
			for _, a := range node.Attr {
				switch {
				case a.Key == "class":
					for class := range strings.FieldsSeq(a.Val) {
						found["."+strings.ToLower(class)] = true
					}
				case a.Key == "id":
					for word := range strings.FieldsSeq("#" + strings.ToLower(a.Val)) {
						found[word] = true
					}
				case a.Key == "srcdoc", (a.Key == "src" || a.Key == "data") && node.Data != "img" && strings.HasPrefix(a.Val, "data:"):
					return nil // it holds another document
				}
			}
		}
		return found
	})
}

func (n names) meet(needs string) bool {
	for selector := range strings.SplitSeq(needs, "\n") {
		if n == nil || !slices.ContainsFunc(strings.Fields(selector), func(name string) bool { return !n[name] }) {
			return true
		}
	}
	return false
}

// wantStyled wants the waiting pictures that the page, or one of its frames, has the names for.
func (g *gathering) wantStyled() {
	g.styled = slices.DeleteFunc(g.styled, func(s styled) bool {
		shows := slices.ContainsFunc(g.documents, func(namesIn func() names) bool { return namesIn().meet(s.needs) })
		if shows {
			g.wantOne(s.need)
		}
		return shows
	})
}
