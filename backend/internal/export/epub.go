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
	"sitekeep/backend/internal/export/epub"
	"sitekeep/backend/internal/parallel"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// A book is an EPUB being made. A first pass over the pages learns their order and the places that links may
// point to, since a link to a missing place makes a book invalid. The second writes them.
type book struct {
	*chapters
	epub.Book
	archive *archive
	names   map[*chapter]string
	places  map[*chapter]map[string]bool

	mu       sync.Mutex
	pictures map[string]*bookPicture // by hash
}

func writeEPUB(ctx context.Context, layout *bind.Layout, request Request) (Result, error) {
	pages, err := newChapters(layout)
	if err != nil {
		return Result{}, err
	}
	start := weburl.Blank(layout.Site.StartURL)
	b := &book{chapters: pages, names: map[*chapter]string{}, places: map[*chapter]map[string]bool{}, pictures: map[string]*bookPicture{}}
	b.Book = epub.Book{
		ID: "sitekeep:" + layout.Site.ID + ":" + shortDigest(request.Section), Title: layout.Site.Label(), Author: weburl.Host(start), Source: start,
		Language: languageOf(layout).String(), About: aboutCopy(layout, request), ContentsTitle: wordsIn(request.Language).allPages,
		Modified: savedAt(layout),
	}
	return oneFile{least: int64(len(b.list)) * 500, isOurs: endsWith(signature(layout, request)), write: func(out *output) (Result, error) {
		b.archive = newArchive(out, b.Modified)
		step := counter(request, 2*len(b.list))
		if err := b.survey(ctx, step); err != nil {
			return Result{}, err
		}
		if err := b.writeChapters(ctx, step); err != nil {
			return Result{}, err
		}
		notes, err := b.finish(ctx)
		if err != nil {
			return Result{}, err
		}
		return Result{Notes: notes}, b.archive.close(signature(layout, request))
	}}.save(ctx, layout, request)
}

func (b *book) survey(ctx context.Context, step func()) error {
	err := parallel.InOrder(ctx, b.list, func(page *chapter) (func(), error) {
		a, err := b.study(page)
		if err != nil {
			return nil, err
		}
		places := epub.Page{Body: a.body, Link: func(string) string { return "" }, Picture: func(*html.Node) string { return "" }}.Write().IDs
		return func() { b.places[page] = places }, nil
	}, func(note func()) error {
		note()
		step()
		return nil
	})
	if err != nil {
		return err
	}
	b.sort()
	for i, page := range b.list {
		b.names[page] = "page-" + strconv.Itoa(i+1) + ".xhtml"
	}
	return nil
}

func (b *book) writeChapters(ctx context.Context, step func()) error {
	if err := b.archive.put(b.archive.pack("mimetype", []byte(epub.MediaType), false)); err != nil {
		return err
	}
	type finished struct {
		epub.Chapter
		member
	}
	return parallel.InOrder(ctx, b.list, func(page *chapter) (finished, error) {
		written, err := b.chapter(page)
		name := b.names[page]
		listed := epub.Chapter{Name: name, Title: page.title, Level: page.level, HasMath: written.HasMath}
		return finished{listed, b.archive.pack(epub.Folder+name, written.Content, true)}, err
	}, func(f finished) error {
		b.Chapters = append(b.Chapters, f.Chapter)
		step()
		return b.archive.put(f.member)
	})
}

func (b *book) chapter(page *chapter) (epub.Written, error) {
	a, err := b.read(page)
	if err != nil {
		return epub.Written{}, err
	}
	tag := b.Language
	if own := parseLanguage(a.language); own != language.Und {
		tag = own.String()
	}
	return epub.Page{
		Title: page.title, Language: tag, Body: a.body,
		Link:    func(address string) string { return b.link(page, address) },
		Picture: func(node *html.Node) string { return b.picture(a, node) },
	}.Write(), nil
}

func (b *book) link(from *chapter, address string) string {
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
