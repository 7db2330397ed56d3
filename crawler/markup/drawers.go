package markup

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

const mostDrawers = 3

// drawerRules hold only in a narrow window. The drawer brings its own colours, since the bar that it came from may be dark.
const drawerRules = `.sitekeep-drawer-%[1]d{display:none!important}@media (max-width:1100px){` +
	`:where(:has(>#sitekeep-drawer-%[1]d)){position:relative}` +
	`:has(>#sitekeep-drawer-%[1]d:focus-visible){outline:2px solid Highlight}` +
	`#sitekeep-drawer-%[1]d,#sitekeep-drawer-%[1]d+label{all:unset!important;position:absolute!important;inset:0!important;z-index:1!important;cursor:pointer!important}` +
	`%[2]s body>.sitekeep-drawer-%[1]d{display:block!important;position:fixed;inset:0 0 0 min(85vw,22rem);margin:0;z-index:2147483647;background:#0006}` +
	`%[2]s [data-sitekeep-drawer="%[1]d"]{all:revert!important;display:block!important;position:fixed!important;inset:0 auto auto 0!important;z-index:2147483647!important;` +
	`box-sizing:border-box!important;width:min(85vw,22rem)!important;height:100vh!important;margin:0!important;padding:1rem!important;overflow:auto!important;` +
	`visibility:visible!important;white-space:normal!important;background:Canvas!important}` +
	`%[2]s [data-sitekeep-drawer="%[1]d"] *{color:CanvasText!important;background-color:transparent!important;float:none!important;flex-wrap:wrap!important;max-width:100%%!important}` +
	`%[2]s [data-sitekeep-drawer="%[1]d"] :is(ul,nav):not(li *){display:block!important}}`

// AddDrawers makes the menu buttons of a narrow window open their menus by CSS alone. Pages are captured in a wide one,
// where those buttons are hidden and cannot be tried, so they are known by their markup.
func (d *Document) AddDrawers() {
	body, count := d.Body(), 0
	if body == nil || d.Head() == nil {
		return
	}
	var buttons []*html.Node
	for node := range elements(body) {
		if isMenuButton(node) && !slices.ContainsFunc(buttons, func(outer *html.Node) bool { return contains(outer, node) }) {
			if buttons = append(buttons, node); len(buttons) == 4*mostDrawers {
				break
			}
		}
	}
	for _, button := range buttons {
		if menu := menuOf(button, body); menu != nil && count < mostDrawers && !has(menu, "data-sitekeep-drawer") {
			count++
			d.addDrawer(button, menu, count)
		}
	}
}

func (d *Document) addDrawer(button, menu *html.Node, number int) {
	id := "sitekeep-drawer-" + strconv.Itoa(number)
	set(menu, "data-sitekeep-drawer", strconv.Itoa(number))
	if isHTML(button, "button") {
		set(button, "type", "button")
	}
	button.AppendChild(Element("input", "type", "checkbox", "id", id, "class", id, "form", "sitekeep-none", "aria-label", label(button)))
	button.AppendChild(Element("label", "for", id, "class", id))
	d.Body().AppendChild(Element("label", "for", id, "class", id))
	style := Element("style")
	setText(style, fmt.Sprintf(drawerRules, number, ":root:has(#"+id+":checked)"))
	d.Head().AppendChild(style)
}

func isMenuButton(node *html.Node) bool {
	switch node.Data {
	case "button":
	case "a", "div", "span":
		if href := attribute(node, "href"); href != "" && href != "#" {
			return false
		}
	default:
		return false
	}
	names := namesOf(node)
	controls := strings.ToLower(attribute(node, "aria-controls"))
	named := strings.Contains(names, "burger") ||
		hasAny(names, "menu", "nav", "sidebar", "drawer") && hasAny(names, "toggle", "trigger", "btn", "button") && !hasAny(names, "dropdown", "submenu", "search", "theme", "close") ||
		hasAny(controls, "nav", "sidebar") && keyword(node, "aria-expanded") == "false"
	if !named || len(label(node)) > 40 || has(node, "popovertarget") {
		return false
	}
	// One that capture has wired, or that a checkbox serves, works already.
	for above := range node.Ancestors() {
		if has(above, "data-sitekeep-panel") || slices.Contains([]string{"template", "label", "summary", "li"}, above.Data) {
			return false
		}
	}
	for inner := range elements(node) {
		if inner.Data == "label" || inner.Data == "input" || isHTML(inner, "a") && len(attribute(inner, "href")) > 1 {
			return false
		}
	}
	return true
}

// menuOf returns what a button names, or else the nearest list of links that calls itself a menu.
func menuOf(button, body *html.Node) *html.Node {
	named := []string{attribute(button, "aria-controls"), attribute(button, "data-bs-target"), attribute(button, "data-target")}
	menu := linksApartFrom(button, body, func(node *html.Node) bool {
		id := attribute(node, "id")
		return id != "" && (slices.Contains(named, id) || slices.Contains(named, "#"+id))
	})
	for area := button.Parent; menu == nil && area != body.Parent; area = area.Parent {
		menu = linksApartFrom(button, area, func(node *html.Node) bool {
			return node.Data == "nav" || hasAny(namesOf(node), "menu", "nav", "sidebar") && !isHTML(node, "main")
		})
	}
	// What hides a menu is often a wrapper around it.
	for menu != nil && !contains(menu.Parent, button) && countLinks(menu.Parent) == countLinks(menu) {
		menu = menu.Parent
	}
	return menu
}

func linksApartFrom(button, area *html.Node, fits func(*html.Node) bool) *html.Node {
	for node := range elements(area) {
		if fits(node) && !contains(node, button) && ancestorNamed(node, "template") == nil && countLinks(node) > 1 {
			return node
		}
	}
	return nil
}

func countLinks(node *html.Node) (count int) {
	for inner := range elements(node) {
		if inner.Data == "a" && has(inner, "href") {
			count++
		}
	}
	return count
}

func contains(outer, inner *html.Node) bool {
	for inner != nil && inner != outer {
		inner = inner.Parent
	}
	return inner != nil
}

func namesOf(node *html.Node) string {
	id, class := attribute(node, "id"), attribute(node, "class")
	if id != "" {
		class += " " + id
	}
	return strings.ToLower(class)
}

func hasAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
