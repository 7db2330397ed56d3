package crawler

import (
	"context"
	"time"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/internal/sitemap"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// SitemapBudgets bound the reading of one site's sitemaps.
type SitemapBudgets struct {
	Documents int
	Entries   int   // of pages, admitted or not
	Bytes     int64 // sent, and unpacked
	Nesting   int   // indexes above a document
	Time      time.Duration
}

// DefaultSitemapBudgets are enough for a million pages.
func DefaultSitemapBudgets() SitemapBudgets {
	return SitemapBudgets{Documents: 500, Entries: 1_000_000, Bytes: 1 << 30, Nesting: 3, Time: 2 * time.Minute}
}

// Discover reads a site's robots.txt and sitemaps, and fetches no page. It passes each entry to emit, in document order.
// It fails only if it has nothing to report, as when the host cannot be reached.
func (c *Crawler) Discover(
	ctx context.Context, start string, options Options, budgets SitemapBudgets, emit func(SitemapEntry) error,
) (*Discovery, error) {
	start, session := splitCredentials(start)
	g := c.newGate(Job{Start: start, Options: options, Session: session}, nil)
	defer g.Close()
	config := sitemapConfig(g, newScope(start, options, false), options, budgets)
	config.Emit = func(entries []sitemap.Entry) error {
		for _, e := range entries {
			if err := emit(entryOf(e)); err != nil {
				return err
			}
		}
		return nil
	}
	report, err := sitemap.Discover(ctx, config)
	if err != nil {
		return nil, err
	}
	if why := report.Stopped; why != nil && why.Code != reason.RobotsUnreadable && why.Code != reason.SitemapBudget && len(report.Documents) == 0 {
		return nil, why
	}
	return discoveryOf(report), nil
}

// listPages reads sitemaps beside a crawl. Each call of list brings pages or, once they are all handed over, a checkpoint.
func listPages(ctx context.Context, s setup, list func(found []Address, soFar *Discovery)) {
	budgets := DefaultSitemapBudgets()
	budgets.Time = 15 * time.Minute // here it shares the host with the crawl, and waits for the store
	config := sitemapConfig(s.visit.Gate, s.plan.Scope, s.options, budgets)
	config.Checkpoint = func(report sitemap.Report) error {
		list(nil, discoveryOf(report))
		return nil
	}
	config.Emit = func(entries []sitemap.Entry) error {
		var found []Address
		for _, e := range entries {
			if address, kept := addressOf(e); kept {
				found = append(found, address)
			}
		}
		if len(found) > 0 {
			list(found, nil)
		}
		return nil
	}
	// What goes wrong with a sitemap is in its report, so only a stop can end this early.
	if report, err := sitemap.Discover(ctx, config); err == nil {
		list(nil, discoveryOf(report))
	}
}

func sitemapConfig(g *gate.Gate, s *scope.Scope, options Options, budgets SitemapBudgets) sitemap.Config {
	return sitemap.Config{Gate: g, Scope: s, Extra: options.Sitemaps, KeepParams: options.KeepParams, Budgets: sitemap.Budgets(budgets)}
}

func addressOf(e sitemap.Entry) (address Address, kept bool) {
	// A duplicate may bring a changed lastmod.
	kept = e.Outcome == sitemap.Accepted || e.Outcome == sitemap.RobotsDisallowed || e.Outcome == sitemap.Duplicate && e.LastmodRaw != ""
	kept = kept || e.Outcome == sitemap.OutOfScope && scope.IsByName(e.Rule)
	if !kept || e.IsSitemap {
		return Address{}, false
	}
	address = Address{
		Key: weburl.Key(e.URL), URL: e.URL, Depth: 1, FoundVia: record.ViaSitemap, FoundIn: e.FoundIn, Listed: InSitemap,
		Rule: e.Rule, LastmodRaw: e.LastmodRaw, DiscoveredAt: e.DiscoveredAt, Outcome: Queued,
	}
	if e.Raw != e.URL {
		address.Raw = e.Raw
	}
	if e.Outcome == sitemap.RobotsDisallowed {
		address.Outcome, address.Reason = Skipped, reason.RobotsDisallowed.With("host", weburl.Host(e.URL), "rule", e.Rule)
	}
	return address, true
}

func entryOf(e sitemap.Entry) SitemapEntry {
	entry := SitemapEntry{
		Raw: e.Raw, URL: orNull(e.URL), Kind: "page", FoundIn: e.FoundIn, Outcome: string(e.Outcome),
		Rule: orNull(e.Rule), LastmodRaw: orNull(e.LastmodRaw), DiscoveredAt: e.DiscoveredAt,
	}
	if e.IsSitemap {
		entry.Kind = "sitemap"
	}
	return entry
}

func discoveryOf(report sitemap.Report) *Discovery {
	discovery := &Discovery{Complete: report.Complete, Counts: map[string]int{}, Rules: report.Rules, Documents: []SitemapDocument{}}
	if report.Stopped != nil {
		discovery.StoppedBecause = new(report.Stopped.Error())
	}
	for outcome, count := range report.Counts {
		discovery.Counts[string(outcome)] = count
	}
	for _, d := range report.Documents {
		discovery.Documents = append(discovery.Documents, SitemapDocument{
			URL: weburl.Blank(d.URL), FinalURL: orNull(weburl.Blank(d.FinalURL)), FoundVia: d.FoundVia, Kind: orNull(string(d.Kind)),
			Outcome: string(d.Outcome), Detail: orNull(d.Detail), RetrievedAt: orNull(d.RetrievedAt), LastmodRaw: orNull(d.LastmodRaw),
		})
	}
	return discovery
}

func orNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
