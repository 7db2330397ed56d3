package search_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sitekeep/search"
)

const origin = "https://example.org/"

// page is a document of the site "a" whose body is given.
func page(name, title, body string) search.Document {
	content := fmt.Sprintf("<!doctype html><title>%s</title><body>%s", title, body)
	return search.Document{Site: "a", URL: origin + name, Type: "text/html; charset=utf-8", Content: []byte(content)}
}

func inLanguage(tag string, d search.Document) search.Document {
	d.Content = []byte(strings.Replace(string(d.Content), "<title>", `<html lang="`+tag+`"><title>`, 1))
	return d
}

func open(t testing.TB, dir string) *search.Index {
	t.Helper()
	index, err := search.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = index.Close() })
	return index
}

func apply(t testing.TB, index *search.Index, position int64, documents ...search.Document) {
	t.Helper()
	for i := range documents {
		if documents[i].ID == 0 {
			documents[i].ID = int64(i + 1)
		}
	}
	if err := index.Apply(t.Context(), documents, position); err != nil {
		t.Fatal(err)
	}
}

func indexOf(t testing.TB, documents ...search.Document) *search.Index {
	t.Helper()
	index := open(t, t.TempDir())
	apply(t, index, 1, documents...)
	return index
}

func ask(t testing.TB, index *search.Index, q search.Query) search.Results {
	t.Helper()
	results, err := index.Search(t.Context(), q)
	if err != nil {
		t.Fatalf("%q: %v", q.Text, err)
	}
	return results
}

// names lists the hits' pages in order.
func names(results search.Results) []string {
	var found []string
	for _, hit := range results.Hits {
		name, _, _ := strings.Cut(hit.URL[strings.LastIndex(hit.URL, "/")+1:], "#")
		found = append(found, name)
	}
	return found
}

// expect checks that each query finds just the named pages, in any order, without being corrected.
func expect(t *testing.T, index *search.Index, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		results := ask(t, index, search.Query{Text: text})
		got := slices.Sorted(slices.Values(names(results)))
		if strings.Join(got, " ") != want || results.Total != len(got) || results.Corrected != "" {
			t.Errorf("%q found %q (total %d, corrected to %q), want %q", text, got, results.Total, results.Corrected, want)
		}
	}
}
