package platform

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"sitekeep/crawler/internal/recipe"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/weburl"
)

// partAttribute lists what an element is to its page, so that those who read a copy need no recipe.
const partAttribute = "data-sitekeep-part"

// Forward is the address that the page stands for, as a wiki's redirect does, or "".
func (p *Page) Forward(root *html.Node, canonical string) string {
	if canonical == "" || !p.onSite(canonical) {
		return ""
	}
	to, _ := weburl.Split(p.usual(canonical))
	if weburl.Key(to) == weburl.Key(p.own) {
		return ""
	}
	for _, rule := range p.recipe.Pages {
		if rule.Forwards && p.applies(rule, root) {
			return to
		}
	}
	return ""
}

func (p *Page) applies(rule recipe.PageRule, root *html.Node) bool {
	local := p.local(p.own)
	return (rule.At == nil || rule.At.Match(local)) && !rule.NotAt.Match(local) && (rule.When == nil || first(root, rule.When) != nil)
}

// Mark readies the page, as it was sent or as the browser left it, for stripping, and says what kind it is.
func (p *Page) Mark(root *html.Node) record.Kind {
	for _, node := range slices.Collect(selected(root, p.recipe.Remove)) {
		node.Parent.RemoveChild(node)
	}
	p.tidyLinks(root)
	var kind record.Kind
	for _, rule := range p.recipe.Pages {
		if !p.applies(rule, root) {
			continue
		}
		kind = cmp.Or(kind, record.Kind(rule.Kind))
		for _, part := range slices.Sorted(maps.Keys(rule.Parts)) {
			for node := range selected(root, rule.Parts[part]) {
				mark(node, part)
			}
		}
		for _, pager := range rule.Pagers {
			p.markPager(root, pager)
		}
	}
	if kind == "" {
		kind = p.guessKind(root)
	}
	if kind == record.KindContent {
		p.markNumberedPages(root)
	}
	return kind
}

func mark(node *html.Node, part string) {
	if parts := strings.Fields(attribute(node, partAttribute)); !slices.Contains(parts, part) {
		setAttribute(node, partAttribute, strings.Join(append(parts, part), " "))
	}
}

// markPager marks the links on either side of the current page's number, in the first pager.
func (p *Page) markPager(root *html.Node, pager recipe.Pager) {
	current := first(root, pager.Current)
	if current == nil {
		return
	}
	// The row is the nearest box around the number that has links to other pages.
	for row := current.Parent; row != nil; row = row.Parent {
		var before, after *html.Node
		passed := false
		for node := range row.Descendants() {
			passed = passed || node == current
			if after != nil || !pager.Links.Match(node) || !p.leadsElsewhere(node) {
				continue
			}
			if passed {
				after = node
			} else {
				before = node
			}
		}
		if before != nil {
			mark(before, "previous")
		}
		if after != nil {
			mark(after, "next")
		}
		if before != nil || after != nil {
			return
		}
	}
}

func (p *Page) leadsElsewhere(link *html.Node) bool {
	address := p.addressOf(link)
	return address != "" && weburl.Key(address) != weburl.Key(p.own)
}

// markNumberedPages marks a rel=next or prev link whose address differs only by a page number, on any site.
func (p *Page) markNumberedPages(root *html.Node) {
	own := unnumbered(p.own)
	for node := range root.Descendants() {
		if node.Data != "a" {
			continue
		}
		for rel := range strings.FieldsSeq(attribute(node, "rel")) {
			if (rel == "next" || rel == "prev") && p.leadsElsewhere(node) && unnumbered(p.addressOf(node)) == own {
				mark(node, strings.Replace(rel, "prev", "previous", 1))
			}
		}
	}
}

func unnumbered(address string) string {
	key := weburl.Key(address)
	if pattern := recipe.KindSigns().Numbers.Find(key); pattern != nil {
		key = pattern.ReplaceAllString(key, "")
	}
	return strings.TrimRight(strings.Replace(key, "?", "&", 1), "/")
}
