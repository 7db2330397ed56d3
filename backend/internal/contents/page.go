package contents

import (
	"crypto/sha256"
	"slices"
	"strings"
	"sync"
	"time"

	"sitekeep/backend/internal/bind"
	"sitekeep/crawler"
	"sitekeep/search/extract"
)

// A page is a node of the tree. One with no Entry is a heading.
type page struct {
	*bind.Entry
	isContent bool
	title     string

	// What the page says of itself.
	heading                 string
	published               time.Time
	text                    [sha256.Size]byte // a digest, or zero for a short one
	next, up, before, after *page
	trail, links            []*page

	first *page   // the first page of its article or thread, if that is another
	parts []*page // those of a first page, from itself on

	rank      int  // from 1
	isChained bool // it names the next page, or is named so
	parent    *page
	children  []*page
}

// chapter is the page that stands for p in the tree, or nil.
func (p *page) chapter() *page {
	if p == nil || p.Entry != nil && !p.isContent {
		return nil
	}
	for p.first != nil {
		p = p.first
	}
	return p
}

type site struct {
	layout    *bind.Layout
	pages     []*page // the start first, and then in the order met
	byEntry   map[*bind.Entry]*page
	byAddress sync.Map // menus name the same few on every page
	menus     menus
}

func newSite(layout *bind.Layout) *site {
	s := &site{layout: layout, byEntry: map[*bind.Entry]*page{}, menus: newMenus()}
	for _, entry := range layout.Entries {
		if entry.Role != bind.Page {
			continue
		}
		p := &page{Entry: entry, isContent: entry.Kind == "" || entry.Kind == crawler.KindContent}
		if s.byEntry[entry] = p; entry == layout.Start {
			s.pages = slices.Insert(s.pages, 0, p)
		} else {
			s.pages = append(s.pages, p)
		}
	}
	return s
}

func (s *site) at(address string) *page {
	if !strings.HasPrefix(address, "http") {
		return nil
	}
	if at := strings.IndexByte(address, '#'); at >= 0 && !strings.HasPrefix(address[at:], "#/") && !strings.HasPrefix(address[at:], "#!") {
		address = address[:at]
	}
	if known, found := s.byAddress.Load(address); found {
		return known.(*page)
	}
	p := s.byEntry[s.layout.Find(address)]
	if p != nil {
		s.byAddress.Store(strings.Clone(address), p)
	}
	return p
}

// A Study is what one page's menus say. The zero value says nothing.
type Study struct {
	page *page
	menu []extract.MenuItem
}

func (s *site) study(p *page, parsed *extract.Page) Study {
	if p.Kind == "" {
		p.isContent = parsed.GuessKind() == string(crawler.KindContent)
	}
	says := parsed.Navigation()
	p.next, p.up, p.before, p.after = s.at(says.Next), s.at(says.Up), s.at(says.Before), s.at(says.After)
	p.trail, p.links = s.allAt(says.Trail, p), s.allAt(says.Links, p)
	p.heading, p.published = parsed.Heading(), parsed.Byline().Published
	// A copy under another address is known by its text, which is only worth making where copies are common.
	if !p.published.IsZero() || strings.Contains(p.URL, "?") {
		const shortest = 200
		if text := parsed.Text(extract.Main); len(text) >= shortest {
			p.text = sha256.Sum256([]byte(p.heading + "\n" + text))
		}
	}
	return Study{p, says.Menus}
}

func (s *site) allAt(addresses []string, from *page) (found []*page) {
	seen := map[*page]bool{nil: true, from: true}
	for _, address := range addresses {
		if p := s.at(address); !seen[p] {
			seen[p], found = true, append(found, p)
		}
	}
	return found
}
