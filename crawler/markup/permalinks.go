package markup

import (
	"slices"
	"strings"

	"sitekeep/crawler/internal/recipe"
	"sitekeep/crawler/weburl"
)

// FoldPermalinks turns a forum thread's links to its own posts, such as viewtopic.php?p=7#p7, into links within the page.
// Followed, each would save the same thread once more.
func (d *Document) FoldPermalinks(base *weburl.Base) {
	here := base.Address()
	if weburl.Query(here) == "" || !hasAny(strings.ToLower(weburl.Path(here)+"?"+weburl.Query(here)), "topic", "thread", "tid=", "?t=", "&t=") {
		return
	}
	places := map[string]bool{}
	for node := range elements(d.Root) {
		places[attribute(node, "id")] = true
		if isHTML(node, "a") {
			places[attribute(node, "name")] = true
		}
	}
	for node := range elements(d.Root) {
		href := attribute(node, "href")
		_, place, _ := strings.Cut(href, "#")
		if !isHTML(node, "a") || place == "" || !places[place] {
			continue
		}
		to, err := base.Resolve(href)
		if err == nil && weburl.Site(to) == weburl.Site(here) && weburl.Path(to) == weburl.Path(here) && namesPost(weburl.Query(to), place) {
			set(node, "href", "#"+place)
		}
	}
}

// namesPost reports whether a query asks for the post whose number ends the name of a place.
func namesPost(query, place string) bool {
	number := place[len(strings.TrimRight(place, "0123456789")):]
	parameters := strings.FieldsFunc(strings.ToLower(query), func(r rune) bool { return r == '&' || r == ';' })
	return number != "" && slices.ContainsFunc(parameters, func(parameter string) bool {
		name, value, _ := strings.Cut(parameter, "=")
		return value == number && recipe.Generic().Parameters.Posts.Has(name) || strings.HasSuffix(value, ".msg"+number)
	})
}
