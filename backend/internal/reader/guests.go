package reader

import (
	"context"
	"net/http"
	"strings"

	"golang.org/x/net/html"

	"sitekeep/crawler/markup"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// Guests turns a Reader to other people's browsers, where a page stands alone and not in the app's frame.
// They get no script, no version but the one in front, and nothing of why a page is missing.
type Guests struct {
	// Bar returns what is added to each page, to lead to the rest of its site.
	Bar func(request *http.Request, siteID string) *html.Node
	// Elsewhere returns the path of another site's copy of an address, or "".
	Elsewhere func(ctx context.Context, address string) string
}

// Root is the path that all of a site lies under, without a final slash.
func (r *Reader) Root(siteID string) string { return "/" + r.token(siteID) }

// origin is the reader's own. Guests may reach it at any address of this computer, which their listener has checked.
func (v *visit) origin() string {
	if v.config.Guests != nil {
		return "http://" + v.request.Host
	}
	return v.config.Origin
}

// linkTo leads a link back to the reader. With no app to remember it, a guest's reading view is carried from page to page.
func (v *visit) linkTo(address string) string {
	path := pagePath(v.root, address, 0)
	if v.config.Guests != nil && v.request.URL.Query().Get("view") == "clean" {
		return strings.Replace(path, "?", "?view=clean&", 1)
	}
	return path
}

func (v *visit) sendToGuest(document *markup.Document, status int) {
	// A page from before phones would be drawn as if on a wide screen, too small to read.
	viewport := markup.Element("meta", "name", "viewport", "content", "width=device-width, initial-scale=1")
	document.Head().InsertBefore(viewport, document.Head().FirstChild)
	if v.site != nil && document.Body() != nil {
		document.Body().AppendChild(v.config.Guests.Bar(v.request, v.site.ID))
	}
	v.allow("")
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.WriteHeader(status)
	_, _ = v.w.Write(document.Render()) // fails only if the guest has moved on
}

func (v *visit) explainUnsavedToGuest(address string) error {
	if path := v.config.Guests.Elsewhere(v.request.Context(), address); path != "" {
		http.Redirect(v.w, v.request, path, http.StatusSeeOther)
		return nil
	}
	online := element("a", weburl.Blank(address), "href", weburl.Blank(address))
	document := v.notice(v.say(reason.ShareNotHeld), element("p", v.say(reason.ShareNeedsInternet)), nest(element("p", "", "class", "address"), online))
	return v.send(document, address, http.StatusNotFound)
}
