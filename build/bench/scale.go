//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
)

// laps is how many equal parts a long run is reported in.
const laps = 5

// A lap is the time and peak memory of one part of a run.
type lap struct {
	took time.Duration
	peak int64
}

func (b *bench) scale(ctx context.Context) error {
	words := newVocabulary()
	var runs []result
	for _, pages := range []int{b.pages, 10 * b.pages} {
		site := generatedSite{vocabulary: words, pages: pages}
		ours, err := b.saveGenerated(ctx, site)
		if err != nil {
			return err
		}
		others, err := b.runPeers(ctx, site, "wget2") // the rest ask for one page at a time, and would take an hour
		if err != nil {
			return err
		}
		_, rows := lapsOf(ours, ".html")
		b.print(fmt.Sprintf("%d generated pages", pages), costTable(ours, append([]result{ours}, others...)), rows)
		if len(runs) == 1 && len(others) > 0 {
			ratio := ours.wall.Seconds() / others[0].wall.Seconds()
			b.judge(fmt.Sprintf("%d generated pages", pages), "at most 1.5× wget2's time", times(ratio), ratio <= 1.5)
		}
		runs = append(runs, ours)
	}
	work := fmt.Sprintf("%d then %d generated pages", b.pages, 10*b.pages)
	ratio := runs[1].wall.Seconds() / runs[0].wall.Seconds()
	b.judge(work, "at most 12× the time", times(ratio), ratio <= 12)
	b.judgeMemory(work, 300, max(runs[0].peak(), runs[1].peak()))
	return nil
}

func (b *bench) rendered(ctx context.Context) error {
	ours, err := b.saveGenerated(ctx, generatedSite{vocabulary: newVocabulary(), pages: b.pages, scripted: true})
	if err != nil {
		return err
	}
	parts, rows := lapsOf(ours, ".json") // only a page's script asks for these
	work := fmt.Sprintf("%d rendered pages", b.pages)
	b.print(work, costTable(ours, []result{ours}), rows)
	if len(parts) < laps {
		return errors.New("too few pages ran their script")
	}
	slowing := parts[laps-1].took.Seconds() / parts[0].took.Seconds()
	growth := float64(parts[laps-1].peak) / float64(parts[0].peak)
	b.judge(work, "the last fifth as fast as the first, within 10%", times(slowing)+" the time", slowing <= 1.1)
	b.judge(work, "flat memory, within 20%", times(growth)+" the memory", growth <= 1.2)
	return nil
}

func (b *bench) saveGenerated(ctx context.Context, site generatedSite) (result, error) {
	ours, err := b.copySite(ctx, b.sitekeep("auto"), site)
	if err != nil {
		return ours, err
	}
	if ours.pages < site.pages {
		return ours, fmt.Errorf("the export has %d pages of %d", ours.pages, site.pages)
	}
	return ours, errors.Join(b.checkSearch(ctx, ours, lastWord(site.pages-1)), b.discard(ours.folder))
}

// lapsOf divides a run by when the server was first asked for each address with that ending.
func lapsOf(r result, ending string) ([]lap, table) {
	var asked []time.Time
	for _, first := range r.firsts {
		if strings.HasSuffix(first.path, ending) || first.path == "/" && ending == ".html" {
			asked = append(asked, first.at)
		}
	}
	rows := table{{"Sitekeep's pages", "Wall time", "Peak memory"}}
	if len(asked) < laps {
		return nil, rows
	}
	var parts []lap
	from := asked[0]
	for i := range laps {
		first, last := i*len(asked)/laps+1, (i+1)*len(asked)/laps
		to := asked[last-1]
		parts = append(parts, lap{to.Sub(from), r.peakBetween(from, to)})
		rows = append(rows, []string{fmt.Sprintf("%d to %d", first, last), seconds(parts[i].took), mebibytes(parts[i].peak)})
		from = to
	}
	end := r.began.Add(r.wall)
	return parts, append(rows, []string{"after the last request", seconds(end.Sub(from)), mebibytes(r.peakBetween(from, end))})
}
