package catalog

import (
	"context"
	"iter"
	"time"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// PageType is the media type of every stored page.
const PageType = "text/html"

// An Address is a row of a site's frontier and report.
type Address struct {
	crawler.Address
	ID       int64
	Capture  int64 // its current copy, or 0; SameAs, when set, takes its place
	HeldBack int64 // a newer capture that was worse, or 0
}

// A Copy is one capture of a page or linked file. Resources and Loaded are left empty: see Manifest.
type Copy struct {
	crawler.Capture
	ID          int64
	Run         int
	CapturedAt  time.Time
	Site        string
	Address     Address
	HeldBackFor *reason.Reason // set until the person takes it
}

// A Resource is an entry of a manifest.
type Resource struct {
	crawler.Resource
	ID    int64
	shown bool
}

const (
	addressColumns = `a.id, a.key, a.url, a.raw, a.depth, a.found_via, a.found_in, a.rule, a.lastmod_raw, a.discovered_at,
		a.intent, a.outcome, a.reason, a.status, a.final_url, a.observed_at, a.capture, a.same_as, a.held_back, a.listed, a.redirect_status`
	copyColumns = `c.id, c.run, c.observed_at, a.site, c.url, c.type, c.hash, c.size, c.filename, c.title, c.text_digest,
		c.canonical, c.robots_meta, c.rendering, c.warnings, c.original_hash, c.header, c.kind, c.content_digest, c.revision,
		c.held_back_for, ` + addressColumns
	resourceColumns = `r.id, r.shown, r.url, r.type, r.hash, r.size, r.missing, r.etag, r.last_modified`

	// fromCurrent selects what a reader of site ?1 sees.
	fromCurrent = ` FROM addresses a JOIN captures c ON c.id = a.capture WHERE a.site = ?1 AND a.same_as = '' `
	fromCopies  = ` FROM captures c JOIN addresses a ON a.id = c.address `
)

func (a *Address) fields() []any {
	return []any{
		&a.ID, &a.Key, &a.URL, &a.Raw, &a.Depth, &a.FoundVia, &a.FoundIn, &a.Rule, &a.LastmodRaw, asTime{&a.DiscoveredAt},
		&a.Intent, &a.Outcome, asJSON{&a.Reason}, &a.Status, &a.FinalURL, asTime{&a.ObservedAt}, &a.Capture, &a.SameAs, &a.HeldBack, &a.Listed,
		&a.RedirectStatus,
	}
}

func (c *Copy) fields() []any {
	return append([]any{
		&c.ID, &c.Run, asTime{&c.CapturedAt}, &c.Site, &c.URL, &c.Type, &c.Hash, &c.Size, &c.Filename, &c.Title, &c.TextDigest,
		&c.Canonical, &c.RobotsMeta, &c.Rendering, asJSON{&c.Warnings}, &c.OriginalHash, asJSON{&c.Header}, &c.Kind, &c.ContentDigest, &c.Revision,
		asJSON{&c.HeldBackFor},
	}, c.Address.fields()...)
}

func (r *Resource) fields() []any {
	return []any{&r.ID, &r.shown, &r.URL, &r.Type, &r.Hash, &r.Size, asJSON{&r.Missing}, &r.ETag, &r.LastModified}
}

// Key is the key under which the site records an address, found anywhere and with any fragment.
func (s *Site) Key(address string) string {
	if !s.Options.KeepParams {
		address, _ = weburl.Clean(address)
	}
	return weburl.Key(address)
}

// Addresses lists all that a site's crawl has met, in the order met.
func (c *Catalog) Addresses(ctx context.Context, site string) iter.Seq2[Address, error] {
	return stream(ctx, c.reader, (*Address).fields, "SELECT "+addressColumns+" FROM addresses a WHERE site = ? ORDER BY id", site)
}

// Address returns the row with a key, or nil.
func (c *Catalog) Address(ctx context.Context, site, key string) (*Address, error) {
	return first(ctx, c.reader, (*Address).fields, "SELECT "+addressColumns+" FROM addresses a WHERE site = ? AND key = ?", site, key)
}

// Copies lists the current copy of each page and linked file, in the order that their addresses were met.
func (c *Catalog) Copies(ctx context.Context, site string) iter.Seq2[Copy, error] {
	return stream(ctx, c.reader, (*Copy).fields, "SELECT "+copyColumns+fromCurrent+"ORDER BY a.id", site)
}

// Copy returns a site's capture, current or earlier, or nil.
func (c *Catalog) Copy(ctx context.Context, site string, id int64) (*Copy, error) {
	return first(ctx, c.reader, (*Copy).fields, "SELECT "+copyColumns+fromCopies+"WHERE a.site = ? AND c.id = ?", site, id)
}

// Current returns the copy that a key leads to, through redirects and merges, or nil.
func (c *Catalog) Current(ctx context.Context, site, key string) (*Copy, error) {
	var address *Address
	var err error
	end := FollowAliases(key, func(key string) string {
		if address, err = c.Address(ctx, site, key); address == nil {
			return ""
		}
		return address.SameAs
	})
	if end == "" || address == nil {
		return nil, err
	}
	return c.Copy(ctx, site, address.Capture)
}

// Manifest lists what a copy shows, missing resources included.
func (c *Catalog) Manifest(ctx context.Context, capture int64) ([]Resource, error) {
	return c.manifest(ctx, capture, true)
}

func (c *Catalog) manifest(ctx context.Context, capture int64, shown bool) ([]Resource, error) {
	return collect(ctx, c.reader, (*Resource).fields, "SELECT "+resourceColumns+
		" FROM captures c, json_each(c.manifest) m CROSS JOIN resources r ON r.id = m.value WHERE c.id = ? AND r.shown = ?", capture, shown)
}

// Resources lists the entries of all of a site's manifests, those of earlier versions too.
// With Manifests, it spares a reader of the whole site one query for each page.
func (c *Catalog) Resources(ctx context.Context, site string) iter.Seq2[Resource, error] {
	return stream(ctx, c.reader, (*Resource).fields, "SELECT "+resourceColumns+" FROM resources r WHERE site = ? AND shown ORDER BY id", site)
}

// A ManifestIDs names a copy's resources. Ids that Resources doesn't list are of scripts and data.
type ManifestIDs struct {
	Capture   int64
	Resources []int64
}

// Manifests lists the manifest of each current copy, in the order of Copies.
func (c *Catalog) Manifests(ctx context.Context, site string) iter.Seq2[ManifestIDs, error] {
	return stream(ctx, c.reader, func(m *ManifestIDs) []any { return []any{&m.Capture, asJSON{&m.Resources}} },
		"SELECT c.id, c.manifest"+fromCurrent+"ORDER BY a.id", site)
}
