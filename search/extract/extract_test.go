package extract_test

import (
	"bytes"
	"compress/zlib"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"sitekeep/search/extract"
)

func parse(markup string) *extract.Page {
	return extract.Parse([]byte(markup), "https://example.org/shop/")
}

func sentence(topic string) string {
	return "This sentence about " + topic + " is long enough to be taken for the prose of an article, and so it goes on a little further."
}

func TestAnArticleLosesItsClutter(t *testing.T) {
	page := parse(`<title>Dam gives way at last | Gazette</title><meta property="og:type" content="article">
		<nav><a href=/>Home</a></nav><div class="page has-sidebar"><article><h1>Dam gives way at last</h1><p class="byline">By A. Writer</p>
		<p>` + sentence("water") + `</p><figure><img src="dam.jpg" style="float:left" onload="x()"><figcaption>The dam</figcaption></figure>
		<div class="shareBar">Pass it on</div><h2>Afterwards</h2><p>` + sentence("mud") + `</p><p><a href=/more>Read another story</a></p>
		<p>` + sentence("repairs") + `</p><h3>More</h3><ul><li><a href=/1>One</a><li><a href=/2>Two</a></ul></article>
		<div id="comments"><p>` + strings.Repeat(sentence("opinions"), 9) + `</p></div></div><footer>` + sentence("rights") + `</footer>`)
	if got, want := page.Text(extract.Main), strings.Join([]string{sentence("water"), "Afterwards", sentence("mud"), sentence("repairs")}, "\n\n"); got != want {
		t.Errorf("got %q", got)
	}
	var main strings.Builder
	if err := html.Render(&main, page.Main()); err != nil {
		t.Fatal(err)
	}
	if got := main.String(); !strings.HasPrefix(got, "<div><h1>Dam gives way at last</h1>") || strings.Count(got, "<h1") != 1 ||
		!strings.Contains(got, `<img src="dam.jpg"/><figcaption>The dam`) || strings.Contains(got, "opinions") {
		t.Errorf("got %s", got)
	}
	if all := page.Text(extract.All); !strings.Contains(all, "Home") || !strings.Contains(all, "opinions") {
		t.Errorf("got %q", all)
	}
}

func TestAManualKeepsItsHeadingsCodeAndTables(t *testing.T) {
	const want = "第 1 章\n\nCookie objects\n\n短句。\n\nif x:\n    run()\n\n名称\t大小\nmc\t1482\n\n注意\n\n下一节"
	got := parse(`<meta name="generator" content="DocBook XSL"><div class="navheader"><a href=a>上一页</a></div>
		<div class="chapter"><h1>第 1 章</h1><section id="cookie-objects"><h2>Cookie objects<a href="#cookie-objects">¶</a></h2><p>短句。</p>
		<pre>if x:
    <span class="menu">run</span>()</pre><table><tr><th>名称<th>大小<tr><td><p>mc</p><td>1482</table>
		<aside class="note">注意</aside><ul><li><a href=b>下一节</a></ul></section></div><div class="navfooter">起始页</div>`).Text(extract.Main)
	if got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestText(t *testing.T) {
	for markup, want := range map[string]string{
		"":                                     "",
		"plain  \n words":                      "plain words",
		"<nav><a href=/>Only a menu</a></nav>": "Only a menu",
		"<h1>Hi</h1><p>a<br>b</p><ul><li>c<li>d</ul><footer>e</footer>":                                                     "Hi\n\na\nb\n\nc\nd",
		`<p>a<script>b</script><span style="display: none">c</span><template>d</template></p>`:                              "a",
		`<x-y><template shadowrootmode="open"><p>shadow</p></template></x-y>`:                                               "shadow",
		`<?xml version="1.0"?><html><head><title/><script src="x"/></head><body><p>kept</p>`:                                "kept",
		`<p>a<div class=sidebar><div class=titlepage>b</div><a href=/>c</a></div>`:                                          "a\n\nb\nc",
		`<section>a<aside class=sidebar><p class=sidebar-title>b</aside></section>`:                                         "a\n\nb",
		`<p>a<div class=modal data-sitekeep-panel=dialog><p class=modal-body>b</div><div data-sitekeep-panel=phone>c</div>`: "a\n\nb",
		"<p>a<span role=tooltip>b</span>c":                                                                                  "a b c",
		"<p>a<div data-sitekeep-panel=lightbox><div>b</div><label>×</label></div>":                                          "a\n\nb",
		"<div>side</div><main><p>inside</p></main>":                                                                         "inside",
		strings.Repeat("<div>", 5000) + "deep":                                                                              "deep",
	} {
		if got := parse(markup).Text(extract.Main); got != want {
			t.Errorf("%.80q gave %q, want %q", markup, got, want)
		}
	}
}

func TestTitleAndLanguage(t *testing.T) {
	for markup, want := range map[string]string{
		`<html lang="ZH_CN"><title> A
			b </title>`: "A b|zh-CN",
		`<svg><title>icon</title></svg><h1>Das ist nicht der Weg, und die Zeit auch nicht</h1>`: "Das ist nicht der Weg, und die Zeit auch nicht|de",
		`<html lang="{{lang}}"><p>これは日本語の文です。`:                                                  "|ja",
		`<p>这是一句中文。`: "|zh",
		`<p>12345`:   "|",
	} {
		if page := parse(markup); page.Title+"|"+page.Language() != want {
			t.Errorf("%q gave %q and %q, want %q", markup, page.Title, page.Language(), want)
		}
	}
}

func TestData(t *testing.T) {
	const product = `{"@type":["Product"],"name":"Mug &amp; lid","image":{"url":"mug.jpg"},"offers":[{"price":12.50,"priceCurrency":"EUR","availability":"https://schema.org/InStock"}]}`
	const productFields = `Product {"availability":"InStock","image":"https://example.org/shop/mug.jpg","name":"Mug \u0026 lid","price":12.50,"priceCurrency":"EUR"}`
	for markup, want := range map[string]string{
		`<p>nothing`: " null",
		`<script type="application/ld+json">{"@type":</script>`:                                                                  " null",
		`<script type="application/ld+json">//<![CDATA[` + "\n" + `[{"@type":"WebSite","name":"Shop"},` + product + `]</script>`: productFields,
		`<meta name="sitekeep:ld+json" content="` + html.EscapeString(product) + `">`:                                            productFields,
		`<meta property="og:title" content="T"><script type="application/ld+json">{"@graph":[{"@type":"Person","@id":"#p","name":["Ann",{"@id":"#p"}]},
			{"@type":"NewsArticle","headline":"H","author":[{"@id":"#p"},"Bo"]}]}</script>`: `NewsArticle {"author":["Ann","Bo"],"headline":"H","name":"T"}`,
		`<div itemscope itemtype="http://schema.org/Product"><h1 itemprop="name">Pot</h1><p itemprop="brand" itemscope><b itemprop="name">Acme</b></p>
			<p itemprop="offers" itemscope><span itemprop="price" content="3">three</span></p></div>`: `Product {"brand":"Acme","name":"Pot","price":"3"}`,
		`<meta property="og:type" content="product"><meta property="og:title" content="Cup"><meta property="product:price:amount" content="4">`: `Product {"name":"Cup","price":"4"}`,
	} {
		kind, fields := parse(markup).Data()
		if encoded, _ := json.Marshal(fields); kind+" "+string(encoded) != want {
			t.Errorf("%.70q gave %s %s, want %s", markup, kind, encoded, want)
		}
	}
}

// pdfOf numbers the objects from 1, the first being the catalog.
func pdfOf(trailer string, objects ...string) []byte {
	file, table := "%PDF-1.4\n", fmt.Sprintf("xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		table += fmt.Sprintf("%010d 00000 n \n", len(file))
		file += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(nil, "%s%strailer\n<</Size %d/Root 1 0 R%s>>\nstartxref\n%d\n%%%%EOF\n", file, table, len(objects)+1, trailer, len(file))
}

func stream(entries, content string) string {
	return fmt.Sprintf("<</Length %d%s>>\nstream\n%s\nendstream", len(content), entries, content)
}

func TestPDF(t *testing.T) {
	const catalog, twoPages, first, second = "<</Pages 2 0 R>>", "<</Kids[3 0 R 4 0 R]>>", "<</Contents 5 0 R>>", "<</Contents 6 0 R>>"
	const want = "Good words hyphenated\nNext"
	good := stream("", "BT /F 10 Tf [(Go)20(od)-300(words)]TJ ( hyphen-)Tj 0 -12 Td (ated)Tj 0 -40 Td (Next)Tj ET")
	var bomb bytes.Buffer
	packer := zlib.NewWriter(&bomb)
	_, _ = packer.Write(bytes.Repeat([]byte("1 "), 20<<20))
	_ = packer.Close()
	for name, c := range map[string]struct {
		file []byte
		want string
	}{
		"whole":                   {pdfOf("", catalog, twoPages, first, second, good, stream("", "")), want},
		"a damaged first page":    {pdfOf("", catalog, twoPages, first, second, stream("/Filter/FlateDecode", "junk"), good), want},
		"a bomb on page two":      {pdfOf("", catalog, twoPages, first, second, good, stream("/Filter/FlateDecode", bomb.String())), want},
		"a tree within itself":    {pdfOf("", catalog, "<</Kids[2 0 R 2 0 R]>>"), ""},
		"a vast table of objects": {[]byte("%PDF-1.5\n1 0 obj\n" + stream("/Type/XRef/Size 99999999999/W[1 1 1]", strings.Repeat("x", 99)) + "\nendobj\nstartxref\n9\n%%EOF\n"), ""},
		"not a PDF":               {[]byte("<html>"), ""},
	} {
		if got := extract.PDF(c.file); got != c.want {
			t.Errorf("%s gave %q, want %q", name, got, c.want)
		}
	}
}
