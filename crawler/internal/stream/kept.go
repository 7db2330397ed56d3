package stream

import (
	"encoding/binary"
	"hash"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
)

// headBytes come before each kept segment: its length, and a checksum of it and its stream's fingerprint.
const headBytes = 8 + crc32.Size

// kept is a file of a part's first segments, as they came, for a later run to carry on from.
// If it can't be written it is given up, which costs only a longer fetch next time.
type kept struct {
	path        string // "" if nothing is kept
	fingerprint string
	file        *os.File
	size        int64
	earlier     []*io.SectionReader // what an earlier run left
	lastSum     uint32
}

// openKept takes up the segments that are whole and of this stream. A crash may have torn the rest.
func openKept(path, fingerprint string) *kept {
	k := &kept{path: path, fingerprint: fingerprint}
	if path == "" || os.MkdirAll(filepath.Dir(path), 0o700) != nil {
		return k
	}
	var err error
	if k.file, err = os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600); err != nil {
		return k
	}
	for head := make([]byte, headBytes); ; {
		_, err := k.file.ReadAt(head, k.size)
		length, sum := int64(binary.BigEndian.Uint64(head)), binary.BigEndian.Uint32(head[8:])
		if err != nil || length <= 0 || length > Largest {
			break
		}
		segment := io.NewSectionReader(k.file, k.size+headBytes, length)
		if !k.hasSum(segment, sum) {
			break
		}
		k.earlier, k.size, k.lastSum = append(k.earlier, segment), k.size+headBytes+length, sum
	}
	k.cut()
	return k
}

func (k *kept) newSum() hash.Hash32 {
	sum := crc32.NewIEEE()
	_, _ = io.WriteString(sum, k.fingerprint)
	return sum
}

func (k *kept) hasSum(segment *io.SectionReader, want uint32) bool {
	sum := k.newSum()
	_, err := io.CopyN(sum, io.NewSectionReader(segment, 0, segment.Size()), segment.Size())
	return err == nil && sum.Sum32() == want
}

func (k *kept) endsWith(segment *io.SectionReader) bool { return k.hasSum(segment, k.lastSum) }

func (k *kept) add(segment *io.SectionReader) {
	if k.file == nil {
		return
	}
	sum, length := k.newSum(), segment.Size()
	_, err := io.CopyN(io.MultiWriter(sum, io.NewOffsetWriter(k.file, k.size+headBytes)), io.NewSectionReader(segment, 0, length), length)
	if err == nil {
		_, err = k.file.WriteAt(sum.Sum(binary.BigEndian.AppendUint64(nil, uint64(length))), k.size)
	}
	if k.size += headBytes + length; err != nil {
		k.close(false)
	}
}

func (k *kept) startOver() {
	k.earlier, k.size = nil, 0
	k.cut()
}

func (k *kept) cut() {
	if k.file.Truncate(k.size) != nil {
		k.close(false)
	}
}

// close leaves the file for a later run if stays is set.
func (k *kept) close(stays bool) {
	if k.file == nil {
		return
	}
	if _ = k.file.Close(); !stays || k.size == 0 {
		_ = os.Remove(k.path) // old ones are cleared anyway
	}
	k.file, k.earlier = nil, nil
}
