package scope

import "testing"

func TestTheNearestSectionDecides(t *testing.T) {
	s := New(Config{Start: "https://example.org/", Sections: map[string]bool{
		"/guide/": false, "/guide/advanced/": true, "/guide/advanced/old": false, "/%E6%BD%AE/": false, "/a*/": false,
	}})
	for path, want := range map[string]Verdict{
		"/about":                {true, InScope},
		"/guides/one":           {true, InScope},
		"/guide":                {false, NotIncluded},
		"/guide/one":            {false, NotIncluded},
		"/guide/advanced":       {true, InScope},
		"/guide/advanced/two":   {true, InScope},
		"/guide/advanced/old/x": {false, "exclude:/guide/advanced/old/"},
		"/潮/x":                  {false, "exclude:/潮/"},
		"/ab/x":                 {true, InScope},
	} {
		if got := s.Page("https://example.org" + path); got != want {
			t.Errorf("%s: got %v, want %v", path, got, want)
		}
	}
	for address, want := range map[string]bool{
		"https://example.org/guide/all.pdf": true, "https://example.org/潮/x.pdf": false, "https://example.net/潮/x.pdf": true,
	} {
		if got := s.File(address); got.Admit != want {
			t.Errorf("%s: got %v", address, got)
		}
	}
}
