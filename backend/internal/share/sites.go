package share

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"path"
	"strconv"
	"time"

	"golang.org/x/net/html"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/contents"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

const chaptersShown = 100

// A chapter is a line of a site's contents.
type chapter struct {
	title, address string // a heading has no address
	parent         int    // its number, counted from 1; 0 at the top
	hasParts       bool
}

func (g *guests) showHome(v *view) {
	sites := g.shared(v.request.Context())
	switch len(sites) {
	case 0:
		v.tell(http.StatusNotFound, reason.ShareWithdrawn)
	case 1:
		http.Redirect(v.w, v.request, g.reader.Root(sites[0].ID)+"/", http.StatusSeeOther)
	default:
		list := tag("ul")()
		for _, site := range sites {
			list.AppendChild(row(g.reader.Root(site.ID)+"/", site.Label(), detail(weburl.Host(site.StartURL))))
		}
		v.send(http.StatusOK, v.say(reason.ShareSites), heading(v.say(reason.ShareSites)), v.searchForm(g.reader.Root(sites[0].ID), "", true), list)
	}
}

// showSite is a site's front, or one part of its contents: a phone is shown one level at a time.
func (g *guests) showSite(v *view) error {
	query, id := v.request.URL.Query(), v.site.ID
	part, _ := strconv.Atoi(query.Get("in"))
	from, _ := strconv.Atoi(query.Get("from"))
	var chapters []chapter
	var list *html.Node
	made := g.contents.get(v.site, "", 150*time.Millisecond, func(ctx context.Context) ([]chapter, error) { return g.arrange(ctx, id) })
	switch {
	case made == nil:
		list = tag("p")(tag("a", "href", v.request.URL.RequestURI())(text(v.say(reason.ShareArranging))))
	case made.err != nil:
		return made.err
	default:
		if chapters = made.value; part < 0 || part > len(chapters) {
			part = 0
		}
		list = g.listChapters(v, chapters, part, max(from, 0))
	}
	if made != nil && part > 0 {
		shown, up := chapters[part-1], v.site.Label()
		shown.title = cmp.Or(shown.title, v.say(reason.ShareOtherPages))
		if shown.parent > 0 {
			up = chapters[shown.parent-1].title
		}
		v.send(http.StatusOK, shown.title, backTo(fmt.Sprintf("%s/?in=%d", v.root, shown.parent), up), heading(shown.title), list)
		return nil
	}
	var back *html.Node
	if len(g.offered()) > 1 {
		back = backTo(v.home, v.say(reason.ShareSites))
	}
	files := tag("ul")()
	for _, f := range formats() {
		files.AppendChild(row(v.root+"/download/"+f.name, f.label, detail(v.say(f.purpose))))
	}
	v.send(http.StatusOK, v.site.Label(), back, heading(v.site.Label()), v.searchForm(v.root, "", false),
		tag("a", "class", "start", "href", g.reader.Path(id, weburl.Blank(v.site.StartURL), 0))(text(v.say(reason.ShareStartPage))),
		tag("details")(tag("summary")(text(v.say(reason.ShareDownload))), files),
		tag("h2")(text(v.say(reason.ShareContents))), list)
	return nil
}

func (g *guests) listChapters(v *view, chapters []chapter, part, from int) *html.Node {
	list, count := tag("ul")(), 0
	for i, c := range chapters {
		if c.parent != part {
			continue
		}
		if count++; count <= from {
			continue
		}
		if count > from+chaptersShown {
			list.AppendChild(row(fmt.Sprintf("%s/?in=%d&from=%d", v.root, part, count-1), v.say(reason.ShareMore)))
			break
		}
		title, parts := cmp.Or(c.title, v.say(reason.ShareOtherPages)), fmt.Sprintf("%s/?in=%d", v.root, i+1)
		line := row(parts, title)
		if c.address != "" {
			line = row(g.reader.Path(v.site.ID, c.address, 0), title)
		}
		if c.hasParts {
			line.AppendChild(tag("a", "class", "parts", "href", parts, "aria-label", v.say(reason.SharePartsOf, "title", title))())
		}
		list.AppendChild(line)
	}
	return list
}

// arrange gives the contents that the owner's reader and the EPUB have. Listings and files come last, under a heading with no title.
func (g *guests) arrange(ctx context.Context, id string) ([]chapter, error) {
	site, err := bind.Open(ctx, g.library.Catalog, g.library.Blobs, id)
	if err != nil {
		return nil, err
	}
	layout, err := site.Pages(ctx)
	if err != nil {
		return nil, err
	}
	tree, err := contents.Build(ctx, layout, contents.Quickly, func() {})
	if err != nil {
		return nil, err
	}
	var chapters []chapter
	parents := []int{0} // by level
	add := func(title, address string, level int) {
		parent := parents[level]
		if parent > 0 {
			chapters[parent-1].hasParts = true
		}
		chapters = append(chapters, chapter{title: title, address: weburl.Blank(address), parent: parent})
		parents = append(parents[:level+1], len(chapters))
	}
	for _, c := range tree.Chapters {
		address := ""
		if len(c.Pages) > 0 {
			address = c.Pages[0].URL
		}
		add(cmp.Or(c.Title, weburl.Blank(address)), address, c.Level)
	}
	add("", "", 0)
	for _, other := range tree.Others {
		add(cmp.Or(other.Title, weburl.Blank(other.Pages[0].URL)), other.Pages[0].URL, 1)
	}
	for _, file := range layout.Entries {
		if file.Role == bind.Linked {
			add(cmp.Or(file.Title, file.Filename, contents.Readable(path.Base(weburl.Path(file.URL)))), file.URL, 1)
		}
	}
	if last := len(chapters) - 1; chapters[last].title == "" {
		chapters = chapters[:last]
	}
	return chapters, nil
}
