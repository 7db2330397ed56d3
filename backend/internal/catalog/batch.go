package catalog

import (
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

// A batch is one commit in progress.
type batch struct {
	*Store
	*transaction
	added        map[resourceKey]int64
	pages, bytes int64
}

const insertAddress = `INSERT INTO addresses (site, key, url, raw, depth, found_via, found_in, rule, lastmod_raw, discovered_at,
	intent, outcome, reason, status, final_url, observed_at, listed) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET `

func addressValues(site string, a crawler.Address) []any {
	if a.Outcome != crawler.Queued {
		a.Intent = ""
	}
	return []any{
		site, a.Key, a.URL, a.Raw, a.Depth, a.FoundVia, a.FoundIn, a.Rule, a.LastmodRaw, millis(a.DiscoveredAt),
		string(a.Intent), string(a.Outcome), asJSON{a.Reason}, a.Status, a.FinalURL, millis(a.ObservedAt), int(a.Listed),
	}
}

func (b *batch) apply(change crawler.Change) {
	for _, a := range change.Found {
		b.exec(insertAddress+`lastmod_raw = iif(excluded.lastmod_raw = '', lastmod_raw, excluded.lastmod_raw), listed = listed | excluded.listed
			WHERE excluded.lastmod_raw NOT IN ('', lastmod_raw) OR excluded.listed & ~listed`, addressValues(b.site.ID, a)...)
	}
	for i, a := range change.Visited {
		if i == len(change.Visited)-1 {
			b.visit(a, change.Capture, change.HeldBack)
		} else {
			b.visit(a, nil, nil)
		}
	}
	if change.Platform != nil {
		b.describe(change.Platform)
	}
	if change.Discovery != nil {
		b.exec("UPDATE sites SET discovery = ? WHERE id = ?", asJSON{change.Discovery}, b.site.ID)
	}
}

// A visitedRow is an address's row as a visit finds it.
type visitedRow struct {
	Address
	nextCapture, nextHeldBack int64
}

func (b *batch) visit(a crawler.Address, capture *crawler.Capture, heldBack *crawler.HeldBack) {
	if a.SameAs == a.Key {
		a.SameAs = ""
	}
	var row visitedRow
	b.scan([]any{&row.ID, &row.Intent, &row.Capture, &row.SameAs, &row.HeldBack, &row.nextCapture, &row.nextHeldBack},
		insertAddress+`rule = excluded.rule, depth = min(depth, excluded.depth)
		RETURNING id, intent, capture, same_as, held_back, next_capture, next_held_back`, addressValues(b.site.ID, a)...)
	// A repair that goes well, or is put off, has learnt nothing about the page itself.
	mended := row.Intent == crawler.IntentRepair && (a.Outcome == crawler.Saved || a.Intent == crawler.IntentRepair && a.Outcome == crawler.Queued)
	if a.Outcome != crawler.Queued {
		a.Intent = ""
	}
	if mended {
		b.exec("UPDATE addresses SET intent = ? WHERE id = ?", string(a.Intent), row.ID)
	} else {
		b.exec("UPDATE addresses SET intent = ?, outcome = ?, reason = ?, status = ?, redirect_status = ?, final_url = ?, observed_at = ? WHERE id = ?",
			string(a.Intent), string(a.Outcome), asJSON{a.Reason}, a.Status, a.RedirectStatus, a.FinalURL, millis(a.ObservedAt), row.ID)
	}

	worse := row.HeldBack
	if b.site.Mode != Saving {
		worse = row.nextHeldBack
	}
	if heldBack != nil {
		worse = b.insertCapture(row.ID, a, heldBack.Capture, heldBack.Reason)
	} else if a.Outcome == crawler.Saved && !mended {
		worse = 0
	}
	if b.site.Mode != Saving {
		b.stage(row, a, capture, worse)
		return
	}
	b.holdBack(row.Address, worse)
	b.replace(row.Address, a, capture)
}

// stage keeps what an update found apart from what is read.
func (b *batch) stage(row visitedRow, a crawler.Address, capture *crawler.Capture, heldBack int64) {
	if heldBack != row.nextHeldBack {
		b.exec("DELETE FROM captures WHERE id = ?", row.nextHeldBack)
	}
	if capture != nil {
		staged := *capture
		if row.nextCapture != 0 { // the crawler compared it with that one, and not with the one in front
			staged.Revision = greater(b.revision(row.nextCapture), staged.Revision)
			b.exec("DELETE FROM captures WHERE id = ?", row.nextCapture)
		}
		row.nextCapture = b.insertCapture(row.ID, a, &staged, nil)
	}
	b.exec("UPDATE addresses SET next_capture = ?, next_same_as = ?, next_held_back = ? WHERE id = ?", row.nextCapture, a.SameAs, heldBack, row.ID)
}

// replace shows readers at once what a save or a retry found.
func (b *batch) replace(row Address, a crawler.Address, capture *crawler.Capture) {
	// A failure never takes away what an address led to.
	if a.Outcome != crawler.Saved && (row.Capture != 0 || a.SameAs == "") {
		a.SameAs = row.SameAs
	}
	if capture == nil {
		if a.SameAs != row.SameAs {
			b.publish(row.ID, row.Capture, a.SameAs)
		}
		return
	}
	next := b.insertCapture(row.ID, a, capture, nil)
	switch {
	case row.Capture == 0:
		if b.bytes += capture.Size; capture.Type == PageType {
			b.pages++
		}
		b.succeed(0, next)
	case b.mends(capture, row.Capture):
		b.merge(row.Capture, next)
	default:
		b.succeed(row.Capture, next)
	}
	if row.Capture != 0 && a.Depth == 0 {
		b.exec("UPDATE sites SET picture = '' WHERE id = ?", b.site.ID) // it shows the start page as it was
	}
	b.publish(row.ID, next, a.SameAs)
}

// mends reports whether a capture is the held one made whole, which is then no version worth keeping.
func (b *batch) mends(capture *crawler.Capture, held int64) bool {
	return capture.Revision == crawler.RevisionFurniture || b.number(`SELECT count(*) FROM captures
		WHERE id = ? AND (hash = ? OR text_digest = nullif(?, '') OR original_hash = nullif(?, '') AND rendering != ?)`,
		held, capture.Hash, capture.TextDigest, capture.OriginalHash, string(crawler.InBrowser)) > 0
}

// SignedInHeader is added to the header of a copy made while signed in, and so outlasts the session.
const SignedInHeader = "Sitekeep-Signed-In"

func (b *batch) insertCapture(address int64, a crawler.Address, c *crawler.Capture, heldBackFor *reason.Reason) int64 {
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
		robots_meta, rendering, warnings, original_hash, header, manifest, kind, content_digest, revision, held_back_for)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		address, b.site.Run, millis(a.ObservedAt), c.URL, c.Type, c.Hash, c.Size, c.Filename, c.Title, c.TextDigest, c.Canonical,
		c.RobotsMeta, string(c.Rendering), asJSON{c.Warnings}, c.OriginalHash, asJSON{header}, asJSON{manifest},
		string(c.Kind), c.ContentDigest, string(c.Revision), asJSON{heldBackFor})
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
