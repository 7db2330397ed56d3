package library

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/jobs"
	"sitekeep/crawler/reason"
)

// Attend does, until Close, what only the app does by itself: it carries on with interrupted crawls,
// brings the index up to date, runs scheduled updates, and frees the space of removed sites.
func (l *Library) Attend() {
	l.committed.Notify()
	logFailure := func(err error) {
		if err != nil && l.life.Err() == nil {
			slog.Error("upkeep failed", "error", err)
		}
	}
	logFailure(l.Saves.resumeInterrupted(l.life))
	l.background.Go(func() {
		clock := time.NewTicker(undoWindow / 2)
		defer clock.Stop()
		for now := time.Now(); ; {
			logFailure(errors.Join(l.Storage.purgeRemoved(l.life, now.Add(-undoWindow)), l.Saves.updateDue(l.life, now)))
			select {
			case <-l.life.Done():
				return
			case now = <-clock.C:
			}
		}
	})
}

func (s *Saves) resumeInterrupted(ctx context.Context) error {
	sites, err := s.Sites(ctx)
	for _, site := range sites {
		if site.State == catalog.Paused && site.Stopped != nil && (site.Stopped.Code == reason.Interrupted || jobs.AwaitsNetwork(site.Stopped)) {
			err = errors.Join(err, s.Crawls.Start(ctx, site.ID, jobs.Request{}))
		}
	}
	return err
}

func (s *Saves) updateDue(ctx context.Context, now time.Time) error {
	sites, err := s.Sites(ctx)
	for _, site := range sites {
		if site.EveryDays > 0 && site.State == catalog.Done && now.After(site.CheckedAt.AddDate(0, 0, site.EveryDays)) {
			err = errors.Join(err, s.Update(ctx, &site, false))
		}
	}
	return err
}
