package plan

import (
	"math/bits"
	"slices"
	"strings"

	"sitekeep/crawler/internal/endless"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/weburl"
)

// deadEnds puts off the rows that seem to lead nowhere, and brings them back if pages like them show otherwise.
type deadEnds struct {
	queue  *queue
	watch  endless.Watch
	shapes endless.Shapes

	doubtful []*row                    // put off by the watch
	spent    map[*endless.Shape][]*row // put off by a shape
	order    []*endless.Shape          // the keys of spent, so that a run repeats
	sampled  map[*endless.Shape]bool
}

func newDeadEnds(q *queue) *deadEnds {
	return &deadEnds{queue: q, shapes: endless.Shapes{}, spent: map[*endless.Shape][]*row{}, sampled: map[*endless.Shape]bool{}}
}

// allow counts a row as asked for, or puts it off.
func (d *deadEnds) allow(r *row) bool {
	shapes := d.shapesOf(r)
	if i := slices.IndexFunc(shapes, (*endless.Shape).Spent); i >= 0 && !r.sample {
		if _, known := d.spent[shapes[i]]; !known {
			d.order = append(d.order, shapes[i])
		}
		d.spent[shapes[i]] = append(d.spent[shapes[i]], r)
		return false
	}
	if r.doubtful && !d.watch.Allow(r.URL) {
		d.doubtful = append(d.doubtful, r)
		return false
	}
	if !r.doubtful && !r.Held && !r.NamesAFile() {
		d.watch.Asked(r.URL)
	}
	for _, shape := range shapes {
		shape.Asked()
	}
	r.shapes = shapes
	return true
}

// shapesOf is empty for a row that someone vouches for: the person, the site's own list, or an earlier run.
func (d *deadEnds) shapesOf(r *row) []*endless.Shape {
	config := d.queue.config
	if _, wanted := config.Scope.Followed(r.URL); wanted || config.InOrder || r.exempt() || r.Listed != 0 ||
		r.NamesAFile() && !endless.IsView(r.URL) {
		return nil
	}
	plain, _, hasQuery := strings.Cut(r.Key, "?")
	return d.shapes.Of(r.URL, hasQuery && d.queue.table.rows[plain] != nil)
}

// learn takes a trail that has ended, and says what its page brought.
func (d *deadEnds) learn(t *trail) endless.News {
	first, end, content := t.first.row, t.end().row, t.result.Content
	var news endless.News
	if content != nil {
		news = d.watch.Saw(end.URL, t.first.FoundIn, end.doubtful, *content)
	}
	shapes := first.shapes
	first.shapes = nil
	for _, shape := range shapes {
		shape.Answered()
	}
	switch {
	case content == nil || t.result.Unsure:
		d.reviveShapes(shapes)
	case news.Any:
		d.credit(shapes)
		// A page that only repeats others was worth having if it led here.
		if from := d.queue.table.rows[weburl.Key(t.first.FoundIn)]; from != nil && from.repeats != nil {
			d.credit(from.repeats)
			from.repeats = nil
		}
	default:
		for _, shape := range shapes {
			shape.Repeated(*content)
		}
		first.repeats = shapes
	}
	if news.Fresh && end.doubtful {
		d.revive(d.doubtful)
		d.doubtful = nil
	}
	return news
}

func (d *deadEnds) credit(shapes []*endless.Shape) {
	for _, shape := range shapes {
		shape.BroughtNews()
		delete(d.sampled, shape)
	}
	d.reviveShapes(shapes)
}

func (d *deadEnds) reviveShapes(shapes []*endless.Shape) {
	for _, shape := range shapes {
		if rows := d.spent[shape]; len(rows) > 0 && !shape.Spent() {
			// A few at a time, or a shape that wavers would move all its rows to and fro.
			some := min(len(rows), shape.Room())
			d.spent[shape] = rows[some:]
			d.revive(rows[:some])
		}
	}
}

func (d *deadEnds) revive(rows []*row) {
	for _, r := range rows {
		d.queue.push(r)
	}
}

// lookAgain is for when nothing else is left to do. It brings back what is no longer ruled out, and a few rows
// from all over each spent shape, since the first ten may have been stubs. It reports whether it queued any.
func (d *deadEnds) lookAgain() (some bool) {
	for _, shape := range d.order {
		rows := slices.DeleteFunc(d.spent[shape], func(r *row) bool { return r.taken || !d.queue.wants(r) })
		switch d.spent[shape] = rows; {
		case len(rows) == 0:
			continue
		case !shape.Spent():
			d.spent[shape] = nil
			d.revive(rows)
		case shape.HasPlaceholders() && d.askEntries(shape, rows):
		case d.sampled[shape]:
			continue
		default:
			d.sampled[shape] = true
			samples := min(bits.Len(uint(len(rows)))+1, len(rows))
			for i := range samples {
				r := rows[(i+1)*len(rows)/samples-1]
				r.sample = true
				d.queue.push(r)
			}
		}
		some = true
	}
	return some
}

// giveUp skips what is still put off.
func (d *deadEnds) giveUp() {
	skip := func(rows []*row, rule string) {
		for _, r := range rows {
			if r.Outcome == record.Queued {
				d.queue.table.update(r, d.queue.config.skip(r.Address, rule))
			}
		}
	}
	skip(d.doubtful, ruleEndless)
	for _, shape := range d.order {
		skip(d.spent[shape], ruleRepeats)
	}
	d.queue.table.commit()
}
