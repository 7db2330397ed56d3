// Package outline reduces a document to the lines of text that search keeps, each marked with its role.
package outline

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"hash/fnv"
	"iter"
	"mime"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"sitekeep/search/internal/layout"
	"sitekeep/search/internal/pdftext"
	"sitekeep/search/internal/words"
)

// A Role is the first byte of a line.
type Role byte

// The roles of lines.
const (
	Address    Role = 'U' // the words of the document's path
	Title      Role = 'T'
	Section    Role = 'S' // starts a section: its fragment, a space, and its heading; not searched
	Heading    Role = 'H'
	Definition Role = 'D' // the term of a definition list
	Key        Role = 'K' // the start of a table's row
	Name       Role = 'N' // the id of a heading or definition; never shown
	Stressed   Role = 'E' // a term that the next line stresses or opens with; never shown
	Paragraph  Role = 'P'
	Code       Role = 'C'
	Links      Role = 'L' // a line that is mostly links
	Furniture  Role = 'F' // unlinked text in the site's menus and footers
)

// IsProse reports whether lines of this role are part of the text that a reader sees as the page's own.
func (r Role) IsProse() bool {
	return r == Paragraph || r == Code || r == Key || r == Definition || r == Heading
}

// Text is an outline's lines. Each starts with its role and ends with a newline.
type Text string

// Lines yields each line's role and text.
func (t Text) Lines() iter.Seq2[Role, string] {
	return func(yield func(Role, string) bool) {
		for rest := string(t); rest != ""; {
			var line string
			if line, rest, _ = strings.Cut(rest, "\n"); line != "" && !yield(Role(line[0]), line[1:]) {
				return
			}
		}
	}
}

// An Outline is a document as search knows it.
type Outline struct {
	Text     Text
	Language string
	IsFile   bool   // a PDF or plain text rather than a page
	About    *About // nil if the document names no author, date or tag
	Kind     string // of a page, as guessed from it alone
}

// longestText bounds what one document may cost the index and each search that finds it.
const longestText = 8 << 20

// Readable reports whether Of can read a media type.
func Readable(mediaType string) bool { return formatOf(mediaType) != "" }

func formatOf(mediaType string) string {
	switch base, _, _ := mime.ParseMediaType(strings.Split(mediaType, ";")[0]); base {
	case "text/html", "application/xhtml+xml":
		return "html"
	case "application/pdf", "application/x-pdf":
		return "pdf"
	case "text/plain", "text/markdown", "text/x-markdown", "text/x-rst", "text/csv", "text/tab-separated-values":
		return "text"
	}
	return ""
}

// A Source is all that an outline depends on.
type Source struct {
	Content       []byte
	Type, Address string
}

// Key is the same for two sources only if they are.
func (s Source) Key() string {
	sum := sha256.New()
	_, _ = fmt.Fprintf(sum, "%q%q", s.Type, s.Address)
	_, _ = sum.Write(s.Content)
	return string(sum.Sum(nil)[:16])
}

// Of reads a document. One that can't be read is still known by its file name.
func Of(source Source) Outline {
	var w writer
	content, mediaType, place := source.Content, source.Type, pathOf(source.Address)
	w.add(Address, strings.TrimSuffix(place, path.Ext(place)))
	addTitle := func(title string) {
		if strings.TrimSpace(title) == "" {
			title = strings.Trim(path.Base(place), "./")
		}
		w.add(Title, Shorten(title, longestLabel))
	}
	o := Outline{IsFile: true}
	switch formatOf(mediaType) {
	case "html":
		page := layout.Parse(content)
		w.out = slices.Grow(w.out, min(page.Body.Text*5/4+longestLabel, longestText))
		addTitle(page.Title())
		o.About, o.Kind = w.addPage(page), page.GuessKind()
		o.Language, o.IsFile = page.Language(words.GuessStemmed), false
	case "pdf":
		document := pdftext.Read(content)
		addTitle(document.Title)
		for i, page := range document.Pages {
			w.add(Section, "page="+strconv.Itoa(i+1))
			w.addParagraphs(page, "\n")
		}
	case "text":
		addTitle("")
		if text := decodeText(content[:min(len(content), longestText)], mediaType); !strings.Contains(text, "\x00") {
			w.addParagraphs(strings.ReplaceAll(text, "\r\n", "\n"), "\n\n")
		}
	}
	o.Text = Text(w.out)
	if o.IsFile {
		o.Language = words.GuessLanguage(string(o.Text))
	}
	return o
}

func pathOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	if strings.HasPrefix(strings.TrimPrefix(parsed.Fragment, "!"), "/") {
		return parsed.Path + parsed.Fragment
	}
	return parsed.Path
}

// Digest is the same for copies of one text in a site, whatever their addresses, titles and menus.
func (o Outline) Digest(site string) uint64 {
	const shortestText = 200 // a shorter one says too little to make two pages the same
	digest, size, rest := fnv.New64a(), 0, []byte{}
	copied := []byte(site + "\n")
	_, _ = digest.Write(copied)
	for role, line := range o.Text.Lines() {
		if role.IsProse() {
			size += len(line)
			copied = append(copied[:0], line...)
			_, _ = digest.Write(copied)
		} else if size < shortestText && (role == Title || role == Links) {
			rest = append(rest, line...)
		}
	}
	if size < shortestText {
		_, _ = digest.Write(rest)
	}
	return digest.Sum64()
}

// Shorten cuts text to at most size bytes, between characters.
func Shorten(text string, size int) string {
	if len(text) <= size {
		return text
	}
	for size > 0 && !utf8.RuneStart(text[size]) {
		size--
	}
	return text[:size]
}

type writer struct{ out, scratch []byte }

func (w *writer) add(role Role, text string) {
	if room := longestText - len(w.out); room > 0 {
		w.scratch = layout.AppendSqueezed(w.scratch[:0], Shorten(text, room))
		w.addSqueezed(role, bytes.TrimRight(w.scratch, " "))
	}
}

func (w *writer) addSqueezed(role Role, line []byte) {
	if len(line) > 0 && len(w.out) < longestText {
		w.out = append(append(append(w.out, byte(role)), line...), '\n')
	}
}

func (w *writer) addParagraphs(text, separator string) {
	for paragraph := range strings.SplitSeq(text, separator) {
		w.add(Paragraph, paragraph)
	}
}
