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

	scripts []string
	// kinds is true for a class that only styles words, and that no script names: a colour in a code listing.
	kinds        map[kind]bool
	needsScripts bool // whatever the evidence
	record       *record
	touches      Touches
}

// A kind of markup is an element, a class, an attribute, or something in the text that scripts look for.
type kind struct {
	sort  byte
	value string
}

// Describe reads a page before it is stripped. fetch returns a script's code, and is called once for each.
func (j *Judge) Describe(root *html.Node, address string, scripts []string, fetch func(address string) []byte) *Page {
	d := description{Page: &Page{Scripts: Name(scripts), scripts: scripts, kinds: map[kind]bool{}}}
	d.sources = j.sourcesOf(scripts, fetch)
	for node := range root.Descendants() {
		if node.Type == html.ElementNode && node.Data == "script" && node.FirstChild != nil && !strings.Contains(attribute(node, "type"), "json") {
			d.sources = append(d.sources, readSource("", node.FirstChild.Data))
		}
	}
	d.needsScripts = slices.ContainsFunc(d.sources, func(s *source) bool { return s.draws })
	d.unread = slices.ContainsFunc(d.sources, func(s *source) bool { return s.unread })
	walk(root, d.read)
	d.addAmount("headings", d.headings)
	// A script can pick a page by its address.
	for segment := range strings.SplitSeq(weburl.Path(address), "/") {
		if name, _, _ := strings.Cut(segment, "."); d.mentioned("/" + name) {
			d.add('/', name)
		}
	}
	if weburl.Query(address) != "" {
		d.add('?', "")
	}
	if !d.hasText {
		d.add('0', "")
	}
	return d.Page
}

type description struct {
	*Page
	sources []*source
	unread  bool // some code could not be read
	hasText bool
	inBody  bool
	// headings are counted, since a script may give a long page a table of contents.
	headings int
}

func (d *description) add(sort byte, value string) {
	if unnamed, known := d.kinds[kind{sort, value}]; !known || unnamed {
		d.kinds[kind{sort, strings.Clone(value)}] = false
	}
}

func (d *description) addClass(node *html.Node, class string) {
	name := withoutCounter(class)
	if !stylesWords(node) {
		d.add('.', name)
	} else if _, known := d.kinds[kind{'.', name}]; !known {
		// A script may look for a family of classes, as in "language-".
		family := class[:strings.IndexAny(class+"-", "-_")]
		named := d.mentioned(class) || d.mentioned(name) || d.mentioned(family+"-") || d.mentioned(family+"_")
		d.kinds[kind{'.', strings.Clone(name)}] = !named && !d.unread
	}
}

func stylesWords(node *html.Node) bool {
	switch node.Data {
	case "span", "code", "em", "strong", "kbd", "samp", "var":
		return node.FirstChild != nil
	}
	return false
}

func (d *description) mentioned(word string) bool {
	return slices.ContainsFunc(d.sources, func(s *source) bool {
		_, found := s.names[word]
		return found
	})
}

func (d *description) read(node *html.Node) bool {
	switch node.Type {
	case html.TextNode:
		d.hasText = d.hasText || d.inBody && strings.TrimSpace(node.Data) != ""
		for _, mark := range [...]string{"$$", `\(`, `\[`, `\begin{`, "{{", "[img", "[url", "[spoiler"} {
			if strings.Contains(node.Data, mark) {
				d.add('"', mark)
			}
		}
	case html.ElementNode:
		d.inBody = d.inBody || node.Data == "body"
		d.element(node)
	default:
	}
	return !holdsNoText(node)
}

func (d *description) element(node *html.Node) {
	d.add('<', node.Data)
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
				d.add('#', withoutCounter(a.Val))
			}
		case a.Key == "type", a.Key == "role", a.Key == "is", a.Key == "rel",
			strings.HasPrefix(a.Key, "data-") && (d.mentioned(a.Val) || isEmptyBox(node)):
			d.add('=', a.Key+"="+a.Val)
		default:
			d.add('[', a.Key)
		}
	}
}

func withoutCounter(name string) string { return strings.TrimRight(name, "0123456789") }

func isEmptyBox(node *html.Node) bool {
	child := node.FirstChild
	empty := child == nil || child.NextSibling == nil && child.Type == html.TextNode && strings.TrimSpace(child.Data) == ""
	return empty && node.Data != "span" && node.Data != "a"
}
