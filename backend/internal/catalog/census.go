package catalog

import (
	"context"

	"sitekeep/crawler"
)

// A Census counts a copy against a list that the site itself gave.
type Census struct {
	Expected, Saved int
	OfPlatform      bool // otherwise of the sitemaps
}

// Platform returns the software that a site runs, or nil if it is not known.
func (c *Catalog) Platform(ctx context.Context, site string) (platform *crawler.Platform, err error) {
	err = c.reader.QueryRowContext(ctx, "SELECT platform FROM sites WHERE id = ?", site).Scan(asJSON{&platform})
	if platform == nil || platform.Name == "" {
		return nil, err
	}
	return platform, err
}

// describe keeps what is known of a platform's list until that has been read again.
func (b *batch) describe(platform *crawler.Platform) {
	b.exec("UPDATE sites SET platform = ?1 WHERE id = ?2 AND (?3 OR nullif(platform, '') ->> 'name' IS NOT ?4)",
		asJSON{platform}, b.site.ID, platform.List != "" || platform.Unlisted != nil, platform.Name)
}

// Census counts against the platform's list or else the sitemaps. It is nil unless one was read whole and names a page.
func (c *Catalog) Census(ctx context.Context, site string) (*Census, error) {
	platform, err := c.Platform(ctx, site)
	if err != nil {
		return nil, err
	}
	if platform != nil && platform.List != "" {
		if census, err := c.countListed(ctx, site, crawler.InPlatformList); census != nil || err != nil {
			return census, err
		}
	}
	discovery, err := c.Discovery(ctx, site)
	if discovery == nil || !discovery.Complete {
		return nil, err
	}
	return c.countListed(ctx, site, crawler.InSitemap)
}

// countListed leaves out what the person chose to go without, and what an unfinished update has only just met.
func (c *Catalog) countListed(ctx context.Context, site string, list crawler.Lists) (*Census, error) {
	census := Census{OfPlatform: list == crawler.InPlatformList}
	var sentHome int
	err := c.reader.QueryRowContext(ctx, `SELECT count(*), count(*) FILTER (WHERE held), count(*) FILTER (WHERE held AND sent_home) FROM (
		SELECT a.capture > 0 OR a.same_as != '' AND EXISTS (
			SELECT 1 FROM addresses h WHERE h.site = a.site AND h.key = a.same_as AND (h.capture > 0 OR h.same_as != '' AND h.outcome = 'saved')) AS held, a.rule,
			a.same_as != '' AND a.final_url GLOB '*://*/' AND a.final_url NOT GLOB '*://*/*/' AND a.url GLOB '*://*/?*' AS sent_home
		FROM addresses a JOIN sites s ON s.id = a.site WHERE a.site = ?1 AND a.listed & ?2 AND (s.mode = ?3 OR a.prior != ''))
		WHERE held OR rule NOT LIKE 'exclude:%' AND rule NOT IN ('not_included', 'out_of_scope', 'left_out')`,
		site, int(list), Saving).Scan(&census.Expected, &census.Saved, &sentHome)
	if sentHome > 1 { // one may be the front page's other name
		census.Saved -= sentHome
	}
	if census.Expected == 0 {
		return nil, err
	}
	return &census, err
}
