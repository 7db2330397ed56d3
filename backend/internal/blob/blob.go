// Package blob keeps files under the SHA-256 of their content.
package blob

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// ErrDamaged says that a file's content no longer matches its name.
var ErrDamaged = errors.New("the stored file is damaged")

const packedSuffix = ".zst"

// A Store is a folder of content-addressed files. Text is kept compressed.
type Store struct {
	dir     string
	encoder func() *zstd.Encoder
	decoder func() *zstd.Decoder

	// BeforeWrite, when set, may fail a write. Tests fill the disk with it.
	BeforeWrite func() error

	sweeping sync.RWMutex // a writer's hold may not begin or end during a sweep
	mu       sync.Mutex
	writers  map[*Writer]struct{}
}

// At returns the store in a folder, and touches nothing.
func At(dir string) *Store {
	s := &Store{dir: dir, writers: map[*Writer]struct{}{}}
	// Neither constructor can fail with these options.
	s.encoder = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<20))
		return encoder
	})
	s.decoder = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(4<<30))
		return decoder
	})
	return s
}

// Open makes the folder if need be, and drops files that a crash left half written.
func Open(dir string) (*Store, error) {
	s := At(dir)
	if err := os.MkdirAll(s.scratch(), 0o700); err != nil {
		return nil, err
	}
	leftovers, err := os.ReadDir(s.scratch())
	for _, file := range leftovers {
		_ = os.Remove(filepath.Join(s.scratch(), file.Name())) // harmless if it stays
	}
	return s, err
}

// Hash is the name that content is kept under.
func Hash(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

// Get returns a file's content.
func (s *Store) Get(hash string) ([]byte, error) {
	path, err := s.path(hash)
	if err != nil {
		return nil, err
	}
	content, err := s.unpack(path + packedSuffix)
	if errors.Is(err, fs.ErrNotExist) {
		return os.ReadFile(path)
	}
	return content, err
}

// Check returns fs.ErrNotExist or ErrDamaged unless the file is whole.
func (s *Store) Check(hash string) error {
	file, err := s.Reader(hash)
	if err != nil {
		return err
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return err
	}
	if hex.EncodeToString(sum.Sum(nil)) != hash {
		return ErrDamaged
	}
	return nil
}

func (s *Store) unpack(path string) ([]byte, error) {
	packed, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	content, err := s.decoder().DecodeAll(packed, []byte{})
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return content, nil
}

func (s *Store) path(hash string) (string, error) {
	if len(hash) != 2*sha256.Size || strings.Trim(hash, "0123456789abcdef") != "" {
		return "", fmt.Errorf("%q names no stored file: %w", hash, fs.ErrNotExist)
	}
	return filepath.Join(s.dir, hash[:2], hash), nil
}

func (s *Store) scratch() string { return filepath.Join(s.dir, "tmp") }
