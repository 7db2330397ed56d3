package plan

import (
	"sitekeep/crawler/internal/endless"
	"sitekeep/crawler/internal/evidence"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/internal/task"
	"sitekeep/crawler/reason"
)

// A row is an address with what only this run knows of it.
type row struct {
	record.Address
	taken    bool             // a visit has it
	doubtful bool             // it may be part of a dead end
	skipped  evidence.Scripts // the scripts that its copy went without, on evidence
	sample   bool             // it is asked for although its shape is spent
	entry    bool             // an index names it
	shapes   []*endless.Shape // while it is being visited
	repeats  []*endless.Shape // its shapes, if it brought nothing new
	lastTry  bool
	recalled bool          // the twins of its held copy are known
	earlier  []twin        // those twins, while that copy is in front
	likeness task.Likeness // of what this run captured, where earlier runs saved pages that may have moved here
	suspect  bool          // an earlier run's copy went without scripts that matter
}

// refusedOnSight reports whether the row was never asked for, so that another link to it may fare better.
func (r *row) refusedOnSight() bool {
	return r.Outcome == record.Skipped && r.ObservedAt.IsZero() && r.Rule != scope.SignOut && r.Rule != scope.Delete &&
		!reason.RobotsDisallowed.Is(r.Reason)
}

func (r *row) heldFromEarlier() bool { return r.HeldBytes > 0 && r.SameAs == "" }

// exempt reports whether the person's limits pass the row by, since it adds no page or they asked for it by name.
func (r *row) exempt() bool {
	return r.Held || r.SameAs != "" || r.Intent == record.IntentAsked || r.lastTry
}

const mostFoundAtOnce = 8192

// A table holds every address, and gathers what happens to them into one change until it is committed.
type table struct {
	journal *Journal
	rows    map[string]*row
	start   *row
	tally   tally
	pending record.Change
}

func newTable(journal *Journal) *table { return &table{journal: journal, rows: map[string]*row{}} }

// load adds an address that the store has.
func (t *table) load(address record.Address) *row {
	address.Intent, address.Forced = storedIntent(address), false
	t.tally.Bytes += address.HeldBytes
	return t.insert(address)
}

// storedIntent also reads the two marks that a store written for the first release keeps in its place.
func storedIntent(address record.Address) record.Intent {
	switch {
	case address.Outcome != record.Queued:
		return ""
	case address.Intent == "" && address.Forced:
		return record.IntentAsked
	case address.Intent == "" && reason.RenderAgain.Is(address.Reason):
		return record.IntentRenderAgain
	}
	return address.Intent
}

// add adds an address that has just been met.
func (t *table) add(address record.Address) *row {
	// The links of a vast index go ahead of it. After a crash it is fetched again, and they are known already.
	if t.pending.Found = append(t.pending.Found, address); len(t.pending.Found) >= mostFoundAtOnce {
		t.journal.flush()
		t.journal.add(record.Change{Found: t.pending.Found}, t.tally.Progress)
		t.pending.Found = nil
	}
	return t.insert(address)
}

func (t *table) insert(address record.Address) *row {
	r := &row{Address: address}
	t.rows[r.Key] = r
	t.tally.count(&r.Address, +1)
	return r
}

func (t *table) update(r *row, address record.Address) {
	t.tally.count(&r.Address, -1)
	r.Address = address
	t.tally.count(&r.Address, +1)
	t.pending.Visited = append(t.pending.Visited, address)
}

func (t *table) commit() {
	t.journal.add(t.pending, t.tally.Progress)
	t.pending = record.Change{}
}
