package main

import (
	"context"

	"github.com/spf13/cobra"

	"sitekeep/backend"
)

func pruneCommand(e *env) *cobra.Command {
	var dryRun, readmit bool
	command := &cobra.Command{
		Use:     "prune SITE PATTERN",
		Short:   "Remove the pages that match a pattern, and leave them out from then on",
		Long:    "Remove the pages that match a pattern, with their earlier versions, and leave them out from then on.\nPatterns are those of mirror's --exclude.",
		Example: "  sitekeep prune example.org /tag\n  sitekeep prune example.org 'sort=' --dry-run",
		Args:    exactly("SITE", "PATTERN"),
		RunE: func(cmd *cobra.Command, args []string) error {
			return e.withLibrary(func(client *backend.Client) error {
				if readmit {
					return e.readmit(cmd.Context(), client, args[0], args[1])
				}
				return e.prune(cmd.Context(), client, args[0], args[1], dryRun)
			})
		},
	}
	command.Flags().BoolVar(&dryRun, "dry-run", false, "only say how many would go")
	command.Flags().BoolVar(&readmit, "readmit", false, "let the next update save a pruned pattern again")
	command.MarkFlagsMutuallyExclusive("dry-run", "readmit")
	return command
}

func (e *env) prune(ctx context.Context, client *backend.Client, site, pattern string, dryRun bool) error {
	pruned, err := client.Prune(ctx, site, pattern, dryRun)
	if err != nil {
		return err
	}
	return e.print(pruned, func() {
		if dryRun {
			e.say("%s matches %s.", pruned.Pattern, plural(pruned.Removed, "saved page"))
			return
		}
		e.say("Removed %s. %s is left out from now on; the site has %s (%s).",
			plural(pruned.Removed, "page"), pruned.Pattern, plural(pruned.Site.Pages, "page"), size(pruned.Site.Bytes))
	})
}

func (e *env) readmit(ctx context.Context, client *backend.Client, name, pattern string) error {
	site, err := client.Readmit(ctx, name, pattern)
	if err != nil {
		return err
	}
	return e.print(site, func() { e.say("'sitekeep update %s' will save %s again.", site.ID, pattern) })
}
