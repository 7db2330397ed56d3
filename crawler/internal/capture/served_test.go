package capture

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"sitekeep/crawler/reason"
)

// paragraphs have about 110 letters each, and no two words in a row that another topic's have.
func paragraphs(topic string, count int) string {
	var text strings.Builder
	for i := range count {
		text.WriteString("<p>")
		for j := range 14 {
			fmt.Fprintf(&text, "%s%c%c ", topic, 'a'+i, 'a'+j)
		}
		text.WriteString("</p>")
	}
	return text.String()
}

func linkList(name string, count int) string {
	var list strings.Builder
	for i := range count {
		fmt.Fprintf(&list, `<a href="%s/%d">%[1]s %[2]d.</a> `, name, i+1)
	}
	return list.String()
}

const foldLabel = "More from this page"

func TestAPageThatItsScriptsEmptyKeepsTheServersText(t *testing.T) {
	page := `<style>.fade { opacity: 0 }</style><div id="app"><nav>` + linkList("menu", 6) + `</nav><main class="fade"><h1>Tides</h1>` +
		paragraphs("tidal", 2) + `<img src="chart.png" alt="Chart"><table><tr><td>Spring<td>4 m</table><p>See <a href="neaps">the neaps</a> too.</main></div>` +
		`<script type="application/json">"` + paragraphs("tidal", 2) + `"</script>`
	for name, script := range map[string]string{
		"a container": `app.textContent = ""`,
		"for an error": `addEventListener("load", () => setTimeout(() => {
			app.innerHTML = "<h2>Something went wrong</h2>"; document.title = "Error" }, 300))`,
		"the body":     `onload = () => document.body.remove()`,
		"the document": `onload = () => document.documentElement.remove()`,
	} {
		t.Run(name, func(t *testing.T) {
			f := render(t, page+"<script>"+script+"</script>", nil)
			f.mustWarn(reason.CaptureTextTaken)
			f.has(`href="`+home+`/neaps"`, `href="`+home+`/menu/6"`, `src="`+home+`/chart.png"`)
			f.open().sees("Tides", "tidalaa", "tidalbn", "Spring", "the neaps", "menu 6.")
		})
	}
}

func TestAPartThatAScriptTookStaysReachable(t *testing.T) {
	for name, c := range map[string]struct{ part, script, lost string }{
		"emptied":    {paragraphs("neaps", 2), `part.replaceChildren()`, "neapsbn"},
		"cut short":  {strings.ReplaceAll(paragraphs("neaps", 3), "</p><p>", ""), `part.textContent = part.textContent.slice(0, 40)`, "neapscn"},
		"replaced":   {paragraphs("neaps", 7), "part.innerHTML = `" + paragraphs("offer", 7) + "`", "neapsgn"},
		"a listing":  {"<pre>" + strings.NewReplacer("<p>", "{ ", "</p>", "}\n").Replace(paragraphs("neaps", 2)) + "</pre>", `part.remove()`, "neapsbn"},
		"links":      {linkList("port", 6), `part.remove()`, "port 6."},
		"in Chinese": {"<p>" + strings.Repeat("潮汐是海水在月球和太阳引力作用下产生的周期性涨落。", 4), `part.remove()`, "周期性"},
	} {
		t.Run(name, func(t *testing.T) {
			f := render(t, `<main>`+paragraphs("tidal", 9)+`<div id="part">`+c.part+`</div></main><footer>Harbour</footer><script>`+c.script+`</script>`, nil)
			r := f.open().lacks(c.lost).click(foldLabel).sees(c.lost)
			r.holds(`!document.querySelector("main details").textContent.includes("tidal")`)
			if len(f.Warnings) > 0 {
				t.Error(f.Warnings)
			}
		})
	}
}

func TestWhatScriptsRightlyRemoveIsNotPutBack(t *testing.T) {
	text, gone := paragraphs("tidal", 3), paragraphs("stand", 3)
	const remove = `<script>x.remove()</script>`
	for name, page := range map[string]string{
		"drawn anew": `<div id="x">` + text + `</div><script>x.innerHTML = x.innerHTML.replaceAll("p>", "div>").replace(/al/g, "<i>al</i>")</script>`,
		"moved into a shadow root": `<div id="x">` + text + linkList("port", 6) +
			`</div><script>x.attachShadow({ mode: "open" }).append(...x.childNodes)</script>`,
		"placeholders": text + `<div id="x"><div class="card-skeleton">` + gone + `</div><div aria-busy="true">` + gone + `</div><p>Loading…</div>` +
			`<noscript>` + gone + linkList("port", 6) + `</noscript>` + remove,
		"a plea for scripts": `<div id="x"><h2>Turn on JavaScript</h2>` + gone + `</div><script>x.innerHTML = "<h1>Clock</h1>"</script>`,
		"never shown":        text + `<style>.spare { display: none }</style><div id="x"><div class="spare">` + gone + `</div><div hidden>` + gone + `</div></div>` + remove,
		"consent that we remove": text + `<div style="position:fixed;bottom:0"><h2>We use cookies on this site</h2>` + gone + linkList("partner", 6) +
			`<span class="btn">Accept</span></div><script></script>`,
		"consent that the page removes": text + `<div id="x"><p>We use cookies.</p>` + gone + `<button>Accept</button></div>` + remove,
		"templates and formulas": text + `<div id="x">` + strings.ReplaceAll(gone, "<p>", "<p>{{ item.name }} ") + `<p>\[` + strings.Repeat(`\frac{alpha}{beta} + `, 20) +
			`\]</div>` + remove,
		"a diagram's source": text + `<div id="x"><pre>` + gone + `</pre></div><script>x.innerHTML = "<svg><circle r=9 /></svg>"</script>`,
		"fresher items":      text + `<div id="x">` + gone + linkList("old", 6) + "</div><script>x.innerHTML = `" + paragraphs("fresh", 3) + linkList("new", 6) + "`</script>",
		"translated":         `<div id="x">` + paragraphs("stand", 7) + "</div><script>document.documentElement.lang = 'nl'; x.innerHTML = `" + paragraphs("getij", 7) + "`</script>",
	} {
		t.Run(name, func(t *testing.T) {
			f := render(t, page, nil)
			if f.hasNo("<details", "standaa"); len(f.Warnings) > 0 {
				t.Error(f.Warnings)
			}
		})
	}
}

func TestARouteDoesNotGetTheFrontPagesText(t *testing.T) {
	s := &site{}
	page := s.page("/#/contact", `<div id="x">`+paragraphs("front", 3)+`</div><script>x.textContent = "Write to us"</script>`)
	f := renderPage(t, sharedRenderer(t), s, page)
	f.has("Write to us")
	f.hasNo("frontaa")
}

func TestASummaryHoldsOnlyWhatAPageShows(t *testing.T) {
	const unseen = "<a href=/>text that no reader ever sees, however long he may look for it on the page</a>"
	shown := strings.Repeat("Ebbe & Flut, прилив и отлив. ", 9)
	got := summarize(`<script>"` + unseen + `"</script><noscript>` + unseen + `</noscript><template><li>` + unseen + "</template><LI><a\nhref=/>" +
		strings.ReplaceAll(shown, "&", "&amp;"))
	if got.Counts["a"] != 1 || got.Counts["li"] != 1 || len(got.Samples) < len(shown)/leastStride ||
		slices.ContainsFunc(got.Samples, func(sample string) bool { return !utf8.ValidString(sample) || !strings.Contains(shown, sample) }) {
		t.Errorf("%+v", got)
	}
	if long := summarize(strings.Repeat(shown, 5000)); len(long.Samples) > mostSamples {
		t.Errorf("%d samples", len(long.Samples))
	}
}
