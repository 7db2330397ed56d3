package plan

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"sitekeep/crawler/internal/endless"
)

// shortestIndex is how many links of one kind make a page an index of them.
const shortestIndex = 20

// entrySample finds a real entry nine times in ten, where one in 25 is real.
const entrySample = 60

// markEntries notes the rows that a page is an index of: its many links that differ only in a number, each under a name of its own.
// A page's tools are few, or else have one name for all, such as "Reply".
func (a *admission) markEntries(leads []lead) {
	kinds := map[string]map[string]*row{} // by address without its digits, and then by key
	names := map[string]map[string]bool{}
	for _, l := range leads {
		r := a.table.rows[l.key]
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
// Until an entry has proved to be more than the placeholder, it takes one wide sample.
func (d *deadEnds) askEntries(shape *endless.Shape, rows []*row) (some bool) {
	entries := slices.DeleteFunc(slices.Clone(rows), func(r *row) bool { return !r.entry || r.sample })
	if !shape.IsMixed() {
		if d.sampled[shape] {
			return false
		}
		// At random, as real entries may come at even steps; seeded, so that a site is saved the same each time.
		rand.New(rand.NewPCG(1, 1)).Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
		entries = entries[:min(len(entries), entrySample)]
		d.sampled[shape] = len(entries) > 0
	}
	for _, r := range entries {
		r.sample = true
		d.queue.push(r)
	}
	return len(entries) > 0
}
