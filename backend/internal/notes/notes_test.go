package notes

import (
	"testing"

	"sitekeep/backend/internal/catalog"
)

func highlight(page, text, note string, depth float64) catalog.Annotation {
	return catalog.Annotation{
		Kind: catalog.HighlightKind, URL: "https://site.test/" + page, Title: "On [" + page + "]",
		Anchor: &catalog.Anchor{Text: text, Depth: &depth}, Note: note,
	}
}

func TestMatchingFoldsAsSearchDoes(t *testing.T) {
	marks := []catalog.Annotation{
		highlight("a", "臺灣的海岸", "La Marée", 0), highlight("b", "Low water", "", 0),
		{Kind: catalog.BookmarkKind, Anchor: &catalog.Anchor{Text: "Low water"}},
	}
	for query, want := range map[string]int{"台湾 maree": 1, `"LOW water"`: 1, "low maree": 0, "": 2} {
		if got := len(Matching(marks, query)); got != want {
			t.Errorf("%q matches %d, want %d", query, got, want)
		}
	}
}

func TestMarkdownKeepsTextAsText(t *testing.T) {
	got, err := Markdown("Shore", []catalog.Annotation{
		highlight("b", "Kelp", "", 0.5),
		highlight("a", "First <img src=x>\nand *more*", "", 0.1),
		highlight("a", "Last", "# Check\n\nthis", 0.9),
	})
	const want = "# Shore\n\n## [On \\[a\\]](https://site.test/a)\n\n> First &lt;img src=x&gt;\n> \n> and \\*more*\n\n> Last\n\n\\# Check\n\nthis\n\n" +
		"## [On \\[b\\]](https://site.test/b)\n\n> Kelp\n"
	if string(got) != want {
		t.Errorf("got %q, %v", got, err)
	}
}
