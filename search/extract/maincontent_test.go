package extract_test

import (
	"strings"
	"testing"

	"golang.org/x/net/html"

	"sitekeep/search/extract"
)

func TestMainContentKeepsWhatThePageSaysAndNothingThatPasses(t *testing.T) {
	story := "<h1>Dam</h1><p>" + sentence("water") + "</p>"
	want := "Dam|" + sentence("water")
	for markup, want := range map[string]string{
		story + `<img src=a><video></video><p hidden>Tab</p><nav hidden>Menu</nav><form>Reply<textarea></textarea></form>`: want + "|img|video|Tab",
		`<nav><a href=/>Home</a></nav>` + story + `<footer>Made at 09:01</footer>`:                                         want,
		`<div class=trace>Trace: <a href=/a>a</a></div>` + story + `<p>Viewed 107 times.</p>`:                              want,
		story + `<div><h3>Recent posts</h3><ul><li><a href=/1>The very newest post of all</a></ul></div>`:                  want,
		`<main>` + story + `</main><div>side</div><div id=comments><p>Well said <time>3 hours ago</time></div>`:            want + "|Well said",
		`<p>menu<div data-sitekeep-part=main>a<b data-sitekeep-part=furniture>b</b></div><p data-sitekeep-part=post>c`:     "a|c",
		story + `<table><tr><td class=views>12 views<td>3.50</table><p class=date>1 May</p>`:                               want + "|12 views|3.50|1 May",
		`<div class=latest><a href=/1>The only thing here</a></div>`:                                                       "The only thing here",
	} {
		root, err := html.Parse(strings.NewReader(markup))
		if err != nil {
			t.Fatal(err)
		}
		var parts []string
		for n := range extract.MainContent(root) {
			if n.Type == html.TextNode {
				parts = append(parts, strings.TrimSpace(n.Data))
			} else if n.Data == "img" || n.Data == "video" {
				parts = append(parts, n.Data)
			}
		}
		if got := strings.Join(parts, "|"); got != want {
			t.Errorf("%s\ngave %q\nwant %q", markup, got, want)
		}
	}
}
