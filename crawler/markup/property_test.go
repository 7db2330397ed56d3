package markup

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
	"golang.org/x/net/html"
)

// These checks share no code with the policy. Every address is resolved to "bound", so any other is a leak.
func bound(Ref) string { return "bound" }

func checkAddress(t *testing.T, address, output string) {
	t.Helper()
	address = strings.ToLower(strings.Join(strings.Fields(address), ""))
	scheme, _, _ := strings.Cut(address, ":")
	isLocal := address == "" || address[0] == '#' || strings.HasPrefix(address, "bound") || strings.Contains(scheme, "data")
	if !isLocal && !isHandOffScheme(strings.TrimLeftFunc(scheme, func(r rune) bool { return r < ' ' })) {
		t.Fatalf("the address %q survives in %q", address, output)
	}
}

func checkCSS(t *testing.T, sheet, output string) {
	t.Helper()
	if strings.ContainsAny(sheet, "\\\x00") || strings.Contains(strings.ToLower(sheet), "@namespace") {
		return // this lexer reads escapes otherwise than browsers do; TestCSS covers them
	}
	lexer := css.NewLexer(parse.NewInputString(sheet))
	for kind, text := lexer.Next(); kind != css.ErrorToken && kind != css.BadURLToken; kind, text = lexer.Next() {
		if kind == css.URLToken {
			checkAddress(t, strings.Trim(string(text[len("url("):]), `"')`+space), output)
		}
	}
}

func checkElement(t *testing.T, node *html.Node, output string) {
	t.Helper()
	name := strings.ToLower(node.Data)
	if name == "script" || name == "applet" || name == "noscript" {
		t.Fatalf("%s survives in %q", name, output)
	}
	for _, a := range node.Attr {
		switch key := strings.ToLower(a.Key); {
		case strings.HasPrefix(key, "on"), key == "http-equiv", key == "action", key == "formaction", key == "ping",
			key == "href" && name == "base", key == "attributename" && strings.Contains(a.Val, "href") && (name == "set" || name == "animate"):
			t.Fatalf("%s survives in %q", key, output)
		case key == "href" && name == "link" && (attribute(node, "rel") == "canonical" || !has(node, "rel")):
		case key == "href", key == "src", key == "data", key == "srcset", key == "poster", key == "background":
			checkAddress(t, a.Val, output)
		case key == "style":
			checkCSS(t, a.Val, output)
		case key == "srcdoc":
			checkInert(t, a.Val)
		}
	}
	if name == "style" {
		checkCSS(t, ownText(node), output)
	}
}

// checkInert parses output as browsers with and without scripting do, and as if it were all inside SVG.
func checkInert(t *testing.T, output string) {
	t.Helper()
	for _, text := range []string{output, "<svg>" + strings.NewReplacer("<head>", "", "<body>", "", `<meta charset="utf-8">`, "").Replace(output)} {
		for _, scripting := range []bool{true, false} {
			root, err := html.ParseWithOptions(strings.NewReader(text), html.ParseOptionEnableScripting(scripting))
			if err != nil {
				continue
			}
			for node := range elements(root) {
				checkElement(t, node, output)
			}
		}
	}
}

func checkPage(t *testing.T, page, contentType string) {
	t.Helper()
	document, err := Parse([]byte(page), contentType)
	if err != nil {
		return
	}
	document.Facts(pageBase())
	if len(page)%2 == 0 {
		document.WithoutBrowser()
	}
	document.Rewrite(pageBase(), bound)
	checkInert(t, string(document.Render()))
}

func checkDrawing(t *testing.T, svg string) {
	t.Helper()
	once, err := RewriteSVG([]byte(svg), pageBase(), bound)
	if err != nil {
		return
	}
	decoder := xml.NewDecoder(bytes.NewReader(once))
	for token, err := decoder.Token(); !errors.Is(err, io.EOF); token, err = decoder.Token() {
		if err != nil {
			t.Fatalf("%q is not well formed: %v", once, err)
		}
		if start, ok := token.(xml.StartElement); ok {
			node := Element(start.Name.Local)
			for _, a := range start.Attr {
				node.Attr = append(node.Attr, html.Attribute{Key: a.Name.Local, Val: a.Value})
			}
			checkElement(t, node, string(once))
		}
	}
}

func checkSheet(t *testing.T, sheet string) {
	t.Helper()
	once := embeddable(string(RewriteCSS([]byte(sheet), pageBase(), bound)))
	checkCSS(t, once, once)
	if twice := embeddable(string(RewriteCSS([]byte(once), pageBase(), bound))); twice != once {
		t.Fatalf("%q gives %q and then %q", sheet, once, twice)
	}
	if tokens := html.NewTokenizer(strings.NewReader(once)); tokens.Next() != html.ErrorToken && len(tokens.Raw()) != len(once) {
		t.Fatalf("%q reads as markup", once)
	}
}

type generator struct{ *rand.Rand }

func (g generator) pick(list string) string {
	choices := strings.Split(list, "|")
	return choices[g.IntN(len(choices))]
}

func (g generator) repeat(most int, piece func() string) string {
	var text strings.Builder
	for range g.IntN(most + 1) {
		text.WriteString(piece())
	}
	return text.String()
}

func (g generator) css() string {
	return g.repeat(10, func() string {
		return g.pick(`a{|}|;|b:|url(|URL(|\75rl(|)|"|'|//live.test/x|@import |image-set(|/*|*/|\|` + "\n" + `| |<|</style>|&|&#117;rl(|<!--|#|:defined`)
	})
}

func (g generator) attributes() string {
	seen := map[string]bool{}
	return g.repeat(3, func() string {
		key := g.pick("href|src|srcset|data|style|onload|srcdoc|action|rel|type|id|attributeName|to|encoding|http-equiv|shadowrootmode|fill|color|data-src")
		value := g.pick(`//live.test/a|javascript:a()|#b|stylesheet|href|text/html|refresh|open|data:text/html,<script>a</script>|` +
			`data:image/svg+xml,<svg onload="a"/>|</style><img src=x onerror=a>|</title><script>|--><script>|` + g.css())
		if seen[key] {
			return ""
		}
		seen[key] = true
		return " " + key + `="` + html.EscapeString(value) + `"`
	})
}

// soup is tags in any order, chosen from those that change how a parser reads what follows.
func (g generator) soup() string {
	return g.repeat(14, func() string {
		name := g.pick("svg|math|mtext|mglyph|annotation-xml|foreignObject|desc|title|style|script|noscript|noembed|xmp|textarea|iframe|" +
			"table|td|form|select|template|a|p|img|image|use|set|link|meta|base|object|embed|font|frameset|frame|x-y|plaintext")
		return g.pick("<" + name + g.attributes() + ">|<" + name + ">|</" + name + ">|" + g.css() + "|<![CDATA[|<!--|-->|&lt;script&gt;")
	})
}

// tree is markup whose nesting a parser accepts as it is.
func (g generator) tree(depth int) string {
	return g.repeat(3, func() string {
		leaf := g.pick("img|link|embed|meta|input|source")
		inside := ""
		if depth > 0 {
			inside = g.tree(depth - 1)
		}
		name := g.pick("div|span|x-y|object|video|template|pre")
		switch g.IntN(6) {
		case 0:
			return "<" + leaf + g.attributes() + "/>"
		case 1:
			text := g.pick("script|style|iframe|textarea|a")
			return "<" + text + g.attributes() + ">" + strings.NewReplacer("<", "", "&", "").Replace(g.css()) + "</" + text + ">"
		case 2:
			return "<svg" + g.attributes() + "><" + g.pick("use|image|set|script|g") + g.attributes() + "/></svg>"
		}
		return "<" + name + g.attributes() + ">" + inside + "</" + name + ">"
	})
}

func TestNoActiveContentSurvivesParsingAgain(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(3, 4))}
	for range 4000 {
		checkPage(t, g.soup(), "text/html")
		checkSheet(t, g.css())
	}
	for range 500 {
		checkPage(t, "<html><body>"+g.tree(2)+"</body></html>", "application/xhtml+xml")
		checkDrawing(t, `<svg><foreignObject><div xmlns="`+htmlNamespace+`">`+g.tree(2)+"</div></foreignObject></svg>")
	}
}

func TestStrippingIsIdempotent(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(5, 6))}
	for range 1500 {
		page := "<!doctype html><body>" + g.tree(3)
		once := strip(t, page, keep)
		if twice := strip(t, once, keep); twice != once {
			t.Fatalf("%q\n once %q\ntwice %q", page, once, twice)
		}
	}
}

func FuzzPage(f *testing.F) {
	g := generator{rand.New(rand.NewPCG(7, 8))}
	for range 30 {
		f.Add([]byte(g.soup()), false)
		f.Add([]byte("<html>"+g.tree(1)+"</html>"), true)
	}
	f.Fuzz(func(t *testing.T, body []byte, isXHTML bool) {
		contentType := map[bool]string{false: "text/html", true: "application/xhtml+xml"}[isXHTML]
		text, _ := Decode(body, contentType, pageAddress)
		checkPage(t, string(text), contentType)
	})
}

func FuzzCSS(f *testing.F) {
	g := generator{rand.New(rand.NewPCG(9, 10))}
	for range 30 {
		f.Add([]byte(g.css()))
	}
	f.Fuzz(func(t *testing.T, body []byte) { checkSheet(t, string(DecodeCSS(body, "", ""))) })
}

func FuzzSVG(f *testing.F) {
	g := generator{rand.New(rand.NewPCG(11, 12))}
	for range 30 {
		f.Add(`<!DOCTYPE svg [<!ENTITY a "b">]><svg>&a;<g xmlns="` + g.pick(htmlNamespace+"|"+svgNamespace) + `">` + g.tree(1) + "</g></svg>")
	}
	f.Fuzz(checkDrawing)
}
