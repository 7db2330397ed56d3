package store

import (
	"syscall"

	"github.com/blevesearch/bleve/v2/index/scorch"
)

// releasePages hands the segments' mapped pages back to the system's file cache. Merges and exports read
// every one once, after which the whole index would count as this process's memory.
func (s *Store) releasePages() {
	s.recalled.Store(0)
	reader, err := s.engine.Reader()
	if err != nil {
		return
	}
	defer func() { _ = reader.Close() }()
	snapshot, ok := reader.(*scorch.IndexSnapshot)
	if !ok {
		return
	}
	for _, part := range snapshot.Segments() {
		// Only a segment that has a path is a mapped file. To release another's memory would zero it.
		if file, ok := part.Segment().(mappedFile); ok && file.Path() != "" {
			_ = syscall.Madvise(file.Data(), syscall.MADV_DONTNEED)
		}
	}
}

type mappedFile interface {
	Path() string
	Data() []byte
}
