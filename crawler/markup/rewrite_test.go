package markup

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sitekeep/crawler/weburl"
)

const pageAddress = "http://site.test/dir/page"

func pageBase() *weburl.Base { return weburl.NewBase(pageAddress, "") }

func keep(ref Ref) string { return ref.URL }

// local writes "kind/name", and treats a name that starts with "gone" as missing.
func local(ref Ref) string {
	name := ref.URL[strings.LastIndexByte(ref.URL, '/')+1:]
	if strings.HasPrefix(name, "gone") {
		return ""
	}
	return strings.Fields("link style picture font media frame embed sprite mask icon")[ref.Kind] + "/" + name
}

func mustParse(t testing.TB, text, contentType string) *Document {
	t.Helper()
	document, err := Parse([]byte(text), contentType)
	if err != nil {
		t.Fatal(err)
	}
	return document
}

func strip(t testing.TB, text string, resolve Resolver) string {
	t.Helper()
	document := mustParse(t, text, "text/html")
	document.Rewrite(pageBase(), resolve)
	return string(document.Render())
}

func between(text, before, after string) string {
	_, text, _ = strings.Cut(text, before)
	return text[:max(strings.LastIndex(text, after), 0)]
}

func TestBody(t *testing.T) {
	const gap = "<template></template>"
	for in, want := range map[string]string{
		`<p onClick=a() data-on=b _ngcontent-c1 jax=CHTML>x<!-- c --></p>`:                                      `<p data-on="b" _ngcontent-c1="" jax="CHTML">x</p>`,
		`<script>a()</script><noscript><b>off</b></noscript><i>y</i>`:                                           gap + gap + `<i>y</i>`,
		`<my-card size=s src=a onx=b><template shadowrootmode=closed><img src=a onload=b></template></my-card>`: `<my-card size="s"><template shadowrootmode="closed"><img src="picture/a"></template></my-card>`,

		`<a href=" b#c " ping=d target=_top>x</a>`:                     `<a href="link/b#c" target="_top">x</a>`,
		`<a href="#c">x</a><a href="MAILTO:a@b">y</a>`:                 `<a href="#c">x</a><a href="MAILTO:a@b">y</a>`,
		`<a href="&#1;jav&#10;ascript:a()" title="javascript: a">`:     `<a href="#sitekeep-nowhere" title="javascript: a"></a>`,
		`<a href="data:text/html,x"></a><a href="file:///etc/x"></a>`:  strings.Repeat(`<a href="#sitekeep-nowhere"></a>`, 2),
		`<div data-href="javascript:a()" data-src="b"></div>`:          `<div data-src="b"></div>`,
		`<h2 id=use></h2><a href="#/g?id=use"></a><a href="#/g?id=7">`: `<h2 id="use"></h2><a href="link/g#use"></a><a href="link/g?id=7"></a>`,

		`<img src=gone.png srcset="gone 1x" alt=a crossorigin lowsrc=b>`:     `<img src="data:," alt="a">`,
		`<img srcset="a,b.png, c,d.png 2x,gone 3x,e 4x">`:                    `<img srcset="picture/a,b.png, picture/c,d.png 2x, picture/e 4x">`,
		`<img srcset="a 100w,b 500w,c 600w,d 900w,e 1400w,f 2400w,g 5000w">`: `<img srcset="picture/b 500w, picture/d 900w, picture/e 1400w, picture/f 2400w">`,
		`<picture><source srcset=gone><img src=a></picture>`:                 `<picture>` + gap + `<img src="picture/a"></picture>`,
		`<table background=a><td style="mask:url(b)">`:                       `<table background="picture/a"><tbody><tr><td style="mask:url(&quot;mask/b&quot;)"></td></tr></tbody></table>`,
		`<video src=a poster=b></video><video autoplay muted loop></video>`:  `<video src="media/a" poster="picture/b" controls=""></video><video autoplay="" muted="" loop=""></video>`,

		`<iframe src=a sandbox allow=camera>old</iframe><iframe src=gone></iframe>`:      `<iframe src="frame/a"></iframe><iframe></iframe>`,
		`<object data=a type=text/html codebase=b><param name=c>alt</object>`:            `<object data="embed/a">` + gap + `alt</object>`,
		`<embed src="data:application/xhtml+xml,x"><applet code=a>old</applet>`:          `<embed><object>old</object>`,
		`<link rel="preload stylesheet" href=a integrity=b><link rel=preconnect href=c>`: `<link rel="stylesheet" href="style/a">` + gap,

		`<form action=a method=post><input type=hidden value=t><input type=password value=p><button formaction=b>`: `<form method="dialog"><input type="hidden"><input type="password"><button></button></form>`,
		"<xmp>\n<b>&amp;</xmp><textarea>\n\n</textarea>":                                                           "<pre>\n\n&lt;b&gt;&amp;amp;</pre><textarea>\n\n</textarea>",

		`<svg><a href=a><set attributeName=xlink:href to=b /><animate attributeName=r to=4 onend=c /></a></svg>`: `<svg><a href="link/a"><animate attributeName="r" to="4"/></a></svg>`,
		`<svg><use xlink:href="s.svg#i"/><use href="page#j"/><pattern href=x.svg#k /><g fill="url(#l)"/></svg>`:  `<svg><use xlink:href="sprite/s.svg#i"/><use href="#j"/><pattern/><g fill="url(&quot;#l&quot;)"/></svg>`,
		`<svg><foreignObject><p><template shadowrootmode=open>a</template></p></foreignObject></svg>after`:       `<svg><foreignObject><p><template shadowrootmode="open">a</template></p></foreignObject></svg>after`,
		`<math href=a><mi mathvariant=bold>x</mi><odd>y</odd></math>`:                                            `<math><mi mathvariant="bold">x</mi><mrow>y</mrow></math>`,
		`<svg><style>a>b{content:"&lt;/style>&amp;amp;"}</style></svg>`:                                          `<svg><style>a>b{content:"\3c /style>\26 amp;"}</style></svg>`,
	} {
		got := between(strip(t, "<body>"+in, local), "<body>", "</body>")
		if got != want {
			t.Errorf("%s\n got %s\nwant %s", in, got, want)
		}
	}
}

func TestHead(t *testing.T) {
	got := strip(t, `<html manifest=a><meta charset=gbk><meta http-equiv=refresh content="0;url=b"><base href=/other/ target=main>`+
		`<meta name=csrf-token content=t><meta name=description content=d><link rel=next href="n?PHPSESSID=secret">`+
		`<script type=application/ld+json> {"a":"<b>"} </script><link rel="shortcut icon" href=i>`, keep)
	want := `<html><head><meta charset="utf-8"><base target="main"><meta name="description" content="d">` +
		`<meta name="sitekeep:next" content="http://site.test/other/n?PHPSESSID="><link rel="icon" href="http://site.test/other/i">` +
		`<meta name="sitekeep:ld+json" content="{&quot;a&quot;:&quot;&lt;b&gt;&quot;}"></head><body></body></html>`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestTheDoctypeStaysAsWritten(t *testing.T) {
	for _, doctype := range []string{"", "<!DOCTYPE html>", "<!DOCTYPE html PUBLIC>", `<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN" "">`} {
		if got := strip(t, "<!-- first -->\n"+doctype+"<p>", keep); !strings.HasPrefix(got, doctype+"<html>") {
			t.Errorf("%q became %q", doctype, got)
		}
	}
}

func TestDocumentsInsideAttributesAreStripped(t *testing.T) {
	const inner = `<b onclick=evil()>seen</b><script>evil()</script><img src=a>`
	for _, in := range []string{
		`<iframe srcdoc="` + inner + `">`,
		`<iframe srcdoc="<iframe srcdoc='` + inner + `'></iframe>">`,
		`<iframe src="DATA:text/html,` + inner + `">`,
		`<object data="data:text/html;base64,PGIgb25jbGljaz1ldmlsKCk+c2VlbjwvYj48aW1nIHNyYz1hPg">`,
		`<img src="data:image/svg+xml,<svg onload='evil()'><text>seen</text></svg>"><img src=a>`,
		`<style>@import "data:text/css,.seen{background:url(a)}";</style>`,
	} {
		if got := strip(t, in, local); strings.Contains(got, "evil") || !strings.Contains(got, "seen") || !strings.Contains(got, "picture/a") {
			t.Errorf("%s\nbecame %s", in, got)
		}
	}
}

func TestCSS(t *testing.T) {
	for in, want := range map[string]string{
		`@charset "gbk";@import 'a' supports(content:"b");@import url(gone);`: `@import "style/a" supports(content:"b");@import url("data:text/css;charset=utf-8,");`,
		`a{background:\75 R\l( x\29  ),url( 'y' ),url(gone),url(#z)}`:         `a{background:url("picture/x)"),url("picture/y"),url("data:,"),url("#z")}`,
		`a{b:image-set("c" type("d/e") 1x);content:"url(f)"}/* url(g) */`:     `a{b:image-set("picture/c" type("d/e") 1x);content:"url(f)"}/* url(g) */`,
		`@font-face{src:local("a"),url(b?#c)format("d")}`:                     `@font-face{src:local("a"),url("font/b?#c")format("d")}`,
		`a:hover{-webkit-mask:url(b);--c:url(d);cursor:url(e)}`:               `a:hover{-webkit-mask:url("mask/b");--c:url("mask/d");cursor:url("picture/e")}`,
		`@namespace s url(http://w3.test/ns);a{b:url(c"d);e:url(f)}`:          `@namespace s url("http://w3.test/ns");a{b:url(not valid);e:url("picture/f")}`,
		"a{b:'cut\n;c:url(d);behavior:url(e);f:expression(g)}":                "a{b:'cut\n;c:url(\"picture/d\");behavior:url(\"data:,\");f:invalid(g)}",
		`x-y:not(:defined){}/*# sourceMappingURL=a */`:                        `x-y:not(:nth-child(n)){}/**/`,
	} {
		if got := string(RewriteCSS([]byte(in), pageBase(), local)); got != want {
			t.Errorf("%s\n got %s\nwant %s", in, got, want)
		}
	}
	if got := embeddable(`@media (1px<width<=2px){a{&#b{}}}`); got != `@media (1px< width<=2px){a{&/**/#b{}}}` {
		t.Errorf("got %s", got)
	}
}

func TestSVGFile(t *testing.T) {
	got, err := RewriteSVG([]byte("<?xml version='1.1' encoding='latin1'?><?xml-stylesheet href='a'?>"+
		`<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg"><!ENTITY x SYSTEM "file:///etc/passwd">]>`+
		`<s:svg xmlns:s="&ns;" xmlns:i="urn:ink" xmlns:l="http://www.w3.org/1999/xlink" viewBox="0 0 1 1" i:v="1" xml:base="b">`+
		`<i:view/><s:SCRIPT/><s:image l:href="c"/><s:text>`+"\xe9"+`&nbsp;&x;</s:text>`+
		`<s:foreignObject><p xmlns="http://www.w3.org/1999/xhtml" ONCLICK="d"><script/><br/></p></s:foreignObject></s:svg>`), pageBase(), local)
	want := `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 1 1">` +
		`<image xlink:href="picture/c"/><text>` + "é\u00a0" + `&amp;x;</text>` +
		`<foreignObject><p xmlns="http://www.w3.org/1999/xhtml"><br/></p></foreignObject></svg>`
	if string(got) != want {
		t.Errorf("got  %s, %v\nwant %s", got, err, want)
	}
	for _, bad := range []string{"", "<svg", "<html/>", "\x89PNG"} {
		if _, err := RewriteSVG([]byte(bad), pageBase(), keep); err == nil {
			t.Errorf("%q passed for a drawing", bad)
		}
	}
	swollen := `<!DOCTYPE svg [<!ENTITY a "` + strings.Repeat("x", 1e5) + `">]><svg><text>` + strings.Repeat("&a;", 1e4) + `</text></svg>`
	if got, _ := RewriteSVG([]byte(swollen), pageBase(), keep); len(got) > 1e6 {
		t.Errorf("entities swelled a drawing to %d bytes", len(got))
	}
}

func TestXHTML(t *testing.T) {
	document := mustParse(t, `<html xmlns="http://www.w3.org/1999/xhtml" xml:lang="cy"><head><title/><script src="a"/></head>`+
		`<body><a id="b"/><SCRIPT>c</SCRIPT><![CDATA[1 < 2]]>&eacute;</body></html>`, "application/xhtml+xml; charset=utf-8")
	document.Rewrite(pageBase(), keep)
	want := `<!DOCTYPE html><html lang="cy"><head><meta charset="utf-8"><title></title></head>` +
		`<body><a id="b"></a><template></template>1 &lt; 2é</body></html>`
	if got := string(document.Render()); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if got := string(mustParse(t, "<p>not <b>well formed", "application/xhtml+xml").Render()); !strings.Contains(got, "well formed") {
		t.Errorf("got %s", got)
	}
}

func TestDeepNestingIsFlattenedAndLosesNothing(t *testing.T) {
	for _, post := range []string{"<div>", "<font size=%d>", "<p><font size=%d>", "<div><b id=%d></div>", "<table><td>", "<ul><li>", "<span/>", "<rt><q>"} {
		var page strings.Builder
		for i := range 700 {
			fmt.Fprintf(&page, "%s<a href=%d>post</a>", strings.Replace(post, "%d", fmt.Sprint(i), 1), i)
		}
		document := mustParse(t, page.String(), "text/html")
		links := map[string]bool{}
		document.Rewrite(pageBase(), func(ref Ref) string {
			links[ref.URL] = links[ref.URL] || ref.Label == "post"
			return ref.URL
		})
		if !document.Flattened || len(links) != 700 {
			t.Errorf("%s: flattened %v, %d links", post, document.Flattened, len(links))
		}
		if mustParse(t, string(document.Render()), "text/html").Flattened {
			t.Errorf("%s is still too deep", post)
		}
	}
	if mustParse(t, strings.Repeat("<p>a<li>b", 2000), "text/html").Flattened {
		t.Error("a long page was taken for a deep one")
	}
}

func TestLabels(t *testing.T) {
	var got []string
	strip(t, "<a href=a> Sign\n <b>out</b></a><a href=b><img alt=Cart></a><a href=c title=Edit></a>", func(ref Ref) string {
		got = append(got, ref.Label)
		return ""
	})
	if !slices.Equal(got, []string{"Sign out", "Cart", "Edit"}) {
		t.Errorf("got %q", got)
	}
}

func TestFacts(t *testing.T) {
	facts := mustParse(t, `<title> A  b </title><base href=/x/><link rel=canonical href=c><link rel=icon href=i><meta name=ROBOTS content=NoFollow>`+
		`<meta http-equiv=Refresh content="1.5 ; URL = 'n?a=1'x"><script src=s></script><script type=application/json>{}</script>`+
		`<script>a()</script><p onclick=b()><p onclick=b()><input type=PASSWORD><svg><title>no</title></svg>`, "text/html").Facts(pageBase())
	const x = "http://site.test/x/"
	want := Facts{"A b", x + "c", "nofollow", x + "i", Refresh{x + "n?a=1", 1.5}, []string{x + "s", "inline:" + digest("a()"), "onclick:" + digest("b()")}, true}
	if fmt.Sprint(facts) != fmt.Sprint(want) {
		t.Errorf("got  %v\nwant %v", facts, want)
	}
}

func TestWithoutBrowser(t *testing.T) {
	document := mustParse(t, `<link rel=preload as=style href=s onload="this.rel='stylesheet'"><img src=stub data-src=a.png>`+
		`<noscript><img src=a.png><p onclick=b>plain</p></noscript>`, "text/html")
	document.WithoutBrowser()
	document.Rewrite(pageBase(), local)
	got := string(document.Render())
	if strings.Count(got, "picture/a.png") != 1 || strings.Contains(got, "stub") || !strings.Contains(got, "<p>plain</p>") || !strings.Contains(got, "style/s") {
		t.Errorf("got %s", got)
	}
}

func TestSearchBoxesLeadToOurSearch(t *testing.T) {
	stored := strip(t, `<form action=/find class=site-search><input name=terms><select name=area></select></form>`+
		`<form><input name=email></form><input type=search>`, keep)
	document := mustParse(t, stored, "text/html")
	document.Rewrite(pageBase(), keep)
	document.LeadSearchTo("ours.html")
	want := `<form class="site-search" method="get" action="ours.html"><input data-sitekeep-search="" name="q"><select></select></form>` +
		`<form method="dialog"><input name="email"></form><input type="search" data-sitekeep-search="" form="sitekeep-search-1" name="q">` +
		`<form id="sitekeep-search-1" hidden="" style="display:none" method="get" action="ours.html"></form>`
	if got := between(string(document.Render()), "<body>", "</body>"); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestSpritesAreCopiedIntoEachScopeWithWhatTheyNeed(t *testing.T) {
	stored, _ := RewriteSVG([]byte(`<svg><linearGradient id="g"/><path id="p" fill="url(#g)"/><symbol id="unused"/>`+
		`<symbol id="i"><use href="#p"/><use href="#i"/><image href="x.png"/></symbol></svg>`), pageBase(), keep)
	sheet, err := ParseSpriteSheet(stored)
	if err != nil {
		t.Fatal(err)
	}
	const icon = `<svg><use href="s.svg#i"/></svg>`
	document := mustParse(t, icon+icon+`<p><template shadowrootmode=open>`+icon+`</template><svg><use href="s.svg#none"/></svg>`, "text/html")
	document.Sprites = func(string) *SpriteSheet { return sheet }
	document.Rewrite(pageBase(), local)
	got := string(document.Render())
	for text, want := range map[string]int{`id="sitekeep-0-i"`: 2, `id="sitekeep-0-g"`: 2, "#sitekeep-0-g": 2, "picture/x.png": 2, "unused": 0, "s.svg": 0} {
		if strings.Count(got, text) != want {
			t.Errorf("want %d of %s in %s", want, text, got)
		}
	}
}

func BenchmarkParseRewriteRender(b *testing.B) {
	page := "<!doctype html><title>Manual</title>" + strings.Repeat(`<div class="section"><h2 id="x">Heading</h2><p>Some words, with `+
		`<a class="reference" href="../library/os.html#os.stat"><code><span class="pre">os.stat()</span></code></a> among them.</p></div>`, 300)
	b.SetBytes(int64(len(page)))
	b.ReportAllocs()
	for b.Loop() {
		strip(b, page, keep)
	}
}
