package plan

import (
	"strings"
	"unicode"
)

// shortestIndex is how many links of one kind make a page an index of them.
const shortestIndex = 20

// markEntries notes the rows that a page is an index of: its many links that differ only in a number, each under a name of its own.
// A page's tools are few, or else have one name for all, such as "Reply".
func (a *admission) markEntries(leads []lead) {
	kinds := map[string]map[string]*row{} // by address without its digits, and then by key
	names := map[string]map[string]bool{}
	for _, l := range leads {
		r := a.table.rows[l.address.Key]
		if r == nil || r.doubtful {
			continue
		}
		kind := strings.Join(strings.FieldsFunc(r.Key, unicode.IsDigit), "0")
		if kinds[kind] == nil {
			kinds[kind], names[kind] = map[string]*row{}, map[string]bool{}
		}
		kinds[kind][r.Key], names[kind][l.Label] = r, true
	}
	for kind, rows := range kinds {
		if len(rows) >= shortestIndex && 2*len(names[kind]) > len(rows) {
			for _, r := range rows {
				r.entry = true
			}
		}
	}
}

// askEntries queues what an index names although its shape is spent, and reports whether there was any.
func (d *deadEnds) askEntries(rows []*row) (some bool) {
	for _, r := range rows {
		if r.entry && !r.sample {
			r.sample, some = true, true
			d.queue.push(r)
		}
	}
	return some
}
