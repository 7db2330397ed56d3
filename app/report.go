package main

import (
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"sitekeep/backend"
	"sitekeep/crawler"
)

func reportCommand(e *env) *cobra.Command {
	return &cobra.Command{
		Use:   "report SITE",
		Short: "Say what was saved, what was not, and why",
		Args:  exactly("SITE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			return e.withLibrary(func(client *backend.Client) error {
				report, err := client.Report(cmd.Context(), args[0])
				if err != nil {
					return err
				}
				return e.print(report, func() {
					e.sayAddresses(report)
					e.saySummary(report)
				})
			})
		},
	}
}

func (e *env) sayAddresses(report backend.Report) {
	for _, page := range report.Pages {
		e.say("%-8s%s", page.Outcome, page.URL)
		if page.ReasonCode != nil {
			e.say("        %s", *page.Reason)
		}
		for _, warning := range page.Warnings {
			e.say("        %s", warning)
		}
	}
	for _, gap := range report.Missing {
		e.say("missing %s\n        %s", gap.URL, gap.Reason)
	}
	if report.Discovery != nil {
		for _, document := range report.Discovery.Documents {
			e.say("sitemap %s (%s)", document.URL, document.Outcome)
		}
	}
}

func (e *env) saySummary(report backend.Report) {
	c := report.Counts
	e.say("\n%s (%s)", report.Site.Title, report.Site.StartURL)
	e.say("%d saved, %d failed, %d gone, %d skipped, %d queued.", c.Saved, c.Failed, c.Gone, c.Skipped, c.Queued)
	if len(report.HeldBack) > 0 {
		e.say("%s held back, since the newer copy was worse. 'sitekeep accept %s' takes it.", plural(len(report.HeldBack), "page"), report.Site.ID)
	}
	for _, rule := range slices.Sorted(maps.Keys(report.Rules)) {
		e.say("%7d by rule: %s", report.Rules[rule], rule)
	}
	skippedBrowser := 0
	for _, page := range report.Pages {
		if page.Rendering != nil && *page.Rendering == string(crawler.BrowserSkipped) {
			skippedBrowser++
		}
	}
	if skippedBrowser > 0 {
		e.say("%s skipped the browser, since scripts were seen to add nothing to pages like them; --json names them.", plural(skippedBrowser, "page"))
	}
	if u := report.LastUpdate; u != nil && u.LastmodChecked > 0 {
		e.say("At the last update, the sitemaps' lastmod proved true for %d of %d pages.", u.LastmodTrue, u.LastmodChecked)
	}
	if d := report.Discovery; d != nil && d.StoppedBecause != nil {
		e.say("The sitemaps were not all read. %s", *d.StoppedBecause)
	}
	if report.Complete {
		e.say("Every address that links and sitemaps led to was examined. The site may have other pages.")
	} else {
		e.say("This copy is partial. %s", *report.StoppedBecause)
	}
}
