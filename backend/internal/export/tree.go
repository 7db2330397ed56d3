package export

import (
	"bytes"
	"context"
	"io"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/contents"
	"sitekeep/backend/internal/indexer"
	"sitekeep/backend/internal/parallel"
	"sitekeep/crawler/weburl"
	"sitekeep/search"
	"sitekeep/search/portable"
)

// Sitekeep's own pages in a tree.
const (
	contentsName = bind.OwnPrefix + "contents.html"
	searchName   = portable.PageName
)

// A treeFile is one file of a tree, ready to be written.
type treeFile struct {
	path  string
	entry *bind.Entry // nil for Sitekeep's own files
	size  int64
	hash  string // SHA-256 of the content, in hex
	open  func() (io.ReadCloser, error)

	stored []byte // what the search index reads
	study  contents.Study
}

func madeFile(path string, content []byte) *treeFile {
	return &treeFile{
		path: path, size: int64(len(content)), hash: blob.Hash(content),
		open: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(content)), nil },
	}
}

// A sink receives the files of a tree.
type sink interface {
	// prepare does the part of the work on a file that may run in parallel, in any order.
	prepare(*treeFile) error
	// add is called for each prepared file, one at a time, and always in the same order.
	add(*treeFile) error
}

// A tree is a layout as pages that open from disk, with a contents page and search.
type tree struct {
	layout *bind.Layout
	words  words
	order  *contents.Builder // nil if there is to be no contents page
}

// writeTree streams a layout into a sink.
func writeTree(ctx context.Context, layout *bind.Layout, request Request, to sink) error {
	t := tree{layout: layout, words: wordsIn(request.Language), order: new(contents.NewBuilder(layout))}
	addOwn := func(path string, content []byte) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		file := madeFile(path, content)
		if err := to.prepare(file); err != nil {
			return err
		}
		return to.add(file)
	}
	index := portable.NewWriter(addOwn, portable.Options{Title: layout.Site.Label(), Language: request.Language, Index: request.Index})
	done, total := 0, len(layout.Entries)+1
	request.Progress(done, total)
	err := parallel.InOrder(ctx, layout.Entries, func(entry *bind.Entry) (*treeFile, error) {
		file, err := t.file(entry)
		if err != nil {
			return nil, err
		}
		return file, to.prepare(file)
	}, func(file *treeFile) error {
		if file.stored != nil {
			document := portable.Document{URL: weburl.Blank(file.entry.URL), Type: file.entry.Type, Content: file.stored, Kind: string(file.entry.Kind)}
			if err := index.Add(file.path, document); err != nil {
				return err
			}
		}
		t.order.Add(file.study)
		done++
		request.Progress(done, total)
		return to.add(file)
	})
	if err != nil {
		return err
	}
	if err := index.Close(); err != nil {
		return err
	}
	list := t.contents()
	if layout.Start == nil {
		if err := addOwn(bind.IndexName, list); err != nil {
			return err
		}
	}
	if err := addOwn(contentsName, list); err != nil {
		return err
	}
	request.Progress(total, total)
	return nil
}

// needsBinding is false for a linked style sheet, which is a download like any other and stays as it came.
func needsBinding(entry *bind.Entry) bool {
	return entry.HoldsAddresses() && (entry.Role != bind.Linked || entry.Type != bind.StyleType)
}

func (t tree) file(entry *bind.Entry) (*treeFile, error) {
	site := t.layout.Site
	searchable := entry.Role != bind.Resource && search.Indexable(entry.Type)
	file := &treeFile{
		path: entry.Path, size: entry.Size, hash: entry.Hash,
		open: func() (io.ReadCloser, error) { return site.Reader(&entry.File) },
	}
	var stored []byte
	var err error
	if needsBinding(entry) {
		stored, err = site.Read(&entry.File)
	} else if searchable {
		stored, err = indexer.Searched(site.Blobs, entry.Hash, entry.Type, entry.Size)
	}
	if err != nil {
		return nil, bind.Damaged(&entry.File, err)
	}
	switch {
	case entry.Type == bind.PageType:
		if file, err = t.page(entry, stored); err != nil {
			return nil, err
		}
	case needsBinding(entry):
		file = madeFile(entry.Path, t.layout.Binder(entry).Asset(&entry.File, stored))
	}
	if file.entry = entry; searchable {
		file.stored = stored
	}
	return file, nil
}
