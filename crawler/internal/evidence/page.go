package evidence

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"sitekeep/crawler/weburl"
)

// A Page is a page as the server sent it, boiled down to what its scripts might act on.
type Page struct {
	Scripts Scripts

	// Alike and Needless are boxes in its content of which a recipe knows what scripts do: the same on every page, or nothing of use.
	Alike, Needless []*html.Node
	// Edited says that Skips has changed the page.
	Edited bool

	root         *html.Node
	scripts      []string
	kinds        map[kind]doubt
	needsScripts bool // whatever the evidence
	record       *record
	sampleOf     *template // set if it is rendered only to check that one
}

// A kind of markup is an element, a class, an attribute, or something in the text that scripts look for.
type kind struct {
	facet facet
	value string
}

// A facet is what a kind's value is.
type facet int

const (
	elementName facet = iota
	className
	elementID
	attributeName
	attributeValue
	textMark
	dataBlock
	scriptValue
	mediaLink
	amountReached
	pathWord
	hasQuery
	hasNoText
)

// A doubt is what may excuse a kind that has not been seen.
type doubt struct {
	// unnamed is for markup that only styles content, and that no script names: a colour in a code listing, a quotation.
	unnamed bool
	// family is for a kind of which each page may have its own, such as its name in the body's classes or in a script.
	family string
}

// Describe reads a page before it is stripped. fetch returns a script's code, and is called once for each.
func (j *Judge) Describe(root *html.Node, address string, scripts []string, fetch func(address string) []byte) *Page {
	d := description{Page: &Page{Scripts: Name(root, scripts), root: root, scripts: namesOf(root, scripts), kinds: map[kind]doubt{}}}
	d.sources = j.sourcesOf(scripts, fetch)
	for code := range inlineCode(root) {
		d.sources = append(d.sources, readSource("", code))
		readInline(code, func(slot, text string) {
			d.kinds[kind{scriptValue, slot + "=" + text}] = doubt{family: "value of " + slot}
		})
	}
	d.typesets = slices.ContainsFunc(d.sources, func(s *source) bool { return s.draws })
	d.unread = slices.ContainsFunc(d.sources, func(s *source) bool { return s.unread })
	walk(root, d.read)
	d.addAmount("headings", d.headings)
	// A script can pick a page by its address.
	for segment := range strings.SplitSeq(weburl.Path(address), "/") {
		if name, _, _ := strings.Cut(segment, "."); d.mentioned("/" + name) {
			d.add(pathWord, name)
		}
	}
	if weburl.Query(address) != "" {
		d.add(hasQuery, "")
	}
	if !d.hasText {
		d.add(hasNoText, "")
	}
	return d.Page
}

type description struct {
	*Page
	sources  sources
	unread   bool // some code could not be read
	typesets bool
	hasText  bool
	inBody   bool
	// headings are counted, since a script may give a long page a table of contents.
	headings int
}

func (d *description) add(facet facet, value string) {
	if about, known := d.kinds[kind{facet, value}]; !known || about != (doubt{}) {
		d.kinds[kind{facet, strings.Clone(value)}] = doubt{}
	}
}

// addPlain adds an element or attribute that does nothing unless a script names it.
func (d *description) addPlain(facet facet, name string) {
	if _, known := d.kinds[kind{facet, name}]; !known {
		d.kinds[kind{facet, strings.Clone(name)}] = doubt{unnamed: !d.unread && !d.mentioned(name) && !d.mentioned(strings.ToUpper(name))}
	}
}

func (d *description) addClass(node *html.Node, class string) {
	name := withoutCounter(class)
	ofWholePage := isFrame(node) || node.Data == "article"
	if !ofWholePage && !holdsOnlyContent(node) {
		d.add(className, name)
		return
	}
	if _, known := d.kinds[kind{className, name}]; known {
		return
	}
	var about doubt
	switch {
	case d.unread || d.mentioned(class) || d.mentioned(name):
	case ofWholePage:
		about.family = node.Data + " " + class[:strings.IndexAny(class+"-", "-_")]
	default:
		about.unnamed = !d.sources.mayBuild(class)
	}
	d.kinds[kind{className, strings.Clone(name)}] = about
}

// mayBeTypeset knows the signs of a formula in prose, and emoji, which some sites redraw.
func mayBeTypeset(text *html.Node) bool {
	for node := text.Parent; node != nil; node = node.Parent {
		if node.Data == "pre" || node.Data == "code" {
			return false
		}
	}
	isEmoji := func(r rune) bool { return r >= 0x1F000 && r <= 0x1FAFF || r >= 0x2600 && r <= 0x27BF }
	return strings.Count(text.Data, "$") > 1 || strings.Count(text.Data, "`") > 1 || strings.Contains(text.Data, `\`) || strings.ContainsFunc(text.Data, isEmoji)
}

func (d *description) mentioned(word string) bool { return d.sources.mention(word) }

func (d *description) read(node *html.Node) bool {
	switch node.Type {
	case html.TextNode:
		d.hasText = d.hasText || d.inBody && strings.TrimSpace(node.Data) != ""
		d.needsScripts = d.needsScripts || d.typesets && mayBeTypeset(node)
		d.addMarks(node.Data)
	case html.ElementNode:
		d.inBody = d.inBody || node.Data == "body"
		d.element(node)
	default:
	}
	return !holdsNoText(node)
}

func (d *description) addMarks(text string) {
	if !strings.ContainsAny(text, `$\{[`) {
		return
	}
	for _, mark := range [...]string{"$$", `\(`, `\[`, `\begin{`, "{{", "[img", "[url", "[spoiler"} {
		if strings.Contains(text, mark) {
			d.add(textMark, mark)
		}
	}
}

func (d *description) element(node *html.Node) {
	if onlyMarksText(node.Data) {
		d.addPlain(elementName, node.Data)
	} else {
		d.add(elementName, node.Data)
	}
	d.addParticulars(node)
	for _, a := range node.Attr {
		switch {
		case a.Key == "class":
			for class := range strings.FieldsSeq(a.Val) {
				d.addClass(node, class)
			}
		case a.Key == "id":
			// Most ids are places to link to. An empty box with one is waiting to be filled.
			if isEmptyBox(node) || d.mentioned("#"+a.Val) {
				d.add(elementID, withoutCounter(a.Val))
			}
		case a.Key == "type", a.Key == "role", a.Key == "is", a.Key == "rel",
			strings.HasPrefix(a.Key, "data-") && (d.mentioned(a.Val) && withoutCounter(a.Val) != "" || isEmptyBox(node)):
			d.add(attributeValue, a.Key+"="+a.Val)
		case onlyLaysOut(a.Key):
			d.addPlain(attributeName, a.Key)
		default:
			d.add(attributeName, a.Key)
		}
	}
}

func withoutCounter(name string) string { return strings.TrimRight(name, "0123456789") }

func isEmptyBox(node *html.Node) bool {
	child := node.FirstChild
	empty := child == nil || child.NextSibling == nil && child.Type == html.TextNode && strings.TrimSpace(child.Data) == ""
	return empty && node.Data != "span" && node.Data != "a"
}
