package search_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"sitekeep/search"
	"sitekeep/search/portable"
)

func TestChangesSurviveReopening(t *testing.T) {
	dir := t.TempDir()
	index := open(t, dir)
	other := page("3", "C", "<p>plum three</p>")
	other.Site = "b"
	apply(t, index, 3, page("1", "A", "<p>plum one</p>"), page("2", "B", "<p>plum two</p>"), other, page("4", "D", "<p>plum four</p>"))
	changed := page("1", "A", "<p>quince one</p>")
	changed.ID = 1
	apply(t, index, 5, search.Document{ID: 1}, changed, search.Document{ID: 2})
	if err := errors.Join(index.RemoveSite("b"), index.Close()); err != nil {
		t.Fatal(err)
	}
	if _, err := index.Search(t.Context(), search.Query{Text: "plum"}); !errors.Is(err, os.ErrClosed) {
		t.Errorf("a closed index gave %v", err)
	}
	index = open(t, dir)
	expect(t, index, map[string]string{"plum": "4", "quince": "1"})
	if index.Position() != 5 {
		t.Errorf("the position is %d", index.Position())
	}
}

func TestACancelledApplyKeepsThePosition(t *testing.T) {
	index := indexOf(t, page("1", "A", "<p>plum</p>"))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := index.Apply(ctx, []search.Document{{ID: 1}}, 9); !errors.Is(err, context.Canceled) || index.Position() != 1 {
		t.Errorf("got %v at position %d", err, index.Position())
	}
	expect(t, index, map[string]string{"plum": "1"})
}

func TestADamagedIndexIsEmptied(t *testing.T) {
	damages := map[string]func([]byte) []byte{
		"cut short":   func(b []byte) []byte { return b[:len(b)/3] },
		"emptied":     func([]byte) []byte { return nil },
		"overwritten": func(b []byte) []byte { return []byte(strings.Repeat("?", len(b))) },
		"scrambled": func(b []byte) []byte {
			for i := len(b) / 4; i < len(b)*9/10; i += 3 {
				b[i] ^= 0x55
			}
			return b
		},
	}
	for name, damage := range damages {
		for _, pattern := range []string{"*.zap", "root.bolt"} {
			t.Run(name+" "+pattern, func(t *testing.T) {
				dir := t.TempDir()
				index := open(t, dir)
				apply(t, index, 7, page("1", "A", filler("plums")))
				files, _ := filepath.Glob(filepath.Join(dir, pattern))
				if err := index.Close(); err != nil || len(files) == 0 {
					t.Fatal(err, files)
				}
				for _, file := range files {
					content, _ := os.ReadFile(file)
					if err := os.WriteFile(file, damage(content), 0o600); err != nil {
						t.Fatal(err)
					}
				}
				if index = open(t, dir); index.Position() != 0 {
					t.Fatalf("the position is %d", index.Position())
				}
				apply(t, index, 8, page("2", "B", "<p>plums</p>"))
				expect(t, index, map[string]string{"plums": "2"})
			})
		}
	}
}

func TestAnIndexInUseIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	index := open(t, dir)
	apply(t, index, 1, page("1", "A", "<p>plum</p>"))
	if _, err := search.Open(dir); err == nil {
		t.Error("it opened twice")
	}
	expect(t, index, map[string]string{"plum": "1"})
}

func TestSearchingWhileIndexing(t *testing.T) {
	const pages = 30
	index := open(t, t.TempDir())
	var writer sync.WaitGroup
	defer writer.Wait()
	writer.Go(func() {
		for i := int64(1); i <= pages; i++ {
			d := page(fmt.Sprint(i), "A", fmt.Sprint("<p>plum ", i))
			d.ID = i
			if err := index.Apply(t.Context(), []search.Document{d}, i); err != nil {
				t.Error(err)
			}
		}
	})
	for position := int64(0); position < pages && !t.Failed(); {
		position = index.Position()
		if got := ask(t, index, search.Query{Text: "plum"}).Total; int64(got) < position {
			t.Fatalf("%d pages were found at position %d", got, position)
		}
	}
}

func TestAnExportIsTheSameWithTheIndexsOutlines(t *testing.T) {
	documents := []search.Document{
		inLanguage("de", page("1", "Häuser", filler("Häusern"))), page("2", "B", filler("plums")),
		{Site: "a", URL: origin + "notes.txt", Type: "text/plain", Content: []byte("<b>Running</b> notes")},
	}
	index := indexOf(t, documents...)
	for _, d := range documents {
		if _, ok := index.Outline(d.URL, d.Type, d.Content); !ok {
			t.Errorf("the index has no outline of %s", d.URL)
		}
	}
	changed, moved, retyped := page("2", "B", filler("pears")), page("3", "B", filler("plums")), documents[2]
	retyped.Type = "text/html"
	for _, d := range []search.Document{changed, moved, retyped} {
		if _, ok := index.Outline(d.URL, d.Type, d.Content); ok {
			t.Errorf("the index gave another document's outline for %s", d.URL)
		}
	}
	export := func(options portable.Options) map[string]string {
		files := map[string]string{}
		w := portable.NewWriter(func(name string, content []byte) error { files[name] = string(content); return nil }, options)
		for _, d := range append(documents, changed) {
			_ = w.Add(path.Base(d.URL), portable.Document{URL: d.URL, Type: d.Type, Content: d.Content})
		}
		if err := w.Close(); err != nil {
			t.Fatal(err)
		}
		return files
	}
	if !maps.Equal(export(portable.Options{Index: index}), export(portable.Options{})) {
		t.Error("the exports differ")
	}
}

func TestAPageOfManyDifferentWordsLosesNone(t *testing.T) {
	var body strings.Builder
	for i := range 20000 {
		fmt.Fprintf(&body, "w%d ", i)
	}
	expect(t, indexOf(t, page("1", "A", body.String())), map[string]string{"w0 w8191 w19999": "1", `"w8191 w8192"`: "1", "w20000": ""})
}

func TestFiles(t *testing.T) {
	file := func(name, mediaType, content string) search.Document {
		return search.Document{Site: "a", URL: origin + name, Type: mediaType, Content: []byte(content)}
	}
	report, err := os.ReadFile("testdata/report.pdf")
	if err != nil {
		t.Fatal(err)
	}
	index := indexOf(t,
		file("notes.txt", "text/plain", "A wrapped\r\nsentence <here>."),
		file("latin.txt", "text/plain; charset=iso-8859-1", "d\xe9j\xe0 vu"),
		file("wide.txt", "text/plain", "\xff\xfek\x00i\x00w\x00i\x00"),
		file("ruined.pdf", "application/pdf", string(report[:len(report)/2])),
		file("report.pdf", "application/pdf", string(report)),
		file("photo.png", "image/png", "sentence"),
	)
	expect(t, index, map[string]string{
		`"wrapped sentence here"`: "notes.txt", "déjà": "latin.txt", "kiwi": "wide.txt", "ruined": "ruined.pdf", "photo": "",
		`"the orchard flooded twice"`: "report.pdf", "果园": "report.pdf",
	})
	if hit := ask(t, index, search.Query{Text: "cider"}).Hits[0]; hit.URL != origin+"report.pdf#page=2" || hit.Title != "Orchard report" {
		t.Errorf("got %+v", hit)
	}
}
