package weburl

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"sitekeep/crawler/reason"
)

func TestTyped(t *testing.T) {
	for text, want := range map[string]string{
		"example.org":                 "https://example.org/",
		"  “WWW.Example.ORG/Docs/”\n": "https://www.example.org/Docs/",
		"<HTTP://example.org:80/a b>": "http://example.org/a%20b",
		"example.org:8443/x":          "https://example.org:8443/x",
		"example.org:80":              "http://example.org/",
		"localhost:3000":              "http://localhost:3000/",
		"192.0.2.7/wiki":              "http://192.0.2.7/wiki",
		"192.0.2.7:443":               "https://192.0.2.7/",
		"[::1]:8080":                  "http://[::1]:8080/",
		"//example.org/a":             "https://example.org/a",
		"https:/example.org":          "https://example.org/",
		"ann:secret@example.org":      "https://ann:secret@example.org/",
		"ｈｔｔｐ：／／ｅｘａｍｐｌｅ。ｏｒｇ／ａ？ｂ＝１":     "http://example.org/a?b=1",
		"http：//127。0。0。1：8000/":       "http://127.0.0.1:8000/",
		"example.org/（一）。":             "https://example.org/%EF%BC%88%E4%B8%80%EF%BC%89",
		"\u200bbücher.example/#/start": "https://xn--bcher-kva.example/#/start",
	} {
		if got, err := Typed(text); got != want {
			t.Errorf("Typed(%q) = %q, %v; want %q", text, got, err, want)
		}
	}
	for text, want := range map[string]reason.Code{
		" \t":                     reason.AddressEmpty,
		"how to bake bread":       reason.AddressMalformed,
		"example,org":             reason.AddressMalformed,
		"example..org":            reason.AddressMalformed,
		"http://":                 reason.AddressMalformed,
		"example.org:99999":       reason.AddressMalformed,
		"/home/ann/page.html":     reason.AddressMalformed,
		"ftp://example.org/":      reason.AddressNotWeb,
		"mailto:ann@example.org":  reason.AddressNotWeb,
		"javascript:alert(1)":     reason.AddressNotWeb,
		`C:\Users\ann\index.html`: reason.AddressNotWeb,
		"example.org/" + strings.Repeat("a", MaxLength): reason.AddressOverlong,
	} {
		if got, err := Typed(text); !want.Is(err) {
			t.Errorf("Typed(%.40q) = %q, %v; want %s", text, got, err, want)
		}
	}
	if HasScheme("localhost:80") || !HasScheme(" ｈｔｔｐ：//a") {
		t.Error("HasScheme takes a port for a scheme, or misses a full-width one")
	}
}

func TestAnAddressIsFoundInPastedText(t *testing.T) {
	const page = "http://example.org/docs/"
	for _, text := range []string{
		"https://" + page, "https:// " + page, "http//example.org/docs/", "(" + page + ")", "（" + page + "）", "[" + page + "]", "[Docs](" + page + ")",
		"[example.org](" + page + ` "Docs")`, "Docs: " + page + ".", "【文档】 " + page + " 复制打开", "看看" + page + "，很不错", page + "，很不错",
		page + " via Ann", "Docs\n" + page + "\nSent from my phone", `<a href="` + page + `">` + page + "</a>", "view-source:" + page, "(see " + page + "), then",
	} {
		if got, err := Typed(text); got != page || !HasScheme(text) {
			t.Errorf("Typed(%q) = %q, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"(example.org)": "https://example.org/", "[::1]": "http://[::1]/", "Go to www.example.org/a!": "https://www.example.org/a",
		"See (" + page + "Plum_(fruit)).": page + "Plum_(fruit)", page + "Plums,_Inc.": page + "Plums,_Inc.", page + "a)": page + "a)",
		page + "my big file.pdf": page + "my%20big%20file.pdf", page + "?to=https://b.test/": page + "?to=https://b.test/",
		"archive.test/2020/" + page: "https://archive.test/2020/" + page, "old.www.example.org": "https://old.www.example.org/",
		"http://www。example。org/a": "http://www.example.org/a", "https://a.test/ or https://b.test/": "", "javascript:open('" + page + "')": "",
	} {
		if got, err := Typed(text); got != want {
			t.Errorf("Typed(%q) = %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestATypedNameFallsBackToHTTP(t *testing.T) {
	certificate, refused := reason.BadCertificate.With(), reason.ConnectionRefused.With()
	for _, c := range []struct {
		typed               string
		secure, plain, want error
	}{
		{"a.test", certificate, nil, nil}, {"a.test", reason.NoHTTPS.With(), refused, refused}, {"a.test", certificate, refused, certificate},
		{"https://a.test", certificate, nil, certificate}, {"me:secret@a.test", certificate, nil, certificate},
	} {
		got := AtTyped(c.typed, func(address string) error {
			return map[string]error{"https": c.secure, "http": c.plain}[Scheme(address)]
		})
		if !errors.Is(got, c.want) {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestResolve(t *testing.T) {
	base := NewBase("http://example.org/a/b/c?q=1#top", "")
	for ref, want := range map[string]string{
		"":                  "http://example.org/a/b/c?q=1",
		"#x":                "http://example.org/a/b/c?q=1#x",
		"?z":                "http://example.org/a/b/c?z",
		"../../../../d":     "http://example.org/d",
		"..":                "http://example.org/a/",
		"d/%2e%2E/e":        "http://example.org/a/b/e",
		" pics\\é 1.png\n":  "http://example.org/a/b/pics/%C3%A9%201.png",
		"//Other.example":   "http://other.example/",
		"https://a.b:443/x": "https://a.b/x",
		"http://0x7f.1/":    "http://127.0.0.1/",
		"/notes/data:text":  "http://example.org/notes/data:text",
		"java\tscript:go()": "",
		"http://[nonsense/": "",
	} {
		if got, err := base.Resolve(ref); got != want || (err == nil) != (want != "") {
			t.Errorf("Resolve(%q) = %q, %v; want %q", ref, got, err, want)
		}
	}
}

func TestQueriesUseThePagesEncodingAndPathsDoNot(t *testing.T) {
	got, _ := NewBase("http://example.org/", "gbk").Resolve("茶?q=茶😀#茶")
	if want := "http://example.org/%E8%8C%B6?q=%B2%E8%26%23128512%3B#%E8%8C%B6"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSplit(t *testing.T) {
	for tail, want := range map[string][2]string{
		"": {}, "#top": {"", "top"}, "#/": {}, "#!/": {}, "#/#top": {"", "top"},
		"#/guide": {"#/guide", ""}, "#!/a/b?c#d": {"#!/a/b?c", "d"},
	} {
		if page, fragment := Split("http://a.b/" + tail); page != "http://a.b/"+want[0] || fragment != want[1] {
			t.Errorf("Split(%q) = %q, %q", tail, page, fragment)
		}
	}
}

func TestKey(t *testing.T) {
	groups := [][]string{
		{"http://example.org/", "https://www.example.org/?#top", "https://u:p@example.org/#/"},
		{"http://example.org:81/"},
		{"http://example.org/#/x"},
		{"http://example.org/~a_(b)|%c3%a9", "http://example.org/%7Ea%5f%28b%29%7c%C3%A9"},
		{"http://example.org/a/b"},
		{"http://example.org/a%2Fb"},
		{"http://example.org/A/b"},
		{"http://example.org/a/b?utm_source=x"},
	}
	seen := map[string]bool{}
	for _, group := range groups {
		key := Key(group[0])
		if seen[key] {
			t.Errorf("%s shares the key %s with another page", group[0], key)
		}
		seen[key] = true
		for _, address := range group {
			if Key(address) != key {
				t.Errorf("Key(%s) = %s, want %s", address, Key(address), key)
			}
		}
	}
}

func TestCleanAndBlank(t *testing.T) {
	hex := strings.Repeat("a1", 16)
	for _, c := range []struct{ in, cleaned, rule, blanked string }{
		{"/p?sid=12&x", "/p?sid=12&x", "", "/p?sid=12&x"},
		{"/p?t=3&sid=" + hex + "#c", "/p?t=3#c", RuleSessionID, "/p?t=3&sid=#c"},
		{"/p;v=2;JSESSIONID=Z9/q?gclid=1", "/p;v=2/q", RuleSessionID, "/p;v=2;JSESSIONID=/q?gclid=1"},
		{"/p?UTM_term=a&id=2", "/p?id=2", RuleTracking, "/p?UTM_term=a&id=2"},
	} {
		const site = "http://a.b"
		if cleaned, rule := Clean(site + c.in); cleaned != site+c.cleaned || rule != c.rule {
			t.Errorf("Clean(%s) = %s, %q", c.in, cleaned, rule)
		}
		if got := Blank("http://u:p@a.b" + c.in); got != site+c.blanked {
			t.Errorf("Blank(%s) = %s", c.in, got)
		}
	}
}

func TestParts(t *testing.T) {
	for address, want := range map[string]string{
		"https://u:p@www.a.b:81/x/y?q=1#f?g": "www.a.b a.b:81 https://www.a.b:81 /x/y q=1",
		"http://[::1]:81":                    "::1 [::1]:81 http://[::1]:81 / ",
	} {
		got := strings.Join([]string{Host(address), Site(address), Origin(address), Path(address), Query(address)}, " ")
		if got != want {
			t.Errorf("%s: got %q, want %q", address, got, want)
		}
	}
}

func checkResolve(t *testing.T, address, ref string) {
	t.Helper()
	base := NewBase(address, "")
	got, err := base.Resolve(ref)
	if want, _ := base.resolveFully(ref); got != want {
		t.Fatalf("%q on %q: the short way gives %q, the parser %q", ref, address, got, want)
	}
	if err != nil {
		return
	}
	if !strings.HasPrefix(got, "http://") && !strings.HasPrefix(got, "https://") {
		t.Fatalf("%q is no web address", got)
	}
	cleaned, _ := Clean(got)
	if again, rule := Clean(cleaned); again != cleaned || rule != "" {
		t.Fatalf("%q is cleaned to %q, then %q", got, cleaned, again)
	}
	if Site(Blank(got)) != Site(got) || !strings.HasPrefix(Key(got), Site(got)+"/") {
		t.Fatalf("%q changes its site", got)
	}
}

func TestTheShortWayAgreesWithTheParser(t *testing.T) {
	pieces := strings.Fields(`/ / // . .. ../ ./ %2e %2E % ? # : @ a b.c 1 80 0x1 http:// https:// http: xn-- [ ] é ' \ ; = & sid`)
	random := rand.New(rand.NewPCG(1, 2))
	text := func() (s string) {
		for range random.IntN(7) {
			s += pieces[random.IntN(len(pieces))]
		}
		return s
	}
	for range 30000 {
		checkResolve(t, "http://example.org/"+text(), text())
	}
}

func FuzzResolve(f *testing.F) {
	f.Add("http://example.org/a/b?c", "../d;jsessionid=1?utm_a=b#/e")
	f.Add("https://[::1]:8/", "http://127.0.0.1:81/%2e/")
	f.Fuzz(func(t *testing.T, address, ref string) {
		checkResolve(t, address, ref)
		if typed, err := Typed(ref); err == nil && Host(typed) == "" {
			t.Fatalf("%q has no host", typed)
		}
	})
}

func BenchmarkResolve(b *testing.B) {
	base := NewBase("https://example.org/docs/library/index.html", "")
	for b.Loop() {
		address, _ := base.Resolve("../reference/datamodel.html#object.__init__")
		Key(address)
	}
}
