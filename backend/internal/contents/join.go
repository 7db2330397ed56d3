package contents

import (
	"cmp"
	"crypto/sha256"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"sitekeep/crawler/weburl"
)

var (
	pageInQuery = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)[?&](?:page|paged|pagenum|pg|cpage|comments?_?page|start|offset|st)=(\d{1,6})\b`)
	})
	pageInPath = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(?:[/_-](?:comment-)?(?:page|p)[/_-]?|[/_-])(\d{1,3})/?$`)
	})
	pageInTitle = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(?:page|seite|página|pagina|страница|第)\s*\d+\s*(?:(?:of|/)\s*\d+|[页頁])?|\(\d+(?:/\d+)?\)|[^\pL\pN]`)
	})
)

// A series is the same for the pages of one article or thread: their address and title, but for the number.
type series struct{ address, title string }

// seriesOf gives the number 0 to an address that has none.
func seriesOf(p *page) (_ series, number int) {
	s := series{placeOf(p.URL), pageInTitle().ReplaceAllString(p.Title, "")}
	query := "?" + weburl.Query(p.URL)
	if match := pageInQuery().FindStringSubmatch(query); match != nil {
		number, _ = strconv.Atoi(match[1])
		query = strings.Replace(query, match[0], "", 1)
	} else if match := pageInPath().FindStringSubmatch(s.address); match != nil {
		number, _ = strconv.Atoi(match[1])
		s.address = strings.TrimSuffix(s.address, match[0])
	}
	s.address += "?" + strings.TrimLeft(query, "?&")
	return s, number
}

// join gathers the pages of each article or thread under its first: those that the site's recipe links,
// those that only add a number to another's address and title, and copies.
func join(pages []*page) {
	unite := func(a, b *page) {
		if a, b = a.chapter(), b.chapter(); a != nil && b != nil && a != b {
			b.first = a
		}
	}
	numbers, numbered := map[*page]int{}, map[*page]series{}
	plain, byText := map[series]*page{}, map[[sha256.Size]byte]*page{}
	for _, p := range pages {
		if !p.isContent {
			continue
		}
		if numbered[p], numbers[p] = seriesOf(p); numbers[p] == 0 && plain[numbered[p]] == nil {
			plain[numbered[p]] = p
		}
		if p.text != [sha256.Size]byte{} {
			byText[p.text] = cmp.Or(byText[p.text], p)
		}
	}
	for _, p := range pages {
		unite(p.before, p)
		unite(p, p.after)
		unite(byText[p.text], p)
		if first := plain[numbered[p]]; first != nil && numbered[p].title != "" && bare(first.heading) == bare(p.heading) {
			unite(first, p)
		}
	}
	for _, p := range pages {
		if first := p.chapter(); first != nil {
			first.parts = append(first.parts, p)
		}
	}
	for _, p := range slices.DeleteFunc(slices.Clone(pages), func(p *page) bool { return len(p.parts) < 2 }) {
		parts := inOrder(p.parts, numbers)
		p.parts = nil
		for _, part := range parts {
			part.first = parts[0]
		}
		parts[0].first, parts[0].parts = nil, parts
	}
}

func bare(title string) string { return pageInTitle().ReplaceAllString(title, "") }

// inOrder goes by the numbers in addresses, then by the links from one page to the next, and then prefers a short address.
func inOrder(parts []*page, numbers map[*page]int) []*page {
	previous, steps := map[*page]*page{}, map[*page]int{}
	for _, p := range parts {
		if previous[p.after] = p; p.before != nil {
			previous[p] = p.before
		}
	}
	var count func(p *page) int
	count = func(p *page) int {
		if _, known := steps[p]; !known && previous[p] != nil {
			steps[p] = 0 // which ends a circle
			steps[p] = count(previous[p]) + 1
		}
		return steps[p]
	}
	slices.SortStableFunc(parts, func(a, b *page) int {
		return cmp.Or(cmp.Compare(numbers[a], numbers[b]), cmp.Compare(count(a), count(b)), cmp.Compare(len(a.URL), len(b.URL)))
	})
	return parts
}
