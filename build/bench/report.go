//go:build linux

package main

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// A table's first row is its heading. Short rows are filled with empty cells.
type table [][]string

func (t table) String() string {
	var text strings.Builder
	for i, row := range t {
		cells := make([]string, len(t[0]))
		copy(cells, row)
		text.WriteString("| " + strings.Join(cells, " | ") + " |\n")
		if i == 0 {
			text.WriteString(strings.Repeat("|---", len(cells)) + "|\n")
		}
	}
	return text.String()
}

func (b *bench) print(heading string, tables ...table) {
	fmt.Fprintf(b.out, "\n### %s\n", heading)
	for _, t := range tables {
		fmt.Fprint(b.out, "\n", t)
	}
}

func (b *bench) describeMachine() {
	load, _, _ := strings.Cut(textAfter("/proc/loadavg", ""), " ")
	fmt.Fprintf(b.out, "%s, %d cores, %.0f GiB; load %s at the start. Each reply comes after %s, on loopback. One run each.\n",
		textAfter("/proc/cpuinfo", "model name"), runtime.NumCPU(), float64(numberAfter("/proc/meminfo", "MemTotal"))/(1<<20), load, b.latency)
}

func costTable(base result, results []result) table {
	rows := table{{"Program", "Wall time", "Against the first row", "CPU", "Peak memory", "Requests", "Addresses", "Pages"}}
	for _, r := range results {
		rows = append(rows, []string{
			r.name, seconds(r.wall), times(r.wall.Seconds() / base.wall.Seconds()), seconds(r.cpu), mebibytes(r.peak()),
			strconv.Itoa(r.requests), strconv.Itoa(len(r.firsts)), strconv.Itoa(r.pages),
		})
	}
	return rows
}

func (b *bench) judge(work, target, measured string, met bool) {
	verdict := "**no**"
	if met {
		verdict = "yes"
	}
	b.targets = append(b.targets, []string{work, target, measured, verdict})
}

func (b *bench) judgeMemory(work string, limitMiB, peak int64) {
	b.judge(work, fmt.Sprintf("under %d MiB", limitMiB), mebibytes(peak), peak < limitMiB*mebibyte)
}

func seconds(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%d ms", d.Milliseconds())
	}
	return fmt.Sprintf("%.1f s", d.Seconds())
}

func mebibytes(bytes int64) string { return fmt.Sprintf("%d MiB", (bytes+mebibyte/2)/mebibyte) }

func times(ratio float64) string { return fmt.Sprintf("%.2f×", ratio) }
