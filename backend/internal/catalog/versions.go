package catalog

import (
	"context"
	"slices"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

// isVersion selects, of an address a, the captures c that are or once were in front.
const isVersion = " c.id != a.next_capture AND c.held_back_for = '' AND c.refreshed_by = 0 "

// Versions lists the copies kept of one address: the current one, then the others, newest first.
func (c *Catalog) Versions(ctx context.Context, address int64) ([]Copy, error) {
	return collect(ctx, c.reader, (*Copy).fields,
		"SELECT "+copyColumns+fromCopies+"WHERE a.id = ? AND"+isVersion+"ORDER BY c.id != a.capture, c.id DESC", address)
}

// HeldBack lists the captures that wait for the person's word.
func (c *Catalog) HeldBack(ctx context.Context, site string) ([]Copy, error) {
	return collect(ctx, c.reader, (*Copy).fields,
		"SELECT "+copyColumns+" FROM addresses a JOIN captures c ON c.id = a.held_back WHERE a.site = ? ORDER BY a.id", site)
}

// PutInFront makes captures current, be they held back or earlier versions. What each replaces stays as a version.
func (c *Catalog) PutInFront(ctx context.Context, site *Site, captures []int64) error {
	if len(captures) == 0 {
		return nil
	}
	return c.write(ctx, func(t *transaction) {
		for _, capture := range captures {
			var a Address
			if !t.scan(a.fields(), "SELECT "+addressColumns+fromCopies+"WHERE a.site = ? AND c.id = ? AND (c.id = a.held_back OR"+isVersion+")", site.ID, capture) {
				t.fail(reason.NoSuchVersion.With())
				return
			}
			if capture == a.HeldBack {
				t.exec("UPDATE captures SET held_back_for = '' WHERE id = ?", capture)
				t.exec("UPDATE addresses SET held_back = 0 WHERE id = ?", a.ID)
				t.exec("UPDATE differences SET kind = ? WHERE address = ? AND after = ?", Changed, a.ID, capture)
			}
			t.exec("UPDATE captures SET pinned = 1 WHERE id IN (?, ?)", capture, a.Capture)
			t.publish(a.ID, capture, "")
		}
		t.refreshSummary(site)
	})
}

// Prune keeps each address's current copy, so many earlier ones, those that are pinned and those that undoing the last update needs.
// It forgets resources that none of them uses.
func (c *Catalog) Prune(ctx context.Context, site string, earlier int) error {
	return c.write(ctx, func(t *transaction) {
		t.exec(`DELETE FROM captures WHERE id IN (SELECT id FROM (
			SELECT c.id, c.pinned, row_number() OVER (PARTITION BY a.id ORDER BY c.id DESC) AS age`+fromCopies+`
			WHERE a.site = ?1 AND c.id != a.capture AND`+isVersion+`) WHERE age > ?2 AND NOT pinned)
			AND NOT EXISTS (SELECT 1 FROM replaced r WHERE r.address = captures.address AND r.capture = captures.id
				AND r.run = (SELECT max(run) FROM updates WHERE site = ?1))`, site, earlier)
		t.exec(`DELETE FROM captures WHERE id IN (SELECT c.id`+fromCopies+`
			WHERE a.site = ? AND c.refreshed_by != 0 AND NOT EXISTS (SELECT 1 FROM captures WHERE id = c.refreshed_by))`, site)
		t.exec(`DELETE FROM resources WHERE site = ?1 AND id NOT IN (
			SELECT m.value`+fromCopies+`, json_each(c.manifest) m WHERE a.site = ?1)`, site)
		t.recount(site)
	})
}

// succeed decides what becomes of a capture when the next takes its place, and reports whether the content changed.
func (t *transaction) succeed(held, next int64) (changed bool) {
	if held == 0 {
		t.exec("UPDATE captures SET pinned = 1 WHERE id = ?", next)
		return true
	}
	switch revision := t.revision(next); {
	case revision == crawler.RevisionFurniture, revision == "" && !t.differs(held, next):
		// One such capture is kept for an undo, so that daily updates cost no more room than one.
		if older := t.number("SELECT id FROM captures WHERE address = (SELECT address FROM captures WHERE id = ?1) AND refreshed_by = ?1", held); older != 0 {
			t.merge(older, held)
		}
		t.handOver(held, next)
		t.exec("UPDATE captures SET refreshed_by = ? WHERE id = ?", next, held)
		return false
	case revision == crawler.RevisionRewrite, revision == crawler.RevisionUnlike:
		t.exec("UPDATE captures SET pinned = 1 WHERE id = ?", held)
	}
	return true
}

// handOver gives one capture's place among the versions to another of the same content.
func (t *transaction) handOver(from, to int64) {
	const ofAddress = " AND address = (SELECT address FROM captures WHERE id = ?1)"
	t.exec("UPDATE captures SET pinned = pinned OR (SELECT pinned FROM captures WHERE id = ?1) WHERE id = ?2", from, to)
	t.exec("UPDATE differences SET before = ?2 WHERE before = ?1"+ofAddress, from, to)
	t.exec("UPDATE differences SET after = ?2 WHERE after = ?1"+ofAddress, from, to)
}

// merge deletes a capture in favour of another of the same content.
func (t *transaction) merge(from, into int64) {
	const ofAddress = " AND address = (SELECT address FROM captures WHERE id = ?1)"
	t.handOver(from, into)
	t.exec("UPDATE replaced SET capture = ?2 WHERE capture = ?1"+ofAddress, from, into)
	t.exec("UPDATE captures SET refreshed_by = iif(id = ?2, 0, ?2) WHERE refreshed_by = ?1"+ofAddress, from, into)
	t.exec("DELETE FROM captures WHERE id = ?", from)
}

func (t *transaction) revision(capture int64) (revision crawler.Revision) {
	t.scan([]any{&revision}, "SELECT revision FROM captures WHERE id = ?", capture)
	return revision
}

// greater is the revision that two in a row add up to, at the least.
func greater(a, b crawler.Revision) crawler.Revision {
	order := []crawler.Revision{crawler.RevisionFurniture, crawler.RevisionEdit, crawler.RevisionRewrite, crawler.RevisionUnlike}
	if slices.Index(order, a) > slices.Index(order, b) {
		return a
	}
	return b
}

// differs compares two captures that the crawler has not compared with each other. A file's bytes are its content.
func (t *transaction) differs(before, after int64) bool {
	return t.number(`SELECT count(*) FROM captures o, captures n WHERE o.id = ? AND n.id = ? AND CASE
		WHEN o.type != 'text/html' THEN o.hash = n.hash
		WHEN '' IN (o.content_digest, n.content_digest) THEN o.text_digest = n.text_digest
		ELSE o.content_digest = n.content_digest END`, before, after) == 0
}

// holdBack replaces an address's held-back capture with another, or with none.
func (t *transaction) holdBack(a Address, capture int64) {
	if a.HeldBack != capture {
		t.exec("DELETE FROM captures WHERE id = ?", a.HeldBack)
		t.exec("UPDATE addresses SET held_back = ? WHERE id = ?", capture, a.ID)
	}
}
