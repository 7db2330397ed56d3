package jobs

import (
	"context"
	"errors"
	"io"
	"slices"

	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/disk"
	"sitekeep/backend/internal/notify"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

// A store is the catalog's, with failures to write turned into pauses, and a watch on what is committed.
type store struct {
	*catalog.Store
	site      *catalog.Site
	job       *job
	committed *notify.Signal
	takeover  takeoverWatch
}

func (r *Runner) newStore(site *catalog.Site, j *job) *store {
	return &store{
		Store: r.Catalog.NewStore(r.Blobs, site), site: site, job: j, committed: r.Committed,
		takeover: takeoverWatch{catalog: r.Catalog, site: site, accepted: j.request.Accept},
	}
}

func (s *store) Put(content []byte, mediaType string) (string, error) {
	hash, err := s.Store.Put(content, mediaType)
	return hash, writeFailure(err)
}

// PutStream tells a failure to write from one to read, which is the site's.
func (s *store) PutStream(content io.Reader, mediaType string) (string, int64, error) {
	source := &watchedReader{Reader: content}
	hash, size, err := s.Store.PutStream(source, mediaType)
	if source.failed {
		return hash, size, err
	}
	return hash, size, writeFailure(err)
}

type watchedReader struct {
	io.Reader
	failed bool
}

func (r *watchedReader) Read(buffer []byte) (int, error) {
	n, err := r.Reader.Read(buffer)
	r.failed = err != nil && err != io.EOF
	return n, err
}

func (s *store) Commit(ctx context.Context, changes []crawler.Change) error {
	if err := s.Store.Commit(ctx, s.takeover.screen(changes)); err != nil {
		return writeFailure(err)
	}
	for _, change := range changes {
		if slices.ContainsFunc(change.Visited, func(a crawler.Address) bool { return a.Outcome == crawler.Saved && a.Status != 0 }) {
			s.job.outage.answered.Store(true)
		}
	}
	if s.site.Mode == catalog.Saving {
		s.committed.Notify()
	}
	return s.takeover.midway(context.WithoutCancel(ctx))
}

func writeFailure(err error) error {
	if err == nil {
		return nil
	}
	if disk.IsQuarantined(err) || errors.Is(err, blob.ErrQuarantined) {
		return reason.Quarantined.Wrap(err)
	}
	if blob.DiskIsFull(err) || catalog.IsFull(err) {
		return &crawler.Paused{Reason: reason.LibraryFull.Wrap(err)}
	}
	return &crawler.Paused{Reason: reason.LibraryWriteFailed.Wrap(err)}
}
