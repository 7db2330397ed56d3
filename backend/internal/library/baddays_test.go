package library

import (
	"flag"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"sitekeep/backend/internal/catalog"
	"sitekeep/crawler"
)

var badDaySeeds = flag.Int("seeds", 6, "how many runs of random bad days to play")

const (
	storyPages = 7
	storyDays  = 10
)

// A trouble answers in place of a page, which it is given.
type trouble func(w http.ResponseWriter, r *http.Request, page string)

func troubles() map[string]trouble {
	saying := func(text func(r *http.Request, page string) string) trouble {
		return func(w http.ResponseWriter, r *http.Request, page string) {
			w.Header().Set("Content-Type", "text/html")
			_, _ = io.WriteString(w, text(r, page))
		}
	}
	status := func(code int) trouble {
		return func(w http.ResponseWriter, _ *http.Request, _ string) { w.WriteHeader(code) }
	}
	return map[string]trouble{
		"blank":  saying(func(*http.Request, string) string { return "" }),
		"error":  saying(func(*http.Request, string) string { return titled("Error", "<h1>No connection to the database</h1>") }),
		"closed": saying(func(*http.Request, string) string { return article("Back soon", "We are doing some work.", "") }),
		"sign-in": saying(func(*http.Request, string) string {
			return article("Members", "<form><input type=password></form>", "")
		}),
		"cut short": saying(func(_ *http.Request, page string) string { return page[:len(page)/3] }),
		"teaser": saying(func(_ *http.Request, page string) string {
			return page[:min(len(page), strings.Index(page, "<p>")+90)] + " Subscribe.</p></main>"
		}),
		"for sale": saying(func(r *http.Request, _ string) string {
			return titled(r.URL.Path+" is for sale", "<p>Make an offer: "+r.RemoteAddr)
		}),
		"missing":   status(http.StatusNotFound),
		"forbidden": status(http.StatusForbidden),
		"sent home": func(w http.ResponseWriter, r *http.Request, _ string) {
			http.Redirect(w, r, "/", http.StatusMovedPermanently)
		},
	}
}

// A story is a site that is written, and goes wrong, at random, and a person who saves it.
type story struct {
	fixture
	live   *liveSite
	site   *Site
	random *rand.Rand

	texts int
	stems [storyPages]string // of each page's present text
	saved map[string]string  // each stem that has been in front, and its page
	day   int
}

// The person never gives their word here: they don't undo, accept or remove, though they keep no more versions than they must.
func TestNoTextOnceSavedBecomesUnreachableOnRandomBadDays(t *testing.T) {
	for seed := range *badDaySeeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			s := &story{fixture: newFixture(t), live: newLiveSite(t, storyPages), random: rand.New(rand.NewPCG(uint64(seed), 1)), saved: map[string]string{}}
			s.Crawls.Patience.ForSite = 0
			settings := s.Settings()
			settings.Versions = 0
			s.must(s.SaveSettings(s.ctx, settings))
			s.live.files["/"] += "<p>" + words("welcome", 100)
			for page := range storyPages {
				s.rewrite(page)
			}
			s.site = s.save(quickly(s.live.URL))
			for s.check(); s.day < storyDays && !t.Failed(); s.day++ {
				s.weather()
				s.command()
				s.check()
			}
			s.live.change(func() { s.live.intercept = nil })
			s.site = s.update(s.update(s.site, false), false)
			s.check()
			for page, stem := range s.stems {
				if s.found(stem+"ze") != 1 {
					t.Errorf("after a good day, the site is %s and page %d is not as it now stands", stoppedFor(s.site), page)
				}
			}
			if faults := s.verify(true).Faults; len(faults) > 0 {
				t.Errorf("faults: %v", faults)
			}
		})
	}
}

func (s *story) rewrite(page int) {
	s.texts++
	s.stems[page] = fmt.Sprintf("text%c%c", 'a'+s.texts%26, 'a'+s.texts/26)
	s.write(page)
}

// write adds a line and a footer of the day, which leave the page's text what it was.
func (s *story) write(page int) {
	body := words(s.stems[page], 150) + strings.Repeat("postscript ", s.random.IntN(2))
	s.live.set(fmt.Sprintf("/%d.html", page), article(fmt.Sprint("Chapter ", page), body, fmt.Sprint("Made on day ", s.day)))
}

func (s *story) weather() {
	for page := range storyPages {
		if s.random.IntN(6) == 0 {
			s.rewrite(page)
		} else if s.random.IntN(2) == 0 {
			s.write(page)
		}
	}
	all := troubles()
	name := slices.Sorted(maps.Keys(all))[s.random.IntN(len(all))]
	share, struck := []float64{0, 0.2, 0.4, 1}[s.random.IntN(4)], map[string]string{}
	for _, path := range slices.Sorted(maps.Keys(s.live.files)) {
		if s.random.Float64() < share && (path != "/" || name != "sent home") {
			struck[path] = s.live.files[path]
		}
	}
	s.t.Logf("day %d: %s at %v", s.day, name, slices.Sorted(maps.Keys(struck)))
	s.live.change(func() {
		s.live.intercept = func(w http.ResponseWriter, r *http.Request) bool {
			page, isStruck := struck[r.URL.Path]
			if isStruck {
				all[name](w, r, page)
			}
			return isStruck
		}
	})
}

func (s *story) command() {
	commands := []string{"update", "update", "update", "mirror", "refresh", "retry", "resume", "cancel", "repair", "restart"}
	name := commands[s.random.IntN(len(commands))]
	switch request := quickly(s.live.URL); name {
	case "update":
		s.must(s.Saves.Update(s.ctx, s.site, false))
	case "mirror", "refresh":
		request.Refresh = name == "refresh"
		s.save(request)
	case "retry":
		s.must(s.Saves.Retry(s.ctx, s.site, ""))
	case "resume":
		s.must(s.Saves.Resume(s.ctx, s.site))
	case "cancel":
		s.must(s.Saves.Cancel(s.ctx, s.site))
	case "repair":
		s.spoil(s.page(s.site, fmt.Sprintf("/%d.html", s.random.IntN(storyPages))).Hash)
		s.verify(true)
	case "restart":
		s.must(s.Close())
		s.fixture = openFixture(s.t, s.Dir, crawler.Config{})
	}
	s.site = s.ended(s.site.ID)
	s.t.Logf("day %d: after %s it is %s", s.day, name, stoppedFor(s.site))
}

// check wants a whole, styled text in front at every address, and each that ever was among that address's versions.
func (s *story) check() {
	wholeText := func(page catalog.Copy) (stem string) {
		content, _ := s.Blobs.Get(page.Hash)
		if before, _, found := strings.Cut(string(content), "tf "); found { // the last of its words
			return before[strings.LastIndex(before, " ")+1:]
		}
		return ""
	}
	if s.found("welcomeaa") != 1 {
		s.t.Error("the front page is lost")
	}
	reachable := map[string]string{}
	for page := range storyPages {
		path := fmt.Sprintf("/%d.html", page)
		stem := wholeText(*s.page(s.site, path))
		if s.saved[stem] = path; stem == "" || s.found(stem+"ze") != 1 {
			s.t.Errorf("%s has no whole text in front, or search lacks it: %s", path, s.text(s.site, path))
		}
		if !s.isStyled(path) {
			s.t.Errorf("%s has lost its styles", path)
		}
		for _, version := range s.versions(s.site, path) {
			reachable[wholeText(version)] = path
		}
	}
	for stem, path := range s.saved {
		if reachable[stem] != path {
			s.t.Errorf("%s of %s can no longer be reached", stem, path)
		}
	}
}

func (s *story) isStyled(path string) bool {
	manifest, err := s.Catalog.Manifest(s.ctx, s.page(s.site, path).ID)
	s.must(err)
	return slices.ContainsFunc(manifest, func(resource catalog.Resource) bool {
		content, _ := s.Blobs.Get(resource.Hash)
		return strings.Contains(string(content), "teal")
	})
}
