package export

import (
	"bytes"
	"image"
	"image/png"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/bind/bindtest"
)

func picture(t testing.TB, side int) string {
	var encoded bytes.Buffer
	must(t, png.Encode(&encoded, image.NewGray(image.Rect(0, 0, side, side))))
	return encoded.String()
}

const prose = `<p>The nursery grows its trees slowly, on a north slope, and lifts them only when the leaves have fallen. ` +
	`Each is grafted by hand, and stands for three winters before it is sold, so that the roots are strong.</p>`

// nursery is a small site with what each format finds hard. Its reading order is not the order that it was met in.
func nursery(t testing.TB) (*bindtest.Library, *bind.Site) {
	t.Helper()
	shared := []item{
		{URL: "/site.css", Type: "text/css", Content: `@import "https://site.test/more.css"; h1{color:rgb(1, 2, 3)}`},
		{URL: "/more.css", Type: "text/css", Content: `@import "https://site.test/site.css"; body{background:url(https://site.test/bark.png)}`},
		{URL: "/bark.png", Type: "image/png", Content: picture(t, 7)},
	}
	page := func(address, head, body string, resources ...item) item {
		return item{
			URL: address, Resources: append(resources, shared...),
			Header: http.Header{"Content-Type": {"text/html"}, "Content-Encoding": {"br"}, "Set-Cookie": {"id=secret"}, "X-Auth-Token": {"secret"}},
			Content: `<!doctype html><html lang=en><head>` + head + `<link rel=stylesheet href="https://site.test/site.css"></head><body>` +
				`<nav><a href="https://site.test/">Menu home</a></nav><main>` + body + `</main>`,
		}
	}
	product := func(fields string) string {
		return `<meta name="sitekeep:ld+json" content='{"@type":"Product",` + fields + `}'>`
	}
	library := bindtest.NewLibrary(t)
	return library, library.Save(start,
		page("/", `<title>Nursery</title><meta name="sitekeep:next" content="https://site.test/guide/">`, `<h1>Nursery</h1>`+prose+
			`<p>See <a id=pear href="https://site.test/shop/%E6%A2%A8#care">our pears</a>, <a href="https://site.test/shop/plum">plums</a>, `+
			`<a href="https://site.test/old">the guide</a>, <a href="https://site.test/prices.pdf">prices</a> and `+
			`<a id=away href="https://elsewhere.test/a|b">a friend</a>.<script>document.title = "ran"</script>`),
		page("/shop/%E6%A2%A8", `<title>梨 "Pear" &lt;b></title>`+product(`"name":"雪梨","offers":{"price":12.50,"priceCurrency":"CNY"}`),
			`<h1>梨</h1>`+prose+`<p><img src="https://site.test/pear.png" alt="A pear"> <a id=top-link href="#care">Care</a></p>`+
				`<h2 id=care style="margin-top:3000px">Care</h2><p>秋天成熟。 <a href="https://site.test/guide/#missing">Planting</a>`,
			item{URL: "/pear.png", Type: "image/png", Content: picture(t, 60)}),
		page("/shop/plum", `<title>=SUM(A1)</title>`+product(`"name":"@plum","weight":-3`),
			`<h1>Plum</h1>`+prose+`<p><a href="https://site.test/cart?PHPSESSID=secret">Order</a> some today.`),
		page("/guide/", `<title>Guide</title>`, `<h1>Guide</h1>`+prose+
			`<div class=highlight-python><pre>dig(depth)`+"\n"+`  fill("&lt;a href=x>")</pre></div>`+
			`<table><tr><th>Soil<th>Needs<tr><td>Clay | wet<td><ul><li>grit<li>lime</ul></table>`+
			`<p>Space them 2<sup>3</sup> feet, not &lt;script>near&lt;/script>.<b><div id=1>Odd</div></b><span id=1>twin</span>`+
			`<math><mfrac><mn>1</mn></mfrac></math><img src="https://site.test/plan.svg" alt=Plan><iframe id=map src="https://site.test/map"></iframe>`,
			item{URL: "/plan.svg", Type: bind.DrawingType, Content: `<svg xmlns="http://www.w3.org/2000/svg" width="90" height="9"><circle r="4"/></svg>`},
			item{URL: "/map", Content: `<!doctype html><p>Rows <a id=out target=_top href="https://site.test/shop/plum">of plums</a>`}),
		item{URL: "/old", SameAs: "/guide/"},
		item{URL: "/prices.pdf", Type: "application/pdf", Content: "%PDF-prices", Header: http.Header{"Content-Type": {"application/pdf"}}},
	)
}

// exported writes a site under a new name, and returns that and its content if it is a file.
func exported(t *testing.T, site *bind.Site, request Request) (path, content string, result Result) {
	t.Helper()
	request.Dest = filepath.Join(t.TempDir(), SuggestName("nursery", request.Format))
	result = export(t, site, request)
	read, _ := os.ReadFile(request.Dest)
	return request.Dest, string(read), result
}

// checker runs another project's program, which must be installed and must succeed.
func checker(t *testing.T, command ...string) string {
	t.Helper()
	said, err := exec.CommandContext(t.Context(), command[0], command[1:]...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, said)
	}
	return string(said)
}

func wantAll(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in:\n%.3000s", want, text)
		}
	}
}

func wantNone(t *testing.T, text string, unwanted ...string) {
	t.Helper()
	for _, each := range unwanted {
		if at := strings.Index(text, each); at >= 0 {
			t.Errorf("%q should not be in: %.300s", each, text[max(at-100, 0):])
		}
	}
}
