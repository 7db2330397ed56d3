package portable

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sitekeep/search/internal/words"
)

const hostileTitle = `<img src=x onerror=alert(1)></script>`

// writeSite indexes a site with enough words for several shards, in two volumes.
func writeSite(create func(string, []byte) error, language string) error {
	w := NewWriter(create, Options{Title: hostileTitle, Language: language})
	add := func(path, title, body string) {
		content := "<title>" + title + "</title><nav><a href=/>Menu</a></nav>" + body + "<footer>Quillon</footer>"
		_ = w.Add(path, Document{URL: "https://example.org/" + path, Type: "text/html", Content: []byte(content)})
	}
	add("tea.html", "Tea", "<h1>Tea</h1><p>Green tea.</p><p>Or black tea leaves.</p><h2 id=pot>The kettle</h2><p>The kettle is not boiling yet.</p>")
	add("a b/#1.html", "Notes", "<p>Is the kettle not boiled? Run pg_dump at the café.</p>")
	add("简体.html", "安装", "<p>用apt安装软件包。</p>")
	for i := range 45 {
		var body strings.Builder
		for j := range 300 {
			fmt.Fprintf(&body, "w%dx%d ", j, i)
		}
		add(fmt.Sprintf("log/%d.html", i), "Log", "<p>Heavy rain. "+body.String())
	}
	w.packVolume()
	add("繁體.html", "設定", "<p>這個軟件的設定。柔软。件数</p>")
	add("javascript:x.html", strings.ReplaceAll(hostileTitle, "<", "&lt;"), "<p>hostile &lt;b&gt;</p>")
	add("copy.html", "Tea", "<h1>Tea</h1><p>Green tea.</p><p>Or black tea leaves.</p><h2 id=pot>The kettle</h2><p>The kettle is not boiling yet.</p>")
	return w.Close()
}

func TestSearchingFromDisk(t *testing.T) {
	const tea, notes, simplified, traditional = "./tea.html", "./a%20b/%231.html", "./%E7%AE%80%E4%BD%93.html", "./%E7%B9%81%E9%AB%94.html"
	cases := []struct {
		typed, marks string
		pages        []string
	}{
		{"KETTLES ", "kettle|kettle", []string{tea, notes}},
		{"kett", "kettle|kettle", []string{tea, notes}},
		{"green t", "Green|tea|tea", []string{tea}},
		{`"is not boiling"`, "is not boiling", []string{tea}},
		{`"not is"`, "", nil},
		{"kettle -green", "kettle", []string{notes}},
		{`kettle -"not boiled"`, "kettle", []string{tea}},
		{"dump cafe", "pg_dump|café", []string{notes}},
		{"grene ", "Green", []string{tea}},
		{"w299x44 ", "w299x44", []string{"./log/44.html"}},
		{"软件", "軟件|软件", []string{traditional, simplified}},
		{"APT安裝", "apt安装", []string{simplified}},
		{"設", "設", []string{traditional}},
		{"软件数", "", nil},
		{"menu ", "", nil},
		{`*?"`, "", nil},
		{"green ", "Green", []string{tea}},
		{"hostile", "hostile", []string{"./javascript%3Ax.html"}},
	}
	var typed []string
	for _, c := range cases {
		typed = append(typed, c.typed)
	}
	texts := trickyTexts()
	for name, launch := range map[string]browser{"Chromium": chromium, "Firefox": firefox} {
		for language, want := range map[string][2]string{"en": {"Search this copy", "45 pages"}, "zh-CN": {"搜索此副本", "45 个页面"}} {
			t.Run(name+" "+language, func(t *testing.T) {
				dir := t.TempDir()
				if err := writeSite(func(name string, content []byte) error { save(t, dir, name, content); return nil }, language); err != nil {
					t.Fatal(err)
				}
				got := probe(t, launch, dir, "heavy rain", typed, texts)
				if first := got.Screens[0]; got.Heading != want[0] || first.Status != want[1] || len(first.Links) != 20 || len(got.Screens[1].Links) != 40 {
					t.Errorf("%q opened with %q and %d hits, then %d", got.Heading, first.Status, len(first.Links), len(got.Screens[1].Links))
				}
				for i, c := range cases {
					shown := got.Screens[2+i]
					var pages []string
					for _, link := range shown.Links {
						pages = append(pages, strings.Split(link, "#")[0])
					}
					if !slices.Equal(pages, c.pages) || strings.Join(shown.Marks, "|") != c.marks || strings.Contains(shown.Status, "“green") != (c.typed == "grene ") {
						t.Errorf("%q showed %+v", c.typed, shown)
					}
				}
				if links, titles := got.Screens[2].Links, got.Screens[len(cases)+1].Titles; !slices.Contains(links, tea+"#pot:~:text=kettle,-is%20not%20boiling") || !slices.Contains(titles, hostileTitle) {
					t.Errorf("got the links %q and the titles %q", links, titles)
				}
				if links := got.Screens[len(cases)].Links; !slices.Equal(links, []string{tea + "#:~:text=Green,-tea."}) {
					t.Errorf("a text fragment runs into the next paragraph: %q", links)
				}
				for i, text := range texts {
					if want := termsOf(text); got.Terms[i] != want {
						t.Errorf("%+q is %+q to the page and %+q to the app", text, got.Terms[i], want)
					}
				}
			})
		}
	}
}

func termsOf(text string) string {
	var terms []string
	var s words.Scanner
	for s.Reset(text); s.Next(); {
		term := string(s.Term)
		for part := range s.Parts {
			term += "/" + string(part)
		}
		terms = append(terms, term)
	}
	return strings.Join(terms, " ")
}

func trickyTexts() []string {
	pieces := strings.Split("a|B|Zy|XML|7|_|__| | |.|-|'|+|++|#|C|ß|ẞ|É|e\u0301|\u0301|İ|ı|Ø|Σ|ς|ά|Й|и\u0306|ё|ﬁ|ǅ|²|½|Ａ|９|＿|＋＋|＃|软|軟|體|々|〇|𠮷|\uf900|葛\U000e0100|"+
		"が|か\u3099|ｶﾞ|ﾊﾟ|ｰ|ー|・|。|한|\u1112\u1161\u11ab|ㄱ|ที่|ำ|๑|ក្|مَر|ـ|שָׁ|कि|😀|❤\ufe0f|𝐀|\u00a0|"+strings.Repeat("é", 40), "|")
	random := rand.New(rand.NewPCG(3, 4))
	texts := slices.Clone(pieces)
	for range 600 {
		var text strings.Builder
		for range 2 + random.IntN(6) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		texts = append(texts, text.String())
	}
	return texts
}

func TestTheSameSiteGivesTheSameFiles(t *testing.T) {
	var runs [2]map[string]string
	for i := range runs {
		runs[i] = map[string]string{}
		if err := writeSite(func(name string, content []byte) error { runs[i][name] = string(content); return nil }, "en"); err != nil {
			t.Fatal(err)
		}
	}
	if !maps.Equal(runs[0], runs[1]) || runs[0][folder+"terms-0-2.js"] == "" || runs[0][folder+"terms-1-0.js"] == "" {
		t.Errorf("the runs differ, or lack shards: %q", slices.Sorted(maps.Keys(runs[0])))
	}
	for name, content := range runs[0] {
		if !strings.HasPrefix(name, "sitekeep-search") || strings.Contains(content, "<img") {
			t.Errorf("%s is misnamed, or holds the site's markup", name)
		}
	}
}

func TestAFailedWriteIsReported(t *testing.T) {
	full, calls := errors.New("full"), 0
	if err := writeSite(func(string, []byte) error { calls++; return full }, ""); !errors.Is(err, full) || calls != 1 {
		t.Errorf("got %v after %d writes", err, calls)
	}
}
