package search

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"sitekeep/search/internal/outline"
	"sitekeep/search/internal/store"
)

// ErrReset says that the index was found damaged while in use and has been emptied.
// Its Position is 0 again, and the documents must be applied afresh.
var ErrReset = errors.New("the search index was damaged and has to be rebuilt")

// batchSize bounds the memory that one Bleve batch takes, in the units of store.Document.Size.
const batchSize = 6 << 20

// An Index is safe for concurrent use.
type Index struct {
	dir     string
	writing sync.Mutex

	opening sync.RWMutex
	store   *store.Store // nil once closed
	wasLost bool         // the store was emptied, and Apply has yet to say so
}

// Open opens the index in dir, which holds nothing else. A missing, damaged or outdated one is replaced by an empty one.
func Open(dir string) (*Index, error) {
	s, err := store.Open(dir)
	if errors.Is(err, store.ErrDamaged) {
		s, err = openEmpty(dir)
	}
	if err != nil {
		return nil, fmt.Errorf("opening the search index: %w", err)
	}
	return &Index{dir: dir, store: s}, nil
}

func openEmpty(dir string) (*store.Store, error) {
	if err := os.RemoveAll(dir); err != nil {
		return nil, err
	}
	return store.Open(dir)
}

// Close waits for the calls in progress and releases the index.
func (x *Index) Close() error {
	x.opening.Lock()
	defer x.opening.Unlock()
	s := x.store
	if x.store = nil; s == nil {
		return nil
	}
	return s.Close()
}

// use calls do with the store, and replaces the store if do finds it damaged.
func (x *Index) use(do func(*store.Store) error) error {
	x.opening.RLock()
	s, err := x.store, os.ErrClosed
	if s != nil {
		err = do(s)
	}
	x.opening.RUnlock()
	if !errors.Is(err, store.ErrDamaged) {
		return err
	}
	x.opening.Lock()
	defer x.opening.Unlock()
	if x.store == s {
		_ = s.Close() // it is being thrown away
		x.wasLost = true
		if x.store, err = openEmpty(x.dir); err != nil {
			return err
		}
	}
	return ErrReset
}

// Position is the number given to the last Apply that finished, or 0 for a new, emptied or deleted index.
func (x *Index) Position() (position int64) {
	_ = x.use(func(s *store.Store) error {
		if s.IsDeleted() {
			return store.ErrDamaged
		}
		position = s.Position()
		return nil
	})
	return position
}

// Indexable reports whether documents of a media type have text that can be searched.
func Indexable(mediaType string) bool { return outline.Readable(mediaType) }

// Apply adds, replaces and removes documents, and then records position, durably.
// If it fails, Position stays as it was (or is 0, after ErrReset), and the same documents can be applied again.
func (x *Index) Apply(ctx context.Context, documents []Document, position int64) error {
	x.writing.Lock()
	defer x.writing.Unlock()
	documents = lastOfEach(documents)
	var batch []*store.Document
	var removed []int64
	for size := 0; ; {
		count := min(len(documents), 16)
		prepared, err := prepare(ctx, documents[:count])
		if err != nil {
			return err
		}
		for i, document := range prepared {
			if document == nil {
				removed = append(removed, documents[i].ID)
			} else {
				batch, size = append(batch, document), size+document.Size()
			}
		}
		if documents = documents[count:]; len(documents) == 0 {
			return x.write(batch, removed, position)
		}
		if size >= batchSize {
			if err := x.write(batch, removed, x.Position()); err != nil {
				return err
			}
			batch, removed, size = nil, nil, 0
		}
	}
}

func (x *Index) write(batch []*store.Document, removed []int64, position int64) error {
	err := x.use(func(s *store.Store) error {
		// These documents follow on from ones that are gone, so recording their position would leave a gap.
		if x.wasLost {
			return ErrReset
		}
		return s.Write(batch, removed, position)
	})
	if errors.Is(err, ErrReset) {
		x.opening.Lock()
		x.wasLost = false
		x.opening.Unlock()
	}
	return err
}

func lastOfEach(documents []Document) []Document {
	places := make(map[int64]int, len(documents))
	var kept []Document
	for _, document := range documents {
		if i, seen := places[document.ID]; seen {
			kept[i] = document
		} else {
			places[document.ID], kept = len(kept), append(kept, document)
		}
	}
	return kept
}

// prepare reads documents on several cores. It gives nil for one that is not to be in the index.
func prepare(ctx context.Context, documents []Document) ([]*store.Document, error) {
	prepared := make([]*store.Document, len(documents))
	var group errgroup.Group
	group.SetLimit(min(runtime.GOMAXPROCS(0), 4))
	for i, d := range documents {
		group.Go(func() error {
			if ctx.Err() == nil && d.Content != nil && Indexable(d.Type) {
				prepared[i] = store.NewDocument(d.ID, d.Site, d.Kind, outline.Source{Content: d.Content, Type: d.Type, Address: d.URL})
			}
			return nil
		})
	}
	return prepared, errors.Join(group.Wait(), ctx.Err())
}

// An Outline is a document's text as the index keeps it. Only package portable has a use for one.
type Outline = outline.Outline

// Outline spares an export from reading again a document that has been indexed, by its URL, type and content.
func (x *Index) Outline(address, mediaType string, content []byte) (found Outline, ok bool) {
	_ = x.use(func(s *store.Store) error {
		found, ok = s.Recall(outline.Source{Content: content, Type: mediaType, Address: address})
		return nil // damage is left for a search to find, which has the index rebuilt
	})
	return found, ok
}

// RemoveSite removes every document of a site.
func (x *Index) RemoveSite(site string) error {
	x.writing.Lock()
	defer x.writing.Unlock()
	return x.use(func(s *store.Store) error {
		var removed []int64
		err := s.Read(context.Background(), func(view *store.View) error {
			for _, page := range view.Pages() {
				if page.Site == site {
					removed = append(removed, page.ID)
				}
			}
			return nil
		})
		if err != nil || len(removed) == 0 {
			return err
		}
		return s.Write(nil, removed, s.Position())
	})
}
