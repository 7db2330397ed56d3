package main

import (
	"github.com/spf13/cobra"

	"sitekeep/backend"
)

func reportCommand(e *env) *cobra.Command {
	var all bool
	command := &cobra.Command{
		Use:   "report SITE",
		Short: "Say what was saved, what was not, and why",
		Args:  exactly("SITE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			return e.withLibrary(func(client *backend.Client) error {
				report, err := client.Report(cmd.Context(), args[0])
				var account backend.Account
				if err == nil && !e.json {
					account, err = client.Account(cmd.Context(), report.Site.ID)
				}
				if err != nil {
					return err
				}
				return e.print(report, func() {
					e.saySummary(report, account)
					e.sayRules(report)
					if all {
						e.say("")
						e.sayAddresses(report)
					} else {
						e.say("\n--all lists every address.")
					}
				})
			})
		},
	}
	command.Flags().BoolVar(&all, "all", false, "list every address too (the JSON always does)")
	return command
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
