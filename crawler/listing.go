package crawler

import (
	"context"
	"time"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/plan"
	"sitekeep/crawler/internal/platform"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

type (
	// A Platform is the software that a site runs, and how the reading of its own list of pages went.
	Platform = record.Platform
	// Lists is a set of the lists that name an address.
	Lists = record.Lists
)

// A platform's list holds its content alone; a sitemap holds whatever the site chose.
const (
	InSitemap      = record.InSitemap
	InPlatformList = record.InPlatformList
)

// How many documents of a platform's list are read. Most of a large site's list is of no use to one section.
const documentsForSite, documentsForSection = 2000, 50

// listPlatform reads the list that the site's platform keeps of its pages, beside a crawl.
func listPlatform(ctx context.Context, s setup, p *plan.Plan) {
	front, within := p.FrontPage(), s.plan.Scope
	if front == nil || front.Name() == "" {
		return
	}
	config := platform.ListConfig{Fetch: s.visit.Gate.Fetch, Documents: documentsForSection}
	if front.WholeIn(within) {
		config.Documents = documentsForSite
	}
	config.Emit = func(foundIn string, pages []string) error {
		p.List(admitListed(ctx, s.visit.Gate, within, foundIn, pages), nil)
		return nil
	}
	// What goes wrong with the list is in what it returns, so only a stop can end this early.
	if found, err := front.List(ctx, config); err == nil {
		p.Describe(found)
	}
}

// admitListed keeps the pages that are in scope. One that robots.txt closes is kept as skipped, since it counts as lacking.
func admitListed(ctx context.Context, g *gate.Gate, within *scope.Scope, foundIn string, pages []string) []Address {
	var found []Address
	for _, page := range pages {
		verdict := within.Page(page)
		if !verdict.Admit && !scope.IsByName(verdict.Rule) || g.Check(page) != nil {
			continue
		}
		address := Address{
			Key: weburl.Key(page), URL: page, Depth: 1, FoundVia: record.ViaSitemap, FoundIn: foundIn, Listed: InPlatformList,
			Rule: verdict.Rule, DiscoveredAt: time.Now(), Outcome: Queued,
		}
		if rules, err := g.Robots(ctx, page); err == nil && !rules.Allowed && verdict.Admit {
			address.Outcome, address.Rule = Skipped, rules.Rule
			address.Reason = reason.RobotsDisallowed.With("host", weburl.Host(page), "rule", rules.Rule)
		}
		found = append(found, address)
	}
	return found
}
