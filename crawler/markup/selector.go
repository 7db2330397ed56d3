package markup

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/css"
)

// A ruleReader follows a style sheet's tokens, to tell which classes and ids the rule in hand cannot match without.
type ruleReader struct {
	prelude []token // since the last brace or semicolon
	open    []string
}

func (r *ruleReader) read(t token) {
	switch t.kind {
	case css.LeftBraceToken:
		r.open = append(r.open, namesIn(r.prelude))
	case css.RightBraceToken:
		r.open = r.open[:max(len(r.open)-1, 0)]
	case css.SemicolonToken:
	default:
		r.prelude = append(r.prelude, t)
		return
	}
	r.prelude = r.prelude[:0]
}

// needs is Ref.Needs for an address at this place. A nested rule is judged by its own selector alone.
func (r *ruleReader) needs() string {
	if len(r.open) == 0 {
		return ""
	}
	return r.open[len(r.open)-1]
}

// namesIn leaves out what stands in brackets, as in ":not(.a)". It is "" if some selector of the list needs no name.
func namesIn(prelude []token) string {
	selectors, depth := []string{""}, 0
	for i, t := range prelude {
		switch t.kind {
		case css.AtKeywordToken:
			return ""
		case css.FunctionToken, css.LeftParenthesisToken, css.LeftBracketToken:
			depth++
		case css.RightParenthesisToken, css.RightBracketToken:
			depth--
		default:
		}
		switch last := &selectors[len(selectors)-1]; {
		case depth != 0:
		case t.kind == css.CommaToken:
			selectors = append(selectors, "")
		case t.kind == css.HashToken:
			*last += " " + cssName(t.text)
		case t.kind == css.IdentToken && i > 0 && prelude[i-1].text == ".":
			*last += " ." + cssName(t.text)
		}
	}
	if slices.Contains(selectors, "") {
		return ""
	}
	return strings.Join(selectors, "\n")
}
