//go:build linux

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"time"
)

// pagesInEach is the size of each site in the large library.
const pagesInEach = 10

func (b *bench) start(ctx context.Context) error {
	plain := generatedSite{vocabulary: newVocabulary(), pages: max(1000, b.sites+1)}
	scripted := plain
	scripted.scripted = true
	library, err := b.fillLibrary(ctx, plain)
	if err != nil {
		return err
	}
	runCommand := func(args ...string) func() (time.Duration, error) {
		return func() (time.Duration, error) {
			began := time.Now()
			err := command(ctx, library, append([]string{b.program}, args...)...).Run()
			return time.Since(began), err
		}
	}
	rows := table{{"Work", "Median", "Fastest", "Slowest", "Runs"}}
	for _, trial := range []struct {
		work  string
		limit time.Duration
		runs  int
		run   func() (time.Duration, error)
	}{
		{"`sitekeep --version`", 50 * time.Millisecond, 21, runCommand("--version")},
		{fmt.Sprintf("`sitekeep list`, %d sites", b.sites), 50 * time.Millisecond, 21, runCommand("list", "--library", libraryFolder)},
		{"From Save to the first page in the reader", time.Second, 5, func() (time.Duration, error) { return b.firstPage(ctx, plain) }},
		{"The same, through the browser", 3 * time.Second, 5, func() (time.Duration, error) { return b.firstPage(ctx, scripted) }},
		{fmt.Sprintf("From launch until the app lists %d sites", b.sites), time.Second, 5, func() (time.Duration, error) { return b.listing(ctx, library) }},
	} {
		progress("Timing %s", trial.work)
		took := make([]time.Duration, trial.runs)
		for i := range took {
			if took[i], err = trial.run(); err != nil {
				return fmt.Errorf("%s: %w", trial.work, err)
			}
		}
		slices.Sort(took)
		median := took[trial.runs/2]
		rows = append(rows, []string{trial.work, seconds(median), seconds(took[0]), seconds(took[trial.runs-1]), fmt.Sprint(trial.runs)})
		b.judge(trial.work, "under "+seconds(trial.limit), seconds(median), median < trial.limit)
	}
	b.print("Start", rows)
	return nil
}

// withApp opens the app on the library in folder for as long as work takes.
func (b *bench) withApp(ctx context.Context, folder string, work func(*app) error) error {
	a, err := b.openApp(ctx, folder)
	if err != nil {
		return err
	}
	return errors.Join(work(a), a.close())
}

// fillLibrary returns a folder whose library has b.sites sites. Each has a port, and so a host, of its own.
func (b *bench) fillLibrary(ctx context.Context, site generatedSite) (string, error) {
	progress("Saving %d small sites", b.sites)
	folder, err := os.MkdirTemp(b.scratch, "library-")
	if err != nil {
		return "", err
	}
	return folder, b.withApp(ctx, folder, func(a *app) error {
		for page := range b.sites {
			s := serve(site, 0)
			defer s.Close()
			saved, err := a.save(ctx, s.URL+site.path(page), map[string]any{"pace": "fast", "scope": "site", "maxPages": pagesInEach})
			if err == nil {
				err = a.awaitDone(ctx, saved)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// firstPage saves with the default options, as someone who presses Save does, in an app that has just opened.
func (b *bench) firstPage(ctx context.Context, site generatedSite) (took time.Duration, err error) {
	folder, err := os.MkdirTemp(b.scratch, "first-")
	if err != nil {
		return 0, err
	}
	s := serve(site, b.latency)
	defer s.Close()
	err = b.withApp(ctx, folder, func(a *app) error {
		began := time.Now()
		saved, err := a.save(ctx, s.URL, map[string]any{})
		if err != nil {
			return err
		}
		page, err := a.readStartPage(ctx, saved)
		took = time.Since(began)
		if err == nil && !bytes.Contains(page, []byte(lastWord(0))) {
			return errors.New("the reader shows the page without its text")
		}
		return err
	})
	return took, err
}

// listing ends when the API has answered, so it leaves out the time that a window takes to draw.
func (b *bench) listing(ctx context.Context, folder string) (took time.Duration, err error) {
	began := time.Now()
	err = b.withApp(ctx, folder, func(a *app) error {
		var library struct{ Sites []savedSite }
		err := a.call(ctx, http.MethodGet, "/api/sites", nil, &library)
		took = time.Since(began)
		if err == nil && len(library.Sites) != b.sites {
			return fmt.Errorf("%d sites are listed", len(library.Sites))
		}
		return err
	})
	return took, err
}
