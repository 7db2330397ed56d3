package crawler_test

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

func answering(t *testing.T, front string, page func(*url.URL) string) *testSite {
	s := serveSite(t, map[string]string{"/": front, "/robots.txt": "! 404"})
	s.fallback = func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, "<!doctype html>", page(r.URL)) }
	return s
}

func (s *testSite) wantEnded(space string) {
	s.t.Helper()
	if hits := s.hits(space); hits > 150 {
		s.t.Errorf("%s cost %d requests", space, hits)
	}
	if !slices.ContainsFunc(s.store.all(), func(row crawler.Address) bool { return row.Rule == "endless" || row.Rule == "repeats" }) || s.store.count(crawler.Queued) > 0 {
		s.t.Error("what was left of the space is not recorded as skipped")
	}
}

func TestACalendarOfMonthsAndDaysEnds(t *testing.T) {
	for name, heading := range map[string]string{"English": "Monday 2 January 2006", "Chinese": "2006年1月2日 星期一"} {
		t.Run(name, func(t *testing.T) {
			s := answering(t, linksTo("/diary/2030-05"), func(u *url.URL) string {
				if day, err := time.Parse("/diary/2006-01-02", u.Path); err == nil {
					return "<h1>" + day.Format(heading) + "</h1><p>Nothing planned." + linksTo(day.AddDate(0, 0, 1).Format("2006-01-02"))
				}
				month, err := time.Parse("/diary/2006-01", u.Path)
				if err != nil {
					return "<p>Bring a lantern."
				}
				page := "<h1>" + month.Format(heading) + "</h1>" + linksTo(month.AddDate(0, -1, 0).Format("2006-01"), month.AddDate(0, 1, 0).Format("2006-01"))
				for day := range 28 {
					page += linksTo(month.AddDate(0, 0, day).Format("2006-01-02"))
				}
				if month.Format("2006-01") == "2030-06" {
					page += "<a href=/walk>Night walk</a>"
				}
				return page
			})
			s.crawl("/", crawler.Options{})
			s.wantEnded("/diary/*")
			s.wantText("/walk", "Bring a lantern.")
		})
	}
}

func TestGrowingPathsEnd(t *testing.T) {
	s := answering(t, linksTo("/site/"), func(u *url.URL) string {
		return "<p>You are in " + u.Path + linksTo("news/", "staff/", "prices/", "maps/", "jobs/")
	})
	s.crawl("/", crawler.Options{})
	s.wantEnded("/site/*")
}

func TestShopFiltersEndAndEveryProductIsSaved(t *testing.T) {
	const products, perPage = 60, 6
	s := answering(t, linksTo("/shop"), func(u *url.URL) string {
		if n, err := strconv.Atoi(strings.TrimPrefix(u.Path, "/product/")); err == nil {
			return "<p>Made of " + word(n)
		}
		query := u.Query()
		with := func(name, value string) string {
			changed := u.Query()
			changed.Del("page")
			changed.Set(name, value)
			return linksTo("/shop?" + changed.Encode())
		}
		at, _ := strconv.Atoi(query.Get("page"))
		page := "<h1>Showing " + query.Get("colour") + " " + query.Get("size") + "</h1>"
		for i := range perPage {
			n := (at*perPage + i + 7*len(query.Get("colour")+query.Get("sort"))) % products
			page += fmt.Sprintf(`<a href="/product/%d">%s</a>`, n, word(n))
		}
		for _, name := range []string{"colour", "size", "brand", "sort"} {
			for _, value := range []string{"ash", "birch", "cedar", "damson"} {
				page += with(name, value)
			}
		}
		if (at+1)*perPage < products {
			page += with("page", strconv.Itoa(at+1))
		}
		return page
	})
	s.crawl("/", crawler.Options{Workers: 1})
	s.wantEnded("/shop*")
	s.wantHits(products, "/product/*")
}

func TestLongPaginationIsFollowedToItsEnd(t *testing.T) {
	const last = 250
	for name, content := range map[string]func(n int) string{
		"words":              plainPage,
		"tables of numbers":  figures,
		"links to new pages": func(n int) string { return fmt.Sprintf(`<a href="/item/%d">Item %d</a>`, n, n) },
	} {
		t.Run(name, func(t *testing.T) {
			s := answering(t, linksTo("/log?page=1"), func(u *url.URL) string {
				if n, err := strconv.Atoi(strings.TrimPrefix(u.Path, "/item/")); err == nil {
					return plainPage(n)
				}
				n, _ := strconv.Atoi(u.Query().Get("page"))
				return content(n) + linksTo(fmt.Sprint("?page=", min(n+1, last)))
			})
			s.crawl("/", crawler.Options{})
			s.wantHits(last, "/log*")
		})
	}
}

func figures(n int) (cells string) {
	for column := range 8 {
		cells += fmt.Sprintf("<b>%d.%d</b>", n, column)
	}
	return cells
}

func TestPagesBelowManyDullOnesAreSaved(t *testing.T) {
	const count = 200
	routes := manyPages(count, func(n int) string { return fmt.Sprint("<p>Station ", n, linksTo(fmt.Sprintf("/p/%d/story", n))) })
	for n := range count {
		routes[fmt.Sprintf("/p/%d/story", n)] = plainPage(n)
	}
	s := serveSite(t, routes)
	s.crawl("/", crawler.Options{})
	if saved := s.store.count(crawler.Saved); saved != len(routes) {
		t.Errorf("saved %d of %d", saved, len(routes))
	}
}

func TestPagesThatDifferOnlyInTheirFiguresAreContent(t *testing.T) {
	const count = 300
	for name, figures := range map[string]func(n int) string{
		"one reading": func(n int) string { return fmt.Sprintf("Level: %d.%d m", n%7, n+1000) },
		"small numbers": func(n int) string {
			return strings.Repeat(strings.Join(strings.Split(fmt.Sprintf("%09b", n), ""), " mm<td>"), 4)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := answering(t, linksTo("/day/0"), func(u *url.URL) string {
				n, _ := strconv.Atoi(strings.TrimPrefix(u.Path, "/day/"))
				return "<title>Rain</title><table><tr><td>" + figures(n) + "</table>" + linksTo(fmt.Sprint(min(2*n+1, count-1)), fmt.Sprint(min(2*n+2, count-1)))
			})
			s.crawl("/", crawler.Options{})
			if len(s.store.captures) != count+1 {
				t.Errorf("saved %d of %d pages", len(s.store.captures), count+1)
			}
		})
	}
}

func TestViewsOfHeldPagesAreLearnedAndLeftOut(t *testing.T) {
	const threads, posts = 12, 15
	var all []string
	for n := range threads {
		all = append(all, fmt.Sprint("/thread/", n))
	}
	s := answering(t, linksTo(all...), func(u *url.URL) string {
		var n, only int
		if _, err := fmt.Sscanf(u.Path, "/post/%d/%d", &n, &only); err == nil {
			return fmt.Sprintf("<title>%s, post %d</title><p>%s", word(n), only, prose(100*n+only, 9))
		}
		_, _ = fmt.Sscanf(u.Path, "/thread/%d", &n)
		page := "<title>" + word(n) + ", post</title>"
		for i := range posts {
			post := (i + len(u.RawQuery)) % posts
			page += "<p>" + prose(100*n+post, 9) + linksTo(fmt.Sprintf("/post/%d/%d", n, post), "?order="+word(post*post*post))
		}
		return page
	})
	for range 2 {
		s.crawl("/", crawler.Options{})
		if len(s.store.captures) != threads+1 || s.hits("/post/*") > 30 || s.hits("/thread/*") > threads+60 || s.store.count(crawler.Queued) > 0 {
			t.Fatalf("saved %d pages, with %d requests for posts and %d for threads", len(s.store.captures), s.hits("/post/*"), s.hits("/thread/*"))
		}
		s.wantRow("/post/3/3", crawler.Skipped, reason.RepeatsOthers)
		s.store.requeue()
		s.forget()
	}
}

func TestRealPagesAmongStubsAndAfterAFullListingAreSaved(t *testing.T) {
	const count = 80
	routes := manyPages(count, func(n int) string {
		if n < 25 {
			return "<p>Nothing is written here yet"
		}
		return "<title>" + word(n) + "</title><p>" + prose(n, 20)
	})
	for n := 25; n < count; n++ {
		routes["/"] += "<p>" + prose(n, 20)
	}
	s := serveSite(t, routes)
	s.crawl("/", crawler.Options{})
	for n := 25; n < count; n++ {
		s.wantText(fmt.Sprint("/p/", n), prose(n, 20))
	}
}

func TestAnIndexIsReadThroughItsPlaceholdersButToolsAreNot(t *testing.T) {
	const count = 200
	isReal := func(n int) bool { return n%23 == 14 }
	front := "<title>Records</title>"
	for n := range count {
		front += fmt.Sprintf(`<p><a href="/item?id=%d">Record %d</a> <a href="/star?id=%d">Star</a>`, n, n, n)
	}
	s := answering(t, front, func(u *url.URL) string {
		switch n, _ := strconv.Atoi(u.Query().Get("id")); {
		case u.Path != "/item":
			return "<p>That is switched off."
		case isReal(n):
			return "<p>" + prose(n, 30)
		}
		return "<p>This record has not been transcribed yet."
	})
	s.crawl("/", crawler.Options{})
	for n := range count {
		if isReal(n) {
			s.wantText(fmt.Sprint("/item?id=", n), prose(n, 30))
		}
	}
	if hits := s.hits("/star*"); hits > count/4 || s.store.count(crawler.Queued) > 0 {
		t.Errorf("the tool cost %d requests, and %d addresses are still queued", hits, s.store.count(crawler.Queued))
	}
}

func TestAnIndexOfOneAndTheSamePageIsOnlySampled(t *testing.T) {
	const count = 400
	front := "<title>Colours</title>"
	for n := range count {
		front += fmt.Sprintf(`<a href="/shelf?colour=%d">Colour %d</a> `, n, n)
	}
	s := answering(t, front, func(*url.URL) string { return "<p>Cups and saucers." })
	s.crawl("/", crawler.Options{})
	if hits := s.hits("/shelf*"); hits > count/4 {
		t.Errorf("it cost %d requests", hits)
	}
}
