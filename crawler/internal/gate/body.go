package gate

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"sync/atomic"
)

const (
	// A body past this size is received on disk, so one that breaks its limit never costs memory.
	largeBody = 1 << 20
	// headBytes is how much of a spilled body stays in memory, for telling its type.
	headBytes = 128 << 10
)

// A bodyFile is a large body on disk. It lasts until all who retained it have released it.
type bodyFile struct {
	file    *os.File
	size    int64
	digest  string
	holders atomic.Int32
	closed  func() // may be nil
}

func (f *bodyFile) retain() {
	if f != nil {
		f.holders.Add(1)
	}
}

func (f *bodyFile) release() {
	if f != nil && f.holders.Add(-1) == 0 {
		_ = f.file.Close()
		if f.closed != nil {
			f.closed()
		}
	}
}

// receive reads a body into the reply: into memory, or into a file in folder if it is large.
func (r *Response) receive(body io.Reader, expected int64, folder string) (err error) {
	inMemory := int64(largeBody + 1)
	if expected > largeBody {
		inMemory = headBytes
	}
	r.Body, err = readAll(io.LimitReader(body, inMemory), min(expected, inMemory))
	if err != nil || int64(len(r.Body)) < inMemory {
		return err
	}
	file, err := createScratch(folder)
	if err != nil {
		return err
	}
	hash := sha256.New()
	size, err := io.CopyBuffer(io.MultiWriter(file, hash), io.MultiReader(bytes.NewReader(r.Body), body), make([]byte, 128<<10))
	if err != nil {
		_ = file.Close()
		return err
	}
	r.Body = bytes.Clone(r.Body[:headBytes])
	r.spill = &bodyFile{file: file, size: size, digest: hex.EncodeToString(hash.Sum(nil))}
	r.spill.retain()
	r.free = r.spill.release
	return nil
}

func readAll(body io.Reader, expected int64) ([]byte, error) {
	if expected <= 0 {
		return io.ReadAll(body)
	}
	content := bytes.NewBuffer(make([]byte, 0, expected+bytes.MinRead))
	_, err := content.ReadFrom(body)
	return content.Bytes(), err
}

// Spilled reports that the body is on disk, and that Body holds only its first bytes.
func (r *Response) Spilled() bool { return r.spill != nil }

// Size is the length of the whole body.
func (r *Response) Size() int64 {
	if r.Spilled() {
		return r.spill.size
	}
	return int64(len(r.Body))
}

// Reader reads the whole body from its start. It may be called many times, until Close.
func (r *Response) Reader() *io.SectionReader {
	if r.Spilled() {
		return io.NewSectionReader(r.spill.file, 0, r.spill.size)
	}
	return io.NewSectionReader(bytes.NewReader(r.Body), 0, r.Size())
}

// Digest is the whole body's SHA-256, in hex.
func (r *Response) Digest() string {
	if r.Spilled() {
		return r.spill.digest
	}
	sum := sha256.Sum256(r.Body)
	return hex.EncodeToString(sum[:])
}

// Close frees the body's file, or its share of the job's memory. Body stays readable.
// It is safe on a nil reply, and more than once.
func (r *Response) Close() {
	if r != nil && r.free != nil {
		r.free()
		r.free = nil
	}
}
