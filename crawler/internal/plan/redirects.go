package plan

import (
	"cmp"
	"slices"

	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/task"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// resolveRedirects makes each address on a trail an alias of where it ends. But a held page that now leads to
// some other page, such as the front one, or to a worse one, has not moved: it is gone, and keeps its copy.
func (rec *recorder) resolveRedirects(t *trail) {
	end := t.end()
	target, redirected := end.Address, t.hops[:len(t.hops)-1]
	if t.joins != nil {
		target, redirected = t.joins.Address, t.hops
	}
	holder := rec.table.rows[cmp.Or(target.SameAs, target.Key)]
	for i := range redirected {
		h := &redirected[i]
		replaced := h.Held && h.SameAs == "" && target.Outcome == record.Saved && holder != nil && (!h.movedTo(holder) || rec.losesBy(t, h, holder))
		switch {
		case replaced && (h.row != rec.table.start || t.result.Capture == nil):
			h.FinalURL = cmp.Or(target.FinalURL, target.URL)
			h.Outcome, h.Reason = record.Gone, reason.PageLeadsAway.With("address", weburl.Blank(h.FinalURL))
			continue
		case replaced:
			t.result.Capture.Revision = record.RevisionUnlike // the store asks before a site's front page goes
		}
		ownsCopy := h.Held && h.SameAs == ""
		h.becomeAlias(target, rec.config)
		if ownsCopy && target.Outcome == record.Failed && !target.Held {
			h.SameAs = "" // there is nothing to read at the other end
		}
		h.keepPlace(redirected[i:])
	}
}

// keepPlace ends the final address with the last fragment that the redirects from here on named, as a browser does.
func (h *hop) keepPlace(onward []hop) {
	page, place := weburl.Split(h.FinalURL)
	for _, next := range slices.Backward(onward) {
		place = cmp.Or(place, next.place)
	}
	if place != "" {
		h.FinalURL = page + "#" + place
	}
}

// movedTo reports whether a held copy lives on at the row that its address now leads to.
func (h *hop) movedTo(holder *row) bool {
	if folderKey(h.Key) == folderKey(holder.Key) || h.Key+"/" == holder.Key {
		return true
	}
	if h.held.IsFile {
		return holder.likeness.IsFile || holder.NamesAFile()
	}
	return resembles(h.held, holder.likeness)
}

// losesBy reports whether the copy that a hop leads to is worse than its own, or can't be read.
func (rec *recorder) losesBy(t *trail, h *hop, holder *row) bool {
	if h.isWorse == nil || holder == h.row {
		return false
	}
	next := t.result.Capture
	if next == nil || holder != t.end().row {
		next = rec.stored(holder.Key)
	}
	return next == nil || h.isWorse(next)
}

func resembles(a, b task.Likeness) bool {
	return a.Digest != "" && a.Digest == b.Digest || a.Sketch.Resembles(b.Sketch)
}

// becomeAlias gives an address the outcome of the one that it leads to.
func (h *hop) becomeAlias(target record.Address, config *Config) {
	h.Outcome, h.Reason, h.Status, h.FinalURL = target.Outcome, target.Reason, target.Status, cmp.Or(target.FinalURL, target.URL)
	h.SameAs = cmp.Or(target.SameAs, target.Key)
	switch {
	case target.Outcome == record.Gone && !h.Held:
		h.Outcome = record.Failed
	case target.Outcome == record.Queued && !target.Held: // nothing else was left to do, so the redirects go round
		h.Outcome, h.SameAs, h.Reason = record.Failed, "", config.tooManyRedirects()
	case target.Outcome == record.Queued:
		h.Outcome, h.Reason = record.Saved, nil
	}
	if h.SameAs == h.Key {
		h.SameAs = ""
	}
}
