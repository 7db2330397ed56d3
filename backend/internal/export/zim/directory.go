package zim

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
)

const redirectType = 0xffff

type entry struct {
	namespace   byte
	article     bool
	kind        uint16 // its place in the list of media types
	path, title string
	target      string // of a redirect, among the content

	index, cluster, blob uint32
}

func (w *Writer) newEntry(namespace byte, item Item) *entry {
	// A NUL ends a string in the directory.
	e := &entry{namespace: namespace, article: item.Article, path: item.Path, title: strings.ReplaceAll(item.Title, "\x00", "")}
	w.entries = append(w.entries, e)
	return e
}

func comparePaths(a, b *entry) int {
	return cmp.Or(cmp.Compare(a.namespace, b.namespace), cmp.Compare(a.path, b.path))
}

// list puts the directory in order, stores the listing of articles, and returns every entry's index by title.
func (w *Writer) list() (all []uint32, err error) {
	item := Item{Path: "listing/titleOrdered/v1", Type: listingType}
	listing := w.newEntry('X', item)
	slices.SortFunc(w.entries, comparePaths)
	for i, e := range w.entries {
		if e.index = uint32(i); i > 0 && comparePaths(w.entries[i-1], e) == 0 {
			return nil, fmt.Errorf("zim: two entries are named %q", e.path)
		}
	}
	var articles []uint32
	for _, e := range slices.SortedStableFunc(slices.Values(w.entries), func(a, b *entry) int {
		return cmp.Or(cmp.Compare(a.namespace, b.namespace), cmp.Compare(cmp.Or(a.title, a.path), cmp.Or(b.title, b.path)))
	}) {
		if all = append(all, e.index); e.article {
			articles = append(articles, e.index)
		}
	}
	item.Size = int64(4 * len(articles))
	return all, w.store(listing, item, bytes.NewReader(encode(articles)))
}

// writeDirectory returns the position of each entry.
func (w *Writer) writeDirectory() (positions []uint64, err error) {
	var record []byte
	for _, e := range w.entries {
		kind, place := e.kind, []uint32{e.cluster, e.blob}
		if e.target != "" {
			at, found := slices.BinarySearchFunc(w.entries, &entry{namespace: 'C', path: e.target}, comparePaths)
			if !found {
				return nil, fmt.Errorf("zim: %q leads to %q, which is missing", e.path, e.target)
			}
			kind, place = redirectType, []uint32{uint32(at)}
		}
		record = binary.LittleEndian.AppendUint16(record[:0], kind)
		record = append(record, 0, e.namespace, 0, 0, 0, 0) // no parameters, and revision 0
		record = append(append(record, encode(place)...), e.path+"\x00"+e.title+"\x00"...)
		positions = append(positions, w.position)
		if err := w.write(record); err != nil {
			return nil, err
		}
	}
	return positions, nil
}
