package resources

import (
	"strings"

	"golang.org/x/net/html"

	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/weburl"
)

// shortestName is the least that an image host's name for a picture has of letters and digits.
const shortestName = 6

// markOriginals knows the links to a picture's original, which an image host keeps at an address with no extension:
// they lead to the host of a picture that the page shows, and share its folder or its name.
func (r *Refs) markOriginals(page string) {
	home := weburl.Site(page)
	var pictures map[string][]string // by site
	for i := range r.links {
		link := &r.links[i]
		site := weburl.Site(link.URL)
		if site == home || strings.Contains(link.URL[strings.LastIndexByte(link.URL, '/')+1:], ".htm") {
			continue
		}
		if pictures == nil {
			pictures = map[string][]string{}
			for _, shown := range r.shown {
				if from := weburl.Site(shown.url); shown.role == plain && len(pictures[from]) < mostResources/20 {
					pictures[from] = append(pictures[from], shown.url)
				}
			}
		}
		for _, picture := range pictures[site] {
			if link.File = link.File || scope.KindOfAddress(link.URL) == scope.NotAFile && sharesName(link.URL, picture, r.pictured[link.URL]); link.File {
				break
			}
		}
	}
}

// sharesName asks less of a link that is laid around a picture.
func sharesName(link, picture string, isPictured bool) bool {
	own, others := partsOf(link), partsOf(picture)
	if len(own) == 0 || len(others) == 0 {
		return false
	}
	if isPictured && (own[0] == others[0] || scope.KindOfAddress(picture) == scope.NotAFile) {
		return true
	}
	for _, part := range own {
		for _, other := range others {
			if part == other && (isPictured || len(part) >= shortestName && strings.ContainsAny(part, "0123456789")) {
				return true
			}
		}
	}
	return false
}

func partsOf(address string) []string {
	return strings.FieldsFunc(weburl.Path(address)+"?"+weburl.Query(address), func(r rune) bool { return strings.ContainsRune("/?&=.,_-:@!~", r) })
}

func (r *Refs) notePictured(link markup.Ref) {
	if link.Node == nil {
		return
	}
	for node := range link.Node.Descendants() {
		if node.Type == html.ElementNode && node.Data == "img" {
			if r.pictured == nil {
				r.pictured = map[string]bool{}
			}
			r.pictured[link.URL] = true
			return
		}
	}
}
