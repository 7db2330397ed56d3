package recipe

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
)

// A Recipe is what is known of one platform: a file of data/platforms. docs/recipes.md explains each field.
type Recipe struct {
	Name  string
	Sort  string // wiki, blog, forum, code or manual
	Marks Selector
	// Like names the recipe whose other fields this one has.
	Like string
	// WithoutScripts says that pages are whole only as they are offered to a browser without scripts.
	WithoutScripts bool
	// Scripts says what they touch in a page's content: boxes that they treat Alike on every page, whatever is in them,
	// and boxes in which what they do is Needless in a copy. Pages with no other such box may skip the browser.
	Scripts struct{ Alike, Needless Selector }

	// Places are addresses that differ from site to site, each with the ways to find it. "root" is the platform's folder.
	Places map[string][]Place
	// Extent is the folders that are one site together, as templates.
	Extent []string
	// Lists are the ways to list the site's pages, the best first.
	Lists []Listing

	Tools     Patterns // addresses that do something, or show a page's content in another way
	NotTools  Patterns // exceptions to Tools
	Unwritten Selector // links to pages that do not exist
	Twins     []Twin
	// Permalinks are links that may name a post of the page that they are on.
	Permalinks Selector
	// Remove is what belongs to one visit and not to the page.
	Remove Selector

	Pages []PageRule
}

// A Place is the part of an element's address that Take's one group matches.
type Place struct {
	Select Selector
	Take   Patterns
}

// A Twin turns another form of an address into the usual one: To replaces what At matches, and then parameters go.
type Twin struct {
	At   Patterns
	To   *string
	Drop List // "name", or "name=value"
	Keep List // if given, all others go
}

// A PageRule applies to a page that has an element When and an address At, but not NotAt. Any may be left out.
type PageRule struct {
	When      Selector
	At, NotAt Patterns

	Kind string // the first rule to name one decides
	// Forwards says that the page stands for its canonical address, as a redirect would.
	Forwards bool
	Parts    map[string]Selector
	Pagers   []Pager
}

// A Pager is a row of links to the pages of one article or thread.
type Pager struct {
	Links, Current Selector
}

// A Listing reads documents, starting with the step "start" at URL.
type Listing struct {
	URL   string
	Steps map[string]Step
}

// A Step says what one JSON or HTML document lists. A Link header's rel=next always leads on.
type Step struct {
	// Items is a path in JSON, such as "query.pages.*". An item's fields fill Page and Open.URL.
	Items string
	// Only and Except pick items by a field's value.
	Only, Except map[string]List
	Page         string
	Open         *struct{ URL, Step string }
	// Next sets a parameter of the document's own address, to the value at a path or, while there is one, to the next number.
	Next *struct{ Parameter, From, While string }

	// Links and More are for HTML: the pages listed, and further documents of this step.
	Links, More Selector
}

// A Selector is a list of CSS selectors. An empty one matches nothing.
type Selector cascadia.SelectorGroup

// Match reports whether the node is an element that one of them selects.
func (s Selector) Match(node *html.Node) bool {
	return node.Type == html.ElementNode && cascadia.SelectorGroup(s).Match(node)
}

// UnmarshalJSON reads a string or a list of them.
func (s *Selector) UnmarshalJSON(text []byte) error {
	sources, err := oneOrMany(text)
	if err != nil {
		return err
	}
	group, err := cascadia.ParseGroup(strings.Join(sources, ","))
	*s = Selector(group)
	return err
}

// Patterns are regular expressions over an address from the platform's root on, or from the host's if it lies elsewhere.
type Patterns []*regexp.Regexp

// Find returns the first that matches, or nil.
func (p Patterns) Find(text string) *regexp.Regexp {
	for _, pattern := range p {
		if pattern.MatchString(text) {
			return pattern
		}
	}
	return nil
}

// Match reports whether any matches.
func (p Patterns) Match(text string) bool { return p.Find(text) != nil }

// UnmarshalJSON reads a string or a list of them.
func (p *Patterns) UnmarshalJSON(text []byte) error {
	sources, err := oneOrMany(text)
	for _, source := range sources {
		pattern, err := regexp.Compile(source)
		if err != nil {
			return err
		}
		*p = append(*p, pattern)
	}
	return err
}

func oneOrMany(text []byte) (many []string, err error) {
	if text[0] != '[' {
		text = []byte("[" + string(text) + "]")
	}
	err = json.Unmarshal(text, &many)
	return many, err
}

// Platforms returns every recipe. Callers must not change them.
var Platforms = sync.OnceValue(func() []*Recipe {
	var all []*Recipe
	for _, name := range filesIn("data/platforms") {
		all = append(all, &Recipe{})
		read(name, all[len(all)-1])
	}
	for i, derived := range all {
		if base := slices.IndexFunc(all, func(r *Recipe) bool { return r.Name == derived.Like }); base >= 0 {
			all[i] = new(*all[base])
			all[i].Name, all[i].Marks = derived.Name, derived.Marks
		}
	}
	return all
})

// Signs are what a page of any site may show of its kind. They are data/kinds.json.
type Signs struct {
	Furniture Selector // is left out when a page's text is weighed
	Teasers   Selector // may stand for another page, if their Headlines link to it
	Headlines Selector
	Forms     Selector // make a tool of a page with little else
	Listings  Patterns // addresses at which a page of links is a listing
	// Numbers match the part of an address that numbers the pages of one article.
	Numbers Patterns
}

// KindSigns returns the signs. Callers must not change them.
var KindSigns = sync.OnceValue(func() *Signs {
	signs := &Signs{}
	read("data/kinds.json", signs)
	return signs
})
