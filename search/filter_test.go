package search_test

import (
	"fmt"
	"strings"
	"testing"

	"sitekeep/search"
)

const season = " It was a long season on the north slope, and the work went on through the frost, with many hands and few tools, " +
	"until the last of the rows had been dug, and the barrows had been put away for the year."

func post(name, author, date, tag, text, comments string) search.Document {
	return page(name, name, fmt.Sprintf(`<main><article><h1>%s</h1><p>%s</p><footer><a rel=author href=/a>%s</a>
		<time datetime=%sT23:30:00-08:00></time><a rel=tag href=/t>%s</a></footer></article></main><div id=comments>%s</div>`,
		name, text+season, author, date, tag, comments))
}

func comment(id, author, date, text string) string {
	return fmt.Sprintf(`<div class=comment id=%s><footer><b class=author>%s</b><time datetime=%s></time></footer><p>%s</p></div>`, id, author, date, text)
}

func blog(t *testing.T) *search.Index {
	archive := page("archive", "Archive", `<h1>Archive</h1><p>Older harvests.</p><p>Pears keep in a cool shed all winter. It was a long […]</p><p><a href=/bees>bees</a>`)
	archive.Kind = "listing"
	return indexOf(t, archive,
		post("pears", "Ann Lee", "2021-02-04", "Fruit trees", "Pears keep in a cool shed all winter.", comment("c1", "Bo", "2022-05-01", "Quinces keep too.")),
		post("plums", "Zoë", "2020-12-31", "jam", "Plums will not keep for winter.", ""),
		post("bees", "Anna", "2021-03-01", "jam", "Bees cluster in winter.", ""),
		post("pears2", "Ann Lee", "2021-02-04", "Fruit trees", "Pears keep in a cool shed all winter.", comment("c2", "Cy", "2021-02-05", "Medlars rot.")),
		page("undated", "Notes", "<p>Harvests end in winter."),
	)
}

func TestFiltersPickPagesAndPosts(t *testing.T) {
	expect(t, blog(t), map[string]string{
		"author:ann":                        "pears",
		`winter AUTHOR:"ann lee"`:           "pears",
		"author：zoe":                        "plums",
		"author:zoe author:anna":            "bees plums",
		"winter -author:ann":                "bees plums undated",
		"quinces author:bo":                 "pears",
		"author:cy":                         "pears2",
		`"shed" author:bo`:                  "",
		`tag:fruit-trees`:                   "pears",
		"tag:fruit":                         "",
		"tag:jam before:2021":               "plums",
		"winter -tag:jam":                   "pears undated",
		"winter after:2021-02-04":           "bees pears",
		"winter after:2021/2/5":             "bees",
		"after:2022":                        "pears",
		"after:2021-04 before:2022年":        "",
		"after:2020-12-31 before:2021-01-1": "plums",
	})
}

func TestAHitSaysWhoWroteItAndWhen(t *testing.T) {
	index := blog(t)
	for text, want := range map[string]string{
		"shed":            "pears Ann Lee 2021-02-04 [Fruit trees]",
		"quinces":         "pears#c1 Bo 2022-05-01 [Fruit trees]",
		"pears author:bo": "pears#c1 Bo 2022-05-01 [Fruit trees]",
		"author:bo":       "pears#c1 Bo 2022-05-01 [Fruit trees]",
	} {
		hit := ask(t, index, search.Query{Text: text}).Hits[0]
		if got := fmt.Sprint(strings.TrimPrefix(hit.URL, origin), " ", hit.Author, " ", hit.Published, " ", hit.Tags); got != want {
			t.Errorf("%s gave %s", text, got)
		}
	}
	if got := ask(t, index, search.Query{Text: "plums"}); fmt.Sprint(got.Authors, got.Tags, got.Dated) != "[{Zoë 1}] [{jam 1}] true" {
		t.Errorf("got %+v", got)
	}
}

func TestSortingByDate(t *testing.T) {
	for order, want := range map[string]string{"newest": "[bees pears plums undated]", "oldest": "[plums pears bees undated]"} {
		if got := names(ask(t, blog(t), search.Query{Text: "winter", Sort: order})); fmt.Sprint(got) != want {
			t.Errorf("%s gave %s", order, got)
		}
	}
}

func TestContentComesFirstAndATextIsShownOnce(t *testing.T) {
	index := blog(t)
	expect(t, index, map[string]string{"shed": "pears", "bees": "bees", "medlars": "pears2", "archive": "archive"})
	if got := names(ask(t, index, search.Query{Text: "harvests"})); fmt.Sprint(got) != "[undated archive]" {
		t.Errorf("got %s", got)
	}
}
