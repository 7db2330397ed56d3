package scope

import (
	"net/url"
	"regexp"
	"strings"

	"sitekeep/crawler/weburl"
)

// A pattern is a path and what is below it, by component. "*" stands for any characters,
// and one that doesn't begin with a slash may begin at any component or parameter.
type pattern struct {
	text string
	site string // set when the pattern is a whole address
	expr *regexp.Regexp
}

type patterns []pattern

func compile(texts []string) patterns {
	var all patterns
	for _, text := range texts {
		if text = strings.TrimSpace(text); text != "" {
			all = append(all, newPattern(text))
		}
	}
	return all
}

func newPattern(text string) pattern {
	p, body := pattern{text: text}, text
	if rest, whole := cutScheme(text); whole {
		host, path, _ := strings.Cut(rest, "/")
		p.site, body = strings.TrimPrefix(strings.ToLower(host), "www."), "/"+path
	}
	begin := `^`
	if !strings.HasPrefix(body, "/") && !strings.HasPrefix(body, "*") {
		begin = `(?:[/?&]|^)`
		if strings.ContainsAny(body[:1], "?&.#") {
			begin = ``
		}
	}
	end := `(?:$|[/?&#=])`
	if body = strings.TrimSuffix(body, "/"); strings.HasSuffix(body, "?") || strings.HasSuffix(body, "=") {
		end = ``
	}
	quoted := regexp.QuoteMeta(strings.ToValidUTF8(decode(body), "\uFFFD"))
	p.expr = regexp.MustCompile(`(?s)` + begin + strings.ReplaceAll(quoted, `\*`, `.*`) + end)
	return p
}

func cutScheme(text string) (rest string, found bool) {
	if rest, found = strings.CutPrefix(text, "https://"); found {
		return rest, true
	}
	return strings.CutPrefix(text, "http://")
}

func (all patterns) match(address string) (text string, ok bool) {
	if len(all) == 0 {
		return "", false
	}
	target := pathOf(address)
	if query := weburl.Query(address); query != "" {
		target += "?" + decode(query)
	}
	if _, route, found := strings.Cut(address, "#"); found {
		target += "#" + decode(route)
	}
	for _, p := range all {
		if (p.site == "" || p.site == weburl.Site(address)) && p.expr.MatchString(target) {
			return p.text, true
		}
	}
	return "", false
}

func decode(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return text
}

// Matcher returns a test for one pattern. An empty one matches nothing.
func Matcher(text string) func(address string) bool {
	one := compile([]string{text})
	return func(address string) bool {
		_, ok := one.match(address)
		return ok
	}
}
