package profile

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"sitekeep/crawler/internal/recipe"
)

// longestByline is in bytes. In a longer run of text, "3 years ago" is the writer's own.
const longestByline = 60

var age = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)` + strings.Join(recipe.Words().Ages, "|"))
})

// withoutAges leaves out what only tells how long ago something was posted, which changes by itself.
func withoutAges(texts []string) []string {
	texts = slices.Clone(texts)
	for i, text := range texts {
		if len(text) <= longestByline {
			texts[i] = age().ReplaceAllString(text, "")
		}
	}
	return texts
}
