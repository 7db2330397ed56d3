package api

import (
	"cmp"
	"context"
	"time"

	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/library"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// A Report says what was examined and why work stopped. It never claims that no other pages exist.
type Report struct {
	Site           Site               `json:"site"`
	Complete       bool               `json:"complete"`
	StoppedBecause *string            `json:"stoppedBecause"`
	Counts         Counts             `json:"counts"`
	Rules          map[string]int     `json:"rules" doc:"Addresses by the rule that admitted, merged or refused them"`
	Pages          []ReportPage       `json:"pages"`
	Missing        []Gap              `json:"missingResources"`
	HeldBack       []Gap              `json:"heldBack" doc:"Pages whose newer copy was worse, and was not put in front"`
	Discovery      *crawler.Discovery `json:"discovery"`
	LastUpdate     *Update            `json:"lastUpdate,omitempty"`
	Proof
}

// Counts are a site's addresses by outcome.
type Counts struct {
	Saved   int `json:"saved"`
	Failed  int `json:"failed"`
	Skipped int `json:"skipped"`
	Queued  int `json:"queued"`
	Gone    int `json:"gone"`
}

// A ReportPage is what became of one address.
type ReportPage struct {
	URL          string     `json:"url"`
	FinalURL     *string    `json:"finalUrl"`
	Outcome      string     `json:"outcome" enum:"saved,failed,skipped,queued,gone"`
	Reason       *string    `json:"reason"`
	Status       *int       `json:"status"`
	Depth        int        `json:"depth"`
	FoundVia     string     `json:"foundVia" enum:"start,link,sitemap,redirect"`
	FoundIn      *string    `json:"foundIn"`
	Rule         *string    `json:"rule"`
	LastmodRaw   *string    `json:"lastmodRaw"`
	DiscoveredAt *time.Time `json:"discoveredAt"`
	ObservedAt   *time.Time `json:"observedAt"`

	Kind       *string  `json:"kind" doc:"Of a saved page: content, listing or tool"`
	Raw        *string  `json:"raw" doc:"As found, where a rule dropped part of it"`
	ReasonCode *string  `json:"reasonCode"`
	HasCopy    bool     `json:"hasCopy" doc:"A page that failed or has gone keeps its last good copy"`
	Rendering  *string  `json:"rendering" doc:"no_scripts, browser, browser_skipped, browser_declined or browser_failed"`
	Warnings   []string `json:"warnings"`
	Canonical  *string  `json:"canonical"`
	RobotsMeta *string  `json:"robotsMeta"`
}

func (r *routes) reports() {
	handleSite(r, "GET /api/sites/{site}/report", "getReport", func(ctx context.Context, site *library.Site, _ *SitePath) (Report, error) {
		return r.report(ctx, site)
	})
	r.accounts()
	r.addressGroups()
}

func (r *routes) report(ctx context.Context, site *library.Site) (report Report, err error) {
	c := r.Library.Catalog
	report = Report{Site: siteView(ctx, *site), Rules: map[string]int{}, Pages: []ReportPage{}, HeldBack: []Gap{}}
	for row, err := range c.Rows(ctx, site.ID) {
		if err != nil {
			return report, err
		}
		report.Counts.add(row.Outcome)
		if row.Rule != "" {
			report.Rules[row.Rule]++
		}
		if row.HeldBackFor != nil {
			report.HeldBack = append(report.HeldBack, newGap(ctx, row.URL, row.HeldBackFor))
		}
		report.Pages = append(report.Pages, reportPage(ctx, row))
	}
	shortfall, err := c.Shortfall(ctx, &site.Site)
	if err != nil {
		return report, err
	}
	report.Complete, report.StoppedBecause = shortfall == nil, text(ctx, shortfall)
	if report.Proof, err = proofOf(ctx, c, site.ID); err != nil {
		return report, err
	}
	if report.Complete && report.Short() {
		report.Complete, report.StoppedBecause = false, new(report.Counted.Text)
	}
	missing, err := c.MissingResources(ctx, site.ID)
	if err != nil {
		return report, err
	}
	report.Missing = each(missing, func(m catalog.Resource) Gap { return newGap(ctx, m.URL, m.Missing) })
	updates, err := c.Updates(ctx, site.ID)
	if err != nil {
		return report, err
	}
	if len(updates) > 0 {
		report.LastUpdate = new(updateView(updates[0]))
	}
	report.Discovery, err = c.Discovery(ctx, site.ID)
	return report, err
}

func (c *Counts) add(outcome crawler.Outcome) {
	switch outcome {
	case crawler.Saved:
		c.Saved++
	case crawler.Failed:
		c.Failed++
	case crawler.Skipped:
		c.Skipped++
	case crawler.Queued:
		c.Queued++
	case crawler.Gone:
		c.Gone++
	}
}

func reportPage(ctx context.Context, row catalog.Row) ReportPage {
	page := ReportPage{
		URL: weburl.Blank(row.URL), FinalURL: knownAddress(row.FinalURL), Outcome: string(row.Outcome),
		Status: known(row.Status), Depth: row.Depth, FoundVia: row.FoundVia, FoundIn: knownAddress(row.FoundIn), Rule: known(row.Rule),
		LastmodRaw: known(row.LastmodRaw), DiscoveredAt: knownTime(row.DiscoveredAt), ObservedAt: knownTime(row.ObservedAt),
		Raw: knownAddress(row.Raw), HasCopy: row.Capture != 0 || row.SameAs != "" && row.Outcome == crawler.Saved,
		Rendering: known(string(row.Rendering)), Canonical: knownAddress(row.Canonical), RobotsMeta: known(row.RobotsMeta),
		Kind: known(string(row.Kind)), Warnings: each(row.Warnings, func(w *reason.Reason) string { return *text(ctx, w) }),
	}
	if why := cmp.Or(row.Reason, row.HeldBackFor); why != nil {
		page.Reason, page.ReasonCode = text(ctx, why), known(string(why.Code))
	} else if len(page.Warnings) > 0 {
		page.Reason = &page.Warnings[0]
	}
	return page
}
