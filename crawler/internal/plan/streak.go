package plan

import (
	"net/http"
	"strconv"

	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/task"
	"sitekeep/crawler/reason"
)

// longestStreak is how many of the site's pages may fail in a row before the run pauses.
const longestStreak = 20

// A streak is the pages that the site has failed since it last gave one.
type streak struct {
	queue  *queue
	failed []*trail
}

// note returns a *task.Paused once the streak is too long.
func (s *streak) note(t *trail) error {
	end, config := t.end(), s.queue.config
	switch {
	case !config.MayPause || t.first.row.lastTry || t.joins != nil || !config.Scope.OnSite(end.URL) || end.NamesAFile():
	case end.Outcome == record.Saved:
		s.failed = nil
	case end.Outcome == record.Failed && isBlock(t):
		s.failed = append(s.failed, t)
	}
	if len(s.failed) < longestStreak {
		return nil
	}
	// Silence says nothing about a page, so those are asked for again when the run carries on.
	for _, failed := range s.failed {
		if r := failed.end().row; r.Outcome == record.Failed && failed.result.NoReply && failed.first.Intent != record.IntentRetry {
			s.queue.reopen(r, "")
		}
	}
	s.queue.table.commit()
	if reason.NotForMember.Is(end.Reason) {
		return &task.Paused{Reason: reason.SessionExpired.With("host", t.host())}
	}
	return &task.Paused{Reason: reason.SiteBlocks.With("host", t.host(), "count", strconv.Itoa(longestStreak), "last", end.Reason.Error())}
}

func isBlock(t *trail) bool {
	end := t.end()
	return end.Status == http.StatusForbidden || end.Status == http.StatusTooManyRequests || end.Status >= http.StatusInternalServerError ||
		reason.BotCheck.Is(end.Reason) || reason.NotForMember.Is(end.Reason) || t.result.NoReply
}
