package markup

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

const (
	searchBoxID       = "sitekeep-search-box"
	mostSearchButtons = 4
)

// searchRules keep the box out of sight, but able to take the focus, until a button's label gives it that.
const searchRules = `:where(:has(>label[for=` + searchBoxID + `])){position:relative}` +
	`label[for=` + searchBoxID + `]{all:unset!important;position:absolute!important;inset:0!important;z-index:1!important;cursor:pointer!important}` +
	`#` + searchBoxID + `{all:revert!important;position:fixed!important;z-index:2147483647!important;top:15vh!important;left:50%!important;translate:-50%!important;` +
	`box-sizing:border-box!important;width:min(92vw,36rem)!important;padding:14px 18px!important;border:0!important;border-radius:10px!important;outline:0!important;` +
	`font:18px system-ui,sans-serif!important;box-shadow:0 0 0 200vmax #0007!important}` +
	`#` + searchBoxID + `:not(:focus){opacity:0!important;pointer-events:none!important;clip-path:inset(50%)!important}`

// AddSearchBox makes the buttons that opened a site's search by script open a plain box, which leads to the copy's search.
func (d *Document) AddSearchBox() {
	body := d.Body()
	if body == nil || d.Head() == nil {
		return
	}
	var buttons []*html.Node
	for node := range elements(body) {
		if len(buttons) < mostSearchButtons && isSearchButton(node) &&
			!slices.ContainsFunc(buttons, func(outer *html.Node) bool { return contains(outer, node) }) {
			buttons = append(buttons, node)
		}
	}
	if len(buttons) == 0 {
		return
	}
	name := attribute(buttons[0], "aria-label")
	if name == "" {
		name = label(buttons[0])
	}
	for _, button := range buttons {
		if unset(button, "href"); button.Data == "button" {
			set(button, "type", "button")
			unset(button, "disabled")
		}
		button.AppendChild(Element("label", "for", searchBoxID))
	}
	form := Element("form", "method", "dialog", "role", "search", "data-sitekeep-panel", "search", "style", "display:contents")
	form.AppendChild(Element("input", "type", "search", "id", searchBoxID, searchMark, "", "aria-label", name, "placeholder", name))
	body.AppendChild(form)
	style := Element("style")
	setText(style, searchRules)
	d.Head().AppendChild(style)
}

func isSearchButton(node *html.Node) bool {
	isButton := node.Data == "button" || keyword(node, "role") == "button"
	if !isButton && node.Data != "a" || node.Namespace != "" {
		return false
	}
	// A link is one only if it is drawn as a tool, since a page may well be called "Search".
	isTool := func(part *html.Node) bool {
		return mentionsSearch(part, "id", "class") && hasAny(namesOf(part), "button", "btn", "toggle", "trigger", "icon")
	}
	switch {
	case isTool(node), node.Data == "a" && isTool(node.Parent):
	case !isButton, !mentionsSearch(node, "id", "class", "aria-label", "title"):
		return false
	}
	if len(label(node)) > 40 || has(node, "popovertarget") || hasAny(namesOf(node)+strings.ToLower(label(node)), "close", "clear", "reset", "cancel") {
		return false
	}
	for above := range node.Ancestors() {
		if slices.Contains([]string{"template", "label", "summary", "form"}, above.Data) {
			return false
		}
	}
	// One that capture has wired, or that stands beside its box, needs no other.
	for near := range elements(node.Parent) {
		if near.Data == "input" && (near.Parent == node.Parent && isSearchBox(near) || contains(node, near)) {
			return false
		}
	}
	return true
}
