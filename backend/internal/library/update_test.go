package library

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"sitekeep/backend/internal/catalog"
	"sitekeep/crawler"
)

func (f fixture) differences(site *Site) (found []string) {
	f.t.Helper()
	all, err := f.Catalog.Differences(f.ctx, site.ID, site.Run)
	f.must(err)
	for _, d := range all {
		found = append(found, d.Kind+" "+d.URL[len(site.StartURL)-1:])
	}
	slices.Sort(found)
	return found
}

func TestUpdatingAnUnchangedSiteTransfersNoBody(t *testing.T) {
	live, f := newLiveSite(t, 8), newFixture(t)
	site := f.save(quickly(live.URL))
	live.change(func() { clear(live.bodies) })
	site = f.update(site, false)
	updates, _ := f.Catalog.Updates(f.ctx, site.ID)
	if len(live.bodies) != 0 || len(f.differences(site)) != 0 || updates[0].Unchanged != 9 {
		t.Errorf("bodies %v, differences %v, updates %+v", live.bodies, f.differences(site), updates)
	}
}

func TestAnUpdateListsWhatChangedAndLosesNothing(t *testing.T) {
	live, f := newLiveSite(t, 8), newFixture(t)
	site := f.save(quickly(live.URL))
	live.change(func() {
		live.files["/0.html"] = titled("Chapter 0", `<link rel=stylesheet href=/site.css><p>The lupin number 0 is worth a look.<a href=/new.html></a>`)
		live.files["/new.html"] = titled("New", "<p>Fresh foxgloves")
		live.files["/site.css"] = "p { color: plum }"
		delete(live.files, "/1.html")
		live.intercept = func(w http.ResponseWriter, r *http.Request) bool {
			switch r.URL.Path {
			case "/2.html":
				http.Error(w, "no entry", http.StatusForbidden)
			case "/3.html":
				http.Redirect(w, r, "/nowhere.html", http.StatusFound)
			default:
				return false
			}
			return true
		}
	})
	site = f.update(site, false)

	got := f.differences(site)
	for _, want := range []string{"added /new.html", "changed /0.html", "failed /2.html", "gone /1.html"} {
		if !slices.Contains(got, want) {
			t.Errorf("%q is not in %q", want, got)
		}
	}
	for phrase, want := range map[string]int{"orchida number": 0, "lupin number": 1, "orchidb number": 1, "orchidc number": 1, "orchidd number": 1, "fresh foxgloves": 1} {
		if got := f.found(phrase); got != want {
			t.Errorf("%q is found %d times", phrase, got)
		}
	}
	if gone := f.page(site, "/1.html"); gone == nil || gone.Address.Outcome != crawler.Gone {
		t.Errorf("the page that went is %+v", gone)
	}

	versions, _ := f.Catalog.Versions(f.ctx, f.page(site, "/0.html").Address.ID)
	if len(versions) != 2 {
		t.Fatalf("%d versions", len(versions))
	}
	for i, want := range []string{"plum", "teal"} {
		manifest, _ := f.Catalog.Manifest(f.ctx, versions[i].ID)
		if style, _ := f.Blobs.Get(manifest[0].Hash); !strings.Contains(string(style), want) {
			t.Errorf("version %d has the style %q", i, style)
		}
	}
	comparison, _ := f.History.Compare(f.ctx, site.ID, versions[1].ID, versions[0].ID)
	if want := []Passage{{"same", "The "}, {"removed", "orchida"}, {"added", "lupin"}, {"same", " number 0 is worth a look."}}; !reflect.DeepEqual(comparison.Passages, want) {
		t.Errorf("the difference is %q", comparison.Passages)
	}
}

func TestOnlySoManyVersionsAreKeptBesideTheFirst(t *testing.T) {
	live, f := newLiveSite(t, 3), newFixture(t)
	settings := f.Settings()
	settings.Versions = 1
	f.must(f.SaveSettings(f.ctx, settings))
	site := f.save(quickly(live.URL))
	first := f.page(site, "/0.html")
	var second *catalog.Copy
	for _, word := range []string{"second", "third", "fourth"} {
		live.change(func() { live.files["/0.html"] = strings.Replace(live.files["/0.html"], "look", "look "+word, 1) })
		site = f.update(site, false)
		second = cmp.Or(second, f.page(site, "/0.html"))
	}
	versions, _ := f.Catalog.Versions(f.ctx, first.Address.ID)
	if len(versions) != 3 || versions[2].ID != first.ID || f.Blobs.Check(second.Hash) == nil {
		t.Errorf("%d versions; the second one's file: %v", len(versions), f.Blobs.Check(second.Hash))
	}
	if result := f.verify(false); len(result.Faults) != 0 {
		t.Errorf("faults: %v", result.Faults)
	}
}

func TestAnUpdateAppliesNothingOfASiteThatBecameOnePage(t *testing.T) {
	takeovers := map[string]http.HandlerFunc{
		"parked": func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, titled("For sale", "Buy this domain"))
		},
		"parked, with the address in the text": func(w http.ResponseWriter, r *http.Request) {
			_, _ = fmt.Fprint(w, titled("For sale", "Buy this domain, number "+fmt.Sprint(len(r.URL.Path), r.URL.Path[1:] < "3", time.Now().UnixNano())))
		},
		"a wall": func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/wall" {
				http.Redirect(w, r, "/wall?from="+r.URL.Path, http.StatusFound)
				return
			}
			_, _ = io.WriteString(w, titled("Members", "Buy this domain"))
		},
	}
	for name, takeover := range takeovers {
		for _, chapters := range []int{3, 60} {
			t.Run(fmt.Sprint(name, chapters), func(t *testing.T) {
				live, f := newLiveSite(t, chapters), newFixture(t)
				site := f.save(quickly(live.URL))
				live.change(func() {
					live.intercept = func(w http.ResponseWriter, r *http.Request) bool {
						if r.URL.Path != "/robots.txt" {
							takeover(w, r)
						}
						return r.URL.Path != "/robots.txt"
					}
				})
				site = f.update(site, false)
				if stoppedFor(site) != "paused site_taken_over" || site.Title != "Garden" || site.Pages != chapters+1 {
					t.Fatalf("it is %s, %q, with %d pages", stoppedFor(site), site.Title, site.Pages)
				}
				if !strings.Contains(f.text(site, "/1.html"), "orchid") || f.found("buy this domain") != 0 {
					t.Error("part of it was applied")
				}
				if chapters == 3 {
					want := "Buy"
					if name == "a wall" {
						want = "orchid" // a page that leads elsewhere is gone, and keeps its copy
					}
					if site = f.update(site, true); stoppedFor(site) != "done" || !strings.Contains(f.text(site, "/1.html"), want) {
						t.Errorf("accepted, it is %s", stoppedFor(site))
					}
					return
				}
				f.must(f.Saves.Cancel(f.ctx, site))
				site = f.ended(site.ID)
				if shortfall, _ := f.Catalog.Shortfall(f.ctx, &site.Site); stoppedFor(site) != "done" || shortfall != nil || site.Run != 1 {
					t.Errorf("cancelled, it is %s, run %d, short by %v", stoppedFor(site), site.Run, shortfall)
				}
			})
		}
	}
}

func TestAnUpdateOfASiteThatIsDownLeavesItWhole(t *testing.T) {
	live, f := newLiveSite(t, 2), newFixture(t)
	site := f.save(quickly(live.URL))
	live.Close()
	site = f.update(site, false)
	if shortfall, _ := f.Catalog.Shortfall(f.ctx, &site.Site); site.State != "done" || site.Stopped == nil || site.Pages != 3 || shortfall != nil {
		t.Errorf("it is %s with %d pages, short by %v", stoppedFor(site), site.Pages, shortfall)
	}
}

func TestLastmodIsScoredAgainstWhatReallyChanged(t *testing.T) {
	live, f := newLiveSite(t, 4), newFixture(t)
	sitemap := func(dates ...string) {
		live.files["/sitemap.xml"] = `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`
		for i, date := range dates {
			live.files["/sitemap.xml"] += fmt.Sprintf("<url><loc>%s/%d.html</loc><lastmod>%s</lastmod></url>", live.URL, i, date)
		}
		live.files["/sitemap.xml"] += "</urlset>"
	}
	live.change(func() { sitemap("2020-01-01", "2020-01-01", "2020-01-01") })
	site := f.save(quickly(live.URL))
	live.change(func() {
		sitemap("2021-01-01", "2020-01-01", "2020-01-01")
		live.files["/0.html"], live.files["/1.html"] = titled("0", "announced"), titled("1", "unannounced")
	})
	site = f.update(site, false)
	updates, _ := f.Catalog.Updates(f.ctx, site.ID)
	if u := updates[0]; u.LastmodChecked != 3 || u.LastmodTrue != 2 || len(f.differences(site)) != 2 {
		t.Errorf("got %+v and %v", u, f.differences(site))
	}
}

func TestAScheduledUpdateRunsWhenItIsDue(t *testing.T) {
	live, f := newLiveSite(t, 1), newFixture(t)
	site := f.save(quickly(live.URL))
	f.must(f.Edit(f.ctx, site.ID, func(s *catalog.Site) { s.EveryDays = 7 }))
	for _, c := range []struct{ days, run int }{{6, 1}, {8, 2}} {
		f.must(f.Saves.updateDue(f.ctx, time.Now().AddDate(0, 0, c.days)))
		if got := f.ended(site.ID).Run; got != c.run {
			t.Errorf("after %d days it is at run %d", c.days, got)
		}
	}
}

func TestChineseIsComparedByCharacter(t *testing.T) {
	want := []Passage{{"same", "图书馆周"}, {"removed", "一"}, {"added", "二"}, {"same", "闭馆"}}
	if got := compareWords("图书馆周一闭馆", "图书馆周二闭馆"); !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}
