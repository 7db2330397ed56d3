//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"os"
	"strconv"
)

// A rendering is one copy of a platform's site, with what shows whether it is the same as the other.
type rendering struct {
	result
	copied   map[string]copiedPage
	rendered int
	parity   parity
}

// platform saves real software's site twice, and sets what skipping the browser saves against what it changes.
func (b *bench) platform(ctx context.Context, name string, install func(*installation, int) http.Handler) error {
	if !b.isolated {
		return errors.New("real software links to other hosts, so it is served only in a network namespace: run this as root")
	}
	folder, err := os.MkdirTemp(b.scratch, "site-")
	if err != nil {
		return err
	}
	progress("Filling %s with %d articles", name, b.articles)
	installed := &installation{ctx: ctx, folder: folder}
	defer installed.stop()
	site := install(installed, b.articles)
	if installed.err != nil {
		return installed.err
	}
	b.servers = installed.serverIDs()
	defer func() { b.servers = nil }()

	work, saved := fmt.Sprintf("%s, %d articles", name, b.articles), map[string]rendering{}
	var runs []result
	rows := table{{"Program", "Pages through the browser", "Pixel parity"}}
	for _, mode := range b.renderModes {
		r, err := b.saveRendering(ctx, name, site, mode)
		if err != nil {
			return err
		}
		saved[mode], runs = r, append(runs, r.result)
		rows = append(rows, []string{r.name, strconv.Itoa(r.rendered), r.parity.String()})
		if err := b.discard(r.folder); err != nil {
			return err
		}
	}
	b.print(work, costTable(runs[0], runs), rows)
	if len(saved) == 2 {
		b.judgeRenderings(work, saved["auto"], saved["always"])
	}
	return nil
}

func (b *bench) saveRendering(ctx context.Context, name string, site http.Handler, mode string) (r rendering, err error) {
	if r.result, err = b.copySite(ctx, b.sitekeep(mode), site); err != nil {
		return r, err
	}
	r.name += " `--render " + mode + "`"
	if r.copied, err = readCopy(r.folder); err != nil {
		return r, err
	}
	if len(r.copied) < b.articles {
		return r, fmt.Errorf("the export has %d pages, for %d articles", len(r.copied), b.articles)
	}
	var samples []sample
	for address, page := range r.copied {
		samples = append(samples, sample{address, page.file})
	}
	var reportErr error
	r.rendered, reportErr = b.countRendered(ctx, r.result)
	r.parity, err = b.parityOf(ctx, name, site, r.folder, samples)
	return r, errors.Join(err, reportErr, b.checkSearch(ctx, r.result, lastWord(b.articles-1)))
}

func (b *bench) judgeRenderings(work string, auto, always rendering) {
	share := auto.cpu.Seconds() / always.cpu.Seconds()
	b.judge(work, "`auto` at most a fifth of the CPU of `always`", times(share), share <= 0.2)
	differing := differingPages(auto.copied, always.copied)
	measured := fmt.Sprintf("%d of %d differ", len(differing), len(always.copied))
	if len(differing) > 0 {
		measured += ", such as " + differing[0]
	}
	b.judge(work, "the same text and links on every page", measured, len(differing) == 0)
	if gap := math.Abs(auto.parity.mean - always.parity.mean); auto.parity.pages > 0 {
		b.judge(work, "parity within 0.01", fmt.Sprintf("%.3f", gap), gap <= 0.01)
	}
}
