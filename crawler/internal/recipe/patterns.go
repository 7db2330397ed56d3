package recipe

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Pattern returns a test for one of the named patterns, compiled at first use. Case doesn't count.
// A pattern that Go reads as well as the page scripts must keep to what both kinds of expression share.
func Pattern(name string) func(text string) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp {
		alternatives := slices.Concat(Generic().Patterns[name], Words().Patterns[name])
		if len(alternatives) == 0 {
			panic("recipe: no pattern " + name)
		}
		return regexp.MustCompile(strings.Join(alternatives, "|"))
	})
	return func(text string) bool { return text != "" && compiled().MatchString(strings.ToLower(text)) }
}
