package indexer

import (
	"io"
	"strings"

	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/catalog"
)

const (
	longestText = 8 << 20  // the index keeps no more of one document
	largestPDF  = 96 << 20 // it can be read only whole
)

// Searched reads as much of a stored file as search has a use for. A PDF that is too large is found by its name alone.
func Searched(blobs *blob.Store, hash, mediaType string, size int64) ([]byte, error) {
	isPDF := strings.HasSuffix(mediaType, "pdf")
	switch {
	case isPDF && size > largestPDF:
		return []byte{}, nil
	case isPDF || mediaType == catalog.PageType || size <= longestText:
		return blobs.Get(hash)
	}
	file, err := blobs.Reader(hash)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, longestText))
}
