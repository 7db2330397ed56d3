package main

import (
	"errors"

	"github.com/spf13/cobra"

	"sitekeep/backend"
	"sitekeep/crawler/reason"
)

func updateCommand(e *env) *cobra.Command {
	var accept bool
	command := &cobra.Command{
		Use:   "update SITE",
		Short: "Fetch what changed",
		Args:  exactly("SITE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			return e.withLibrary(func(client *backend.Client) error {
				meter := e.newMeter()
				site, err := client.Update(ctx, args[0], accept, meter.crawl)
				meter.clear()
				if err != nil {
					return err
				}
				if site.Stopped != nil {
					if site.Stopped.Code == string(reason.SiteTakenOver) {
						e.tell("To take the site as it now is, run this again with --accept.")
					}
					return crawlEnding(site)
				}
				changes, err := client.LastChanges(ctx, site.ID)
				if err != nil {
					return err
				}
				return errors.Join(e.catchUp(ctx, client), e.print(changes, func() { e.sayChanges(changes) }))
			})
		},
	}
	command.Flags().BoolVar(&accept, "accept", false, "apply the update even if most pages have become one and the same")
	command.Flags().BoolVarP(&e.quiet, "quiet", "q", false, "print no progress")
	return command
}

func (e *env) sayChanges(c backend.Changes) {
	names := []string{"added", "changed", "gone", "failed"}
	for i, addresses := range [][]string{c.Added, c.Changed, c.Gone, c.Failed} {
		for _, address := range addresses {
			e.say("%-8s%s", names[i], address)
		}
	}
	e.say("%d added, %d changed, %d gone, %d failed, %d unchanged.", len(c.Added), len(c.Changed), len(c.Gone), len(c.Failed), c.Unchanged)
}
