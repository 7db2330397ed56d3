package record

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io"
)

// Digest is the name that a store gives to content.
func Digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

// Streaming returns a store as a StreamStore. One that is not holds each file in memory on its way.
func Streaming(store Store) StreamStore {
	if streams, ok := store.(StreamStore); ok {
		return streams
	}
	return buffered{store}
}

type buffered struct{ Store }

func (b buffered) PutStream(content io.Reader, mediaType string) (string, int64, error) {
	whole, err := io.ReadAll(content)
	if err != nil {
		return "", 0, err
	}
	hash, err := b.Put(whole, mediaType)
	return hash, int64(len(whole)), err
}

func (b buffered) Open(hash string) (io.ReadCloser, error) {
	content, err := b.Get(hash)
	return io.NopCloser(bytes.NewReader(content)), err
}

// Intact reports whether a store still has content, undamaged.
func Intact(store StreamStore, hash string) bool {
	const all = 1 << 62
	return digestOfFirst(store, hash, all) == hash
}

// IsCutShort reports whether new content is only the beginning of what is held.
func IsCutShort(store StreamStore, heldHash string, heldSize int64, hash string, size int64) bool {
	return size < heldSize && digestOfFirst(store, heldHash, size) == hash
}

func digestOfFirst(store StreamStore, hash string, size int64) string {
	content, err := store.Open(hash)
	if err != nil {
		return ""
	}
	defer content.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, io.LimitReader(content, size)); err != nil {
		return ""
	}
	return hex.EncodeToString(sum.Sum(nil))
}
