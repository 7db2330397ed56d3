package platform

import (
	"strings"
	"testing"

	"golang.org/x/net/html"

	"sitekeep/crawler/internal/recipe"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/weburl"
)

const site = "https://a.test"

func open(t *testing.T, reader *Reader, path, source string) (*Page, *html.Node) {
	t.Helper()
	document, err := markup.Parse([]byte(source), "text/html")
	if err != nil {
		t.Fatal(err)
	}
	return reader.Detect(document.Root, weburl.NewBase(site+path, "")), document.Root
}

// partsOf gives the text of each part's elements, joined by "|".
func partsOf(root *html.Node) map[string]string {
	parts := map[string]string{}
	for node := range root.Descendants() {
		for part := range strings.FieldsSeq(attribute(node, partAttribute)) {
			var words []string
			for inner := range node.Descendants() {
				if inner.Type == html.TextNode {
					words = append(words, strings.Fields(inner.Data)...)
				}
			}
			parts[part] = strings.TrimPrefix(parts[part]+"|"+strings.Join(words, " "), "|")
		}
	}
	return parts
}

// fate is what becomes of a link: the rule that refuses it, or the address that is followed.
func fate(t *testing.T, c sample, written string) string {
	page, root := open(t, NewReader(false), c.path, c.source+`<a id="tried" href="`+html.EscapeString(written)+`">x</a>`)
	page.Mark(root)
	for node := range root.Descendants() {
		if attribute(node, "id") != "tried" {
			continue
		}
		address, _ := page.base.Resolve(attribute(node, "href"))
		links := []scope.Link{{URL: address}}
		if page.Judge(links); links[0].Refused != "" {
			return links[0].Refused
		}
		return strings.TrimPrefix(address, site)
	}
	return ""
}

func TestEachRecipeReadsItsPlatform(t *testing.T) {
	tried := map[string]bool{}
	for _, c := range samples() {
		tried[c.name] = true
		t.Run(c.name+c.path, func(t *testing.T) {
			page, root := open(t, NewReader(false), c.path, c.source)
			if kind := page.Mark(root); page.Name() != c.name || kind != c.kind {
				t.Fatalf("a %s page of %q", kind, page.Name())
			}
			for part, want := range c.parts {
				if got := partsOf(root)[part]; got != want {
					t.Errorf("%s is %q, want %q", part, got, want)
				}
			}
			for _, line := range c.links {
				written, want, changes := strings.Cut(line, " ")
				if !changes {
					want = written
				}
				if got := fate(t, c, written); got != want {
					t.Errorf("%s became %s, want %s", written, got, want)
				}
			}
		})
	}
	for _, r := range recipe.Platforms() {
		if !tried[r.Name] {
			t.Errorf("%s has no sample", r.Name)
		}
	}
}

func TestRecipesUseOnlyKnownWords(t *testing.T) {
	for _, r := range recipe.Platforms() {
		if !(recipe.List{"wiki", "blog", "forum", "code", "manual"}).Has(r.Sort) {
			t.Errorf("%s is a %q", r.Name, r.Sort)
		}
		for _, rule := range r.Pages {
			if !(recipe.List{"", "content", "listing", "tool"}).Has(rule.Kind) {
				t.Errorf("%s has the kind %q", r.Name, rule.Kind)
			}
			for part := range rule.Parts {
				if !(recipe.List{"main", "post", "author", "published", "tag", "furniture", "next", "previous"}).Has(part) {
					t.Errorf("%s has the part %q", r.Name, part)
				}
			}
		}
	}
}

func TestKindsWithoutARecipe(t *testing.T) {
	prose := "<p>" + strings.Repeat("The hedge was laid in winter. ", 20) + "</p>"
	teasers := `<article><h2><a href="/a">A</a></h2>` + prose + `</article><article><a href="/b"><h2>B</h2></a>` + prose +
		`</article><article><h2><a href="/c">C</a></h2>` + prose + `</article>`
	links := strings.Repeat(`<li><a href="/a">Laying a hedge</a>`, 9)
	for _, c := range []struct {
		name, path, source string
		want               record.Kind
	}{
		{"teasers", "/", "<h1>News</h1>" + teasers, record.KindListing},
		{"an article above teasers", "/x", prose + teasers, record.KindContent},
		{"posts that link to themselves", "/t", strings.NewReplacer(`"/a"`, `"/p1#1"`, `"/b"`, `"/p2#2"`).Replace(teasers), record.KindContent},
		{"a tag's links", "/tags/hedges/", links, record.KindListing},
		{"a chapter's contents", "/guide/", links, record.KindContent},
		{"an essay in a category", "/category/theory", prose, record.KindContent},
		{"a sign-in form", "/in", `<nav>` + prose + `</nav><form>Name <input type=password></form>`, record.KindTool},
		{"an article beside one", "/x", prose + `<form><input type=password></form>`, record.KindContent},
		{"an article that quotes a mark", "/x", `<main><div><meta name=generator content=MediaWiki></div></main>`, record.KindContent},
	} {
		if page, root := open(t, NewReader(false), c.path, c.source); page.Mark(root) != c.want || page.Name() != "" {
			t.Errorf("%s: not %s", c.name, c.want)
		}
	}
}

func TestOnlyANumberedPageContinuesAnArticle(t *testing.T) {
	page, root := open(t, NewReader(false), "/story?id=4&page=2",
		`<a rel=prev href="?id=4">1</a> <a rel=next href="?id=4&page=3">3</a> <a rel=next href="?id=5">Another</a>`)
	page.Mark(root)
	if parts := partsOf(root); parts["previous"] != "1" || parts["next"] != "3" {
		t.Errorf("got %v", parts)
	}
}

func TestAPageOfCommentsThatIsThePostItselfIsNotFetchedAgain(t *testing.T) {
	reader := NewReader(false)
	page, root := open(t, reader, "/bees/", wordPress+`<body class=single><li id=comment-9><a href="/bees/comment-page-2/#comment-9">x</a>`)
	page.Mark(root)
	page, root = open(t, reader, "/bees/comment-page-1/", wordPress+`<body class=single><a href="/bees/comment-page-2/#comments">x</a>`)
	page.Mark(root)
	if got := attribute(root.LastChild.LastChild.FirstChild, "href"); got != site+"/bees/#comments" {
		t.Errorf("leads to %s", got)
	}
}

func TestAWikiRedirectForwards(t *testing.T) {
	for body, want := range map[string]string{`<span class=mw-redirectedfrom></span>`: site + "/wiki/Cider", `<p>An article`: ""} {
		if page, root := open(t, NewReader(false), "/wiki/Scrumpy", mediaWiki+body); page.Forward(root, site+"/wiki/Cider") != want {
			t.Errorf("%s: want %q", body, want)
		}
	}
}

func TestAWikiIsWidenedToItsExtentButASectionIsNot(t *testing.T) {
	const secondPage = site + "/w/index.php?title=Category:A&pagefrom=M"
	for _, c := range []struct {
		config scope.Config
		want   bool
	}{
		{scope.Config{Start: site + "/wiki/Main_Page"}, true},
		{scope.Config{Start: site + "/wiki/Handbook/Start"}, false},
		{scope.Config{Start: site + "/wiki/Main_Page", Prefix: "/wiki"}, false},
		{scope.Config{Start: site + "/wiki/Main_Page", OnePage: true}, false},
	} {
		page, _ := open(t, NewReader(false), strings.TrimPrefix(c.config.Start, site), mediaWiki)
		within := scope.New(c.config)
		if within.Extend(page.Extent()); within.Page(secondPage).Admit != c.want || within.Page(site+"/shop/").Admit {
			t.Errorf("%+v: want %v", c.config, c.want)
		}
	}
}

func TestRecipesCanBeSwitchedOff(t *testing.T) {
	t.Setenv("SITEKEEP_NO_RECIPES", "1")
	if page, _ := open(t, NewReader(false), "/", mediaWiki); page.Describe() != nil {
		t.Errorf("found %s", page.Name())
	}
}
