package markup

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"sitekeep/crawler/internal/recipe"
)

// WithoutBrowser does what it can for a page whose scripts were never run: it shows what the page offers to
// browsers without scripts, and gives lazy pictures, frames and style sheets their real addresses.
// Call it before Rewrite, and not for a page whose scripts ran or are known to add nothing.
func (d *Document) WithoutBrowser() {
	nodes := slices.Collect(elements(d.Root))
	pictures := map[string]bool{}
	for _, node := range nodes {
		if node.Namespace == "" {
			wake(node)
		}
		if isHTML(node, "img") {
			pictures[attribute(node, "src")] = true
		}
	}
	for _, node := range nodes {
		if isHTML(node, "noscript") {
			showFallback(node, pictures)
		}
	}
}

func wake(node *html.Node) {
	lazy := &recipe.Generic().Lazy
	switch node.Data {
	case "img", "source", "iframe", "video", "audio":
		promote(node, "src", lazy.Sources)
		promote(node, "srcset", lazy.Srcsets)
		promote(node, "poster", lazy.Posters)
	case "link":
		handler := attribute(node, "onload")
		if keyword(node, "as") == "style" && strings.Contains(handler, "stylesheet") {
			set(node, "rel", "stylesheet")
		}
		if strings.Contains(handler, "media") {
			unset(node, "media")
		}
	}
	for _, key := range lazy.Backgrounds {
		if address := attribute(node, key); strings.Contains(address, "/") && !strings.ContainsAny(address, "({") {
			set(node, "style", attribute(node, "style")+";background-image:url("+quoteCSS(address)+")")
		}
	}
}

func promote(node *html.Node, key string, lazyKeys []string) {
	for _, lazy := range lazyKeys {
		if value := attribute(node, lazy); strings.ContainsAny(value, "./") {
			set(node, key, value)
			if key == "src" {
				unset(node, "srcset") // a placeholder, which would win
			}
			// The usual libraries keep a picture transparent until they change its class.
			if classes := attribute(node, "class"); strings.Contains(classes, "lazy") && !hasWord(classes, "lazyloaded") {
				words := slices.DeleteFunc(strings.Fields(classes), func(word string) bool { return word == "lazyload" })
				set(node, "class", strings.Join(append(words, "lazyloaded", "loaded"), " "))
			}
			return
		}
	}
}

// showFallback puts the content of a noscript element in its place, but for pictures that the page now has.
func showFallback(noscript *html.Node, pictures map[string]bool) {
	content := slices.Collect(noscript.ChildNodes())
	if !slices.ContainsFunc(content, func(node *html.Node) bool { return node.Type == html.ElementNode }) {
		content, _ = html.ParseFragmentWithOptions(strings.NewReader(ownText(noscript)), Element("div"),
			html.ParseOptionEnableScripting(false))
	}
	removeChildren(noscript)
	for _, node := range content {
		belongsInHead := isHTML(node, "style") || isHTML(node, "link")
		if isHTML(node, "img") && pictures[attribute(node, "src")] || isHTML(noscript.Parent, "head") && !belongsInHead {
			continue
		}
		noscript.Parent.InsertBefore(node, noscript)
	}
}
