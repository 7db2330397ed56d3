// Package endless ends address spaces that never end by themselves: calendars, growing paths,
// shop filters and sort orders. It knows none of them by name. It watches whether pages still bring
// anything new, and stops following the links of those that don't.
package endless

import (
	"slices"
	"strings"
	"unicode"

	"sitekeep/crawler/weburl"
)

const (
	// patience is how many pages with nothing new a space may cost.
	patience = 100
	// reprieve is how many more it may cost, at least, each time that such pages lead to something new.
	reprieve = 40
	// Past that, each shape of address still gets a few tries, so that a real page below a dull one is found.
	triesPerShape = 2
	mostLateTries = 12
)

// A Watch follows one run. It is not safe for concurrent use.
type Watch struct {
	seen   memory
	spaces map[string]*space
}

// A space is all addresses under one first component.
type space struct {
	spent     int
	lateTries int
	tries     map[string]int // by shape
}

func (s *space) renew() {
	*s = space{spent: max(min(s.spent-1, patience-reprieve), 0)}
}

// Allow reports whether a doubtful address may be asked for, and counts it if so.
// An address is doubtful if it was found on a page with nothing new, or if it Rearranges.
func (w *Watch) Allow(address string) bool {
	s, shape := w.space(address), shapeOf(address)
	if s.spent >= patience {
		if s.tries[shape] >= triesPerShape || s.lateTries >= mostLateTries {
			return false
		}
		s.lateTries++
	}
	if s.tries == nil {
		s.tries = map[string]int{}
	}
	s.spent++
	s.tries[shape]++
	return true
}

// Saw takes a page's content, and reports whether any of it is new. From is where a doubtful address was found.
func (w *Watch) Saw(address, from string, doubtful bool, content Content) (fresh bool) {
	fresh = w.seen.learn(content)
	switch {
	case fresh && doubtful:
		// The dull list that led here was worth following too.
		w.space(address).renew()
		w.space(from).renew()
	case fresh:
		s := w.space(address)
		if s.spent--; s.spent <= 0 {
			delete(w.spaces, spaceOf(address))
		}
	}
	return fresh
}

// Asked counts a page that is not in doubt. It is taken for dull until it shows otherwise.
func (w *Watch) Asked(address string) { w.space(address).spent++ }

func (w *Watch) space(address string) *space {
	name := spaceOf(address)
	if w.spaces == nil {
		w.spaces = map[string]*space{}
	}
	if w.spaces[name] == nil {
		w.spaces[name] = &space{}
	}
	return w.spaces[name]
}

func spaceOf(address string) string {
	first, _, _ := strings.Cut(strings.TrimPrefix(weburl.Path(address), "/"), "/")
	return weburl.Site(address) + "/" + outline(first)
}

func shapeOf(address string) string {
	path := strings.TrimSuffix(weburl.Path(address), "/")
	return outline(path[strings.LastIndexByte(path, '/')+1:]) + "?" + strings.Join(parameterNames(address), "&")
}

// outline drops what counts or dates in a component of a path.
func outline(component string) string {
	words := strings.FieldsFunc(strings.ToLower(component), func(r rune) bool { return !unicode.IsLetter(r) })
	return strings.Join(slices.DeleteFunc(words, isDateWord), "-")
}

func parameterNames(address string) []string {
	var names []string
	for pair := range strings.FieldsFuncSeq(weburl.Query(address), func(r rune) bool { return r == '&' || r == ';' }) {
		name, _, _ := strings.Cut(pair, "=")
		names = append(names, strings.ToLower(name))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Rearranges reports whether a link only sorts or filters the list that it is on:
// it keeps the page's path and sets a parameter that is not a page number.
// Such links wait until the plain lists have been read.
func Rearranges(address, from string) bool {
	if weburl.Query(address) == "" {
		return false
	}
	had := parameterNames(from)
	samePath := weburl.Path(address) == weburl.Path(from)
	return slices.ContainsFunc(parameterNames(address), func(name string) bool {
		if slices.Contains(had, name) {
			return false
		}
		sorts := strings.HasPrefix(name, "sort") || strings.HasPrefix(name, "order") || strings.HasPrefix(name, "filter")
		return sorts || samePath && !turnsPages(name)
	})
}

func turnsPages(name string) bool {
	return strings.Contains(name, "page") || slices.Contains([]string{"p", "pg", "pn", "id", "start", "offset", "from", "after", "before", "cursor", "seite", "pagina"}, name)
}
