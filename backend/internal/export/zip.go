package export

import (
	"archive/zip"
	"bufio"
	"bytes"
	"context"
	"errors"
	"hash/crc32"
	"io"
	"sync"
	"time"

	"github.com/klauspost/compress/flate"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/disk"
	"sitekeep/backend/internal/export/manifest"
)

// packAhead is the size up to which a file is compressed in memory, in parallel with others.
const packAhead = 4 << 20

func writeZip(ctx context.Context, layout *bind.Layout, request Request) (Result, error) {
	return oneFile{least: packedSize(layout), isOurs: endsWith(signature(layout, request)), write: func(out *output) (Result, error) {
		list, err := out.spool()
		if err != nil {
			return Result{}, err
		}
		listing := bufio.NewWriter(list)
		z := zipSink{archive: newArchive(out, savedAt(layout)), packed: new(sync.Map)}
		if z.manifest, err = newManifestWriter(ctx, listing, layout, request); err != nil {
			return Result{}, err
		}
		if err := writeTree(ctx, layout, request, z); err != nil {
			return Result{}, err
		}
		if err := listing.Flush(); err != nil {
			return Result{}, err
		}
		if err := z.stream(manifest.Name, true, io.NewSectionReader(list, 0, 1<<62)); err != nil {
			return Result{}, err
		}
		return Result{}, z.close(signature(layout, request))
	}}.save(ctx, layout, request)
}

// endsWith recognises a zip by its comment, which is the last thing in it.
func endsWith(comment string) func(*io.SectionReader) bool {
	return func(file *io.SectionReader) bool {
		end := make([]byte, len(comment))
		_, err := file.ReadAt(end, file.Size()-int64(len(end)))
		return err == nil && string(end) == comment
	}
}

type zipSink struct {
	*archive
	manifest *manifestWriter
	packed   *sync.Map // from *treeFile to member
}

func (z zipSink) prepare(file *treeFile) error {
	if file.size > packAhead {
		return nil
	}
	content, err := file.read()
	if err == nil {
		z.packed.Store(file, z.pack(file.path, content, disk.Compresses(file.mediaType())))
	}
	return err
}

func (z zipSink) add(file *treeFile) error {
	if err := z.manifest.add(file); err != nil {
		return err
	}
	if packed, found := z.packed.LoadAndDelete(file); found {
		return z.put(packed.(member))
	}
	content, err := file.open()
	if err != nil {
		return err
	}
	defer content.Close()
	return z.stream(file.path, disk.Compresses(file.mediaType()), content)
}

func (f *treeFile) read() ([]byte, error) {
	from, err := f.open()
	if err != nil {
		return nil, err
	}
	defer from.Close()
	content := bytes.NewBuffer(make([]byte, 0, f.size+bytes.MinRead))
	_, err = content.ReadFrom(from)
	return content.Bytes(), err
}

// An archive is a zip being written. archive/zip turns to ZIP64 when the sizes or the count need it.
type archive struct {
	writer    *zip.Writer
	modified  time.Time
	deflaters sync.Pool
}

// A member is a file that is ready to go into an archive.
type member struct {
	header *zip.FileHeader
	data   []byte
}

func newArchive(to io.Writer, modified time.Time) *archive {
	return &archive{writer: zip.NewWriter(to), modified: modified, deflaters: sync.Pool{New: func() any {
		deflater, _ := flate.NewWriter(nil, flate.DefaultCompression) // only a wrong level fails
		return deflater
	}}}
}

func (a *archive) header(name string, compress bool) *zip.FileHeader {
	const utf8Names, version = 0x800, 20 // without that flag, Windows reads names in its local code page
	t := a.modified
	header := &zip.FileHeader{Name: name, Flags: utf8Names, CreatorVersion: version, ReaderVersion: version}
	// Raw members take their time only from these, and an EPUB's first member may have no extra field.
	header.ModifiedDate = uint16((t.Year()-1980)<<9 | int(t.Month())<<5 | t.Day()) //nolint:staticcheck // see above
	header.ModifiedTime = uint16(t.Hour()<<11 | t.Minute()<<5 | t.Second()/2)      //nolint:staticcheck // see above
	header.SetMode(0o644)                                                          // unzip reads a DOS archive's names as a DOS code page
	if compress {
		header.Method = zip.Deflate
	}
	return header
}

// pack is safe for concurrent use.
func (a *archive) pack(name string, content []byte, compress bool) member {
	m := member{a.header(name, compress), content}
	if compress {
		var packed bytes.Buffer
		deflater := a.deflaters.Get().(*flate.Writer)
		deflater.Reset(&packed)
		_, _ = deflater.Write(content) // a buffer never fails
		_ = deflater.Close()
		a.deflaters.Put(deflater)
		m.data = packed.Bytes()
	}
	m.header.CRC32, m.header.UncompressedSize64, m.header.CompressedSize64 = crc32.ChecksumIEEE(content), uint64(len(content)), uint64(len(m.data))
	return m
}

func (a *archive) put(m member) error {
	to, err := a.writer.CreateRaw(m.header)
	if err == nil {
		_, err = to.Write(m.data)
	}
	return err
}

func (a *archive) stream(name string, compress bool, content io.Reader) error {
	to, err := a.writer.CreateHeader(a.header(name, compress))
	if err == nil {
		_, err = io.Copy(to, content)
	}
	return err
}

func (a *archive) close(comment string) error {
	return errors.Join(a.writer.SetComment(comment), a.writer.Close())
}
