package search_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"sitekeep/search"
)

func filler(topic string) string {
	return "<p>" + strings.Repeat("Some words on "+topic+" fill this paragraph. ", 8) + "</p>"
}

func TestAHitIsThePagesBestSection(t *testing.T) {
	index := indexOf(t, page("bees", "Bees", `<h1>Bees</h1><p>Swarms are mentioned.</p>
		<section id="late swarms"><h2>Swarms <a href="#late%20swarms">¶</a></h2><p>🐝 A swarm leaves in <i>May</i>.</p></section>
		<h2><a name="tools"></a>Tools</h2><dl><dt id="smoker">smoker(fuel)</dt><dd>Calms them.</dd></dl><p>Keep a veil.</p>`))
	want := search.Hit{
		ID: 1, Site: "a", URL: origin + "bees#late%20swarms", Title: "Bees", Section: "Swarms",
		Snippet: "🐝 A swarm leaves in May.", Marks: [][2]int{{5, 10}}, Terms: []string{"Swarms", "swarm"},
	}
	if got := ask(t, index, search.Query{Text: "swarms"}).Hits; !reflect.DeepEqual(got, []search.Hit{want}) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
	for text, fragment := range map[string]string{"calms": "#smoker", "veil": "#tools", "mentioned": ""} {
		if got := ask(t, index, search.Query{Text: text}).Hits[0].URL; got != origin+"bees"+fragment {
			t.Errorf("%q leads to %s, want %s", text, got, fragment)
		}
	}
}

func TestSnippetSurroundsTheMatch(t *testing.T) {
	long := strings.Repeat("lorem ipsum dolor ", 60)
	hit := ask(t, indexOf(t, page("1", "A", "<p>quince "+long+"quince &lt;jelly&gt; "+long+"</p>")), search.Query{Text: "quince jelly"}).Hits[0]
	if s := hit.Snippet; len(s) > 260 || !strings.Contains(s, " quince <jelly> ") || !strings.HasPrefix(s, "…") || !strings.HasSuffix(s, "…") || len(hit.Marks) != 2 {
		t.Errorf("got %+v", hit)
	}
}

func TestOrderOfSignals(t *testing.T) {
	got := names(ask(t, indexOf(t,
		page("links", "Index", `<ul><li><a href="x">tide table</a><li><a href="y">tide table</a></ul>`),
		page("apart", "Notes", "<p>The tide came.</p>"+filler("boats")+"<p>A table stood.</p>"),
		page("near", "Notes", "<p>Read the tide table first.</p>"+filler("nets")),
		page("heading", "Notes", "<h2>Tide table</h2>"+filler("ropes")),
		page("title", "Tide table", "<h1>Tide table</h1>"+filler("sails")),
	), search.Query{Text: "tide table"}))
	if want := []string{"title", "heading", "near", "apart", "links"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMenusAndFootersDoNotCount(t *testing.T) {
	const around = `<nav><a href="/p">Pricing</a></nav><div class="x">Ask about wholesale terms</div>%s<footer>Warranty by Quillon Ltd</footer>`
	var documents []search.Document
	for i := range 6 {
		documents = append(documents, page(fmt.Sprint(i), "Shop", fmt.Sprintf(around, "<p>Item "+fmt.Sprint(i)+"</p>")))
	}
	index := indexOf(t, append(documents, page("terms", "Shop", fmt.Sprintf(around, filler("law")+"<p>Our pricing and warranty, also for wholesale.</p>")))...)
	expect(t, index, map[string]string{"pricing": "terms", "warranty": "terms", "item 3 -warranty": "3"})
	if got := ask(t, index, search.Query{Text: "quillon"}); got.Total != 1 || !strings.Contains(got.Hits[0].Snippet, "Quillon") {
		t.Errorf("a word that is only in the footer gave %+v", got)
	}
	if got := names(ask(t, index, search.Query{Text: "wholesale"})); got[0] != "terms" {
		t.Errorf("a line that repeats without markup gave %q", got)
	}
}

func TestCopiesAreOneHit(t *testing.T) {
	index := indexOf(t,
		page("story", "Story", "<nav><a href=/>Home</a></nav>"+filler("herons")),
		page("print", "Story, for printing", filler("herons")),
		page("other", "Story", filler("herons")+"<p>And more.</p>"),
	)
	expect(t, index, map[string]string{"herons": "other story"})
	apply(t, index, 2, search.Document{ID: 1})
	expect(t, index, map[string]string{"herons": "other print"})
}

func TestOnlyWhatShowsIsIndexed(t *testing.T) {
	expect(t, indexOf(t,
		page("1", "A", `<script>scripted</script><style>.styled{}</style><p hidden>concealed</p><p title="hinted">un<b>broken</b></p><table><tr><td>left</td><td>right</td></table>`),
		page("deep", "B", strings.Repeat("<div>", 2000)+"abyss"),
	), map[string]string{"scripted": "", "styled": "", "concealed": "", "hinted": "", "unbroken": "1", "left right": "1", "abyss": "deep"})
}
