package markdown

import (
	"strings"
	"testing"

	"golang.org/x/net/html"
)

func TestWhatTheConverterWouldLose(t *testing.T) {
	for source, want := range map[string]string{
		"<ul><li>Try:<blockquote><pre>a\n\n  <b>b</b></pre><p>So</p></blockquote>":          "- Try:\n  \n  > ```\n  > a\n  > \n  >   b\n  > ```\n  > \n  > So",
		"<table><tr><td><pre>1</pre><td><pre class=language-go>x</pre></table>":             "```\n1\n```\n\n```go\nx\n```",
		"<table><tr><td><ul>" + strings.Repeat("<li>a", 11) + "</ul></table>":               strings.Repeat("- a\n", 10) + "- a",
		"<table><tr><th>Use<tr><td><pre>a|b</pre></table>":                                  "| Use |\n|---|\n| `a\\|b` |",
		`<p><math alttext="x^2"><msup><mi>x</mi><mn>2</mn></msup></math> <img alt=unsaved>`: "`x^2` unsaved",
		"<dl><dt>term<dd>meaning</dl>":                                                      "term\n\nmeaning",
	} {
		document, err := html.Parse(strings.NewReader(source))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := From(document); err != nil || string(got) != want+"\n" {
			t.Errorf("%s gave %q, %v", source, got, err)
		}
	}
}
