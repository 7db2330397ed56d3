// Package profile knows a page by its main content, apart from its furniture,
// and says how one capture differs from another: whether it is news, and whether it is worse.
package profile

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"sitekeep/crawler/internal/endless"
	"sitekeep/crawler/internal/evidence"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/weburl"
)

// LittleText is the length, in bytes, below which a page may be a signpost, a form or a notice, and not content.
const LittleText = 600

// An Extractor finds a page's main content.
type Extractor interface {
	// MainContent yields its nodes in order, without changing the page.
	MainContent(root *html.Node) iter.Seq[*html.Node]
}

// A Page is a stripped page, with its manifest, as a reader would describe it.
type Page struct {
	*record.Capture
	Main []string // its runs of text
	All  []string // those of the whole page

	beside []string // prose and table cells outside Main
	inLink []bool   // for each of Main
	root   *html.Node
	shown  []record.Resource // the pictures, media and frames of its main content
	links  []string          // in its main content

	main, all phrases
}

// Of reads a page. With no extractor, or where it finds nothing, all of the page is its main content.
func Of(root *html.Node, capture *record.Capture, extractor Extractor) *Page {
	p := &Page{Capture: capture, All: evidence.Texts(root), root: root}
	if extractor != nil {
		p.readBeside(root, p.read(extractor.MainContent(root)))
	}
	if len(p.Main) == 0 && len(p.shown) == 0 {
		p.links, p.beside = nil, nil
		p.read(root.Descendants())
	}
	return p
}

// read returns the substantial runs of text among the nodes.
func (p *Page) read(nodes iter.Seq[*html.Node]) (substantial map[*html.Node]bool) {
	substantial = map[*html.Node]bool{}
	manifest := make(map[string]record.Resource, len(p.Resources))
	for _, resource := range p.Resources {
		manifest[resource.URL] = resource
	}
	for node := range nodes {
		if text := strings.TrimSpace(node.Data); node.Type == html.TextNode && text != "" && node.Parent.Data != "style" && node.Parent.Data != "title" {
			p.Main, p.inLink = append(p.Main, text), append(p.inLink, isInLink(node))
			if isSubstantial(node) {
				substantial[node] = true
			}
		}
		for _, a := range node.Attr {
			address, _, _ := strings.Cut(a.Val, "#")
			if a.Key == "srcset" {
				address, _, _ = strings.Cut(strings.TrimSpace(address), " ")
			}
			if resource, listed := manifest[address]; listed && node.Data != "a" && node.Data != "link" {
				p.shown = append(p.shown, resource)
			} else if a.Key == "href" && node.Data == "a" && address != "" {
				p.links = append(p.links, address)
			}
		}
	}
	return substantial
}

func isInLink(text *html.Node) bool {
	const nearest = 3 // a label is seldom wrapped more deeply
	for node, up := text.Parent, 0; node != nil && up < nearest; node, up = node.Parent, up+1 {
		if node.Data == "a" {
			return true
		}
	}
	return false
}

// Content is what tells whether the page brings anything new. Pictures that are drawn anew for every visit are left out.
func (p *Page) Content() *endless.Content {
	texts := make([]endless.Text, len(p.Main))
	for i, words := range p.Main {
		texts[i] = endless.Text{Words: words, InLink: p.inLink[i]}
	}
	for _, words := range p.beside {
		if len(words) >= shortestProse {
			texts = append(texts, endless.Text{Words: words})
		}
	}
	shown := p.shown
	if Length(p.Main) < LittleText {
		shown = p.Resources // a style may show the picture that is the page's point
	}
	var pictures []string
	for _, resource := range shown {
		if scope.KindOfType(resource.Type) != scope.Document && !strings.Contains(strings.ToLower(resource.URL), "captcha") {
			pictures = append(pictures, identityOf(resource))
		}
	}
	return new(endless.Read(p.URL, p.Title, texts, pictures))
}

// substance is all that counts as a change: the title, the main text, and the pictures and files among it.
func (p *Page) substance(main []string) []string {
	var named []string
	for _, resource := range p.shown {
		if resource.Hash != "" {
			named = append(named, resource.Hash)
		}
	}
	for _, link := range p.links {
		if scope.KindOfAddress(link) != scope.NotAFile {
			named = append(named, weburl.Path(link)) // its query may be a signature that runs out
		}
	}
	slices.Sort(named)
	return append(slices.Compact(named), digestOf(p.Title), digestOf(main...))
}

// Digest is equal for pages that are one and the same, down to their links to other sites. Where there is
// little text to go by, what a page shows elsewhere and where all its links lead must agree too.
func (p *Page) Digest() string {
	parts := append(p.substance(p.Main), digestOf(p.beside...))
	for _, resource := range p.shown {
		parts = append(parts, identityOf(resource))
	}
	// A link that names the site, to share the page, differs between twins.
	site := weburl.Site(p.URL)
	name, _, _ := strings.Cut(weburl.Host(p.URL), ":")
	parts = append(parts, slices.DeleteFunc(slices.Clone(p.links), func(link string) bool {
		return strings.Contains(link, name) || weburl.Site(link) == site || scope.KindOfAddress(link) != scope.NotAFile
	})...)
	if Length(p.Main) < LittleText {
		var more []string
		for _, resource := range p.Resources {
			if resource.Type != "text/css" {
				more = append(more, identityOf(resource))
			}
		}
		for _, link := range p.links {
			if leadsAway(link, p.URL) {
				more = append(more, link)
			}
		}
		slices.Sort(more)
		parts = append(parts, slices.Compact(more)...)
	}
	return digestOf(strings.Join(parts, "|"))
}

// identityOf goes by the address of what is missing, so that pages whose pictures failed are not taken for one.
func identityOf(resource record.Resource) string { return cmp.Or(resource.Hash, resource.URL) }

// leadsAway is false for a link that is made from the page's own address, and so differs between twins.
func leadsAway(link, page string) bool { return weburl.Path(link) != weburl.Path(page) }

func (p *Page) mainPhrases() phrases {
	if p.main == nil {
		p.main = phrasesOf(p.Main)
	}
	return p.main
}

func (p *Page) allPhrases() phrases {
	if p.all == nil {
		p.all = phrasesOf(p.All)
	}
	return p.all
}

// pictures counts the different ones in the main content that are held, and those that are missing.
func (p *Page) pictures() (held int, missing []record.Resource) {
	hashes := map[string]bool{}
	for _, resource := range p.shown {
		if resource.Hash == "" {
			missing = append(missing, resource)
		} else if kind := scope.KindOfType(resource.Type); kind == scope.Picture || kind == scope.Media {
			hashes[resource.Hash] = true
		}
	}
	return len(hashes), missing
}

// styles measures the page's style sheets, its own and linked ones, and lists those that are missing.
func (p *Page) styles() (size int64, missing []record.Resource) {
	linked := map[string]bool{}
	for node := range p.root.Descendants() {
		switch {
		case node.Type != html.ElementNode:
		case node.Data == "style" && node.FirstChild != nil:
			size += int64(len(node.FirstChild.Data))
		case node.Data == "link" && strings.Contains(strings.ToLower(attribute(node, "rel")), "stylesheet"):
			linked[attribute(node, "href")] = true
		}
	}
	for _, resource := range p.Resources {
		if resource.Hash != "" && resource.Type == "text/css" {
			size += resource.Size
		} else if resource.Hash == "" && (linked[resource.URL] || strings.HasSuffix(weburl.Path(resource.URL), ".css")) {
			missing = append(missing, resource)
		}
	}
	return size, missing
}

// places lists where the page's links lead.
func (p *Page) places() phrases {
	var addresses []string
	for node := range p.root.Descendants() {
		if node.Type == html.ElementNode && node.Data == "a" {
			if address, _, _ := strings.Cut(attribute(node, "href"), "#"); address != "" && address != p.URL {
				addresses = append(addresses, address)
			}
		}
	}
	return setOf(addresses)
}

func attribute(node *html.Node, key string) string {
	for _, a := range node.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}
