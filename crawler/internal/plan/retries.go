package plan

import (
	"slices"
	"time"

	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/reason"
)

// The gate has just tried three times, so one more is pointless unless the run has moved on since, by either measure.
const (
	laterBy      = 5 * time.Second
	laterByPages = 5
)

// retries gives what failed for a passing reason one more try, when nothing else is left to do.
type retries struct {
	queue    *queue
	due      []retry
	recorded int
}

type retry struct {
	row    *row
	intent record.Intent
	// failedAt and recorded say when it failed, if the gate spent all its tries on it.
	failedAt time.Time
	recorded int
}

func (rs *retries) note(t *trail) {
	rs.recorded++
	first, end, result := t.first.row, t.end().row, t.result
	// A page can be read while its video and sound are still to come.
	if result.Capture != nil && end.SameAs == "" && end.Outcome == record.Saved && slices.ContainsFunc(result.Capture.Resources, isToCome) {
		rs.queue.reopen(end, record.IntentRepair)
		rs.queue.table.commit()
	}
	if !rs.queue.config.TriesAgain || first.lastTry || t.joins != nil {
		return
	}
	capture, spent := result.Capture, retry{failedAt: time.Now(), recorded: rs.recorded}
	if result.HeldBack != nil {
		capture = result.HeldBack.Capture
	}
	passing, refused := lacks(capture)
	switch {
	case record.MayPass(result.Failure), result.HeldBack != nil && (passing || result.WorthRendering):
		spent.row, spent.intent = first, t.first.Intent
	case result.Capture == nil || end.SameAs != "":
		return
	case result.WorthRendering:
		spent = retry{row: end, intent: record.IntentRenderAgain}
	case refused:
		spent = retry{row: end, intent: record.IntentRepair}
	case passing:
		spent.row, spent.intent = end, record.IntentRepair
	default:
		return
	}
	rs.due = append(rs.due, spent)
}

func isToCome(resource record.Resource) bool { return reason.MediaToCome.Is(resource.Missing) }

// lacks reports whether a capture misses a resource for a passing reason, or for a refusal, as of a host that met a burst.
func lacks(capture *record.Capture) (passing, refused bool) {
	if capture == nil {
		return false, false
	}
	return slices.ContainsFunc(capture.Resources, func(r record.Resource) bool { return record.MayPass(r.Missing) }),
		slices.ContainsFunc(capture.Resources, func(r record.Resource) bool { return reason.Forbidden.Is(r.Missing) })
}

// begin queues what is due, and reports whether there was any.
func (rs *retries) begin() bool {
	rs.due = slices.DeleteFunc(rs.due, func(r retry) bool { return time.Since(r.failedAt) < laterBy && rs.recorded-r.recorded < laterByPages })
	for _, r := range rs.due {
		r.row.lastTry = true
	}
	return rs.requeue()
}

// abandon queues what is due for the next run, but for what had failed before this one too, which keeps its reason.
func (rs *retries) abandon() {
	rs.due = slices.DeleteFunc(rs.due, func(r retry) bool { return r.intent == record.IntentRetry })
	rs.requeue()
}

func (rs *retries) requeue() bool {
	due := rs.due
	rs.due = nil
	for _, r := range due {
		if r.row.Outcome != record.Queued {
			rs.queue.reopen(r.row, r.intent)
		}
	}
	if len(due) > 0 {
		rs.queue.table.commit()
	}
	return len(due) > 0
}
