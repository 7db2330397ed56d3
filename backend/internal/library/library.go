// Package library is the saved sites and all that can be done with them. One process at a time opens a library.
package library

import (
	"context"
	"errors"
	"path/filepath"
	"sync"

	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/home"
	"sitekeep/backend/internal/indexer"
	"sitekeep/backend/internal/jobs"
	"sitekeep/backend/internal/secrets"
	"sitekeep/crawler"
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
	blobs, err := blob.Open(filepath.Join(dir, home.Files))
	if err != nil {
		return nil, err
	}
	return open(ctx, &registry{Dir: dir, Blobs: blobs}, config)
}

// OpenReadOnly opens a library that can't be written, by way of the folder that home.StandIn made for it.
func OpenReadOnly(ctx context.Context, dir, standIn string, config crawler.Config) (*Library, error) {
	return open(ctx, &registry{Dir: standIn, ReadOnly: dir, Blobs: blob.At(filepath.Join(dir, home.Files))}, config)
}

func open(ctx context.Context, r *registry, config crawler.Config) (_ *Library, err error) {
	if r.Catalog, err = openCatalog(ctx, r.Dir, r.Blobs); err != nil {
		return nil, err
	}
	config.Scratch, config.Extractor = filepath.Join(r.Dir, home.Scratch), extractor{}
	config.Partial = filepath.Join(r.Dir, home.Partial)
	l := &Library{registry: r, preferences: &preferences{catalog: r.Catalog, changed: &r.Changed, settings: defaultSettings()}}
	backups := &backups{dir: r.Dir, catalog: r.Catalog, blobs: r.Blobs}
	if r.ReadOnly == "" {
		err = backups.reconcile(ctx)
	}
	if err == nil {
		err = r.Catalog.LoadSettings(ctx, &l.settings)
	}
	if err != nil {
		return nil, errors.Join(err, r.Catalog.Close())
	}
	l.Crawler = crawler.New(config)
	l.life, l.end = context.WithCancel(context.WithoutCancel(ctx))
	l.assemble(backups)
	firstCommit := l.committed.Next()
	l.background.Go(func() { l.Index.Follow(l.life, &l.committed, firstCommit) })
	return l, nil
}

func (l *Library) assemble(backups *backups) {
	sessions := secrets.New(filepath.Join(l.Dir, home.Sessions))
	l.Index = indexer.New(filepath.Join(l.Dir, home.Index), l.Catalog, l.Blobs, &l.Changed)
	l.Tasks = jobs.NewTasks(&l.Changed)
	l.Storage = &Storage{registry: l.registry, settings: l.Settings, index: l.Index, tasks: l.Tasks, sessions: sessions, backups: backups}
	l.SignIns = &SignIns{
		registry: l.registry, settings: l.Settings, crawler: l.Crawler, sessions: sessions, life: l.life, unsaved: map[string]*crawler.Session{},
	}
	l.Saves = &Saves{registry: l.registry, settings: l.Settings, crawler: l.Crawler, signIns: l.SignIns, storage: l.Storage}
	l.History = &History{registry: l.registry, storage: l.Storage}
	l.Verifier = &Verifier{registry: l.registry, storage: l.Storage, index: l.Index, crawler: l.Crawler}
	l.Crawls = jobs.NewRunner(jobs.Config{
		Dir: l.Dir, Catalog: l.Catalog, Blobs: l.Blobs, Sessions: sessions, Crawl: l.Crawler.Run, Finished: l.Storage.tidy, Stopped: backups.refresh,
		Proxy:   func() string { return l.Settings().Proxy },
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
	l.editing.Lock() // a removal that another command asked for is seen through
	defer l.editing.Unlock()
	l.Crawler.Close()
	defer home.RestoreReserve(l.Dir)
	return errors.Join(l.Index.Close(), l.Catalog.Close())
}
