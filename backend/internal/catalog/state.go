package catalog

import (
	"context"
	"fmt"
	"slices"

	"sitekeep/crawler/reason"
)

// A State is where a site's job stands.
type State string

// The states of a site. A new one is Paused.
const (
	Queued    State = "queued"
	Running   State = "running"
	Paused    State = "paused"
	Cancelled State = "cancelled"
	Done      State = "done"
	Failed    State = "failed"
)

// An Event moves a site from one State to another.
type Event string

// Abandon ends a job that failed or was cancelled, on a site whose copy is whole without it.
const (
	Enqueue Event = "enqueue"
	Begin   Event = "begin"
	Pause   Event = "pause"
	Finish  Event = "finish"
	Fail    Event = "fail"
	Cancel  Event = "cancel"
	Abandon Event = "abandon"
)

type transition struct {
	event   Event
	from    []State
	to      State
	endsJob bool
}

// transitions are the only ways in which a site's state changes. A crash leaves a site Queued or Running without a job.
func transitions() []transition {
	return []transition{
		{Enqueue, []State{Queued, Running, Paused, Cancelled, Done, Failed}, Queued, false},
		{Begin, []State{Queued, Running, Paused}, Running, false},
		{Pause, []State{Queued, Running, Paused}, Paused, true},
		{Finish, []State{Queued, Running, Paused}, Done, true},
		{Fail, []State{Queued, Running, Paused}, Failed, true},
		{Cancel, []State{Queued, Running, Paused, Cancelled, Failed}, Cancelled, true},
		{Abandon, []State{Queued, Running, Paused, Cancelled, Done, Failed}, Done, true},
	}
}

// ReturnTo is the event that puts a site back as it was, after a job that saw to a few addresses only.
func ReturnTo(state State) Event {
	for _, t := range transitions() {
		if t.to == state && t.endsJob {
			return t.event
		}
	}
	return Pause
}

// Transition applies an event to a site, for a reason that may be nil, and returns the site as it then stands.
func (c *Catalog) Transition(ctx context.Context, id string, event Event, why *reason.Reason) (site Site, err error) {
	err = c.write(ctx, func(t *transaction) {
		if site = t.readSite(id); t.err != nil {
			return
		}
		table := transitions()
		at := slices.IndexFunc(table, func(t transition) bool { return t.event == event && slices.Contains(t.from, site.State) })
		if at < 0 {
			t.err = fmt.Errorf("a site that is %s cannot %s", site.State, event)
			return
		}
		site.State, site.Stopped = table[at].to, why
		t.exec("UPDATE sites SET state = ?, stopped = ?, checked_at = iif(?, ?, checked_at) WHERE id = ?",
			site.State, asJSON{why}, table[at].endsJob, now(), id)
		if table[at].endsJob {
			t.countLacks(id)
		}
	})
	return site, err
}
