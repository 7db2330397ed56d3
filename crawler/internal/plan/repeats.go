package plan

import (
	"slices"

	"sitekeep/crawler/internal/endless"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/task"
	"sitekeep/crawler/weburl"
)

// mostUndecided bounds the pages that are kept in memory until their shapes have been judged.
const mostUndecided = 2000

// mayDrop reports whether a page says nothing that others don't, so that it is kept only if its shapes turn out sound.
// An empty month of a calendar is kept, since a reader pages through it.
func (t *trail) mayDrop() bool {
	end := t.end()
	return t.first.row.repeats != nil && len(t.hops) == 1 && t.result.Capture != nil && !end.Held && !endless.IsDated(end.URL)
}

// putOff keeps a page that repeats others until more is known of its shapes. Its links have been followed.
func (rec *recorder) putOff(t *trail) {
	t.leads, t.result.Content = nil, nil
	if rec.undecided = append(rec.undecided, t); len(rec.undecided) > mostUndecided {
		rec.decide(rec.undecided[0])
		rec.undecided = rec.undecided[1:]
	}
}

// decideAll reports whether any page was undecided.
func (rec *recorder) decideAll() bool {
	all := rec.undecided
	rec.undecided = nil
	for _, t := range all {
		rec.decide(t)
	}
	return len(all) > 0
}

func (rec *recorder) decide(t *trail) {
	end, capture := t.end(), t.result.Capture
	switch {
	case slices.ContainsFunc(end.row.repeats, (*endless.Shape).Dead) && len(rec.waiting[end.row]) == 0:
		end.Address, t.result = rec.config.skip(end.Address, ruleRepeats), task.Result{Skipped: t.result.Skipped}
	case capture.Kind == record.KindContent && (weburl.Query(end.URL) != "" || endless.IsView(end.URL)):
		capture.Kind = record.KindListing // so that search and books have its text once
	}
	rec.commit(t)
}
