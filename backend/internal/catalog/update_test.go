package catalog

import (
	"errors"
	"fmt"
	"path/filepath"
	"testing"

	"sitekeep/backend/internal/blob"
	"sitekeep/crawler"
)

// BenchmarkBookkeeping times what the catalog does around an update that gave each of 10,000 pages a new footer.
func BenchmarkBookkeeping(b *testing.B) {
	ctx, dir := b.Context(), b.TempDir()
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	c, err := Open(ctx, filepath.Join(dir, "catalog.db"))
	must(err)
	defer c.Close()
	id, err := c.AddSite(ctx, "https://example.org/0", crawler.Options{})
	must(err)
	visitAll := func(revision crawler.Revision) *Site {
		site, err := c.Site(ctx, id)
		must(err)
		var changes []crawler.Change
		for n := range 10_000 {
			address := fmt.Sprint("https://example.org/", n)
			capture := &crawler.Capture{URL: address, Type: PageType, Hash: fmt.Sprint(site.Run, n), Revision: revision}
			for r := range 10 {
				capture.Resources = append(capture.Resources, crawler.Resource{URL: fmt.Sprint("https://example.org/r", r*n%500), Hash: "r"})
			}
			changes = append(changes, crawler.Change{Visited: []crawler.Address{{Key: site.Key(address), URL: address, Outcome: crawler.Saved}}, Capture: capture})
		}
		must(c.NewStore(blob.At(dir), site).Commit(ctx, changes))
		return site
	}
	site := visitAll("")
	stage := func() {
		must(c.BeginUpdate(ctx, id, Updating))
		site = visitAll(crawler.RevisionFurniture)
	}
	finish := func() { must(errors.Join(c.FinishUpdate(ctx, site, false), c.Prune(ctx, id, 5))) }
	for _, step := range []struct {
		name            string
		before, measure func()
	}{
		{"finish", stage, finish},
		{"undo", func() { stage(); finish() }, func() { must(c.UndoUpdate(ctx, site)) }},
		{"backup", func() {}, func() { must(c.BackUp(ctx, filepath.Join(dir, "backup"))) }},
	} {
		b.Run(step.name, func(b *testing.B) {
			for range b.N {
				b.StopTimer()
				step.before()
				b.StartTimer()
				step.measure()
			}
		})
	}
}
