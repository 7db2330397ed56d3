package store

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
)

// checkedAtOpen is how many bytes of segments are checksummed when an index opens. Damage beyond that is found when it is read.
const checkedAtOpen = 48 << 20

// rootFile is where Bleve lists the segments that make up the index.
const rootFile = "root.bolt"

// IsDeleted reports whether the index was deleted while open. It can then still be read, but not written.
func (s *Store) IsDeleted() bool {
	_, err := os.Stat(filepath.Join(s.dir, rootFile))
	return errors.Is(err, fs.ErrNotExist)
}

// Guard turns a panic, or a fault in a mapped file, into ErrDamaged. Use it as "defer Guard(&err)()".
func Guard(err *error) func() {
	before := debug.SetPanicOnFault(true)
	return func() {
		debug.SetPanicOnFault(before)
		if cause := recover(); cause != nil {
			*err = fmt.Errorf("%w: %v", ErrDamaged, cause)
		}
	}
}

// checkSegments compares segment files with the checksums that Bleve writes but never reads.
// A file that a crash cut short is no part of the index yet, so only those that the root names count.
func checkSegments(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	budget := int64(checkedAtOpen)
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil || filepath.Ext(entry.Name()) != ".zap" || info.Size() > budget {
			continue
		}
		budget -= info.Size()
		if isIntact(filepath.Join(dir, entry.Name()), info.Size()) {
			continue
		}
		if root, _ := os.ReadFile(filepath.Join(dir, rootFile)); strings.Contains(string(root), entry.Name()) {
			return fmt.Errorf("%w: %s fails its checksum", ErrDamaged, entry.Name())
		}
	}
	return nil
}

func isIntact(path string, size int64) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	sum := crc32.NewIEEE()
	if _, err := io.CopyBuffer(sum, io.LimitReader(file, size-crc32.Size), make([]byte, 128<<10)); err != nil {
		return false
	}
	var written uint32
	return binary.Read(file, binary.BigEndian, &written) == nil && written == sum.Sum32()
}
