package main

import (
	"fmt"
	"os"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"sitekeep/backend"
)

const betweenPlainLines = 2 * time.Second

// A meter shows progress: as a bar on a terminal, and as a line now and then elsewhere.
type meter struct {
	env      *env
	terminal bool
	bar      *progressbar.ProgressBar
	shownAt  time.Time
	shown    string
	waiting  string
}

func (e *env) newMeter() *meter {
	file, ok := e.log.(*os.File)
	return &meter{env: e, terminal: ok && term.IsTerminal(int(file.Fd())), shownAt: time.Now()}
}

func (m *meter) show(done, total int, label string) {
	switch {
	case m.env.quiet:
	case !m.terminal:
		if time.Since(m.shownAt) >= betweenPlainLines && label != m.shown {
			m.env.tell("%s", label)
			m.shownAt, m.shown = time.Now(), label
		}
	default:
		if m.bar == nil {
			m.bar = progressbar.NewOptions(1, progressbar.OptionSetWriter(m.env.log), progressbar.OptionSetWidth(20),
				progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false), progressbar.OptionShowDescriptionAtLineEnd())
		}
		m.bar.ChangeMax(max(total, done+1)) // a full bar would end itself, and more may yet be found
		m.bar.Describe(label)
		_ = m.bar.Set(done)
	}
}

// counting returns a callback for work that knows its total.
func (m *meter) counting(doing string) func(done, total int) {
	return func(done, total int) {
		if total > 0 {
			m.show(done, total, fmt.Sprintf("%s: %d of %d", doing, done, total))
		}
	}
}

func (m *meter) crawl(site backend.Site) {
	p := site.Progress
	waiting := ""
	switch {
	case p.WillResume && site.Stopped != nil:
		waiting = site.Stopped.Text
	case p.Waiting != nil:
		waiting = p.Waiting.Text
	case site.State == "queued" && time.Since(m.shownAt) > time.Second:
		waiting = "Waiting for other sites to finish."
	}
	if waiting != "" && waiting != m.waiting && !m.env.quiet {
		m.clear()
		m.env.tell("%s", waiting)
		m.waiting = waiting
	}
	label := fmt.Sprintf("%d saved, %d to go, %s", p.Saved, p.Queued, size(site.Bytes))
	if d := p.Download; d != nil {
		label += fmt.Sprintf("; %s of %s of %s", size(d.Bytes), size(d.TotalBytes), plural(d.Files, "large file"))
	}
	if p.SecondsLeft != nil {
		label += fmt.Sprintf(", about %s left", time.Duration(*p.SecondsLeft)*time.Second)
	}
	m.show(p.Saved+p.Failed, p.Saved+p.Failed+p.Queued, label)
}

func (m *meter) clear() {
	if m.bar != nil {
		_ = m.bar.Clear()
	}
}

func size(bytes int64) string { return humanize.Bytes(uint64(max(0, bytes))) }
