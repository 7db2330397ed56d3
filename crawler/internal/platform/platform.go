// Package platform applies recipes: it knows a platform by a page's marks, marks the page's parts, tidies its links,
// and lists the site the platform's way. A page with no recipe still gets a kind.
package platform

import (
	"iter"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"

	"sitekeep/crawler/internal/recipe"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/weburl"
)

// A Reader reads the pages of one run. It is safe for concurrent use.
type Reader struct {
	recipes    []*recipe.Recipe
	keepParams bool
	// sameAs maps the key of an address to the page that has shown it to be one of its own.
	sameAs sync.Map
}

// NewReader makes a Reader. With keepParams no twin's parameter is dropped.
// SITEKEEP_NO_RECIPES switches recipes off, to see what the general rules make of a site.
func NewReader(keepParams bool) *Reader {
	r := &Reader{keepParams: keepParams}
	if os.Getenv("SITEKEEP_NO_RECIPES") == "" {
		r.recipes = recipe.Platforms()
	}
	return r
}

// A Page is one page with its recipe. Each page is judged by its own marks, since a host may run several platforms.
type Page struct {
	reader *Reader
	recipe *recipe.Recipe // empty if none fits
	base   *weburl.Base
	own    string // its address
	places map[string]string

	unwritten map[string]bool // keys
}

// Detect finds the recipe for a page that has not been stripped.
func (r *Reader) Detect(root *html.Node, own *weburl.Base) *Page {
	p := &Page{reader: r, recipe: &recipe.Recipe{}, base: own, own: own.Address(), places: map[string]string{}, unwritten: map[string]bool{}}
	top := topOf(root)
	for _, node := range top {
		if href := attribute(node, "href"); node.Data == "base" && href != "" && p.base == own {
			if address, err := own.Resolve(href); err == nil {
				p.base = weburl.NewBase(address, own.Encoding())
			}
		}
	}
	for _, candidate := range r.recipes {
		for _, node := range top {
			if candidate.Marks.Match(node) {
				p.recipe = candidate
				p.findPlaces(root)
				return p
			}
		}
	}
	p.findPlaces(root)
	return p
}

// topOf is where marks are looked for: the head, the body and the body's first children.
// So a long page costs no more, and markup that an article shows is no mark.
func topOf(root *html.Node) []*html.Node {
	const depth, most = 3, 300
	var top []*html.Node
	level := []*html.Node{root}
	for range depth {
		start := len(top)
		for _, parent := range level {
			for child := range parent.ChildNodes() {
				if child.Type == html.ElementNode && len(top) < most {
					top = append(top, child)
				}
			}
		}
		level = top[start:]
	}
	return top
}

// Name is the platform's, or "".
func (p *Page) Name() string { return p.recipe.Name }

// Sort is what the platform makes: a wiki, blog, forum, code host or manual.
func (p *Page) Sort() string { return p.recipe.Sort }

// WithoutScripts reports that the browser would only lose part of the page.
func (p *Page) WithoutScripts() bool { return p.recipe.WithoutScripts }

// Touched finds the boxes of a page's content of which its recipe knows what scripts do.
func (p *Page) Touched(root *html.Node) (alike, needless []*html.Node) {
	for node := range root.Descendants() {
		switch scripts := p.recipe.Scripts; {
		case node.Type != html.ElementNode:
		case scripts.Needless.Match(node):
			needless = append(needless, node)
		case scripts.Alike.Match(node):
			alike = append(alike, node)
		}
	}
	return alike, needless
}

func (p *Page) findPlaces(root *html.Node) {
	p.places["root"] = weburl.Origin(p.own) + "/"
	for name, ways := range p.recipe.Places {
		for _, way := range ways {
			if place := p.place(root, way); place != "" {
				p.places[name] = place
				break
			}
		}
	}
}

func (p *Page) place(root *html.Node, way recipe.Place) string {
	for node := range selected(root, way.Select) {
		address := p.addressOf(node)
		if address == "" {
			continue
		}
		// A site behind a proxy often names itself with the wrong scheme.
		address = weburl.Origin(p.own) + strings.TrimPrefix(address, weburl.Origin(address))
		if pattern := way.Take.Find(address); pattern != nil {
			return pattern.FindStringSubmatch(address)[1]
		}
	}
	return ""
}

// addressOf is where an element leads, if that is on the page's own site.
func (p *Page) addressOf(node *html.Node) string {
	written := attribute(node, "href") + attribute(node, "src")
	if written == "" || written[0] == '#' {
		return ""
	}
	address, err := p.base.Resolve(written)
	if err != nil || !p.onSite(address) {
		return ""
	}
	return address
}

func (p *Page) onSite(address string) bool { return weburl.Site(address) == weburl.Site(p.own) }

// local is an address as patterns see it: what follows the root, or else the host.
func (p *Page) local(address string) string {
	return strings.TrimPrefix(strings.TrimPrefix(address, weburl.Origin(address)), weburl.Path(p.places["root"]))
}

// Extent is the folders that are one site together, as addresses.
func (p *Page) Extent() []string {
	var folders []string
	for _, template := range p.recipe.Extent {
		if folder, ok := p.fill(template, nil); ok {
			folders = append(folders, folder)
		}
	}
	return folders
}

// WholeIn reports whether a scope is of the whole site, and not of a section.
func (p *Page) WholeIn(within *scope.Scope) bool {
	return slices.ContainsFunc(append(p.Extent(), p.places["root"]), func(folder string) bool { return within.Page(folder + "-").Admit })
}

func selected(root *html.Node, selector recipe.Selector) iter.Seq[*html.Node] {
	return func(yield func(*html.Node) bool) {
		if len(selector) == 0 {
			return
		}
		for node := range root.Descendants() {
			if selector.Match(node) && !yield(node) {
				return
			}
		}
	}
}

func first(root *html.Node, selector recipe.Selector) *html.Node {
	for node := range selected(root, selector) {
		return node
	}
	return nil
}

func attribute(node *html.Node, key string) string {
	for _, a := range node.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

func setAttribute(node *html.Node, key, value string) {
	for i := range node.Attr {
		if node.Attr[i].Key == key {
			node.Attr[i].Val = value
			return
		}
	}
	node.Attr = append(node.Attr, html.Attribute{Key: key, Val: value})
}
