// Package zim writes archives in the openZIM format, version 6.1: https://wiki.openzim.org/wiki/ZIM_file_format
//
// Content is streamed, and only the directory is held in memory. The same calls give the same bytes.
package zim

import (
	"bufio"
	"bytes"
	"crypto/md5"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"
)

const (
	magic        = 72173914
	majorVersion = 6
	minorVersion = 1
	headerSize   = 80
	noPage       = 0xffffffff

	textType    = "text/plain;charset=utf-8"
	iconType    = "image/png"
	listingType = "application/octet-stream+zimlisting"
)

// A File is where an archive goes. Its header is written last, and then it is read back for the checksum.
type File interface {
	io.Writer
	io.WriterAt
	io.ReaderAt
}

// An Item is one entry of the archive's content.
type Item struct {
	Path, Title, Type string
	Article           bool // a page for readers, which is listed by title
	Compress          bool
	Size              int64
}

// A Description is what an archive says of itself.
type Description struct {
	// Series is the same for each edition of an archive. See InSeries.
	Series   string
	MainPath string
	Metadata map[string]string
	Icon     []byte // a PNG of 48 by 48
}

// A Writer is for one goroutine.
type Writer struct {
	file File
	tally

	types    []string
	entries  []*entry
	counts   map[string]int
	clusters []uint64
	packed   cluster
	plain    cluster
	encoder  *zstd.Encoder
}

// NewWriter starts an archive. The format puts the list of media types first, so all of them must be named here.
func NewWriter(file File, types []string) (*Writer, error) {
	w := &Writer{file: file, counts: map[string]int{}, packed: cluster{compress: true}}
	w.out, w.digest = bufio.NewWriterSize(file, 256<<10), sha256.New()
	w.encoder, _ = zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(clusterSize), zstd.WithEncoderLevel(zstd.SpeedBetterCompression)) // valid options
	w.types = slices.Compact(slices.Sorted(slices.Values(append([]string{textType, iconType, listingType}, types...))))
	if len(w.types) >= redirectType-2 || w.types[0] == "" {
		return nil, errors.New("zim: unusable media types")
	}
	return w, errors.Join(w.write(make([]byte, headerSize)), w.write([]byte(strings.Join(w.types, "\x00")+"\x00\x00")))
}

// Add stores an item, whose content must be of the size that it names.
func (w *Writer) Add(item Item, content io.Reader) error {
	w.counts[item.Type]++
	return w.store(w.newEntry('C', item), item, content)
}

// Redirect makes a path lead to another.
func (w *Writer) Redirect(path, to string) { w.newEntry('C', Item{Path: path}).target = to }

// Close finishes the archive, but leaves its file open.
func (w *Writer) Close(description Description) error {
	if err := w.describe(description); err != nil {
		return err
	}
	main := w.newEntry('W', Item{Path: "mainPage"})
	main.target = description.MainPath
	byTitle, err := w.list()
	if err != nil {
		return err
	}
	if err := errors.Join(w.flush(&w.packed), w.flush(&w.plain)); err != nil {
		return err
	}
	pointers, err := w.writeDirectory()
	if err != nil {
		return err
	}
	h := header{
		Magic: magic, Major: majorVersion, Minor: minorVersion, Entries: uint32(len(w.entries)), Clusters: uint32(len(w.clusters)),
		TypeList: headerSize, MainPage: main.index, LayoutPage: noPage,
	}
	for _, list := range []struct {
		at     *uint64
		values any
	}{{&h.PathList, pointers}, {&h.TitleList, byTitle}, {&h.ClusterList, w.clusters}} {
		*list.at = w.position
		if err := w.write(encode(list.values)); err != nil {
			return err
		}
	}
	h.Checksum = w.position
	return w.seal(h, description.Series)
}

type header struct {
	Magic                                      uint32
	Major, Minor                               uint16
	ID                                         [16]byte
	Entries, Clusters                          uint32
	PathList, TitleList, ClusterList, TypeList uint64
	MainPage, LayoutPage                       uint32
	Checksum                                   uint64
}

func (w *Writer) describe(description Description) error {
	var counts []string
	for _, mediaType := range slices.Sorted(maps.Keys(w.counts)) {
		counts = append(counts, fmt.Sprintf("%s=%d", mediaType, w.counts[mediaType]))
	}
	const iconName = "Illustration_48x48@1"
	values := map[string]string{"Counter": strings.Join(counts, ";"), iconName: string(description.Icon)}
	maps.Copy(values, description.Metadata)
	for _, name := range slices.Sorted(maps.Keys(values)) {
		item := Item{Path: name, Type: textType, Size: int64(len(values[name]))}
		if name == iconName {
			item.Type = iconType
		}
		if err := w.store(w.newEntry('M', item), item, strings.NewReader(values[name])); err != nil {
			return err
		}
	}
	return nil
}

// seal writes the header and the checksum. Half of the archive's id names its series, and half its content.
func (w *Writer) seal(h header, series string) error {
	if err := w.out.Flush(); err != nil {
		return err
	}
	copy(h.ID[:8], seriesMark(series))
	copy(h.ID[8:], w.digest.Sum(nil))
	if _, err := w.file.WriteAt(encode(h), 0); err != nil {
		return err
	}
	checksum := md5.New()
	if _, err := io.Copy(checksum, io.NewSectionReader(w.file, 0, int64(h.Checksum))); err != nil {
		return err
	}
	_, err := w.file.Write(checksum.Sum(nil))
	return err
}

// InSeries reports whether the first bytes of a file are those of an archive that was written with this Series.
func InSeries(opening []byte, series string) bool {
	return len(opening) >= headerSize && binary.LittleEndian.Uint32(opening) == magic && bytes.HasPrefix(opening[8:], seriesMark(series))
}

func seriesMark(series string) []byte {
	sum := sha256.Sum256([]byte(series))
	return sum[:8]
}

// A tally is the archive's output, with its length and digest so far.
type tally struct {
	out      *bufio.Writer
	position uint64
	digest   hash.Hash
}

func (t *tally) write(data []byte) error {
	t.digest.Write(data)
	t.position += uint64(len(data))
	_, err := t.out.Write(data)
	return err
}

func encode(value any) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, value) // every value here has a fixed size
	return data
}
