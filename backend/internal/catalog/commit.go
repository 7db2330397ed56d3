package catalog

import (
	"context"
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

// A batch is one commit in progress.
type batch struct {
	*Store
	*transaction
	added        map[resourceKey]int64
	pages, bytes int64
}

const insertAddress = `INSERT INTO addresses (site, key, url, raw, depth, found_via, found_in, rule, lastmod_raw, discovered_at,
	forced, outcome, reason, status, final_url, observed_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET `

func addressValues(site string, a crawler.Address) []any {
	return []any{
		site, a.Key, a.URL, a.Raw, a.Depth, a.FoundVia, a.FoundIn, a.Rule, a.LastmodRaw, millis(a.DiscoveredAt),
		a.Forced, string(a.Outcome), asJSON{a.Reason}, a.Status, a.FinalURL, millis(a.ObservedAt),
	}
}

func (b *batch) apply(change crawler.Change) {
	for _, a := range change.Found {
		b.exec(insertAddress+"lastmod_raw = excluded.lastmod_raw WHERE excluded.lastmod_raw NOT IN ('', lastmod_raw)", addressValues(b.site.ID, a)...)
	}
	for i, a := range change.Visited {
		var capture *crawler.Capture
		if i == len(change.Visited)-1 {
			capture = change.Capture
		}
		b.visit(a, capture)
	}
	if change.Discovery != nil {
		b.exec("UPDATE sites SET discovery = ? WHERE id = ?", asJSON{change.Discovery}, b.site.ID)
	}
}

func (b *batch) visit(a crawler.Address, capture *crawler.Capture) {
	var id, held, staged int64
	var sameAs string
	b.scan([]any{&id, &held, &staged, &sameAs}, insertAddress+`rule = excluded.rule, outcome = excluded.outcome, reason = excluded.reason,
		status = excluded.status, final_url = excluded.final_url, observed_at = excluded.observed_at, depth = min(depth, excluded.depth)
		RETURNING id, capture, next_capture, same_as`, addressValues(b.site.ID, a)...)
	if a.SameAs == a.Key {
		a.SameAs = ""
	}

	if b.site.Mode != Saving {
		if capture != nil {
			b.exec("DELETE FROM captures WHERE id = ?", staged)
			staged = b.insertCapture(id, a, capture)
		}
		b.exec("UPDATE addresses SET next_capture = ?, next_same_as = ? WHERE id = ?", staged, a.SameAs, id)
		return
	}
	// A failure never takes away what an address led to.
	if a.Outcome != crawler.Saved && (held != 0 || a.SameAs == "") {
		a.SameAs = sameAs
	}
	if capture == nil && a.SameAs == sameAs {
		return
	}
	if capture != nil {
		// A copy that this one merely mends is no version worth keeping.
		b.exec("DELETE FROM captures WHERE id = ? AND (hash = ? OR text_digest = nullif(?, '') OR original_hash = ? AND rendering != ?)",
			held, capture.Hash, capture.TextDigest, capture.OriginalHash, string(crawler.InBrowser))
		if held == 0 {
			b.bytes += capture.Size
			if capture.Type == PageType {
				b.pages++
			}
		} else if a.Depth == 0 {
			b.exec("UPDATE sites SET picture = '' WHERE id = ?", b.site.ID) // it shows the start page as it was
		}
		held = b.insertCapture(id, a, capture)
	}
	b.publish(id, held, a.SameAs)
}

// SignedInHeader is added to the header of a copy made while signed in, and so outlasts the session.
const SignedInHeader = "Sitekeep-Signed-In"

func (b *batch) insertCapture(address int64, a crawler.Address, c *crawler.Capture) int64 {
	header := c.Header
	if b.site.SignedIn && header != nil {
		header = header.Clone()
		header.Set(SignedInHeader, "1")
	}
	manifest := make([]int64, 0, len(c.Resources)+len(c.Loaded))
	for _, r := range c.Resources {
		manifest = append(manifest, b.resourceID(r, true))
	}
	for _, r := range c.Loaded {
		manifest = append(manifest, b.resourceID(r, false))
	}
	return b.number(`INSERT INTO captures (address, run, observed_at, url, type, hash, size, filename, title, text_digest, canonical,
		robots_meta, rendering, warnings, original_hash, header, manifest) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		address, b.site.Run, millis(a.ObservedAt), c.URL, c.Type, c.Hash, c.Size, c.Filename, c.Title, c.TextDigest, c.Canonical,
		c.RobotsMeta, string(c.Rendering), asJSON{c.Warnings}, c.OriginalHash, asJSON{header}, asJSON{manifest})
}

func (b *batch) resourceID(r crawler.Resource, shown bool) int64 {
	key := resourceKey{r.URL, r.Hash, r.ETag, r.LastModified, shown}
	if id := b.resources[key] + b.added[key]; id != 0 {
		return id
	}
	if shown {
		b.bytes += r.Size
	}
	b.added[key] = b.number(`INSERT INTO resources (site, url, hash, shown, type, size, missing, etag, last_modified)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET missing = excluded.missing, etag = excluded.etag, last_modified = excluded.last_modified RETURNING id`,
		b.site.ID, r.URL, r.Hash, shown, r.Type, r.Size, asJSON{r.Missing}, r.ETag, r.LastModified)
	return b.added[key]
}

// publish sets what readers get for an address, and tells the index.
func (t *transaction) publish(address, capture int64, sameAs string) {
	t.exec("UPDATE addresses SET capture = ?, same_as = ?, change = ? WHERE id = ?", capture, sameAs, t.nextChange(), address)
}

// retitle gives a site the title of the page that its start address leads to.
func (t *transaction) retitle(site *Site) {
	t.exec(`UPDATE sites SET title = c.title FROM addresses a JOIN captures c ON c.id = a.capture
		WHERE sites.id = ?1 AND a.site = ?1 AND a.key = ?2 AND c.title NOT IN ('', sites.title)`, site.ID, t.frontPage(site))
}

// frontPage is the key that a site's start address leads to.
func (t *transaction) frontPage(site *Site) string {
	return FollowAliases(site.Key(site.StartURL), func(key string) (next string) {
		t.scan([]any{&next}, "SELECT same_as FROM addresses WHERE site = ? AND key = ?", site.ID, key)
		return next
	})
}
