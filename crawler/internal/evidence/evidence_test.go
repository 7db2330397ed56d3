package evidence

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

const siteScript = "https://example.org/site.js"

func parsed(t *testing.T, markup string) *html.Node {
	t.Helper()
	root, err := html.Parse(strings.NewReader(markup))
	if err != nil {
		t.Fatal(err)
	}
	return root
}

var changed = Finding{Edits: Edits{InContent: true}}

// A trial shows a judge the pages of a site with one script.
type trial struct {
	*testing.T
	judge *Judge
	code  string
	pages int
}

func newTrial(t *testing.T, code string) *trial { return &trial{T: t, judge: NewJudge(), code: code} }

// show reports whether a page is skipped. If not, the judge learns the finding.
func (t *trial) show(body string, finding Finding) (skipped, disproved bool) {
	t.pages++
	page := t.judge.Describe(parsed(t.T, body), fmt.Sprintf("https://example.org/%d.html", t.pages), []string{siteScript},
		func(string) []byte { return []byte(t.code) })
	if t.judge.Skips(t.Context(), page) {
		return true, false
	}
	return false, t.judge.Learn(page, finding)
}

func (t *trial) trusted(body string) *trial {
	for range trials {
		if skipped, _ := t.show(body, Finding{}); skipped {
			t.Fatal("a page was skipped before there was evidence")
		}
	}
	return t
}

func TestOnlyFamiliarMarkupIsSkipped(t *testing.T) {
	const plain = `<h1>Title</h1><p class="lead">Some <span class="keyword">words</span></p>`
	for body, want := range map[string]bool{
		plain: true,
		`<h1 id="other">Other</h1><p class="lead">Text</p>`: true,
		plain + `<span class="number">1</span>`:             true,
		plain + `<span class="glossary">word</span>`:        false,
		plain + `<p class="tabs">Tabs</p>`:                  false,
		plain + `<p class="caution">Hot</p>`:                true,
		plain + `<p class="caution"></p>`:                   false,
		plain + `<p class="language-go">A</p>`:              false,
		plain + `<p class="kit-fold-out">A</p>`:             false,
		plain + `<p class="ui-slider">A</p>`:                false,
		plain + `<p class="ui-note">A</p>`:                  true,
		plain + `<p class="bigspoilers">A</p>`:              false,
		plain + `<sup lang="fr">A</sup>`:                    true,
		plain + `<p class="answer">A</p>`:                   false,
		plain + `<p class="hint">A</p>`:                     false,
		plain + `<kbd>A</kbd>`:                              false,
		plain + `<abbr>A</abbr>`:                            false,
		plain + `<details>A</details>`:                      false,
		plain + `<p id="chart"></p>`:                        false,
		plain + `<p id="clock">Noon</p>`:                    false,
		plain + `<p data-src="/a.png">Picture</p>`:          false,
		plain + `<site-comments>Wait</site-comments>`:       false,
		plain + `<p>$$x^2$$</p>`:                            false,
		`<h1></h1>`:                                         false,
	} {
		site := newTrial(t, `all(".glossary, .tabs, abbr, [class*='spoil']"); document.getElementById("clock");
			all("language-" + name, kit + "-fold-out", ["ui", "slider"].join("-"), /\banswer\b/, { hint: 1 }, tagName == "KBD")`).trusted(plain)
		if skipped, _ := site.show(body, Finding{}); skipped != want {
			t.Errorf("%s: skipped is %v", body, skipped)
		}
	}
}

func TestFamiliarMarkupMayStillHoldSomethingNew(t *testing.T) {
	const code = `document.querySelectorAll(".slider, .teaser, h2, a[href$='.png'], a[href*=vimeo]"); document.getElementById("rows")`
	for _, c := range []struct {
		usual, other string
		skipped      bool
	}{
		{`<p style="color:red">A`, `<p style="color:blue">B`, true},
		{`<p style="color:red">A`, `<p style="DISPLAY: none">A`, false},
		{`<p>A<script id="rows" type="application/json">[]</script>`, `<p>A<script id="rows" type="application/json">[1]</script>`, false},
		{`<p>A<script type="application/ld+json">[]</script>`, `<p>A<script type="application/ld+json">[1]</script>`, true},
		{`<ul class="slider"><li>A</ul>`, `<ul class="slider"><li>A<li>B</ul>`, false},
		{`<ul class="list"><li>A</ul>`, `<ul class="list"><li>A<li>B</ul>`, true},
		{`<p class="teaser">A`, `<p class="teaser">` + strings.Repeat("long ", 200), false},
		{`<p class="teaser">` + strings.Repeat("long ", 200), `<p class="teaser">A`, true},
		{`<h2>A</h2>`, strings.Repeat(`<h2>A</h2>`, 5), false},
		{`<a href="a.html">A</a>`, `<a href="a.png">A</a>`, false},
		{`<a href="a.html">A</a>`, `<a href="https://vimeo.com/1">A</a>`, false},
		{`<a href="a.html">A</a>`, `<a href="https://example.com/b.pdf">A</a>`, true},
		{`<p>A`, `<p>[img]a.png[/img]`, false},
	} {
		if skipped, _ := newTrial(t, code).trusted(c.usual).show(c.other, Finding{}); skipped != c.skipped {
			t.Errorf("%.80s: skipped is %v", c.other, skipped)
		}
	}
}

func TestNoClassIsTakenForUnnamedOnceScriptsHaveLoadedOthers(t *testing.T) {
	site := newTrial(t, "go()")
	site.show("<p>Text</p>", Finding{LoadedCode: true})
	for range trials {
		site.show("<p>Text</p>", Finding{})
	}
	if skipped, _ := site.show(`<p class="caution">Text</p>`, Finding{}); skipped {
		t.Error("it was skipped")
	}
}

func TestSomeScriptsAlwaysRun(t *testing.T) {
	for name, site := range map[string]struct {
		code  string
		first Finding
	}{
		"a typesetter":          {code: "window.MathJax = {}"},
		"one that fetched data": {code: "go()", first: Finding{Reaches: true}},
	} {
		trial := newTrial(t, site.code)
		trial.show("<p>Let $x$ be</p>", site.first)
		for range 20 {
			if skipped, _ := trial.show("<p>Let $x$ be</p>", Finding{}); skipped {
				t.Fatalf("%s was skipped", name)
			}
		}
	}
}

func TestASampleThatDisagreesEndsTheSkipping(t *testing.T) {
	site := newTrial(t, "go()").trusted("<p>Text</p>")
	skips := 0
	for skipped, disproved := true, false; skipped; skips++ {
		if skipped, disproved = site.show("<p>Text</p>", changed); skipped == disproved || skips > firstGap {
			t.Fatalf("after %d skips: skipped %v, disproved %v", skips, skipped, disproved)
		}
	}
	if skips < 2 || !site.judge.AlwaysRuns(Name(nil, []string{siteScript})) {
		t.Errorf("%d skips, and the scripts must always run from now on", skips)
	}
}

func TestAChangeIsBlamedOnTheMarkupThatWasNew(t *testing.T) {
	site := newTrial(t, "go('.tabs')").trusted("<p>Text</p>")
	const tabs = `<p class="tabs">Text</p>`
	for range 3 {
		if skipped, disproved := site.show(tabs, changed); skipped || disproved {
			t.Fatalf("tabs: skipped %v, disproved %v", skipped, disproved)
		}
	}
	if skipped, _ := site.show("<p>Text</p>", Finding{}); !skipped {
		t.Error("a plain page was rendered")
	}
}

func TestDifferOverlooksOnlyWhatNoReaderMisses(t *testing.T) {
	const sent = `<h2>Use</h2><pre>code</pre><table><tr><td>1</table><div class="bar"></div>`
	for change, want := range map[[2]string]bool{
		{"<pre>", `<pre tabindex="0" aria-label="Code">`}:                   false,
		{"</pre>", `<button class="copy">Copy</button></pre>`}:              false,
		{"Use</h2>", `Use<a href="#use">¶</a></h2>`}:                        false,
		{"<table><tr><td>1</table>", "<div><table><tr><td>1</table></div>"}: false,
		{"code", "more code"}:                            true,
		{"code", `<span class="keyword">code</span>`}:    true,
		{"</pre>", `</pre><img src="late.png">`}:         true,
		{"</pre>", `</pre><button>Buy for $5</button>`}:  true,
		{"<pre>", "<pre hidden>"}:                        true,
		{`class="bar"`, `class="bar" style="width:40%"`}: true,
	} {
		rendered := strings.Replace(sent, change[0], change[1], 1)
		if got := Differ(parsed(t, sent), parsed(t, rendered)); got != want {
			t.Errorf("%s: differs is %v", rendered, got)
		}
	}
}
