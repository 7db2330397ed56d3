package export

import (
	"fmt"
	"strings"
	"testing"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/bind/bindtest"
	"sitekeep/crawler/reason"
)

// diary is a blog whose one post has two pages of text and two of comments.
func diary(t *testing.T) *bind.Site {
	comment := func(day int, author, text, replies string) string {
		return fmt.Sprintf(`<li class=comment id=c%d><b class=author>%s</b><time datetime=2021-03-0%[1]dT10:00:00Z></time><p>%[3]s</p><ol>%s</ol>`,
			day, author, text, replies)
	}
	post := func(address, text, comments string) item {
		return item{URL: address, Content: `<title>Bees</title><nav><ul><li>Topics<ul><li><a href="https://site.test/about">About</a></ul></ul></nav>
			<main><article><h1>Bees</h1>` + prose + `<p>` + text + ` <a href="#note">1</a><p id=note>Note. <a href="https://site.test/">Home</a>
			<footer><a rel=author href="https://site.test/ann">Ann</a><time datetime=2021-02-04T10:00:00+01:00></time><a rel=tag href=#>hives</a></footer>
			</article></main><div id=comments><ol>` + comments + `</ol><form>Leave a reply<textarea></textarea></form></div>`}
	}
	newest := comment(3, "Di", "Newest.", "")
	return bindtest.NewLibrary(t).Save(start,
		item{URL: "/", Content: `<title>Diary</title><article><h2><a href="https://site.test/bees/">Bees</a></h2></article>
			<article><h2><a href="https://site.test/about">About</a></h2></article>`},
		post("/bees/", "First half.", newest), post("/bees/2/", "Second half.", newest),
		post("/bees/comment-page-1/", "First half.", comment(1, "Bo", "Oldest.", comment(2, "Cy", "Answer.", ""))),
		item{URL: "/about", Content: `<title>About</title><p>See <a href="https://site.test/bees/comment-page-1/#c2">this</a>.`},
	)
}

func wantInOrder(t *testing.T, text string, wants ...string) {
	t.Helper()
	rest := text
	for _, want := range wants {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found || strings.Count(text, want) > 1 {
			t.Fatalf("%q is not once and in its place in:\n%s", want, text)
		}
	}
}

func TestABookHoldsContentWithItsPagesJoinedAndSigned(t *testing.T) {
	t.Parallel()
	path, content, result := exported(t, diary(t), Request{Format: "epub"})
	checker(t, append(epubcheck(t), "--failonwarnings", path)...)
	book := membersOf(t, content)
	wantInOrder(t, book["book/contents.xhtml"], ">Topics</a><ol>", ">About<", ">Bees<")
	wantAll(t, book["book/page-1.xhtml"], `href="page-2.xhtml#c2"`)
	wantInOrder(t, book["book/page-2.xhtml"], "<h1>", "Ann · 2021-02-04 · hives", "First half.", "Second half.", `#note-`,
		"Bo · 2021-03-01", "Oldest.", "<blockquote>", "Cy · 2021-03-02", "Answer.", "Di · 2021-03-03", "Newest.")
	if wantNone(t, fmt.Sprint(book), "Leave a reply", "page-3"); result.Pages != 4 || result.Notes[0].Code != reason.ExportOnlyContent {
		t.Errorf("got %+v", result)
	}
}

func TestMarkdownAndRecordsKeepWhoWroteWhat(t *testing.T) {
	site := diary(t)
	dest, _, _ := exported(t, site, Request{Format: "markdown"})
	files := filesIn(t, dest)
	wantInOrder(t, files["bees/index.md"], `author: "Ann"`, `published: "2021-02-04T09:00:00Z"`, "tags:\n  - \"hives\"", "First half.",
		"Second half.", "**Bo · 2021-03-01**\n\nOldest.", "> **Cy · 2021-03-02**", "Newest.")
	wantAll(t, files["about.md"], "(bees/index.md#c2)")
	wantAll(t, files["bees/index.md"], "[Home](https://site.test/)")
	wantAll(t, files[notesContents], "- Topics\n  - [About](about.md)\n- [Bees](bees/index.md)\n")

	_, records, _ := exported(t, site, Request{Format: "jsonl"})
	wantAll(t, records, `"kind":"listing","author":null,"published":null,"tags":[],"posts":[]`,
		`"kind":"content","author":"Ann","published":"2021-02-04T09:00:00Z","tags":["hives"],`+
			`"posts":[{"author":"Di","published":"2021-03-03T10:00:00Z","text":"Newest."}]`)
}

func TestAVeryLongTableIsWholeInMarkdown(t *testing.T) {
	var page, want strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&page, `<tr title="%0200d"><td>%[1]d</td><td><a href="https://site.test/">a|b</a></td></tr>`, i)
		fmt.Fprintf(&want, "> | %d | [a\\|b](index.md) |\n", i)
	}
	site := bindtest.NewLibrary(t).Save(start, item{URL: "/", Content: "<blockquote><table><tr><th>N</th><th>Link</th></tr>" + page.String() + "</table></blockquote><p>End"})
	dest, _, _ := exported(t, site, Request{Format: "markdown"})
	if _, got, _ := strings.Cut(filesIn(t, dest)["index.md"], "---|\n"); got != want.String()+"\nEnd\n" {
		at := 0
		for at < min(len(got), want.Len()) && got[at] == want.String()[at] {
			at++
		}
		t.Errorf("it goes wrong within %q", got[max(at-60, 0):min(at+60, len(got))])
	}
}
