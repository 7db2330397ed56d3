package wall

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"sitekeep/crawler/internal/evidence"
	"sitekeep/crawler/internal/recipe"
)

const longestLabel = 90

// An outline is what a short page says and asks for. Reading stops once a page is too long to be a wall.
type outline struct {
	titles  []string // the page's title, and its first heading
	prose   []string // text outside links, menus and the margins
	length  int      // of the prose
	choices []string // the labels of what can be pressed

	links, pictures int
	puzzles         int // parts of a captcha
	passwords       int
	letters         int // fields for a message or a mail address: a form that a puzzle merely guards
	fields          int // any but a search box, a password or a puzzle's

	hasHeading, hasArticle bool

	pieces []*html.Node // pictures and boxes that may be a puzzle's, which is slow to tell
}

func read(root *html.Node) *outline {
	page := &outline{}
	if page.read(root, true); page.length > longestWall {
		return page
	}
	told := map[[2]string]bool{} // a long menu repeats a few names
	isNamedPuzzle := func(node *html.Node) bool {
		names := [2]string{attribute(node, "id"), attribute(node, "class")}
		if _, known := told[names]; !known {
			told[names] = isPuzzle(node, "id", "class")
		}
		return told[names]
	}
	for _, node := range page.pieces {
		switch {
		case node.Data == "img" && !isPuzzle(node, "src", "alt", "id", "class"):
			page.pictures++
		// A badge that a site puts on its every page is no puzzle.
		case node.Data == "img", isNamedPuzzle(node) && !strings.Contains(attribute(node, "class"), "grecaptcha-"):
			page.puzzles++
		}
	}
	return page
}

func (p *outline) read(node *html.Node, isProse bool) {
	if text := strings.TrimSpace(node.Data); node.Type == html.TextNode && isProse && text != "" {
		p.prose, p.length = append(p.prose, strings.Join(strings.Fields(text), " ")), p.length+len(text)
	}
	if node.Type == html.ElementNode {
		switch node.Data {
		case "script", "style", "noscript", "svg", "select":
			return
		case "a", "button", "label", "title", "textarea", "nav", "footer", "aside":
			isProse = false
		}
		p.note(node, isProse)
	}
	for child := node.FirstChild; child != nil && p.length <= longestWall; child = child.NextSibling {
		p.read(child, isProse)
	}
}

func (p *outline) note(node *html.Node, isProse bool) {
	switch node.Data {
	case "title":
		p.titles = append(p.titles, textOf(node))
	case "h1", "h2", "legend":
		if isProse && (!p.hasHeading || node.Data == "h1") {
			p.titles, p.hasHeading = append(p.titles, textOf(node)), true
		}
	case "a":
		if p.links++; p.links < 40 {
			p.choice(textOf(node))
		}
	case "article":
		p.hasArticle = true
	case "button", "label":
		p.choice(textOf(node))
	case "input", "textarea":
		p.field(node)
	case "img":
		p.pieces = append(p.pieces, node)
	case "div", "span", "iframe", "canvas":
		if attribute(node, "role") == "button" || attribute(node, "onclick") != "" {
			p.choice(textOf(node))
		}
		if len(p.prose) < 40 && len(node.Attr) > 0 {
			p.pieces = append(p.pieces, node)
		}
	}
}

func (p *outline) field(node *html.Node) {
	kind, name := strings.ToLower(attribute(node, "type")), strings.ToLower(attribute(node, "name"))
	switch {
	case kind == "submit", kind == "button":
		p.choice(attribute(node, "value"))
	case kind == "hidden", kind == "search", kind == "image", recipe.Generic().Parameters.Searches.Has(name), strings.Contains(name, "search"):
	case node.Data == "textarea" && isPuzzle(node, "name"), attribute(node, "form") == "sitekeep-none":
	case kind == "password":
		p.passwords++
	case isPuzzle(node, "name", "id", "placeholder"):
		p.puzzles++
	default:
		if p.fields++; node.Data == "textarea" || kind == "email" || strings.Contains(name, "mail") {
			p.letters++
		}
	}
}

func (p *outline) choice(label string) {
	if label != "" && len(label) <= longestLabel {
		p.choices = append(p.choices, label)
	}
}

func (p *outline) isTitled(test func(string) bool) bool { return slices.ContainsFunc(p.titles, test) }

func (p *outline) says(test func(string) bool) bool {
	return slices.ContainsFunc(p.prose, test) || p.isTitled(test)
}

func (p *outline) offers(test func(string) bool) bool { return slices.ContainsFunc(p.choices, test) }

func isPuzzle(node *html.Node, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool {
		value := attribute(node, key)
		return len(value) < 200 && namesPuzzle(value)
	})
}

func textOf(node *html.Node) string {
	return strings.Join(strings.Fields(strings.Join(evidence.Texts(node), " ")), " ")
}

func attribute(node *html.Node, key string) string {
	for _, a := range node.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}
