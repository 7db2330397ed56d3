package catalog

import (
	"context"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

// The kinds of Difference.
const (
	Added      = "added"
	Changed    = "changed"
	Gone       = "gone"
	Unanswered = "failed"
	Withheld   = "heldBack"
	Closed     = "closed" // by robots.txt
)

// BeginUpdate queues a site's addresses to be checked again, in place of any update in hand.
// Until FinishUpdate, readers see the site as it was.
func (c *Catalog) BeginUpdate(ctx context.Context, id string, mode Mode) error {
	return c.write(ctx, func(t *transaction) {
		t.beginStaging(id, mode)
		t.exec(`UPDATE addresses SET outcome = 'queued', reason = '', intent = iif(intent IN ('repair', 'retry'), '', intent) WHERE site = ?
			AND (outcome != 'skipped' OR capture > 0 OR nullif(reason, '') ->> 'code' = ?)`, id, string(reason.RobotsDisallowed))
	})
}

// BeginImport is BeginUpdate for pages that are at hand already: it queues nothing.
func (c *Catalog) BeginImport(ctx context.Context, id string) error {
	return c.write(ctx, func(t *transaction) { t.beginStaging(id, Updating) })
}

func (t *transaction) beginStaging(id string, mode Mode) {
	t.discardUpdate(id)
	t.exec(`UPDATE addresses SET next_same_as = same_as, prior = json_object('outcome', outcome, 'reason', reason, 'status', status,
		'final_url', final_url, 'observed_at', observed_at, 'lastmod_raw', lastmod_raw, 'redirect_status', redirect_status) WHERE site = ?`, id)
	t.exec("UPDATE sites SET run = run + 1, mode = ? WHERE id = ?", mode, id)
}

// DiscardUpdate forgets all that an unfinished update found.
func (c *Catalog) DiscardUpdate(ctx context.Context, id string) error {
	return c.write(ctx, func(t *transaction) { t.discardUpdate(id) })
}

func (t *transaction) discardUpdate(id string) {
	if t.number("SELECT count(*) FROM sites WHERE id = ? AND mode != 'save'", id) == 0 {
		return
	}
	t.exec("DELETE FROM captures WHERE id IN (SELECT next_capture FROM addresses WHERE site = ?1 UNION SELECT next_held_back FROM addresses WHERE site = ?1)", id)
	t.exec("DELETE FROM addresses WHERE site = ? AND prior = ''", id)
	t.exec("UPDATE addresses SET "+restorePrior+", intent = iif(prior ->> 'outcome' = 'queued', intent, '') WHERE site = ?", id)
	t.exec("UPDATE sites SET run = run - 1 WHERE id = ?", id)
	t.endUpdate(id)
}

func (t *transaction) endUpdate(id string) {
	t.exec("UPDATE addresses SET next_capture = 0, next_held_back = 0, next_same_as = '', prior = '' WHERE site = ?", id)
	t.exec("UPDATE sites SET mode = 'save' WHERE id = ?", id)
}

// A stagedRow is an address at the end of an update.
type stagedRow struct {
	Address
	nextCapture, nextHeldBack int64
	nextSameAs                string
	prior                     struct {
		Outcome    crawler.Outcome `json:"outcome"`
		LastmodRaw string          `json:"lastmod_raw"`
	}
}

// FinishUpdate shows readers all that the update found, at once, and records how it differs and what it replaced.
// takeUnlike is the person's word that the site has become another, so such pages are not held back.
func (c *Catalog) FinishUpdate(ctx context.Context, site *Site, takeUnlike bool) error {
	return c.write(ctx, func(t *transaction) {
		rows, err := collect(t.ctx, t.tx, func(r *stagedRow) []any {
			return append(r.fields(), &r.nextCapture, &r.nextHeldBack, &r.nextSameAs, asJSON{&r.prior})
		},
			"SELECT "+addressColumns+", next_capture, next_held_back, next_same_as, prior FROM addresses a WHERE site = ? ORDER BY id", site.ID)
		if t.err = err; err != nil {
			return
		}
		t.exec(`INSERT INTO replaced SELECT id, ?, capture, same_as, prior FROM addresses WHERE site = ? AND (
			prior = '' OR next_capture != 0 OR next_held_back != 0 OR next_same_as != same_as OR
			outcome != nullif(prior, '') ->> 'outcome' OR lastmod_raw != nullif(prior, '') ->> 'lastmod_raw')`, site.Run, site.ID)
		byKey := make(map[string]*stagedRow, len(rows))
		for i := range rows {
			row := &rows[i]
			if byKey[row.Key] = row; takeUnlike && row.nextHeldBack != 0 && t.revision(row.nextHeldBack) == crawler.RevisionUnlike {
				t.exec("DELETE FROM captures WHERE id = ?", row.nextCapture)
				t.exec("UPDATE captures SET held_back_for = '' WHERE id = ?", row.nextHeldBack)
				row.nextCapture, row.nextHeldBack = row.nextHeldBack, 0
			}
		}
		var summary Update
		for _, row := range rows {
			kind, before, after := t.promote(row, byKey)
			if row.nextHeldBack != 0 && kind == "" {
				kind, before, after = Withheld, max(row.Capture, row.nextCapture), row.nextHeldBack
			}
			if row.nextHeldBack != 0 || row.Outcome == crawler.Saved {
				t.holdBack(row.Address, row.nextHeldBack)
			}
			if kind != "" {
				t.exec("INSERT INTO differences VALUES (?, ?, ?, ?, ?)", row.ID, site.Run, kind, before, after)
			}
			summary.count(row, kind)
		}
		t.exec("INSERT INTO updates VALUES (?, ?, ?, ?, ?, ?)",
			site.ID, site.Run, now(), summary.Unchanged, summary.LastmodChecked, summary.LastmodTrue)
		t.endUpdate(site.ID)
		t.refreshSummary(site)
	})
}

func (u *Update) count(row stagedRow, kind string) {
	if row.Outcome != crawler.Saved || row.Capture == 0 || row.nextSameAs != "" {
		return
	}
	if kind == "" {
		u.Unchanged++
	}
	if row.prior.LastmodRaw != "" {
		u.LastmodChecked++
		if (row.LastmodRaw != row.prior.LastmodRaw) == (kind == Changed) {
			u.LastmodTrue++
		}
	}
}

// promote publishes one row, and returns the kind of difference that it makes, if any.
func (t *transaction) promote(row stagedRow, byKey map[string]*stagedRow) (kind string, before, after int64) {
	held := row.Capture != 0 && row.SameAs == ""
	switch {
	case row.Outcome == crawler.Gone && row.prior.Outcome != crawler.Gone:
		return Gone, row.Capture, 0
	case row.Outcome == crawler.Failed && (held || row.prior.Outcome == ""):
		return Unanswered, row.Capture, 0
	case held && row.prior.Outcome != crawler.Skipped && reason.RobotsDisallowed.Is(row.Reason):
		return Closed, row.Capture, 0
	case row.Outcome != crawler.Saved:
		return "", 0, 0

	case row.nextSameAs != "":
		target := leadsTo(row.nextSameAs, byKey)
		if row.nextSameAs == row.SameAs || target == 0 && (held || row.SameAs != "") { // a redirect to nothing hides no copy
			return "", 0, 0
		}
		t.publish(row.ID, row.Capture, row.nextSameAs)
		if held && t.differs(row.Capture, target) {
			return Changed, row.Capture, target
		}
		return "", 0, 0

	case row.nextCapture == 0:
		if row.SameAs != "" && row.Capture != 0 {
			t.publish(row.ID, row.Capture, "")
		}
		return "", 0, 0
	}

	t.publish(row.ID, row.nextCapture, "")
	switch changed := t.succeed(row.Capture, row.nextCapture); {
	case !held:
		return Added, 0, row.nextCapture
	case changed:
		return Changed, row.Capture, row.nextCapture
	}
	return "", 0, 0
}

func leadsTo(key string, byKey map[string]*stagedRow) int64 {
	end := byKey[FollowAliases(key, func(key string) string {
		if row := byKey[key]; row != nil {
			return row.nextSameAs
		}
		return ""
	})]
	if end == nil {
		return 0
	}
	return max(end.nextCapture, end.Capture)
}
