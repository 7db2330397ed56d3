package evidence

import (
	"iter"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// lookahead is how many inserted siblings may lie before a node's counterpart.
const lookahead = 24

// Edits are what the browser did to a page's furniture, place by place.
type Edits struct {
	seen []sighting
	// InContent says that it also did something to the page's own content, which no other page can be given.
	InContent bool
}

// A sighting is what became of the node at one place.
type sighting struct {
	place   place
	outcome outcome
}

// An outcome is a node's change twice over: whole, and without what no reader would miss.
type outcome struct {
	whole, essential change
	untouched        bool // it is content, and all that is in it stayed as it was
	inContent        bool
}

// Edits compares the page as it was sent with what the browser made of it. Both trees are stripped.
// content yields the nodes of the sent page's main content.
func (p *Page) Edits(rendered *html.Node, content iter.Seq[*html.Node]) Edits {
	c := comparer{content: map[*html.Node]bool{}, needless: p.Needless}
	for node := range content {
		c.content[node] = true
	}
	for _, box := range p.Alike {
		delete(c.content, box)
		for node := range box.Descendants() {
			delete(c.content, node)
		}
	}
	c.children(p.root, rendered, place{}, &change{})
	return c.Edits
}

type comparer struct {
	Edits
	content  map[*html.Node]bool
	needless []*html.Node
}

// children pairs two elements' children. What was added before the first, or after the last, goes into own.
func (c *comparer) children(sent, rendered *html.Node, at place, own *change) {
	rest := shownChildren(rendered)
	first := true
	for node, where := range at.children(sent) {
		var made change
		i := counterpart(node, rest)
		switch {
		case i < 0:
			made.removed = markupOf(node, true)
			c.note(node, where, made)
			continue
		case first:
			own.first = rest[:i]
		default:
			made.before = rest[:i]
		}
		match := rest[i]
		first, rest = false, rest[i+1:]
		if c.content[node] && !isFrame(node) && len(made.before) == 0 && (slices.Contains(c.needless, node) || !Differ(node, match)) {
			c.seen = append(c.seen, sighting{where, outcome{untouched: true}})
			continue
		}
		if node.Type == html.ElementNode {
			made.noteAttributes(node, match)
			c.children(node, match, where, &made)
		}
		c.note(node, where, made)
	}
	own.last = rest
}

func (c *comparer) note(node *html.Node, where place, made change) {
	whole := made.detached()
	result := outcome{whole: whole, essential: whole.essential(node), inContent: c.content[node]}
	if result.inContent && result.essential.signature != "" && (!isFrame(node) || result.essential.addsText()) {
		c.InContent = true
	}
	c.seen = append(c.seen, sighting{where, result})
}

// isFrame knows the elements that hold every page, whose classes scripts set for the whole site.
func isFrame(node *html.Node) bool {
	return node.Type == html.ElementNode && (node.Data == "html" || node.Data == "head" || node.Data == "body")
}

// shownChildren leaves out spacing, comments, and what stands in a script's place.
func shownChildren(parent *html.Node) []*html.Node {
	var shown []*html.Node
	for node := range parent.ChildNodes() {
		if isShown(node) {
			shown = append(shown, node)
		}
	}
	return shown
}

func isShown(node *html.Node) bool {
	if node.Type == html.TextNode {
		return strings.TrimSpace(node.Data) != ""
	}
	return node.Type == html.ElementNode && node.Data != "noscript" && (node.Data != "template" || node.FirstChild != nil)
}

// counterpart finds a sent node among rendered siblings, or is -1. A wrong pair only makes the edits larger.
func counterpart(node *html.Node, among []*html.Node) int {
	among = among[:min(len(among), lookahead)]
	sameName := func(other *html.Node) bool { return other.Type == node.Type && other.Data == node.Data }
	if node.Type == html.TextNode {
		return slices.IndexFunc(among, func(other *html.Node) bool {
			return other.Type == html.TextNode && strings.TrimSpace(other.Data) == strings.TrimSpace(node.Data)
		})
	}
	id, class := attribute(node, "id"), firstClass(node)
	i := slices.IndexFunc(among, func(other *html.Node) bool {
		if !sameName(other) || id != "" && attribute(other, "id") != id || attribute(other, "href") != attribute(node, "href") {
			return false
		}
		if node.Data == "style" {
			return markupOf(node, true) == markupOf(other, true)
		}
		return attribute(other, "name") == attribute(node, "name") &&
			(id != "" || class == firstClass(other) || slices.Contains(strings.Fields(attribute(other, "class")), class))
	})
	if i < 0 && len(among) > 0 && sameName(among[0]) {
		return 0
	}
	return i
}

func firstClass(node *html.Node) string {
	for class := range strings.FieldsSeq(attribute(node, "class")) {
		return class
	}
	return ""
}
