package library

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"sitekeep/backend/internal/catalog"
	"sitekeep/crawler/reason"
)

// words are long enough to be an article, and share nothing with those of another stem.
func words(stem string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "%s%c%c ", stem, 'a'+i%26, 'a'+i/26)
	}
	return text.String()
}

func article(title, body, footer string) string {
	return titled(title, `<link rel=stylesheet href=/site.css><nav><a href="/">The walled garden</a> <a href=/0.html>Begin here</a></nav><main><h1>`+
		title+"</h1><p>"+body+"</p></main><footer>Kept by the friends of the garden. "+footer+"</footer>")
}

// newBlog is a liveSite whose chapters are articles, in the words of "first" and their letter.
func newBlog(t *testing.T, chapters int) *liveSite {
	live := newLiveSite(t, chapters)
	for i := range chapters {
		live.files[fmt.Sprintf("/%d.html", i)] = article(fmt.Sprint("Chapter ", i), words(fmt.Sprintf("first%c", 'a'+i), 150), "")
	}
	return live
}

func (s *liveSite) set(path, content string) { s.change(func() { s.files[path] = content }) }

func (f fixture) versions(site *Site, path string) []catalog.Copy {
	f.t.Helper()
	versions, err := f.Catalog.Versions(f.ctx, f.page(site, path).Address.ID)
	f.must(err)
	return versions
}

func (f fixture) heldBack(site *Site) int {
	f.t.Helper()
	pages, err := f.Catalog.HeldBack(f.ctx, site.ID)
	f.must(err)
	return len(pages)
}

// inFront is all that a reader or a report can see of a site.
func (f fixture) inFront(site *Site) map[string]string {
	f.t.Helper()
	seen := map[string]string{}
	for a, err := range f.Catalog.Addresses(f.ctx, site.ID) {
		f.must(err)
		seen[a.URL] = string(a.Outcome)
		if page, _ := f.Catalog.Current(f.ctx, site.ID, a.Key); page != nil {
			manifest, _ := f.Catalog.Manifest(f.ctx, page.ID)
			for _, resource := range manifest {
				seen[a.URL] += " " + resource.Hash
			}
			seen[a.URL] += " " + page.Hash
		}
	}
	return seen
}

func TestAWorseCaptureWaitsUntilItIsTakenOrTheTroubleIsOver(t *testing.T) {
	live, f := newBlog(t, 6), newFixture(t)
	site, good := f.save(quickly(live.URL)), live.files["/2.html"]
	live.set("/1.html", article("Chapter 1", words("firstb", 8)+"Subscribe to read on", ""))
	live.set("/2.html", "")
	site = f.update(site, false)
	if got := f.differences(site); !slices.Equal(got, []string{"heldBack /1.html", "heldBack /2.html"}) || f.found("firstbze") != 1 || f.found("subscribe") != 0 {
		t.Fatalf("it is %s, with %v", stoppedFor(site), got)
	}
	if _, err := f.History.TakeHeldBack(f.ctx, site.ID, []string{"/3.html"}, ""); !reason.NotHeldBack.Is(err) {
		t.Errorf("taking a page that is not held back gave %v", err)
	}
	taken, err := f.History.TakeHeldBack(f.ctx, site.ID, []string{"/1.html"}, "")
	if f.must(err); len(taken) != 1 || f.found("subscribe") != 1 || len(f.versions(site, "/1.html")) != 2 || f.heldBack(site) != 1 {
		t.Errorf("took %v", taken)
	}
	live.set("/2.html", good)
	if site = f.save(quickly(live.URL)); f.heldBack(site) != 0 || len(f.versions(site, "/2.html")) != 1 {
		t.Error("a page that is well again is still held back")
	}
}

func TestFurnitureSpendsNoVersionAndALargeLossIsNeverPruned(t *testing.T) {
	live, f := newBlog(t, 3), newFixture(t)
	settings := f.Settings()
	settings.Versions = 0
	f.must(f.SaveSettings(f.ctx, settings))
	site := f.save(quickly(live.URL))
	first, other := words("firsta", 150), words("other", 150)
	for day, body := range []string{first, first, first + "oneedit", first + "lastbefore", other, other + "again", other + "anew", other + "anew"} {
		live.set("/0.html", article("Chapter 0", body, fmt.Sprint("Viewed ", day, " times.")))
		site = f.update(site, false)
		if changed := len(f.differences(site)) > 0; changed != (day > 1 && day < 7) || !strings.Contains(f.text(site, "/0.html"), fmt.Sprint("Viewed ", day)) {
			t.Errorf("day %d: %v", day, f.differences(site))
		}
	}
	var endings []string
	for _, version := range f.versions(site, "/0.html") {
		content, _ := f.Blobs.Get(version.Hash)
		before, _, _ := strings.Cut(string(content), "</p>")
		endings = append(endings, before[strings.LastIndex(before, " ")+1:])
	}
	if !slices.Equal(endings, []string{"anew", "lastbefore", ""}) {
		t.Errorf("the versions end in %q", endings)
	}
}

func TestUpdatesAreUndoneWholeOneAfterAnother(t *testing.T) {
	live, f := newBlog(t, 8), newFixture(t)
	site := f.save(quickly(live.URL))
	var before []map[string]string
	for _, day := range []func(){
		func() {
			live.files["/0.html"] = article("Chapter 0", words("rewritten", 150)+"<a href=/new.html>New</a>", "")
			live.files["/new.html"] = article("New", words("newcomer", 50), "")
			live.files["/site.css"] = "p { color: plum }"
			delete(live.files, "/1.html")
		},
		func() {
			live.files["/2.html"] = ""
			live.files["/3.html"] = article("Chapter 3", words("firstd", 151), "")
		},
	} {
		before = append(before, f.inFront(site))
		live.change(day)
		if site = f.update(site, false); stoppedFor(site) != "done" || f.found("newcomeraa") != 1 {
			t.Fatalf("it is %s", stoppedFor(site))
		}
	}
	for _, want := range slices.Backward(before) {
		f.must(f.History.Undo(f.ctx, site.ID))
		if got := f.inFront(site); !maps.Equal(got, want) || f.heldBack(site) != 0 {
			t.Errorf("got  %v\nwant %v", got, want)
		}
	}
	site = f.ended(site.ID)
	if site.Pages != 9 || f.found("newcomeraa")+f.found("rewrittenaa") != 0 || f.found("firstaaa") != 1 || len(f.verify(false).Faults) != 0 {
		t.Errorf("%d pages, or the index or the files are out of step", site.Pages)
	}
	if err := f.History.Undo(f.ctx, site.ID); !reason.NothingToUndo.Is(err) {
		t.Errorf("one undo too many gave %v", err)
	}
	if site = f.update(site, false); !slices.Contains(f.differences(site), "added /new.html") {
		t.Errorf("the next update found %v", f.differences(site))
	}
}

func TestAPageIsSetBackAndForthAndLosesNeitherVersion(t *testing.T) {
	live, f := newBlog(t, 3), newFixture(t)
	site := f.save(quickly(live.URL))
	live.set("/0.html", article("Chapter 0", words("rewritten", 150), ""))
	site = f.update(site, false)
	for _, want := range []string{"firstaaa", "rewrittenaa"} {
		f.must(f.History.PutInFront(f.ctx, site.ID, f.versions(site, "/0.html")[1].ID))
		if f.found(want) != 1 || f.found("firstaaa")+f.found("rewrittenaa") != 1 || len(f.versions(site, "/0.html")) != 2 {
			t.Errorf("%s is not in front", want)
		}
	}
	if err := f.History.PutInFront(f.ctx, site.ID, 9999); !reason.NoSuchVersion.Is(err) {
		t.Errorf("got %v", err)
	}
}

func pdfSaying(text string) string {
	objects := []string{
		"<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Kids[3 0 R]/Count 1>>",
		"<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 99]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
		fmt.Sprintf("<</Length %d>>\nstream\nBT /F 12 Tf 9 50 Td (%s) Tj ET\nendstream", len(text)+28, text),
		"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
	}
	file, table := "%PDF-1.4\n", "xref\n0 6\n0000000000 65535 f \n"
	for i, object := range objects {
		table += fmt.Sprintf("%010d 00000 n \n", len(file))
		file += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Sprintf("%s%strailer\n<</Size 6/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n", file, table, len(file))
}

func TestTheDifferenceCoversTitlesTextFilesAndPDFs(t *testing.T) {
	live, f := newBlog(t, 4), newFixture(t)
	priced := func(price string) {
		live.files["/0.html"] = strings.Replace(article("Seeds", words("firsta", 150), ""), "<title>", "<title>"+price+" ", 1)
		live.files["/list.txt"], live.files["/list.pdf"], live.files["/list.zip"] = "Seeds cost "+price, pdfSaying("Seeds cost "+price), "PK\x03\x04"+price
	}
	priced("12")
	live.files["/"] += "<a href=/list.txt>a</a><a href=/list.pdf>b</a><a href=/list.zip>c</a>"
	site := f.save(quickly(live.URL))
	live.change(func() { priced("15") })
	site = f.update(site, false)
	for _, path := range []string{"/0.html", "/list.txt", "/list.pdf", "/list.zip"} {
		versions := f.versions(site, path)
		got, err := f.History.Compare(f.ctx, site.ID, versions[len(versions)-1].ID, versions[0].ID)
		f.must(err)
		changes := slices.DeleteFunc(got.Passages, func(p Passage) bool { return p.Kind == "same" })
		if got.NoText != (path == "/list.zip") || !got.NoText && !reflect.DeepEqual(changes, []Passage{{"removed", "12"}, {"added", "15"}}) {
			t.Errorf("%s: %+v", path, got)
		}
	}
}

func TestASiteThatStopsResemblingItselfIsAskedAboutAndLookedAtAfresh(t *testing.T) {
	const sale = "<p>Buy this domain today. Make an offer."
	for name, c := range map[string]struct {
		chapters int
		answer   func(w http.ResponseWriter, r *http.Request) bool
	}{
		"only the front page": {6, func(w http.ResponseWriter, r *http.Request) bool {
			if r.URL.Path == "/" {
				_, _ = io.WriteString(w, titled("For sale", sale))
			}
			return r.URL.Path == "/"
		}},
		"a copy of one page": {0, func(w http.ResponseWriter, r *http.Request) bool {
			_, _ = fmt.Fprint(w, "<!doctype html>", sale, words("lease", 200), r.RemoteAddr)
			return true
		}},
		"all but the front page gone": {6, func(w http.ResponseWriter, r *http.Request) bool {
			if r.URL.Path != "/" {
				http.NotFound(w, r)
			}
			return r.URL.Path != "/"
		}},
	} {
		t.Run(name, func(t *testing.T) {
			live, f := newBlog(t, c.chapters), newFixture(t)
			live.files["/"] += "<p>" + words("welcome", 60)
			site := f.save(quickly(live.URL))
			before := f.inFront(site)
			live.change(func() { live.intercept = c.answer })
			if site = f.update(site, false); stoppedFor(site) != "paused site_taken_over" || f.found("welcomeaa") != 1 || f.found("buy this domain") != 0 {
				t.Fatalf("it is %s", stoppedFor(site))
			}
			live.change(func() { live.intercept = nil })
			f.must(f.Saves.Resume(f.ctx, site))
			if site = f.ended(site.ID); stoppedFor(site) != "done" || !maps.Equal(before, f.inFront(site)) {
				t.Errorf("resumed, it is %s with %v", stoppedFor(site), f.differences(site))
			}
		})
	}
}

func TestARetryThatMeetsASalePageAsksToo(t *testing.T) {
	live, f := newBlog(t, 8), newFixture(t)
	site := f.save(quickly(live.URL))
	live.change(func() {
		live.intercept = func(w http.ResponseWriter, r *http.Request) bool {
			refused := slices.Contains([]string{"/0.html", "/1.html", "/2.html"}, r.URL.Path)
			if refused {
				w.WriteHeader(http.StatusForbidden)
			}
			return refused
		}
	})
	f.update(site, false)
	live.change(func() {
		live.intercept = func(w http.ResponseWriter, r *http.Request) bool {
			_, _ = io.WriteString(w, titled(r.URL.Path+" is for sale", "<p>"+words("lease", 200)+r.URL.Path))
			return true
		}
	})
	if site = f.save(quickly(live.URL)); stoppedFor(site) != "done site_taken_over" || f.found("firstbaa") != 1 || f.found("leaseaa") != 0 {
		t.Fatalf("it is %s", stoppedFor(site))
	}
	f.must(f.Saves.Cancel(f.ctx, site))
	if site = f.ended(site.ID); stoppedFor(site) != "done" {
		t.Errorf("kept, it is %s", stoppedFor(site))
	}
}
