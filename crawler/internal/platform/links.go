package platform

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"sitekeep/crawler/internal/recipe"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/weburl"
)

// Judge notes on each link of a marked page the rule by which its recipe would not follow it.
func (p *Page) Judge(links []scope.Link) {
	if len(p.recipe.Tools) == 0 && len(p.unwritten) == 0 {
		return
	}
	for i, link := range links {
		address, _, _ := strings.Cut(link.URL, "#")
		switch local := p.local(address); {
		case !p.onSite(address):
		case p.unwritten[weburl.Key(address)]:
			links[i].Refused = scope.Unwritten
		case p.recipe.Tools.Match(local) && !p.recipe.NotTools.Match(local):
			links[i].Refused = scope.PlatformTool
		}
	}
}

// tidyLinks writes each link in its usual form, so that it both leads to the one saved copy and fetches no other.
func (p *Page) tidyLinks(root *html.Node) {
	p.foldPermalinks(root)
	for node := range selected(root, p.recipe.Unwritten) {
		if address := p.addressOf(node); address != "" {
			p.unwritten[weburl.Key(address)] = true
		}
	}
	if len(p.recipe.Twins) == 0 {
		return
	}
	for node := range root.Descendants() {
		if node.Type != html.ElementNode || node.Data != "a" && node.Data != "area" && !isNeighbour(node) {
			continue
		}
		if address := p.addressOf(node); address != "" {
			if usual := p.usual(address); usual != address {
				setAttribute(node, "href", usual)
			}
		}
	}
}

func isNeighbour(node *html.Node) bool {
	rel := attribute(node, "rel")
	return node.Data == "link" && (rel == "next" || rel == "prev")
}

// foldPermalinks turns links to the page's own posts into links within it. Where such a link only adds to the page's
// address, as "/a-post/comment-page-2/" does, it is the same page wherever else it is met.
func (p *Page) foldPermalinks(root *html.Node) {
	links := slices.Collect(selected(root, p.recipe.Permalinks))
	if len(links) == 0 {
		return
	}
	ids := map[string]bool{}
	for node := range root.Descendants() {
		ids[attribute(node, "id")] = true
	}
	own := weburl.Key(p.own)
	for _, node := range links {
		address, id, _ := strings.Cut(p.addressOf(node), "#")
		if id == "" || !ids[id] {
			continue
		}
		setAttribute(node, "href", "#"+id)
		if key := weburl.Key(address); key != own && strings.HasPrefix(key, own) && p.local(p.own) != "" {
			p.reader.sameAs.Store(key, p.own)
		}
	}
}

// usual is the form that the platform itself prefers for an address on the site.
func (p *Page) usual(address string) string {
	for _, twin := range p.recipe.Twins {
		local := p.local(address)
		pattern := twin.At.Find(local)
		if pattern == nil {
			continue
		}
		if twin.To != nil {
			if to, ok := p.fill(*twin.To, nil); ok {
				address = p.absolute(pattern.ReplaceAllString(local, to))
			}
		}
		if !p.reader.keepParams {
			address = withoutParameters(address, twin)
		}
	}
	page, fragment, found := strings.Cut(address, "#")
	if holder, known := p.reader.sameAs.Load(weburl.Key(page)); known {
		if address = holder.(string); found {
			address += "#" + fragment
		}
	}
	return address
}

// absolute undoes local.
func (p *Page) absolute(local string) string {
	switch origin := weburl.Origin(p.own); {
	case strings.HasPrefix(local, origin+"/"):
		return local
	case strings.HasPrefix(local, "/"):
		return origin + local
	}
	return p.places["root"] + local
}

func withoutParameters(address string, twin recipe.Twin) string {
	page, fragment, hasFragment := strings.Cut(address, "#")
	page, query, _ := strings.Cut(page, "?")
	if query == "" || len(twin.Drop)+len(twin.Keep) == 0 {
		return address
	}
	kept := slices.DeleteFunc(strings.Split(query, "&"), func(parameter string) bool {
		name, _, _ := strings.Cut(parameter, "=")
		return twin.Drop.Has(name) || twin.Drop.Has(parameter) || len(twin.Keep) > 0 && !twin.Keep.Has(name)
	})
	if len(kept) > 0 {
		page += "?" + strings.Join(kept, "&")
	}
	if hasFragment {
		page += "#" + fragment
	}
	return page
}
