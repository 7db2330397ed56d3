package library

import (
	"cmp"
	"context"
	"encoding/json"
	"reflect"

	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/jobs"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

// Choose replaces a site's options. A crawl in hand goes on with them, and a finished copy fetches what they add.
// A site that was paused or cancelled stays so.
func (s *Saves) Choose(ctx context.Context, site *Site, options crawler.Options) error {
	s.editing.Lock()
	defer s.editing.Unlock()
	defer s.Changed.Notify()
	stopped := s.Crawls.Stop(site.ID, reason.Interrupted)
	stands, err := s.Catalog.Site(ctx, site.ID)
	if err != nil {
		return err
	}
	widened, err := s.setOptions(ctx, stands, options)
	goesOn := stopped && site.atWork() || stands.State == catalog.Done && (widened || stopped)
	if err != nil || !goesOn {
		return err
	}
	return s.Crawls.Start(ctx, site.ID, jobs.Request{Discover: widened})
}

// setOptions stores the options of a site that has no crawl, and queues what the old ones may have kept out.
// It reports whether there can be any such thing.
func (s *Saves) setOptions(ctx context.Context, site *catalog.Site, options crawler.Options) (widened bool, err error) {
	if options.Language, err = crawler.ParseLanguage(cmp.Or(options.Language, site.Options.Language)); err != nil {
		return false, err
	}
	err = s.Catalog.EditSite(ctx, site.ID, func(site *catalog.Site) { site.Options = options })
	if err != nil || sameOptions(extent(site.Options), extent(options)) {
		return false, err
	}
	if options.Subdomains && !site.Options.Subdomains && site.Pages > 0 {
		// Links to other hosts have no rows, so only reading each page again finds them.
		err = s.Catalog.BeginUpdate(ctx, site.ID, catalog.Refreshing)
	}
	if err != nil {
		return false, err
	}
	return true, s.Catalog.RequeueLeftOut(ctx, site, options)
}

// extent is the options without those that only say how to go about it.
func extent(o crawler.Options) crawler.Options {
	o.Pace, o.CrawlDelaySeconds, o.Workers, o.AssetWorkers, o.PauseAtBytes, o.PauseAtPages = "", nil, 0, 0, 0, 0
	o.Language, o.Certificate = "", ""
	return o
}

// sameOptions takes an empty list for none.
func sameOptions(a, b crawler.Options) bool {
	return reflect.DeepEqual(overlay(crawler.Options{}, a), overlay(crawler.Options{}, b))
}

// overlay returns kept with each option that is given in its place.
func overlay(kept, given crawler.Options) (options crawler.Options) {
	for _, layer := range []crawler.Options{kept, given} {
		set, _ := json.Marshal(layer) // plain data, whose zero fields are left out
		_ = json.Unmarshal(set, &options)
	}
	return options
}

// optionsFor is what a request makes of a site's options. Unless it is exact, the choices that it doesn't name are kept,
// but limits, and overriding the owner's wishes, must be asked for each time.
func (r *SaveRequest) optionsFor(kept crawler.Options) crawler.Options {
	if r.Exact {
		return r.Options
	}
	kept.MaxPages, kept.MaxDepth, kept.PauseAtBytes, kept.PauseAtPages = 0, 0, 0, 0
	kept.NoRobots, kept.CrawlDelaySeconds = false, nil
	return overlay(kept, r.Options)
}

// addsNothingTo reports whether a crawl that runs with these options already does all that the request asks.
func (r *SaveRequest) addsNothingTo(running crawler.Options) bool {
	if r.Exact {
		given := r.Options
		given.Language = cmp.Or(given.Language, running.Language)
		return sameOptions(running, given)
	}
	return sameOptions(running, overlay(running, r.Options))
}
