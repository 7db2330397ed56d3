package crawler

import (
	"cmp"
	"runtime"
	"time"

	"sitekeep/crawler/internal/plan"
	"sitekeep/crawler/internal/platform"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/resources"
	"sitekeep/crawler/internal/task"
	"sitekeep/crawler/internal/visit"
	"sitekeep/crawler/reason"
)

const (
	defaultFileMB    = 50
	defaultPageBytes = 32 << 20
)

// A setup is a Job as the plan and the visits need it told.
type setup struct {
	plan    plan.Config
	visit   visit.Config
	visitor func(visit.Config) *visit.Visitor

	options       Options
	readsSitemaps bool
}

func (c *Crawler) setUp(job Job, onWait func(*reason.Reason, time.Time)) setup {
	options, confined := job.Options, job.Confinement
	within, files := newScope(job.Start, options, job.Session != nil), task.Files{LeaveOut: options.LeaveOut}
	s := setup{
		plan: plan.Config{
			Start: job.Start, Scope: within, Store: job.Store, Files: files, Only: job.Only, HeldBytes: job.HeldBytes,
			KeepParams: options.KeepParams, MaxDepth: options.MaxDepth, Redirects: cmp.Or(confined.Redirects, task.MostRedirects),
			Limits:     plan.Limits{MaxPages: options.MaxPages, PauseAtPages: options.PauseAtPages, PauseAtBytes: options.PauseAtBytes},
			TriesAgain: confined.Tries == 0, MayPause: true,
		},
		visit: visit.Config{
			Gate: c.newGate(job, onWait), Scope: within, Store: record.Streaming(job.Store), Files: files, Extractor: c.config.Extractor,
			Limits: visit.Limits{
				PageBytes: cmp.Or(confined.PageBytes, defaultPageBytes), FileBytes: int64(cmp.Or(options.MaxAssetMB, defaultFileMB)) << 20,
				Timeout: confined.PageTimeout, Tries: confined.Tries, AnySize: options.AnySize,
			},
			Browser: visit.Browser{Always: options.Render == RenderAlways, Never: options.Render == RenderNever, Path: job.Browser, Tabs: options.tabs()},
			Refresh: job.Refresh, SignedIn: job.Session != nil, MayWait: job.Only == "", MediaLater: job.Only == "",
		},
		visitor: visit.ForSaving, options: options,
		readsSitemaps: job.Discover && job.Only == "" && !options.NoSitemap && options.Scope != ScopePage,
	}
	s.visit.Media = resources.Media{
		NoVideo: options.Video == VideoNone, Best: options.Video == VideoBest, Scratch: c.config.Scratch, Partials: c.partials,
		Limit:  func(address string) int64 { return s.visit.Limits.For(address) },
		Report: s.visit.Gate.Transfers.Report, End: s.visit.Gate.Transfers.End,
	}
	s.plan.Platforms = platform.NewReader(options.KeepParams)
	s.visit.Platforms = s.plan.Platforms
	if confined.PagesOnly {
		s.forText()
	}
	return s
}

// forText makes a crawl of one host's pages alone, in the order of their links, which never pauses.
func (s *setup) forText() {
	s.visitor, s.readsSitemaps = visit.ForText, false
	s.plan.Files.None, s.visit.Files.None = true, true
	s.plan.OwnHostOnly, s.plan.InOrder, s.plan.MayPause, s.plan.TriesAgain = true, true, false, false
	s.visit.Limits.FileBytes = s.visit.Limits.PageBytes
}

// visitsAtOnce is twice what the gate lets through, so that it stays full while pages are being stripped.
func (o Options) visitsAtOnce() int {
	switch {
	case o.Workers == 1, o.Workers <= 0 && o.Pace == PaceGentle:
		return 1
	case o.Workers > 0:
		return 2 * o.Workers
	case o.Pace == PaceFast:
		return 32
	}
	return 8
}

// tabs is one more than there are cores, since a tab spends part of its time waiting.
func (o Options) tabs() int { return min(max(runtime.NumCPU()+1, 3), 8, o.visitsAtOnce()) }

func (j Job) tell() func(plan.Progress) {
	if j.Progress == nil {
		return nil
	}
	return func(p plan.Progress) { j.Progress(Progress(p)) }
}
