package catalog

import (
	"context"
	"slices"
	"strings"
	"time"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

// MayPass reports whether asking again could go better.
func MayPass(code reason.Code) bool {
	return slices.Contains([]reason.Code{
		reason.HostNotFound, reason.NetworkDown, reason.ConnectionRefused, reason.NoAnswer, reason.ConnectionCut, reason.BadReply,
		reason.ProxyFailed, reason.TooManyRequests, reason.ServerError, reason.ErrorInItsPlace, reason.HostResting, reason.Forbidden, reason.SignInNeeded,
		reason.SiteAway, reason.RobotsUnreadable, reason.StreamIncomplete,
	}, code) || strings.Contains(string(code), "browser")
}

const (
	requeue = "UPDATE addresses SET outcome = 'queued', reason = '', intent = '' WHERE site = ?1 AND "
	// retry leaves each address its outcome and reason until it has been asked for again, which may never come to pass.
	retry = "UPDATE addresses SET intent = 'retry' WHERE site = ?1 AND outcome != 'queued' AND "
	// fromLatest selects the copies of site ?1 that a crawl would build on.
	fromLatest = " FROM addresses a JOIN captures c ON c.id = " + latestCapture + " WHERE a.site = ?1 AND a.same_as = '' "
)

// RequeueFailures queues a site's failed addresses, those held back, and pages that went without the browser they needed.
// Pages that lack a resource for a reason that may pass, or for a limit that may have been raised, are marked for repair.
func (c *Catalog) RequeueFailures(ctx context.Context, site *Site) error {
	return c.write(ctx, func(t *transaction) {
		t.exec(retry+"(outcome = 'failed' OR iif(?3, held_back, next_held_back) != 0 OR id IN (SELECT a.id"+fromLatest+"AND c.rendering = ?2))",
			site.ID, string(crawler.BrowserFailed), site.Mode == Saving)
		t.repairLacking(site.ID, func(code reason.Code) bool { return MayPass(code) || code == reason.TooLarge })
	})
}

// RequeueReason queues the addresses that failed or were held back for one reason, and marks for repair the pages that lack a resource for it.
func (c *Catalog) RequeueReason(ctx context.Context, site string, code reason.Code) error {
	return c.write(ctx, func(t *transaction) {
		t.exec(retry+`(outcome IN ('failed', 'gone') AND nullif(reason, '') ->> 'code' = ?2 OR
			(SELECT nullif(held_back_for, '') ->> 'code' FROM captures WHERE id = held_back) = ?2 OR
			id IN (SELECT a.id`+fromLatest+`AND EXISTS (SELECT 1 FROM json_each(nullif(c.warnings, '')) w WHERE w.value ->> 'code' = ?2)))`,
			site, string(code))
		t.repairLacking(site, func(missing reason.Code) bool { return missing == code })
	})
}

// repairLacking leaves each address its outcome, since a repair asks for the resources and not for the page.
func (t *transaction) repairLacking(site string, wanted func(reason.Code) bool) {
	codes, err := collect(t.ctx, t.tx, itself[reason.Code], "SELECT DISTINCT missing ->> 'code' FROM resources WHERE site = ? AND shown AND missing != ''", site)
	t.fail(err)
	if codes = slices.DeleteFunc(codes, func(code reason.Code) bool { return !wanted(code) }); len(codes) == 0 {
		return
	}
	t.exec(`UPDATE addresses SET intent = 'repair' WHERE outcome != 'queued' AND intent != 'retry' AND id IN (SELECT a.id`+fromLatest+`AND EXISTS (
		SELECT 1 FROM json_each(c.manifest) m CROSS JOIN resources r ON r.id = m.value
		WHERE r.shown AND nullif(r.missing, '') ->> 'code' IN (SELECT value FROM json_each(?2))))`, site, asJSON{codes})
}

// Ask queues an address that the person asked for, whether or not the crawl had met it.
func (c *Catalog) Ask(ctx context.Context, site *Site, address string) error {
	row := crawler.Address{
		Key: site.Key(address), URL: address, Depth: 1, FoundVia: "link", DiscoveredAt: time.Now(), Intent: crawler.IntentAsked, Outcome: crawler.Queued,
	}
	return c.write(ctx, func(t *transaction) {
		id := t.number(insertAddress+"intent = excluded.intent, outcome = 'queued', reason = '' RETURNING id", addressValues(site.ID, row)...)
		t.exec("DELETE FROM replaced WHERE address = ? AND capture = 0", id) // it is no update's to take back
	})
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
