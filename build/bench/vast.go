//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
)

// A vastPage is a site of one page, which is a frame around many items.
type vastPage struct {
	opening, item string // item is a format, of its number
	items         int
}

func (p vastPage) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path != "/" {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	page := []byte("<!doctype html><title>A vast page</title><h1>A vast page</h1>" + p.opening)
	for n := range p.items {
		page = fmt.Appendf(page, p.item, n)
	}
	_, _ = w.Write(page) // the client may have gone
}

// vast measures memory on the largest pages that sites have: an index of everything, and a table of data.
func (b *bench) vast(ctx context.Context) error {
	onePage := b.sitekeep("auto")
	onePage.args = append(onePage.args, "--max-pages", "1")
	index, err := b.copySite(ctx, onePage, vastPage{item: "<a href=\"/p/%d\">page %[1]d</a>\n", items: 200_000})
	if err != nil {
		return err
	}
	data, err := b.copySite(ctx, onePage, vastPage{opening: "<table>", item: "<tr><td>%d<td>row %[1]d<td>%[1]x\n", items: 100_000})
	if err != nil {
		return err
	}
	markdown, _, err := b.export(ctx, data.folder, "markdown", "notes", 1)
	if err != nil {
		return err
	}
	b.judgeMemory("A page of 200,000 links", 300, index.peak())
	b.judgeMemory("100,000 table rows, exported as Markdown", 300, markdown.peak())
	return errors.Join(b.discard(index.folder), b.discard(data.folder))
}
