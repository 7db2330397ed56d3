package extract_test

import (
	"strings"
	"testing"

	"golang.org/x/net/html"

	"sitekeep/search/extract"
)

func TestMainTextKeepsWhatThePageSaysAndNothingThatPasses(t *testing.T) {
	story := "<h1>Dam</h1><p>" + sentence("water") + "</p>"
	want := "Dam\n\n" + sentence("water")
	for markup, want := range map[string]string{
		`<nav><a href=/>Home</a></nav>` + story + `<footer>Made at 09:01</footer>`:                                     want,
		`<div class=trace>Trace: <a href=/a>a</a></div>` + story + `<p>Viewed 107 times.</p>`:                          want,
		story + `<div><h3>Recent posts</h3><ul><li><a href=/1>The very newest post of all</a></ul></div>`:              want,
		`<main>` + story + `</main><div>side</div><div id=comments><p>Well said <time>3 hours ago</time></div>`:        want + "\n\nWell said",
		`<p>menu<div data-sitekeep-part=main>a<b data-sitekeep-part=furniture>b</b></div><p data-sitekeep-part=post>c`: "a\n\nc",
		story + `<table><tr><td class=views>12 views<td>3.50</table><p class=date>1 May</p>`:                           want + "\n\n12 views\t3.50\n\n1 May",
		`<div class=latest><a href=/1>The only thing here</a></div>`:                                                   "The only thing here",
	} {
		root, err := html.Parse(strings.NewReader(markup))
		if err != nil {
			t.Fatal(err)
		}
		if got := extract.MainText(root); got != want {
			t.Errorf("%s\ngave %q\nwant %q", markup, got, want)
		}
	}
}
