package catalog

import (
	"context"
	"time"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

// RequeueFailures queues a site's failed addresses, and pages that went without the browser they needed.
func (c *Catalog) RequeueFailures(ctx context.Context, site string) error {
	return c.exec(ctx, `UPDATE addresses SET outcome = 'queued', reason = '' WHERE site = ?1
		AND (outcome = 'failed' OR id IN (SELECT a.id`+fromCurrent+`AND c.rendering = ?2))`, site, string(crawler.BrowserFailed))
}

// RequeueReason queues the addresses that failed for one reason, and the pages that lack a resource for it.
func (c *Catalog) RequeueReason(ctx context.Context, site string, code reason.Code) error {
	return c.exec(ctx, `UPDATE addresses SET outcome = 'queued', reason = '' WHERE site = ?1 AND (
		outcome IN ('failed', 'gone') AND nullif(reason, '') ->> 'code' = ?2 OR
		id IN (SELECT a.id`+fromCurrent+`AND (
			EXISTS (SELECT 1 FROM json_each(nullif(c.warnings, '')) w WHERE w.value ->> 'code' = ?2) OR
			EXISTS (SELECT 1 FROM json_each(c.manifest) m CROSS JOIN resources r ON r.id = m.value
				WHERE nullif(r.missing, '') ->> 'code' = ?2))))`, site, string(code))
}

// Force queues an address that the person asked for, whether or not the crawl had met it.
func (c *Catalog) Force(ctx context.Context, site *Site, address string) error {
	row := crawler.Address{
		Key: site.Key(address), URL: address, Depth: 1, FoundVia: "link", DiscoveredAt: time.Now(), Forced: true, Outcome: crawler.Queued,
	}
	return c.exec(ctx, insertAddress+"forced = 1, outcome = 'queued', reason = ''", addressValues(site.ID, row)...)
}

// Restart gives a site that holds no copy a clean start, at an address with the same key.
func (c *Catalog) Restart(ctx context.Context, site, startURL string) error {
	return c.write(ctx, func(t *transaction) {
		if t.number("SELECT count(*) FROM addresses WHERE site = ? AND capture > 0", site) == 0 {
			t.exec("DELETE FROM addresses WHERE site = ?", site)
			t.exec("UPDATE sites SET start_url = ?, discovery = '' WHERE id = ?", startURL, site)
		}
	})
}
