package extract_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/html"

	"sitekeep/search/extract"
)

func day(t time.Time) string {
	if t.IsZero() {
		return "-"
	}
	return t.Format(time.DateOnly)
}

func TestByline(t *testing.T) {
	text := "<h1>Dam</h1><p>" + sentence("water") + "</p>"
	const aside = `<aside><a rel=tag href=/t>cloud</a><span class=author>Zed</span><time datetime=2001-01-01></time></aside>`
	for markup, want := range map[string]string{
		text + aside: " - []",
		`<script type="application/ld+json">{"@type":"BlogPosting","author":[{"name":"Ann"},"Bo"],"datePublished":"2021-02-04T23:00:00-05:00",
			"keywords":"rivers, mud"}</script>` + text: "Ann, Bo 2021-02-04 [rivers mud]",
		`<div itemscope itemtype=https://schema.org/Article>` + text + `<p itemprop=author itemscope><b itemprop=name>Ann</b></p>
			<meta itemprop=datePublished content=2021-02-04></div>`: "Ann 2021-02-04 []",
		`<article class=h-entry>` + text + `<footer><a class="p-author h-card">Ann</a> <time class=dt-published>4th February 2021</time>
			<i class=p-category>mud</i></footer></article>` + aside: "Ann 2021-02-04 [mud]",
		text + `<p class=byline>Posted by Ann on Feb. 4, 2021</p><p class=post-tags><a href=/tags/mud>#mud</a>`:    "Ann 2021-02-04 [mud]",
		text + `<div class=meta><span class=author>作者：李明</span> <span class=date>2021年2月4日</span></div>`:           "李明 2021-02-04 []",
		text + `<p class=date>3/4/2021</p><p>Last updated <time datetime=2022-01-01>then</time>`:                   " - []",
		`<meta name=author content=Ann><meta property=article:tag content=a><meta property=article:tag content=b>`: "Ann - [a b]",
		`<meta name=author content=Site>` + text + `<nav><u data-sitekeep-part=author>Ann</u><u data-sitekeep-part=tag>mud</u>
			<u data-sitekeep-part=published data-time=1612432800></u></nav>`: "Ann 2021-02-04 [mud]",
	} {
		if b := parse(markup).Byline(); fmt.Sprint(b.Author, " ", day(b.Published), " ", b.Tags) != want {
			t.Errorf("%s\ngave %v, want %s", markup, b, want)
		}
	}
}

func TestPosts(t *testing.T) {
	article := `<article><h1>Dam</h1><p class=byline>By Ann</p><p>` + strings.Repeat(sentence("water"), 3) + `</p></article>`
	two := func(format string) string {
		return fmt.Sprintf(format, 1, "Bo", "So wet.") + fmt.Sprintf(format, 2, "Cy", sentence("mud"))
	}
	both := "Bo 2021-02-01 0 So wet.|Cy 2021-02-02 0 " + sentence("mud")
	for name, c := range map[string]struct{ markup, author, posts string }{
		"nested comments": {article + `<div id=comments><h2>2 comments</h2><ol><li id=comment-1 class=comment><article><footer><b class="comment-author">Bo</b>
			<time datetime=2021-02-01></time></footer><div class=comment-content>So wet.</div><div class=reply><a href=/r>Reply</a></div></article>
			<ol><li class=comment><cite class=author>Cy says:</cite><p>Indeed.</ol></ol>
			<div id=respond><h3>Leave a reply</h3><form><textarea></textarea></form></div></div>`, "Ann", "Bo 2021-02-01 0 So wet.|Cy - 1 Indeed."},
		"replies within a comment": {article + `<ol class=comments><li class=comment><b class=author>Bo</b><p class=text>So wet.</p>
			<ol><li class=comment><b class=author>Cy</b><p class=text>` + sentence("mud") + `</ol></ol>`, "Ann", "Bo - 0 So wet.|Cy - 1 " + sentence("mud")},
		"a forum": {`<title>Dam - Board</title><h2>Dam</h2>` + two(`<div id=p%[1]d class=post><dl><dt><a class=username href=/m>%[2]s</a><dd>Joined: 1 May 2003</dl>
			<div class=postbody><p>Mon Feb 0%[1]d, 2021</p><div class=content>%[3]s</div></div></div>`), "Bo", both},
		"a forum with no names": {`<h1>Dam</h1>` + two(`<div class=x><p><a href=/user/%[2]s>%[2]s</a> <small>2021-02-0%[1]d</small></p><p>%[3]s</div>`), "Bo", both},
		"marks": {`<h1>Dam</h1>` + two(`<table data-sitekeep-part=post><tr><td data-sitekeep-part=author>%[2]s<td data-sitekeep-part=published>0%[1]d.02.2021
			<td>%[3]s<u data-sitekeep-part=furniture>Quote</u></table>`), "Bo", both},
		"a listing": {`<h1>Dam</h1>` + two(`<article><h2><a href=/%[1]d>Title</a></h2><p class=author>%[2]s<p>%[3]s</article>`), "", ""},
	} {
		page := parse(c.markup)
		var posts []string
		for _, post := range page.Posts() {
			posts = append(posts, fmt.Sprint(post.Author, " ", day(post.Published), " ", post.Depth, " ", post.Text))
		}
		if got := strings.Join(posts, "|"); got != c.posts || page.Byline().Author != c.author {
			t.Errorf("%s gave %q by %q", name, got, page.Byline().Author)
		}
		var rest strings.Builder
		if err := html.Render(&rest, page.Article()); err != nil || !strings.Contains(rest.String(), "Dam") ||
			c.posts != "" && strings.Contains(rest.String(), "So wet") || strings.Contains(rest.String(), "Leave a reply") {
			t.Errorf("%s left %s", name, &rest)
		}
		if isListing := page.GuessKind() == "listing"; isListing != (c.posts == "") {
			t.Errorf("%s is taken for %s", name, page.GuessKind())
		}
	}
}

func TestAHeadingIsNotFurnitureForItsClass(t *testing.T) {
	markup := `<main><h2 class="anchor anchorTargetStickyNavbar_x">One</h2><h2 class=below-navbar>Two</h2><h2 class=sr-only>Menu</h2></main><p>Side`
	if got := parse(markup).Text(extract.Main); got != "One\n\nTwo" {
		t.Errorf("got %q", got)
	}
}

func TestTheSitesNameIsNotThePagesHeading(t *testing.T) {
	if got := parse(`<title>dam [River Handbook]</title><div id=header><h1><a href=/>River Handbook</a></h1></div><h1>The dam</h1>`).Heading(); got != "The dam" {
		t.Errorf("got %q", got)
	}
}

func TestShortTextsAreFoundAmongAnApplicationsFurniture(t *testing.T) {
	frame := `Needs scripts.<div role=main>%s</div><footer>` + sentence("rights") + `</footer>`
	padding := strings.Repeat(`<a href=/f>file.txt</a> `, 20)
	for markup, want := range map[string]string{
		`<div class=grid-files-sidebar>` + padding + `<h1>Tools</h1><p>For hedges</p></div>`: "For hedges",
		`<h1>Trouble</h1><div class=comment-list><div class=comment><b class=author>Ann</b><div class=body><p>It is blunt.</p></div></div>
			<div class=message><a href=/user/login>Sign in</a> to join.</div></div><p>No due date.</p>` + padding: "It is blunt.",
	} {
		page := parse(fmt.Sprintf(frame, markup))
		if got := page.Text(extract.Main); !strings.Contains(got, want) || strings.Contains(got, "scripts") || len(page.Posts()) > 1 {
			t.Errorf("got %q and %v", got, page.Posts())
		}
	}
}
