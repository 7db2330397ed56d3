package search_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"sitekeep/search"
)

func TestWordsPhrasesAndExclusions(t *testing.T) {
	expect(t, indexOf(t,
		page("1", "One", "<p>The kettle is not boiling yet.</p><p>Pour slowly.</p>"),
		page("2", "Two", "<p>Is the kettle not boiled? Then wait for the tea.</p>"),
		page("3", "Three", "<p>Green tea, <b>cold</b> water.</p>"),
	), map[string]string{
		"kettle": "1 2", "kettle tea": "2", "KETTLES": "1 2", "boil": "1 2", "is not": "1 2",
		`"is not"`: "1", `“kettle is not”`: "1", `"tea cold water"`: "3", `"kettle is not`: "1",
		`"not boils"`: "", `"kettles"`: "", `"ketle"`: "", `"boiling not"`: "", `"yet pour"`: "",
		"kettle -tea": "1", "tea -kettles": "3", `kettle -"not boiled"`: "1", `kettle -"boiled not"`: "1 2", "-tea": "",
		"tea - water": "3", "kettle AND": "", "title:kettle": "", "(kettle)*": "1 2",
	})
}

func TestFolding(t *testing.T) {
	expect(t, indexOf(t,
		page("latin", "A", "<p>Crème brûlée in der Straße, Łódź, ﬁnancial co&shy;operation</p>"),
		page("wide", "B", "<p>ＵＳＢ３ ｶﾞｲﾄﾞ</p>"),
		page("russian", "C", "<p>Ёлка и мой дом</p>"),
		page("decomposed", "D", "<p>re\u0301sume\u0301 か\u3099らす</p>"),
	), map[string]string{
		"creme BRULEE": "latin", "strasse": "latin", "lodz": "latin", "financial": "latin", "cooperation": "latin", "ｃｒèｍｅ": "latin",
		"usb3": "wide", "ガイド": "wide", "カイト": "", "елка": "russian", `"мои"`: "", "résumé": "decomposed", "がらす": "decomposed", "からす": "",
	})
}

func TestStemmingFollowsEachPagesLanguage(t *testing.T) {
	expect(t, indexOf(t,
		inLanguage("de", page("de", "A", "<p>Die Häuser der Kinder</p>")),
		inLanguage("en", page("en", "B", "<p>A kinder way of making copies</p>")),
		inLanguage("es", page("es", "C", "<p>Las instalaciones</p>")),
		inLanguage("ru", page("ru", "D", "<p>Много книгами</p>")),
		page("undeclared", "E", "<p>Les chevaux sont dans le pré et les portes sont fermées pour la nuit.</p>"),
	), map[string]string{
		"haus": "de", "kindes": "de", "make copy": "en", "instalación": "es", "instalacion": "es", "книга": "ru", "cheval": "undeclared", "fermer": "undeclared",
	})
}

func TestIdentifiers(t *testing.T) {
	index := indexOf(t,
		page("join", "A", "<p>Call <code>os.path.join</code> here.</p>"),
		page("apart", "B", "<p>Join the path that the os prefers, then dump pg. Written in C.</p>"),
		page("dump", "C", "<p>Run pg_dump, then getElementById.</p>"),
		page("plus", "D", "<p>Written in C++ with --verbose and -v.</p>"),
		page("sharp", "E", "<p>Written in C#.</p>"),
	)
	expect(t, index, map[string]string{
		"pg_dump": "dump", "dump": "apart dump", "element": "dump", "getelementbyid": "dump", `"pg dump"`: "",
		"C++": "plus", "c#": "sharp", "written c": "apart plus sharp", "--verbose": "plus", "-v": "plus", `"path.join"`: "join",
	})
	for text, want := range map[string]string{"os.path.join": "join", "path.join": "join", "written c": "apart"} {
		if got := names(ask(t, index, search.Query{Text: text})); got[0] != want {
			t.Errorf("%q found %q, want %q first", text, got, want)
		}
	}
}

func TestScriptsWithoutSpaces(t *testing.T) {
	index := indexOf(t,
		page("simple", "甲", "<p>用apt安装软件包，然后配置\n网络。</p>"),
		page("traditional", "乙", "<p>這個軟件的網絡設定。</p>"),
		page("broken", "丙", "<p>很柔软。件数不多。</p>"),
		page("japanese", "丁", "<p>パンとバスを待つ。</p>"),
		page("korean", "戊", "<p>서울에서 만나요</p>"),
		page("thai", "己", "<p>ภาษาไทยง่าย</p>"),
	)
	expect(t, index, map[string]string{
		"软件": "simple traditional", "網絡": "simple traditional", "软": "broken simple traditional", "件软": "", "配置网络": "simple",
		"apt安装": "simple", "安装 APT": "simple", "软件 -设定": "simple", "「软件包」": "simple",
		"パン": "japanese", "バン": "", "ハス": "", "서울": "korean", "ไทย": "thai", `"安装配置网络"`: "",
	})
	if got := ask(t, index, search.Query{Text: "安装配置网络"}); got.Corrected != "安装 配置网络" || got.Total != 1 {
		t.Errorf("a run of two words gave %+v", got)
	}
}

func TestLastWordWhileTyping(t *testing.T) {
	index := indexOf(t, page("1", "A", "<p>A red cat sleeps.</p>"), page("2", "B", "<p>The red catalogue of zebras.</p>"))
	for text, want := range map[string]int{"cat": 2, "cat ": 1, "red z": 1, "z": 1, `"red cata`: 1, `"red cata"`: 0, "cata red": 1} {
		got := ask(t, index, search.Query{Text: text, Typing: true})
		if got.Total != want || (got.Corrected != "") != (text == "cata red") {
			t.Errorf("%q found %d as %q, want %d", text, got.Total, got.Corrected, want)
		}
	}
	expect(t, index, map[string]string{"cat": "1", "catal": "2", "red zeb": "2"})
}

func TestDidYouMean(t *testing.T) {
	index := indexOf(t,
		page("1", "Harbour lighthouse", "<p>The keeper winds the clockwork of model x1200.</p>"),
		page("2", "Ferry", "<p>The ferry carries wheat. Расписание.</p>"),
		page("3", "Mill", "<p>A wheel turns.</p>"),
	)
	for text, want := range map[string]string{
		"Lihgthouse": "Lighthouse", "harbor keeper": "harbour keeper", "CLOKWORK": "CLOCKWORK", "lighthuose -ferry": "lighthouse -ferry",
		"ligthhuose": "lighthouse", "ferry wheet": "ferry wheat", "wheet turns": "wheel turns", "распсиание": "расписание",
		"keeper_winds": "keeper winds", "x1300": "", "xylophone": "", "ferry": "", "keeper winds wheat": "keeper winds",
	} {
		if got := ask(t, index, search.Query{Text: text}); got.Corrected != want || want != "" && got.Total != 1 {
			t.Errorf("%q was corrected to %q with %d hits, want %q", text, got.Corrected, got.Total, want)
		}
	}
}

func TestSites(t *testing.T) {
	other := page("3", "C", "<p>otter three</p>")
	other.Site, other.URL = "b", "http://docs.bücher.test:8080/3"
	other.URL = strings.Replace(other.URL, "bücher", "xn--bcher-kva", 1)
	index := indexOf(t, page("1", "A", "<p>otter one</p>"), page("2", "B", "<p>otter two</p>"), other)
	expect(t, index, map[string]string{
		"otter site:example.org": "1 2", "site:https://WWW.Example.org/x otter": "1 2", "otter site:bücher.test": "3", "otter site:docs.bücher.test:8080": "3",
		"otter -site:example.org": "3", "otter site:ample.org": "", "otter site:": "1 2 3",
	})
	if got := ask(t, index, search.Query{Text: "otter", Limit: 1}); got.Total != 3 || got.BySite["a"] != 2 || got.BySite["b"] != 1 || len(got.Hits) != 1 {
		t.Errorf("the whole library gave %+v", got)
	}
	if got := ask(t, index, search.Query{Text: "otter", Sites: []string{"b"}}); got.Total != 1 || got.Hits[0].Site != "b" || got.Hits[0].ID != 3 {
		t.Errorf("one site gave %+v", got)
	}
	if got := ask(t, index, search.Query{Text: "otter", Sites: []string{}}); got.Total != 0 {
		t.Errorf("no site gave %+v", got)
	}
}

func TestPagesOfResultsDoNotOverlap(t *testing.T) {
	var documents []search.Document
	for i := range 95 {
		documents = append(documents, page(fmt.Sprint(i), "Log", fmt.Sprintf("<p>Entry %d. %s</p>", i, strings.Repeat("heavy rain ", 1+i%7))))
	}
	index := indexOf(t, documents...)
	for _, text := range []string{"rain", `"heavy rain"`} {
		var all []string
		for offset := 0; offset < 105; offset += 15 {
			results := ask(t, index, search.Query{Text: text, Offset: offset, Limit: 15})
			if all = append(all, names(results)...); results.Total != 95 || results.Estimated {
				t.Errorf("%q at %d has a total of %d", text, offset, results.Total)
			}
		}
		if slices.Sort(all); len(all) != 95 || len(slices.Compact(all)) != 95 {
			t.Errorf("%q gave %d hits, or some twice", text, len(all))
		}
	}
}

func TestNoQueryIsAnError(t *testing.T) {
	index := indexOf(t, page("1", "A tea", "<h2 id=x>茶 😀 tea</h2><p>😀 tea_pot C++ 软件 é tea</p><footer>pot</footer>"))
	expect(t, index, map[string]string{
		"": "", "  ": "", `"`: "", `-""`: "", `*?!/\[](){}~^:`: "", "___": "", "\x00\xff": "", "\u0301": "",
		strings.Repeat("tea ", 1<<18): "1", strings.Repeat("x", 1<<20): "", strings.Repeat("软", 1<<16): "",
	})
	pieces := rapid.SampledFrom([]string{"tea", "te", "pot", "_", " ", " ", `"`, "-", "site:", "++", "软", "件", "茶", "é", "\u0301", "😀", "\xff", "C", "ﾞ", "İ", "teaa"})
	rapid.Check(t, func(r *rapid.T) {
		q := search.Query{Text: strings.Join(rapid.SliceOfN(pieces, 0, 9).Draw(r, "text"), ""), Typing: rapid.Bool().Draw(r, "typing")}
		results, err := index.Search(t.Context(), q)
		if err != nil || results.Total != len(results.Hits) {
			r.Fatalf("%+v, %v", results, err)
		}
		for _, hit := range results.Hits {
			for _, mark := range hit.Marks {
				if marked := string(utf16.Decode(utf16.Encode([]rune(hit.Snippet))[mark[0]:mark[1]])); !slices.Contains(hit.Terms, marked) {
					r.Fatalf("%q is marked in %+v", marked, hit)
				}
			}
		}
	})
}
