package library

import (
	"context"
	"errors"
	"maps"
	"slices"

	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/indexer"
	"sitekeep/backend/internal/jobs"
	"sitekeep/crawler"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// A Verifier finds and mends damage.
type Verifier struct {
	*registry
	storage *Storage
	index   *indexer.Indexer
}

// A Verification is the result of checking the whole library.
type Verification struct {
	Files    int
	Repaired int
	Faults   []Fault // what is still wrong
}

// A Fault is one thing wrong with the library. Site and URL are empty for a fault of the catalog.
type Fault struct {
	Site, URL, Hash string
	Reason          *reason.Reason
}

// Verify checks the catalog, and every file against its hash. Repair fetches lost files again,
// makes a page that can't be fetched again from the server's bytes, rebuilds the index and frees unused files.
func (v *Verifier) Verify(ctx context.Context, repair bool, progress func(done, total int)) (Verification, error) {
	faults, err := v.Catalog.Faults(ctx)
	if err != nil {
		return Verification{}, err
	}
	lost, files, err := v.lostFiles(ctx, progress)
	result := Verification{Files: files}
	if err == nil && repair && len(faults) == 0 { // a sweep must not trust a damaged catalog
		before := len(lost)
		lost, err = v.repair(ctx, lost, progress)
		result.Repaired = max(0, before-len(lost))
	}
	for _, detail := range faults {
		result.Faults = append(result.Faults, Fault{Reason: reason.CatalogInconsistent.With("detail", detail)})
	}
	for _, use := range lost {
		address := weburl.Blank(use.URL)
		result.Faults = append(result.Faults, Fault{use.Site, address, use.Hash, reason.FileDamaged.With("address", address)})
	}
	return result, err
}

func (v *Verifier) lostFiles(ctx context.Context, progress func(done, total int)) (lost []catalog.FileUse, files int, err error) {
	uses := map[string][]catalog.FileUse{}
	for use, err := range v.Catalog.FileUses(ctx) {
		if err != nil {
			return nil, 0, err
		}
		uses[use.Hash] = append(uses[use.Hash], use)
	}
	for i, hash := range slices.Sorted(maps.Keys(uses)) {
		if ctx.Err() != nil {
			return nil, 0, ctx.Err()
		}
		if v.Blobs.Check(hash) != nil {
			lost = append(lost, uses[hash]...)
		}
		progress(i+1, len(uses))
	}
	return lost, len(uses), nil
}

func (v *Verifier) repair(ctx context.Context, lost []catalog.FileUse, progress func(done, total int)) ([]catalog.FileUse, error) {
	bySite := map[string][]catalog.FileUse{}
	for _, use := range lost {
		bySite[use.Site] = append(bySite[use.Site], use)
	}
	for id, uses := range bySite {
		if err := v.repairSite(ctx, id, uses); err != nil {
			return nil, err
		}
	}
	if err := errors.Join(v.storage.sweep(ctx), v.index.Rebuild(ctx)); err != nil {
		return nil, err
	}
	lost, _, err := v.lostFiles(ctx, progress)
	return lost, err
}

func (v *Verifier) repairSite(ctx context.Context, id string, lost []catalog.FileUse) error {
	var hashes []string
	for _, use := range lost {
		if use.Role == "picture" {
			if err := v.Edit(ctx, id, func(s *catalog.Site) { s.Picture = "" }); err != nil {
				return err
			}
		} else if !v.rebuild(ctx, use, false) {
			hashes = append(hashes, use.Hash)
		}
	}
	if len(hashes) == 0 {
		return nil
	}
	request := jobs.Request{Only: crawler.IntentRepair}
	if err := v.restart(ctx, id, request, func() error { return v.Catalog.RepairUsers(ctx, id, hashes) }); err != nil {
		return err
	}
	select {
	case <-v.Crawls.Ended(id):
	case <-ctx.Done():
		return ctx.Err()
	}
	for _, use := range lost {
		if v.Blobs.Check(use.Hash) != nil {
			v.rebuild(ctx, use, true)
		}
	}
	return v.Catalog.Prune(ctx, id, v.storage.settings().Versions)
}

// rebuild strips a page's original again. What scripts added to it is lost, so that is the last resort.
func (v *Verifier) rebuild(ctx context.Context, use catalog.FileUse, lastResort bool) bool {
	if use.Role != "content" {
		return false
	}
	page, _ := v.Catalog.Copy(ctx, use.Site, use.ID)
	if page == nil || page.Type != catalog.PageType || page.Rendering == crawler.InBrowser && !lastResort || v.Blobs.Check(page.OriginalHash) != nil {
		return false
	}
	original, err := v.Blobs.Get(page.OriginalHash)
	if err != nil {
		return false
	}
	contentType := page.Header.Get("Content-Type")
	text, encoding := markup.Decode(original, contentType, page.URL)
	document, err := markup.Parse(text, contentType)
	if err != nil {
		return false
	}
	document.Rewrite(weburl.NewBase(page.URL, encoding), func(ref markup.Ref) string { return ref.URL })
	content := document.Render()
	files := v.Blobs.NewWriter()
	defer files.Close()
	hash, err := files.Put(content, catalog.PageType)
	return err == nil && files.Sync() == nil && v.Catalog.ReplaceContent(ctx, page.ID, hash, int64(len(content))) == nil
}
