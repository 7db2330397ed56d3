package markup

import (
	"bytes"
	"slices"

	"golang.org/x/net/html"
)

// The parser gives up at a template inside SVG or MathML, so such a template goes through it under this name.
const disguisedTemplate = "sitekeep-template"

func parseHTML(text []byte) (root *html.Node, flattened bool, err error) {
	root, err = html.Parse(bytes.NewReader(text))
	if err == nil && (!endsInForeignContent(root) || !bytes.Contains(bytes.ToLower(text), []byte("<template"))) {
		return root, false, nil
	}
	// Depth is only estimated, so each try leaves more room than the last.
	for _, depth := range []int{len(text) * 4, 440, 200, 40, 0} {
		if root, err = html.Parse(bytes.NewReader(repair(text, depth))); err != nil {
			flattened = true
			continue
		}
		for node := range elements(root) {
			if node.Data == disguisedTemplate {
				rename(node, "template")
			}
		}
		break
	}
	return root, flattened, err
}

func endsInForeignContent(root *html.Node) bool {
	for node := root; node != nil; node = node.LastChild {
		if node.Namespace != "" {
			return true
		}
	}
	return false
}

// repair rewrites text so that it nests no deeper than about limit, and disguises templates in foreign content.
func repair(text []byte, limit int) []byte {
	n := nesting{limit: limit, open: map[string]int{}, closedEarly: map[string]int{}}
	n.out.Grow(len(text))
	tokens := html.NewTokenizer(bytes.NewReader(text))
	var raw []byte
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		raw = append(raw[:0], tokens.Raw()...)
		tag, _ := tokens.TagName()
		name := string(tag)
		foreign := n.open["svg"]+n.open["math"] > 0
		if name == "template" && foreign {
			start := bytes.IndexAny(raw, "tT")
			raw = slices.Replace(raw, start, start+len(name), []byte(disguisedTemplate)...)
			name = disguisedTemplate
		}
		keep := true
		switch {
		case name == "" || isVoid(name) || holdsOnlyText(name):
		case kind == html.EndTagToken:
			keep = n.end(name)
		case kind == html.StartTagToken || !foreign && name != "svg" && name != "math":
			keep = n.start(name)
		}
		if keep {
			n.out.Write(raw)
		}
	}
	return n.out.Bytes()
}

type nesting struct {
	out         bytes.Buffer
	limit       int
	depth       int
	stack       []string
	open        map[string]int
	closedEarly map[string]int
}

func (n *nesting) start(name string) (keep bool) {
	if n.limit == 0 {
		n.out.WriteByte(' ')
		return false
	}
	if weight(name) == 0 {
		return true
	}
	// Closing many levels at once, and where possible at a block, leaves most of the small structures whole.
	if n.depth >= n.limit+20 || n.depth >= n.limit && (name == "div" || name == "table" || name == "blockquote") {
		for n.depth > n.limit*9/10 {
			closed := n.pop()
			n.closedEarly[closed]++
			n.out.WriteString("</" + closed + ">")
		}
	}
	n.stack = append(n.stack, name)
	n.open[name]++
	n.depth += weight(name)
	return true
}

func (n *nesting) end(name string) (keep bool) {
	if n.closedEarly[name] > 0 && n.depth <= n.limit*9/10 {
		n.closedEarly[name]--
		return false
	}
	if n.open[name] == 0 {
		return true
	}
	// Unclosed formatting is opened again by the parser, so it still counts.
	var reopened []string
	for top := n.pop(); top != name; top = n.pop() {
		if isFormatting(top) && weight(name) == 1 && len(reopened) < 1024 {
			reopened = append(reopened, top)
		}
	}
	for _, name := range slices.Backward(reopened) {
		n.stack = append(n.stack, name)
		n.open[name]++
		n.depth++
	}
	return true
}

func (n *nesting) pop() string {
	name := n.stack[len(n.stack)-1]
	n.stack = n.stack[:len(n.stack)-1]
	n.open[name]--
	n.depth -= weight(name)
	return name
}

// weight is the levels that an element adds. Those whose end tag is optional are counted with their container.
func weight(name string) int {
	switch name {
	case "html", "head", "body", "p", "li", "dd", "dt", "tr", "td", "th", "tbody", "thead", "tfoot", "caption",
		"colgroup", "option", "optgroup", "rt", "rp":
		return 0
	case "table":
		return 4
	case "ul", "ol", "dl":
		return 2
	}
	return 1
}

func isFormatting(name string) bool {
	switch name {
	case "b", "big", "code", "em", "font", "i", "s", "small", "strike", "strong", "tt", "u":
		return true
	}
	return false
}

func isVoid(name string) bool {
	switch name {
	case "area", "base", "basefont", "bgsound", "br", "col", "embed", "frame", "hr", "img", "input", "keygen", "link",
		"meta", "param", "source", "track", "wbr":
		return true
	}
	return false
}

func holdsOnlyText(name string) bool {
	switch name {
	case "script", "style", "title", "textarea", "xmp", "iframe", "noembed", "noframes", "noscript", "plaintext":
		return true
	}
	return false
}
