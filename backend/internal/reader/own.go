package reader

import (
	"cmp"
	_ "embed" // the style of our own pages
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/catalog"
	"sitekeep/crawler"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
	"sitekeep/crawler/wording"
)

//go:embed own.css
var ownStyle string

const maxShownText = 8 << 20

func element(name, text string, attributes ...string) *html.Node {
	node := markup.Element(name, attributes...)
	if text != "" {
		node.AppendChild(&html.Node{Type: html.TextNode, Data: text})
	}
	return node
}

func nest(parent *html.Node, children ...*html.Node) *html.Node {
	for _, child := range children {
		parent.AppendChild(child)
	}
	return parent
}

// ownPage is an empty page in the reader's own style, and in the theme that the request names.
func (v *visit) ownPage(title, language string) *markup.Document {
	head := nest(element("head", ""), element("title", title), element("style", ownStyle),
		element("meta", "", "name", "viewport", "content", "width=device-width, initial-scale=1"))
	top := element("html", "", "lang", language, "data-theme", v.request.URL.Query().Get("theme"))
	return &markup.Document{Root: nest(&html.Node{Type: html.DocumentNode},
		&html.Node{Type: html.DoctypeNode, Data: "html"}, nest(top, head, element("body", "")))}
}

// spokenPage is an own page on which Sitekeep speaks, and not the site.
func (v *visit) spokenPage(title string) *markup.Document {
	words := wording.For(v.language())
	document := v.ownPage(title, words.Locale)
	top := document.Body().Parent
	top.Attr = append(top.Attr, html.Attribute{Key: "dir", Val: words.Direction})
	return document
}

func (v *visit) language() string {
	language := v.config.Language()
	if language == "system" {
		language = v.request.Header.Get("Accept-Language")
	}
	return wording.For(language).Locale
}

func (v *visit) say(code reason.Code) string { return code.With().Text(v.language()) }

func (v *visit) notice(title string, content ...*html.Node) *markup.Document {
	document := v.spokenPage(title)
	document.Body().AppendChild(nest(nest(element("main", "", "class", "notice"), element("h1", title)), content...))
	return document
}

func (v *visit) explainUnsaved(address string) error {
	row, err := v.config.Catalog.Address(v.request.Context(), v.site.ID, v.site.Key(address))
	if err != nil {
		return err
	}
	why := v.say(reason.ReaderOutsideCopy)
	switch {
	case v.request.URL.Query().Has("capture"):
		why = v.say(reason.ReaderVersionGone)
	case row != nil && row.Outcome == crawler.Queued:
		why = v.say(reason.ReaderNotYet)
	case row != nil && row.Reason != nil:
		why = row.Reason.Text(v.language())
	}
	document := v.notice(v.say(reason.ReaderNotSaved), element("p", why), element("p", weburl.Blank(address), "class", "address", "dir", "ltr"))
	return v.send(document, address, http.StatusNotFound)
}

func (v *visit) explainFailure(err error) {
	status, why := http.StatusInternalServerError, reason.Of(err)
	if reason.NoSuchSite.Is(err) || reason.AddressMalformed.Is(err) || reason.AddressNotWeb.Is(err) {
		status = http.StatusNotFound
	}
	v.w.Header().Del("Content-Disposition")
	if v.config.Guests != nil {
		why = reason.ShareFailed.With() // the cause may name the owner's folders
	}
	text := why.Text(v.language())
	if v.send(v.notice(v.say(reason.ReaderCannotShow), element("p", text)), v.request.URL.Query().Get("url"), status) != nil {
		v.allow("")
		http.Error(v.w, text, status)
	}
}

// presentFile shows a linked file inside a page, so that it has the helper too, or offers it if it can't be shown.
func (v *visit) presentFile(held *catalog.Copy) error {
	name, source := FileName(held), v.filePath(held)
	var shown *html.Node
	switch family, _, _ := strings.Cut(held.Type, "/"); {
	case family == "image":
		shown = element("img", "", "src", source, "alt", name)
	case family == "audio" || family == "video":
		shown = element(family, "", "src", source, "controls", "")
	case held.Size <= maxShownText && (family == "text" || strings.HasSuffix(held.Type, "json") || strings.HasSuffix(held.Type, "xml")):
		stored, err := v.site.Read(fileOf(held))
		if err != nil {
			return err
		}
		text, _ := markup.Decode(stored, cmp.Or(held.Header.Get("Content-Type"), "text/plain"), held.URL)
		shown = element("pre", string(text), "dir", "auto")
	default:
		shown = element("p", v.say(reason.ReaderOtherProgram))
	}
	document := v.spokenPage(name)
	document.Body().AppendChild(nest(element("main", "", "class", "file"), element("h1", name, "dir", "auto"), v.saveLink(held), shown))
	return v.send(document, held.URL, http.StatusOK)
}

func (v *visit) filePath(held *catalog.Copy) string {
	return v.root + "/file/" + strconv.FormatInt(held.ID, 10)
}

func (v *visit) saveLink(held *catalog.Copy) *html.Node {
	return nest(element("p", ""), element("a", v.say(reason.ReaderSaveFile), "href", v.filePath(held)+"?download", "download", FileName(held)))
}

// FileName is what to call a linked file when it is saved elsewhere.
func FileName(held *catalog.Copy) string {
	name := path.Base(weburl.Path(weburl.Blank(held.URL)))
	if decoded, err := url.PathUnescape(name); err == nil {
		name = decoded
	}
	name = cmp.Or(held.Filename, name)
	extension := path.Ext(name)
	if len(extension) > 12 || len(extension) < 2 {
		return bind.FileName(name)
	}
	return bind.FileName(strings.TrimSuffix(name, extension)) + "." + bind.FileName(extension[1:])
}
