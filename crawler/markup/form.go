package markup

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"sitekeep/crawler/internal/recipe"
)

// searchMark remembers a search box after its form's action, which is part of the evidence, has gone.
const searchMark = "data-sitekeep-search"

func (w *walker) input(node *html.Node) {
	switch keyword(node, "type") {
	case "password", "hidden":
		// These hold secrets and tokens, and nothing that a reader sees.
		unset(node, "value")
	case "image":
		return
	case "", "text", "search":
		if isSearchBox(node) {
			set(node, searchMark, "")
			w.document.searchBoxes = append(w.document.searchBoxes, node)
		}
	}
	unset(node, "src")
}

func isSearchBox(input *html.Node) bool {
	if has(input, searchMark) || keyword(input, "type") == "search" || keyword(input, "role") == "searchbox" {
		return true
	}
	if recipe.Generic().Parameters.Searches.Has(keyword(input, "name")) {
		return true
	}
	if mentionsSearch(input, "name", "id", "class", "placeholder", "aria-label") {
		return true
	}
	form := ancestorNamed(input, "form")
	return form != nil && mentionsSearch(form, "role", "id", "class", "name") && isOnlyTextBox(input, form)
}

func mentionsSearch(node *html.Node, keys ...string) bool {
	for _, key := range keys {
		value := strings.ReplaceAll(keyword(node, key), "research", "")
		for _, word := range recipe.Words().Search {
			if strings.Contains(value, word) {
				return true
			}
		}
	}
	return false
}

func isOnlyTextBox(input, form *html.Node) bool {
	for node := range elements(form) {
		if node == input || node.Data != "input" && node.Data != "textarea" {
			continue
		}
		switch keyword(node, "type") {
		case "", "text", "search", "email", "password":
			return false
		}
	}
	return true
}

// LeadSearchTo makes the site's own search boxes open address with "?q=". Call it after Rewrite.
func (d *Document) LeadSearchTo(address string) {
	body := d.Body()
	for i, box := range d.searchBoxes {
		form := ancestorNamed(box, "form")
		if form == nil || !isOnlyTextBox(box, form) {
			if body == nil || ancestorNamed(box, "template") != nil {
				continue
			}
			form = Element("form", "id", "sitekeep-search-"+strconv.Itoa(i), "hidden", "", "style", "display:none")
			body.AppendChild(form)
			set(box, "form", attribute(form, "id"))
		}
		for node := range elements(form) {
			if node.Data == "select" || node.Data == "button" || node.Data == "input" {
				unset(node, "name")
			}
		}
		set(box, "name", "q")
		set(form, "method", "get")
		set(form, "action", address)
		unset(form, "target")
	}
}
