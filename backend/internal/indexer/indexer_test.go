package indexer

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/notify"
	"sitekeep/crawler"
	"sitekeep/search"
)

type fixture struct {
	*Indexer
	t *testing.T
}

func newFixture(t *testing.T) fixture {
	dir := t.TempDir()
	c, err := catalog.Open(t.Context(), filepath.Join(dir, "catalog.db"))
	must(t, err)
	blobs, err := blob.Open(filepath.Join(dir, "files"))
	must(t, err)
	f := fixture{New(filepath.Join(dir, "index"), c, blobs, new(notify.Signal)), t}
	t.Cleanup(func() { must(t, errors.Join(f.Close(), c.Close())) })
	return f
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// save commits pages that all have a word, and returns their site's id.
func (f fixture) save(host, word string, pages int) string {
	ctx := f.t.Context()
	id, err := f.catalog.AddSite(ctx, "https://"+host+"/", crawler.Options{})
	must(f.t, err)
	site, err := f.catalog.Site(ctx, id)
	must(f.t, err)
	store := f.catalog.NewStore(f.blobs, site)
	defer store.Close()
	var changes []crawler.Change
	for i := range pages {
		address := fmt.Sprintf("https://%s/%d", host, i)
		hash, err := store.Put(fmt.Appendf(nil, "<p>%s %d", word, i), "text/html")
		must(f.t, err)
		changes = append(changes, crawler.Change{
			Visited: []crawler.Address{{Key: address, URL: address, Outcome: crawler.Saved}},
			Capture: &crawler.Capture{URL: address, Type: "text/html", Hash: hash},
		})
	}
	must(f.t, store.Commit(ctx, changes))
	return id
}

func (f fixture) total(word string) int {
	results, err := f.Search(f.t.Context(), search.Query{Text: word})
	must(f.t, err)
	return results.Total
}

func (f fixture) expectAfterCatchingUp(word string, want int) {
	f.t.Helper()
	must(f.t, f.CatchUp(f.t.Context()))
	if got := f.total(word); got != want {
		f.t.Errorf("%q is on %d pages, want %d", word, got, want)
	}
}

func TestItFollowsSavingAndRemoving(t *testing.T) {
	f := newFixture(t)
	first := f.save("a.test", "plum", batchItems+5)
	f.expectAfterCatchingUp("plum", batchItems+5)
	must(t, f.catalog.Purge(t.Context(), first))
	f.save("b.test", "plum", 2)
	f.expectAfterCatchingUp("plum", 2)
	if done, total := f.Progress(); done != 0 || total != 0 {
		t.Errorf("in step, its progress is %d of %d", done, total)
	}
}

func TestALostIndexIsRebuilt(t *testing.T) {
	for name, lose := range map[string]func(f fixture) error{
		"deleted while closed": func(f fixture) error { return errors.Join(f.Close(), os.RemoveAll(f.dir)) },
		"damaged": func(f fixture) error {
			return errors.Join(f.Close(), os.WriteFile(filepath.Join(f.dir, "root.bolt"), []byte("junk"), 0o600))
		},
		"of another library": func(f fixture) error {
			other := newFixture(f.t)
			other.save("other.test", "plum", 20)
			return errors.Join(other.CatchUp(f.t.Context()), other.Close(), f.Close(), os.RemoveAll(f.dir), os.Rename(other.dir, f.dir))
		},
		"deleted while open": func(f fixture) error { return os.RemoveAll(f.dir) },
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.save("a.test", "plum", 3)
			f.expectAfterCatchingUp("plum", 3)
			must(t, lose(f))
			f.save("b.test", "plum", 2)
			f.expectAfterCatchingUp("plum", 5)
			must(t, f.Close())
			if got := f.total("plum"); got != 5 {
				t.Errorf("after reopening, %d pages are found", got)
			}
		})
	}
}

func TestASearchSetsAnIndexThatIsBehindCatchingUp(t *testing.T) {
	f := newFixture(t)
	f.save("a.test", "plum", 3)
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	var following sync.WaitGroup
	defer following.Wait()
	defer stop()
	var committed notify.Signal
	following.Go(func() { f.Follow(ctx, &committed, committed.Next()) })
	for changed := f.changed.Next(); f.total("plum") < 3; changed = f.changed.Next() {
		select {
		case <-changed:
		case <-ctx.Done():
			t.Fatal("it never caught up")
		}
	}
}
