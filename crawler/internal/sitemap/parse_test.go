package sitemap

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"sitekeep/crawler/reason"
)

func parseAll(body io.Reader) (listing, error) {
	p := &parser{spend: func(int) error { return nil }, room: func(Kind, int) error { return nil }}
	err := p.parse(body)
	return p.listing, err
}

func (l listing) locs() []string {
	var locs []string
	for _, it := range l.items {
		locs = append(locs, it.loc)
	}
	return locs
}

func wrap(root, entry string, locs ...string) string {
	text := "<" + root + ` xmlns="` + protocolSpace + `">`
	for _, loc := range locs {
		text += "\n<" + entry + "><loc>" + loc + "</loc></" + entry + ">"
	}
	return text + "</" + root + ">"
}

func urlset(locs ...string) string { return wrap("urlset", "url", locs...) }
func index(locs ...string) string  { return wrap("sitemapindex", "sitemap", locs...) }

func packed(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return out.String()
}

func saved(e encoding.Encoding, text string) string {
	text, _ = e.NewEncoder().String(text)
	return text
}

func TestEveryFormOfOneListReadsTheSame(t *testing.T) {
	const a, b = "http://a.test/thé", "http://a.test/?x=1&amp;y"
	plain, lines := urlset(a, "http://a.test/?x=1&amp;amp;y"), a+"\n\n"+b
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	for name, c := range map[string]struct {
		kind Kind
		text string
	}{
		"plain":            {URLSet, plain},
		"a mark, blanks":   {URLSet, "\uFEFF\r\n\uFEFF <?xml version=\"1.0\"?><!-- c -->" + plain + "<b>junk"},
		"CDATA":            {URLSet, urlset("\u00a0\n"+a, " <![CDATA["+b+"]]> ")},
		"packed twice":     {URLSet, packed(packed(plain))},
		"UTF-16":           {URLSet, saved(utf16, `<?xml version="1.0" encoding="UTF-16"?>`+plain)},
		"once Latin-1":     {URLSet, saved(utf16, `<?xml version="1.0" encoding="ISO-8859-1"?>`+plain)},
		"once UTF-16":      {URLSet, `<?xml version="1.0" encoding="utf-16"?>` + plain},
		"GBK":              {URLSet, saved(simplifiedchinese.GBK, `<?xml version="1.0" encoding="GB2312"?>`+plain)},
		"capitals":         {URLSet, strings.NewReplacer("urlset", "URLSET", "loc>", "LOC>").Replace(plain)},
		"Google's":         {URLSet, strings.Replace(plain, protocolSpace, "http://www.google.com/schemas/sitemap/0.84", 1)},
		"extensions":       {URLSet, strings.ReplaceAll(plain, "<url>", `<url><i:loc xmlns:i="urn:i">no</i:loc><x><loc>no</loc></x>`)},
		"an index":         {Index, index(a, "http://a.test/?x=1&#38;amp;y")},
		"text":             {Text, lines},
		"old Mac text":     {Text, saved(charmap.Windows1252, strings.ReplaceAll(lines, "\n", "\r"))},
		"UTF-16 text":      {Text, saved(utf16, lines+"\r\n")},
		"RSS":              {Feed, "<rss><channel><link>no</link><item><link>" + a + "</link><guid>http://no</guid></item><item><guid><![CDATA[" + b + "]]></guid></item></channel></rss>"},
		"RSS 1.0":          {Feed, `<r:RDF xmlns:r="` + rdfSpace + `" xmlns="` + rss1Space + `"><item><link>` + a + "</link></item><item><link><![CDATA[" + b + "]]></link></item></r:RDF>"},
		"Atom, alternates": {Feed, `<feed xmlns="` + atomSpace + `"><entry><link rel="replies" href="no"/><link href="` + a + `"/></entry><entry><link rel="alternate" href="http://a.test/?x=1&amp;amp;y"/></entry></feed>`},
	} {
		got, err := parseAll(iotest.HalfReader(strings.NewReader(c.text)))
		if err != nil || got.kind != c.kind || !slices.Equal(got.locs(), []string{a, b}) {
			t.Errorf("%s: %v %q, %v", name, got.kind, got.locs(), err)
		}
	}
}

func TestTheXMLGuardNamesWhatItRefuses(t *testing.T) {
	for cause, text := range map[string]string{
		"DTD":                    `<!DOCTYPE urlset [<!ENTITY e SYSTEM "file:///etc/hosts">]>` + urlset("http://a.test/&e;"),
		"entity &nbsp;":          urlset("http://a.test/&nbsp;"),
		"line 2":                 urlset("http://a.test/?a&b"),
		"web page":               "<!doctype HTML><p>Not here",
		"urn:other":              `<urlset xmlns="urn:other"><url><loc>http://a.test/</loc></url></urlset>`,
		"nest":                   "<urlset>" + strings.Repeat("<a>", 1000),
		"attributes":             "<urlset" + strings.Repeat(` a="1"`, 1000) + ">",
		"longer than 2 MB":       urlset(strings.Repeat("a", 3<<20)),
		"unknown encoding":       `<?xml version="1.0" encoding="runes"?>` + urlset("http://a.test/"),
		"empty":                  " \n",
		"neither XML nor a list": "Sorry, nothing here.",
		"flate":                  "\x1f\x8b\x08\x00" + strings.Repeat("\xff", 50),
	} {
		got, err := parseAll(strings.NewReader(text))
		if !reason.SitemapMalformed.Is(err) || !strings.Contains(err.Error(), cause) || len(got.items) > 0 {
			t.Errorf("%s: %q, %v", cause, got.locs(), err)
		}
	}
}

func TestWhatWasWholeBeforeABreakIsKept(t *testing.T) {
	for _, text := range []string{"<urlset><url><loc>http://a.test/1</loc></url><url><loc>http://a.test/2", "http://a.test/1\nhttp://a.test/2"} {
		got, err := parseAll(io.MultiReader(strings.NewReader(text), iotest.ErrReader(reason.ConnectionCut.With())))
		if !reason.ConnectionCut.Is(err) || !slices.Equal(got.locs(), []string{"http://a.test/1"}) {
			t.Errorf("%q, %v", got.locs(), err)
		}
	}
}

func TestOneDocumentIsBounded(t *testing.T) {
	got, err := parseAll(strings.NewReader(strings.Repeat("http://a.test/\n", documentEntries+1)))
	if !reason.SitemapTooLong.Is(err) || len(got.items) != documentEntries {
		t.Errorf("%d entries, %v", len(got.items), err)
	}
	bomb := strings.Repeat(packed("http://a.test/"+strings.Repeat(" ", 60_000)+"\n"), 2000)
	if _, err := parseAll(strings.NewReader(bomb)); !reason.TooLarge.Is(err) {
		t.Errorf("a bomb gave %v", err)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		`<?xml version="1.0" encoding="latin1"?>` + urlset("http://a.test/&amp;"), index("<![CDATA[x]]>"), packed("http://a.test/\nb"), "\xff\xfe<\x00a\x00",
		"<rss><channel><item><guid>http://a</guid></item></channel></rss>", `<feed><entry><link href="a"/><updated>1</updated></entry></feed>`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		got, err := parseAll(bytes.NewReader(body))
		if got.kind == "" && (err == nil || len(got.items) > 0) || reason.Unexpected.Is(reason.Of(err)) {
			t.Errorf("%+v, %v", got, err)
		}
		for _, it := range got.items {
			if it.loc != trim(it.loc) {
				t.Errorf("%q is not trimmed", it.loc)
			}
		}
		if again, _ := parseAll(iotest.OneByteReader(bytes.NewReader(body))); err == nil && !slices.Equal(got.items, again.items) {
			t.Errorf("read a byte at a time: %+v, not %+v", again, got)
		}
	})
}
