package share

import (
	_ "embed" // the style of the guests' pages
	"net/http"

	"golang.org/x/net/html"

	"sitekeep/backend/internal/catalog"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/wording"
)

//go:embed guests.css
var style string

// A view writes one of the guests' own pages. They have no script, so any phone's browser will do.
type view struct {
	w       http.ResponseWriter
	request *http.Request
	home    string        // the path of the list of sites, for those who have been admitted
	site    *catalog.Site // nil outside a site
	root    string
}

func tag(name string, attributes ...string) func(...*html.Node) *html.Node {
	return func(children ...*html.Node) *html.Node {
		node := markup.Element(name, attributes...)
		for _, child := range children {
			if child != nil {
				node.AppendChild(child)
			}
		}
		return node
	}
}

func text(content string) *html.Node { return &html.Node{Type: html.TextNode, Data: content} }

// language is the guest's own, whatever the owner's is.
func (v *view) language() string { return wording.For(v.request.Header.Get("Accept-Language")).Locale }

func (v *view) direction() string { return wording.For(v.language()).Direction }

func (v *view) say(code reason.Code, values ...string) string {
	return code.With(values...).Text(v.language())
}

func (v *view) send(status int, title string, content ...*html.Node) {
	head := tag("head")(tag("title")(text(title)), tag("style")(text(style)),
		tag("meta", "name", "viewport", "content", "width=device-width, initial-scale=1")())
	root := &html.Node{Type: html.DocumentNode}
	root.AppendChild(&html.Node{Type: html.DoctypeNode, Data: "html"})
	root.AppendChild(tag("html", "lang", v.language(), "dir", v.direction())(head, tag("body")(tag("main")(content...))))
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.WriteHeader(status)
	_, _ = v.w.Write((&markup.Document{Root: root}).Render()) // fails only if the guest has moved on
}

func heading(title string) *html.Node { return tag("h1", "dir", "auto")(text(title)) }

func hint(words string) *html.Node { return tag("p", "class", "soft")(text(words)) }

func backTo(path, title string) *html.Node {
	return tag("a", "class", "back", "href", path)(tag("bdi")(text(title)))
}

// tell is a page with one thing to say.
func (v *view) tell(status int, what reason.Code) {
	var back *html.Node
	if v.site != nil {
		back = backTo(v.root+"/", v.site.Label())
	}
	v.send(status, v.say(what), back, tag("h1", "class", "message")(text(v.say(what))))
}

func (v *view) askForCode(status int, trouble reason.Code) {
	var why *html.Node
	if trouble != "" {
		why = tag("p", "class", "trouble", "role", "alert")(text(v.say(trouble)))
	}
	field := tag("input", "name", "code", "aria-label", v.say(reason.ShareCode), "placeholder", v.say(reason.ShareCode),
		"autocapitalize", "none", "autocomplete", "off", "spellcheck", "false", "required", "")()
	v.send(status, "Sitekeep", heading("Sitekeep"), hint(v.say(reason.ShareAskCode)), why,
		tag("form", "action", "/")(field, tag("button")(text(v.say(reason.ShareOpen)))))
}

func (v *view) searchForm(root, query string, everywhere bool) *html.Node {
	label, scope := v.say(reason.ShareSearchSite), (*html.Node)(nil)
	if everywhere {
		label, scope = v.say(reason.ShareSearchAll), tag("input", "type", "hidden", "name", "all", "value", "1")()
	}
	field := tag("input", "type", "search", "name", "q", "value", query, "aria-label", label, "placeholder", label, "maxlength", "200")()
	return tag("form", "action", root+"/search", "role", "search")(field, scope, tag("button")(text(v.say(reason.ShareSearch))))
}

// row is an entry of a list that a thumb can hit.
func row(path, title string, more ...*html.Node) *html.Node {
	return tag("li")(tag("a", "href", path, "dir", "auto")(append([]*html.Node{tag("strong")(text(title))}, more...)...))
}

func detail(words string) *html.Node { return tag("span", "class", "soft")(text(words)) }
