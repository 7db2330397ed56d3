package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"sitekeep/backend"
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
					e.tellConnection(backend.SaveRequest{}, site)
					return crawlEnding(site)
				}
				changes, err := client.LastChanges(ctx, site.ID)
				if err != nil {
					return err
				}
				if len(changes.HeldBack) > 0 {
					err = e.tellHeldBack(ctx, client, site)
				}
				return errors.Join(err, e.catchUp(ctx, client), e.print(changes, func() { e.sayChanges(changes) }))
			})
		},
	}
	command.Flags().BoolVar(&accept, "accept", false, "apply the update even if the site no longer resembles its copy")
	e.bindProxy(command.Flags())
	command.Flags().BoolVarP(&e.quiet, "quiet", "q", false, "print no progress")
	return command
}

func (e *env) sayChanges(c backend.Changes) {
	names := []string{"added", "changed", "gone", "failed", "held", "closed"}
	for i, addresses := range [][]string{c.Added, c.Changed, c.Gone, c.Failed, c.HeldBack, c.Closed} {
		for _, address := range addresses {
			e.say("%-8s%s", names[i], address)
		}
	}
	rare := ""
	if len(c.HeldBack) > 0 {
		rare = fmt.Sprintf("%d held back, ", len(c.HeldBack))
	}
	if len(c.Closed) > 0 {
		rare += fmt.Sprintf("%d closed by robots.txt, ", len(c.Closed))
	}
	e.say("%d added, %d changed, %d gone, %d failed, %s%d unchanged.", len(c.Added), len(c.Changed), len(c.Gone), len(c.Failed), rare, c.Unchanged)
}

func (e *env) tellHeldBack(ctx context.Context, client *backend.Client, site backend.Site) error {
	account, err := client.Account(ctx, site.ID)
	for _, group := range account.Groups {
		if group.Kind == "heldBack" {
			e.tell("%d held back, such as %s: %s", group.Count, group.Example.URL, group.Example.Reason)
		}
	}
	e.tell("Your earlier copies stay in front. 'sitekeep accept %s [PAGE...]' takes the new ones.", site.ID)
	return err
}
