// Package store keeps outlines and their terms in a Bleve index.
//
// It drives Bleve's storage engine, scorch, directly. A page is one Bleve document, and each posting's
// frequency holds an outline.Use. Term vectors, which would treble the cost of indexing, are not kept.
package store

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/blevesearch/bleve/v2/index/scorch"
	index "github.com/blevesearch/bleve_index_api"
	bolterrors "go.etcd.io/bbolt/errors"
)

// format changes whenever the same document would be indexed differently.
const format = "4"

const (
	formatKey   = "format"
	positionKey = "position"
)

// ErrDamaged says that an index can't be read, or was written in another format.
var ErrDamaged = errors.New("the search index is damaged or outdated")

// A Store is safe for concurrent use, but for Close.
type Store struct {
	dir    string
	engine index.Index
	queue  *index.AnalysisQueue

	mutex  sync.Mutex
	tables map[uint64][]Page // by segment

	recalled atomic.Int64 // bytes of outlines, since pages were last released
}

// Open opens the index in dir, or makes an empty one.
func Open(dir string) (_ *Store, err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	if err := checkSegments(dir); err != nil {
		return nil, err
	}
	s := &Store{dir: dir, queue: index.NewAnalysisQueue(1)}
	defer func() {
		if err != nil {
			s.queue.Close()
		}
	}()
	defer Guard(&err)()
	engine, err := scorch.NewScorch(scorch.Name, map[string]any{
		"path":         dir,
		"bolt_timeout": "300ms",
		// By default every batch is merged again into a segment of up to 2,000 documents, which suits smaller ones.
		"scorchMergePlanOptions": map[string]any{"FloorSegmentSize": 100, "TierGrowth": 8.0, "MaxSegmentsPerTier": 8, "SegmentsPerMergeTask": 8, "MaxSegmentSize": 20000},
	}, s.queue)
	if err != nil {
		return nil, err
	}
	if err := engine.Open(); errors.Is(err, bolterrors.ErrTimeout) || errors.Is(err, os.ErrPermission) {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	s.engine = engine
	if written := s.internal(formatKey); string(written) != format && (written != nil || !s.isEmpty()) {
		return nil, errors.Join(ErrDamaged, engine.Close())
	}
	return s, nil
}

// Close releases the index.
func (s *Store) Close() error {
	s.queue.Close()
	return s.engine.Close()
}

// Position is the number given with the last write.
func (s *Store) Position() int64 {
	position, _ := binary.Varint(s.internal(positionKey))
	return position
}

func (s *Store) internal(key string) []byte {
	reader, err := s.engine.Reader()
	if err != nil {
		return nil
	}
	defer func() { _ = reader.Close() }()
	value, _ := reader.GetInternal([]byte(key))
	return value
}

func (s *Store) isEmpty() bool {
	reader, err := s.engine.Reader()
	if err != nil {
		return false
	}
	defer func() { _ = reader.Close() }()
	count, err := reader.DocCount()
	return err == nil && count == 0
}

// Write adds or replaces documents and removes others, durably and all at once.
func (s *Store) Write(documents []*Document, removed []int64, position int64) (err error) {
	defer Guard(&err)()
	batch := index.NewBatch()
	for _, id := range removed {
		batch.Delete(strconv.FormatInt(id, 10))
	}
	for _, document := range documents {
		batch.Update(document)
	}
	batch.SetInternal([]byte(formatKey), []byte(format))
	batch.SetInternal([]byte(positionKey), binary.AppendVarint(nil, position))
	defer s.releasePages()
	return s.engine.Batch(batch)
}

// Read calls use with a view of the index as it is now.
func (s *Store) Read(ctx context.Context, use func(*View) error) (err error) {
	defer Guard(&err)()
	reader, err := s.engine.Reader()
	if err != nil {
		return err
	}
	defer func() { _ = reader.Close() }()
	snapshot, ok := reader.(*scorch.IndexSnapshot)
	if !ok {
		return fmt.Errorf("unexpected index reader %T", reader)
	}
	view := s.newView(snapshot)
	if view.err == nil {
		err = use(view)
	}
	if view.err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, view.err)
	}
	return errors.Join(err, ctx.Err())
}
