//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"time"
)

// A manual is a real site, as Debian packages it.
type manual struct {
	title, folder, word string
	// kageToWget is how many times wget's time kage 0.3.12 took, on two cores with 30 ms of latency.
	kageToWget float64
}

// A comparison is a manual, and what the peers made of it.
type comparison struct {
	manual
	peers []result
	rows  table
}

func (b *bench) postgres(ctx context.Context) error {
	c, err := b.compare(ctx, manual{"PostgreSQL's manual", "/usr/share/doc/postgresql-doc-15/html", "vacuum", 14.7})
	if err != nil {
		return err
	}
	ours, _, err := b.saveManual(ctx, c, "auto")
	if err != nil {
		return err
	}
	b.printComparison(c, ours)
	if wget2, ran := c.peer("wget2"); ran {
		ratio := ours.wall.Seconds() / wget2.wall.Seconds()
		b.judge(c.title, "at most 1.25× wget2's time", times(ratio), ratio <= 1.25)
	}
	b.judge(c.title, "each address requested once", fmt.Sprintf("%d requests, %d addresses", ours.requests, len(ours.firsts)), ours.requests == len(ours.firsts))
	b.judgeMemory(c.title, 200, ours.peak())
	return nil
}

func (b *bench) python(ctx context.Context) error {
	c, err := b.compare(ctx, manual{"Python's manual", "/usr/share/doc/python3.11/html", "asyncio", 11.4})
	if err != nil {
		return err
	}
	var runs []result
	for _, mode := range b.renderModes {
		ours, parity, err := b.saveManual(ctx, c, mode)
		if err != nil {
			return err
		}
		runs = append(runs, ours)
		const wantParity = 0.99
		work, wantSpeed := c.title+", `--render "+mode+"`", 20.0
		if mode == "always" {
			wantSpeed = 4.5
			b.judgeMemory(work, 700, ours.peak())
		}
		if kage, label := c.kage(); kage > 0 {
			ratio := kage.Seconds() / ours.wall.Seconds()
			b.judge(work, fmt.Sprintf("at least %g× kage's speed", wantSpeed), times(ratio)+label, ratio >= wantSpeed)
		}
		if parity.pages > 0 {
			b.judge(work, fmt.Sprintf("mean pixel parity at least %g", wantParity), fmt.Sprintf("%.3f", parity.mean), parity.mean >= wantParity)
		}
	}
	b.printComparison(c, runs...)
	return nil
}

func (b *bench) compare(ctx context.Context, m manual) (*comparison, error) {
	if !b.isolated {
		return nil, errors.New("a real manual links to other hosts, so it is served only in a network namespace: run this as root")
	}
	if _, err := os.Stat(m.folder); err != nil {
		return nil, err
	}
	results, err := b.runPeers(ctx, folderSite(m.folder), peerNames()...)
	return &comparison{manual: m, peers: results}, err
}

func (b *bench) saveManual(ctx context.Context, c *comparison, render string) (result, parity, error) {
	ours, err := b.copySite(ctx, b.sitekeep(render), folderSite(c.folder))
	if err != nil {
		return ours, parity{}, err
	}
	ours.name += " `--render " + render + "`"
	rendered, reportErr := b.countRendered(ctx, ours)
	likeness, parityErr := b.parityOf(ctx, c.title, folderSite(c.folder), ours.folder, pagesIn(c.folder, ours.firsts))
	c.rows = append(c.rows, []string{ours.name, strconv.Itoa(rendered), likeness.String()})
	return ours, likeness, errors.Join(reportErr, parityErr, b.checkSearch(ctx, ours, c.word), b.discard(ours.folder))
}

func (c *comparison) peer(name string) (result, bool) {
	if at := slices.IndexFunc(c.peers, func(r result) bool { return r.name == name }); at >= 0 {
		return c.peers[at], true
	}
	return result{}, false
}

// kage is kage's time, or 0 if nothing shows it. The label says if it is an estimate.
func (c *comparison) kage() (wall time.Duration, label string) {
	if kage, ran := c.peer("kage"); ran {
		return kage.wall, ""
	}
	wget, _ := c.peer("wget")
	return time.Duration(float64(wget.wall) * c.kageToWget), fmt.Sprintf(", taking kage as %g× wget", c.kageToWget)
}

func (b *bench) printComparison(c *comparison, ours ...result) {
	rows := costTable(ours[0], slices.Concat(ours, c.peers))
	b.print(c.title, rows, append(table{{"Program", "Pages through the browser", "Pixel parity"}}, c.rows...))
}
