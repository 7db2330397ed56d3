package plainlink

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"sitekeep/crawler/internal/evidence"
	"sitekeep/crawler/internal/recipe"
	"sitekeep/crawler/markup"
)

const (
	mostChoices = 500
	listStyle   = "all:revert;position:absolute;z-index:1000;max-height:60vh;overflow:auto;background:Canvas;border:1px solid GrayText;text-align:start"
)

var (
	namesPreference = recipe.Pattern("preferences")
	rearranges      = recipe.Pattern("rearranges")
	promptsToChoose = recipe.Pattern("promptsToChoose")
)

// A menuForm is a GET form in which the only thing to fill in is one list. Each choice is then simply an address.
type menuForm struct {
	action string
	menu   *html.Node
	fields []*html.Node // all that are sent, in order
}

func readMenuForm(form *html.Node) (found menuForm, ok bool) {
	if method := attribute(form, "method"); method != "" && !strings.EqualFold(method, "get") {
		return found, false
	}
	found.action = attribute(form, "action")
	canSend, hasButton := found.action != "" && found.action != "#", false
	for node := range form.Descendants() {
		kind := strings.ToLower(attribute(node, "type"))
		switch {
		case node.Type != html.ElementNode:
		case node.Data == "select" && found.menu == nil:
			found.menu, found.fields = node, append(found.fields, node)
		case node.Data == "input" && kind == "hidden":
			found.fields = append(found.fields, node)
		case kind == "submit", node.Data == "button" && kind == "":
			if !hasButton {
				found.fields = append(found.fields, node)
			}
			canSend, hasButton = true, true
		case node.Data == "select", node.Data == "textarea", node.Data == "input" && kind != "button" && kind != "image":
			return found, false
		}
	}
	if found.menu == nil || found.menu.Parent.Data == "summary" || has(found.menu, "multiple") || has(found.menu, "data-sitekeep") {
		return found, false
	}
	name := attribute(found.menu, "name")
	return found, canSend && name != "" && !namesPreference(name) && !rearranges(name)
}

// address leaves other characters to the resolver, which writes them in the page's encoding as a browser would.
func (f menuForm) address(choice string) string {
	escape := strings.NewReplacer("%", "%25", "&", "%26", "+", "%2B", "#", "%23", "=", "%3D", "/", "%2F", "?", "%3F", ":", "%3A", " ", "+").Replace
	var pairs []string
	for _, field := range f.fields {
		value := attribute(field, "value")
		if field == f.menu {
			value = choice
		}
		if name := attribute(field, "name"); name != "" {
			pairs = append(pairs, escape(name)+"="+escape(value))
		}
	}
	action := f.action[:strings.IndexAny(f.action+"?", "?#")]
	return action + "?" + strings.Join(pairs, "&")
}

// linkChoices leaves the list its looks, and makes a click on it open a list of links.
func (p Page) linkChoices(form *html.Node) {
	found, ok := readMenuForm(form)
	if !ok {
		return
	}
	list, count := markup.Element("span", "style", listStyle, "data-sitekeep-part", "furniture"), 0
	for option := range found.menu.Descendants() {
		if option.Type != html.ElementNode || option.Data != "option" || count == mostChoices {
			continue
		}
		label := strings.Join(strings.Fields(strings.Join(evidence.Texts(option), " ")), " ")
		value := label
		if has(option, "value") {
			value = attribute(option, "value")
		}
		isPrompt := count == 0 && promptsToChoose(label) && (value == label || value == "0" || value == "none")
		if value == "" || value == "-1" || isPrompt || has(option, "disabled") {
			continue
		}
		count++
		list.AppendChild(withText(markup.Element("a", "href", found.address(value), "style", "all:revert;display:block;padding:.2em .6em;white-space:nowrap"), label))
	}
	if count == 0 {
		return
	}
	menu := found.menu
	fold := markup.Element("details", "style", "all:revert;display:inline-block;position:relative")
	summary := markup.Element("summary", "style", "all:revert;display:block;cursor:pointer")
	menu.Parent.InsertBefore(fold, menu)
	menu.Parent.RemoveChild(menu)
	style := attribute(menu, "style") + ";pointer-events:none!important"
	menu.Attr = slices.DeleteFunc(menu.Attr, func(a html.Attribute) bool { return a.Key == "style" || a.Key == "tabindex" })
	menu.Attr = append(menu.Attr, html.Attribute{Key: "style", Val: style}, html.Attribute{Key: "tabindex", Val: "-1"})
	summary.AppendChild(menu)
	fold.AppendChild(summary)
	fold.AppendChild(list)
	openParagraph(fold)
}

// openParagraph renames a paragraph around a fold, which the parser would close at it.
func openParagraph(fold *html.Node) {
	for above := range fold.Ancestors() {
		if above.Type == html.ElementNode && above.Data == "p" {
			div := markup.Element("div")
			above.Data, above.DataAtom = div.Data, div.DataAtom
		}
	}
}

func has(node *html.Node, key string) bool {
	return slices.ContainsFunc(node.Attr, func(a html.Attribute) bool { return a.Key == key })
}
