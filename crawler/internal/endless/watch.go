// Package endless finds the parts of a site that lead nowhere, and knows none of them by name. Shapes finds addresses
// that show held pages over again: sort orders, filters, views. A Watch ends spaces whose every page differs
// a little, and that never end by themselves: calendars and growing paths.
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
	// renewal is how many more it may cost, at least, each time that such pages lead to something new.
	renewal = 40
	// slightCost is the share of a page that one with only a new figure or two counts as.
	slightCost = 0.05
	// Past that, each ending of an address still gets a few tries, so that a real page below an empty one is found.
	triesPerEnding = 2
	mostLateTries  = 12
)

// A Watch follows one run. It is not safe for concurrent use.
type Watch struct {
	seen   memory
	spaces map[string]*space
}

// A space is all addresses under one first component.
type space struct {
	spent     float64
	lateTries int
	tries     map[string]int // by ending
}

func (s *space) renew() {
	*s = space{spent: max(min(s.spent-1, patience-renewal), 0)}
}

// Allow reports whether a doubtful address may be asked for, and counts it if so.
// An address is doubtful if it was found on a page with nothing new, or if it Rearranges.
func (w *Watch) Allow(address string) bool {
	s, ending := w.space(address), endingOf(address)
	if s.spent >= patience {
		if s.tries[ending] >= triesPerEnding || s.lateTries >= mostLateTries {
			return false
		}
		s.lateTries++
	}
	if s.tries == nil {
		s.tries = map[string]int{}
	}
	s.spent++
	s.tries[ending]++
	return true
}

// Saw takes a page's content, and says what of it is new. From is where a doubtful address was found.
func (w *Watch) Saw(address, from string, doubtful bool, content Content) News {
	news := w.seen.learn(content)
	switch {
	case news.Fresh && doubtful:
		// The list that led here was worth following too.
		w.space(address).renew()
		w.space(from).renew()
	case news.Fresh:
		s := w.space(address)
		if s.spent--; s.spent <= 0 {
			delete(w.spaces, spaceOf(address))
		}
	case news.slight:
		w.space(address).spent -= 1 - slightCost
	}
	return news
}

// Asked counts a page that is not in doubt, as one with nothing new until it shows otherwise.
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

func endingOf(address string) string {
	path := strings.TrimSuffix(weburl.Path(address), "/")
	return outline(path[strings.LastIndexByte(path, '/')+1:]) + "?" + strings.Join(parameterNames(address), "&")
}

// outline drops what counts or dates in a component of a path.
func outline(component string) string {
	words := strings.FieldsFunc(strings.ToLower(component), func(r rune) bool { return !unicode.IsLetter(r) })
	return strings.Join(slices.DeleteFunc(words, isDateWord), "-")
}
