package importer

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/blob"
	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/export/manifest"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

// batch is how many addresses are committed at once.
const batch = 1000

// Record adds the unpacked site to a catalog that doesn't have it. Until the last step the site counts as removed long ago,
// so nobody sees half of it, and what a crash leaves is purged like any removed site.
func (c *Copy) Record(ctx context.Context, to *catalog.Catalog, blobs *blob.Store) error {
	id, err := to.AddSite(ctx, c.header.StartURL, c.header.Options)
	if err == nil {
		err = to.EditSite(ctx, id, func(s *catalog.Site) { s.RemovedAt = time.UnixMilli(1) })
	}
	if err != nil {
		return err
	}
	site, err := to.Site(ctx, id)
	if err != nil {
		return err
	}
	store := to.NewStore(blobs, site)
	defer store.Close()
	var saved time.Time
	for records := range slices.Chunk(c.waiting, batch) {
		var change crawler.Change
		for _, r := range records {
			change.Found = append(change.Found, addressOf(r, site, r.URL))
		}
		if err := store.Commit(ctx, []crawler.Change{change}); err != nil {
			return err
		}
	}
	for files := range slices.Chunk(c.files, batch) {
		var changes []crawler.Change
		for _, file := range files {
			if file.Role != bind.Resource {
				changes = append(changes, file.change(site, c.reasons))
			}
			if file.ObservedAt.After(saved) {
				saved = file.ObservedAt
			}
		}
		if err := cmp.Or(ctx.Err(), store.Commit(ctx, changes)); err != nil {
			return err
		}
	}
	for records := range slices.Chunk(c.lacked, batch) {
		var change crawler.Change
		for _, r := range records {
			a := addressOf(r, site, r.URL)
			a.Outcome, a.Reason, a.DiscoveredAt = crawler.Skipped, reason.NotInImport.With(), saved
			if why := c.reasons[r.URL]; why != nil {
				a.Outcome, a.Reason = crawler.Failed, why
			}
			change.Found = append(change.Found, a)
		}
		if err := store.Commit(ctx, []crawler.Change{change}); err != nil {
			return err
		}
	}
	if err := to.Recount(ctx, id); err != nil {
		return err
	}
	event, why := catalog.Finish, (*reason.Reason)(nil)
	if c.header.Shortfall != nil {
		event, why = catalog.Pause, reason.ImportedPartial.With()
	}
	if _, err := to.Transition(ctx, id, event, why); err != nil {
		return err
	}
	return to.EditSite(ctx, id, func(s *catalog.Site) {
		s.RemovedAt, s.UpdatedAt = time.Time{}, cmp.Or(saved, s.UpdatedAt)
		if c.header.Title != "" && c.header.Title != s.Label() && c.header.Section == "" {
			s.Name = fmt.Sprintf("%.200s", c.header.Title)
		}
	})
}

func addressOf(r *manifest.Record, site *catalog.Site, address string) crawler.Address {
	a := crawler.Address{
		Key: site.Key(address), URL: address, Depth: r.Depth, FoundVia: "link", LastmodRaw: r.LastmodRaw,
		DiscoveredAt: r.DiscoveredAt, Outcome: crawler.Queued,
	}
	if foundIn, err := webAddress(r.FoundIn); err == nil {
		a.FoundIn = foundIn
	}
	if slices.Contains([]string{"start", "sitemap", "redirect"}, r.FoundVia) {
		a.FoundVia = r.FoundVia
	}
	if r.Role != manifest.Waiting {
		a.Outcome, a.Status, a.FinalURL, a.ObservedAt = crawler.Saved, http.StatusOK, r.URL, r.ObservedAt
	}
	return a
}

func (f *copyFile) change(site *catalog.Site, reasons map[string]*reason.Reason) crawler.Change {
	own := addressOf(f.Record, site, cmp.Or(f.Requested, f.URL))
	var visited []crawler.Address
	keys := map[string]bool{own.Key: true}
	for _, alias := range append(f.Aliases, f.URL) {
		if a := addressOf(f.Record, site, alias); !keys[a.Key] {
			keys[a.Key], a.SameAs = true, own.Key
			visited = append(visited, a)
		}
	}
	capture := &crawler.Capture{
		URL: f.URL, Type: f.Type, Hash: f.stored.Hash, Size: f.stored.Size, Filename: f.Filename, Title: f.Title,
		TextDigest: f.TextDigest, Rendering: crawler.NoScripts, Warnings: f.warnings,
	}
	// Going back over a skipped page takes the server's own bytes, which an export doesn't hold.
	if slices.Contains([]crawler.Rendering{crawler.InBrowser, crawler.BrowserDeclined, crawler.BrowserFailed}, f.Rendering) {
		capture.Rendering = f.Rendering
	}
	if slices.Contains([]crawler.Kind{crawler.KindContent, crawler.KindListing, crawler.KindTool}, f.Kind) {
		capture.Kind = f.Kind
	}
	if capture.OriginalHash, capture.Header = f.original, f.header; f.Role == bind.Linked && f.Type != bind.DrawingType {
		capture.OriginalHash = capture.Hash
	}
	seen := map[string]bool{}
	for shown := []*copyFile{f}; len(shown) > 0; shown = shown[1:] {
		for _, file := range shown[0].shows {
			if !seen[file.URL] && !file.isUnusable {
				seen[file.URL], capture.Resources, shown = true, append(capture.Resources, file.stored), append(shown, file)
			}
		}
		for _, address := range shown[0].lacks {
			if !seen[address] {
				why := cmp.Or(reasons[address], reason.NotInImport.With())
				seen[address], capture.Resources = true, append(capture.Resources, crawler.Resource{URL: address, Missing: why})
			}
		}
	}
	return crawler.Change{Visited: append(visited, own), Capture: capture}
}
