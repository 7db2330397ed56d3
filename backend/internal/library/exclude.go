package library

import (
	"context"
	"slices"
	"strings"

	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/groups"
	"sitekeep/backend/internal/jobs"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

// Groups lists the largest groups of a site's addresses: of those that wait to be saved, or of those that are.
func (s *Saves) Groups(ctx context.Context, site *Site, queued bool) ([]groups.Group, error) {
	var tally groups.Tally
	front := site.StartURL
	for a, err := range s.Catalog.Addresses(ctx, site.ID) {
		if err != nil {
			return nil, err
		}
		if a.Rule == "start" {
			front = a.URL
		}
		if a.SameAs == "" && (queued && a.Capture == 0 && a.Outcome == crawler.Queued || !queued && a.Capture != 0) {
			tally.Add(a.URL)
		}
	}
	return tally.Largest(front), nil
}

// Skip leaves a pattern out from now on, and keeps what is saved of it. A crawl in hand carries on without it.
func (s *Saves) Skip(ctx context.Context, site *Site, pattern string) (*catalog.Exclusion, error) {
	matched, err := s.Catalog.Match(ctx, &site.Site, strings.TrimSpace(pattern))
	if err != nil {
		return nil, err
	}
	return matched, s.betweenRuns(ctx, site, func() error {
		// The crawl has gone on meanwhile.
		if matched, err = s.Catalog.Match(ctx, &site.Site, matched.Pattern); err != nil {
			return err
		}
		return s.Catalog.Exclude(ctx, &site.Site, matched, false)
	})
}

// Readmit takes back a pattern that was skipped or pruned. Its pages are saved by the crawl in hand, or the next one.
func (s *Saves) Readmit(ctx context.Context, site *Site, pattern string) error {
	if pattern = strings.TrimSpace(pattern); !slices.Contains(site.Options.Pruned, pattern) {
		return reason.NotPruned.With("pattern", pattern)
	}
	return s.betweenRuns(ctx, site, func() error {
		return s.Catalog.EditSite(ctx, site.ID, func(site *catalog.Site) {
			site.Options.Pruned = slices.DeleteFunc(site.Options.Pruned, func(p string) bool { return p == pattern })
		})
	})
}

// betweenRuns makes a change that a crawl only reads as it starts.
func (s *Saves) betweenRuns(ctx context.Context, site *Site, change func() error) error {
	defer s.Changed.Notify()
	if site.Job != nil {
		return s.restart(ctx, site.ID, jobs.Request{}, change)
	}
	s.editing.Lock()
	defer s.editing.Unlock()
	return change()
}

// Prune removes the pages that match a pattern, frees their space, and leaves them out from then on.
func (s *Storage) Prune(ctx context.Context, site *Site, pattern string) (*catalog.Exclusion, error) {
	s.editing.Lock()
	defer s.editing.Unlock()
	stands, err := s.Catalog.Site(ctx, site.ID)
	if err != nil {
		return nil, err
	}
	if s.Crawls.Statuses()[site.ID] != nil || stands.Mode != catalog.Saving {
		return nil, reason.PruneWhileBusy.With("site", site.Label())
	}
	matched, err := s.Catalog.Match(ctx, stands, strings.TrimSpace(pattern))
	if err != nil {
		return nil, err
	}
	if err := s.Catalog.Exclude(ctx, stands, matched, true); err != nil {
		return nil, err
	}
	defer s.contentChanged()
	if err := s.Catalog.Prune(ctx, site.ID, s.settings().Versions); err != nil {
		return nil, err
	}
	if err := s.sweep(ctx); err != nil {
		return nil, err
	}
	return matched, s.index.CatchUp(ctx)
}
