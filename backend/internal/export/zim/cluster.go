package zim

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
)

// clusterSize trades compression against how much a phone must unpack to show one page.
const clusterSize = 2 << 20

// The first byte of a cluster.
const (
	stored     = 1
	zstdPacked = 5
	extended   = 0x10 // its offsets take 8 bytes
)

// A cluster is content that waits to be written together.
type cluster struct {
	compress bool
	data     []byte
	ends     []uint32
	entries  []*entry
}

func (w *Writer) store(e *entry, item Item, content io.Reader) error {
	kind, known := slices.BinarySearch(w.types, item.Type)
	if !known {
		return fmt.Errorf("zim: media type %q was not declared", item.Type)
	}
	e.kind = uint16(kind)
	if item.Size > 16*clusterSize || item.Size > clusterSize && !item.Compress {
		return w.storeAlone(e, item.Size, content)
	}
	c := &w.plain
	if item.Compress {
		c = &w.packed
	}
	if len(c.data)+int(item.Size) > clusterSize {
		if err := w.flush(c); err != nil {
			return err
		}
	}
	start := len(c.data)
	c.data = slices.Grow(c.data, int(item.Size))[:start+int(item.Size)]
	if _, err := io.ReadFull(content, c.data[start:]); err != nil {
		return err
	}
	e.blob = uint32(len(c.ends))
	c.ends, c.entries = append(c.ends, uint32(len(c.data))), append(c.entries, e)
	return nil
}

// storeAlone streams a large item as a cluster of its own, uncompressed so that a reader can seek in it.
func (w *Writer) storeAlone(e *entry, size int64, content io.Reader) error {
	e.cluster, w.clusters = uint32(len(w.clusters)), append(w.clusters, w.position)
	head := append([]byte{stored}, encode([]uint32{8, uint32(8 + size)})...)
	if 8+size > math.MaxUint32 {
		head = append([]byte{stored | extended}, encode([]uint64{16, uint64(16 + size)})...)
	}
	err := w.write(head)
	for buffer := make([]byte, 256<<10); err == nil && size > 0; size -= int64(len(buffer)) {
		buffer = buffer[:min(int64(len(buffer)), size)]
		if _, err = io.ReadFull(content, buffer); err == nil {
			err = w.write(buffer)
		}
	}
	return err
}

func (w *Writer) flush(c *cluster) error {
	if len(c.entries) == 0 {
		return nil
	}
	for _, e := range c.entries {
		e.cluster = uint32(len(w.clusters))
	}
	w.clusters = append(w.clusters, w.position)
	offsets := append([]uint32{0}, c.ends...)
	for i := range offsets {
		offsets[i] += uint32(4 * len(offsets))
	}
	kind, body := byte(stored), append(encode(offsets), c.data...)
	if c.compress {
		kind, body = zstdPacked, w.encoder.EncodeAll(body, nil)
	}
	c.data, c.ends, c.entries = c.data[:0], c.ends[:0], c.entries[:0]
	return errors.Join(w.write([]byte{kind}), w.write(body))
}
