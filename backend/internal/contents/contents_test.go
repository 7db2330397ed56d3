package contents_test

import (
	"fmt"
	"strings"
	"testing"

	"sitekeep/backend/internal/bind/bindtest"
	"sitekeep/backend/internal/contents"
)

const site = "https://site.test"

// page's markup names the site's addresses as @/path.
func page(address, title, markup string) bindtest.Item {
	return bindtest.Item{URL: address, Content: "<title>" + title + " | Site</title>" + strings.ReplaceAll(markup, "@/", site+"/")}
}

func outline(t *testing.T, budget int64, pages ...bindtest.Item) string {
	t.Helper()
	layout, err := bindtest.NewLibrary(t).Save(site+"/", pages...).Pages(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	tree, err := contents.Build(t.Context(), layout, budget, func() {})
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	count := 0
	for _, chapter := range append(tree.Chapters, append([]*contents.Chapter{{Title: "|"}}, tree.Others...)...) {
		line := strings.Repeat("-", chapter.Level) + chapter.Title
		for _, part := range chapter.Pages[min(len(chapter.Pages), 1):] {
			line += "+" + strings.TrimPrefix(part.URL, site)
		}
		lines, count = append(lines, line), count+len(chapter.Pages)
	}
	if count != len(pages) {
		t.Errorf("%d of %d pages are in %s", count, len(pages), lines)
	}
	return strings.TrimSuffix(strings.Join(lines, " "), " |")
}

func TestTheSitesOwnOrder(t *testing.T) {
	const menu = `<nav><ul><li><a href="@/z">Z</a><li><span>Guides</span><ul><li><a href="@/y">Y</a><li><a href="@/x">X</a></ul></ul></nav>`
	link := func(rel, to string) string { return `<nav><a rel=` + rel + ` href="@/` + to + `">Go</a></nav>` }
	dated := func(address, title, date string) bindtest.Item {
		return page(address, title, `<article><h1>`+strings.Fields(title)[0]+`</h1><time datetime=`+date+`></time><p>`+address)
	}
	for want, pages := range map[string][]bindtest.Item{
		"Home Part -Chapter --Section Index": {
			page("/", "Home", `<p><a href="@/i">Index</a> first.`+link("next", "p")), page("/i", "Index", link("up", "")),
			page("/s", "Section", link("up", "c")+link("next", "i")), page("/c", "Chapter", link("up", "p")+link("next", "s")),
			page("/p", "Part", link("up", "")+link("next", "c")),
		},
		"Home Z Guides -Y -X": {page("/", "Home", menu+"<p>Hello"), page("/x", "X", menu), page("/y", "Y", menu), page("/z", "Z", menu)},
		"Home Fruit -Pear Tools -Spade": {
			page("/", "Home", ""), page("/1", "Pear", `<ol class=breadcrumb><li><a href="@/">Home</a><li><a href="@/2">Fruit</a></ol>`),
			page("/2", "Fruit", ""), page("/tools/", "Tools", ""), page("/tools/spade.html", "Spade", ""),
		},
		"About Old+/old/2/+/old/page/3 New | Home Door": {
			page("/", "Home", `<nav><ul><li><a href="@/about">About</a></ul></nav><article><h2><a href="@/new/">New</a></h2></article>
				<article><h2><a href="@/old/">Old</a></h2></article>`),
			dated("/new/", "New", "2021-01-01"), dated("/old/page/3", "Old – Page 3", "2020-01-01"), dated("/old/2/", "Old – Page 2", "2020-01-01"),
			dated("/old/", "Old", "2020-01-01"), dated("/about", "About", "2022-01-01"), page("/door", "Door", `<input type=password>`),
		},
		"Home Thread+/b+/a Chapter 1 Chapter 2": {
			page("/", "Home", ""), page("/a", "Thread", `<a data-sitekeep-part=previous href="@/b">Back</a>`), page("/b", "Thread", ""),
			page("/c", "Thread", `<a data-sitekeep-part=next href="@/b">On</a>`), page("/ch-1", "Chapter 1", ""), page("/ch-2", "Chapter 2", ""),
		},
		"Home 2.9. Sand Index 2.10. Mud": {page("/", "Home", ""), page("/m", "2.10. Mud", ""), page("/i", "Index", ""), page("/s", "2.9. Sand", "")},
		"Home A -B":                      {page("/", "Home", ""), page("/b", "B", link("up", "a")+link("next", "a")), page("/a", "A", link("up", "b")+link("next", "b"))},
	} {
		if got := outline(t, contents.Everything, pages...); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestPagesPastTheBudgetArePlacedByTheirAddresses(t *testing.T) {
	pages := []bindtest.Item{page("/", "Home", "")}
	for i, address := range []string{"/a/x", "/b/x", "/a/y"} {
		pages = append(pages, page(address, fmt.Sprint("P", i), `<nav><a rel=up href="@/b/x">Up</a></nav>`))
	}
	if got := outline(t, 0, pages...); got != "Home a -P0 -P2 P1" {
		t.Errorf("got %s", got)
	}
}
