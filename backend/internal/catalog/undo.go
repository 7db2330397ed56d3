package catalog

import (
	"context"

	"sitekeep/crawler/reason"
)

// restorePrior sets an address's outcome from the JSON that BeginUpdate made of it.
const restorePrior = `outcome = prior ->> 'outcome', reason = prior ->> 'reason', status = prior ->> 'status',
	final_url = prior ->> 'final_url', observed_at = prior ->> 'observed_at', lastmod_raw = prior ->> 'lastmod_raw',
	redirect_status = coalesce(prior ->> 'redirect_status', 0)`

// UndoUpdate puts a site back as it was before its last finished update. It must have none in hand.
// Pages that the update added are forgotten; what it made of the others stays among their versions.
func (c *Catalog) UndoUpdate(ctx context.Context, site *Site) error {
	return c.write(ctx, func(t *transaction) {
		run := t.number("SELECT coalesce(max(run), 0) FROM updates WHERE site = ?", site.ID)
		if run == 0 {
			t.fail(reason.NothingToUndo.With("site", site.Label()))
			return
		}
		rows, err := collect(t.ctx, t.tx, func(r *replacedRow) []any { return append(r.fields(), &r.capture, &r.sameAs, &r.prior) },
			"SELECT "+addressColumns+", r.capture, r.same_as, r.prior FROM addresses a JOIN replaced r ON r.address = a.id AND r.run = ? WHERE a.site = ?",
			run, site.ID)
		t.fail(err)
		for _, row := range rows {
			t.putBack(site.ID, row)
		}
		for _, table := range []string{"replaced", "differences"} {
			t.exec("DELETE FROM "+table+" WHERE run = ? AND address IN (SELECT id FROM addresses WHERE site = ?)", run, site.ID)
		}
		t.exec("DELETE FROM updates WHERE site = ? AND run = ?", site.ID, run)
		t.exec("UPDATE sites SET run = ? WHERE id = ?", run-1, site.ID)
		t.refreshSummary(site)
	})
}

// A replacedRow is an address as it is, and as it was before an update.
type replacedRow struct {
	Address
	capture       int64
	sameAs, prior string
}

func (t *transaction) putBack(site string, row replacedRow) {
	if row.prior == "" {
		t.exec("DELETE FROM addresses WHERE id = ?", row.ID)
		t.exec("INSERT INTO purges (change, site, address) VALUES (?, ?, ?)", t.nextChange(), site, row.ID)
		return
	}
	t.holdBack(row.Address, 0)
	t.exec("UPDATE addresses SET prior = ? WHERE id = ?", row.prior, row.ID)
	t.exec("UPDATE addresses SET "+restorePrior+", intent = '', prior = '' WHERE id = ?", row.ID)

	var capture, refreshedBy int64
	// If the very capture has been pruned since, the one before it is the nearest.
	if !t.scan([]any{&capture, &refreshedBy},
		"SELECT id, refreshed_by FROM captures WHERE address = ?1 AND (id = ?2 OR id < ?2 AND refreshed_by = 0) ORDER BY id DESC", row.ID, row.capture) &&
		(row.capture != 0 || row.sameAs == "" && t.number("SELECT ? ->> 'outcome' = 'saved'", row.prior) != 0) {
		capture = row.Capture // nothing earlier is left, and a page is better than none
	}
	switch {
	case refreshedBy != 0:
		t.merge(refreshedBy, capture)
	case capture == 0:
		t.exec("DELETE FROM captures WHERE address = ?", row.ID)
	}
	if capture != row.Capture || row.sameAs != row.SameAs {
		t.publish(row.ID, capture, row.sameAs)
	}
}
