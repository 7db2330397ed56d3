package evidence

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

var mayHide = regexp.MustCompile(`(?i)[{;\s](display|visibility|opacity|content|(max-)?height)\s*:`)

// onlyLacksStylesOf reports whether a change is another without some added style rules, none of which shows or hides anything.
// A loader that brings styles in an idle moment doesn't always get one.
func (c change) onlyLacksStylesOf(fuller change) bool {
	rest, rules := c.splitStyles()
	fullerRest, fullerRules := fuller.splitStyles()
	for rule := range rules {
		if !fullerRules[rule] {
			return false
		}
	}
	for rule := range fullerRules {
		if !rules[rule] && mayHide.MatchString(rule) {
			return false
		}
	}
	return rest == fullerRest
}

// splitStyles gives the signature of a change without the site's own added styles, and their rules.
func (c change) splitStyles() (rest string, rules map[string]bool) {
	rules = map[string]bool{}
	takeRules := func(node *html.Node) bool {
		if node.Data != "style" || node.FirstChild == nil || len(node.Attr) > 0 || strings.Contains(node.FirstChild.Data, "sitekeep") {
			return false
		}
		for rule := range strings.SplitSeq(node.FirstChild.Data, "}") {
			if rule = strings.TrimSpace(rule); rule != "" {
				rules[rule] = true
			}
		}
		return true
	}
	for _, added := range []*[]*html.Node{&c.before, &c.first, &c.last} {
		*added = slices.DeleteFunc(slices.Clone(*added), takeRules)
	}
	return c.signed().signature, rules
}
