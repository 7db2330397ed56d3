// Package disk says whether files will fit.
package disk

import "strings"

// A Tally is the least that some files come to when compressed.
type Tally struct {
	Bytes   int64
	counted map[string]bool
}

// Add counts a file.
func (t *Tally) Add(mediaType, hash string, size int64) {
	if t.counted == nil {
		t.counted = map[string]bool{}
	}
	if Compresses(mediaType) {
		t.Bytes += size / 20
	} else if !t.counted[hash] {
		t.Bytes, t.counted[hash] = t.Bytes+size*9/10, true
	}
}

// Compresses is false for types that are compressed already.
func Compresses(mediaType string) bool {
	family, kind, _ := strings.Cut(mediaType, "/")
	switch kind {
	case "svg+xml", "bmp", "x-icon", "vnd.microsoft.icon", "tiff", "wav":
		return true
	case "pdf", "zip", "gzip", "x-gzip", "epub+zip", "x-zip-compressed", "x-7z-compressed", "x-xz", "x-bzip2", "zstd", "woff", "woff2", "ogg":
		return false
	}
	return family != "image" && family != "video" && family != "audio"
}
