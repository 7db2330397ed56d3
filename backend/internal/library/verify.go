package library

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"

	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/indexer"
	"sitekeep/backend/internal/jobs"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// A Verifier finds and mends damage.
type Verifier struct {
	*registry
	storage *Storage
	index   *indexer.Indexer
	crawler *crawler.Crawler
}

// A Verification is the result of checking the whole library.
type Verification struct {
	Files    int
	Repaired int
	Faults   []Fault // what is still wrong
	Notes    []*reason.Reason
}

// A Fault is one thing wrong with the library. Site and URL are empty for a fault of the catalog.
type Fault struct {
	Site, URL, Hash string
	Reason          *reason.Reason
}

// Verify checks the catalog, and every file against its hash. Repair restores a faulty catalog from its backup,
// fetches lost files again or makes them from the server's bytes, rebuilds the index and frees unused files.
func (v *Verifier) Verify(ctx context.Context, repair bool, progress func(done, total int)) (result Verification, err error) {
	if repair && v.ReadOnly != "" {
		return result, reason.LibraryReadOnly.With("path", v.ReadOnly)
	}
	faults, err := v.Catalog.Faults(ctx)
	if repair && len(faults) > 0 {
		var restored *reason.Reason
		if restored, err = v.restoreCatalog(ctx); restored != nil && err == nil {
			faults, result.Repaired, result.Notes = nil, 1, []*reason.Reason{restored}
		}
	}
	if err != nil {
		return result, err
	}
	lost, files, err := v.lostFiles(ctx, progress)
	switch result.Files = files; {
	case len(faults) > 0: // a sweep must not trust a damaged catalog, and what else can't be read of it is no news
		err = ctx.Err()
	case err == nil && repair:
		before := len(lost)
		lost, err = v.repair(ctx, lost, progress)
		result.Repaired += max(0, before-len(lost))
	}
	if count, _ := v.Catalog.UnusedStrays(ctx); count > 0 {
		result.Notes = append(result.Notes, reason.StrayFiles.With("count", strconv.Itoa(count)))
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

func (v *Verifier) restoreCatalog(ctx context.Context) (*reason.Reason, error) {
	v.editing.Lock()
	defer v.editing.Unlock()
	defer v.contentChanged()
	for id := range v.Crawls.Statuses() {
		v.Crawls.Stop(id, reason.Interrupted)
	}
	return v.storage.backups.restore(ctx)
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
	defer v.storage.backups.refresh(ctx)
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
		} else {
			hashes = append(hashes, use.Hash)
		}
	}
	if len(hashes) == 0 {
		return nil
	}
	var request jobs.Request
	if v.Crawls.Statuses()[id] == nil { // a job that is under way carries on, and does the repair as well
		request.Only = crawler.IntentRepair
	}
	if err := v.restart(ctx, id, request, func() error { return v.Catalog.RepairUsers(ctx, id, hashes) }); err != nil {
		return err
	}
	select {
	case <-v.Crawls.Ended(id):
	case <-ctx.Done():
		return ctx.Err()
	}
	for _, use := range lost {
		if use.Role == "content" && v.Blobs.Check(use.Hash) != nil {
			if err := v.remake(ctx, use); err != nil {
				return err
			}
		}
	}
	return v.Catalog.Prune(ctx, id, v.storage.settings().Versions)
}
