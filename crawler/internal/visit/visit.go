// Package visit turns a task, and the copy that is held, into a result, through a short list of stages.
// It knows nothing of the plan: whatever the plan should hear goes back in the result.
package visit

import (
	"context"
	"errors"
	"time"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/platform"
	"sitekeep/crawler/internal/profile"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/resources"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/internal/task"
	"sitekeep/crawler/reason"
)

// Config is the part of a job that a visit goes by.
type Config struct {
	Gate  *gate.Gate
	Scope *scope.Scope
	Store record.StreamStore
	Files task.Files

	Limits    Limits
	Browser   Browser
	Media     resources.Media
	Extractor profile.Extractor
	Platforms *platform.Reader
	Earlier   task.Earlier

	Refresh    bool // send no conditional requests
	SignedIn   bool
	MediaLater bool // a new page is recorded before its video and sound are fetched
	// MayWait says that someone waits for a site that is away, so that stops the run and fails no address.
	MayWait bool
}

// Limits bound each request. Zero is the gate's default.
type Limits struct {
	PageBytes, FileBytes int64
	AnySize              []string // the files that FileBytes does not hold for
	Timeout              time.Duration
	Tries                int
}

// A draft is a task on its way to being a result.
type draft struct {
	task  task.Task
	held  *record.Capture
	fresh bool // what the gate remembers of the address came before a consent page was answered

	reply   *gate.Response
	page    *page // nil for a file
	refs    *resources.Refs
	content []byte // stripped; nil for a file that is kept as it came
	capture *record.Capture

	result task.Result
	done   bool // no later stage has anything to do
}

// A stage takes a draft one step further. An error fails the address, unless it is a resources.Halt.
type stage func(context.Context, *draft) error

// A Visitor serves one run. It is safe for concurrent use, and must be closed.
type Visitor struct {
	stages, repair []stage
	watch          *watch
	standIns       *standIns // nil where nothing is replaced
	feeds          *feeds    // nil where no files are saved
	consent        *consent  // nil where there is no browser to answer with
	close          func()
}

// ForSaving makes whole copies.
func ForSaving(config Config) *Visitor {
	watch := newWatch(&config)
	loader, links, feeds := loader{&config, watch}, &links{}, &feeds{&config}
	renderer, standIns := newRenderer(&config, loader), &standIns{}
	collector := newCollector(&config, loader, renderer)
	renderer.resources = collector.resources
	fetch, accept := fetcher{config: &config, links: links, changed: collector.resources.Changed}.fetch, acceptor{&config, standIns}.accept
	read, store := reader{&config}.read, storer{config.Store, config.Extractor}.store
	return &Visitor{
		stages: []stage{fetch, read, renderer.render, collector.mendPlayers, strip, links.note, feeds.list, walls{&config, watch}.refuse, collector.collect, store, accept},
		repair: []stage{reader{&config}.readHeld, collector.mend, accept},
		watch:  watch, feeds: feeds, standIns: standIns, close: renderer.close, consent: &consent{config: &config, browser: renderer.browser},
	}
}

// ForText keeps each page's markup, as the server sent it, and nothing that it shows.
func ForText(config Config) *Visitor {
	links := &links{}
	fetch := fetcher{config: &config, links: links, once: true}.fetch
	stages := []stage{fetch, reader{&config}.read, config.withoutBrowser, strip, links.note, storer{to: config.Store}.store}
	return &Visitor{stages: stages, watch: &watch{config: &config}, close: func() {}}
}

// Close ends the browser. No visit may be running.
func (v *Visitor) Close() { v.close() }

// Visit does a task. What goes wrong with the address is in the result; an error ends the run.
func (v *Visitor) Visit(ctx context.Context, t task.Task, held *record.Capture) (task.Result, error) {
	if t.LastTry {
		v.watch.beginLastTries()
	}
	if t.IsStart && v.standIns != nil {
		v.standIns.noteFront(held)
	}
	d := &draft{task: t, held: held}
	err := errNotMendable
	if t.Intent == record.IntentRepair && t.Held && held != nil {
		err = d.run(ctx, v.repair)
	}
	if errors.Is(err, errNotMendable) {
		d, err = v.consent.around(ctx, &draft{task: t, held: held}, v.stages)
	}
	d.result.Task = t
	refusal, refused := errors.AsType[refusal](err)
	halt, halted := errors.AsType[resources.Halt](err)
	switch {
	case err == nil:
		v.watch.saw(d)
		d.result.Links = append(d.result.Links, v.feeds.ofStart(ctx, d)...)
		return d.result, nil
	case ctx.Err() != nil:
		return task.Result{}, context.Cause(ctx)
	case halted:
		return task.Result{}, halt.Err
	}
	// Nothing that earlier stages made of the page stands, but what they learned of its scripts does.
	result := task.Result{Task: t, Status: d.result.Status, FinalURL: d.result.FinalURL, Doubts: d.result.Doubts}
	if refused {
		result.Refused = refusal.rule
		return result, nil
	}
	result.Failure, err = v.watch.explain(ctx, t, reason.Of(err))
	result.NoReply = gate.NoReply(result.Failure)
	return result, err
}

func (d *draft) run(ctx context.Context, stages []stage) (err error) {
	defer resources.Recover(&err)
	defer func() { d.reply.Close() }()
	for _, stage := range stages {
		if err := stage(ctx, d); err != nil || d.done {
			return err
		}
	}
	return nil
}

// A refusal is the error of an address that a rule turns away once its type is known.
type refusal struct{ rule scope.Rule }

func (r refusal) Error() string { return "refused by the rule " + r.rule }
