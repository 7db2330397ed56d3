package profile

import (
	"slices"
	"strings"

	"sitekeep/crawler/internal/recipe"
)

// IsFault reports whether a page is, on its own showing, a program's error message: a few words that say so, and no way on.
func (p *Page) IsFault() bool {
	return Length(p.All) < LittleText/2 && len(p.shown) == 0 && namesFault(p.All, "") && len(p.places()) == 0
}

// namesFault reports whether the texts have a phrase of an error message that another, in lower case, lacks.
func namesFault(texts []string, other string) bool {
	says := strings.ToLower(strings.Join(texts, "\n"))
	return slices.ContainsFunc(recipe.Words().Faults, func(fault string) bool { return strings.Contains(says, fault) && !strings.Contains(other, fault) })
}
