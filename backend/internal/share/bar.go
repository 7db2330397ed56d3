package share

import (
	_ "embed" // the style of the bar
	"net/http"

	"golang.org/x/net/html"

	"sitekeep/crawler/reason"
)

//go:embed bar.css
var barStyle string

// bar is at the foot of each saved page, where a thumb reaches it. Its elements are named so that a site's own rules miss them.
func (g *guests) bar(request *http.Request, siteID string) *html.Node {
	v, root := &view{request: request}, g.reader.Root(siteID)
	query, other := request.URL.Query(), reason.ShareReadingView
	if query.Get("view") == "clean" {
		query.Del("view")
		other = reason.ShareAsSaved
	} else {
		query.Set("view", "clean")
	}
	link := func(path string, words reason.Code) *html.Node {
		return tag("a", "href", path, "target", "_top")(text(v.say(words)))
	}
	return tag("sitekeep-foot")(tag("style")(text(barStyle)),
		tag("sitekeep-bar", "id", "sitekeep-bar", "role", "navigation", "aria-label", "Sitekeep", "lang", v.language(), "dir", v.direction())(
			link(root+"/", reason.ShareContents), link(root+"/search", reason.ShareSearch), link(root+"/page?"+query.Encode(), other)))
}
