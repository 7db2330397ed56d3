package catalog

import (
	"context"
	"slices"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

// RequeueLeftOut queues what a site's options turned away only after asking for it, now that they give way to others.
// The crawler itself reconsiders the addresses that it never asked for.
func (c *Catalog) RequeueLeftOut(ctx context.Context, site *Site, next crawler.Options) error {
	moreKinds := slices.ContainsFunc(site.Options.LeaveOut, func(kind string) bool { return !slices.Contains(next.LeaveOut, kind) })
	larger := next.MaxAssetMB != site.Options.MaxAssetMB || !slices.Equal(next.AnySize, site.Options.AnySize)
	byChoice := []reason.Code{reason.OutsideSection, reason.Excluded, reason.NotIncluded, reason.TooDeep, reason.KindLeftOut}
	return c.write(ctx, func(t *transaction) {
		t.exec(requeue+"outcome = 'skipped' AND observed_at > 0 AND nullif(reason, '') ->> 'code' IN (SELECT value FROM json_each(?2))",
			site.ID, asJSON{byChoice})
		if larger {
			t.exec(requeue+"nullif(reason, '') ->> 'code' = ?2", site.ID, string(reason.TooLarge))
		}
		if next.Render != crawler.RenderNever {
			t.exec(requeue+"id IN (SELECT a.id"+fromLatest+"AND c.rendering = ?2)", site.ID, string(crawler.BrowserDeclined))
		}
		t.repairLacking(site.ID, func(code reason.Code) bool {
			return code == reason.KindLeftOut && moreKinds || code == reason.TooLarge && larger
		})
	})
}
