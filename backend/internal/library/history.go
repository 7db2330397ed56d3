package library

import (
	"context"
	"slices"

	"sitekeep/backend/internal/catalog"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// History is the earlier versions of sites and pages, and the person's word on which is in front.
type History struct {
	*registry
	storage *Storage
}

// Undo takes back a site's last finished update.
func (h *History) Undo(ctx context.Context, id string) error {
	return h.revise(ctx, id, func(site *catalog.Site) error { return h.Catalog.UndoUpdate(ctx, site) })
}

// PutInFront sets a page back to an earlier version, or takes the capture of it that was held back.
func (h *History) PutInFront(ctx context.Context, id string, capture int64) error {
	return h.revise(ctx, id, func(site *catalog.Site) error { return h.Catalog.PutInFront(ctx, site, []int64{capture}) })
}

// TakeHeldBack takes the held-back captures of some addresses, or else all that are held back for a reason, or else all.
// It returns their addresses.
func (h *History) TakeHeldBack(ctx context.Context, id string, addresses []string, code reason.Code) (taken []string, err error) {
	err = h.revise(ctx, id, func(site *catalog.Site) error {
		waiting, err := h.Catalog.HeldBack(ctx, id)
		if err != nil {
			return err
		}
		named := map[string]bool{}
		for _, address := range addresses {
			key := site.Key(PageAddress(site, address))
			if named[key] = true; !slices.ContainsFunc(waiting, func(c catalog.Copy) bool { return c.Address.Key == key }) {
				return reason.NotHeldBack.With("address", address)
			}
		}
		var captures []int64
		for _, page := range waiting {
			if (len(named) == 0 || named[page.Address.Key]) && (code == "" || page.HeldBackFor.Code == code) {
				captures, taken = append(captures, page.ID), append(taken, page.Address.URL)
			}
		}
		return h.Catalog.PutInFront(ctx, site, captures)
	})
	return taken, err
}

// PageAddress reads a page's address as a person typed it: whole, or as a path from the site's root.
func PageAddress(site *catalog.Site, typed string) string {
	address, err := weburl.Typed(typed)
	if err != nil || len(typed) > 0 && typed[0] == '/' {
		address, _ = weburl.Resolve(site.StartURL, typed)
	}
	return address
}

// revise changes what is in front, while no job builds on it.
func (h *History) revise(ctx context.Context, id string, change func(*catalog.Site) error) error {
	h.editing.Lock()
	defer h.editing.Unlock()
	site, err := h.Find(ctx, id)
	switch {
	case err != nil:
		return err
	case site.Mode != catalog.Saving:
		return reason.UpdateInHand.With("site", site.Label())
	case site.Job != nil:
		return reason.SiteBusy.With("site", site.Label())
	}
	if err := change(&site.Site); err != nil {
		return err
	}
	h.contentChanged()
	defer h.storage.backups.refresh(ctx)
	return h.storage.prune(ctx, id)
}
