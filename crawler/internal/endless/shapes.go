package endless

import (
	"iter"
	"slices"
	"strings"

	"sitekeep/crawler/internal/recipe"
	"sitekeep/crawler/weburl"
)

const (
	// firstTries is how many pages of a shape may repeat others before the rest are put off.
	firstTries = 10
	// Each page with something new earns its shapes this many more.
	triesPerNews = 4
	// fewRepeats may be chance.
	fewRepeats  = 4
	longestWord = 24
	// longestStub is in phrases.
	longestStub = 20
)

// A Shape is what some addresses have in common: a folder, a last word, a parameter or one value of it.
// An address has several, and is put off if the pages of any one keep repeating what is held.
type Shape struct {
	news    int
	repeats int // in all
	owed    int // repeats since the last news, and pages that are being fetched

	stubs map[uint64]int // how many of the repeats say the same few words
}

// Spent reports whether no more pages of the shape should be asked for, unless one brings news.
func (s *Shape) Spent() bool { return s.Room() <= 0 }

// Room is how many more pages may be asked for.
func (s *Shape) Room() int { return firstTries + triesPerNews*s.news - s.owed }

// Dead reports whether the shape's pages have proved to be other pages over again.
func (s *Shape) Dead() bool { return s.repeats >= fewRepeats+triesPerNews*s.news }

// Asked counts a page as a repeat until Answered says otherwise.
func (s *Shape) Asked() { s.owed++ }

// Answered takes back a page that was Asked. Then Repeated or BroughtNews may follow.
func (s *Shape) Answered() { s.owed = max(s.owed-1, 0) }

// Repeated counts a page with nothing new.
func (s *Shape) Repeated(page Content) {
	s.owed, s.repeats = s.owed+1, s.repeats+1
	if len(page.phrases) > longestStub {
		return
	}
	var words uint64
	for _, p := range page.phrases {
		words = join(words, p.withoutEchoes)
	}
	if s.stubs == nil {
		s.stubs = map[uint64]int{}
	}
	s.stubs[words]++
}

// HasPlaceholders reports whether several pages were one short notice, which says nothing of what the others hold.
func (s *Shape) HasPlaceholders() bool {
	for _, count := range s.stubs {
		if count >= fewRepeats {
			return true
		}
	}
	return false
}

// IsMixed reports whether its pages have said more than one thing.
func (s *Shape) IsMixed() bool { return s.news > 1 }

// BroughtNews counts a page with something new, or one that led to such a page.
func (s *Shape) BroughtNews() { s.owed, s.news = 0, s.news+1 }

// Shapes are those of one run. It is not safe for concurrent use.
type Shapes map[string]*Shape

// Of returns an address's shapes. A variant is an address whose path, without the query, is a page too.
func (all Shapes) Of(address string, isVariant bool) []*Shape {
	var shapes []*Shape
	for _, name := range shapeNames(address, isVariant) {
		if all[name] == nil {
			all[name] = &Shape{}
		}
		shapes = append(shapes, all[name])
	}
	return shapes
}

func shapeNames(address string, isVariant bool) (names []string) {
	segments := strings.FieldsFunc(strings.ToLower(weburl.Path(address)), func(r rune) bool { return r == '/' })
	template := weburl.Site(address)
	var folders []string
	for i, segment := range segments {
		if i > 0 {
			folders = append(folders, template+"/…")
		}
		if hasDigit(segment) || len(segment) > longestWord {
			segment = "*"
		}
		template += "/" + segment
	}
	for name, value := range parameters(address) {
		if turnsPages(name) {
			continue
		}
		if names = append(names, template+"?"+name); isVariant {
			names = append(names, "?"+name)
		}
		if value != "" && !hasDigit(value) && len(value) <= longestWord {
			names = append(names, template+"?"+name+"="+value)
		}
	}
	// A list's later pages name what other pages say, and a reader needs them all the same.
	if !TurnsPage(address) {
		names = append(append(names, folders...), template+"?"+strings.Join(parameterNames(address), "&")+"$")
		if last := len(segments) - 1; last > 0 && !strings.HasSuffix(template, "*") {
			names = append(names, "…/"+segments[last])
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// parameters yields a query's names, in lower case, and values as they are written.
func parameters(address string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for pair := range strings.FieldsFuncSeq(weburl.Query(address), func(r rune) bool { return r == '&' || r == ';' }) {
			if name, value, _ := strings.Cut(pair, "="); !yield(strings.ToLower(name), value) {
				return
			}
		}
	}
}

func parameterNames(address string) []string {
	var names []string
	for name := range parameters(address) {
		names = append(names, name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func turnsPages(name string) bool {
	return strings.Contains(name, "page") || recipe.Words().InAddresses.PageParameters.Has(name)
}

// TurnsPage reports whether an address is a later page of a list or thread, as in "/page/2/" or "?page=2".
func TurnsPage(address string) bool {
	for name, value := range parameters(address) {
		if strings.Contains(name, "page") && value != "" && strings.Map(dropDigit, value) == "" {
			return true
		}
	}
	parts := slices.Collect(words(strings.ToLower(weburl.Path(address))))
	last := len(parts) - 1
	return last > 0 && parts[last-1] == "page" && strings.Map(dropDigit, parts[last]) == ""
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

// IsView reports whether an address looks like one view of something that a plainer address shows:
// it names a revision, or has several parameters. Such addresses wait, so that the plain one holds the text.
func IsView(address string) bool { return namesRevision(address) || len(parameterNames(address)) > 2 }

func namesRevision(address string) bool {
	return slices.ContainsFunc(slices.Collect(words(weburl.Path(address)+"?"+weburl.Query(address))), isID)
}
