package visit

import (
	"cmp"
	"context"
	"slices"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/resources"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/reason"
)

// A collector fills in a capture's manifest.
type collector struct {
	// A mender asks again for what failed, so it keeps no memory in common with the other.
	resources, mender *resources.Collector
	mediaLater        bool
}

func newCollector(config *Config, loader loader, renderer *renderer) collector {
	shared := resources.Config{
		Fetch: loader.load, Render: renderer.renderFrame, Store: config.Store, Refresh: config.Refresh, TextLimit: config.Limits.PageBytes,
		Media:    config.Media,
		LeaveOut: func(kind scope.FileKind) bool { return config.Files.Refusal(kind) != "" },
	}
	mending := shared
	mending.Mend = true
	return collector{resources.New(shared), resources.New(mending), config.MediaLater}
}

// mendPlayers comes before strip, since it changes what the page says and names.
func (c collector) mendPlayers(ctx context.Context, d *draft) error {
	if d.page == nil {
		return nil
	}
	d.page.strip()
	warnings, err := c.resources.MendPlayers(ctx, d.page.Document, d.page.rendered)
	d.page.warnings = append(d.page.warnings, warnings...)
	return err
}

func (c collector) collect(ctx context.Context, d *draft) error {
	if d.refs == nil {
		return nil
	}
	from, page := c.resources, resources.Page{URL: d.capture.URL, Refs: d.refs, MediaLater: c.mediaLater && !d.task.Held}
	if d.task.Intent == record.IntentRepair || d.task.LastTry && d.held != nil {
		from = c.mender
	}
	if d.page != nil {
		page.Rendered = d.page.rendered
	}
	if d.held != nil {
		page.Previous = d.held.Resources
	}
	manifest, err := from.Collect(ctx, page)
	d.capture.Resources, d.capture.Loaded = manifest.Shown, manifest.Loaded
	d.capture.Warnings = append(d.capture.Warnings, manifest.Warnings...)
	d.result.Links = append(d.result.Links, manifest.Links...)
	return err
}

// mend fetches what a held copy lacks or has lost, and nothing else.
func (c collector) mend(ctx context.Context, d *draft) error {
	manifest, err := c.mender.Collect(ctx, resources.Page{URL: d.held.URL, Refs: d.refs, Previous: d.held.Resources})
	if err != nil {
		return err
	}
	// What a sheet that is still lost had named can't be reached just now, and must not be forgotten.
	listed := map[string]record.Resource{}
	for _, resource := range manifest.Shown {
		listed[resource.URL] = resource
	}
	d.done = true
	for _, before := range d.held.Resources {
		now, reached := listed[before.URL]
		if !reached {
			manifest.Shown = append(manifest.Shown, before)
		}
		d.done = d.done && (!reached || now.Hash == before.Hash && !reason.MediaToCome.Is(before.Missing))
	}
	d.done = d.done && len(manifest.Shown) == len(d.held.Resources)
	d.capture.Resources, d.capture.Warnings = manifest.Shown, slices.Concat(d.held.Warnings, manifest.Warnings)
	return nil
}

// A loader is the gate, for all that a page shows or loads.
type loader struct {
	config *Config
	watch  *watch
}

func (l loader) load(ctx context.Context, request gate.Request) (*gate.Response, error) {
	switch kind := scope.KindOfAddress(request.URL); {
	case gate.IsTracker(request.URL) && !l.config.Scope.OnSite(request.URL):
		return nil, reason.Tracker.With()
	case (kind == scope.Picture || kind == scope.Media) && l.config.Files.Refusal(kind) != "":
		return nil, reason.KindLeftOut.With()
	}
	if request.Spill { // what the browser asks for is held in memory
		request.Limit = cmp.Or(request.Limit, l.config.Limits.For(request.URL))
	}
	request.Purpose, request.Limit = gate.Resource, cmp.Or(request.Limit, l.config.Limits.FileBytes)
	request.SiftCookies = siftLoaded(request.URL)
	if l.watch.lastTries.Load() {
		request.Tries = 1
	}
	reply, err := l.config.Gate.Fetch(ctx, request)
	why := reason.Of(err)
	if err == nil {
		why = gate.StatusReason(reply)
	}
	// A page saved without its pictures for want of a network would pass for a finished one.
	if why != nil && ctx.Err() == nil {
		if paused := l.watch.interruption(ctx, request.URL, why); paused != nil {
			return nil, resources.HaltOn(paused)
		}
	}
	return reply, err
}
