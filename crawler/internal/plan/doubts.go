package plan

import (
	"sitekeep/crawler/internal/evidence"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/task"
)

// doubts sends pages to the browser after all, when the evidence on which they skipped it proves wrong.
type doubts struct {
	queue     *queue
	disproved map[evidence.Scripts]bool
}

func newDoubts(q *queue) doubts { return doubts{queue: q, disproved: map[evidence.Scripts]bool{}} }

func (d doubts) note(found task.Doubts) {
	rows := d.queue.table.rows
	for _, key := range found.Suspects {
		if r := rows[key]; r.Intent != record.IntentRenderAgain {
			r.suspect = true
			d.check(r)
		}
	}
	if found.Disproved != 0 && !d.disproved[found.Disproved] {
		d.disproved[found.Disproved] = true
		for _, r := range rows {
			d.check(r)
		}
	}
}

// check queues a saved page that is in doubt. One that is being visited just now is checked again after that.
func (d doubts) check(r *row) {
	if (r.Outcome == record.Saved || r.Rule == ruleRepeats && r.Outcome == record.Skipped) && !r.taken && (r.suspect || d.disproved[r.skipped]) {
		r.skipped, r.suspect = 0, false
		d.queue.reopen(r, record.IntentRenderAgain)
		d.queue.table.commit()
	}
}
