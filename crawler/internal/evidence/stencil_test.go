package evidence

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

// blog gives page n as it is sent. Its name is in its classes and its script, and its menu marks it.
func blog(n int) string {
	marks := [2]string{}
	marks[n%2] = " current-item"
	return fmt.Sprintf(`<html class="no-js"><body class="post post-name%c"><script>settings = {"id": %d, "tags": ["t%[2]d"]}</script>`+
		`<nav><button class="menu">Menu</button><ul><li class="item%s">A<li class="item%s">B</ul></nav><main>%s</main>`,
		'a'+n, n, marks[0], marks[1], strings.Repeat(fmt.Sprint("<p>Post ", n), n%3+1))
}

func folded(n int, box string) string {
	boxes := fmt.Sprint(box, n, "</details>")
	if n%10 == 7 {
		boxes += "<p>And</p>" + boxes
	}
	return strings.Replace(blog(n), "<main>", "<main>"+boxes, 1)
}

// wire does what capture does to a menu.
func wire(page string) string {
	return strings.NewReplacer(`"no-js"`, `"js"`, "Menu<", `Menu<input id="sitekeep-1"><`, "<ul>", `<ul data-sitekeep="m2">`, "</nav>", "<p>Top</p></nav>").Replace(page)
}

// save returns each page's copy, and how many went through the browser.
func save(t *testing.T, pages int, sent, browser func(n int) string) (copies []string, rendered int) {
	judge := NewJudge()
	for n := range pages {
		root := parsed(t, sent(n))
		page := judge.Describe(root, "https://example.org/", []string{"inline:" + fmt.Sprint(n)}, nil)
		for node := range root.Descendants() {
			if node.Data == "details" {
				page.Alike = append(page.Alike, node)
			}
		}
		if !judge.Skips(t.Context(), page) {
			var content []*html.Node
			for node := range root.Descendants() {
				if node.Data == "main" || len(content) > 0 {
					content = append(content, node)
				}
			}
			frozen := parsed(t, browser(n))
			if judge.Learn(page, Finding{Edits: page.Edits(frozen, slices.Values(content))}) {
				return nil, pages
			}
			root, rendered = frozen, rendered+1
		}
		copies = append(copies, written(root))
	}
	return copies, rendered
}

func written(root *html.Node) string {
	var out strings.Builder
	_ = html.Render(&out, root)
	return out.String()
}

func TestWhatTheBrowserDidToATemplateIsDoneToItsOtherPages(t *testing.T) {
	const pages = 24
	for name, c := range map[string]struct {
		sent, browser func(n int) string
		mostRendered  int
	}{
		"the same menu": {blog, func(n int) string { return wire(blog(n)) }, 6},
		"two templates": {
			func(n int) string { return blog(n) + strings.Repeat(`<div class="tabs">X</div>`, n%2) },
			func(n int) string {
				return strings.Replace(wire(blog(n)), "m2", fmt.Sprint("m", n%2), 1) + strings.Repeat(`<div class="tabs">X</div>`, n%2)
			}, 10,
		},
		"a box that a recipe knows, and now and then a second": {
			func(n int) string { return folded(n, "<details>") },
			func(n int) string { return folded(n, `<details data-sitekeep="m1">`) }, 8,
		},
		"a table of contents that marks how far some pages were scrolled": {
			func(n int) string { return strings.Replace(blog(n), "</nav>", `<a href="#top">Up</a></nav>`, 1) },
			func(n int) string {
				return strings.Replace(blog(n), "</nav>", `<a href="#top"`+strings.Repeat(` data-state="passed"`, 1-min(1, n))+`>Up</a></nav>`, 1)
			}, 6,
		},
		"furniture of each page's own": {blog, func(n int) string { return strings.Replace(wire(blog(n)), "Top", fmt.Sprint("Read in ", n), 1) }, pages},
		"something added to content":   {blog, func(n int) string { return strings.Replace(blog(n), "<main>", "<main><p>New</p>", 1) }, pages},
		"a menu that one page lacks": {
			func(n int) string {
				return strings.Replace(blog(n), "<ul>", map[bool]string{true: "<ol>", false: "<ul>"}[n == 9], 1)
			},
			func(n int) string {
				return wire(strings.Replace(blog(n), "<ul>", map[bool]string{true: "<ol>", false: "<ul>"}[n == 9], 1))
			}, 7,
		},
	} {
		copies, rendered := save(t, pages, c.sent, c.browser)
		if rendered > c.mostRendered || len(copies) != pages {
			t.Errorf("%s: %d of %d pages were rendered", name, rendered, len(copies))
		}
		for n, made := range copies {
			if want := written(parsed(t, c.browser(n))); made != want {
				t.Errorf("%s: page %d is\n%s, want\n%s", name, n, made, want)
			}
		}
	}
}

func TestASampleWhoseFurnitureDisagreesEndsTheSkipping(t *testing.T) {
	copies, _ := save(t, 24, blog, func(n int) string { return strings.Replace(wire(blog(n)), "Top", fmt.Sprint("Top ", n > 6), 1) })
	if copies != nil {
		t.Error("the pages that were skipped were not called back")
	}
}

func TestASampleMayLackAStyleThatCameLateUnlessItHidesSomething(t *testing.T) {
	for _, c := range []struct {
		early, late string
		agrees      bool
	}{
		{"p{color:red} @media screen{b{float:left}}", "p{color:red}", true},
		{"p{color:red} b{display:none}", "p{color:red}", false},
		{"p{color:red}", "p{color:red} b{float:left}", false},
	} {
		copies, _ := save(t, 24, blog, func(n int) string {
			styles := map[bool]string{true: c.early, false: c.late}[n < trials]
			return strings.Replace(wire(blog(n)), "<body", "<style>"+styles+"</style><body", 1)
		})
		if (copies != nil) != c.agrees {
			t.Errorf("%+v: %d pages were kept", c, len(copies))
		}
	}
}
