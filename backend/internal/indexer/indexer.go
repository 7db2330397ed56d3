// Package indexer keeps the search index in step with the catalog. The index is derived:
// catching up and rebuilding are the same walk along the catalog's change numbers.
package indexer

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"sync"
	"time"

	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/notify"
	"sitekeep/search"
)

// A batch is bounded both ways, which bounds the index's memory.
const (
	batchItems = 256
	batchBytes = 4 << 20
	// Each batch is a segment to sync and later merge, so a crawl's commits are left to gather.
	gatherStep, mostSteps = 300 * time.Millisecond, 8
	worthABatch           = batchItems / 2
)

// An Indexer opens the index at first use, so that a command that needs none starts sooner.
type Indexer struct {
	dir     string
	catalog *catalog.Catalog
	blobs   *blob.Store
	changed *notify.Signal
	asked   chan struct{} // a search was made

	advancing sync.Mutex
	using     sync.RWMutex // held to write while the index is opened, replaced or closed
	index     *search.Index

	mu          sync.Mutex
	done, total int64
}

// New returns an indexer that notifies changed as it advances.
func New(dir string, c *catalog.Catalog, blobs *blob.Store, changed *notify.Signal) *Indexer {
	return &Indexer{dir: dir, catalog: c, blobs: blobs, changed: changed, asked: make(chan struct{}, 1)}
}

// Follow catches up whenever committed is notified or a search is made, until ctx ends.
func (x *Indexer) Follow(ctx context.Context, committed *notify.Signal, next <-chan struct{}) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-next:
		case <-x.asked:
		}
		next = committed.Next()
		if err := x.CatchUp(ctx); err != nil && ctx.Err() == nil {
			slog.Error("indexing failed", "error", err) // the next commit or search tries again
		}
		x.gather(ctx)
	}
}

// gather waits while commits keep coming, until they are worth a batch.
func (x *Indexer) gather(ctx context.Context) {
	from, _ := x.catalog.LastChange(ctx) // a catalog that fails is met again by CatchUp
	for step, last := 0, from; step < mostSteps; step++ {
		select {
		case <-ctx.Done():
			return
		case <-time.After(gatherStep):
		}
		now, _ := x.catalog.LastChange(ctx)
		if now == last || now-from >= worthABatch {
			return
		}
		last = now
	}
}

// CatchUp returns once the index holds all that was committed before the call.
func (x *Indexer) CatchUp(ctx context.Context) error {
	x.advancing.Lock()
	defer x.advancing.Unlock()
	goal, err := x.catalog.LastChange(ctx)
	if err != nil {
		return err
	}
	index, err := x.open()
	if err == nil && index.Position() > goal { // it was made from some other catalog
		index, err = x.replace()
	}
	if err != nil {
		return err
	}
	from := index.Position()
	if from == goal {
		return nil
	}
	defer x.report(0, 0)
	for at, wasReset := from, false; at < goal; {
		x.report(at-from, goal-from)
		at, err = x.advance(ctx, index, at, goal)
		if errors.Is(err, search.ErrReset) && !wasReset { // it found itself damaged, and is now empty
			at, from, wasReset = 0, 0, true
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (x *Indexer) advance(ctx context.Context, index *search.Index, at, goal int64) (int64, error) {
	items, err := x.catalog.Feed(ctx, at, batchItems)
	if err != nil {
		return at, err
	}
	if len(items) == 0 {
		return goal, index.Apply(ctx, nil, goal)
	}
	if purge := items[0]; purge.Address == 0 {
		if err := index.RemoveSite(purge.Site); err != nil {
			return at, err
		}
		return purge.Change, index.Apply(ctx, nil, purge.Change)
	}
	var documents []search.Document
	size := 0
	for _, item := range items {
		if item.Address == 0 || size > batchBytes {
			break
		}
		document := search.Document{ID: item.Address, Site: item.Site, URL: item.URL, Type: item.Type, Kind: item.Kind}
		if item.Hash != "" && search.Indexable(item.Type) {
			if document.Content, err = Searched(x.blobs, item.Hash, item.Type, item.Size); err != nil {
				slog.Warn("a stored file can't be indexed", "hash", item.Hash, "error", err) // verify names it
			}
		}
		documents, size, at = append(documents, document), size+len(document.Content), item.Change
	}
	return at, index.Apply(ctx, documents, at)
}

// Search asks the index as it stands, but waits for one that proves damaged to be rebuilt.
func (x *Indexer) Search(ctx context.Context, query search.Query) (search.Results, error) {
	// The index may have been deleted, or a rebuild cut short with the search that began it.
	defer func() {
		select {
		case x.asked <- struct{}{}:
		default:
		}
	}()
	results, err := x.search(ctx, query)
	if errors.Is(err, search.ErrReset) {
		if err = x.CatchUp(ctx); err == nil {
			return x.search(ctx, query)
		}
	}
	return results, err
}

func (x *Indexer) search(ctx context.Context, query search.Query) (results search.Results, err error) {
	err = x.use(func(index *search.Index) error {
		results, err = index.Search(ctx, query)
		return err
	})
	return results, err
}

// use keeps the index from being replaced while do runs.
func (x *Indexer) use(do func(*search.Index) error) error {
	if _, err := x.open(); err != nil {
		return err
	}
	x.using.RLock()
	defer x.using.RUnlock()
	if x.index == nil {
		return os.ErrClosed
	}
	return do(x.index)
}

// Outline is search.Index's. It never waits for the index to catch up.
func (x *Indexer) Outline(address, mediaType string, content []byte) (found search.Outline, ok bool) {
	_ = x.use(func(index *search.Index) error {
		found, ok = index.Outline(address, mediaType, content)
		return nil
	})
	return found, ok
}

// Rebuild throws the index away and makes it again.
func (x *Indexer) Rebuild(ctx context.Context) error {
	x.advancing.Lock()
	_, err := x.replace()
	x.advancing.Unlock()
	if err != nil {
		return err
	}
	return x.CatchUp(ctx)
}

// Progress counts the changes of the present catch-up. Both are 0 when the index is in step.
func (x *Indexer) Progress() (done, total int64) {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.done, x.total
}

// Close closes the index, if it was opened.
func (x *Indexer) Close() error {
	x.advancing.Lock()
	defer x.advancing.Unlock()
	return x.close()
}

func (x *Indexer) report(done, total int64) {
	x.mu.Lock()
	x.done, x.total = done, total
	x.mu.Unlock()
	x.changed.Notify()
}

func (x *Indexer) open() (index *search.Index, err error) {
	x.using.RLock()
	index = x.index
	x.using.RUnlock()
	if index != nil {
		return index, nil
	}
	x.using.Lock()
	defer x.using.Unlock()
	if x.index == nil {
		x.index, err = search.Open(x.dir)
	}
	return x.index, err
}

func (x *Indexer) close() (err error) {
	x.using.Lock()
	defer x.using.Unlock()
	if x.index != nil {
		err, x.index = x.index.Close(), nil
	}
	return err
}

func (x *Indexer) replace() (*search.Index, error) {
	if err := errors.Join(x.close(), os.RemoveAll(x.dir)); err != nil {
		return nil, err
	}
	return x.open()
}
