package export

import (
	"cmp"
	"context"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/net/html"
	"golang.org/x/text/language"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/contents"
	"sitekeep/backend/internal/export/dom"
	"sitekeep/backend/internal/export/epub"
	"sitekeep/backend/internal/parallel"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// A book is an EPUB being made. Passes over the pages learn their order, then the places that links may
// point to, since a link to a missing place makes a book invalid, and then write them.
type book struct {
	*chapters
	epub.Book
	archive *archive
	names   map[*contents.Chapter]string
	places  map[*contents.Chapter]map[string]bool

	mu       sync.Mutex
	pictures map[string]*bookPicture // by hash
}

func writeEPUB(ctx context.Context, layout *bind.Layout, request Request) (Result, error) {
	pages, err := pagesOf(layout)
	if err != nil {
		return Result{}, err
	}
	start := weburl.Blank(layout.Site.StartURL)
	b := &book{names: map[*contents.Chapter]string{}, places: map[*contents.Chapter]map[string]bool{}, pictures: map[string]*bookPicture{}}
	b.Book = epub.Book{
		ID: "sitekeep:" + layout.Site.ID + ":" + shortDigest(request.Section), Title: layout.Site.Label(), Author: weburl.Host(start), Source: start,
		Language: languageOf(layout).String(), About: aboutCopy(layout, request), ContentsTitle: wordsIn(request.Language).contents,
		Modified: savedAt(layout),
	}
	return oneFile{least: int64(len(pages)) * 100, isOurs: endsWith(signature(layout, request)), write: func(out *output) (Result, error) {
		b.archive = newArchive(out, b.Modified)
		if b.chapters, err = newChapters(ctx, layout, stage(request, 0, 3, len(pages))); err != nil {
			return Result{}, err
		}
		if err := b.survey(ctx, stage(request, 1, 3, len(b.written))); err != nil {
			return Result{}, err
		}
		if err := b.writeChapters(ctx, stage(request, 2, 3, len(b.written))); err != nil {
			return Result{}, err
		}
		notes, err := b.finish(ctx)
		if err != nil {
			return Result{}, err
		}
		result := b.result()
		result.Notes = append(result.Notes, notes...)
		return result, b.archive.close(signature(layout, request))
	}}.save(ctx, layout, request)
}

func (b *book) compose(chapter *contents.Chapter) (*article, error) {
	a, err := b.read(chapter, false)
	if err == nil {
		if !dom.Holds(a.body, "h1", "h2") {
			a.body.InsertBefore(dom.Wrap("h1", dom.TextNode(chapter.Title)), a.body.FirstChild)
		}
		a.sign()
		a.addPosts()
	}
	return a, err
}

func (b *book) survey(ctx context.Context, step func()) error {
	for i, chapter := range b.written {
		b.names[chapter] = "page-" + strconv.Itoa(i+1) + ".xhtml"
	}
	return parallel.InOrder(ctx, b.written, func(chapter *contents.Chapter) (func(), error) {
		a, err := b.compose(chapter)
		if err != nil {
			return nil, err
		}
		places := epub.Page{Body: a.body, Link: func(string) string { return "" }, Picture: func(*html.Node) string { return "" }}.Write().IDs
		return func() { b.places[chapter] = places }, nil
	}, func(note func()) error {
		note()
		step()
		return nil
	})
}

func (b *book) writeChapters(ctx context.Context, step func()) error {
	if err := b.archive.put(b.archive.pack("mimetype", []byte(epub.MediaType), false)); err != nil {
		return err
	}
	type finished struct {
		epub.Chapter
		member
	}
	return parallel.InOrder(ctx, b.Tree.Chapters, func(chapter *contents.Chapter) (finished, error) {
		listed := epub.Chapter{Name: b.names[chapter], Title: chapter.Title, Level: chapter.Level}
		if listed.Name == "" {
			return finished{Chapter: listed}, nil
		}
		written, err := b.chapter(chapter)
		listed.HasMath = written.HasMath
		return finished{listed, b.archive.pack(epub.Folder+listed.Name, written.Content, true)}, err
	}, func(f finished) error {
		if b.Chapters = append(b.Chapters, f.Chapter); f.Name == "" {
			return nil
		}
		step()
		return b.archive.put(f.member)
	})
}

func (b *book) chapter(page *contents.Chapter) (epub.Written, error) {
	a, err := b.compose(page)
	if err != nil {
		return epub.Written{}, err
	}
	tag := b.Language
	if own := parseLanguage(a.language); own != language.Und {
		tag = own.String()
	}
	return epub.Page{
		Title: page.Title, Language: tag, Body: a.body,
		Link:    func(address string) string { return b.link(page, address) },
		Picture: func(node *html.Node) string { return b.picture(a, node) },
	}.Write(), nil
}

func (b *book) link(from *contents.Chapter, address string) string {
	fragment, within := strings.CutPrefix(address, "#")
	target := from
	if !within {
		if target = b.at(address); target == nil {
			return epub.WebAddress(address)
		}
		_, fragment = weburl.Split(address)
	}
	decoded, _ := url.PathUnescape(fragment)
	for _, id := range []string{epub.ID(fragment), epub.ID(decoded)} {
		if b.places[target][id] {
			return b.names[target] + "#" + id
		}
	}
	if within {
		return ""
	}
	return b.names[target]
}

func (b *book) finish(ctx context.Context) (notes []*reason.Reason, err error) {
	leftOut := 0
	for _, hash := range slices.Sorted(maps.Keys(b.pictures)) {
		picture := b.pictures[hash]
		if picture.name == "" {
			leftOut++
			continue
		}
		content, err := b.layout.Site.Read(picture.file)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		content, kind := forEReaders(content)
		b.Pictures = append(b.Pictures, epub.Picture{Name: picture.name, Type: "image/" + kind})
		if err := b.archive.put(b.archive.pack(epub.Folder+picture.name, content, false)); err != nil {
			return nil, err
		}
	}
	for _, file := range b.Files() {
		if err := b.archive.put(b.archive.pack(file.Name, file.Content, true)); err != nil {
			return nil, err
		}
	}
	if leftOut > 0 {
		notes = append(notes, reason.ExportPicturesLeft.With("count", strconv.Itoa(leftOut)))
	}
	return notes, nil
}
