package library

import (
	"context"
	"iter"

	"sitekeep/backend/internal/catalog"
	"sitekeep/crawler"
)

// remake has the crawler make a lost page again from the server's stored bytes, whichever version it is, with no browser.
// What scripts added to it is lost, so this is the last resort.
func (v *Verifier) remake(ctx context.Context, use catalog.FileUse) error {
	site, err := v.Catalog.Site(ctx, use.Site)
	if err != nil {
		return err
	}
	page, err := v.Catalog.Copy(ctx, use.Site, use.ID)
	if page == nil || page.Type != catalog.PageType || v.Blobs.Check(page.OriginalHash) != nil {
		return err
	}
	manifest, err := v.Catalog.Manifest(ctx, page.ID)
	if err != nil {
		return err
	}
	for _, entry := range manifest {
		page.Resources = append(page.Resources, entry.Resource)
	}
	store := &oneVersion{Store: v.Catalog.NewStore(v.Blobs, site), page: page}
	defer store.Close()
	options := site.Options
	options.Render = crawler.RenderNever
	// If it can't be done, the file is still lost, and is reported as that.
	_ = v.crawler.Run(ctx, crawler.Job{Start: page.Address.URL, Options: options, Store: store, Only: crawler.IntentRepair})
	if store.made == nil {
		return ctx.Err()
	}
	return v.Catalog.ReplaceContent(ctx, page.ID, store.made.Hash, store.made.Size)
}

// oneVersion is the store of a site that consists of one capture, waiting for its repair.
type oneVersion struct {
	*catalog.Store
	page *catalog.Copy
	made *crawler.Capture
}

func (s *oneVersion) Known(context.Context) iter.Seq2[crawler.Address, error] {
	address := s.page.Address.Address
	address.Outcome, address.Intent, address.Reason, address.SameAs, address.Held = crawler.Queued, crawler.IntentRepair, nil, "", true
	return func(yield func(crawler.Address, error) bool) { yield(address, nil) }
}

func (s *oneVersion) Previous(context.Context, string) (*crawler.Capture, error) {
	return new(s.page.Capture), nil
}

// Commit takes a held-back capture too, since the one that is held can't be read at all.
func (s *oneVersion) Commit(ctx context.Context, changes []crawler.Change) error {
	for _, change := range changes {
		capture := change.Capture
		if change.HeldBack != nil {
			capture = change.HeldBack.Capture
		}
		if capture != nil && capture.OriginalHash == s.page.OriginalHash {
			s.made = capture
		}
	}
	return s.Store.Commit(ctx, nil) // which makes the files durable
}
