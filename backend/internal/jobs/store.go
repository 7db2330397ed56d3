package jobs

import (
	"context"
	"iter"
	"strconv"
	"time"

	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/catalog"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

const (
	takeoverSample   = 20 // pages to check before an update is stopped early
	takeoverInterval = time.Second
)

// A store is the catalog's, with failures to write turned into pauses, and a watch on updates.
type store struct {
	*catalog.Store
	runner  *Runner
	site    *catalog.Site
	request Request

	nextWatch time.Time
}

func (r *Runner) newStore(site *catalog.Site, request Request) *store {
	return &store{Store: r.Catalog.NewStore(r.Blobs, site), runner: r, site: site, request: request}
}

func (s *store) Known(ctx context.Context) iter.Seq2[crawler.Address, error] {
	return func(yield func(crawler.Address, error) bool) {
		for address, err := range s.Store.Known(ctx) {
			if s.request.OnlyForced && address.Outcome == crawler.Queued && !address.Forced {
				address.Outcome = crawler.Failed // only as this run sees it
			}
			if !yield(address, err) {
				return
			}
		}
	}
}

func (s *store) Put(content []byte, mediaType string) (string, error) {
	hash, err := s.Store.Put(content, mediaType)
	return hash, writeFailure(err)
}

func (s *store) Commit(ctx context.Context, changes []crawler.Change) error {
	if err := s.Store.Commit(ctx, changes); err != nil {
		return writeFailure(err)
	}
	if s.site.Mode == catalog.Saving {
		s.runner.Committed.Notify()
		return nil
	}
	began := time.Now()
	if began.Before(s.nextWatch) {
		return nil
	}
	// The check reads the whole site, so a large one is checked less often.
	defer func() { s.nextWatch = time.Now().Add(takeoverInterval + 20*time.Since(began)) }()
	return s.checkTakeover(context.WithoutCancel(ctx), takeoverSample)
}

func (s *store) checkTakeover(ctx context.Context, sample int) error {
	if s.request.Accept {
		return nil
	}
	alike, checked, err := s.runner.Catalog.Convergence(ctx, s.site.ID)
	if checked >= sample && 2*alike > checked {
		return &crawler.Paused{Reason: reason.SiteTakenOver.With("count", strconv.Itoa(alike), "checked", strconv.Itoa(checked))}
	}
	return err
}

func writeFailure(err error) error {
	if err == nil {
		return nil
	}
	if blob.DiskIsFull(err) || catalog.IsFull(err) {
		return &crawler.Paused{Reason: reason.LibraryFull.Wrap(err)}
	}
	return &crawler.Paused{Reason: reason.LibraryWriteFailed.Wrap(err)}
}
