package export

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/contents"
	"sitekeep/backend/internal/export/dom"
	"sitekeep/backend/internal/export/markdown"
	"sitekeep/backend/internal/parallel"
	"sitekeep/crawler/weburl"
)

const notesContents = bind.OwnPrefix + "contents.md"

// notes are a layout's pages as Markdown, with the pictures that they show and the linked files.
type notes struct {
	*chapters
	words words
	names map[*bind.Entry]string
	files map[*bind.File]*bind.Entry
}

func writeMarkdown(ctx context.Context, layout *bind.Layout, request Request) (Result, error) {
	pages, err := pagesOf(layout)
	if err != nil {
		return Result{}, err
	}
	n := notes{words: wordsIn(request.Language)}
	result, err := fillFolder(ctx, layout, request, func(ctx context.Context, _ *bind.Layout, _ Request, to sink) (err error) {
		if n.chapters, err = newChapters(ctx, layout, stage(request, 0, 2, len(pages))); err != nil {
			return err
		}
		n.name()
		return n.write(ctx, request, to)
	})
	if err != nil {
		return Result{}, err
	}
	held := n.result()
	result.Pages, result.Notes = held.Pages, append(result.Notes, held.Notes...)
	return result, nil
}

func (n notes) write(ctx context.Context, request Request, to sink) error {
	type note struct {
		file     *treeFile
		pictures []*bind.Entry
	}
	var copies, resources []*bind.Entry
	for _, chapter := range n.written {
		copies = append(copies, chapter.Pages[0])
	}
	for _, entry := range n.layout.Entries {
		if entry.Role == bind.Linked {
			copies = append(copies, entry)
		}
	}
	step, shown := stage(request, 1, 2, len(copies)+1), map[*bind.Entry]bool{}
	write := func(entries []*bind.Entry, step func()) error {
		return parallel.InOrder(ctx, entries, func(entry *bind.Entry) (made note, err error) {
			if made.file, made.pictures, err = n.file(entry); err != nil {
				return made, err
			}
			return made, to.prepare(made.file)
		}, func(made note) error {
			for _, picture := range made.pictures {
				if !shown[picture] && picture.Role == bind.Resource {
					shown[picture], resources = true, append(resources, picture)
				}
			}
			step()
			return to.add(made.file)
		})
	}
	if err := write(copies, step); err != nil {
		return err
	}
	if err := write(resources, func() {}); err != nil {
		return err
	}
	list := madeFile(notesContents, n.contents(request))
	if err := to.prepare(list); err != nil {
		return err
	}
	step()
	return to.add(list)
}

// name gives each chapter its first page's name in the folder export with ".md", unless a file or folder has that.
func (n *notes) name() {
	n.names, n.files = map[*bind.Entry]string{}, map[*bind.File]*bind.Entry{}
	taken := map[string]bool{}
	for _, entry := range n.layout.Entries {
		n.files[&entry.File] = entry
		for name := strings.ToLower(entry.Path); name != "." && !taken[name]; name = path.Dir(name) {
			taken[name] = true
		}
	}
	for _, entry := range n.layout.Entries {
		if entry.Role != bind.Page {
			n.names[entry] = entry.Path
		} else if chapter := n.byEntry[entry]; chapter != nil && chapter.Pages[0] == entry {
			stem := strings.TrimSuffix(entry.Path, path.Ext(entry.Path))
			name := stem + ".md"
			for i := 2; taken[strings.ToLower(name)]; i++ {
				name = stem + "-" + strconv.Itoa(i) + ".md"
			}
			taken[strings.ToLower(name)] = true
			for _, page := range chapter.Pages {
				n.names[page] = name
			}
		}
	}
}

func (n notes) href(from, to *bind.Entry) string {
	return bind.Relative(bind.Escape(n.names[from]), bind.Escape(n.names[to]))
}

func (n notes) file(entry *bind.Entry) (_ *treeFile, pictures []*bind.Entry, err error) {
	site := n.layout.Site
	if entry.Role != bind.Page && entry.Type != bind.DrawingType {
		open := func() (io.ReadCloser, error) { return site.Reader(&entry.File) }
		return &treeFile{path: entry.Path, entry: entry, size: entry.Size, hash: entry.Hash, open: open}, nil, nil
	}
	var content []byte
	if entry.Role == bind.Page {
		content, pictures, err = n.page(n.byEntry[entry])
	} else if content, err = site.Read(&entry.File); err == nil {
		binder := absoluteBinder(n.layout, entry)
		binder.Locate = binder.Inline // a drawing that is shown as a picture may load nothing
		content = binder.Asset(&entry.File, content)
	}
	file := madeFile(n.names[entry], content)
	file.entry = entry
	return file, pictures, err
}

func (n notes) page(chapter *contents.Chapter) (_ []byte, pictures []*bind.Entry, err error) {
	entry := chapter.Pages[0]
	a, err := n.read(chapter, true)
	if err != nil {
		return nil, nil, err
	}
	a.addPosts()
	local := func(file *bind.File) string {
		target := n.files[file]
		if target == nil { // it is a linked file too
			target = n.layout.Find(file.URL)
		}
		pictures = append(pictures, target)
		return n.href(entry, target)
	}
	convert := func(content *html.Node) ([]byte, error) {
		for _, node := range dom.Elements(content, "a", "img") {
			if node.Data == "a" {
				dom.SetAttribute(node, "href", n.link(entry, dom.Attribute(node, "href")))
				continue
			}
			file, source := a.picture(node)
			if file != nil {
				source = local(file)
			}
			dom.SetAttribute(node, "src", source)
		}
		return markdown.From(content)
	}
	body, err := convert(a.body)
	if err == nil {
		body, err = withRows(body, a.rows, convert)
	}
	front := markdown.FrontMatter(a.byline.Tags,
		"title", entry.Title, "url", weburl.Blank(entry.URL), "author", a.byline.Author, "published", timestamp(a.byline.Published),
		"language", a.language, "observedAt", timestamp(entry.ObservedAt),
		"lastmodRaw", entry.LastmodRaw, "note", n.shortfall())
	return append(front, body...), pictures, err
}

// withRows puts each run of rows in the place of the line that marks it, indented or quoted as that is.
func withRows(text []byte, runs []takenRows, convert func(*html.Node) ([]byte, error)) (whole []byte, err error) {
	for _, run := range runs {
		at := bytes.Index(text, []byte(run.Mark))
		if at < 0 {
			continue // its table is no part of the content
		}
		table, err := run.parse()
		if err != nil {
			return nil, err
		}
		rows, err := convert(table)
		if err != nil {
			return nil, err
		}
		start := bytes.LastIndexByte(text[:at], '\n') + 1
		margin, _, inTable := bytes.Cut(text[start:at], []byte("|"))
		if lines := bytes.SplitAfterN(rows, []byte("\n"), 3); inTable && len(lines) == 3 && rows[0] == '|' {
			rows = lines[2] // past its heading
		}
		whole = append(whole, text[:start]...)
		for line := range bytes.Lines(rows) {
			whole = append(append(whole, margin...), line...)
		}
		_, text, _ = bytes.Cut(text[at:], []byte("\n"))
	}
	return append(whole, text...), nil
}

func (n notes) shortfall() string {
	if n.layout.Shortfall == nil {
		return ""
	}
	return n.words.partial
}

func (n notes) link(from *bind.Entry, address string) string {
	if !strings.HasPrefix(address, "http") {
		return address
	}
	target := n.layout.Find(address)
	if n.names[target] == "" || target.Role == bind.Resource {
		return address
	}
	if _, fragment := weburl.Split(address); fragment != "" {
		return n.href(from, target) + "#" + fragment
	}
	return n.href(from, target)
}

func (n notes) contents(request Request) []byte {
	list := fmt.Appendf(nil, "# %s\n\n", markdown.Text(n.layout.Site.Label()))
	for _, paragraph := range aboutCopy(n.layout, request) {
		list = fmt.Appendf(list, "%s\n\n", markdown.Text(paragraph))
	}
	for _, chapter := range n.Chapters {
		item := markdown.Text(chapter.Title)
		if len(chapter.Pages) > 0 {
			item = "[" + item + "](" + bind.Escape(n.names[chapter.Pages[0]]) + ")"
		}
		list = fmt.Appendf(list, "%s- %s\n", strings.Repeat("  ", chapter.Level), item)
	}
	heading := "\n## " + n.words.files + "\n\n"
	for _, entry := range n.layout.Entries {
		if entry.Role == bind.Linked {
			list = fmt.Appendf(list, "%s- [%s](%s)\n", heading, markdown.Text(cmp.Or(entry.Title, entry.Path)), bind.Escape(n.names[entry]))
			heading = ""
		}
	}
	return list
}
