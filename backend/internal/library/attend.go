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
	logFailure(errors.Join(l.Saves.updateDue(l.life, time.Now()), l.Saves.resumeInterrupted(l.life)))
	l.background.Go(func() {
		clock := time.NewTicker(time.Minute / 2)
		defer clock.Stop()
		for now := time.Now(); ; {
			logFailure(errors.Join(l.Storage.purgeRemoved(l.life, now.Add(-KeptFor)), l.Saves.updateDue(l.life, now)))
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
		if site.ResumesByItself() {
			err = errors.Join(err, s.Crawls.Start(ctx, site.ID, jobs.Request{}))
		}
	}
	return err
}

func (s *Saves) updateDue(ctx context.Context, now time.Time) error {
	sites, err := s.Sites(ctx)
	for _, site := range sites {
		if isDue(site, now) {
			// What a paused update found is a whole period old, so it starts over.
			err = errors.Join(err, s.restart(ctx, site.ID, jobs.Request{}, func() error { return s.Catalog.BeginUpdate(ctx, site.ID, catalog.Updating) }))
		}
	}
	return err
}

// isDue is true of a paused site too, unless it is a first save that waits for the person.
func isDue(site Site, now time.Time) bool {
	if site.EveryDays == 0 || site.Job != nil || !now.After(site.CheckedAt.AddDate(0, 0, site.EveryDays)) {
		return false
	}
	if site.State != catalog.Paused {
		return site.State == catalog.Done
	}
	waitsForPerson := site.Stopped == nil || site.Stopped.Code == reason.PausedByPerson || pausedForSize(site.Stopped)
	return site.Mode != catalog.Saving || !waitsForPerson
}
