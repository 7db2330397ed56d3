package blob

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/klauspost/compress/zstd"
)

// mostInMemory is the size past which a file is only ever streamed.
const mostInMemory = 1 << 20

// PutStream keeps what a reader gives, as Put does, without holding it in memory.
func (w *Writer) PutStream(content io.Reader, mediaType string) (hash string, size int64, err error) {
	head, err := io.ReadAll(io.LimitReader(content, mostInMemory))
	if err != nil {
		return "", 0, err
	}
	if len(head) < mostInMemory {
		hash, err = w.Put(head, mediaType)
		return hash, int64(len(head)), err
	}
	// A large file stays uncompressed, so that any part of it can be read at once.
	sum := sha256.New()
	draft, size, err := w.store.draft(io.TeeReader(io.MultiReader(bytes.NewReader(head), content), sum))
	if err != nil {
		return "", 0, err
	}
	defer os.Remove(draft)
	hash = hex.EncodeToString(sum.Sum(nil))
	return hash, size, w.keep(hash, "", func() (string, error) { return draft, nil })
}

// Reader opens a file without loading it, unless it is small and compressed.
func (s *Store) Reader(hash string) (io.ReadSeekCloser, error) {
	path, err := s.path(hash)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err == nil {
		return file, nil
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if file, err = os.Open(path + packedSuffix); err != nil {
		return nil, err
	}
	var header zstd.Header
	start := make([]byte, zstd.HeaderMaxSize)
	if n, _ := file.ReadAt(start, 0); header.Decode(start[:n]) == nil && header.FrameContentSize > mostInMemory {
		return &packedFile{file: file, size: int64(header.FrameContentSize)}, nil
	}
	_ = file.Close() // it was only read
	content, err := s.unpack(path + packedSuffix)
	if err != nil {
		return nil, err
	}
	return memoryFile{bytes.NewReader(content)}, nil
}

type memoryFile struct{ *bytes.Reader }

func (memoryFile) Close() error { return nil }

// A packedFile unpacks as it is read. A seek backwards starts it over.
type packedFile struct {
	file             *os.File
	decoder          *zstd.Decoder
	size             int64
	unpacked, wanted int64
}

func (p *packedFile) Read(buffer []byte) (n int, err error) {
	if p.decoder == nil || p.wanted < p.unpacked {
		if p.decoder != nil {
			p.decoder.Close()
		}
		if _, err := p.file.Seek(0, io.SeekStart); err != nil {
			return 0, err
		}
		p.decoder, _ = zstd.NewReader(p.file, zstd.WithDecoderConcurrency(1)) // it can't fail with this option
		p.unpacked = 0
	}
	skipped, err := io.CopyN(io.Discard, p.decoder, p.wanted-p.unpacked)
	if err == nil {
		n, err = p.decoder.Read(buffer)
	}
	p.unpacked += skipped + int64(n)
	p.wanted += int64(n)
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return n, err
}

func (p *packedFile) Seek(offset int64, whence int) (int64, error) {
	switch whence {
	case io.SeekCurrent:
		offset += p.wanted
	case io.SeekEnd:
		offset += p.size
	}
	if offset < 0 {
		return 0, fs.ErrInvalid
	}
	p.wanted = offset
	return offset, nil
}

func (p *packedFile) Close() error {
	if p.decoder != nil {
		p.decoder.Close()
	}
	return p.file.Close()
}
