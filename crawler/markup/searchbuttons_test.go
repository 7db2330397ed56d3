package markup

import (
	"strings"
	"testing"
)

func TestASearchButtonOpensABox(t *testing.T) {
	for page, want := range map[string]bool{
		`<button class="DocSearch"><span>Search</span><kbd>K</kbd></button>`:  true,
		`<button aria-label="搜索"></button>`:                                   true,
		`<div id="search-button"><a href="?search=">Search</a></div>`:         true,
		`<a class="menu-link" href="/docs/search">Search</a>`:                 false,
		`<button class="research-button">Papers</button>`:                     false,
		`<form><input name="q"><button class="search-btn">Go</button></form>`: false,
		`<div><input name="q"><button class="search-btn">Go</button></div>`:   false,
		`<button class="search-close"></button>`:                              false,
	} {
		document, err := Parse([]byte(page), "text/html")
		if err != nil {
			t.Fatal(err)
		}
		document.AddSearchBox()
		got := string(document.Render())
		if strings.Contains(got, `<label for="`+searchBoxID) != want || strings.Contains(got, searchMark) != want {
			t.Errorf("%s became %s", page, got)
		}
	}
}
