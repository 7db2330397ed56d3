package export

import (
	"context"

	"sitekeep/backend/internal/bind"
	"sitekeep/backend/internal/export/manifest"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// lacksOf lists what went wrong with the pages of an export, so that an import of it claims no more than the library did.
func lacksOf(ctx context.Context, layout *bind.Layout, whole bool) (lacks []manifest.Lack, _ error) {
	exported := map[string]bool{}
	for _, entry := range layout.Entries {
		exported[weburl.Key(entry.URL)] = true
	}
	note := func(kind, address, page string, why *reason.Reason) {
		if whole || exported[weburl.Key(page)] {
			lacks = append(lacks, manifest.Lack{Kind: kind, URL: weburl.Blank(address), Page: weburl.Blank(page), Reason: manifest.Shareable(why)})
		}
	}
	for row, err := range layout.Site.Catalog.Rows(ctx, layout.Site.ID) {
		if err != nil {
			return nil, err
		}
		if row.Outcome == crawler.Failed && row.Capture == 0 {
			note(manifest.Failed, row.URL, row.FoundIn, row.Reason)
		}
		for _, warning := range row.Warnings {
			note(manifest.Warning, row.URL, row.URL, warning)
		}
	}
	holes, err := layout.Site.Catalog.Holes(ctx, layout.Site.ID)
	for _, hole := range holes {
		note(manifest.Resource, hole.URL, hole.Page, hole.Missing)
	}
	return lacks, err
}
