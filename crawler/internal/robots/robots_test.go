package robots

import (
	"flag"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"pgregory.net/rapid"
)

func TestRules(t *testing.T) {
	for _, c := range []struct{ name, file, open, shut string }{
		{"no groups", "Disallow: /", "/a", ""},
		{"an empty rule", "User-agent: *\nDisallow:", "/a", ""},
		{"the longest rule", "User-agent: *\nAllow: /a/b\nDisallow: /a\nDisallow: /a/b/c", "/a/b /A", "/a /ab /a/b/c"},
		{"a tie", "User-agent: *\nDisallow: /a\nAllow: /a", "/a", ""},
		{"stars and ends", "User-agent: *\nDisallow: /*.zip$\nDisallow: /*?*sort=\nDisallow: /x$", "/a.zip?1 /sort= /xy", "/a/b.zip /l?p=1&sort=2 /x"},
		{"a dollar inside", "User-agent: *\nDisallow: /a$b\nDisallow: /%2A", "/a /c", "/a$b /a%24b /*"},
		{"escapes", "User-agent: *\nDisallow: /茶\nDisallow: /%7euser\nDisallow: /a%2fb", "/a/b", "/%e8%8c%b6 /~user /%7Euser /a%2Fb"},
		{"the file itself", "User-agent: *\nDisallow: /", "/robots.txt", "/robots.txt.bak"},
		{"our own group alone", "User-agent: *\nDisallow: /\nUser-agent: SITEKEEP/1.0\nDisallow: /a", "/b", "/a"},
		{"our own group, empty", "User-agent: *\nDisallow: /\nUser-agent: sitekeep", "/b", ""},
		{"a similar name", "User-agent: site\nUser-agent: sitekeeper\nUser-agent: sitekeep2\nDisallow: /", "/a", ""},
		{"merged groups", "User-agent: sitekeep\nDisallow: /a\nUser-agent: x\nDisallow: /b\nUser-agent: sitekeep\n\nUser-agent: y\nDisallow: /c", "/b", "/a /c"},
		{"a full-width colon", "User-agent：*\nDisallow：/a", "/b", "/a"},
	} {
		rules := Parse([]byte(c.file), Token)
		for want, targets := range map[bool]string{true: c.open, false: c.shut} {
			for target := range strings.FieldsSeq(targets) {
				if got, line := rules.Allows(target); got != want {
					t.Errorf("%s: %s is allowed: %v, by %q", c.name, target, got, line)
				}
			}
		}
	}
}

func TestCrawlDelayBelongsToTheNamesAboveIt(t *testing.T) {
	for file, want := range map[string]time.Duration{
		"User-agent: *\nCrawl-delay: 0.25":                                       250 * time.Millisecond,
		"User-agent: *\nCrawl-delay: 1,5 s":                                      1500 * time.Millisecond,
		"User-agent: *\nCrawl-delay: 1\n\nUser-agent: greedy\nCrawl-delay: 90":   time.Second,
		"User-agent: *\nCrawl-delay: 9\n\nUser-agent: sitekeep\nCrawl-delay: 2":  2 * time.Second,
		"User-agent: greedy\nCrawl-delay: 90\n\nUser-agent: *\nCrawl-delay: NaN": -1,
		"User-agent: *\nCrawl-delay: -3":                                         -1,
		"User-agent: *\nCrawl-delay: 1e30":                                       longestDelay,
	} {
		if got := Parse([]byte(file), Token).CrawlDelay; (got == nil) != (want < 0) || got != nil && *got != want {
			t.Errorf("%q: got %v, want %v", file, got, want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const file = "User-agent: * # all\n\n  DISALLOW :\t/thé\u00a0\nSitemap: https://a.test/map.xml"
	for name, e := range map[string]encoding.Encoding{
		"UTF-8 with a mark": unicode.UTF8BOM, "Windows-1252": charmap.Windows1252,
		"UTF-16LE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16BE with no mark": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"UTF-32": utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
	} {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			saved, _ := e.NewEncoder().Bytes([]byte(strings.ReplaceAll(file, "\n", end)))
			rules := Parse(saved, Token)
			if allowed, _ := rules.Allows("/th%C3%A9"); allowed || !slices.Equal(rules.Sitemaps, []string{"https://a.test/map.xml"}) {
				t.Errorf("%s, %q: %+v", name, end, rules)
			}
		}
	}
}

func TestALineCutByTheLimitIsDropped(t *testing.T) {
	const head, tail = "User-agent: *\n#", "\nDisallow: /"
	file := head + strings.Repeat("-", Limit-len(head)-len(tail)) + tail + "private"
	if allowed, line := Parse([]byte(file), Token).Allows("/public"); !allowed {
		t.Errorf("refused by %q", line)
	}
}

func TestMatchingAgreesWithARegularExpression(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		pattern, target := rapid.StringMatching(`/[ab/*]{0,6}\$?`).Draw(t, "pattern"), rapid.StringMatching(`/[ab/]{0,8}`).Draw(t, "target")
		want := regexp.MustCompile("^" + strings.ReplaceAll(pattern, "*", ".*")).MatchString(target)
		if got := newRule(false, pattern).matches(target); got != want {
			t.Fatalf("got %v", got)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add([]byte("User-agent: *\nDisallow: /a*%2f$\nAllow: /é\nCrawl-delay: 1.5\nSitemap: /s"), "/a/%2F")
	f.Add([]byte("\xff\xfeU\x00s\x00"), "/")
	f.Fuzz(func(t *testing.T, file []byte, target string) {
		rules := Parse(file, Token)
		allowed, line := rules.Allows(target)
		if allowed == strings.HasPrefix(line, "Disallow: ") || strings.ContainsAny(line, "\r\n\x1b") {
			t.Errorf("allowed is %v, by %q", allowed, line)
		}
		if delay := rules.CrawlDelay; delay != nil && (*delay < 0 || *delay > longestDelay) {
			t.Errorf("a delay of %v", delay)
		}
		if once := canonical(target); canonical(once) != once {
			t.Errorf("%q has no one spelling", target)
		}
	})
}
