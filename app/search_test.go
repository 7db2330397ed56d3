package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"sitekeep/backend"
)

func TestTextBehindControlsIsFound(t *testing.T) {
	page, err := os.ReadFile("testdata/controls.html")
	if err != nil {
		t.Fatal(err)
	}
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/":
			_, _ = w.Write(page)
		case strings.HasSuffix(r.URL.Path, ".svg"):
			w.Header().Set("Content-Type", "image/svg+xml")
			_, _ = fmt.Fprint(w, `<svg xmlns="http://www.w3.org/2000/svg" width="120" height="80"/>`)
		default:
			http.NotFound(w, r)
		}
	}))
	defer site.Close()
	p := newProgram(t)
	if got := p.run("mirror", site.URL, "--pace", "fast"); got.code != 0 {
		t.Fatalf("%+v", got)
	}
	for place, word := range map[string]string{
		"a dialog that was hidden":         "deposits",
		"a dialog that a script makes":     "michaelmas",
		"a dialog element":                 "kintsugi",
		"a tooltip":                        "unglazed",
		"the term before a tooltip":        "bisque",
		"the phrase around a tooltip":      "bisque along",
		"a tooltip made by styles":         "slipware",
		"a tooltip in a heading":           "pyrometer",
		"the heading before a tooltip":     "firing",
		"a popover that a script makes":    "watermill",
		"the button before a popover":      "parking",
		"a popover of the browser's":       "chaperone",
		"details that a script fills":      "seafreight",
		"details that a script holds shut": "lustreware",
		"a lightbox's first caption":       "tenmoku",
		"a lightbox's second caption":      "celadon",
	} {
		var found backend.SearchResults
		if p.ask(&found, "search", `"`+word+`"`); found.Total != 1 || !strings.Contains(strings.ToLower(found.Hits[0].Section+found.Hits[0].Snippet), word) {
			t.Errorf("%q, in %s: %+v", word, place, found)
		}
	}
}
