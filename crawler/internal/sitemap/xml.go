package sitemap

import (
	"bufio"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

const (
	protocolSpace = "http://www.sitemaps.org/schemas/sitemap/0.9"
	atomSpace     = "http://www.w3.org/2005/Atom"
	oldAtomSpace  = "http://purl.org/atom/ns#"
	rdfSpace      = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
	rss1Space     = "http://purl.org/rss/1.0/"
)

func (p *parser) parseXML(text *bufio.Reader, wide bool) error {
	g := guard(text, wide)
	for {
		token, err := g.next()
		if errors.Is(err, io.EOF) {
			return errors.New("it has no root element")
		} else if err != nil {
			return err
		}
		if root, ok := token.(xml.StartElement); ok {
			return p.parseRoot(g, root.Name)
		}
	}
}

func (p *parser) parseRoot(g *guarded, root xml.Name) error {
	switch name := strings.ToLower(root.Local); {
	case name == "urlset" && isSitemapSpace(root.Space):
		return p.parseSitemap(g, URLSet, root.Space, "url")
	case name == "sitemapindex" && isSitemapSpace(root.Space):
		return p.parseSitemap(g, Index, root.Space, "sitemap")
	case name == "feed" && (root.Space == atomSpace || root.Space == oldAtomSpace || root.Space == ""):
		p.kind = Feed
		return p.parseAtom(g, root.Space)
	case name == "rss":
		p.kind = Feed
		return p.parseRSS(g, root.Space)
	case name == "rdf" && root.Space == rdfSpace:
		p.kind = Feed
		return p.parseRSS(g, rss1Space)
	case name == "html":
		return errWebPage
	case root.Space == "":
		return fmt.Errorf("its root element is %.40q", root.Local)
	}
	return fmt.Errorf("its root element is %.40q in the namespace %.80q", root.Local, root.Space)
}

// isSitemapSpace knows the protocol's namespace, the ways in which it is miswritten, and Google's from before it.
func isSitemapSpace(space string) bool {
	if space == protocolSpace || space == "" {
		return true
	}
	_, space, _ = strings.Cut(strings.ToLower(trim(space)), "://")
	switch strings.TrimSuffix(strings.TrimPrefix(space, "www."), "/") {
	case "sitemaps.org/schemas/sitemap/0.9", "google.com/schemas/sitemap/0.9", "google.com/schemas/sitemap/0.90", "google.com/schemas/sitemap/0.84":
		return true
	}
	return false
}

func (p *parser) parseSitemap(g *guarded, kind Kind, space, entryName string) error {
	p.kind = kind
	if space == "" {
		p.note = "It has no namespace."
	} else if space != protocolSpace {
		p.note = "Its namespace is " + space + ", not the protocol's own."
	}
	is := func(e xml.StartElement, name string) bool {
		return strings.EqualFold(e.Name.Local, name) && isSitemapSpace(e.Name.Space)
	}
	return g.children(func(entry xml.StartElement) error {
		if !is(entry, entryName) {
			return nil
		}
		it, locs := item{}, 0
		err := g.children(func(field xml.StartElement) (err error) {
			switch {
			case is(field, "loc"):
				if locs++; locs == 1 {
					it.loc, err = g.text()
				}
			case is(field, "lastmod"):
				it.lastmod, err = g.text()
			}
			return err
		})
		if locs > 1 {
			it.flaw = "several_locs"
		}
		if err != nil && it.loc == "" {
			return err
		}
		return cmp.Or(p.add(it), err) // a whole loc counts even if the document breaks off after it
	})
}

func (p *parser) parseAtom(g *guarded, space string) error {
	return g.children(func(entry xml.StartElement) error {
		if entry.Name != (xml.Name{Space: space, Local: "entry"}) {
			return nil
		}
		var it item
		err := g.children(func(field xml.StartElement) (err error) {
			switch field.Name {
			case xml.Name{Space: space, Local: "link"}:
				if it.loc == "" && cmp.Or(attribute(field, "rel"), "alternate") == "alternate" {
					it.loc = attribute(field, "href")
				}
			case xml.Name{Space: space, Local: "updated"}, xml.Name{Space: space, Local: "modified"}:
				it.lastmod, err = g.text()
			}
			return err
		})
		if err != nil {
			return err
		}
		return p.add(it)
	})
}

// parseRSS finds items in a channel (RSS 2.0) or beside it (RSS 1.0).
func (p *parser) parseRSS(g *guarded, space string) error {
	return g.children(func(child xml.StartElement) error {
		switch child.Name {
		case xml.Name{Space: space, Local: "channel"}:
			return p.parseRSS(g, space)
		case xml.Name{Space: space, Local: "item"}:
			return p.parseRSSItem(g, space)
		}
		return nil
	})
}

func (p *parser) parseRSSItem(g *guarded, space string) error {
	var it item
	var guid string
	err := g.children(func(field xml.StartElement) (err error) {
		switch field.Name {
		case xml.Name{Space: space, Local: "link"}:
			it.loc, err = g.text()
		case xml.Name{Space: space, Local: "guid"}:
			guid, err = g.text()
		case xml.Name{Space: space, Local: "pubDate"}, xml.Name{Space: "http://purl.org/dc/elements/1.1/", Local: "date"}:
			it.lastmod, err = g.text()
		}
		return err
	})
	if err != nil {
		return err
	}
	if it.loc == "" && isAbsolute(guid) {
		it.loc = guid
	}
	return p.add(it)
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name == (xml.Name{Local: name}) {
			return trim(a.Value)
		}
	}
	return ""
}
