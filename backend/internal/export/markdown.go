package export

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/export/dom"
	"sitekeep/backend/internal/export/markdown"
	"sitekeep/backend/internal/parallel"
	"sitekeep/crawler/weburl"
)

const notesContents = bind.OwnPrefix + "contents.md"

// notes are a layout's pages as Markdown, with the pictures that they show and the linked files.
type notes struct {
	tree
	names map[*bind.Entry]string
	files map[*bind.File]*bind.Entry
}

func writeMarkdown(ctx context.Context, layout *bind.Layout, request Request) (Result, error) {
	if _, err := pagesOf(layout); err != nil {
		return Result{}, err
	}
	return fillFolder(ctx, layout, request, writeNotes)
}

func writeNotes(ctx context.Context, layout *bind.Layout, request Request, to sink) error {
	n := notes{tree: tree{layout: layout, words: wordsIn(request.Language)}}
	n.name()
	type note struct {
		file     *treeFile
		pictures []*bind.Entry
	}
	var copies, resources []*bind.Entry
	for _, entry := range layout.Entries {
		if entry.Role != bind.Resource {
			copies = append(copies, entry)
		}
	}
	step, shown := counter(request, len(copies)+1), map[*bind.Entry]bool{}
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
	contents := madeFile(notesContents, n.contents(request))
	if err := to.prepare(contents); err != nil {
		return err
	}
	step()
	return to.add(contents)
}

// name gives each page its name in the folder export with ".md", unless a file or folder has that.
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
		if n.names[entry] = entry.Path; entry.Role == bind.Page {
			stem := strings.TrimSuffix(entry.Path, path.Ext(entry.Path))
			name := stem + ".md"
			for i := 2; taken[strings.ToLower(name)]; i++ {
				name = stem + "-" + strconv.Itoa(i) + ".md"
			}
			n.names[entry], taken[strings.ToLower(name)] = name, true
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
	content, err := site.Read(&entry.File)
	if err != nil {
		return nil, nil, err
	}
	if entry.Role == bind.Page {
		content, pictures, err = n.page(entry, content)
	} else {
		binder := absoluteBinder(n.layout, entry)
		binder.Locate = binder.Inline // a drawing that is shown as a picture may load nothing
		content = binder.Asset(&entry.File, content)
	}
	file := madeFile(n.names[entry], content)
	file.entry = entry
	return file, pictures, err
}

func (n notes) page(entry *bind.Entry, stored []byte) (_ []byte, pictures []*bind.Entry, err error) {
	a, err := readArticle(n.layout, entry, stored)
	if err != nil {
		return nil, nil, err
	}
	local := func(file *bind.File) string {
		target := n.files[file]
		if target == nil { // it is a linked file too
			target = n.layout.Find(file.URL)
		}
		pictures = append(pictures, target)
		return n.href(entry, target)
	}
	for _, node := range dom.Elements(a.body, "a", "img") {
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
	body, err := markdown.From(a.body)
	front := markdown.FrontMatter(
		"title", entry.Title, "url", weburl.Blank(entry.URL), "language", a.language, "observedAt", timestamp(entry.ObservedAt),
		"lastmodRaw", entry.LastmodRaw, "note", n.shortfall())
	return append(front, body...), pictures, err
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
	if target == nil || target.Role == bind.Resource {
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
	for _, entry := range n.layout.Entries {
		if entry.Role != bind.Resource {
			list = fmt.Appendf(list, "- [%s](%s)\n", markdown.Text(cmp.Or(entry.Title, entry.Path)), bind.Escape(n.names[entry]))
		}
	}
	return list
}
