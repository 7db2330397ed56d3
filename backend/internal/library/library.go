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
	"sitekeep/backend/internal/notify"
	"sitekeep/backend/internal/secrets"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

// A Library is safe for concurrent use.
type Library struct {
	Dir     string
	Catalog *catalog.Catalog
	Blobs   *blob.Store
	Index   *indexer.Indexer
	Crawler *crawler.Crawler
	Crawls  *jobs.Runner
	Tasks   *jobs.Tasks
	Changed notify.Signal // whatever a screen might show

	sessions  *secrets.Store
	committed notify.Signal
	editing   sync.Mutex // sites are added, started and removed one at a time
	picturing sync.Mutex

	life       context.Context
	end        context.CancelFunc
	background sync.WaitGroup

	mu       sync.Mutex
	settings Settings
	signIn   *crawler.SignIn
	signInAt string
	signedIn map[string]*crawler.Session // by site id, until that site is saved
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
	l := &Library{
		Dir: dir, Catalog: c, Crawler: crawler.New(config), settings: defaultSettings(),
		sessions: secrets.New(filepath.Join(dir, home.Sessions)), signedIn: map[string]*crawler.Session{},
	}
	if l.Blobs, err = blob.Open(filepath.Join(dir, home.Files)); err == nil {
		err = c.LoadSettings(ctx, &l.settings)
	}
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	l.Index = indexer.New(filepath.Join(dir, home.Index), c, l.Blobs, &l.Changed)
	l.Tasks = jobs.NewTasks(&l.Changed)
	l.Crawls = jobs.NewRunner(jobs.Config{
		Dir: dir, Catalog: c, Blobs: l.Blobs, Sessions: l.sessions, Crawl: l.Crawler.Run, Finished: l.tidy,
		Browser: func() string { return l.Settings().Browser }, Changed: &l.Changed, Committed: &l.committed,
	})
	l.life, l.end = context.WithCancel(context.WithoutCancel(ctx))
	firstCommit := l.committed.Next()
	l.background.Go(func() { l.Index.Follow(l.life, &l.committed, firstCommit) })
	return l, nil
}

// Close interrupts all work, keeping what it has finished.
func (l *Library) Close() error {
	l.end()
	l.CancelSignIn()
	l.Crawls.Close()
	l.Tasks.Cancel(func(jobs.Task) bool { return true })
	l.background.Wait()
	l.Crawler.Close()
	defer home.RestoreReserve(l.Dir)
	return errors.Join(l.Index.Close(), l.Catalog.Close())
}
