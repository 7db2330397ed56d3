// Package library is the saved sites and all that can be done with them. One process at a time opens a library.
package library

import (
	"context"
	"errors"
	"path/filepath"
	"sync"

	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/home"
	"sitekeep/backend/internal/indexer"
	"sitekeep/backend/internal/jobs"
	"sitekeep/backend/internal/secrets"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

// A Library is safe for concurrent use.
type Library struct {
	*registry
	*preferences
	Index   *indexer.Indexer
	Crawler *crawler.Crawler
	Tasks   *jobs.Tasks

	Saves    *Saves
	SignIns  *SignIns
	History  *History
	Storage  *Storage
	Verifier *Verifier

	picturing  sync.Mutex
	life       context.Context
	end        context.CancelFunc
	background sync.WaitGroup
}

// Open opens the library in dir, which the caller has locked. It starts no crawl: see Attend.
func Open(ctx context.Context, dir string, config crawler.Config) (*Library, error) {
	c, err := catalog.Open(ctx, filepath.Join(dir, home.Catalog))
	if reason.LibraryFull.Is(err) && home.SpendReserve(dir) {
		c, err = catalog.Open(ctx, filepath.Join(dir, home.Catalog))
	}
	if err != nil {
		return nil, err
	}
	config.Scratch, config.Extractor = filepath.Join(dir, home.Scratch), extractor{}
	l := &Library{registry: &registry{Dir: dir, Catalog: c}, Crawler: crawler.New(config)}
	l.preferences = &preferences{catalog: c, changed: &l.Changed, settings: defaultSettings()}
	if l.Blobs, err = blob.Open(filepath.Join(dir, home.Files)); err == nil {
		err = c.LoadSettings(ctx, &l.settings)
	}
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	l.life, l.end = context.WithCancel(context.WithoutCancel(ctx))
	l.assemble()
	firstCommit := l.committed.Next()
	l.background.Go(func() { l.Index.Follow(l.life, &l.committed, firstCommit) })
	return l, nil
}

func (l *Library) assemble() {
	sessions := secrets.New(filepath.Join(l.Dir, home.Sessions))
	l.Index = indexer.New(filepath.Join(l.Dir, home.Index), l.Catalog, l.Blobs, &l.Changed)
	l.Tasks = jobs.NewTasks(&l.Changed)
	l.Storage = &Storage{registry: l.registry, settings: l.Settings, index: l.Index, tasks: l.Tasks, sessions: sessions}
	l.SignIns = &SignIns{
		registry: l.registry, settings: l.Settings, crawler: l.Crawler, sessions: sessions, life: l.life, unsaved: map[string]*crawler.Session{},
	}
	l.Saves = &Saves{registry: l.registry, settings: l.Settings, signIns: l.SignIns, storage: l.Storage}
	l.History = &History{registry: l.registry}
	l.Verifier = &Verifier{registry: l.registry, storage: l.Storage, index: l.Index}
	l.Crawls = jobs.NewRunner(jobs.Config{
		Dir: l.Dir, Catalog: l.Catalog, Blobs: l.Blobs, Sessions: sessions, Crawl: l.Crawler.Run, Finished: l.Storage.tidy, Stopped: func(context.Context) {},
		Browser: func() string { return l.Settings().Browser }, Changed: &l.Changed, Committed: &l.committed,
	})
}

// Close interrupts all work, keeping what it has finished.
func (l *Library) Close() error {
	l.end()
	l.SignIns.Cancel()
	l.Crawls.Close()
	l.Tasks.Cancel(func(jobs.Task) bool { return true })
	l.background.Wait()
	l.Crawler.Close()
	defer home.RestoreReserve(l.Dir)
	return errors.Join(l.Index.Close(), l.Catalog.Close())
}
