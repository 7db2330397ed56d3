package evidence

import (
	"hash/fnv"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2/js"
	"golang.org/x/net/html"
)

// Scripts names a set of scripts. It is never 0.
type Scripts uint64

// Name names the scripts of a page that is not yet stripped, in any order. scripts is as markup.Facts lists them.
// Those in the page itself count without their values, since many sites write each page's settings into one.
func Name(root *html.Node, scripts []string) Scripts {
	sum := fnv.New64a()
	for _, script := range namesOf(root, scripts) {
		_, _ = sum.Write([]byte(script + "\n"))
	}
	return Scripts(sum.Sum64() | 1)
}

func namesOf(root *html.Node, scripts []string) []string {
	names := slices.DeleteFunc(slices.Clone(scripts), func(script string) bool { return strings.HasPrefix(script, "inline:") })
	if len(names) < len(scripts) {
		for code := range inlineCode(root) {
			names = append(names, readInline(code, func(string, string) {}))
		}
	}
	slices.Sort(names)
	return names
}

func inlineCode(root *html.Node) iter.Seq[string] {
	return func(yield func(string) bool) {
		for node := range root.Descendants() {
			isCode := node.Type == html.ElementNode && node.Data == "script" && node.FirstChild != nil && !strings.Contains(attribute(node, "type"), "json")
			if isCode && !yield(node.FirstChild.Data) {
				return
			}
		}
	}
}

// readInline names code by its words, and passes on each value in it with the key or name that it follows.
func readInline(code string, value func(slot, text string)) (name string) {
	sum := fnv.New64a()
	slot, pending := "", ""
	for token, text := range tokens(code) {
		switch {
		case token == js.ColonToken && pending != "":
			slot, pending = pending, ""
			continue
		case pending != "":
			value(slot, pending)
			pending = ""
		}
		switch {
		case isText(token), js.IsNumeric(token), token == js.TrueToken, token == js.FalseToken, token == js.NullToken:
			pending = string(text)
		case js.IsIdentifierName(token):
			slot = string(text)
			_, _ = sum.Write(text)
		}
	}
	if pending != "" {
		value(slot, pending)
	}
	return "inline:" + strconv.FormatUint(sum.Sum64(), 16)
}
