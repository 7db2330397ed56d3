package export

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"path"
	"strings"
	"time"

	"golang.org/x/text/language"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/disk"
	"sitekeep/backend/internal/export/zim"
	"sitekeep/crawler/weburl"
	"sitekeep/search/extract"
)

const (
	scriptType = "text/javascript"
	binaryType = "application/octet-stream"
)

func writeZIM(ctx context.Context, layout *bind.Layout, request Request) (Result, error) {
	series := signature(layout, request)
	isOurs := func(file *io.SectionReader) bool { return zim.InSeries(opening(file, 100), series) }
	return oneFile{least: packedSize(layout), isOurs: isOurs, write: func(out *output) (Result, error) {
		types := []string{bind.PageType, scriptType, binaryType}
		for _, entry := range layout.Entries {
			types = append(types, (&treeFile{entry: entry}).mediaType())
		}
		archive, err := zim.NewWriter(out.file, types)
		if err != nil {
			return Result{}, err
		}
		if err := writeTree(ctx, layout, request, zimSink{archive, map[[2]string]string{}}); err != nil {
			return Result{}, err
		}
		return Result{}, archive.Close(zim.Description{
			Series: series, MainPath: bind.IndexName, Metadata: zimMetadata(layout, request), Icon: iconOf(layout),
		})
	}}.save(ctx, layout, request)
}

// mediaType is the type to serve a file as. One whose name was defused must not run from a server either.
func (f *treeFile) mediaType() string {
	switch {
	case f.entry == nil && path.Ext(f.path) == ".html":
		return bind.PageType
	case f.entry == nil && path.Ext(f.path) == ".js":
		return scriptType
	case f.entry == nil || f.entry.Type == "":
		return binaryType
	case path.Ext(f.entry.Path) == ".txt":
		return "text/plain"
	}
	return f.entry.Type
}

type zimSink struct {
	archive *zim.Writer
	paths   map[[2]string]string // by hash and type
}

func (zimSink) prepare(*treeFile) error { return nil }

func (z zimSink) add(file *treeFile) error {
	item := zim.Item{Path: file.path, Type: file.mediaType(), Compress: disk.Compresses(file.mediaType()), Size: file.size}
	if file.entry != nil && file.entry.Role == bind.Page {
		item.Title, item.Article = strings.Join(strings.Fields(file.entry.Title), " "), true
	}
	// What holds relative addresses can't be reached through a redirect, which would change their meaning.
	if file.entry != nil && !file.entry.HoldsAddresses() {
		key := [2]string{file.hash, item.Type}
		if first, seen := z.paths[key]; seen {
			z.archive.Redirect(file.path, first)
			return nil
		}
		z.paths[key] = file.path
	}
	if item.Size == 0 { // the format's checker takes an empty entry for damage
		item.Size = 1
		return z.archive.Add(item, strings.NewReader("\n"))
	}
	if item.Type == bind.PageType && (file.entry != nil || file.path == searchName) {
		page, err := file.read()
		if err != nil {
			return err
		}
		if file.entry != nil {
			page = escapeQuotedLinks(page)
		} else { // older Kiwix servers add their own bar to each page, with its style sheets
			page = bytes.Replace(page, []byte("style-src "), []byte("style-src 'self' "), 1)
		}
		item.Size = int64(len(page))
		return z.archive.Add(item, bytes.NewReader(page))
	}
	content, err := file.open()
	if err != nil {
		return err
	}
	defer content.Close()
	return z.archive.Add(item, content)
}

// escapeQuotedLinks writes as an entity the "=" of each href= and src= that is only text, such as in a sample of HTML.
// A browser shows the same, and Kiwix's tools, which look for links without parsing, no longer take it for one.
// It relies on how markup renders a page: "<", ">" and an attribute's quotes are always markup, except in a style.
func escapeQuotedLinks(page []byte) []byte {
	var escaped []byte
	done, inTag, inValue := 0, false, false
	for i := 0; i < len(page); i++ {
		switch c := page[i]; {
		case c == '<' && (bytes.HasPrefix(page[i:], []byte("<style>")) || bytes.HasPrefix(page[i:], []byte("<style "))):
			i += max(bytes.Index(page[i:], []byte("</style>")), 0)
			inTag = true
		case c == '<' || c == '>':
			inTag, inValue = c == '<', false
		case c == '"' && inTag:
			inValue = !inValue
		case c == '=' && (!inTag || inValue):
			if name := bytes.TrimRight(page[:i], " "); bytes.HasSuffix(name, []byte("href")) || bytes.HasSuffix(name, []byte("src")) {
				escaped, done = append(append(escaped, page[done:i]...), "&#61;"...), i+1
			}
		}
	}
	if escaped == nil {
		return page
	}
	return append(escaped, page[done:]...)
}

// zimMetadata follows https://wiki.openzim.org/wiki/Metadata
func zimMetadata(layout *bind.Layout, request Request) map[string]string {
	site, start := layout.Site, weburl.Blank(layout.Site.StartURL)
	base, _ := languageOf(layout).Base()
	name := "sitekeep_" + strings.NewReplacer(":", "-", "[", "", "]", "").Replace(weburl.Site(start)) + "_" + site.ID
	if request.Section != "" {
		name += "_" + shortDigest(request.Section)
	}
	description := start
	if layout.Shortfall != nil {
		description = wordsIn(request.Language).partial
	}
	return map[string]string{
		"Name": name, "Title": clip(site.Label(), 30), "Creator": weburl.Host(start), "Publisher": "Sitekeep", "Scraper": "Sitekeep",
		"Date": savedAt(layout).Format(time.DateOnly), "Language": base.ISO3(), "Source": start, "Tags": "_ftindex:no",
		"Description": clip(description, 80), "LongDescription": clip(site.Label()+"\n"+strings.Join(aboutCopy(layout, request), "\n"), 4000),
	}
}

// languageOf is the language of the first pages that have one, and otherwise English.
func languageOf(layout *bind.Layout) language.Tag {
	const tried = 5
	for _, entry := range append([]*bind.Entry{cmp.Or(layout.Start, layout.Entries[0])}, layout.Entries[:min(tried, len(layout.Entries))]...) {
		if entry.Role != bind.Page {
			continue
		}
		if stored, err := layout.Site.Read(&entry.File); err == nil {
			if tag := parseLanguage(extract.Parse(stored, entry.URL).Language()); tag != language.Und {
				return tag
			}
		}
	}
	return language.English
}

// parseLanguage keeps the language, script and region of a tag, and gives Und for nonsense.
func parseLanguage(text string) language.Tag {
	tag, _ := language.Parse(text)
	base, script, region := tag.Raw()
	if base.String() == "und" {
		return language.Und
	}
	tag, _ = language.Compose(base, script, region)
	return tag
}

func clip(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return strings.TrimSpace(string(runes[:most-1])) + "…"
	}
	return text
}
