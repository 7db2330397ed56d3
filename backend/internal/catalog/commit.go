package catalog

import (
	"context"
	"io"
	"iter"
	"maps"
	"sync"

	"sitekeep/backend/internal/blob"
	"sitekeep/crawler"
)

// A Store is the crawler.Store of one site, for the length of one job.
type Store struct {
	catalog *Catalog
	blobs   *blob.Store
	files   *blob.Writer
	site    *Site

	mu        sync.Mutex
	resources map[resourceKey]int64
}

type resourceKey struct {
	url, hash, etag, lastModified string
	shown                         bool
}

// NewStore opens a site for writing. It must be closed.
func (c *Catalog) NewStore(blobs *blob.Store, site *Site) *Store {
	return &Store{catalog: c, blobs: blobs, files: blobs.NewWriter(), site: site, resources: map[resourceKey]int64{}}
}

// Close lets a sweep take the files that no commit named.
func (s *Store) Close() { s.files.Close() }

// Put implements crawler.Store.
func (s *Store) Put(content []byte, mediaType string) (string, error) {
	return s.files.Put(content, mediaType)
}

// PutStream implements crawler.StreamStore.
func (s *Store) PutStream(content io.Reader, mediaType string) (string, int64, error) {
	return s.files.PutStream(content, mediaType)
}

// Open implements crawler.StreamStore.
func (s *Store) Open(hash string) (io.ReadCloser, error) { return s.blobs.Reader(hash) }

// Get implements crawler.Store.
func (s *Store) Get(hash string) ([]byte, error) { return s.blobs.Get(hash) }

const latestCapture = "iif(a.next_capture > 0, a.next_capture, a.capture)"

// Known implements crawler.Store. The crawler sees what an update has staged.
func (s *Store) Known(ctx context.Context) iter.Seq2[crawler.Address, error] {
	type row struct {
		Address
		nextSameAs string
	}
	rows := stream(ctx, s.catalog.reader, func(r *row) []any { return append(r.fields(), &r.nextSameAs, &r.Held, &r.HeldBytes) },
		"SELECT "+addressColumns+", a.next_same_as, c.id IS NOT NULL, coalesce(c.size, 0) FROM addresses a LEFT JOIN captures c ON c.id = "+
			latestCapture+" WHERE a.site = ? ORDER BY a.id", s.site.ID)
	return func(yield func(crawler.Address, error) bool) {
		for r, err := range rows {
			if s.site.Mode != Saving {
				r.SameAs = r.nextSameAs
			}
			if r.Intent == crawler.IntentRepair || r.Intent == crawler.IntentRetry { // it waits for that, whatever became of it before
				r.Outcome, r.Reason = crawler.Queued, nil
			}
			if !yield(r.Address.Address, err) {
				return
			}
		}
	}
}

// Previous implements crawler.Store.
func (s *Store) Previous(ctx context.Context, key string) (*crawler.Capture, error) {
	held, err := first(ctx, s.catalog.reader, (*Copy).fields,
		"SELECT "+copyColumns+" FROM addresses a JOIN captures c ON c.id = "+latestCapture+" WHERE a.site = ? AND a.key = ?", s.site.ID, key)
	if held == nil {
		return nil, err
	}
	for shown, list := range map[bool]*[]crawler.Resource{true: &held.Resources, false: &held.Loaded} {
		entries, err := s.catalog.manifest(ctx, held.ID, shown)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			*list = append(*list, entry.Resource)
		}
	}
	return &held.Capture, nil
}

// Commit implements crawler.Store: files become durable first, then one transaction names them.
func (s *Store) Commit(ctx context.Context, changes []crawler.Change) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.files.Sync(); err != nil {
		return err
	}
	b := batch{Store: s, added: map[resourceKey]int64{}}
	err := s.catalog.write(ctx, func(t *transaction) {
		b.transaction = t
		for _, change := range changes {
			b.apply(change)
		}
		if s.site.Mode == Saving {
			t.exec("UPDATE sites SET pages = pages + ?, bytes = bytes + ?, updated_at = ? WHERE id = ?", b.pages, b.bytes, now(), s.site.ID)
			t.retitle(s.site)
		}
	})
	if err == nil {
		maps.Copy(s.resources, b.added)
	}
	return err
}
