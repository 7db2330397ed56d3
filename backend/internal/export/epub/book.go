// Package epub writes the documents of an EPUB 3 book. Any tree of HTML becomes valid XHTML.
package epub

import (
	"bytes"
	_ "embed" // the style
	"fmt"
	"strconv"
	"strings"
	"time"
)

// The fixed names in a book. Chapters and pictures go in Folder, beside these.
const (
	Folder    = "book/"
	MediaType = "application/epub+zip"

	styleName   = "style.css"
	navName     = "contents.xhtml"
	ncxName     = "contents.ncx"
	packageName = "package.opf"
	prologue    = `<?xml version="1.0" encoding="UTF-8"?>` + "\n"
	pageType    = "application/xhtml+xml"
)

//go:embed style.css
var style string

// A Book is what the chapters and pictures are listed from.
type Book struct {
	ID, Title, Author, Source string
	Language                  string
	About                     []string // paragraphs for its first page
	ContentsTitle             string
	Modified                  time.Time
	Chapters                  []Chapter
	Pictures                  []Picture
}

// A Chapter's Level is at most one more than that of the one before it. One with no Name is only a heading in the contents.
type Chapter struct {
	Name, Title string
	Level       int
	HasMath     bool
}

// A Picture is a file in Folder.
type Picture struct{ Name, Type string }

// A File is a member of the book's zip.
type File struct {
	Name    string
	Content []byte
}

// Files returns all that a book needs besides its mimetype file, chapters and pictures.
func (b *Book) Files() []File {
	var container text
	container.print(prologue+`<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>`+
		`<rootfile full-path="%s" media-type="application/oebps-package+xml"/></rootfiles></container>`, Folder+packageName)
	return []File{
		{"META-INF/container.xml", container.Bytes()},
		{Folder + packageName, b.manifest()},
		{Folder + navName, b.contents()},
		{Folder + ncxName, b.olderContents()},
		{Folder + styleName, []byte(style)},
	}
}

func (b *Book) manifest() []byte {
	var t text
	t.print(prologue + `<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id">`)
	t.print(`<metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:identifier id="id">%s</dc:identifier><dc:title>%s</dc:title>`, b.ID, b.Title)
	t.print(`<dc:language>%s</dc:language><dc:creator>%s</dc:creator><dc:source>%s</dc:source>`, b.Language, b.Author, b.Source)
	t.print(`<dc:description>%s</dc:description>`, strings.Join(b.About, " "))
	t.print(`<meta property="dcterms:modified">%s</meta></metadata><manifest>`, b.Modified.UTC().Format(time.RFC3339))
	item := func(name, mediaType, properties string) {
		if t.print(`<item id="%s" href="%[1]s" media-type="%s"`, name, mediaType); properties != "" {
			t.print(` properties="%s"`, properties)
		}
		t.print("/>\n")
	}
	item(navName, pageType, "nav")
	item(ncxName, "application/x-dtbncx+xml", "")
	item(styleName, "text/css", "")
	for _, chapter := range b.Chapters {
		if chapter.HasMath {
			item(chapter.Name, pageType, "mathml")
		} else if chapter.Name != "" {
			item(chapter.Name, pageType, "")
		}
	}
	for _, picture := range b.Pictures {
		item(picture.Name, picture.Type, "")
	}
	if t.print(`</manifest><spine toc="%s"`, ncxName); isRightToLeft(b.Language) {
		t.print(` page-progression-direction="rtl"`)
	}
	t.print(`><itemref idref="%s"/>`, navName)
	for _, chapter := range b.Chapters {
		if chapter.Name != "" {
			t.print(`<itemref idref="%s"/>`+"\n", chapter.Name)
		}
	}
	t.print(`</spine></package>`)
	return t.Bytes()
}

func (b *Book) contents() []byte {
	var t text
	t.begin(b.Title, b.Language)
	t.print(`<h1>%s</h1>`, b.Title)
	for _, paragraph := range b.About {
		t.print(`<p>%s</p>`, paragraph)
	}
	t.print(`<nav xmlns:epub="http://www.idpf.org/2007/ops" epub:type="toc"><h2>%s</h2><ol>`, b.ContentsTitle)
	for i, chapter := range b.Chapters {
		t.print(`<li><a href="%s">%s</a>`, b.target(i), chapter.Title)
		if rise := b.riseAfter(i); rise < 0 {
			t.print("<ol>\n")
		} else {
			t.WriteString("</li>" + strings.Repeat("</ol></li>", rise) + "\n")
		}
	}
	t.print(`</ol></nav></body></html>`)
	return t.Bytes()
}

// olderContents is for readers that know only EPUB 2.
func (b *Book) olderContents() []byte {
	var t text
	t.print(prologue+`<ncx xmlns="http://www.daisy.org/z3986/2005/ncx/" version="2005-1"><head><meta name="dtb:uid" content="%s"/></head>`, b.ID)
	t.print(`<docTitle><text>%s</text></docTitle><navMap>`, b.Title)
	for i, chapter := range b.Chapters {
		t.print(`<navPoint id="point-%s"><navLabel><text>%s</text></navLabel><content src="%s"/>`, strconv.Itoa(i), chapter.Title, b.target(i))
		t.WriteString(strings.Repeat("</navPoint>", b.riseAfter(i)+1) + "\n")
	}
	t.print(`</navMap></ncx>`)
	return t.Bytes()
}

// target is a chapter's document, or for a heading that of the first chapter below it.
func (b *Book) target(i int) string {
	for b.Chapters[i].Name == "" {
		i++
	}
	return b.Chapters[i].Name
}

// riseAfter is how many levels end with a chapter, or -1 if one begins.
func (b *Book) riseAfter(i int) int {
	if i+1 == len(b.Chapters) {
		return b.Chapters[i].Level
	}
	return b.Chapters[i].Level - b.Chapters[i+1].Level
}

func isRightToLeft(language string) bool {
	switch base, _, _ := strings.Cut(language, "-"); base {
	case "ar", "he", "fa", "ur", "ps", "yi", "dv", "ckb", "ug", "sd":
		return true
	}
	return false
}

// text is XML being written.
type text struct{ bytes.Buffer }

// print escapes its values.
func (t *text) print(format string, values ...string) {
	escaped := make([]any, len(values))
	for i, value := range values {
		escaped[i] = escape(value)
	}
	fmt.Fprintf(t, format, escaped...)
}

func (t *text) begin(title, language string) {
	t.print(prologue+`<!DOCTYPE html><html xmlns="http://www.w3.org/1999/xhtml" lang="%s" xml:lang="%[1]s"`, language)
	if isRightToLeft(language) {
		t.print(` dir="rtl"`)
	}
	t.print(`><head><title>%s</title><link rel="stylesheet" type="text/css" href="%s"/></head><body>`+"\n", title, styleName)
}

// escape also replaces the characters that XML forbids.
func escape(value string) string {
	var escaped strings.Builder
	for _, r := range value {
		switch {
		case r == '&' || r == '<' || r == '>' || r == '"':
			fmt.Fprintf(&escaped, "&#%d;", r)
		case r < ' ' && r != '\n' && r != '\t' || r == 0xfffe || r == 0xffff:
			escaped.WriteByte(' ')
		default:
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
